//! Reading steps and scenarios.

use std::ops::Range;
use std::str::FromStr;

use nio_selector_model::{Call, Kind, Ops, Profile, Race};
use strum::VariantArray;

use super::parse_answer::expectations;
use super::tokens::{Parsed, SyntaxError, Tokens, quote, suggestion};
use super::{Line, Names, Operand, Scenario, Slot, Sort, Step, Verb, lines_of};

pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
const RESERVED: [&str; 7] = ["ok", "true", "false", "none", "blocked", "timeout", "or"];

/// Where a line's parts are in the text.
#[derive(Clone, Debug)]
pub struct Place {
    /// The whole line, without its ending.
    pub line: Range<usize>,
    /// Where its step ends, and the expectation or a comment may begin.
    pub step_end: usize,
    /// Where its expectation ends, if it has one, or else its step.
    pub code_end: usize,
}

/// A scenario, with the places of its steps and of its `profile` line.
pub(super) struct Located {
    pub(super) scenario: Scenario,
    pub(super) places: Vec<Place>,
    pub(super) profile_place: Option<Place>,
}

impl FromStr for Scenario {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        Ok(parse_scenario(text, 0..text.len())?.scenario)
    }
}

/// Parses the `part` of `text`. All positions refer to the whole text.
pub(super) fn parse_scenario(text: &str, part: Range<usize>) -> Parsed<Located> {
    let scenario = Scenario { names: Names::empty(), ..Scenario::default() };
    let mut located = Located { scenario, places: Vec::new(), profile_place: None };
    for line in lines_of(text, part) {
        located.add_line(&text[line.clone()], line.clone()).map_err(|error| SyntaxError {
            span: line.start + error.span.start..line.start + error.span.end,
            ..error
        })?;
    }
    Ok(located)
}

impl Located {
    fn add_line(&mut self, text: &str, line: Range<usize>) -> Parsed<()> {
        let mut tokens = Tokens::new(text);
        if text.len() > MAX_LINE_BYTES {
            return Err(tokens.error("the line is longer than 1 MiB".into()));
        }
        let place = |step_end, code_end| Place {
            line: line.clone(),
            step_end: line.start + step_end,
            code_end: line.start + code_end,
        };
        if tokens.eat("profile") {
            if !self.places.is_empty() || self.profile_place.is_some() {
                return Err(tokens.error("`profile` must be the first step".into()));
            }
            self.scenario.profile = tokens.value::<Profile>("`spec`, `jdk` or `jdk8`", |_| true)?;
            self.profile_place = Some(place(tokens.position(), tokens.position()));
        } else if !tokens.peek().is_empty() {
            let step = step(&mut tokens, &mut self.scenario.names)?;
            let step_end = tokens.position();
            let expected = expectations(&mut tokens, &step, &self.scenario.names)?;
            self.scenario.lines.push(Line { step, expected });
            self.places.push(place(step_end, tokens.position()));
        }
        tokens.end()
    }
}

/// Reads one step without an expectation, as a driver gets it, adding its new names to `names`.
pub fn parse_step(line: &str, names: &mut Names) -> Parsed<Step> {
    let mut tokens = Tokens::new(line);
    let step = step(&mut tokens, names)?;
    tokens.end().map(|()| step)
}

fn step(tokens: &mut Tokens, names: &mut Names) -> Parsed<Step> {
    if !tokens.eat("race") {
        return call(tokens, names).map(Step::Call);
    }
    let threads = tokens.threads(|tokens| call(tokens, names))?;
    Ok(Step::Race(Race(threads)))
}

fn call(tokens: &mut Tokens, names: &mut Names) -> Parsed<Call> {
    let word = tokens.word("a step")?;
    let mut furthest: Option<SyntaxError> = None;
    for &verb in Verb::ALL.iter().filter(|verb| verb.word().eq_ignore_ascii_case(word)) {
        let mut attempt = tokens.clone();
        match operands(verb, &mut attempt, names) {
            Ok(call) => {
                *tokens = attempt;
                return Ok(call);
            }
            Err(error)
                if furthest.as_ref().is_some_and(|best| best.span.start > error.span.start) => {}
            Err(error) => furthest = Some(error),
        }
    }
    let words = Verb::ALL.iter().map(|verb| verb.word()).chain(["race", "profile"]);
    Err(furthest.unwrap_or_else(|| unknown(tokens, "step", word, words)))
}

fn unknown<S: AsRef<str>>(
    tokens: &Tokens,
    what: &str,
    word: &str,
    known: impl Iterator<Item = S>,
) -> SyntaxError {
    let cause = format!("there is no {what} {}{}", quote(word), suggestion(word, known));
    SyntaxError { unknown_word: true, ..tokens.error(cause) }
}

fn at_end_of_call(tokens: &Tokens) -> bool {
    ["", "=>", ";", "||"].contains(&tokens.peek())
}

fn operands(verb: Verb, tokens: &mut Tokens, names: &mut Names) -> Parsed<Call> {
    let misshapen = |tokens: &mut Tokens, fault: &str| {
        tokens.take();
        tokens.error(format!("{fault}: the step is `{}`", verb.usage()))
    };
    let mut operands = Vec::new();
    for &slot in verb.slots() {
        operands.push(match slot {
            Slot::OptionalAttachment if at_end_of_call(tokens) => Operand::Attachment(None),
            _ if at_end_of_call(tokens) => {
                return Err(misshapen(tokens, &format!("{slot} is missing")));
            }
            _ => operand(slot, tokens, names)?,
        });
    }
    match verb.with(&operands) {
        Some(call) if at_end_of_call(tokens) => Ok(call),
        _ => Err(misshapen(tokens, &format!("{} is one word too many", quote(tokens.peek())))),
    }
}

fn operand(slot: Slot, tokens: &mut Tokens, names: &mut Names) -> Parsed<Operand> {
    Ok(match slot {
        Slot::NewSelector => new_name(Sort::Selector, tokens, names)?,
        Slot::NewChannel => new_name(Sort::Channel, tokens, names)?,
        Slot::NewKey => new_name(Sort::Key, tokens, names)?,
        Slot::Selector => Operand::Object(names.read(Sort::Selector, tokens)?),
        Slot::Channel => Operand::Object(names.read(Sort::Channel, tokens)?),
        Slot::Key => Operand::Object(names.read(Sort::Key, tokens)?),
        Slot::Kind => {
            let word = tokens.word("a kind of channel")?;
            let kinds = Kind::VARIANTS.iter().map(Kind::to_string);
            Operand::Kind(
                word.parse().map_err(|_| unknown(tokens, "kind of channel", word, kinds))?,
            )
        }
        Slot::Ops => Operand::Ops(tokens.ops()?),
        Slot::Attachment | Slot::OptionalAttachment => Operand::Attachment(tokens.attachment()?),
        Slot::Millis => Operand::Millis(
            tokens
                .value("a timeout (1 to 2^63 - 1 milliseconds)", |ms| (1..1 << 63).contains(ms))?,
        ),
        Slot::Flag => Operand::Flag(tokens.flag()?),
    })
}

fn new_name(sort: Sort, tokens: &mut Tokens, names: &mut Names) -> Parsed<Operand> {
    let word = tokens.peek();
    if RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(word))
        || Ops::from_name(word).is_some()
    {
        tokens.take();
        return Err(tokens.error(format!("`{word}` is a word of results, and cannot be a name")));
    }
    names.introduce(tokens.clone().word("a name")?, sort);
    names.read(sort, tokens).map(Operand::Object)
}
