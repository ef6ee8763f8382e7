//! Bytes are a talk with a driver, in lines of `STEP => REPLY`. Whatever it replies, the suite must
//! come to a verdict that it can report, or refuse the reply.

use nio_conformance::campaign::{Finding, Origin};
use nio_conformance::judge::{Mode, play};
use nio_conformance::model::Answer;
use nio_conformance::report::{Excerpt, regression_text, render_finding};
use nio_conformance::scenario::{Names, Scenario, Show, Step, parse_reply};
use nio_conformance::subject::{Breakdown, Subject};

/// The ways to explain a race multiply with its calls, and larger ones take seconds to judge.
const MAX_RACING_CALLS: usize = 8;

/// Panics if reading, judging or reporting the replies does.
pub fn check(bytes: &[u8]) {
    let talk = String::from_utf8_lossy(bytes);
    let lines = talk.lines().map(|line| line.split_once("=>").unwrap_or((line, "ok")));
    let (steps, replies): (Vec<_>, Vec<_>) = lines.unzip();
    let Ok(scenario) = steps.join("\n").parse::<Scenario>() else { return };
    let races = scenario.steps().filter(|step| matches!(step, Step::Race(_)));
    if races.flat_map(Step::calls).count() > MAX_RACING_CALLS {
        return;
    }

    // A `profile` line and comments come first, and get no reply.
    let unanswered = replies.len().saturating_sub(scenario.lines.len());
    let mut driver = Recital { replies: replies[unanswered..].iter(), names: &scenario.names };
    let played = play(&mut driver, scenario.profile, &scenario, Mode::AsWritten).ok();
    let failure = |played| Finding::of(played, scenario.profile, Origin::Random(0));
    if let Some(finding) = played.and_then(failure) {
        check_report(&finding);
    }
}

fn check_report(finding: &Finding) {
    let report = render_finding(finding, &Excerpt::of_finding(finding), None);
    assert!(report.contains(finding.signature.rule.id()), "no rule is named in\n{report}");
    let file = regression_text(finding, "a driver");
    let steps = file.parse::<Scenario>().map(|saved| saved.lines.len());
    assert_eq!(steps, Ok(finding.exchanges.len()), "it was saved as\n{file}");
}

/// A driver that gives its replies in order, whatever it is asked, and then says `ok`.
struct Recital<'a> {
    replies: std::slice::Iter<'a, &'a str>,
    names: &'a Names,
}

impl Recital<'_> {
    fn reply(&mut self, step: Option<&Step>) -> Result<Answer, Breakdown> {
        let line = self.replies.next().unwrap_or(&"ok");
        let answer =
            parse_reply(line, step, self.names).map_err(|why| Breakdown::new(why.cause))?;
        let printed = answer.show(self.names).to_string();
        assert_eq!(parse_reply(&printed, step, self.names).as_ref(), Ok(&answer), "{printed}");
        Ok(answer)
    }
}

impl Subject for Recital<'_> {
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        self.reply(Some(step))
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        self.reply(None)
    }
}
