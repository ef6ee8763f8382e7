//! Net updates: the update queue is a bitmap of the keys whose interest changed.
//!
//! A key is in it once however often it changes, so it needs no lock and never grows. It has two
//! levels: a word for each page of 64 keys, and one word that says which pages to look at. A writer
//! marks upwards and the selector clears downwards. Every writer sees to both levels itself, so its
//! change is never hidden behind another writer who is half-way.

use std::sync::Arc;

use super::notices::Mailbox;
use crate::slot::Slot;
use crate::sync::atomic::AtomicU64;
use crate::sync::atomic::Ordering::{AcqRel, Acquire};

const WORD: usize = u64::BITS as usize;

/// What 64 neighbouring keys share: their marks, and the way to their selector.
pub(crate) struct Page {
    changed: AtomicU64,
    pub(crate) mailbox: Arc<Mailbox>,
}

impl Page {
    pub(crate) fn new(mailbox: Arc<Mailbox>) -> Self {
        Self { changed: AtomicU64::new(0), mailbox }
    }

    /// The number of the page that holds `slot`.
    #[inline]
    pub(crate) fn number(slot: Slot) -> usize {
        slot.index() / WORD
    }

    /// Queues the key, after its interest was written.
    #[inline]
    pub(crate) fn mark(&self, slot: Slot) {
        self.changed.fetch_or(1 << (slot.index() % WORD), AcqRel);
        // If the selector cleared this page just before, the line above has synchronised with it,
        // so this load cannot show the bit as it was before the selector cleared that too.
        let page = 1 << (Self::number(slot) % WORD);
        if self.mailbox.changed_pages.load(Acquire) & page == 0 {
            self.mailbox.changed_pages.fetch_or(page, AcqRel);
        }
    }
}

/// Empties the queue into `visit`. Every 64th page shares a bit of the top level.
#[inline]
pub(crate) fn take_changes(mailbox: &Mailbox, pages: &[Arc<Page>], mut visit: impl FnMut(Slot)) {
    if mailbox.changed_pages.load(Acquire) == 0 {
        return;
    }
    for first in ones(mailbox.changed_pages.swap(0, AcqRel)) {
        for number in (first..pages.len()).step_by(WORD) {
            for offset in ones(pages[number].changed.swap(0, AcqRel)) {
                visit(Slot::at(number * WORD + offset));
            }
        }
    }
}

/// The positions of the bits that are set.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}
