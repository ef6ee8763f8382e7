//! The hot set's epoll half, which knows what epoll is watching for.

use std::io;

use super::contract::change_watch;
use super::epoll::EpollProvider;
use super::event::{Events, Source, Token};
use crate::slot::SlotTable;

pub(super) struct ColdSet {
    pub(super) epoll: EpollProvider,
    watched: SlotTable<Events>,
    len: usize,
}

impl ColdSet {
    pub(super) fn new(epoll: EpollProvider) -> Self {
        Self { epoll, watched: SlotTable::default(), len: 0 }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Empty if `token` is not in epoll.
    #[inline]
    pub(super) fn events(&self, token: Token) -> Events {
        self.watched.get(token.slot).copied().unwrap_or_default()
    }

    /// Makes epoll watch `source` for exactly `events`, with at most one system call.
    #[inline]
    pub(super) fn set(&mut self, source: Source, events: Events) -> io::Result<()> {
        let before = self.events(source.token);
        change_watch(&mut self.epoll, source, before, events)?;
        self.len = self.len + usize::from(!events.is_empty()) - usize::from(!before.is_empty());
        *self.watched.entry(source.token.slot) = events;
        Ok(())
    }
}
