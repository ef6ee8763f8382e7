//! Rules against subjects, over several runs: as one HTML page, or as a Markdown table.

use askama::Template;
use comfy_table::{Table, presets};
use indexmap::IndexMap;
use indicatif::HumanCount;
use itertools::Itertools;
use strum::VariantArray;

use super::results::{FindingResult, Mark, Results, RuleResult, Verdict};

/// A row for each rule, and a column for each subject and profile.
#[derive(Template)]
#[template(path = "matrix.html")]
pub struct Matrix<'a> {
    columns: Vec<Column<'a>>,
    rows: Vec<Row<'a>>,
}

/// The runs of one subject under one profile, such as the shards of a check and its races.
struct Column<'a> {
    subject: &'a str,
    profile: &'a str,
    runs: Vec<&'a Results>,
}

struct Row<'a> {
    rule: &'a RuleResult,
    cells: Vec<Cell<'a>>,
}

struct Cell<'a> {
    mark: Mark,
    applied: u64,
    /// One for each set of quirks that breaks the rule.
    findings: Vec<&'a FindingResult>,
}

impl<'a> Matrix<'a> {
    /// The matrix of `runs`, in their order.
    pub fn new(runs: &'a [Results]) -> Self {
        let mut grouped = IndexMap::<_, Vec<_>>::new();
        for run in runs {
            grouped.entry((&*run.subject, &*run.profile)).or_default().push(run);
        }
        let column = |((subject, profile), runs)| Column { subject, profile, runs };
        let columns = grouped.into_iter().map(column).collect_vec();
        let rules = runs.iter().flat_map(|run| &run.rules).unique_by(|rule| &rule.id);
        let row = |rule: &'a RuleResult| Row {
            rule,
            cells: columns.iter().map(|column| column.cell(&rule.id)).collect(),
        };
        Self { rows: rules.map(row).collect(), columns }
    }

    /// A page that needs no other file, and no script.
    pub fn html(&self) -> String {
        self.to_string()
    }

    /// The rules that some subject breaks, and a last row that sums each subject up.
    pub fn markdown(&self) -> String {
        let plain = |text: &str| text.replace(char::is_control, " ").replace('|', "\\|");
        let subjects = self.columns.iter().map(|it| format!("{} ({})", it.subject, it.profile));
        let mut table = Table::new();
        table.load_style(presets::ASCII_MARKDOWN);
        table.set_header(["rule".to_owned()].into_iter().chain(subjects).map(|text| plain(&text)));
        for row in self.rows.iter().filter(|row| row.is_broken()) {
            let cells = row.cells.iter().map(|cell| match cell.quirks() {
                quirks if quirks.is_empty() => cell.mark.to_string(),
                quirks => format!("{}: {}", cell.mark, quirks.join(", ")),
            });
            table.add_row([row.rule.id.clone()].into_iter().chain(cells).map(|text| plain(&text)));
        }
        let totals = (0..self.columns.len()).map(|column| self.totals(column).join(", "));
        table.add_row([format!("all {}", self.rows.len())].into_iter().chain(totals));
        table.to_string() + "\n"
    }

    fn broken_rows(&self) -> usize {
        self.rows.iter().filter(|row| row.is_broken()).count()
    }

    /// Such as `3 broken`, `70 held` and `6 unchecked`.
    fn totals(&self, column: usize) -> Vec<String> {
        let word = |row: &Row| match row.cells[column].mark {
            Mark::Failed | Mark::Known => "broken",
            Mark::Passed => "held",
            _ => "unchecked",
        };
        let counts = self.rows.iter().map(word).counts();
        let parts = ["broken", "held", "unchecked"].into_iter();
        let parts = parts.filter_map(|word| Some(format!("{} {word}", counts.get(word)?)));
        let lacks_verdict = self.columns[column].verdict() == Verdict::NoVerdict;
        parts.chain(lacks_verdict.then(|| "no verdict".to_owned())).collect()
    }
}

impl<'a> Column<'a> {
    fn cell(&self, rule: &'a str) -> Cell<'a> {
        let results = self.runs.iter().flat_map(|run| &run.rules).filter(|it| it.id == rule);
        let findings = self.runs.iter().flat_map(|run| run.findings_of(rule));
        let findings = findings.sorted_by_key(|it| (Mark::from(it.standing), it.scenario.len()));
        Cell {
            mark: results.clone().map(|result| result.status).min().unwrap_or(Mark::Unreached),
            applied: results.map(|result| result.applied).fold(0, u64::saturating_add),
            findings: findings.unique_by(|finding| &finding.quirks).collect(),
        }
    }

    fn verdict(&self) -> Verdict {
        let any = |verdict: &Verdict| self.runs.iter().any(|run| run.verdict == *verdict);
        [Verdict::NoVerdict, Verdict::Violation].into_iter().find(any).unwrap_or(Verdict::Conforms)
    }
}

impl Row<'_> {
    fn is_broken(&self) -> bool {
        self.cells.iter().any(|cell| cell.mark <= Mark::Known)
    }

    /// `documented`, `customary` or `open choice`.
    fn ground(&self) -> &str {
        self.rule.source.split(':').next().unwrap_or_default()
    }
}

impl Cell<'_> {
    /// The quirks that account for the failure. None if some finding is no quirk of OpenJDK's.
    fn quirks(&self) -> Vec<&str> {
        if self.findings.iter().any(|finding| finding.quirks.is_empty()) {
            return Vec::new();
        }
        self.findings.iter().flat_map(|it| &it.quirks).map(String::as_str).unique().collect()
    }
}

fn symbol(mark: &Mark) -> &'static str {
    match mark {
        Mark::Failed => "✕",
        Mark::Known => "!",
        Mark::Filtered => "filtered",
        Mark::Passed => "✓",
        Mark::Unsupported => "n/a",
        Mark::Unreached => "?",
    }
}

fn count(number: &u64) -> HumanCount {
    HumanCount(*number)
}

fn verdict_in_words(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Conforms => "conforms",
        Verdict::Violation => "does not conform",
        Verdict::NoVerdict => "no verdict",
    }
}

/// A sentence's pieces, each with whether it stood between backticks.
fn pieces(sentence: &str) -> impl Iterator<Item = (&str, bool)> {
    sentence.split('`').zip([false, true].into_iter().cycle())
}
