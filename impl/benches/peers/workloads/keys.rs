//! Workloads that move no data: selections, changes of interest, and registrations.

use super::KEYS;
use super::fixture::{Registered, Sample, paired_streams, select, time};
use crate::contestants::{Contestant, Interest, Registry, Stream, Wait};

pub(super) fn stay_ready<C: Contestant>(
    steps: usize,
    keys: usize,
    ready: usize,
    wait: Wait,
) -> Sample {
    let mut on = Registered::<C>::idle(keys);
    (0..ready).for_each(|id| on.streams[id ^ 1].send(b"!"));
    time(steps, || {
        let mut checksum = 0;
        on.selector.select(wait, |ready| {
            checksum += ready.checksum();
            on.registry.rearm(&on.keys[ready.id]);
        });
        checksum
    })
}

pub(super) fn change_back<C: Contestant>(steps: usize) -> Sample {
    let mut on = Registered::<C>::idle(KEYS);
    time(steps, || {
        for key in &on.keys {
            on.registry.set_interest(key, Interest::ReadWrite);
            on.registry.set_interest(key, Interest::Read);
        }
        select(&mut on.selector, Wait::No)
    })
}

pub(super) fn suspend_resume<C: Contestant>(steps: usize) -> Sample {
    let mut on = Registered::<C>::idle(KEYS);
    time(steps, || {
        on.keys.iter().for_each(|key| on.registry.suspend(key));
        let suspended = select(&mut on.selector, Wait::No);
        on.keys.iter().for_each(|key| on.registry.resume(key));
        suspended + select(&mut on.selector, Wait::No)
    })
}

/// Every key is ready in one selection of a step, and none in the other.
pub(super) fn toggle_write<C: Contestant>(steps: usize) -> Sample {
    let mut on = Registered::<C>::idle(KEYS);
    let mut select_with = |interest| {
        on.keys.iter().for_each(|key| on.registry.set_interest(key, interest));
        select(&mut on.selector, Wait::No)
    };
    time(steps, || select_with(Interest::ReadWrite) + select_with(Interest::Read))
}

pub(super) fn lifecycle<C: Contestant>(steps: usize, count: usize, selections: usize) -> Sample {
    let streams = paired_streams(count);
    let (mut selector, registry) = C::open(count);
    let mut keys = Vec::with_capacity(count);
    time(steps, || {
        keys.extend((0..count).map(|id| registry.register(&streams[id], id)));
        let alive: u64 = (0..selections).map(|_| select(&mut selector, Wait::No)).sum();
        keys.drain(..).for_each(|key| registry.cancel(&key));
        alive + select(&mut selector, Wait::No)
    })
}
