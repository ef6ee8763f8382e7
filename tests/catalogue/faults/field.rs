//! Kinds of fault that real selectors have shipped.

use super::words::*;

faults! { |rig, call|
    hangup_ends_the_wait_of_a_key_that_wants_nothing breaks "select.blocks" {
        World(c, PeerReset) => rig.marking(c, call),
        Selector(s, Select(_, Wait::Forever)) => {
            let hung_up = |&k: &_| rig.key(k).interest.is_empty() && rig.is_marked(rig.key(k).channel);
            let spurious = rig.valid_keys(s).iter().any(hung_up);
            rig.before(call, spurious.then_some(Selector(s, Wakeup)))
        }
    }
    old_interest_survives_a_change breaks "select.takes-interest" {
        Selector(s, Select(..)) => {
            for k in rig.valid_keys(s) {
                let interest = rig.key(k).interest;
                *rig.memory.ops.entry(k).or_default() |= interest;
            }
            rig.select_with(s, call, |rig, k, _| rig.memory.ops[&k])
        }
    }
    connect_interest_spins_once_connected breaks "select.blocks" {
        World(c, FinishConnect) if rig.channel(c).kind() == Kind::Connecting => rig.marking(c, call),
        Selector(s, Select(_, Wait::Forever)) => {
            let spins = |&k: &_| rig.key(k).interest == Ops::CONNECT && rig.is_marked(rig.key(k).channel);
            let spurious = rig.valid_keys(s).iter().any(spins);
            rig.before(call, spurious.then_some(Selector(s, Wakeup)))
        }
    }
    closed_channels_registration_keeps_firing breaks "select.blocks" {
        World(c, PeerSend) => rig.marking(c, call),
        Channel(c, ChannelCall::Close) if rig.is_marked(c) => {
            for (s, k) in rig.channel(c).keys.clone() {
                if rig.key(k).valid && rig.key(k).interest.contains(Ops::READ) {
                    rig.mark(s);
                }
            }
            rig.pass(call)
        }
        Selector(s, Select(_, Wait::Forever)) if rig.is_marked(s) => rig.before(call, [Selector(s, Wakeup)]),
    }
    early_wakeup_is_lost breaks "wakeup.remembered" {
        Selector(s, Wakeup) if !rig.is_blocked(s) => Answer::Ok,
    }
    wakeup_outlives_select_now breaks "wakeup.used-up" {
        Selector(s, Select(Form::Set, Wait::No)) if rig.selector(s).wakeup => rig.after(call, [Selector(s, Wakeup)]),
    }
    wakeups_pile_up breaks "wakeup.coalesces" {
        Selector(s, Wakeup) if rig.selector(s).wakeup => rig.marking(s, call),
        Selector(s, Select(..)) if rig.unmark(s) => rig.after(call, [Selector(s, Wakeup)]),
    }
    wakeup_after_close_fails breaks "close.harmless" {
        Selector(s, Wakeup) if !rig.selector(s).open => ClosedSelector.into(),
    }
    unchanged_key_is_counted_again breaks "select.count" {
        Selector(s, Select(Form::Set, Wait::No)) => match rig.preview(Selector(s, Select(Form::Each, Wait::No))) {
            Answer::Seen(ready) => {
                rig.pass(call);
                Answer::Count(ready.len() as u32)
            }
            _ => rig.pass(call),
        },
    }
    selection_drops_keys_that_are_no_longer_ready breaks "select.leaves-alone" {
        Selector(s, Select(Form::Set, _)) => match rig.preview(Selector(s, Select(Form::Each, Wait::No))) {
            Answer::Seen(ready) => {
                let idle = rig.valid_keys(s).into_iter().filter(|&k| ready.iter().all(|seen| seen.0 != k));
                rig.before(call, idle.map(|k| Key(k, Remove)))
            }
            _ => rig.pass(call),
        },
    }
    edge_triggered breaks "ready.level-triggered" {
        Selector(s, Select(..)) => rig.select_with(s, call, |rig, k, interest| {
            if rig.is_marked(rig.key(k).channel) { interest } else { interest - rig.key(k).ready }
        }),
        World(c, _) => rig.marking(c, call),
    }
    event_is_lost_when_an_array_of_8_is_full breaks "select.adds-key" {
        Selector(s, Select(Form::Set, _)) => match rig.preview(Selector(s, Select(Form::Each, Wait::No))) {
            Answer::Seen(ready) if ready.len() >= 8 => rig.select_without(s, call, |_, k| k == ready[7].0),
            _ => rig.pass(call),
        },
    }
    event_is_doubled_when_an_array_of_4_is_full breaks "callback.each-key" {
        Selector(_, Select(Form::Each, _)) => match rig.pass(call) {
            Answer::Seen(seen) if seen.len() == 4 => Answer::seen(seen.iter().chain(seen.last()).copied()),
            answer => answer,
        },
    }
    cancel_deselects_at_once breaks "cancel.deferred" {
        Key(k, Cancel) => rig.after(call, [Key(k, Remove)]),
    }
    event_reaches_the_next_owner_of_a_descriptor breaks "select.ignores-changes" {
        Channel(c, ChannelCall::Close) => {
            for (s, k) in rig.channel(c).keys.clone() {
                if rig.is_paused(s) && !rig.key(k).interest.is_empty() {
                    rig.mark(s);
                }
            }
            rig.pass(call)
        }
        Register(r) if rig.is_marked(r.selector) => rig.marking(r.key, call),
        Selector(s, CallbackThrow) if rig.unmark(s) => rig.pass(call),
        Selector(s, CallbackReturn) if rig.unmark(s) => {
            let heir = rig.valid_keys(s).into_iter().find(|&k| rig.unmark(k));
            match (rig.pass(call), heir) {
                (Answer::Seen(seen), Some(k)) => Answer::seen(seen.into_iter().chain([(k, Ops::READ)])),
                (answer, _) => answer,
            }
        }
    }
    closed_selector_still_selects breaks "close.final" {
        Selector(s, Select(Form::Set, Wait::No)) if !rig.selector(s).open => Answer::Count(0),
    }
    closed_selectors_keys_stay_valid breaks "close.evicts-keys" {
        Selector(s, Close) => {
            rig.valid_keys(s).into_iter().for_each(|k| rig.mark(k));
            rig.pass(call)
        }
        Key(k, Valid) if rig.is_marked(k) => Answer::Bool(true),
    }
    close_leaks_the_descriptors_of_cancelled_keys breaks "close.releases-all" {
        Selector(s, Close) => {
            rig.memory.leaked |= rig.selector(s).cancelled.iter().any(|&k| !rig.channel(rig.key(k).channel).open);
            rig.pass(call)
        }
    }
    second_cancelled_key_is_stranded breaks "select.deregisters" {
        Selector(s, Select(..)) => {
            if let Some(&k) = rig.selector(s).cancelled.iter().nth(1) {
                rig.mark(rig.key(k).channel);
            }
            rig.pass(call)
        }
        Channel(c, ChannelCall::Registered) if rig.is_marked(c) => Answer::Bool(true),
    }
    short_timeout_rounds_down_to_no_wait breaks "select.timeout" {
        Selector(s, Select(form, Wait::Millis(1))) => rig.pass(Selector(s, Select(form, Wait::No))),
    }
    huge_timeout_overflows breaks "select.succeeds" {
        Selector(s, Select(_, Wait::Millis(0x8000_0000..))) if rig.selector(s).open => IllegalArgument.into(),
    }
    register_waits_for_a_blocked_selection breaks "select.holds-nobody-up" {
        Register(r) if rig.is_blocked(r.selector) => Hang.into(),
    }
    close_waits_for_a_blocked_selection breaks "close.ends-selection" {
        Selector(s, Close) if rig.is_blocked(s) => Hang.into(),
    }
    interest_change_is_lost_while_a_key_is_deregistered breaks "select.takes-interest" {
        Key(k, SetInterest(_)) => {
            let interest = rig.key(k).interest;
            rig.memory.ops.entry(k).or_insert(interest);
            rig.pass(call)
        }
        Selector(s, Select(..)) => {
            let (old, losing) = (std::mem::take(&mut rig.memory.ops), !rig.selector(s).cancelled.is_empty());
            rig.select_with(s, call, |_, k, new| old.get(&k).copied().filter(|_| losing).unwrap_or(new))
        }
    }
    selection_fails_when_a_key_is_cancelled_during_it breaks "select.succeeds" {
        Key(k, Cancel) if rig.key(k).valid && rig.is_blocked(rig.key(k).selector) => rig.marking(rig.key(k).selector, call),
        Selector(s, Join) if !rig.is_blocked(s) && rig.unmark(s) => {
            rig.pass(call);
            CancelledKey.into()
        }
    }
}
