//! The rules of wakeups and interrupts, broken in turn.

use super::words::*;

faults! { |rig, call|
    wakeup_misses_a_blocked_selection breaks "wakeup.ends-selection" {
        Selector(s, Wakeup) if rig.is_blocked(s) => Answer::Ok,
    }
    wakeup_that_ends_a_selection_ends_the_next_too breaks "wakeup.used-up" {
        Selector(s, Wakeup) if rig.is_blocked(s) => rig.after(call, [call]),
    }
    wakeup_outlives_a_selection_that_finds_keys breaks "wakeup.used-up" {
        Selector(s, Select(..)) if rig.selector(s).wakeup && matches!(rig.preview(call), Answer::Count(1..)) => {
            rig.after(call, [Selector(s, Wakeup)])
        }
    }
    wakeup_hides_ready_keys breaks "select.adds-key" {
        Selector(s, Select(Form::Set, _)) if rig.selector(s).wakeup => rig.select_without(s, call, |_, _| true),
    }
    interrupt_misses_a_blocked_selection breaks "interrupt.ends-selection" {
        Selector(s, Interrupt) if rig.is_blocked(s) => Answer::Ok,
    }
    selection_clears_the_interrupt_status breaks "interrupt.sticks" {
        Selector(s, Select(Form::Set, _)) => rig.after(call, [Selector(s, ClearInterrupt)]),
    }
    cleared_interrupt_leaves_a_wakeup breaks "interrupt.cleared" {
        Selector(s, ClearInterrupt) if rig.selector(s).interrupted => rig.after(call, [Selector(s, Wakeup)]),
    }
}
