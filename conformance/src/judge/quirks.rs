//! Recognising OpenJDK's quirks in a wrong answer.

use nio_selector_model::{Dialect, Profile, Quirk};
use strum::VariantArray;

use super::{Exchange, Judge};

/// The fewest quirks that, added to `profile`, would make all these answers right. Empty if no JDK
/// behaves so.
pub fn quirks_behind(profile: Profile, exchanges: &[Exchange]) -> Vec<Quirk> {
    let explains = |habits: Profile, extra: &[Quirk]| {
        let mut judge = Judge::new(Dialect::new(habits, &[profile.quirks(), extra].concat()));
        exchanges.iter().all(|Exchange { step, answer }| {
            judge.permits(step).is_ok() && judge.hear(step, answer).is_ok()
        })
    };
    let is_new = |quirk: &Quirk| !profile.quirks().contains(quirk);
    let mut singles = Quirk::VARIANTS.iter().copied().filter(is_new);
    if let Some(quirk) = singles.find(|&quirk| explains(profile, &[quirk])) {
        return vec![quirk];
    }
    for jdk in [Profile::Jdk, Profile::Jdk8] {
        let mut needed: Vec<_> = jdk.quirks().iter().copied().filter(is_new).collect();
        if !needed.is_empty() && explains(jdk, &needed) {
            for quirk in needed.clone() {
                let fewer: Vec<_> =
                    needed.iter().copied().filter(|&other| other != quirk).collect();
                if explains(jdk, &fewer) {
                    needed = fewer;
                }
            }
            return needed;
        }
    }
    Vec::new()
}
