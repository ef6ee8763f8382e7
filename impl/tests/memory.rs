//! What a selector takes from the heap. `cargo test --test memory -- --nocapture` prints the figures.

use std::io::Write;
use std::time::Duration;

use allocation_counter::measure;
use nio_selector::provider::{DefaultProvider, PollProvider, Provider};
use nio_selector::{Ops, SelectionKey, Selector, UnixStream};
use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};

/// Streams of which 0 and 1 are connected to each other, then 2 and 3, and so on.
fn streams(count: usize) -> Vec<UnixStream> {
    let (_, limit) = getrlimit(RLIMIT_NOFILE).unwrap();
    assert!(limit > count as u64, "{count} streams need a higher hard limit on descriptors");
    setrlimit(RLIMIT_NOFILE, limit, limit).unwrap();
    (0..count / 2).flat_map(|_| <[_; 2]>::from(UnixStream::pair().unwrap())).collect()
}

fn select_and_drain(selector: &Selector) -> usize {
    selector.select_now().unwrap();
    selector.selected_keys().unwrap().drain().count()
}

#[test]
fn a_key_costs_at_most_120_bytes() {
    let streams = streams(10_000);
    // Just past a power of two, a list that doubles is at its worst.
    for count in [8200, 10_000] {
        for busy in [0, count / 10] {
            let mut kept = None;
            let heap = measure(|| {
                let selector = kept.insert(Selector::open().unwrap());
                for (index, stream) in streams[..count].iter().enumerate() {
                    let interest = if index < busy { Ops::WRITE } else { Ops::READ };
                    stream.register(selector, interest, ()).unwrap();
                }
                (0..20).for_each(|_| assert_eq!(select_and_drain(selector), busy));
            });
            let bytes = heap.bytes_current as f64 / count as f64;
            println!("{count} keys, {busy} of them ready: {bytes:.1} bytes a key");
            assert!(bytes <= 120.0);
        }
    }
}

/// Every form of selection, over keys that are idle, ready, suspended and widened.
fn busy_round(selector: &Selector, keys: &[SelectionKey<()>], ready: usize) {
    let changing = &keys[ready..2 * ready];
    changing.iter().for_each(|key| key.set_interest_ops(Ops::empty()).unwrap());
    assert_eq!(select_and_drain(selector), ready);
    changing.iter().for_each(|key| key.set_interest_ops(Ops::READ | Ops::WRITE).unwrap());
    assert_eq!(selector.select_each(|key| *key.attachment() = ()).unwrap(), 2 * ready);
    changing.iter().for_each(|key| key.set_interest_ops(Ops::READ).unwrap());
    selector.wakeup().unwrap();
    assert_eq!(selector.select_timeout(Duration::from_secs(60)).unwrap(), ready);
    selector.selected_keys().unwrap().clear();

    // With nothing wanted, a selection sleeps.
    keys[..ready].iter().for_each(|key| key.set_interest_ops(Ops::empty()).unwrap());
    assert_eq!(selector.select_timeout(Duration::from_micros(1)).unwrap(), 0);
    keys[..ready].iter().for_each(|key| key.set_interest_ops(Ops::READ).unwrap());
}

#[test]
fn a_steady_state_selection_allocates_nothing() {
    const READY: usize = 100;
    let providers: [Box<dyn Provider>; 2] =
        [Box::new(DefaultProvider::open().unwrap()), Box::new(PollProvider::open().unwrap())];
    for provider in providers {
        let (selector, mut streams) = (Selector::open_with(provider), streams(600));
        let register = |stream: &UnixStream| stream.register(&selector, Ops::READ, ()).unwrap();
        let keys: Vec<_> = streams.iter().map(register).collect();
        streams[..READY].iter_mut().for_each(|stream| stream.write_all(b"!").unwrap());

        let rounds = |count| (0..count).for_each(|_| busy_round(&selector, &keys, READY));
        assert!(measure(|| rounds(5)).count_total > 0, "the allocator is not being counted");
        assert_eq!(measure(|| rounds(50)).count_total, 0);
    }
}

#[test]
fn updates_without_a_selection_allocate_nothing() {
    let (selector, streams) = (Selector::open().unwrap(), streams(2));
    let key = streams[0].register(&selector, Ops::READ, ()).unwrap();
    let heap = measure(|| {
        for interest in [Ops::WRITE, Ops::READ].into_iter().cycle().take(1_000_000) {
            key.set_interest_ops(interest).unwrap();
        }
        for _ in 0..1000 {
            streams[0].register(&selector, Ops::WRITE, ()).unwrap();
            selector.wakeup().unwrap();
        }
    });
    assert_eq!(heap.count_total, 0);
    assert_eq!(select_and_drain(&selector), 1);
}
