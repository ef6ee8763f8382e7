//! Where OpenJDK departs from the specification: quirks, and profiles made of them.

use strum::{Display, EnumMessage, EnumString, VariantArray};

/// A named departure from the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)] //
#[derive(Display, EnumString, EnumMessage, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Quirk {
    /// A kernel event that maps to no operation ends a selection with 0, so event loops spin,
    /// and empties the key's ready set wherever it would be replaced.
    EmptyReturn,
    /// On an error or hang-up a selected key's ready set becomes its interest set, and earlier
    /// bits are lost.
    HangupOverwritesReady,
    /// Events are translated with the interest set as it is when the kernel answers, not as the
    /// selection took it.
    LiveInterest,
    /// `register` on a cancelled key replaces the attachment before it fails.
    FailedRegisterAttaches,
    /// A socket that is closed in blocking mode may hide its end from the peer until its cancelled
    /// keys are deregistered. JDK 17 to 25 do so, and 11 does not.
    LateEndOfStream,
    /// One selection handles at most 1,024 events (8,192 on JDK 8), the wakeup among them.
    BatchLimit,
    /// A selected key's ready set is replaced instead of added to.
    ReadyReplaced,
    /// `register` of a new key waits for a blocked selection to end.
    RegisterWaits,
    /// A timeout is cut to its low 32 bits.
    TimeoutTruncated,
}

impl Quirk {
    /// What happens.
    pub fn sentence(self) -> String {
        self.get_documentation().unwrap_or_default().trim().replace('\n', " ")
    }
}

/// Whose behaviour is expected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Profile {
    /// What the Javadoc promises, completed by OpenJDK's custom where it is silent.
    #[default]
    Spec,
    /// OpenJDK 11 to 25.
    Jdk,
    /// OpenJDK 8.
    Jdk8,
}

impl Profile {
    /// The quirks that make up the profile.
    pub fn quirks(self) -> &'static [Quirk] {
        use Quirk::*;
        match self {
            Profile::Spec => &[],
            Profile::Jdk => &[
                EmptyReturn,
                HangupOverwritesReady,
                LiveInterest,
                FailedRegisterAttaches,
                LateEndOfStream,
                BatchLimit,
            ],
            Profile::Jdk8 => &[
                EmptyReturn,
                HangupOverwritesReady,
                LiveInterest,
                BatchLimit,
                ReadyReplaced,
                RegisterWaits,
                TimeoutTruncated,
            ],
        }
    }
}

/// The parameters of the model: a set of quirks, and whose habits settle the open choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    habits: Profile,
    quirks: u32,
}

impl Dialect {
    /// Exactly these quirks, with the habits of a profile.
    pub fn new(habits: Profile, quirks: &[Quirk]) -> Self {
        Self { habits, quirks: quirks.iter().map(|&quirk| 1 << quirk as u32).sum() }
    }

    /// Whether the quirk is switched on.
    pub fn has(self, quirk: Quirk) -> bool {
        self.quirks & (1 << quirk as u32) != 0
    }

    /// The profile whose selector's way comes first in each open choice.
    pub fn habits(self) -> Profile {
        self.habits
    }

    /// The most events that one selection handles.
    pub(crate) fn batch_limit(self) -> usize {
        match (self.has(Quirk::BatchLimit), self.habits) {
            (false, _) => usize::MAX,
            (true, Profile::Jdk8) => 8192,
            (true, _) => 1024,
        }
    }
}

impl From<Profile> for Dialect {
    fn from(profile: Profile) -> Self {
        Self::new(profile, profile.quirks())
    }
}
