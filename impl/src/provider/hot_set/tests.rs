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

/// Two keys, at the ends of one connection.
struct Pair {
    provider: HotSetProvider,
    ends: [UnixStream; 2],
}

impl Pair {
    fn new() -> Self {
        let (provider, ends) =
            (HotSetProvider::open().unwrap(), UnixStream::pair().unwrap().into());
        let mut pair = Self { provider, ends };
        (0..2).for_each(|end| pair.provider.watch(pair.source(end), INPUT).unwrap());
        pair
    }

    fn cold() -> Self {
        let mut pair = Self::new();
        assert_eq!(pair.waits_until(Place::Cold), 2);
        pair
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
    let mut pair = Pair::new();
    assert_eq!(pair.place(), Place::Hot);
    pair.wait(Some(Duration::from_millis(1)));
    assert_eq!(pair.place(), Place::Cold);
}

#[test]
fn busy_keys_turn_hot_and_take_longer_to_do_so_each_time() {
    let mut pair = Pair::cold();
    for streak in [2, 4, 8] {
        pair.ends.iter_mut().for_each(|end| end.write_all(b"!").unwrap());
        assert_eq!(pair.waits_until(Place::Hot), streak);
        assert_eq!(pair.waits_until(Place::Cold), usize::MAX);
        pair.ends.iter_mut().for_each(|end| end.read_exact(&mut [0]).unwrap());
        assert_eq!(pair.waits_until(Place::Cold), 2);
    }
}

#[test]
fn a_lone_busy_key_is_left_to_epoll() {
    let mut pair = Pair::new();
    pair.ends[1].write_all(b"!").unwrap();
    assert_eq!(pair.waits_until(Place::Cold), 4);
    assert_eq!(pair.waits_until(Place::Hot), usize::MAX);
}

#[test]
fn a_brief_interest_in_writing_leaves_epoll_alone() {
    let mut pair = Pair::cold();
    pair.ends[1].write_all(b"!").unwrap();
    pair.provider.rewatch(pair.source(0), BOTH).unwrap();
    assert_eq!(pair.wait(NO_WAIT), [Events::IN | Events::OUT]);
    assert_eq!(pair.place(), Place::Both);
    assert_eq!(pair.provider.cold.events(pair.source(0).token), INPUT);

    pair.provider.rewatch(pair.source(0), INPUT).unwrap();
    assert_eq!(pair.place(), Place::Cold);
    pair.provider.unwatch(pair.source(0)).unwrap();
    assert_eq!(pair.place(), Place::Nowhere);
}

#[test]
fn new_keys_stay_hot_for_longer_while_keys_die_young() {
    let mut pair = Pair::cold();
    for (further_life, probation) in [(3, 6), (50, 5), (50, 4)] {
        (0..further_life).for_each(|_| drop(pair.wait(NO_WAIT)));
        pair.provider.unwatch(pair.source(0)).unwrap();
        pair.provider.watch(pair.source(0), INPUT).unwrap();
        assert_eq!(pair.waits_until(Place::Cold), probation);
    }
}

#[test]
fn a_wake_that_is_met_while_polling_prevents_the_sleep() {
    let mut pair = Pair::cold();
    pair.provider.unwatch(pair.source(0)).unwrap();
    pair.provider.watch(pair.source(0), INPUT).unwrap();
    pair.provider.waker().wake().unwrap();
    pair.wait(Some(Duration::from_millis(1)));
    assert_eq!(pair.place(), Place::Hot, "it turned cold, as for a sleep");
}
