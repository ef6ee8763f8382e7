//! Reading results: the expectations of a file, and the replies of a driver.

use nio_selector_model::{Answer, Call, Failure, History, KeyId, Object, Span};

use super::tokens::{Parsed, Tokens};
use super::{Names, Sort, Step, Verb};

/// Reads `=> A or B`, if it is there.
pub(super) fn expectations(tokens: &mut Tokens, step: &Step, names: &Names) -> Parsed<Vec<Answer>> {
    let reader = Reader { names, strangers: false };
    let mut expected = Vec::new();
    while tokens.eat(if expected.is_empty() { "=>" } else { "or" }) {
        expected.push(reader.step_answer(tokens, step)?);
    }
    Ok(expected)
}

/// Reads a driver's reply to `step`, or to `reset` if there is none.
pub fn parse_reply(line: &str, step: Option<&Step>, names: &Names) -> Parsed<Answer> {
    let (reader, mut tokens) = (Reader { names, strangers: true }, Tokens::new(line));
    let answer = match step {
        Some(step) => reader.step_answer(&mut tokens, step)?,
        None => any_step_answer(&mut tokens).unwrap_or_else(|| no_result(&mut tokens))?,
    };
    tokens.end().map(|()| answer)
}

/// The results that are well-formed, if not right, for every step.
fn any_step_answer(tokens: &mut Tokens) -> Option<Parsed<Answer>> {
    if tokens.eat("!") {
        return Some(tokens.word("the name of an error").map(|word| Failure::named(word).into()));
    }
    let words = [("ok", Answer::Ok), ("blocked", Answer::Blocked), ("timeout", Answer::Timeout)];
    words.into_iter().find(|(word, _)| tokens.eat(word)).map(|(_, answer)| Ok(answer))
}

fn no_result(tokens: &mut Tokens) -> Parsed<Answer> {
    tokens.take();
    Err(tokens.expected("`ok` or an error"))
}

struct Reader<'a> {
    names: &'a Names,
    /// Whether an unknown name is a wrong answer, and not a slip of the pen.
    strangers: bool,
}

impl Reader<'_> {
    fn step_answer(&self, tokens: &mut Tokens, step: &Step) -> Parsed<Answer> {
        let race = match step {
            Step::Call(call) => return self.answer(tokens, *call),
            Step::Race(race) => race,
        };
        let mut ahead = tokens.clone();
        if let Some(answer) = any_step_answer(&mut ahead).filter(|_| ahead.peek() != "@") {
            *tokens = ahead;
            return answer;
        }
        let (mut thread, mut position) = (0, 0);
        let spans = tokens.threads(|tokens| {
            let call = race.0.get(thread).and_then(|calls| calls.get(position));
            let call = call.ok_or_else(|| {
                tokens.error("the history has more results than the race has steps".into())
            })?;
            let span = self.span(tokens, *call)?;
            (thread, position) =
                if tokens.peek() == "||" { (thread + 1, 0) } else { (thread, position + 1) };
            Ok(span)
        })?;
        let history = History(spans);
        match history.fits(race) {
            true => Ok(Answer::History(history)),
            false => {
                Err(tokens
                    .error("the history needs a result for each step, with rising ticks".into()))
            }
        }
    }

    fn span(&self, tokens: &mut Tokens, call: Call) -> Parsed<Span> {
        let answer = self.answer(tokens, call)?;
        tokens.expect("@")?;
        let ticks =
            tokens.take().split_once('-').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        let (called, returned) =
            ticks.ok_or_else(|| tokens.expected("two ticks, such as `3-7`"))?;
        Ok(Span { answer, called, returned })
    }

    fn answer(&self, tokens: &mut Tokens, call: Call) -> Parsed<Answer> {
        use Verb::*;
        if let Some(answer) = any_step_answer(tokens) {
            return answer;
        }
        Ok(match Verb::of(call) {
            Join if tokens.peek() == "{" => self.seen(tokens)?,
            SelectNow | Select | SelectFor | Join => {
                Answer::Count(tokens.value("a count", |_| true)?)
            }
            SelectEach | AwaitEach | AwaitEachFor | CallbackEnter | CallbackReturn => {
                self.seen(tokens)?
            }
            Keys | Selected => Answer::keys(set(tokens, |tokens| self.key(tokens))?),
            InterestOr | InterestAnd | Interest | Ready => Answer::Ops(tokens.ops()?),
            Attach | Attachment => Answer::Attachment(tokens.attachment()?),
            Register | KeyFor if tokens.eat("none") => Answer::Key(None),
            Register | KeyFor => self.object(tokens, Sort::Key)?,
            ChannelOf => self.object(tokens, Sort::Channel)?,
            SelectorOf => self.object(tokens, Sort::Selector)?,
            IsReadable | IsWritable | IsConnectable | IsAcceptable | Valid | Remove
            | IteratorRemove | ClearInterrupt | SelectorIsOpen | ChannelIsOpen | Registered
            | PeerSeesEnd | FinishConnect | Accept => Answer::Bool(tokens.flag()?),
            _ => no_result(tokens)?,
        })
    }

    fn seen(&self, tokens: &mut Tokens) -> Parsed<Answer> {
        let seen = set(tokens, |tokens| {
            let key = self.key(tokens)?;
            tokens.expect(":")?;
            Ok((key, tokens.ops()?))
        })?;
        Ok(Answer::seen(seen))
    }

    fn key(&self, tokens: &mut Tokens) -> Parsed<KeyId> {
        self.name(tokens, Sort::Key).map(|key| KeyId(Sort::of(key).1))
    }

    fn object(&self, tokens: &mut Tokens, sort: Sort) -> Parsed<Answer> {
        Ok(match self.name(tokens, sort)? {
            Object::Selector(s) => Answer::Selector(s),
            Object::Channel(c) => Answer::Channel(c),
            Object::Key(k) => Answer::Key(Some(k)),
        })
    }

    fn name(&self, tokens: &mut Tokens, sort: Sort) -> Parsed<Object> {
        let word = tokens.clone().word("a name")?;
        let stranger =
            self.strangers || word == self.names.of(sort.object(Names::STRANGER)).to_string();
        self.names
            .read(sort, tokens)
            .or_else(|error| if stranger { Ok(sort.object(Names::STRANGER)) } else { Err(error) })
    }
}

fn set<T>(tokens: &mut Tokens, mut item: impl FnMut(&mut Tokens) -> Parsed<T>) -> Parsed<Vec<T>> {
    tokens.expect("{")?;
    let mut items = Vec::new();
    while !tokens.eat("}") {
        if tokens.peek().is_empty() {
            tokens.expect("}")?;
        }
        items.push(item(tokens)?);
    }
    Ok(items)
}
