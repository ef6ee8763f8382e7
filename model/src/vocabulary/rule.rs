//! Rules: named, cited sentences. Each is declared beside the code that applies it.

use std::fmt;
use std::hash::{Hash, Hasher};

/// One sentence of the specification.
#[derive(Clone, Copy)]
pub struct Rule(pub(crate) &'static Text);

pub(crate) struct Text {
    pub(crate) id: &'static str,
    pub(crate) sentence: &'static str,
    pub(crate) source: Source,
}

/// What a rule rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The Javadoc of this class or method promises it.
    Documented(&'static str),
    /// The Javadoc is silent, and OpenJDK behaves so.
    Customary,
    /// Nothing settles it, so each of the ways that the rule names is allowed.
    Open,
}

impl Rule {
    /// The stable name, such as `select.count`.
    pub fn id(self) -> &'static str {
        self.0.id
    }

    /// The part of the name before the dot.
    pub fn chapter(self) -> &'static str {
        self.0.id.split_once('.').map_or(self.0.id, |(chapter, _)| chapter)
    }

    /// What the rule says.
    pub fn sentence(self) -> &'static str {
        self.0.sentence.trim_start()
    }

    /// What it rests on.
    pub fn source(self) -> Source {
        self.0.source
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self.0, hasher);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Source::Documented(place) => write!(f, "documented: {place}"),
            Source::Customary => f.write_str("customary"),
            Source::Open => f.write_str("open choice"),
        }
    }
}

/// Declares a file's rules, with each doc comment as the sentence, and lists them in `RULES`.
macro_rules! rules {
    ($($(#[doc = $line:literal])+ $name:ident = $id:literal, $source:expr;)+) => {
        $(
            $(#[doc = $line])+
            pub(crate) static $name: $crate::Rule = {
                use $crate::{Source::*, vocabulary::rule::Text};
                static TEXT: Text = Text { id: $id, sentence: concat!($($line),+), source: $source };
                $crate::Rule(&TEXT)
            };
        )+
        pub(crate) static RULES: &[$crate::Rule] = &[$($name),+];
    };
}
pub(crate) use rules;
