//! The rules of the callback form, broken in turn.

use super::words::*;

faults! { |rig, call|
    callback_skips_selected_keys breaks "callback.each-key" {
        Selector(s, Select(Form::Each, _)) => rig.select_without(s, call, |rig, k| rig.is_selected(k)),
    }
    callback_form_selects_its_keys breaks "callback.leaves-selected" {
        Selector(s, Select(Form::Each, Wait::No)) => rig.after(call, [Selector(s, Select(Form::Set, Wait::No))]),
    }
    callback_form_clears_the_selected_set breaks "callback.leaves-selected" {
        Selector(s, Select(Form::Each, _)) if !rig.is_paused(s) => rig.before(call, [Selector(s, Clear)]),
    }
    callback_may_select_again breaks "callback.no-reentry" {
        Selector(s, Select(Form::Set, Wait::No)) if rig.is_paused(s) && rig.selector(s).open => Answer::Count(0),
    }
    closing_in_a_callback_goes_unreported breaks "callback.closes" {
        Selector(_, CallbackReturn) => match rig.pass(call) {
            Answer::Failed(ClosedSelector) => Answer::seen([]),
            answer => answer,
        },
    }
    throwing_callback_leaves_the_selector_locked breaks "callback.throws" {
        Selector(s, CallbackThrow) => rig.marking(s, call),
        Selector(s, Select(..)) if rig.is_marked(s) && rig.selector(s).open => IllegalState.into(),
    }
}
