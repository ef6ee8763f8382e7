//! What a step changed in the selectors and keys, found without looking at all of them.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Formatter};

use itertools::Itertools;
use nio_selector_model::{
    Action, Activity, Call, ChannelCall, Key, KeyId, Object, Selector, SelectorCall, SelectorId,
    State,
};

use crate::scenario::{Names, Show, Step, Verb};

/// A larger set is shown by its first keys and its size.
const MAX_SHOWN_KEYS: usize = 20;

/// What was last said of each selector and key.
#[derive(Default)]
pub(super) struct Changes {
    selectors: HashMap<SelectorId, String>,
    keys: HashMap<KeyId, Key>,
    /// The selectors with a selection in progress, which any step may end.
    busy: HashMap<SelectorId, Activity>,
    /// The keys that each selector and channel ever had, as a closed one may have let them go.
    members: HashMap<Object, Vec<KeyId>>,
}

impl Changes {
    /// A line for each selector and key that is not as it was before `step`.
    pub(super) fn write(
        &mut self,
        f: &mut Formatter,
        step: &Step,
        state: &State,
        names: &Names,
    ) -> fmt::Result {
        for object in self.suspects(step, state) {
            let text = match object {
                Object::Selector(s) => state.selector(s).and_then(|it| self.selector(s, it, names)),
                Object::Key(k) => state.key(k).and_then(|it| self.key(k, it, names)),
                Object::Channel(_) => None,
            };
            text.iter().try_for_each(|text| writeln!(f, "    {}: {text}", names.of(object)))?;
        }
        Ok(())
    }

    /// The objects that `step` may have changed.
    fn suspects(&self, step: &Step, state: &State) -> BTreeSet<Object> {
        use SelectorCall::{CallbackReturn, CallbackThrow, Close, Join, Select};
        let mut suspects: BTreeSet<_> = step.calls().flat_map(Verb::objects).collect();
        let channels = step.calls().filter_map(|call| state.channel(state.channel_in(call)?));
        suspects.extend(
            channels.flat_map(|it| &it.keys).flat_map(|(&s, &k)| [Object::from(s), k.into()]),
        );

        let has_moved = |(s, was): &(&SelectorId, &Activity)| {
            state.selector(**s).is_some_and(|selector| selector.activity() != **was)
        };
        let mut swept = self.busy.iter().filter(has_moved).map(|(&s, _)| s).collect_vec();
        for call in step.calls() {
            match call {
                Call::Selector(s, Select(..) | Join | CallbackReturn | CallbackThrow) => {
                    swept.push(s)
                }
                Call::Selector(s, Close) => suspects.extend(self.members_of(s.into())),
                Call::Channel(c, ChannelCall::Close) | Call::World(c, Action::FinishConnect) => {
                    suspects.extend(self.members_of(c.into()))
                }
                Call::Key(k, _) => {
                    suspects.extend(state.key(k).map(|key| Object::from(key.selector)))
                }
                _ => {}
            }
        }
        for s in swept {
            let keys = state.selector(s).into_iter().flat_map(|selector| &selector.keys);
            suspects.extend(keys.map(|&k| Object::from(k)).chain([s.into()]));
        }
        suspects
    }

    fn members_of(&self, owner: Object) -> impl Iterator<Item = Object> {
        self.members.get(&owner).into_iter().flatten().map(|&k| k.into())
    }

    fn selector(&mut self, s: SelectorId, selector: &Selector, names: &Names) -> Option<String> {
        match selector.activity() {
            Activity::Idle => self.busy.remove(&s),
            activity => self.busy.insert(s, activity),
        };
        let text = describe_selector(selector, names);
        (self.selectors.insert(s, text.clone()).as_ref() != Some(&text)).then_some(text)
    }

    fn key(&mut self, k: KeyId, key: &Key, names: &Names) -> Option<String> {
        let before = self.keys.insert(k, key.clone());
        if before.is_none() {
            for owner in [key.selector.into(), key.channel.into()] {
                self.members.entry(owner).or_default().push(k);
            }
        }
        (before.as_ref() != Some(key)).then(|| describe_key(key, names))
    }
}

fn describe_set(keys: &BTreeSet<KeyId>, names: &Names) -> String {
    let shown = keys.iter().take(MAX_SHOWN_KEYS).map(|&k| names.of(k.into())).format(" ");
    match keys.len() {
        ..=MAX_SHOWN_KEYS => format!("{{{shown}}}"),
        size => format!("{{{shown} …}} ({size} in all)"),
    }
}

fn describe_selector(selector: &Selector, names: &Names) -> String {
    let sets = [
        ("keys", &selector.keys),
        ("selected", &selector.selected),
        ("cancelled", &selector.cancelled),
    ]
    .map(|(label, keys)| format!("{label} {}", describe_set(keys, names)));
    let activity = selector.activity();
    let flags = [
        (!selector.open, "closed"),
        (selector.wakeup, "wakeup pending"),
        (selector.interrupted, "thread interrupted"),
        (activity == Activity::Blocked, "selection blocked"),
        (activity == Activity::Ended, "selection ended"),
        (activity == Activity::InCallback, "inside a callback"),
    ];
    sets.iter()
        .map(String::as_str)
        .chain(flags.iter().filter(|(on, _)| *on).map(|(_, flag)| *flag))
        .join(", ")
}

fn describe_key(key: &Key, names: &Names) -> String {
    let mut parts = vec![
        format!("interest {}", key.interest.show(names)),
        format!("ready {}", key.ready.show(names)),
    ];
    parts.extend(key.attachment.map(|attachment| format!("attachment {}", attachment.0)));
    parts.extend((!key.valid).then(|| "invalid".to_owned()));
    parts.join(", ")
}
