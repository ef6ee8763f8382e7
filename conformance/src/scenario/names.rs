//! What a scenario calls its selectors, channels and keys.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use nio_selector_model::{ChannelId, KeyId, Object, SelectorId};

use super::tokens::{Parsed, Tokens, quote};

/// The one namespace of a scenario.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Names {
    /// `s1`, `c1`, `k1` and so on.
    #[default]
    Numbered,
    /// Names that somebody chose.
    Given(Arc<Glossary>),
}

/// Names and their objects, both ways round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glossary {
    objects: HashMap<Box<str>, Object>,
    words: [Vec<Box<str>>; 3],
}

/// The three sorts of object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Sort {
    Selector,
    Channel,
    Key,
}

impl Sort {
    pub(crate) const ALL: [Sort; 3] = [Sort::Selector, Sort::Channel, Sort::Key];

    /// An object's sort and number.
    pub(crate) fn of(object: Object) -> (Sort, u32) {
        match object {
            Object::Selector(SelectorId(n)) => (Sort::Selector, n),
            Object::Channel(ChannelId(n)) => (Sort::Channel, n),
            Object::Key(KeyId(n)) => (Sort::Key, n),
        }
    }

    pub(crate) fn object(self, number: u32) -> Object {
        match self {
            Sort::Selector => Object::Selector(SelectorId(number)),
            Sort::Channel => Object::Channel(ChannelId(number)),
            Sort::Key => Object::Key(KeyId(number)),
        }
    }

    fn initial(self) -> char {
        ['s', 'c', 'k'][self as usize]
    }
}

impl Names {
    /// The number of an object that a subject mentions and the scenario never named.
    pub const STRANGER: u32 = u32::MAX;

    /// A namespace with nothing in it yet.
    pub fn empty() -> Self {
        Names::Given(Arc::default())
    }

    /// The object called `word`.
    pub fn find(&self, word: &str) -> Option<Object> {
        match self {
            Names::Given(glossary) => glossary.objects.get(word).copied(),
            Names::Numbered => Sort::ALL.into_iter().find_map(|sort| {
                let number: u32 = word.strip_prefix(sort.initial())?.parse().ok()?;
                Some(sort.object(number.checked_sub(1)?))
            }),
        }
    }

    /// What `object` is called.
    pub fn of(&self, object: Object) -> impl fmt::Display {
        let (sort, number) = Sort::of(object);
        let given =
            self.glossary().and_then(|glossary| glossary.words[sort as usize].get(number as usize));
        fmt::from_fn(move |f| match given {
            Some(word) => f.write_str(word),
            None if number == Self::STRANGER => write!(f, "unknown-{sort}"),
            None => write!(f, "{}{}", sort.initial(), number + 1),
        })
    }

    /// Reads the name of an object of `sort`.
    pub(super) fn read(&self, sort: Sort, tokens: &mut Tokens) -> Parsed<Object> {
        let word = tokens.word("a name")?;
        match self.find(word).map(|object| (object, Sort::of(object).0)) {
            Some((object, actual)) if actual == sort => Ok(object),
            Some((_, actual)) => {
                Err(tokens.error(format!("{} is a {actual}, not a {sort}", quote(word))))
            }
            None => {
                Err(tokens.error(format!("{} is not bound: no earlier step names it", quote(word))))
            }
        }
    }

    /// Gives a new name to the next object of `sort`. A known name keeps its meaning.
    pub(super) fn introduce(&mut self, word: &str, sort: Sort) {
        if let (None, Names::Given(glossary)) = (self.find(word), &mut *self) {
            let glossary = Arc::make_mut(glossary);
            let words = &mut glossary.words[sort as usize];
            glossary.objects.insert(word.into(), sort.object(words.len() as u32));
            words.push(word.into());
        }
    }

    fn glossary(&self) -> Option<&Glossary> {
        match self {
            Names::Given(glossary) => Some(glossary),
            Names::Numbered => None,
        }
    }
}
