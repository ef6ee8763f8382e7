//! The real selector under loom, over a fake kernel. Each test runs in every order of its threads'
//! steps that has at most three preemptions (or `LOOM_MAX_PREEMPTIONS`), and with every stale value
//! that the memory orderings allow. A selection that never ends shows as a deadlock.
//!
//! Loom can miss an order in which the first thread only reads, so a test puts its observer on the
//! second.

mod close;
mod economy;
mod fake;
mod interrupt;
mod updates;
mod wakeup;

use std::sync::Arc;

use loom::thread::{self, JoinHandle};

use crate::{Ops, PipeSource, SelectionKey, Selector};
use fake::Kernel;

/// Loom's default is too small for an unoptimised build.
const STACK: usize = 1 << 16;

fn check(test: fn(World)) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound.get_or_insert(3);
    model.check(move || spawn(move || test(World::new())).join().unwrap());
}

fn spawn<T: Send + 'static>(body: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    thread::Builder::new().stack_size(STACK).spawn(body).unwrap()
}

#[derive(Clone)]
struct World {
    kernel: Arc<Kernel>,
    selector: Selector,
}

impl World {
    fn new() -> Self {
        let kernel = Arc::new(Kernel::default());
        Self { selector: Selector::open_with(Box::new(kernel.clone())), kernel }
    }

    /// Runs `body` on another thread.
    fn beside<T: Send + 'static>(
        &self,
        body: impl FnOnce(&Selector) -> T + Send + 'static,
    ) -> JoinHandle<T> {
        let selector = self.selector.clone();
        spawn(move || body(&selector))
    }

    fn channel(&self) -> PipeSource {
        crate::pipe().unwrap().0
    }

    /// A key that a selection has taken in, of a channel that is not ready.
    fn idle_key(&self, interest: Ops) -> SelectionKey<()> {
        let key = self.channel().register(&self.selector, interest, ()).unwrap();
        self.selector.select_each_now(|_| {}).unwrap();
        key
    }

    /// A key that wants nothing yet, of a channel that has input.
    fn dormant_key(&self) -> SelectionKey<()> {
        let key = self.idle_key(Ops::empty());
        self.kernel.make_readable(key.channel());
        key
    }

    fn ready_now(&self) -> usize {
        self.selector.select_each_now(|_| {}).unwrap()
    }
}
