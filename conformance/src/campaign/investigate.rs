//! From a failed run to an entry in the ledger.

use std::time::Duration;

use parking_lot::Mutex;

use super::boil_down::hasty;
use super::ledger::Ledger;
use super::{Finding, Origin, Runner};
use crate::judge::Played;
use crate::subject::Breakdown;

/// Shrinks and files the run's failure, if it has one that may be news.
pub(super) fn investigate(
    runner: &mut Runner,
    played: Played,
    origin: Origin,
    ledger: &Mutex<Ledger>,
    hang_after: Duration,
) -> Result<(), Breakdown> {
    let failure = Finding::of(played, runner.launcher().profile, origin);
    let Some(failure) = failure.filter(|failure| ledger.lock().deserves_shrinking(failure)) else {
        return Ok(());
    };
    let seen_in_haste = std::mem::replace(&mut runner.patience, hang_after) < hang_after;
    if !(failure.is_hang() && seen_in_haste) || failure.is_confirmed(runner)? {
        // A failure is not lost when its shrinking is cut short.
        let finding =
            failure.clone().shrink(runner).inspect_err(|_| ledger.lock().file(failure))?;
        ledger.lock().file(finding);
    }
    if ledger.lock().has_hang() {
        runner.patience = hasty(hang_after);
    }
    Ok(())
}
