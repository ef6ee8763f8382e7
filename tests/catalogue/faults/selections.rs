//! The rules of readiness and selection, broken in turn.

use std::collections::BTreeSet;

use super::words::*;

faults! { |rig, call|
    end_of_stream_is_not_readable breaks "ready.read" {
        World(_, PeerShutdown) => Answer::Ok,
    }
    drained_datagram_socket_stays_readable breaks "ready.read" {
        World(c, Drain) if rig.channel(c).kind() == Kind::Udp => Answer::Ok,
    }
    full_channel_is_writable breaks "ready.write" {
        World(_, Fill) => Answer::Ok,
    }
    channel_stays_unwritable_once_filled breaks "ready.write" {
        World(c, Fill) => rig.marking(c, call),
        Selector(s, Select(..)) => rig.select_with(s, call, |rig, k, interest| {
            if rig.is_marked(rig.key(k).channel) { interest - Ops::WRITE } else { interest }
        }),
    }
    connect_is_never_ready breaks "ready.connect" {
        Selector(s, Select(..)) => rig.select_with(s, call, |rig, k, interest| {
            if rig.kind_of(k) == Kind::Connecting { interest - Ops::CONNECT } else { interest }
        }),
    }
    accept_is_never_ready breaks "ready.accept" {
        Selector(s, Select(..)) => rig.select_with(s, call, |_, _, interest| interest - Ops::ACCEPT),
    }
    reset_is_taken_for_a_shutdown breaks "ready.hangup" {
        World(c, PeerReset) => rig.pass(World(c, PeerShutdown)),
    }
    empty_interest_means_everything breaks "ready.no-interest" {
        Selector(s, Select(..)) => rig.select_with(s, call, |rig, k, interest| {
            if interest.is_empty() { rig.kind_of(k).valid_ops() } else { interest }
        }),
    }

    cancelled_key_stays_selected breaks "select.deregisters" {
        Key(k, Cancel) if rig.is_selected(k) => rig.marking(k, call),
        Selector(s, Selected) => with_marked_keys(rig, s, call),
        Selector(s, Clear) => {
            rig.marked_keys(s).into_iter().for_each(|k| _ = rig.unmark(k));
            rig.pass(call)
        }
        Key(k, Remove | IteratorRemove) if rig.selector(rig.key(k).selector).open && rig.unmark(k) => {
            rig.pass(call);
            Answer::Bool(true)
        }
    }
    interest_change_waits_for_the_selection_after_next breaks "select.takes-interest" {
        Selector(s, Select(..)) => {
            let interests: Vec<_> = rig.valid_keys(s).iter().map(|&k| (k, rig.key(k).interest)).collect();
            let answer = rig.select_with(s, call, |rig, k, new| *rig.memory.ops.get(&k).unwrap_or(&new));
            rig.memory.ops.extend(interests);
            answer
        }
    }
    interest_change_reaches_a_blocked_selection breaks "select.ignores-changes" {
        Selector(s, Select(Form::Each, Wait::Forever)) => rig.marking(s, call),
        Key(k, SetInterest(_)) if let s = rig.key(k).selector && rig.is_blocked(s) && !rig.is_marked(s) && rig.selector(s).cancelled.is_empty() => {
            let answer = rig.after(call, [Selector(s, Wakeup), Selector(s, Join)]);
            let again = rig.pass(Selector(s, Select(Form::Set, Wait::Forever)));
            rig.memory.unjoined.extend((again != Answer::Blocked).then_some((s, again)));
            answer
        }
        Selector(s, Join) if let Some(answer) = rig.memory.unjoined.remove(&s) => answer,
    }
    key_cancelled_during_a_selection_outlives_it breaks "select.deregisters-again" {
        Key(k, Cancel) if rig.key(k).valid && rig.is_blocked(rig.key(k).selector) => rig.marking(k, call),
        Selector(s, Select(..) | Close) => {
            rig.marked_keys(s).into_iter().for_each(|k| _ = rig.unmark(k));
            rig.pass(call)
        }
        Selector(s, Keys) => with_marked_keys(rig, s, call),
    }
    select_without_keys_returns_at_once breaks "select.blocks" {
        Selector(s, Select(form, Wait::Forever)) if rig.selector(s).keys.is_empty() => rig.pass(Selector(s, Select(form, Wait::No))),
    }
    select_spins_beside_a_key_without_interest breaks "select.blocks" {
        Selector(s, Select(Form::Set, Wait::Forever))
            if rig.valid_keys(s).iter().any(|&k| rig.key(k).interest.is_empty()) && rig.preview(call) == Answer::Blocked => Hang.into(),
    }
    selected_keys_do_not_keep_a_selection_from_waiting breaks "select.busy-loop" {
        Selector(s, Select(Form::Set, Wait::Forever)) if rig.preview(call) == Answer::Count(0) => {
            rig.select_without(s, call, |rig, k| rig.is_selected(k))
        }
    }
    select_now_waits_after_an_interrupt_is_cleared breaks "select.now" {
        Selector(s, ClearInterrupt) if rig.selector(s).interrupted => rig.marking(s, call),
        Selector(s, Select(Form::Set, Wait::No)) if rig.unmark(s) && rig.preview(call) == Answer::Count(0) => Hang.into(),
    }
    stale_bits_survive_when_a_key_is_selected_anew breaks "select.adds-key" {
        Selector(s, Select(Form::Set, _)) => {
            for k in rig.valid_keys(s) {
                let ready = rig.key(k).ready;
                *rig.memory.ops.entry(k).or_default() |= ready;
            }
            rig.pass(call)
        }
        Selector(s, Select(..)) => {
            rig.valid_keys(s).iter().for_each(|k| _ = rig.memory.ops.remove(k));
            rig.pass(call)
        }
        Key(k, Ready) if rig.key(k).valid => Answer::Ops(rig.key(k).ready | rig.memory.ops.get(&k).copied().unwrap_or_default()),
    }
    ready_set_of_a_selected_key_is_replaced breaks "select.accumulates" {
        Selector(s, Select(Form::Set, Wait::No)) if !rig.is_paused(s) => rig.after(call, [Selector(s, Select(Form::Each, Wait::No))]),
    }
    count_is_the_size_of_the_selected_set breaks "select.count" {
        Selector(s, Select(..) | Join) => match rig.pass(call) {
            Answer::Count(_) => Answer::Count(rig.selector(s).selected.len() as u32),
            answer => answer,
        },
    }
    key_that_gains_a_bit_is_not_counted breaks "select.count" {
        Selector(s, Select(..)) => {
            let before = rig.valid_keys(s).into_iter().filter(|&k| rig.is_selected(k)).count();
            match rig.pass(call) {
                Answer::Count(_) => Answer::Count((rig.selector(s).selected.len() - before) as u32),
                answer => answer,
            }
        }
    }
}

/// A set of keys from which the marked ones were never taken.
fn with_marked_keys(rig: &mut Rig, s: SelectorId, call: Call) -> Answer {
    match rig.pass(call) {
        Answer::Keys(keys) => {
            Answer::keys(BTreeSet::from_iter([keys, rig.marked_keys(s)].concat()))
        }
        refusal => refusal,
    }
}
