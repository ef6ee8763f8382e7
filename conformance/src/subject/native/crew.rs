//! The driver's threads: one for each selector that needs it, and a pool that outlives scenarios.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use nio_selector::Interrupt;
use nio_selector_model::{Answer, Call, SelectorCall, SelectorId};

use super::objects::Reply;
use super::sleep::SleepProbe;
use super::worker::{Bulletin, Order, Worker};
use crate::subject::KillSwitch;

#[derive(Default)]
pub(super) struct Crew {
    selecting: BTreeMap<SelectorId, Worker>,
    idle: Vec<Worker>,
    bulletin: Arc<Bulletin>,
}

impl Crew {
    /// The selector's own thread.
    pub(super) fn of(&mut self, s: SelectorId) -> io::Result<&mut Worker> {
        Ok(match self.selecting.entry(s) {
            Entry::Occupied(worker) => worker.into_mut(),
            Entry::Vacant(place) => place.insert(hire(&mut self.idle, &self.bulletin)?),
        })
    }

    /// A thread that serves no selector, until it is given back.
    pub(super) fn borrow(&mut self) -> io::Result<Worker> {
        hire(&mut self.idle, &self.bulletin)
    }

    pub(super) fn prepare_to_race(&self) {
        self.bulletin.racing.store(true, Ordering::Relaxed);
    }

    pub(super) fn give_back(&mut self, worker: Worker) {
        self.idle.push(worker);
    }

    /// Whether the selector has a selection that has not been joined.
    pub(super) fn is_selecting(&self, s: SelectorId) -> bool {
        self.selecting.get(&s).is_some_and(|worker| worker.busy)
    }

    pub(super) fn is_interrupted(&self, s: SelectorId) -> bool {
        self.selecting.get(&s).is_some_and(|worker| worker.interrupt.is_interrupted())
    }

    /// The handle that `call` needs, if it is an interrupt.
    pub(super) fn interrupt_for(&mut self, call: Call) -> io::Result<Option<Interrupt>> {
        match call {
            Call::Selector(s, SelectorCall::Interrupt) => Ok(Some(self.of(s)?.interrupt.clone())),
            _ => Ok(None),
        }
    }

    /// The result of the selector's selection, or `blocked`.
    pub(super) fn poll(&mut self, s: SelectorId) -> io::Result<Reply> {
        let worker = self.of(s)?;
        if worker.settle()? { worker.finish() } else { Ok(Answer::Blocked.into()) }
    }

    /// Waits until every selection has ended or is blocked.
    pub(super) fn settle(&mut self) -> io::Result<()> {
        self.selecting.values_mut().try_for_each(|worker| worker.settle().map(drop))
    }

    /// Ends the blocked selections, by `wake` and by an interrupt, and returns all threads to the
    /// pool. Says whether that worked.
    pub(super) fn dismiss(&mut self, wake: impl Fn(SelectorId)) -> io::Result<bool> {
        let mut all_free = true;
        for (s, mut worker) in std::mem::take(&mut self.selecting) {
            if worker.busy {
                wake(s);
            }
            if !(worker.settle()? || worker.interrupt.interrupt().is_ok() && worker.settle()?) {
                all_free = false;
                continue;
            }
            if worker.busy {
                worker.finish()?;
            }
            if worker.interrupt.is_interrupted() {
                worker.obey(Order::run(|_| Answer::Bool(Interrupt::take()).into()))?;
            }
            self.idle.push(worker);
        }
        Ok(all_free)
    }

    /// How many descriptors the pool holds.
    pub(super) fn descriptors(&self) -> usize {
        self.idle.len() * SleepProbe::DESCRIPTORS
    }

    pub(super) fn kill_switch(&self) -> KillSwitch {
        let bulletin = self.bulletin.clone();
        Box::new(move || {
            bulletin.give_up.store(true, Ordering::Relaxed);
            String::new()
        })
    }
}

fn hire(idle: &mut Vec<Worker>, bulletin: &Arc<Bulletin>) -> io::Result<Worker> {
    idle.pop().map_or_else(|| Worker::spawn(bulletin.clone()), Ok)
}
