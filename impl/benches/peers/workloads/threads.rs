//! Workloads of wakeups. Each selector has idle keys, so that it must ask the kernel.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::thread;

use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
use nix::unistd::Pid;

use super::fixture::{Registered, Sample, select, time, warm_up};
use crate::contestants::{Contestant, Interest, Registry, Wait};

/// The keys that another thread changes at a time.
pub(super) const BATCH: usize = 100;

pub(super) fn wake_self<C: Contestant>(steps: usize) -> Sample {
    let mut on = Registered::<C>::idle(2);
    time(steps, || {
        on.registry.wakeup();
        select(&mut on.selector, Wait::ForEver)
    })
}

/// Two threads wake each other in turn.
pub(super) fn wake_other<C: Contestant>(steps: usize) -> Sample {
    let (mut here, mut there) = (Registered::<C>::idle(2), Registered::<C>::idle(2));
    let turn = AtomicUsize::new(0);
    let await_turn = |selector: &mut C, mine| {
        while turn.load(Acquire) != mine {
            select(selector, Wait::ForEver);
        }
    };
    let hand_over = |registry: &C::Registry, theirs| {
        turn.store(theirs, Release);
        registry.wakeup();
    };
    let answer = || {
        await_turn(&mut there.selector, 1);
        hand_over(&here.registry, 0);
    };
    time_on_two_cores(steps, answer, || {
        hand_over(&there.registry, 1);
        await_turn(&mut here.selector, 0);
        0
    })
}

/// A worker asks for WRITE on a batch of a blocked selector's keys, and waits until all are served.
pub(super) fn update_from_other<C: Contestant>(steps: usize) -> Sample {
    let mut on = Registered::<C>::idle(BATCH);
    let (served, mut asked) = (AtomicUsize::new(0), 0);
    let ask = || {
        on.keys.iter().for_each(|key| on.registry.set_interest(key, Interest::ReadWrite));
        on.registry.publish();
        asked += 1;
        while served.load(Acquire) < asked {
            thread::yield_now();
        }
    };
    time_on_two_cores(steps, ask, || {
        let (mut reported, mut checksum) = (0, 0);
        while reported < BATCH {
            on.selector.select(Wait::ForEver, |ready| {
                on.registry.set_interest(&on.keys[ready.id], Interest::Read);
                reported += 1;
                checksum += ready.checksum();
            });
        }
        served.fetch_add(1, Release);
        checksum
    })
}

/// Times `step` on one core, while another runs `counterpart` as many times.
fn time_on_two_cores(
    steps: usize,
    mut counterpart: impl FnMut() + Send,
    step: impl FnMut() -> u64,
) -> Sample {
    let this_thread = Pid::from_raw(0);
    let allowed = sched_getaffinity(this_thread).unwrap();
    let cores: Vec<_> =
        (0..CpuSet::count()).filter(|&core| allowed.is_set(core).unwrap()).collect();
    let pin = |core| {
        let mut only = CpuSet::new();
        only.set(core).unwrap();
        sched_setaffinity(this_thread, &only).unwrap();
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            pin(cores[cores.len() - 1]);
            (0..warm_up(steps) + steps).for_each(|_| counterpart());
        });
        pin(cores[0]);
        let sample = time(steps, step);
        sched_setaffinity(this_thread, &allowed).unwrap();
        sample
    })
}
