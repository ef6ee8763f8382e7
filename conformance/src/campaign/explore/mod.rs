//! Exhaustive exploration: every reachable state of a small universe, and every transition from it.

mod graph;
mod tour;
mod universe;
mod walker;

use std::sync::atomic::Ordering;
use std::time::Instant;

pub use universe::Universe;

use parking_lot::Mutex;

use self::graph::Graph;
use self::tour::Guide;
use super::investigate::investigate;
use super::ledger::Ledger;
use super::{Origin, Plan, Runner, Summary, probe};
use crate::judge::Mode;
use crate::scenario::Scenario;
use crate::subject::{Abilities, Breakdown, Launcher};

/// A subject that is wrong this often is better served by `check`.
const MAX_FAILURES: u64 = 200;

/// How much of one universe was covered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The universe.
    pub universe: Universe,
    /// The model's states, with symmetric ones counted once. The laws hold in all of them.
    pub states: usize,
    /// The pairs of such a state and a call.
    pub transitions: usize,
    /// Those that the subject was driven through. The others lie behind a wrong answer, or behind an
    /// open choice that the subject does not take. None if it lacks one of the kinds.
    pub driven: usize,
}

/// Explores each universe in turn. Of `plan`, only the patience and the stop flag apply.
/// `progress` is shown each survey as it grows.
pub fn explore(
    launcher: &Launcher,
    universes: &[Universe],
    plan: &Plan,
    progress: &dyn Fn(&Survey),
) -> Result<(Summary, Vec<Survey>), Breakdown> {
    let mut runner = Runner::new(launcher, plan.hang_after, plan.stop.clone());
    let abilities = probe(&mut runner)?;
    let start = Instant::now();
    let mut explorer = Explorer {
        runner,
        plan,
        abilities,
        ledger: Mutex::default(),
        surveys: Vec::new(),
        progress,
    };
    let breakdown = universes.iter().try_for_each(|universe| explorer.survey(universe)).err();
    let summary = Summary::new(
        launcher,
        plan,
        explorer.abilities,
        explorer.ledger.into_inner(),
        start.elapsed(),
        breakdown,
    );
    Ok((summary, explorer.surveys))
}

struct Explorer<'a> {
    runner: Runner,
    plan: &'a Plan,
    abilities: Abilities,
    ledger: Mutex<Ledger>,
    surveys: Vec<Survey>,
    progress: &'a dyn Fn(&Survey),
}

impl Explorer<'_> {
    fn survey(&mut self, universe: &Universe) -> Result<(), Breakdown> {
        let profile = self.runner.launcher().profile;
        let mut survey =
            Survey { universe: universe.clone(), states: 0, transitions: 0, driven: 0 };
        let graph = Graph::build(universe, profile, &self.abilities, |states| {
            survey.states = states;
            (self.progress)(&survey);
            if self.plan.stop.load(Ordering::Relaxed) {
                Err(Breakdown::Interrupted)
            } else {
                Ok(())
            }
        })?;
        (survey.states, survey.transitions) = (graph.exits.len(), graph.edges.len());
        let survey = self.surveys.push_mut(survey);
        if !universe.channels.iter().all(|&kind| self.abilities.kinds().any(|known| known == kind))
        {
            return Ok(());
        }

        let mut guide = Guide::new(&graph, universe, profile);
        let mut failures = 0;
        while failures < MAX_FAILURES
            && let Some(tour) = guide.next_tour()
        {
            let steps = tour.exchanges.iter().map(|exchange| exchange.step.clone());
            let played = self.runner.play(&Scenario::of(profile, steps), Mode::Loosely)?;
            guide.review(&tour, &played);
            survey.driven = guide.taken_count;
            (self.progress)(survey);
            self.ledger.lock().record(&Origin::Exploration, &played);
            failures += u64::from(played.violation().is_some());
            investigate(
                &mut self.runner,
                played,
                Origin::Exploration,
                &self.ledger,
                self.plan.hang_after,
            )?;
        }
        Ok(())
    }
}
