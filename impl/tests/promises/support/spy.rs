//! A provider that notes what it is asked, so that tests can count work and need not time it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, mem};

use anyhow::Result;
use nio_selector::Selector;
use nio_selector::provider::{Event, Events, Provider, Source, Waker};

use super::Kind;

#[derive(Default)]
pub(crate) struct Calls {
    /// Those of `watch`, `rewatch` and `unwatch`.
    pub(crate) changes: usize,
    /// When each `wait` began, and its timeout.
    pub(crate) waits: Vec<(Instant, Option<Duration>)>,
}

#[derive(Clone, Default)]
pub(crate) struct Spy(Arc<Mutex<Calls>>);

impl Spy {
    pub(crate) fn open<A: Send>(kind: Kind) -> Result<(Selector<A>, Self)> {
        let spy = Self::default();
        Ok((Selector::open_with(Box::new(Spied(kind.provider()?, spy.clone()))), spy))
    }

    /// The calls since the last time.
    pub(crate) fn take(&self) -> Calls {
        mem::take(&mut self.0.lock().unwrap())
    }

    pub(crate) fn waits(&self) -> usize {
        self.0.lock().unwrap().waits.len()
    }
}

/// The system calls that the library makes on this thread during `work`.
#[cfg(debug_assertions)]
pub(crate) fn system_calls<T, E>(
    work: impl FnOnce() -> Result<T, E>,
) -> Result<Vec<&'static str>, E> {
    let (tell, calls) = std::sync::mpsc::channel();
    let _listening = nio_selector::faults::fail_when(move |call| {
        tell.send(call).unwrap();
        None
    });
    work().map(|_| calls.try_iter().collect())
}

struct Spied(Box<dyn Provider>, Spy);

impl Spied {
    fn noting(&mut self, note: impl FnOnce(&mut Calls)) -> &mut dyn Provider {
        note(&mut self.1.0.lock().unwrap());
        &mut *self.0
    }
}

impl Provider for Spied {
    fn waker(&self) -> Arc<dyn Waker> {
        self.0.waker()
    }

    fn watch(&mut self, source: Source, events: Events) -> io::Result<()> {
        self.noting(|calls| calls.changes += 1).watch(source, events)
    }

    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()> {
        self.noting(|calls| calls.changes += 1).rewatch(source, events)
    }

    fn unwatch(&mut self, source: Source) -> io::Result<()> {
        self.noting(|calls| calls.changes += 1).unwatch(source)
    }

    fn wait(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        self.noting(|calls| calls.waits.push((Instant::now(), timeout))).wait(ready, timeout)
    }
}
