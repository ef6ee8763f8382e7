//! As many keys as there are descriptors, up to 19,000. Work is counted, never timed.

use std::io::Read;

use anyhow::Result;
use nio_selector::{Ops, SelectionKey, Selector, UnixStream};

use crate::support::{
    HEAP, Spy, allow_most_descriptors, assert_sleeps, on_each_provider, ready_now, send_byte,
};

/// Streams of which 0 and 1 are connected to each other, then 2 and 3, and so on.
fn most_streams() -> Result<Vec<UnixStream>> {
    let count = 19_000.min(allow_most_descriptors()? - 100);
    println!("with {count} keys");
    let pairs = (0..count / 2).map(|_| UnixStream::pair().map(<[_; 2]>::from));
    Ok(pairs.collect::<Result<Vec<_>, _>>()?.into_flattened())
}

fn register_all(
    streams: &[UnixStream],
    selector: &Selector<usize>,
) -> Result<Vec<SelectionKey<usize>>> {
    let register =
        |(number, stream): (_, &UnixStream)| stream.register(selector, Ops::READ, number);
    Ok(streams.iter().enumerate().map(register).collect::<Result<_, _>>()?)
}

#[test_fork::test]
fn one_selection_reports_each_ready_key_once_however_many() -> Result<()> {
    let streams = most_streams()?;
    // Round each size that an event array might have.
    let counts = (3..=14).flat_map(|power| [-1, 0, 1].map(|by| (1 << power) + by));
    let counts = counts.map(|count: i32| count as usize).filter(|&count| count < streams.len());
    on_each_provider(|kind| {
        for count in counts.clone().chain([streams.len()]) {
            let selector = kind.open()?;
            register_all(&streams[..count], &selector)?;
            assert_sleeps(&selector)?;
            (0..count).try_for_each(|number| send_byte(&streams[number ^ 1]))?;
            assert!(ready_now(&selector)?.into_iter().eq(0..count), "of {count} keys");
            assert_eq!((selector.select_now()?, selector.selected_keys()?.len()), (count, count));
            streams[..count].iter().try_for_each(|mut stream| stream.read_exact(&mut [0]))?;
        }
        Ok(())
    })
}

#[test_fork::test]
fn a_change_of_interest_reaches_its_key_however_many_there_are() -> Result<()> {
    let (selector, streams) = (Selector::open()?, most_streams()?);
    let keys = register_all(&streams, &selector)?;
    selector.select_now()?;
    let changed = (0..keys.len()).step_by(997);
    changed.clone().try_for_each(|number| keys[number].set_interest_ops(Ops::WRITE))?;
    assert_eq!(ready_now(&selector)?, Vec::from_iter(changed));
    Ok(())
}

/// Runs `step`, which handles `keys` keys, and holds it to `changes` provider calls for each, and
/// to a fixed share of the heap. The step must not watch another thread, since that allocates for
/// as long as the thread takes.
fn assert_linear<T>(
    spy: &Spy,
    (keys, changes): (usize, usize),
    step: impl FnOnce() -> Result<T>,
) -> Result<T> {
    spy.take();
    let before = HEAP.stats();
    let outcome = step()?;
    let (heap, calls) = (HEAP.stats() - before, spy.take());
    assert_eq!(calls.changes, keys * changes);
    assert!(calls.waits.len() <= 2, "{} waits", calls.waits.len());
    assert!(heap.allocations + heap.reallocations <= keys + keys / 8, "{heap:?}");
    assert!(heap.bytes_allocated <= keys * 512, "{heap:?}");
    Ok(outcome)
}

#[test_fork::test]
fn bulk_register_cancel_and_close_are_linear() -> Result<()> {
    on_each_provider(|kind| {
        let ((selector, spy), streams) = (Spy::open(kind)?, most_streams()?);
        let count = streams.len();
        let register = || {
            let keys = assert_linear(&spy, (count, 1), || {
                let keys = register_all(&streams, &selector)?;
                // Two idle selections move the first new keys into epoll.
                assert_eq!((selector.select_now()?, selector.select_now()?), (0, 0));
                Ok(keys)
            })?;
            assert_sleeps(&selector).map(|()| keys)
        };
        let expect_no_keys = || {
            assert_eq!((selector.select_now()?, selector.keys()?.len()), (0, 0));
            Ok(())
        };

        let keys = register()?;
        // Keys that are cancelled with an update in the queue cost one call, not two.
        assert_linear(&spy, (count, 1), || {
            keys.iter().try_for_each(|key| key.set_interest_ops(Ops::WRITE))?;
            keys.iter().for_each(SelectionKey::cancel);
            expect_no_keys()
        })?;
        // Keys that no selection has seen cost none.
        assert_linear(&spy, (count, 0), || {
            register_all(&streams, &selector)?.iter().for_each(SelectionKey::cancel);
            expect_no_keys()
        })?;
        register()?;
        assert_linear(&spy, (count, 1), || {
            streams.iter().try_for_each(|stream| stream.close())?;
            expect_no_keys()
        })
    })
}

/// `poll(2)` is handed every key that it is to check, and epoll none. So a selection that makes one
/// `epoll_wait` and no other call has cost the kernel only its ready keys.
#[cfg(debug_assertions)]
#[test_fork::test]
fn a_selection_costs_only_its_ready_keys() -> Result<()> {
    use crate::support::{Kind, system_calls};

    let streams = most_streams()?;
    for kind in [Kind::HotSet, Kind::Epoll] {
        let (selector, spy) = Spy::open(kind)?;
        register_all(&streams, &selector)?;
        assert_sleeps(&selector)?;
        spy.take();
        for number in (0..streams.len()).step_by(97) {
            send_byte(&streams[number ^ 1])?;
            let select = || ready_now(&selector).map(|ready| assert_eq!(ready, [number]));
            assert_eq!(system_calls(select)?, ["epoll_wait"]);
            (&streams[number]).read_exact(&mut [0])?;
        }
        assert_eq!(spy.take().changes, 0);
    }
    Ok(())
}
