//! Every transition of a universe that is small enough for a debug build.

use nio_conformance::campaign::{Plan, Summary, Survey, Universe, explore};
use nio_conformance::model::{Answer, Call, KeyCall, Kind, Profile};
use nio_conformance::scenario::{Step, Verb};
use nio_conformance::subject::{Breakdown, Launcher, Subject};
use rstest::rstest;

use super::PATIENCE;

/// Without these no selection blocks, so no choice is open that could hide a state.
const BLOCKING: [Verb; 2] = [Verb::Select, Verb::AwaitEach];
const SIDE_ISSUES: [Verb; 4] =
    [Verb::Interrupt, Verb::SetBlocking, Verb::CallbackEnter, Verb::Wakeup];

fn survey(
    subject: &Launcher,
    selectors: usize,
    channels: &[Kind],
    without: &[&[Verb]],
) -> (Summary, Survey) {
    let universe = Universe { selectors, channels: channels.to_vec(), without: without.concat() };
    let plan = Plan { hang_after: PATIENCE, ..Plan::new(0, 0) };
    let (summary, mut surveys) = explore(subject, &[universe], &plan, &|_| {}).unwrap();
    (summary, surveys.remove(0))
}

#[rstest]
#[case::two_channels(1, &[Kind::Listener; 2])]
#[case::two_selectors(2, &[Kind::PipeSource])]
fn every_transition_is_driven(
    #[case] selectors: usize,
    #[case] channels: &[Kind],
    #[values(Launcher::epoll(), Launcher::poll())] subject: Launcher,
) {
    let without: &[&[Verb]] = &[&BLOCKING, &SIDE_ISSUES, &[Verb::CloseSelector, Verb::PeerClose]];
    let (summary, survey) = survey(&subject, selectors, channels, without);
    assert_eq!((summary.findings.len(), summary.breakdown), (0, None));
    assert!(survey.states > 100, "{survey:?}");
    assert_eq!(survey.driven, survey.transitions);
}

#[rstest]
fn the_laws_hold_with_selections_blocked_and_paused(
    #[values(Profile::Spec, Profile::Jdk, Profile::Jdk8)] profile: Profile,
) {
    let without: &[&[Verb]] = &[&[Verb::SetBlocking, Verb::AwaitEach]];
    let (summary, _) = survey(&Launcher::model(profile), 1, &[Kind::PipeSource], without);
    assert_eq!((summary.findings.len(), summary.breakdown), (0, None));
}

#[test]
fn symmetric_states_are_merged() {
    let only_wakeups: Vec<_> =
        Verb::ALL.iter().copied().filter(|&verb| verb != Verb::Wakeup).collect();
    let (_, survey) = survey(&Launcher::model(Profile::Spec), 3, &[Kind::Udp], &[&only_wakeups]);
    // None, one, two or all three have a wakeup pending.
    assert_eq!((survey.states, survey.transitions), (4, 12));
}

#[test]
fn a_fault_is_found_and_shrunk() {
    struct IgnoresCancel(Box<dyn Subject>);

    impl Subject for IgnoresCancel {
        fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
            match step {
                Step::Call(Call::Key(_, KeyCall::Cancel)) => Ok(Answer::Ok),
                _ => self.0.step(step),
            }
        }

        fn reset(&mut self) -> Result<Answer, Breakdown> {
            self.0.reset()
        }
    }

    let subject = Launcher::model(Profile::Spec).wrap("faulty", IgnoresCancel);
    let (summary, _) = survey(&subject, 1, &[Kind::PipeSource], &[&BLOCKING, &SIDE_ISSUES]);
    assert!(summary.findings.iter().any(|finding| finding.size() == 5));
}
