//! How long a call may rightly take.

use std::time::Duration;

use nio_selector_model::{Answer, Call, Failure, Quirk, SelectorCall, State, Wait};

/// Below this, a descheduled thread can make a selection that ended at once look timed out.
pub(crate) const RELIABLE_TIMEOUT: Duration = Duration::from_secs(1);

/// A right answer that is long in coming.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stall {
    ForSeconds,
    ForEver,
}

/// The timeout of a timed selection.
pub(crate) fn own_time(call: Call) -> Option<Duration> {
    match call {
        Call::Selector(_, SelectorCall::Select(_, wait)) => wait.expiry(),
        _ => None,
    }
}

/// Whether a right subject would keep the run waiting on this legal call.
pub(crate) fn stall(state: &State, call: Call) -> Option<Stall> {
    let suspect = match call {
        Call::Register(_) => state.dialect().has(Quirk::RegisterWaits),
        Call::Selector(_, SelectorCall::Select(_, Wait::Millis(millis))) => {
            Duration::from_millis(millis) >= RELIABLE_TIMEOUT
        }
        _ => false,
    };
    match suspect.then(|| state.clone().follow(call).answer)? {
        Answer::Timeout => Some(Stall::ForSeconds),
        Answer::Failed(Failure::Hang) => Some(Stall::ForEver),
        _ => None,
    }
}
