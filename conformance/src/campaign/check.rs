//! A campaign: the built-in scenarios, then random ones, on one or more subjects at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;
use std::{panic, thread};

use parking_lot::Mutex;

use super::investigate::investigate;
use super::ledger::Ledger;
use super::{Limit, Origin, Plan, Runner, Summary, probe};
use crate::judge::Mode;
use crate::scenario::{Scenario, ScenarioFile, built_in};
use crate::source::{Genre, Scenarios};
use crate::subject::{Breakdown, Launcher};

/// How often each race is run before the next is drawn, and how often one that is asked for by name.
const RACE_RUNS: usize = 40;
const REPLAYED_RACE_RUNS: usize = 20_000;
/// Each replacement of a subject in this process may strand a thread.
const MAX_RESTARTS: usize = 300;

/// Runs a campaign. It goes on past wrong answers, and shrinks one scenario for each broken rule.
///
/// ```
/// use nio_conformance::campaign::{Plan, check};
/// use nio_conformance::subject::Launcher;
///
/// let summary = check(&Launcher::epoll(), &Plan::new(1, 100))?;
/// assert!(summary.findings.is_empty() && summary.breakdown.is_none());
/// # Ok::<(), nio_conformance::subject::Breakdown>(())
/// ```
pub fn check(launcher: &Launcher, plan: &Plan) -> Result<Summary, Breakdown> {
    check_with_progress(launcher, plan, &|_, _| {})
}

/// As [`check`], and tells `progress` the numbers of random scenarios and of findings as they grow.
pub fn check_with_progress(
    launcher: &Launcher,
    plan: &Plan,
    progress: &(dyn Fn(u64, usize) + Sync),
) -> Result<Summary, Breakdown> {
    let new_runner = || Runner::new(launcher, plan.hang_after, plan.stop.clone());
    let mut first = new_runner();
    let abilities = Arc::new(probe(&mut first)?);
    let in_genre = |file: &&ScenarioFile| file.scenario.has_race() == (plan.genre == Genre::Race);
    let campaign = Campaign {
        plan,
        built_in: built_in().iter().filter(in_genre).collect(),
        random: Scenarios { genre: plan.genre, profile: launcher.profile, abilities },
        next_built_in: 0.into(),
        next_random: 0.into(),
        over: false.into(),
        ledger: Mutex::default(),
        start: Instant::now(),
        progress,
    };
    let breakdown = thread::scope(|scope| {
        let others: Vec<_> =
            (1..plan.jobs).map(|_| scope.spawn(|| campaign.work(&mut new_runner()))).collect();
        let own = campaign.work(&mut first);
        let others = others
            .into_iter()
            .map(|job| job.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        others.fold(own, Result::and).err()
    });
    let abilities = Arc::unwrap_or_clone(campaign.random.abilities);
    let (ledger, elapsed) = (campaign.ledger.into_inner(), campaign.start.elapsed());
    Ok(Summary::new(launcher, plan, abilities, ledger, elapsed, breakdown))
}

struct Campaign<'a> {
    plan: &'a Plan,
    built_in: Vec<&'static ScenarioFile>,
    random: Scenarios,
    next_built_in: AtomicU64,
    next_random: AtomicU64,
    over: AtomicBool,
    ledger: Mutex<Ledger>,
    start: Instant,
    progress: &'a (dyn Fn(u64, usize) + Sync),
}

impl Campaign<'_> {
    fn work(&self, runner: &mut Runner) -> Result<(), Breakdown> {
        while !self.over.load(Ordering::Relaxed)
            && runner.restarts() < MAX_RESTARTS
            && let Some(origin) = self.next_origin()
        {
            self.run(runner, origin).inspect_err(|_| self.over.store(true, Ordering::Relaxed))?;
        }
        Ok(())
    }

    fn next_origin(&self) -> Option<Origin> {
        let draw =
            |counter: &AtomicU64| self.plan.shard.nth(counter.fetch_add(1, Ordering::Relaxed));
        let next_built_in =
            || self.built_in.get(draw(&self.next_built_in) as usize).filter(|_| self.plan.built_in);
        match &self.plan.limit {
            Limit::Only(origin) => {
                (self.next_random.fetch_add(1, Ordering::Relaxed) == 0).then(|| origin.clone())
            }
            _ if let Some(file) = next_built_in() => Some(Origin::BuiltIn(file.path.clone())),
            Limit::Time(time) if self.start.elapsed() >= *time => None,
            Limit::Time(_) if let Some(file) = self.built_in_race_again() => {
                Some(Origin::BuiltIn(file.path.clone()))
            }
            Limit::Time(_) => Some(Origin::Random(draw(&self.next_random))),
            Limit::Cases(cases) => {
                Some(draw(&self.next_random)).filter(|index| index < cases).map(Origin::Random)
            }
        }
    }

    /// The built-in races are those that selectors have lost, so they keep getting turns.
    fn built_in_race_again(&self) -> Option<&ScenarioFile> {
        let due = self.plan.built_in && self.plan.genre == Genre::Race && fastrand::u8(..10) == 0;
        fastrand::choice(self.built_in.iter().copied()).filter(|_| due)
    }

    fn scenario(&self, origin: &Origin) -> Scenario {
        if let Origin::Random(index) = origin {
            return self.random.nth(self.plan.seed, *index);
        }
        let files = built_in().iter().filter(|file| *origin == Origin::BuiltIn(file.path.clone()));
        let steps = files
            .flat_map(|file| file.scenario.steps())
            .map(|step| self.random.abilities.adapt(step));
        Scenario::of(self.random.profile, steps)
    }

    fn run(&self, runner: &mut Runner, origin: Origin) -> Result<(), Breakdown> {
        let scenario = self.scenario(&origin);
        let runs = match self.plan.limit {
            _ if !scenario.has_race() => 1,
            Limit::Only(_) => REPLAYED_RACE_RUNS,
            _ if matches!(origin, Origin::BuiltIn(_)) => 5 * RACE_RUNS,
            _ => RACE_RUNS,
        };
        let played = runner.play_each(&scenario, Mode::Loosely, runs, |played| {
            let mut ledger = self.ledger.lock();
            ledger.record(&origin, played);
            (self.progress)(ledger.random.scenarios(), ledger.finding_count());
        })?;
        investigate(runner, played, origin, &self.ledger, self.plan.hang_after)?;
        if self.plan.fail_fast && self.ledger.lock().has_news(&self.plan.scope) {
            self.over.store(true, Ordering::Relaxed);
        }
        Ok(())
    }
}
