//! `explore`.

use comfy_table::{CellAlignment, Table, presets};
use indicatif::HumanCount;
use nio_selector_model::Kind;
use strum::VariantArray;

use super::output::say;
use super::progress::spinner;
use super::{Error, Outcome, Status, stop_on_signals, subject};
use crate::campaign::{Plan, Survey, Universe, explore};
use crate::report::{Excerpt, render_finding};
use crate::scenario::{Verb, suggestion};

/// Steps that multiply the states severalfold. The larger default universes leave them to the smaller.
const MULTIPLIERS: &[&str] = &["await-each", "callback-enter", "interrupt", "set-blocking"];

const EXAMPLES: &str = "\
Without --selectors or --kinds, six universes are explored: one selector with two pipe sources, two
selectors with one, and one selector with a TCP socket, a pipe sink, a UDP socket or a listener.

Examples:
  nio-conform explore
  nio-conform explore --subject jdk --kinds udp
  nio-conform explore --selectors 2 --kinds udp --without interrupt,set-blocking";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Explore one universe, with this many selectors [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    selectors: Option<u8>,
    /// Explore one universe, with a channel of each of these kinds (at most 4) [default: pipe-source]
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = parse_kind)]
    kinds: Vec<Kind>,
    /// Leave these steps out, to make a universe smaller
    #[arg(long, value_name = "STEP,...", value_delimiter = ',', value_parser = parse_verb)]
    without: Vec<&'static str>,
    #[command(flatten)]
    subject: subject::Options,
}

fn parse_kind(word: &str) -> Result<Kind, String> {
    word.parse().map_err(|_| {
        format!(
            "there is no such kind{}",
            suggestion(word, Kind::VARIANTS.iter().map(Kind::to_string))
        )
    })
}

fn parse_verb(word: &str) -> Result<&'static str, String> {
    let words = || Verb::ALL.iter().map(|verb| verb.word());
    words()
        .find(|known| known.eq_ignore_ascii_case(word))
        .ok_or_else(|| format!("there is no such step{}", suggestion(word, words())))
}

impl Options {
    pub(super) fn execute(self) -> Outcome {
        if self.kinds.len() > 4 {
            return Err(Error::Usage("a universe has at most 4 channels".into()));
        }
        let plan = Plan {
            hang_after: self.subject.hang_after,
            stop: stop_on_signals()?,
            ..Plan::new(0, 0)
        };
        let launcher = self.subject.launcher()?;
        let spinner = spinner();
        let explored = explore(
            &launcher,
            &self.universes(),
            &plan,
            &|Survey { universe, states, transitions, driven }| {
                spinner.set_message(format!(
                    "{universe}: {states} states, {driven} of {transitions} transitions driven"
                ));
            },
        );
        spinner.finish_and_clear();
        let (summary, surveys) = explored?;

        for finding in &summary.findings {
            say(render_finding(finding, &Excerpt::of_finding(finding), None) + "\n\n");
        }
        let steps = summary.total().steps;
        say(format!("{}\n\n", table(&surveys)));
        say(textwrap::fill(
            &format!("Covered: {}. The model's laws hold in each state.", Universe::BOUNDS),
            100,
        ) + "\n");
        if surveys.iter().any(|survey| survey.driven < survey.transitions) {
            say(
                "Not driven: kinds that the subject lacks, and what lies behind a wrong answer or behind an open\nchoice that the subject does not take.\n",
            );
        }
        say(format!("\nsubject    {}, profile {}\n", summary.subject, summary.profile));
        say(format!(
            "steps      {} in {:.1} s\n",
            HumanCount(steps),
            summary.elapsed.as_secs_f64()
        ));
        let lacks = summary.abilities.lacks();
        if !lacks.is_empty() {
            say(format!("lacks      {}\n", lacks.join(", ")));
        }
        let status = match (summary.breakdown, summary.findings.is_empty()) {
            (Some(breakdown), _) => return Err(breakdown.into()),
            _ if steps == 0 => return Err(Error::NothingRan(": the subject lacks these kinds")),
            (None, true) => Status::Conforms,
            (None, false) => Status::Violation,
        };
        say(if status == Status::Conforms {
            "result     conforms\n"
        } else {
            "result     does not conform\n"
        });
        Ok(status)
    }

    fn universes(&self) -> Vec<Universe> {
        let universe = |selectors: u8, channels: &[Kind], also_without: &[&str]| {
            let left_out = |verb: &&Verb| {
                self.without.contains(&verb.word()) || also_without.contains(&verb.word())
            };
            let without = Verb::ALL.iter().filter(left_out).copied().collect();
            Universe { selectors: selectors.into(), channels: channels.to_vec(), without }
        };
        let selectors = self.selectors.unwrap_or(1);
        match (self.selectors, &self.kinds[..]) {
            (None, []) => vec![
                universe(1, &[Kind::PipeSource; 2], MULTIPLIERS),
                universe(2, &[Kind::PipeSource], MULTIPLIERS),
                universe(1, &[Kind::Connecting], &[MULTIPLIERS, &["select"]].concat()),
                universe(1, &[Kind::PipeSink], &[]),
                universe(1, &[Kind::Udp], &[]),
                universe(1, &[Kind::Listener], &[]),
            ],
            (_, []) => vec![universe(selectors, &[Kind::PipeSource], &[])],
            (_, channels) => vec![universe(selectors, channels, &[])],
        }
    }
}

fn table(surveys: &[Survey]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(["universe", "states", "transitions", "driven"]);
    for survey in surveys {
        let counts = [survey.states, survey.transitions, survey.driven]
            .map(|count| HumanCount(count as u64).to_string());
        table.add_row(
            [survey.universe.to_string().replace(", without", "\n  without")]
                .into_iter()
                .chain(counts),
        );
    }
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}
