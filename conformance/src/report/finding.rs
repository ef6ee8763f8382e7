//! A wrong answer or a bad line, shown in its scenario.
//!
//! The text carries terminal colours. Print it through `anstream`, which drops them where they
//! are not wanted.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;
use nio_selector_model::{Answer, Profile, Quirk, Source};

use super::columns::columns;
use crate::campaign::{Finding, Origin};
use crate::judge::Exchange;
use crate::scenario::{FileError, Names, ScenarioFile, Show, Step};

/// A longer scenario is shown only around its marked line.
const MAX_SHOWN_LINES: usize = 60;
const MAX_SHOWN_ANSWER: usize = 200;

/// A scenario's text, with the step that was answered wrongly.
pub struct Excerpt {
    path: Option<String>,
    text: String,
    marked: Range<usize>,
    pub(super) names: Names,
}

impl Excerpt {
    /// The finding's own steps, with the answers that they got.
    pub fn of_finding(finding: &Finding) -> Self {
        let names = Names::Numbered;
        let line = |(at, Exchange { step, answer }): (usize, &Exchange)| match answer {
            Answer::Ok | Answer::History(_) if at != finding.violation.at => {
                step.show(&names).to_string()
            }
            Answer::History(_) => step.show(&names).to_string(),
            _ => format!("{} => {}", step.show(&names), abridged(answer.show(&names).to_string())),
        };
        let text = finding.exchanges.iter().enumerate().map(line).join("\n");
        let marked = text.rfind('\n').map_or(0, |newline| newline + 1)..text.len();
        Self { path: None, text, marked, names }
    }

    /// The file in which the finding was made, as it is written.
    pub fn of_file(file: &ScenarioFile, finding: &Finding) -> Self {
        let place = &file.places[finding.violation.at.min(file.places.len() - 1)];
        let indent =
            file.text[place.line.clone()].len() - file.text[place.line.clone()].trim_start().len();
        Self {
            path: Some(file.path.display().to_string()),
            text: file.text[..place.line.end].to_owned(),
            marked: place.line.start + indent..place.code_end,
            names: file.scenario.names.clone(),
        }
    }
}

fn abridged(mut text: String) -> String {
    if text.len() > MAX_SHOWN_ANSWER {
        text.truncate(text.floor_char_boundary(MAX_SHOWN_ANSWER));
        text.push('…');
    }
    text
}

impl Finding {
    /// `seen X, allowed Y`.
    pub fn contrast(&self, names: &Names) -> String {
        let violation = &self.violation;
        let objection = &violation.objection;
        let (subject, seen) = match (self.exchanges.get(violation.at), objection.call) {
            (None, _) => ("after this, `reset`: ".to_owned(), &violation.seen),
            (
                Some(Exchange { step: Step::Race(race), answer: Answer::History(history) }),
                Some((thread, position)),
            ) => (
                format!("`{}`: ", race.0[thread][position].show(names)),
                &history.0[thread][position].answer,
            ),
            _ => (String::new(), &violation.seen),
        };
        let right = match abridged(objection.allowed.show(names).to_string()) {
            none if none.is_empty() => "but no order of the calls explains it".to_owned(),
            expected if violation.only_unexpected => format!("expected {expected}"),
            allowed => format!("allowed {allowed}"),
        };
        format!("{subject}seen {}, {right}", abridged(seen.show(names).to_string()))
    }

    /// What the rule rests on, and whether OpenJDK breaks it in the same way.
    fn standing(&self) -> Vec<String> {
        let source = match self.signature.rule.source() {
            Source::Documented(place) => {
                format!("the rule is documented, in the Javadoc of {place}")
            }
            Source::Customary => {
                "the rule is customary: the Javadoc is silent, and OpenJDK keeps it".to_owned()
            }
            Source::Open => "the rule leaves a choice open, but not this one".to_owned(),
        };
        let quirk = |quirk: &Quirk| {
            let jdks = match (
                Profile::Jdk8.quirks().contains(quirk),
                Profile::Jdk.quirks().contains(quirk),
            ) {
                (true, true) => "OpenJDK",
                (true, false) => "OpenJDK 8",
                (false, _) => "OpenJDK 11+",
            };
            format!("{jdks} has the same quirk, `{quirk}`: {}", quirk.sentence())
        };
        match &self.signature.quirks[..] {
            _ if self.violation.only_unexpected => {
                vec!["the model allows this answer: the file pins an open choice, or its expectation is wrong".to_owned()]
            }
            [] => vec![source, "no known quirk of OpenJDK gives this answer".to_owned()],
            quirks => [source].into_iter().chain(quirks.iter().map(quirk)).collect(),
        }
    }
}

/// The rule, the scenario with its line marked, seen against allowed, and how to see it again.
pub fn render_finding(finding: &Finding, excerpt: &Excerpt, replay: Option<&str>) -> String {
    let rule = finding.signature.rule;
    let snippet = Snippet::source(&excerpt.text)
        .path(excerpt.path.as_deref())
        .fold(excerpt.text.lines().count() > MAX_SHOWN_LINES)
        .annotation(
            AnnotationKind::Primary
                .span(excerpt.marked.clone())
                .label(finding.contrast(&excerpt.names)),
        );
    let races = finding.exchanges.iter().filter_map(|exchange| match exchange {
        Exchange { step: Step::Race(race), answer: Answer::History(history) } => Some(format!(
            "the race ran like this, from top to bottom:\n{}",
            columns(race, history, &excerpt.names)
        )),
        _ => None,
    });
    let size = (!matches!(finding.origin, Origin::File(_)))
        .then(|| format!("shrunk to {} steps", finding.exchanges.len()));
    let notes = races.chain(finding.standing()).chain(size).map(|note| Level::NOTE.message(note));
    let title = Level::ERROR.with_name("violation").primary_title(rule.sentence()).id(rule.id());
    let group = title.element(snippet).elements(notes);
    render(group.elements(replay.map(|command| Level::HELP.with_name("replay").message(command))))
}

/// The file, line, marked word and cause.
pub fn render_error(error: &FileError) -> String {
    let title = Level::ERROR.primary_title(error.to_string());
    match error {
        FileError::Line { path, text, error } if !error.span.is_empty() || error.span.start > 0 => {
            let snippet = Snippet::source(&**text).path(path.display().to_string());
            render(
                title.element(snippet.annotation(AnnotationKind::Primary.span(error.span.clone()))),
            )
        }
        _ => render(Group::with_title(title)),
    }
}

fn render(group: Group) -> String {
    Renderer::styled().render(&[group])
}

/// The finding as a scenario file. It has no expectations, so that it pins no open choice.
pub fn regression_text(finding: &Finding, subject: &str) -> String {
    let rule = finding.signature.rule;
    let header = format!(
        "{rule}: {}\nOn {subject}, at the last step: {}.",
        rule.sentence(),
        finding.contrast(&Names::Numbered)
    );
    let comment = textwrap::Options::new(100).initial_indent("# ").subsequent_indent("# ");
    format!("{}\n{}", textwrap::fill(&header.replace('\r', " "), comment), finding.scenario())
}
