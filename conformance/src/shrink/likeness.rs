//! Which steps of a long scenario are alike.
//!
//! A failure that needs a thousand keys needs each as much as the next. Trying to delete every one
//! would take millions of steps, so a deletion is passed over once a few like it have been refused.

use std::hash::BuildHasher;
use std::ops::Range;

use itertools::Itertools;
use nio_selector_model::{Call, ChannelId, KeyId};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::scenario::{Operand, Sort, Step, Verb};

/// The same for steps that differ only in their names, stand between alike steps, and concern
/// channels to which the same things are done.
pub(super) struct Likeness(Vec<u64>);

impl Likeness {
    pub(super) fn of(steps: &[Step]) -> Self {
        let forms =
            steps.iter().map(|step| FxBuildHasher.hash_one(step.map(nameless))).collect_vec();
        let channels = channels_of(steps);
        let mut stories = FxHashMap::<ChannelId, u64>::default();
        for (channel, form) in channels.iter().zip(&forms) {
            if let Some(story) = channel.map(|c| stories.entry(c).or_default()) {
                *story = FxBuildHasher.hash_one((*story, form));
            }
        }
        let likeness = |(at, channel): (usize, &Option<ChannelId>)| {
            let around = &forms[at.saturating_sub(1)..forms.len().min(at + 2)];
            FxBuildHasher.hash_one((around, channel.map(|c| stories[&c])))
        };
        Self(channels.iter().enumerate().map(likeness).collect())
    }

    /// The same for runs of one length that hold the same sorts of step.
    pub(super) fn of_run(&self, run: Range<usize>) -> u64 {
        let sorts = self.0[run.clone()].iter().sorted_unstable().dedup().collect_vec();
        FxBuildHasher.hash_one((run.len(), sorts))
    }
}

fn nameless(call: Call) -> Call {
    Verb::rewrite(call, |operand| match operand {
        Operand::Object(object) => Operand::Object(Sort::of(object).0.object(0)),
        other => other,
    })
}

/// The channel that each step concerns, by itself or through a key.
fn channels_of(steps: &[Step]) -> Vec<Option<ChannelId>> {
    let mut owners = FxHashMap::<KeyId, ChannelId>::default();
    let channel_of = |step: &Step| match step.calls().next()? {
        Call::Register(call) => {
            owners.insert(call.key, call.channel);
            Some(call.channel)
        }
        Call::OpenChannel(c, _) | Call::Channel(c, _) | Call::World(c, _) => Some(c),
        Call::Key(k, _) => owners.get(&k).copied(),
        Call::OpenSelector(_) | Call::Selector(..) => None,
    };
    steps.iter().map(channel_of).collect()
}
