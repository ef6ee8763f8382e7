//! `rules`.

use itertools::Itertools;
use nio_selector_model::{Quirk, Rule};
use strum::VariantArray;

use super::output::say;
use super::{Error, Outcome, Status};
use crate::report::{describe_quirk, describe_rule, rule_index, specification_page};
use crate::scenario::{quote, suggestion};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nio-conform rules select.count\n  nio-conform rules wakeup\n  nio-conform rules empty-return"
)]
pub(super) struct Options {
    /// A rule, a chapter such as `wakeup`, or a quirk [default: list them all]
    id: Option<String>,
    /// Print the whole specification, with its examples, as a Markdown page
    #[arg(long, conflicts_with = "id")]
    markdown: bool,
}

impl Options {
    pub(super) fn execute(self) -> Outcome {
        say(match &self.id {
            Some(id) => describe(id)?,
            None if self.markdown => specification_page(),
            None => rule_index(),
        });
        Ok(Status::Conforms)
    }
}

fn describe(id: &str) -> Result<String, Error> {
    let rules =
        Rule::all().filter(|rule| rule.id() == id || rule.chapter() == id).map(describe_rule);
    let text = rules.chain(id.parse().map(describe_quirk)).join("\n");
    if text.is_empty() {
        let known = Rule::all()
            .map(|rule| rule.to_string())
            .chain(Quirk::VARIANTS.iter().map(Quirk::to_string));
        return Err(Error::Usage(format!(
            "there is no rule {}{}",
            quote(id),
            suggestion(id, known)
        )));
    }
    Ok(text)
}
