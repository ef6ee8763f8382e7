//! The part of a selector that any thread may use while another selects.

use std::io;
use std::sync::Arc;

use super::key_table::KeyTable;
use crate::channel::{SelectorId, Status};
use crate::error::{Error, Result};
use crate::mailbox::{Mailbox, Signal};
use crate::sync::Mutex;
use crate::sync::atomic::AtomicBool;

pub(super) struct Shared<A> {
    pub(super) mailbox: Arc<Mailbox>,
    pub(super) table: Mutex<KeyTable<A>>,
    /// Whether the table has arrivals, so that most selections need not lock it to find out.
    pub(super) any_arrivals: AtomicBool,
}

impl<A: Send + 'static> Shared<A> {
    pub(super) fn new(mailbox: Mailbox) -> Self {
        let table = Mutex::new(KeyTable::new());
        Self { mailbox: Arc::new(mailbox), table, any_arrivals: AtomicBool::new(false) }
    }

    #[inline]
    pub(super) fn id(&self) -> SelectorId {
        SelectorId(Arc::as_ptr(&self.mailbox).addr())
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.mailbox.signals.any(Signal::SELECTOR_CLOSED)
    }

    #[inline]
    pub(super) fn check_open(&self) -> Result<()> {
        if !self.is_closed() {
            return Ok(());
        }
        // Whoever learns of the close must find every key invalid: wait until that is so.
        drop(self.mailbox.lock());
        Err(Error::ClosedSelector)
    }

    /// The first half of closing, which waits for no selection: it ends one, and invalidates the keys.
    pub(super) fn mark_closed(&self) -> io::Result<()> {
        let table = self.table.lock();
        let notices = self.mailbox.lock();
        let woken = self.mailbox.signals.raise(Signal::SELECTOR_CLOSED);
        table.iter().for_each(|key| key.0.set_status(&notices, Status::Deregistered));
        woken
    }

    /// The second half, for when the provider has had its last call. The caller drops the result,
    /// and with it the attachments.
    pub(super) fn release(&self) -> KeyTable<A> {
        self.mailbox.signals.drop_waker();
        let table = std::mem::replace(&mut *self.table.lock(), KeyTable::new());
        table.iter().for_each(|key| key.channel().unlink(&*key.0));
        table
    }
}
