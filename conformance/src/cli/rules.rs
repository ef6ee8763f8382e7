//! `rules`.

use itertools::Itertools;
use nio_selector_model::Rule;

use super::output::say;
use super::{Outcome, Status};
use crate::campaign::Topic;
use crate::report::{describe_quirk, describe_rule, rule_index, specification_page};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nio-conform rules select.count\n  nio-conform rules wakeup\n  nio-conform rules empty-return"
)]
pub(super) struct Options {
    /// A rule, a chapter such as `wakeup`, or a quirk [default: list them all]
    id: Option<Topic>,
    /// Print the whole specification, with its examples, as a Markdown page
    #[arg(long, conflicts_with = "id")]
    markdown: bool,
}

impl Options {
    pub(super) fn execute(self) -> Outcome {
        say(match self.id {
            Some(id) => describe(id),
            None if self.markdown => specification_page(),
            None => rule_index(),
        });
        Ok(Status::Conforms)
    }
}

fn describe(topic: Topic) -> String {
    match topic {
        Topic::Quirk(quirk) => describe_quirk(quirk),
        _ => Rule::all().filter(|&rule| topic.has(rule)).map(describe_rule).join("\n"),
    }
}
