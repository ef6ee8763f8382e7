//! A provider made of loom's primitives. Its channels are real pipes, but only so that it can check
//! that a descriptor is still open whenever it would have used it.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use loom::sync::{Condvar, Mutex, MutexGuard};

use crate::Channel;
use crate::provider::{Event, Events, Provider, Source, Waker};
use crate::sys::Watched;

/// Tells open files apart, as a descriptor number does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct File {
    fd: Watched,
    inode: Option<u64>,
}

impl File {
    pub(super) fn of(channel: &Channel) -> Self {
        Self::behind(channel.watched())
    }

    fn behind(fd: Watched) -> Self {
        Self { fd, inode: nix::sys::stat::fstat(fd.borrow()).ok().map(|stat| stat.st_ino) }
    }

    pub(super) fn is_open(self) -> bool {
        self.inode.is_some() && Self::behind(self.fd) == self
    }
}

#[derive(Default)]
pub(super) struct Kernel {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    watched: Vec<(Source, File)>,
    readable: Vec<File>,
    woken: bool,
    /// All but the waits.
    calls: usize,
}

impl Kernel {
    pub(super) fn calls(&self) -> usize {
        self.state.lock().unwrap().calls
    }

    fn enter(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap();
        state.calls += 1;
        state
    }

    pub(super) fn make_readable(&self, channel: &Channel) {
        self.state.lock().unwrap().readable.push(File::of(channel));
        self.changed.notify_all();
    }
}

impl Waker for Kernel {
    fn wake(&self) -> io::Result<()> {
        self.enter().woken = true;
        self.changed.notify_all();
        Ok(())
    }
}

impl Provider for Arc<Kernel> {
    fn waker(&self) -> Arc<dyn Waker> {
        self.clone()
    }

    fn watch(&mut self, source: Source, _: Events) -> io::Result<()> {
        let (mut state, file) = (self.enter(), File::behind(source.fd));
        assert!(file.is_open(), "asked to watch a closed descriptor");
        assert!(state.watched.iter().all(|(_, other)| *other != file), "watched twice");
        state.watched.push((source, file));
        Ok(())
    }

    fn rewatch(&mut self, _: Source, _: Events) -> io::Result<()> {
        unreachable!("a pipe's source is watched for input or not at all")
    }

    fn unwatch(&mut self, source: Source) -> io::Result<()> {
        let watched = &mut self.enter().watched;
        let position = watched.iter().position(|(other, _)| *other == source).unwrap();
        assert!(watched.remove(position).1.is_open(), "released before it was unwatched");
        Ok(())
    }

    fn wait(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        let mut state = self.state.lock().unwrap();
        loop {
            for (source, file) in &state.watched {
                assert!(file.is_open(), "released while it was watched");
                if state.readable.contains(file) {
                    ready.push(Event { token: source.token(), events: Events::IN });
                }
            }
            // A wake is taken as late as the contract allows, so that stale ones are met.
            if timeout.is_some() || !ready.is_empty() || std::mem::take(&mut state.woken) {
                return Ok(());
            }
            state = self.changed.wait(state).unwrap();
        }
    }
}
