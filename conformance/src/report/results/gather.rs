//! From what a run saw to its results and its verdict.

use std::time::Duration;

use nio_selector_model::{Profile, Rule};

use super::{FORMAT, FileResult, FindingResult, Mark, Results, RuleResult, VERSION, Verdict};
use crate::campaign::{Finding, Scope, Standing, Summary, Tally};
use crate::judge::Exchange;
use crate::report::summary::is_within_reach;
use crate::report::{Excerpt, explain, render_finding};
use crate::scenario::{Line, Scenario};
use crate::subject::{Abilities, Breakdown, Launcher};

/// A longer finding goes without the model's account of each step.
const MAX_EXPLAINED_STEPS: usize = 100;

/// What a run saw.
#[derive(Debug, Default)]
pub struct Evidence {
    command: &'static str,
    subject: String,
    profile: Profile,
    seed: Option<u64>,
    abilities: Abilities,
    /// All scenarios that ran.
    pub tally: Tally,
    /// How long they took.
    pub elapsed: Duration,
    /// The wrong answers.
    pub findings: Vec<FindingResult>,
    /// The known failures that are stale.
    pub stale: Vec<String>,
    /// The files that ran.
    pub files: Vec<FileResult>,
    /// What ended the run early.
    pub breakdown: Option<Breakdown>,
}

impl Evidence {
    /// Nothing yet, about a subject that may not even start.
    pub fn new(command: &'static str, subject: &str) -> Self {
        Self { command, subject: subject.to_owned(), ..Self::default() }
    }

    /// Learns the subject's full name and its profile.
    pub fn identify(&mut self, launcher: &Launcher) {
        (self.subject, self.profile) = (launcher.name.clone(), launcher.profile);
    }

    /// Takes over what a campaign ran, but not its findings.
    pub fn take_in(&mut self, summary: Summary) {
        (self.tally, self.seed, self.elapsed) =
            (summary.total(), Some(summary.seed), summary.elapsed);
        (self.abilities, self.breakdown) = (summary.abilities, summary.breakdown);
    }

    /// The results of a run that answers for `scope`.
    pub fn weigh(self, scope: &Scope) -> Results {
        let (verdict, trouble) = self.verdict(scope);
        Results {
            format: FORMAT.to_owned(),
            version: VERSION,
            release: env!("CARGO_PKG_VERSION").to_owned(),
            command: self.command.to_owned(),
            profile: self.profile.to_string(),
            seed: self.seed,
            verdict,
            trouble,
            seconds: self.elapsed.as_millis() as f64 / 1000.0,
            scenarios: self.tally.scenarios(),
            failed: self.tally.failed,
            steps: self.tally.steps,
            lacks: self.abilities.lacks(),
            rules: Rule::all().map(|rule| self.result_of(rule, scope)).collect(),
            subject: self.subject,
            findings: self.findings,
            stale: self.stale,
            files: self.files,
        }
    }

    fn verdict(&self, scope: &Scope) -> (Verdict, Option<String>) {
        let any = |standing| self.findings.iter().any(|finding| finding.standing == standing);
        let applied = || Rule::all().filter(|&rule| self.tally.coverage.count(rule) > 0);
        let trouble = match &self.breakdown {
            Some(breakdown @ Breakdown::Subject(_)) => breakdown.to_string(),
            _ if any(Standing::New) || !self.stale.is_empty() => return (Verdict::Violation, None),
            Some(interrupted) => interrupted.to_string(),
            None if any(Standing::Known) => return (Verdict::Conforms, None),
            // Even a subject that lacks every step answers `reset`.
            None if self.tally.passed == 0 || applied().all(|rule| rule == Rule::of_reset()) => {
                match self.tally.skipped {
                    0 => "nothing ran".to_owned(),
                    _ => "nothing ran: the subject lacks a step of every scenario".to_owned(),
                }
            }
            None if !applied().any(|rule| scope.watches(rule)) => {
                "nothing ran that reaches a rule which the filters leave in".to_owned()
            }
            None => return (Verdict::Conforms, None),
        };
        (Verdict::NoVerdict, Some(trouble))
    }

    fn result_of(&self, rule: Rule, scope: &Scope) -> RuleResult {
        let applied = self.tally.coverage.count(rule);
        let findings = self.findings.iter().filter(|finding| finding.rule == rule.id());
        let status = match findings.map(|finding| Mark::from(finding.standing)).min() {
            Some(worst) => worst,
            None if !scope.watches(rule) => Mark::Filtered,
            None if applied > 0 => Mark::Passed,
            None if is_within_reach(rule, &self.abilities) => Mark::Unreached,
            None => Mark::Unsupported,
        };
        let (sentence, source) = (rule.sentence().to_owned(), rule.source().to_string());
        RuleResult { id: rule.id().to_owned(), sentence, source, status, applied }
    }
}

impl FindingResult {
    /// A finding in the words of its `excerpt`.
    pub fn new(finding: &Finding, standing: Standing, excerpt: &Excerpt, replay: String) -> Self {
        let mut steps = Scenario { names: excerpt.names.clone(), ..finding.scenario() };
        let scenario = steps.to_string();
        for (Line { expected, .. }, Exchange { answer, .. }) in
            steps.lines.iter_mut().zip(&finding.exchanges)
        {
            expected.push(answer.clone());
        }
        let trace = render_finding(finding, excerpt, None);
        Self {
            rule: finding.signature.rule.to_string(),
            quirks: finding.signature.quirks.iter().map(ToString::to_string).collect(),
            standing,
            contrast: finding.contrast(&excerpt.names),
            scenario,
            trace: anstream::adapter::strip_str(&trace).to_string(),
            explanation: (steps.lines.len() <= MAX_EXPLAINED_STEPS)
                .then(|| explain(&steps, finding.profile).to_string()),
            replay,
        }
    }
}
