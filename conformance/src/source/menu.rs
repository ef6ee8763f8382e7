//! The legal steps of a state.

use nio_selector_model::{Call, Quirk, Race, State};

use crate::judge::stall;
use crate::subject::{Abilities, Feature};

/// What a generated scenario may do next: what is legal, supported by the subject, and quick.
#[derive(Clone, Copy)]
pub struct Menu<'a> {
    /// The state that the steps so far have led to.
    pub state: &'a State,
    /// What the subject supports.
    pub abilities: &'a Abilities,
}

impl Menu<'_> {
    /// Whether the call is on the menu.
    pub fn offers(self, call: Call) -> bool {
        self.state.permits(call).is_ok()
            && self.abilities.has(Feature::of(call, self.state))
            && stall(self.state, call).is_none()
    }

    /// Whether the race is on the menu.
    pub fn offers_race(self, race: &Race) -> bool {
        // Where a registration waits for a selection, the race would never be over.
        let may_hang = |call| {
            matches!(call, Call::Register(_)) && self.state.dialect().has(Quirk::RegisterWaits)
        };
        self.abilities.has(Feature::Race)
            && race.calls().all(|call| self.offers(call) && !may_hang(call))
            && self.state.permits_race(race).is_ok()
    }
}
