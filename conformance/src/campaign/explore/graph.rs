//! The model's reachable states in one universe, with symmetric ones merged.

use std::hash::BuildHasher;
use std::ops::Range;

use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use nio_selector_model::{Call, ChannelId, Outcome, Profile, SelectorId, State};
use rustc_hash::FxBuildHasher;

use super::Universe;
use super::universe::is_explored;
use crate::scenario::{Names, Show};
use crate::source::Menu;
use crate::subject::{Abilities, Breakdown};

/// About 3 GB.
const MAX_STATES: usize = 1_000_000;

/// State 0 is the one in which everything has just been opened.
pub(super) struct Graph {
    pub(super) alphabet: Vec<Call>,
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) edges: Vec<Edge>,
    /// For each state, its part of `edges`: first those that lead back to it.
    pub(super) exits: Vec<Range<usize>>,
}

/// A renaming of selectors and channels. The first one of a graph changes nothing.
#[derive(Clone)]
pub(super) struct Symmetry {
    pub(super) selectors: Vec<SelectorId>,
    pub(super) channels: Vec<ChannelId>,
}

/// A call, and where it leads by the profile's habits.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// An index into the alphabet.
    pub(super) call: u16,
    /// The renaming that turns the state after the call into `target`.
    pub(super) symmetry: u16,
    pub(super) target: u32,
}

impl Graph {
    /// Visits every state by every way that the model allows, and checks the laws on the way.
    /// `progress` is told the number of states so far, and may call the search off.
    pub(super) fn build(
        universe: &Universe,
        profile: Profile,
        abilities: &Abilities,
        mut progress: impl FnMut(usize) -> Result<(), Breakdown>,
    ) -> Result<Self, Breakdown> {
        let mut graph = Self {
            alphabet: universe.alphabet(),
            symmetries: symmetries(universe),
            edges: Vec::new(),
            exits: Vec::new(),
        };
        let mut start = State::new(profile.into());
        universe.opening().for_each(|call| drop(start.follow(call)));
        let mut states = IndexSet::<State, FxBuildHasher>::from_iter([start]);

        while let Some(state) = states.get_index(graph.exits.len()).cloned() {
            progress(states.len())?;
            if states.len() > MAX_STATES {
                return Err(Breakdown::new(format!(
                    "{universe} has over a million states: leave some steps out with --without"
                )));
            }
            graph.expand(&state, abilities, &mut states)?;
        }
        Ok(graph)
    }

    fn expand(
        &mut self,
        state: &State,
        abilities: &Abilities,
        states: &mut IndexSet<State, FxBuildHasher>,
    ) -> Result<(), Breakdown> {
        let (here, first) = (self.exits.len() as u32, self.edges.len());
        let mut scratch = state.clone();
        for (index, &call) in self.alphabet.iter().enumerate() {
            if !is_explored(Menu { state, abilities }, call) {
                continue;
            }
            let (verdict, others) = scratch.outcomes(call, None);
            let mut edge = Edge { call: index as u16, symmetry: 0, target: here };
            let habitual = (scratch != *state).then(|| Outcome {
                verdict,
                state: std::mem::replace(&mut scratch, state.clone()),
            });
            for (is_habitual, outcome) in
                habitual.iter().map(|o| (true, o)).chain(others.iter().map(|o| (false, o)))
            {
                let after = &outcome.state;
                if let Some(law) = after.broken_law().or(after.broken_step_law(
                    state,
                    call,
                    &outcome.verdict.answer,
                )) {
                    let call = call.show(&Names::Numbered);
                    return Err(Breakdown::new(format!(
                        "the model breaks its own law that {law}, by `{call}` in {state:#?}"
                    )));
                }
                let (symmetry, merged) = self.representative(after);
                let target = states.insert_full(merged).0 as u32;
                if is_habitual {
                    edge = Edge { symmetry, target, ..edge };
                }
            }
            self.edges.push(edge);
        }
        self.edges[first..].sort_by_key(|edge| edge.target != here);
        self.exits.push(first..self.edges.len());
        Ok(())
    }

    /// The same one of its renamings, whichever of them `state` is.
    fn representative(&self, state: &State) -> (u16, State) {
        let renamings = self
            .symmetries
            .iter()
            .map(|symmetry| state.renamed(&symmetry.selectors, &symmetry.channels));
        (0..)
            .zip(renamings)
            .min_by_key(|(_, state)| FxBuildHasher.hash_one(state))
            .expect("there is the identity")
    }
}

/// All renamings that keep each channel's kind.
fn symmetries(universe: &Universe) -> Vec<Symmetry> {
    let kinds = &universe.channels;
    let selectors = (0..universe.selectors).map(SelectorId::from).permutations(universe.selectors);
    let channels = (0..kinds.len()).map(ChannelId::from).permutations(kinds.len());
    let channels = channels.filter(|order| order.iter().map(|&c| &kinds[usize::from(c)]).eq(kinds));
    iproduct!(selectors, channels)
        .map(|(selectors, channels)| Symmetry { selectors, channels })
        .collect()
}
