//! The rules of sets, registration, keys and cancelling, broken in turn.

use super::words::*;

faults! { |rig, call|
    new_selector_says_that_it_is_closed breaks "sets.start-empty" {
        Selector(_, IsOpen) => Answer::Bool(false),
    }
    key_set_hides_keys_without_interest breaks "sets.keys" {
        Key(k, SetInterest(ops)) if ops.is_empty() && rig.key(k).valid => rig.marking(k, call),
        Selector(_, Keys) => match rig.pass(call) {
            Answer::Keys(keys) => Answer::keys(keys.into_iter().filter(|&k| !rig.is_marked(k))),
            answer => answer,
        },
    }
    looking_at_the_selected_set_empties_it breaks "sets.selected" {
        Selector(s, Selected) => rig.after(call, [Selector(s, Clear)]),
    }
    remove_leaves_the_key_selected breaks "sets.remove" {
        Key(k, Remove) if rig.is_selected(k) => Answer::Bool(true),
    }
    iterator_remove_cancels_the_key breaks "sets.remove" {
        Key(k, IteratorRemove) if rig.is_selected(k) => rig.after(call, [Key(k, Cancel)]),
    }
    key_set_can_be_changed breaks "sets.guarded" {
        Key(k, RemoveKey) => rig.pass(Key(k, Cancel)),
    }

    new_key_drops_its_attachment breaks "register.new-key" {
        Register(r) if rig.key_for(r.channel, r.selector).is_none() => rig.pass(Register(Registration { attachment: None, ..r })),
    }
    registering_again_adds_to_the_interest breaks "register.same-key" {
        Register(r) if let Some(k) = rig.key_for(r.channel, r.selector) => {
            rig.pass(Register(Registration { interest: r.interest | rig.key(k).interest, ..r }))
        }
    }
    registering_again_keeps_the_attachment breaks "register.same-key" {
        Register(r @ Registration { attachment: None, .. }) if let Some(k) = rig.key_for(r.channel, r.selector) => {
            rig.pass(Register(Registration { attachment: rig.key(k).attachment, ..r }))
        }
    }
    register_masks_invalid_operations breaks "register.invalid-ops" {
        Register(r) => {
            let interest = r.interest & rig.channel(r.channel).kind().valid_ops();
            rig.pass(Register(Registration { interest, ..r }))
        }
    }
    closed_channel_is_refused_with_an_io_error breaks "register.closed-channel" {
        Register(r) if !rig.channel(r.channel).open => Io.into(),
    }
    register_switches_blocking_mode_off breaks "register.blocking-channel" {
        Register(r) => rig.before(call, [Channel(r.channel, ChannelCall::SetBlocking(false))]),
    }
    closed_selector_gives_a_key breaks "register.closed-selector" {
        Register(r) => match rig.pass(call) {
            Answer::Failed(ClosedSelector) => Answer::Key(Some(r.key)),
            answer => answer,
        },
    }
    cancelled_key_is_handed_back breaks "register.cancelled-key" {
        Register(r) => match rig.pass(call) {
            Answer::Failed(CancelledKey) => Answer::Key(rig.key_for(r.channel, r.selector)),
            answer => answer,
        },
    }
    refused_register_attaches breaks "refusal.changes-nothing" {
        Register(r) if let Some(k) = rig.key_for(r.channel, r.selector) => rig.after(call, [Key(k, Attach(r.attachment))]),
    }
    refused_interest_is_set_in_part breaks "refusal.changes-nothing" {
        Key(k, SetInterest(ops)) => rig.after(call, [Key(k, SetInterest(ops & rig.kind_of(k).valid_ops()))]),
    }

    set_interest_ignores_the_empty_set breaks "key.set-interest" {
        Key(k, SetInterest(ops)) if ops.is_empty() && rig.key(k).valid => Answer::Ok,
    }
    set_interest_deselects breaks "sets.selected" {
        Key(k, SetInterest(_)) if rig.key(k).valid => rig.after(call, [Key(k, Remove)]),
    }
    interest_or_returns_the_new_set breaks "key.interest-or" {
        Key(_, InterestOr(_)) => rig.before(call, [call]),
    }
    interest_and_checks_its_operations breaks "key.interest-and" {
        Key(k, InterestAnd(ops)) if rig.key(k).valid && !rig.kind_of(k).valid_ops().contains(ops) => IllegalArgument.into(),
    }
    interest_or_masks_invalid_operations breaks "key.invalid-ops" {
        Key(k, InterestOr(ops)) => rig.pass(Key(k, InterestOr(ops & rig.kind_of(k).valid_ops()))),
    }
    invalid_key_shows_its_ready_set breaks "key.invalid" {
        Key(k, Ready) => Answer::Ops(rig.key(k).ready),
    }
    is_acceptable_tests_for_read breaks "key.ready-tests" {
        Key(k, Is(Ops::ACCEPT)) => rig.pass(Key(k, Is(Ops::READ))),
    }
    attach_returns_the_new_attachment breaks "key.attachment" {
        Key(_, Attach(_)) => rig.before(call, [call]),
    }
    cancel_drops_the_attachment breaks "key.attachment" {
        Key(k, Cancel) => rig.after(call, [Key(k, Attach(None))]),
    }
    invalid_key_forgets_its_channel breaks "key.owners" {
        Key(k, ChannelOf) if !rig.key(k).valid => CancelledKey.into(),
    }

    cancel_only_clears_the_interest breaks "cancel.invalidates" {
        Key(k, Cancel) if rig.key(k).valid => rig.pass(Key(k, SetInterest(Ops::empty()))),
    }
    cancel_deregisters_at_once breaks "cancel.deferred" {
        Key(k, Cancel) if rig.key(k).valid && !rig.selector(rig.key(k).selector).wakeup => {
            let s = rig.key(k).selector;
            rig.pass(call);
            rig.select_without(s, Selector(s, Select(Form::Set, Wait::No)), |_, _| true);
            Answer::Ok
        }
    }
    second_cancel_fails breaks "cancel.twice" {
        Key(k, Cancel) if !rig.key(k).valid => CancelledKey.into(),
    }
}
