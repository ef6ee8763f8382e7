//! Scenarios that together take every edge of a graph.

use std::collections::VecDeque;

use nio_selector_model::Profile;

use super::Universe;
use super::graph::Graph;
use super::walker::Walker;
use crate::judge::{Exchange, Played};

/// Longer tours save no time, and take longer to shrink.
const MAX_STEPS: usize = 400;

/// One walk from the start, with the answers that keep it on course.
pub(super) struct Tour {
    pub(super) exchanges: Vec<Exchange>,
    /// For each exchange after the opening: its edge, and whether no tour took that before.
    edges: Vec<(usize, bool)>,
}

/// Knows which edges have been taken, and plans tours of the rest.
pub(super) struct Guide<'a> {
    graph: &'a Graph,
    universe: &'a Universe,
    profile: Profile,
    taken: Vec<bool>,
    pub(super) taken_count: usize,
    /// The edges on which the subject went wrong, or took an open choice another way.
    shunned: Vec<bool>,
    /// For each state that can be reached: the state before it on a shortest way, and the edge.
    approach: Vec<Option<(usize, usize)>>,
    /// Those states, nearest first.
    pending: VecDeque<usize>,
    /// Whether an edge was shunned since the ways were worked out.
    stale: bool,
}

impl<'a> Guide<'a> {
    pub(super) fn new(graph: &'a Graph, universe: &'a Universe, profile: Profile) -> Self {
        let (taken, shunned) = (vec![false; graph.edges.len()], vec![false; graph.edges.len()]);
        Self {
            graph,
            universe,
            profile,
            taken,
            taken_count: 0,
            shunned,
            approach: Vec::new(),
            pending: VecDeque::new(),
            stale: true,
        }
    }

    /// A tour with an edge that is not yet taken, while there is a way to one.
    pub(super) fn next_tour(&mut self) -> Option<Tour> {
        loop {
            let Some(&state) = self.pending.front() else {
                std::mem::take(&mut self.stale).then(|| self.find_ways())?;
                continue;
            };
            match self.new_exit(state).and_then(|_| self.way_to(state)) {
                Some(way) => return Some(self.plan(way)),
                None => self.pending.pop_front(),
            };
        }
    }

    /// Takes note of how far the subject followed the tour.
    pub(super) fn review(&mut self, tour: &Tour, played: &Played) {
        let agreed = tour
            .exchanges
            .iter()
            .zip(&played.exchanges)
            .take_while(|(planned, seen)| planned == seen)
            .count();
        let opening = tour.exchanges.len() - tour.edges.len();
        let Some(&(parting, _)) = tour.edges.get(agreed.saturating_sub(opening)) else { return };
        (self.shunned[parting], self.stale) = (true, true);
        for &(edge, _) in tour
            .edges
            .iter()
            .skip((agreed + 1).saturating_sub(opening).max(1))
            .filter(|(_, new)| *new)
        {
            self.taken[edge] = false;
            self.taken_count -= 1;
        }
    }

    fn find_ways(&mut self) {
        self.approach = vec![None; self.graph.exits.len()];
        let mut order = vec![0];
        let mut next = 0;
        while let Some(&state) = order.get(next) {
            for edge in self.graph.exits[state].clone().filter(|&edge| !self.shunned[edge]) {
                let target = self.graph.edges[edge].target as usize;
                if target != 0 && self.approach[target].is_none() {
                    self.approach[target] = Some((state, edge));
                    order.push(target);
                }
            }
            next += 1;
        }
        self.pending = order.into();
    }

    fn way_to(&self, state: usize) -> Option<Vec<usize>> {
        let steps_back =
            std::iter::successors(self.approach[state], |&(before, _)| self.approach[before]);
        let mut way: Vec<_> = steps_back.map(|(_, edge)| edge).collect();
        way.reverse();
        way.iter().all(|&edge| !self.shunned[edge]).then_some(way)
    }

    fn new_exit(&self, state: usize) -> Option<usize> {
        self.graph.exits[state].clone().find(|&edge| !self.taken[edge])
    }

    /// An edge that is new, or that leads to a state with one.
    fn worthwhile_exit(&self, state: usize) -> Option<usize> {
        let leads_on = |&edge: &usize| {
            let target = self.graph.edges[edge].target as usize;
            target != state && !self.shunned[edge] && !self.taken[self.graph.exits[target].end - 1]
        };
        self.new_exit(state).or_else(|| self.graph.exits[state].clone().find(leads_on))
    }

    fn plan(&mut self, way: Vec<usize>) -> Tour {
        let mut walker = Walker::new(self.universe, self.profile, self.graph.symmetries[0].clone());
        let (mut way, mut state, mut edges) = (way.into_iter(), 0, Vec::new());
        while let Some(index) =
            way.next().or_else(|| self.worthwhile_exit(state).filter(|_| edges.len() < MAX_STEPS))
        {
            let (edge, new) =
                (self.graph.edges[index], !std::mem::replace(&mut self.taken[index], true));
            self.taken_count += usize::from(new);
            edges.push((index, new));
            walker.take(
                self.graph.alphabet[usize::from(edge.call)],
                &self.graph.symmetries[usize::from(edge.symmetry)],
            );
            state = edge.target as usize;
        }
        Tour { exchanges: walker.exchanges, edges }
    }
}
