//! Random scenarios as a proptest strategy.

use std::sync::Arc;

use nio_selector_model::Profile;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

use super::author::compose_in;
use super::shape::Shape;
use super::{Genre, compose};
use crate::scenario::{Scenario, Step};
use crate::shrink::Shrinker;
use crate::subject::Abilities;

/// A strategy for scenarios. Play them in [`Mode::Loosely`](crate::judge::Mode::Loosely).
///
/// ```
/// use nio_conformance::judge::{Mode, play};
/// use nio_conformance::model::Profile;
/// use nio_conformance::source::Scenarios;
/// use nio_conformance::subject::ModelSubject;
/// use proptest::prelude::*;
///
/// proptest!(ProptestConfig::with_cases(20), |(scenario in Scenarios::new(Profile::Spec))| {
///     let mut subject = ModelSubject::new(Profile::Spec);
///     let played = play(&mut subject, Profile::Spec, &scenario, Mode::Loosely)?;
///     prop_assert_eq!(played.violation(), None, "\n{}", scenario);
/// });
/// ```
#[derive(Clone, Debug)]
pub struct Scenarios {
    /// Sequences or races.
    pub genre: Genre,
    /// The profile that will judge them.
    pub profile: Profile,
    /// What they may use.
    pub abilities: Arc<Abilities>,
}

impl Scenarios {
    /// Sequences that use every step and kind.
    pub fn new(profile: Profile) -> Self {
        Self { genre: Genre::Sequence, profile, abilities: Arc::default() }
    }

    /// The scenario with this `index` among those of `seed`. Nothing else affects it.
    pub fn nth(&self, seed: u64, index: u64) -> Scenario {
        // Neighbouring seeds would start a xorshift generator off alike.
        let mut mixer = fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ index);
        let dice = &mut TestRng::from_seed(RngAlgorithm::XorShift, &mixer.u128(1..).to_le_bytes());
        compose_in(Shape::nth(index, dice), self.genre, self.profile, &self.abilities, dice)
    }
}

impl Strategy for Scenarios {
    type Tree = Shrinking;
    type Value = Scenario;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let generated = compose(self.genre, self.profile, &self.abilities, runner.rng());
        Ok(Shrinking { generated, shrinker: None, trial: None })
    }
}

/// The [`Shrinker`] as a proptest value tree.
pub struct Shrinking {
    generated: Scenario,
    shrinker: Option<Shrinker>,
    /// The candidate that proptest is trying.
    trial: Option<Vec<Step>>,
}

impl ValueTree for Shrinking {
    type Value = Scenario;

    fn current(&self) -> Scenario {
        match self.trial.as_deref().or(self.shrinker.as_ref().map(Shrinker::best)) {
            Some(steps) => Scenario::of(self.generated.profile, steps.iter().cloned()),
            None => self.generated.clone(),
        }
    }

    /// The current value fails.
    fn simplify(&mut self) -> bool {
        let shrinker = self
            .shrinker
            .get_or_insert_with(|| Shrinker::new(self.generated.steps().cloned().collect()));
        if let Some(steps) = self.trial.take() {
            shrinker.accept(steps);
        }
        self.complicate()
    }

    /// The current value passes.
    fn complicate(&mut self) -> bool {
        self.trial = self.shrinker.as_mut().and_then(Shrinker::propose);
        self.trial.is_some()
    }
}
