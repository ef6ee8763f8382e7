//! The quirk `batch-limit`: a selection that has more events than it can handle.

use std::cmp::Reverse;

use crate::state::{Choices, State, Watch};
use crate::{Answer, SelectorId};

impl State {
    /// The keys that fit into one selection. Any may be left out, so the ones are kept that best
    /// account for the subject's answer, and the model loses track of the sets.
    pub(super) fn limit_batch(
        &mut self,
        s: SelectorId,
        mut due: Vec<Watch>,
        choices: &Choices,
    ) -> Vec<Watch> {
        let limit = self.dialect.batch_limit();
        let woken = self.selection(s).woken == Some(true) || self.selectors[s].interrupted;
        let fewest = limit - usize::from(woken);
        if due.len() <= fewest {
            return due;
        }
        self.lost_track = true;
        let wanted = match choices.foreseen {
            Some(Answer::Seen(seen)) => {
                due.sort_by_key(|watch| {
                    let was_seen = seen.binary_search_by_key(&watch.key, |&(k, _)| k).is_ok();
                    (Reverse(was_seen), !self.found_ops(watch).is_empty())
                });
                seen.len()
            }
            Some(&Answer::Count(count)) => {
                let (mut counted, uncounted): (Vec<_>, Vec<_>) =
                    due.into_iter().partition(|watch| self.would_count(s, watch));
                let surplus = counted.split_off(counted.len().min(count as usize));
                due = [counted, uncounted, surplus].concat();
                count as usize
            }
            _ => fewest,
        };
        // The JDK's poll(2) provider has all its other quirks, but handles every event.
        if wanted <= limit {
            due.truncate(wanted.max(fewest));
        }
        due
    }
}
