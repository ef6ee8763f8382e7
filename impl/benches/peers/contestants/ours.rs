//! This library, through its public API, in either form of selection.

use nio_selector::{Ops, SelectionKey, Selector, TcpStream};

use super::{Contestant, Interest, Ready, Registry, Wait};

pub(crate) struct Ours<const CALLBACK: bool>(Selector<usize>);

impl<const CALLBACK: bool> Contestant for Ours<CALLBACK> {
    type Registry = Selector<usize>;

    fn open(_: usize) -> (Self, Selector<usize>) {
        let selector = Selector::open().unwrap();
        (Self(selector.clone()), selector)
    }

    fn select(&mut self, wait: Wait, mut on_ready: impl FnMut(Ready)) {
        let mut report = |key: &SelectionKey<usize>| {
            let id = *key.attachment();
            on_ready(Ready { id, writable: key.is_writable().unwrap() });
        };
        let count = match (CALLBACK, wait) {
            (true, Wait::No) => self.0.select_each_now(&mut report),
            (true, Wait::ForEver) => self.0.select_each(&mut report),
            (false, Wait::No) => self.0.select_now(),
            (false, Wait::ForEver) => self.0.select(),
        };
        if count.unwrap() > 0 && !CALLBACK {
            self.0.selected_keys().unwrap().drain().for_each(|key| report(&key));
        }
    }
}

impl Registry for Selector<usize> {
    type Stream = TcpStream;
    type Key = SelectionKey<usize>;

    fn register(&self, stream: &TcpStream, id: usize) -> Self::Key {
        stream.register(self, Ops::READ, id).unwrap()
    }

    fn set_interest(&self, key: &Self::Key, interest: Interest) {
        key.set_interest_ops(interest.spelt(Ops::READ, Ops::WRITE)).unwrap();
    }

    fn suspend(&self, key: &Self::Key) {
        key.set_interest_ops(Ops::empty()).unwrap();
    }

    fn cancel(&self, key: &Self::Key) {
        key.cancel();
    }

    fn wakeup(&self) {
        Selector::wakeup(self).unwrap();
    }

    fn publish(&self) {
        Registry::wakeup(self);
    }
}
