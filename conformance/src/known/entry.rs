//! One known failure, and its text.

use std::ops::Range;

use itertools::Itertools;
use nio_selector_model::Answer;

use crate::campaign::{Finding, Signature};
use crate::judge::vet;
use crate::scenario::{
    FileError, Names, Scenario, ScenarioFile, Show, TextFile, after_keyword, lines_of, parse_reply,
};

/// The word that begins an entry.
pub(super) const HEADING: &str = "known";

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) signature: Signature,
    pub(super) scenario: Scenario,
    /// The index of the step that is answered wrongly. One past the last stands for `reset`.
    pub(super) at: usize,
    pub(super) wrong: Answer,
    /// Its first line.
    pub(super) heading: Range<usize>,
    /// All its text, from the comments above the heading to those above the next.
    pub(super) extent: Range<usize>,
}

impl Entry {
    pub(super) fn parse(
        file: &TextFile,
        heading: Range<usize>,
        extent: Range<usize>,
    ) -> Result<Self, FileError> {
        let TextFile { path, text, .. } = file;
        let fault = |line: &Range<usize>, cause| FileError::at(path, text, line.clone(), cause);
        let label = after_keyword(&text[heading.clone()], HEADING).unwrap_or_default();
        let signature = label.parse().map_err(|cause| fault(&heading, cause))?;

        let mut body = lines_of(text, heading.end..extent.end);
        let reset =
            body.find_map(|line| Some((after_keyword(&text[line.clone()], "reset")?, line)));
        let steps_end = reset.as_ref().map_or(extent.end, |(_, line)| line.start);
        let steps = ScenarioFile::parse_part(path, text, heading.end..steps_end)?;
        vet(&steps)?;

        let lines = &steps.scenario.lines;
        let (at, wrong) = match (reset, lines.last().map(|last| &last.expected[..])) {
            (Some((rest, line)), _) => {
                let extra = ScenarioFile::parse_part(path, text, line.end..extent.end);
                if !extra.is_ok_and(|extra| extra.places.is_empty()) {
                    return Err(fault(&line, "`reset` must be the last line of its entry".into()));
                }
                let answer = parse_reply(rest.trim_start_matches("=>"), None, &Names::Numbered);
                (lines.len(), answer.map_err(|error| fault(&line, error.cause))?)
            }
            (None, Some([wrong])) => (lines.len() - 1, wrong.clone()),
            (None, _) => {
                let cause = "the last step of this entry needs its one wrong answer, after `=>`";
                return Err(fault(&heading, cause.into()));
            }
        };
        Ok(Self { signature, scenario: steps.scenario, at, wrong, heading, extent })
    }

    /// Whether `finding`, from a replay, is this failure. No two runs of a race are quite alike.
    pub(super) fn is_borne_out_by(&self, finding: &Finding) -> bool {
        let same_answer = finding.violation.at == self.at && finding.violation.seen == self.wrong;
        same_answer || self.scenario.has_race() && finding.signature == self.signature
    }

    /// The text of an entry for `finding`.
    pub(super) fn text_of(finding: &Finding) -> String {
        let (signature, steps) = (&finding.signature, finding.scenario().to_string());
        let seen = finding.violation.seen.show(&Names::Numbered).to_string();
        let body = match steps.parse::<Scenario>() {
            // Read as a replay will read it, where a name that no step binds is a stranger's.
            Ok(ref read) if let Some(last) = read.lines.get(finding.violation.at) => {
                let seen = parse_reply(&seen, Some(&last.step), &read.names)
                    .map_or(seen, |answer| answer.show(&read.names).to_string());
                format!("{} => {seen}", steps.trim_end())
            }
            _ => format!("{steps}reset => {seen}"),
        };
        let comment = textwrap::wrap(signature.rule.sentence(), 98);
        let comment = comment.iter().map(|line| format!("# {line}")).join("\n");
        format!("{comment}\n{HEADING} {signature}\n{body}\n")
    }
}
