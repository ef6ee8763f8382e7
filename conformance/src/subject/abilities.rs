//! Which steps and kinds a subject has.

use itertools::Itertools;
use nio_selector_model::{Call, Kind, State};
use strum::VariantArray;

use crate::scenario::{Slot, Step, Verb};

/// Something that a subject may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    /// A verb, on a kind of channel if it concerns a channel or a key.
    Call(Verb, Option<Kind>),
    /// The step `race`.
    Race,
}

impl Feature {
    /// Every feature, with those that others build on first.
    pub fn all() -> impl Iterator<Item = Feature> {
        Verb::ALL.iter().flat_map(|&verb| Feature::of_verb(verb)).chain([Feature::Race])
    }

    fn of_verb(verb: Verb) -> Vec<Feature> {
        if !verb.slots().iter().any(|slot| matches!(slot, Slot::Channel | Slot::Key | Slot::Kind)) {
            return vec![Feature::Call(verb, None)];
        }
        let kinds = Kind::VARIANTS
            .iter()
            .filter(|kind| verb.action().is_none_or(|action| kind.has(action)));
        kinds.map(|&kind| Feature::Call(verb, Some(kind))).collect()
    }

    /// The feature that a legal call uses.
    pub fn of(call: Call, state: &State) -> Feature {
        let kind = match call {
            Call::OpenChannel(_, kind) => Some(kind),
            _ => {
                state.channel_in(call).and_then(|c| state.channel(c)).map(|channel| channel.kind())
            }
        };
        Feature::Call(Verb::of(call), kind)
    }

    fn index(self) -> usize {
        match self {
            Feature::Race => 0,
            Feature::Call(verb, kind) => {
                1 + verb as usize * (Kind::VARIANTS.len() + 1)
                    + kind.map_or(0, |kind| kind as usize + 1)
            }
        }
    }
}

/// The features that a subject has. The default has them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    lacking: Vec<bool>,
}

impl Abilities {
    /// Whether the subject has `feature`.
    pub fn has(&self, feature: Feature) -> bool {
        self.lacking.get(feature.index()) != Some(&true)
    }

    /// Notes that it does not.
    pub fn remove(&mut self, feature: Feature) {
        self.lacking.resize(self.lacking.len().max(feature.index() + 1), false);
        self.lacking[feature.index()] = true;
    }

    /// The kinds of channel that it can open.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::VARIANTS
            .iter()
            .copied()
            .filter(|&kind| self.has(Feature::Call(Verb::OpenChannel, Some(kind))))
    }

    /// A step of a built-in scenario, moved to Unix sockets if the subject has no TCP.
    pub fn adapt(&self, step: &Step) -> Step {
        step.map(|call| match call {
            Call::OpenChannel(c, kind) if !self.kinds().contains(&kind) => Call::OpenChannel(
                c,
                match kind {
                    Kind::Tcp => Kind::Unix,
                    Kind::Listener => Kind::UnixListener,
                    other => other,
                },
            ),
            other => other,
        })
    }

    /// What it lacks, in few words: whole kinds, whole verbs, and verbs on some kinds.
    pub fn lacks(&self) -> Vec<String> {
        let kinds = Kind::VARIANTS.iter().filter(|kind| !self.kinds().contains(kind));
        let verbs = Verb::ALL.iter().filter_map(|&verb| {
            let usable = |feature: &Feature| match *feature {
                Feature::Call(_, Some(kind)) => self.kinds().contains(&kind),
                _ => true,
            };
            let (has, lacks): (Vec<_>, Vec<_>) = Feature::of_verb(verb)
                .into_iter()
                .filter(usable)
                .partition(|&feature| self.has(feature));
            let on = lacks.iter().filter_map(|feature| match feature {
                Feature::Call(_, kind) => *kind,
                Feature::Race => None,
            });
            match (has.is_empty(), lacks.is_empty()) {
                (_, true) => None,
                (true, _) => Some(verb.usage()),
                _ => Some(format!("{} on {}", verb.usage(), on.format("/"))),
            }
        });
        let race = (!self.has(Feature::Race)).then(|| "race".to_owned());
        kinds.map(|kind| format!("channel {kind}")).chain(verbs).chain(race).collect()
    }
}
