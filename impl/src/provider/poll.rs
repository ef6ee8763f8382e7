//! The provider on `poll(2)` and a pipe.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::contract::{Provider, Waker};
use super::event::{Event, Events, Source};
use super::poll_set::PollSet;
use crate::sys::{NO_WAIT, PipeBell, Watched};

/// Asks about every key in each wait, with calls that any Unix has. A wait costs in proportion to
/// the registered keys, and a change of what is watched costs no system call.
pub struct PollProvider {
    set: PollSet<()>,
    bell: Arc<PipeBell>,
}

impl PollProvider {
    /// Opens the pipe that wakeups go through.
    pub fn open() -> io::Result<Self> {
        let bell = Arc::new(PipeBell::new()?);
        Ok(Self { set: PollSet::new(Watched::of(&bell)), bell })
    }
}

impl Waker for PipeBell {
    fn wake(&self) -> io::Result<()> {
        self.ring()
    }
}

impl Provider for PollProvider {
    fn waker(&self) -> Arc<dyn Waker> {
        self.bell.clone()
    }

    fn watch(&mut self, source: Source, events: Events) -> io::Result<()> {
        self.set.put(source, events, ());
        Ok(())
    }

    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()> {
        self.watch(source, events)
    }

    fn unwatch(&mut self, source: Source) -> io::Result<()> {
        self.set.remove(source.token);
        Ok(())
    }

    fn wait(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        if self.set.poll(timeout != NO_WAIT, timeout)? {
            self.bell.silence()?;
        }
        self.set.collect(ready, |(), _| {});
        Ok(())
    }
}
