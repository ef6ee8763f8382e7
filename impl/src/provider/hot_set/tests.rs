//! Where keys are kept, which no user could tell from the answers. The kernel is the real one.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;

use super::*;
use crate::slot::Slot;

const INPUT: Events = Events::IN.union(Events::FAILED);
const BOTH: Events = INPUT.union(Events::OUT);

#[derive(Debug, PartialEq)]
enum Place {
    Hot,
    Cold,
    Both,
    Nowhere,
}

/// Just enough keys to be a crowd, at the two ends of some connections. The first is looked at.
struct Crowd {
    provider: HotSetProvider,
    ends: Vec<UnixStream>,
}

impl Crowd {
    fn new() -> Self {
        let ends = (0..CROWD / 2).flat_map(|_| <[_; 2]>::from(UnixStream::pair().unwrap()));
        let (provider, ends) = (HotSetProvider::open().unwrap(), ends.collect());
        let mut keys = Self { provider, ends };
        (0..CROWD).for_each(|end| keys.provider.watch(keys.source(end), INPUT).unwrap());
        keys
    }

    fn cold() -> Self {
        let mut keys = Self::new();
        assert_eq!(keys.waits_until(Place::Cold), 2);
        keys
    }

    fn source(&self, end: usize) -> Source {
        let token = Token { slot: Slot::at(end), generation: 0 };
        Source { token, fd: Watched::of(&self.ends[end]) }
    }

    fn place(&self) -> Place {
        let token = self.source(0).token;
        match (self.provider.hot.contains(token), !self.provider.cold.events(token).is_empty()) {
            (true, false) => Place::Hot,
            (false, true) => Place::Cold,
            (true, true) => Place::Both,
            (false, false) => Place::Nowhere,
        }
    }

    fn wait(&mut self, timeout: Option<Duration>) -> Vec<Events> {
        let mut ready = Vec::new();
        self.provider.wait(&mut ready, timeout).unwrap();
        ready.iter().map(|event| event.events).collect()
    }

    fn waits_until(&mut self, place: Place) -> usize {
        let mut is_there = |_: &_| {
            self.wait(NO_WAIT);
            self.place() == place
        };
        (1..100).find(&mut is_there).unwrap_or(usize::MAX)
    }
}

#[test]
fn keys_turn_cold_before_a_sleep() {
    let mut keys = Crowd::new();
    assert_eq!(keys.place(), Place::Hot);
    keys.wait(Some(Duration::from_millis(1)));
    assert_eq!(keys.place(), Place::Cold);
}

#[test]
fn busy_keys_turn_hot_and_take_longer_to_do_so_each_time() {
    let mut keys = Crowd::cold();
    for streak in [2, 4, 8] {
        keys.ends.iter_mut().for_each(|end| end.write_all(b"!").unwrap());
        assert_eq!(keys.waits_until(Place::Hot), streak);
        assert_eq!(keys.waits_until(Place::Cold), usize::MAX);
        keys.ends.iter_mut().for_each(|end| end.read_exact(&mut [0]).unwrap());
        assert_eq!(keys.waits_until(Place::Cold), 2);
    }
}

#[test]
fn a_lone_busy_key_is_left_to_epoll() {
    let mut keys = Crowd::new();
    keys.ends[1].write_all(b"!").unwrap();
    assert_eq!(keys.waits_until(Place::Cold), 4);
    assert_eq!(keys.waits_until(Place::Hot), usize::MAX);
}

#[test]
fn a_brief_interest_in_writing_leaves_epoll_alone() {
    let mut keys = Crowd::cold();
    keys.ends[1].write_all(b"!").unwrap();
    keys.provider.rewatch(keys.source(0), BOTH).unwrap();
    assert_eq!(keys.wait(NO_WAIT), [Events::IN | Events::OUT]);
    assert_eq!(keys.place(), Place::Both);
    assert_eq!(keys.provider.cold.events(keys.source(0).token), INPUT);

    keys.provider.rewatch(keys.source(0), INPUT).unwrap();
    assert_eq!(keys.place(), Place::Cold);
    keys.provider.unwatch(keys.source(0)).unwrap();
    assert_eq!(keys.place(), Place::Nowhere);
}

#[test]
fn new_keys_stay_hot_for_longer_while_keys_die_young() {
    let mut keys = Crowd::cold();
    for (further_life, probation) in [(3, 6), (50, 5), (50, 4)] {
        (0..further_life).for_each(|_| drop(keys.wait(NO_WAIT)));
        keys.provider.unwatch(keys.source(0)).unwrap();
        keys.provider.watch(keys.source(0), INPUT).unwrap();
        assert_eq!(keys.waits_until(Place::Cold), probation);
    }
}

#[test]
fn a_wake_that_is_met_while_polling_prevents_the_sleep() {
    let mut keys = Crowd::cold();
    keys.provider.unwatch(keys.source(0)).unwrap();
    keys.provider.watch(keys.source(0), INPUT).unwrap();
    keys.provider.waker().wake().unwrap();
    keys.wait(Some(Duration::from_millis(1)));
    assert_eq!(keys.place(), Place::Hot, "it turned cold, as for a sleep");
}
