//! Bringing a fault to light, before later steps wipe out its trace.

use nio_selector_model::{Answer, Call, KeyCall, KeyId, SelectorCall, SelectorId};

use super::{Author, Dice};
use crate::scenario::Verb::{self, *};

/// What there is to ask about a key and its channel.
const ABOUT_A_KEY: &[Verb] = &[Valid, Interest, Ready, Ready, Attachment, Registered, KeyFor];

/// The steps that show what `call` should have changed, or should have left alone.
fn telling_steps(call: Call) -> &'static [Verb] {
    match Verb::of(call) {
        _ if is_selection(call) => &[Selected, Ready, Ready, Keys, Registered],
        Register => &[Interest, Attachment, Ready, Keys, Selected, SelectNow],
        SetInterest | InterestOr | InterestAnd => &[Interest, Ready, Selected, SelectNow],
        Attach => &[Attachment],
        Cancel | CloseChannel => &[
            Valid,
            Keys,
            Selected,
            Registered,
            Attachment,
            KeyFor,
            SetBlocking,
            Register,
            PeerSeesEnd,
            SelectNow,
            Keys,
            PeerSeesEnd,
        ],
        FinishConnect => &[ChannelIsOpen, Valid, SelectNow],
        CloseSelector => &[Valid, Registered, ChannelIsOpen, Keys, Wakeup, SelectNow, KeyFor],
        Remove | IteratorRemove | Clear => &[Selected, Ready, SelectNow],
        SetBlocking => &[Register, SetBlocking],
        Wakeup | Interrupt | ClearInterrupt => &[Select],
        _ if matches!(call, Call::World(..)) => &[SelectNow, Ready],
        _ => &[],
    }
}

fn is_selection(call: Call) -> bool {
    use SelectorCall::*;
    matches!(call, Call::Selector(_, Select(..) | Join | CallbackReturn | CallbackThrow))
}

impl<D: Dice> Author<'_, D> {
    /// Writes the call, and with a chance of `curiosity` a look at its effects.
    pub(super) fn write_and_look(&mut self, call: Call, curiosity: usize) {
        let spends_wakeup = is_selection(call) && self.has_wakeup(call);
        if self.write(call).is_none_or(|answer| answer == Answer::Blocked) {
            return;
        }
        if self.dice.chance(curiosity) {
            self.look_after(call);
        }
        if self.dice.chance(if spends_wakeup { 50 } else { 10 }) && is_selection(call) {
            self.see_that_it_waits();
        }
    }

    fn has_wakeup(&self, call: Call) -> bool {
        matches!(call, Call::Selector(s, _) if self.state.selector(s).is_some_and(|s| s.wakeup))
    }

    pub(super) fn look_after(&mut self, call: Call) {
        if self.dice.chance(if is_selection(call) { 40 } else { 25 }) {
            self.turn_to_a_neighbour();
        }
        for &verb in telling_steps(call) {
            match verb {
                _ if self.dice.chance(if verb == SelectNow { 30 } else { 55 }) => {}
                SelectNow => self.write_any_selection(),
                _ => self.ask(verb),
            }
        }
    }

    /// Writes `verb` on the objects in focus, unless the scenario has seen all it could show.
    fn ask(&mut self, verb: Verb) {
        if let Some(call) = self.draw(verb, 100).filter(|&call| self.is_novel(call)) {
            self.write(call);
        }
    }

    /// Turns to a key that shares the channel in focus, or else the selector.
    fn turn_to_a_neighbour(&mut self) {
        let keys = self.cast.channel.and_then(|c| self.state.channel(c)).map(|c| c.keys.values());
        match keys.into_iter().flatten().find(|&&k| Some(k) != self.cast.key) {
            Some(&k) if self.dice.chance(70) => self.cast.turn_to(k, &self.state),
            _ => self.turn_to_any_key(),
        }
    }

    /// A selection in one of the forms that the scenario uses.
    pub(super) fn write_any_selection(&mut self) {
        let verb = self.dice.pick(&[SelectNow, SelectNow, Select, Select, SelectEach, SelectFor]);
        self.write_first(&[if self.temperament.uses(verb) { verb } else { SelectNow }, SelectNow]);
    }

    /// Takes away the interest in what the last selection found, and selects again. Only a
    /// selection that must wait can show a stray wakeup or event.
    pub(super) fn see_that_it_waits(&mut self) {
        let Some(selector) = self.cast.selector.and_then(|s| self.state.selector(s)) else {
            return;
        };
        let hush = |&k: &KeyId| {
            let key =
                self.state.key(k).filter(|key| key.valid && key.interest.intersects(key.ready))?;
            Some(Call::Key(k, KeyCall::SetInterest(key.interest - key.ready)))
        };
        let changes: Vec<_> = selector.keys.iter().filter_map(hush).take(4).collect();
        if selector.open && changes.len() < 4 {
            changes.into_iter().for_each(|change| drop(self.write(change)));
            self.write_on_focus(if self.temperament.expiries > 0 { SelectFor } else { Select });
        }
    }

    /// Ends with a look at each selector and a few keys, for faults that left a lasting trace.
    pub(super) fn look_back(&mut self) {
        for s in (0..self.cast.selectors).map(SelectorId) {
            self.cast.selector = Some(s);
            self.write_first(&[CallbackReturn, Join]);
            [Keys, Selected].into_iter().for_each(|verb| self.ask(verb));
        }
        if self.temperament.expiries > 0 {
            self.see_that_it_waits();
        }
        // Closing has most to get wrong when it meets all that a scenario has built up.
        if self.dice.chance(25) {
            let verb = self.dice.pick(&[CloseSelector, CloseSelector, CloseChannel]);
            if let Some(call) = self.draw(verb, 100) {
                self.write_and_look(call, 100);
            }
        }
        for _ in 0..self.cast.keys.min(3) {
            let verb = self.dice.pick(ABOUT_A_KEY);
            self.draw(verb, 0).map(|call| self.write(call));
        }
    }
}
