//! The suite's power: `check` must find each faulty selector of the catalogue from random scenarios
//! alone. These tests count cases over the model; `bench.rs` takes the time over the real selector.

mod faults;
mod hunt;
mod rig;

use nio_conformance::campaign::{Limit, Plan};
use nio_conformance::model::{Answer, Call, Failure, Profile, Rule, SelectorCall, Source};
use nio_conformance::scenario::Step;
use nio_conformance::subject::{Breakdown, Launcher, Subject};
use rstest::rstest;

use self::faults::Fault;
use self::hunt::{hunt, needless_line, plan};

const SEED: u64 = 1;
const CASES: u64 = 1000;
const SHARES: usize = 8;
/// From a longer scenario only this many lines are deleted in turn. The benchmark deletes them all.
const DELETIONS: usize = 40;

#[rstest]
fn each_fault_is_found_blamed_and_shrunk(#[values(0, 1, 2, 3, 4, 5, 6, 7)] share: usize) {
    let complaints: Vec<_> =
        Fault::all().skip(share).step_by(SHARES).filter_map(complaint).collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

fn complaint(fault: &Fault) -> Option<String> {
    let (name, subject) = (fault.name(), fault.plant(Launcher::model(Profile::Spec)));
    let Some(finding) = hunt(&subject, &plan(SEED, CASES), || ()).findings.pop() else {
        return Some(format!("{name} is not found in {CASES} cases"));
    };
    let (blamed, scenario) = (finding.signature.rule, finding.scenario());
    if blamed != fault.rule() {
        return Some(format!(
            "{name} breaks {}, but {blamed} is blamed:\n{scenario}",
            fault.rule()
        ));
    }
    let length = scenario.lines.len();
    // An odd stride meets both of two sorts of line that alternate.
    let places = (0..length).rev().step_by((length / DELETIONS) | 1);
    let line = needless_line(&subject, &scenario, places)? + 1;
    Some(format!("{name} also fails without line {line}:\n{scenario}"))
}

/// An open choice cannot be broken.
#[test]
fn every_binding_rule_has_a_fault() {
    let is_unbroken = |&rule: &Rule| Fault::all().all(|fault| fault.rule() != rule);
    let binding = Rule::all().filter(|rule| rule.source() != Source::Open);
    assert_eq!(binding.filter(is_unbroken).collect::<Vec<_>>(), []);
}

/// Else a finding could be the rig's own doing.
#[test]
fn the_rig_alone_is_no_fault() {
    let idle = |inner| rig::Rig::new(inner, rig::Rig::pass);
    let findings = hunt(&Launcher::epoll().wrap("rig", idle), &plan(SEED, 100), || ()).findings;
    assert!(findings.is_empty(), "{findings:#?}");
}

/// A selection that nothing wakes also makes every `reset` after it fail.
#[test]
fn a_lost_wakeup_is_not_taken_for_a_failed_reset() {
    struct NeverWakes {
        inner: Box<dyn Subject>,
        has_blocked: bool,
    }

    impl Subject for NeverWakes {
        fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
            if self.has_blocked
                && matches!(step, Step::Call(Call::Selector(_, SelectorCall::Wakeup)))
            {
                return Ok(Answer::Ok);
            }
            self.inner.step(step).inspect(|answer| self.has_blocked |= *answer == Answer::Blocked)
        }

        fn reset(&mut self) -> Result<Answer, Breakdown> {
            let answer = self.inner.reset()?;
            Ok(if self.has_blocked { Failure::Hang.into() } else { answer })
        }
    }

    let subject = Launcher::model(Profile::Spec)
        .wrap("faulty", |inner| NeverWakes { inner, has_blocked: false });
    let limit = Limit::Only("examples/wakeup.ends-selection".parse().unwrap());
    let findings = hunt(&subject, &Plan { limit, ..plan(SEED, 0) }, || ()).findings;
    assert_eq!(findings[0].signature.rule.chapter(), "wakeup");
}
