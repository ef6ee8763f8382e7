//! The flags that choose which rules count.

use crate::campaign::{Scope, Topic};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
#[group(skip)]
pub(super) struct Options {
    /// Let only these rules, chapters or quirks fail the run
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    rule: Vec<Topic>,
    /// Do not let these rules, chapters or quirks fail the run
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    skip_rule: Vec<Topic>,
}

impl Options {
    pub(super) fn scope(&self) -> Scope {
        Scope { only: self.rule.clone(), skip: self.skip_rule.clone(), ..Scope::default() }
    }
}
