//! A `poll(2)` array that is kept between calls, with constant-time changes.

use std::io;
use std::time::Duration;

use nix::poll::{PollFd, PollFlags};

use super::event::{Event, Events, Source, Token};
use crate::slot::SlotTable;
use crate::sys::{self, Watched};

/// The sources, each with a note of type `T`, and one companion descriptor watched for input.
pub(super) struct PollSet<T> {
    /// The companion, then one for each of `members`.
    fds: Vec<PollFd<'static>>,
    members: Vec<(Token, T)>,
    /// Where each source is in `fds`; 0 if it is not.
    positions: SlotTable<u32>,
}

impl<T> PollSet<T> {
    /// The caller keeps `companion` open for as long as it polls.
    pub(super) fn new(companion: Watched) -> Self {
        let fds = vec![poll_fd(companion, Events::IN)];
        Self { fds, members: Vec::new(), positions: SlotTable::default() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub(super) fn contains(&self, token: Token) -> bool {
        self.positions.get(token.slot).is_some_and(|&position| position != 0)
    }

    /// Adds a member, or replaces its events and note.
    #[inline]
    pub(super) fn put(&mut self, source: Source, events: Events, note: T) {
        let position = self.positions.entry(source.token.slot);
        if *position == 0 {
            *position = self.fds.len() as u32;
            self.fds.push(poll_fd(source.fd, events));
            self.members.push((source.token, note));
        } else {
            self.fds[*position as usize] = poll_fd(source.fd, events);
            self.members[*position as usize - 1].1 = note;
        }
    }

    /// Does nothing if `token` is no member.
    #[inline]
    pub(super) fn remove(&mut self, token: Token) {
        let position = std::mem::take(self.positions.entry(token.slot));
        if position != 0 {
            self.fds.swap_remove(position as usize);
            self.members.swap_remove(position as usize - 1);
            if let Some((moved, _)) = self.members.get(position as usize - 1) {
                self.positions[moved.slot] = position;
            }
        }
    }

    /// Removes the members that `leaves` picks, and gives back the memory of a burst.
    pub(super) fn evict(&mut self, mut leaves: impl FnMut(Token, &mut T) -> bool) {
        for index in (0..self.len()).rev() {
            let (token, ref mut note) = self.members[index];
            if leaves(token, note) {
                self.remove(token);
            }
        }
        let ample = (self.len() * 2).max(512);
        if self.members.capacity() > 4 * ample {
            self.fds.shrink_to(ample);
            self.members.shrink_to(ample);
        }
    }

    /// Polls the members, and the companion if asked to. Tells whether the companion is readable.
    #[inline(always)]
    pub(super) fn poll(&mut self, companion: bool, timeout: Option<Duration>) -> io::Result<bool> {
        sys::poll(&mut self.fds[usize::from(!companion)..], timeout)?;
        Ok(companion && !sys::revents(&self.fds[0]).is_empty())
    }

    /// Adds the events of the last poll to `ready`, and tells `note` whether each member had any.
    #[inline]
    pub(super) fn collect(&mut self, ready: &mut Vec<Event>, mut note: impl FnMut(&mut T, bool)) {
        for (fd, (token, member)) in self.fds[1..].iter().zip(&mut self.members) {
            let flags = sys::revents(fd);
            note(member, !flags.is_empty());
            if !flags.is_empty() {
                ready.push(Event { token: *token, events: events(flags) });
            }
        }
    }
}

#[inline]
fn poll_fd(fd: Watched, events: Events) -> PollFd<'static> {
    let mut flags = PollFlags::empty();
    flags.set(PollFlags::POLLIN, events.contains(Events::IN));
    flags.set(PollFlags::POLLOUT, events.contains(Events::OUT));
    PollFd::new(fd.borrow(), flags)
}

#[inline]
fn events(flags: PollFlags) -> Events {
    Events::IN.when(flags.contains(PollFlags::POLLIN))
        | Events::OUT.when(flags.contains(PollFlags::POLLOUT))
        | Events::FAILED.when(flags.intersects(PollFlags::POLLERR | PollFlags::POLLHUP))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slot::Slot;

    #[test]
    fn memory_is_given_back_once_seven_eighths_of_it_are_unused() {
        let fd = Watched::of(io::stdin());
        let mut set = PollSet::new(fd);
        for slot in (0..8192).map(Slot) {
            set.put(Source { token: Token { slot, generation: 0 }, fd }, Events::IN, ());
        }
        for (members, room) in [(1024, 8192), (1023, 2046), (0, 2046)] {
            set.evict(|token, ()| token.index() >= members);
            assert_eq!(set.members.capacity(), room);
        }
        assert_eq!(set.fds.capacity(), 2046);
    }
}
