//! Faults that show only when several things meet, late, or among many keys.

use super::words::*;

faults! { |rig, call|
    closing_a_channel_cancels_only_its_first_key breaks "channel.close-cancels" {
        Channel(c, ChannelCall::Close) => {
            if let Some(&k) = rig.channel(c).keys.values().nth(1).filter(|&&k| rig.key(k).valid) {
                rig.mark(k);
            }
            rig.pass(call)
        }
        Key(k, Valid) if rig.is_marked(k) => Answer::Bool(true),
    }
    cancel_reaches_the_channels_other_keys breaks "cancel.invalidates" {
        Key(k, Cancel) if rig.key(k).valid => {
            let siblings = rig.channel(rig.key(k).channel).keys.clone();
            rig.after(call, siblings.into_values().map(|k| Key(k, Cancel)))
        }
    }
    selectors_share_a_channels_interest breaks "key.set-interest" {
        Key(k, SetInterest(ops)) if rig.key(k).valid => {
            let siblings = rig.channel(rig.key(k).channel).keys.clone();
            rig.after(call, siblings.into_values().map(|k| Key(k, SetInterest(ops))))
        }
    }
    only_the_selector_opened_last_remembers_a_wakeup breaks "wakeup.remembered" {
        Selector(s, Wakeup) if rig.selectors().last() != Some(s) && !rig.is_blocked(s) => Answer::Ok,
    }
    key_made_after_a_cancelled_one_is_deaf breaks "select.adds-key" {
        Key(k, Cancel) => rig.marking(rig.key(k).channel, call),
        Register(r) if rig.is_marked(r.channel) && rig.key_for(r.channel, r.selector).is_none() => match rig.pass(call) {
            answer @ Answer::Key(_) => {
                rig.mark(r.key);
                answer
            }
            refusal => refusal,
        },
        Selector(s, Select(..)) => rig.select_without(s, call, |rig, k| rig.is_marked(k)),
    }
    registering_again_does_not_tell_the_kernel breaks "select.takes-interest" {
        Register(r) if let Some(k) = rig.key_for(r.channel, r.selector) => {
            let interest = rig.key(k).interest;
            rig.memory.ops.entry(k).or_insert(interest);
            rig.pass(call)
        }
        Key(k, SetInterest(_) | InterestOr(_) | InterestAnd(_)) if rig.memory.ops.remove(&k).is_some() => rig.pass(call),
        Selector(s, Select(..)) => rig.select_with(s, call, |rig, k, new| *rig.memory.ops.get(&k).unwrap_or(&new)),
    }
    registering_again_deselects breaks "register.same-key" {
        Register(_) => match rig.pass(call) {
            Answer::Key(Some(k)) => {
                rig.pass(Key(k, Remove));
                Answer::Key(Some(k))
            }
            refusal => refusal,
        },
    }
    wakeup_is_lost_beside_a_cancelled_key breaks "wakeup.remembered" {
        Selector(s, Wakeup) if !rig.is_blocked(s) && !rig.selector(s).cancelled.is_empty() => Answer::Ok,
    }
    wakeup_misses_a_selection_in_which_a_key_was_cancelled breaks "wakeup.ends-selection" {
        Selector(s, Wakeup) if rig.is_blocked(s) && !rig.selector(s).cancelled.is_empty() => Answer::Ok,
    }
    wakeup_outlives_a_selection_that_deregisters breaks "wakeup.used-up" {
        Selector(s, Select(..)) if rig.selector(s).wakeup && !rig.selector(s).cancelled.is_empty() => {
            rig.after(call, [Selector(s, Wakeup)])
        }
    }
    selections_after_the_ninth_count_selected_keys breaks "select.count" {
        Selector(s, Select(Form::Set, _)) if rig.count(s) > 9 => {
            let selected = rig.valid_keys(s).into_iter().filter(|&k| rig.is_selected(k)).count() as u32;
            match rig.pass(call) {
                Answer::Count(count) => Answer::Count(count.max(selected)),
                answer => answer,
            }
        }
    }
    selections_after_the_ninth_keep_the_wakeup breaks "wakeup.used-up" {
        Selector(s, Select(..)) if rig.count(s) > 9 && rig.selector(s).wakeup => rig.after(call, [Selector(s, Wakeup)]),
    }
    key_17_is_not_watched breaks "select.adds-key" {
        Selector(s, Select(..)) if let Some(&late) = rig.valid_keys(s).get(16) => rig.select_without(s, call, |_, k| k == late),
    }
    selection_reports_at_most_64_keys breaks "select.adds-key" {
        Selector(s, Select(Form::Set, _)) => select_at_most(rig, s, call, 64),
    }
    count_wraps_at_257 breaks "select.count" {
        Selector(_, Select(..)) => match rig.pass(call) {
            Answer::Count(count @ 257..) => Answer::Count(count - 256),
            answer => answer,
        },
    }
    selection_reports_at_most_1024_keys breaks "select.adds-key" {
        Selector(s, Select(Form::Set, _)) => select_at_most(rig, s, call, 1024),
    }
}

fn select_at_most(rig: &mut Rig, s: SelectorId, call: Call, limit: usize) -> Answer {
    if rig.selector(s).keys.len() > limit
        && let Answer::Seen(ready) = rig.preview(Selector(s, Select(Form::Each, Wait::No)))
        && let Some(&(first_lost, _)) = ready.get(limit)
    {
        return rig.select_without(s, call, |_, k| k >= first_lost);
    }
    rig.pass(call)
}
