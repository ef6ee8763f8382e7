//! Replaying known failures, to see which of them still fail.

use super::KnownFailures;
use super::entry::Entry;
use crate::campaign::{Excuse, Finding, Origin, Runner, Signature};
use crate::judge::{Ending, Mode};
use crate::scenario::FileError;
use crate::subject::Breakdown;

/// How often an entry is replayed at most. Even without a race, a wrong answer may depend on the
/// order of a hash set.
const TRIES: usize = 50;
const RACE_TRIES: usize = 2000;

/// What became of one known failure.
#[derive(Debug)]
pub struct Review {
    /// The entry's signature.
    pub signature: Signature,
    /// What its replays showed.
    pub fate: Fate,
    /// Its place in the file, with its fate in words.
    pub remark: FileError,
    needs_race: bool,
}

/// What the replays of a known failure showed.
#[derive(Debug)]
pub enum Fate {
    /// It still fails.
    Confirmed(Finding),
    /// It has a race that did not fail this time, which does not show that it never will.
    Unseen,
    /// It is stale: the subject answers rightly.
    Fixed,
    /// It is stale: the subject fails in another way.
    Changed(Finding),
    /// It is stale: the subject lacks one of its steps.
    Unsupported,
}

impl Review {
    /// Whether the entry no longer says what the subject does.
    pub fn is_stale(&self) -> bool {
        !matches!(self.fate, Fate::Confirmed(_) | Fate::Unseen)
    }

    /// What the entry excuses in this run.
    pub fn excuse(&self) -> Option<Excuse> {
        // The replay's signature outranks the written one, as a later release may blame better.
        let signature = self.finding().map_or(&self.signature, |finding| &finding.signature);
        (!self.is_stale())
            .then(|| Excuse { signature: signature.clone(), needs_race: self.needs_race })
    }

    /// How the replay failed, if it did.
    pub fn finding(&self) -> Option<&Finding> {
        match &self.fate {
            Fate::Confirmed(finding) | Fate::Changed(finding) => Some(finding),
            _ => None,
        }
    }
}

impl KnownFailures {
    /// Replays every entry, in order.
    pub fn review(&self, runner: &mut Runner) -> Result<Vec<Review>, Breakdown> {
        let review = |entry: &Entry| {
            let fate = self.replay(entry, runner)?;
            let (file, signature) = (&self.file, entry.signature.clone());
            let words = format!("`{signature}` {}", in_words(&fate, entry));
            let remark = FileError::at(&file.path, &file.text, entry.heading.clone(), words);
            Ok(Review { signature, fate, remark, needs_race: entry.scenario.has_race() })
        };
        self.entries.iter().map(review).collect()
    }

    fn replay(&self, entry: &Entry, runner: &mut Runner) -> Result<Fate, Breakdown> {
        let (tries, mut fate) = match entry.scenario.has_race() {
            true => (RACE_TRIES, Fate::Unseen),
            false => (TRIES, Fate::Fixed),
        };
        for _ in 0..tries {
            let played = runner.play(&entry.scenario, Mode::Loosely)?;
            if played.ending == Ending::Skipped {
                return Ok(Fate::Unsupported);
            }
            let origin = Origin::File(self.file.path.clone());
            match Finding::of(played, runner.launcher().profile, origin) {
                Some(finding) if entry.is_borne_out_by(&finding) => {
                    return Ok(Fate::Confirmed(finding));
                }
                // A race that goes wrong in a second way says nothing about the first.
                Some(finding) if entry.scenario.has_race() && finding.is_hang() => break,
                Some(_) if entry.scenario.has_race() => {}
                Some(finding) if finding.is_hang() => return Ok(Fate::Changed(finding)),
                Some(finding) => fate = Fate::Changed(finding),
                None => {}
            }
        }
        Ok(fate)
    }
}

fn in_words(fate: &Fate, entry: &Entry) -> String {
    match fate {
        Fate::Confirmed(_) => "still fails".to_owned(),
        Fate::Unseen => "did not show in its replays; delete it once its race is mended".to_owned(),
        Fate::Fixed => "is stale: the subject now answers rightly".to_owned(),
        Fate::Unsupported => "is stale: the subject lacks one of its steps".to_owned(),
        Fate::Changed(finding) => format!(
            "is stale: it now fails in another way ({})",
            finding.contrast(&entry.scenario.names)
        ),
    }
}
