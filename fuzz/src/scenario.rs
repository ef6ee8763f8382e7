//! Bytes become a legal scenario, and the model judges our selector's answers to it.

use std::cell::RefCell;
use std::time::Duration;

use nio_conformance::campaign::{Finding, Origin, Runner, Stop, probe};
use nio_conformance::judge::Mode;
use nio_conformance::model::Profile;
use nio_conformance::report::regression_text;
use nio_conformance::source::{ByteDice, Dice, Genre, compose};
use nio_conformance::subject::{Abilities, Breakdown, Launcher};

/// So long that only a real hang meets it, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(20);

/// Some subjects, of which each input picks one.
pub struct Subjects(Vec<(Runner, Abilities)>);

impl Subjects {
    /// Our selector on epoll and on poll.
    pub fn ours() -> Result<Self, Breakdown> {
        Self::start(&[Launcher::epoll(), Launcher::poll()])
    }

    /// Starts each subject, and learns which steps it has.
    pub fn start(launchers: &[Launcher]) -> Result<Self, Breakdown> {
        let start = |launcher| {
            let mut runner = Runner::new(launcher, PATIENCE, Stop::default());
            probe(&mut runner).map(|abilities| (runner, abilities))
        };
        launchers.iter().map(start).collect::<Result<_, _>>().map(Self)
    }

    /// The failure that `bytes` lead to, if any, shrunk and written as a scenario file.
    pub fn shrink(&mut self, bytes: &[u8]) -> Result<Option<String>, Breakdown> {
        let Some((finding, runner)) = self.play(bytes)? else { return Ok(None) };
        Ok(Some(regression_text(&finding.shrink(runner)?, &runner.launcher().name)))
    }

    /// Races are left out, since a crash must come again from its bytes alone.
    fn play(&mut self, bytes: &[u8]) -> Result<Option<(Finding, &mut Runner)>, Breakdown> {
        let mut dice = ByteDice::new(bytes);
        let chosen = dice.roll(self.0.len());
        let (runner, abilities) = &mut self.0[chosen];
        let scenario = compose(Genre::Sequence, Profile::Spec, abilities, &mut dice);
        let played = runner.play(&scenario, Mode::Loosely)?;
        Ok(Finding::of(played, Profile::Spec, Origin::Random(0)).map(|finding| (finding, runner)))
    }
}

/// Panics if our selector breaks a rule.
pub fn check(bytes: &[u8]) {
    thread_local!(static OURS: RefCell<Subjects> = Subjects::ours().unwrap().into());
    OURS.with_borrow_mut(|subjects| {
        if let Some((finding, runner)) = subjects.play(bytes).unwrap() {
            panic!("\n{}", regression_text(&finding, &runner.launcher().name));
        }
    });
}
