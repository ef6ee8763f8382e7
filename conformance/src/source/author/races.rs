//! Writing a scenario around a race.

use nio_selector_model::{Call, ChannelId, KeyId, Object, Race, SelectorCall, SelectorId};

use super::{Author, Dice};
use crate::scenario::{Operand, Step, Verb};
use crate::subject::{Feature, follow};

/// What a selecting thread does.
const SELECTING: &[Verb] = {
    use Verb::*;
    &[Select, Select, Select, Select, SelectNow, SelectNow, ClearInterrupt, SetInterest, Cancel]
};

/// What the other threads do. A race takes all its steps from a few of these, so that they meet.
const MEDDLING: &[Verb] = {
    use Verb::*;
    &[
        Wakeup,
        Wakeup,
        Wakeup,
        Interrupt,
        Register,
        Register,
        Register,
        SetInterest,
        SetInterest,
        InterestOr,
        InterestAnd,
        Cancel,
        Cancel,
        CloseChannel,
        CloseChannel,
        CloseSelector,
        PeerSend,
        PeerSend,
        SelectNow,
        Interest,
        Valid,
        ChannelIsOpen,
        SelectorIsOpen,
    ]
};

impl<D: Dice> Author<'_, D> {
    pub(super) fn write_race(&mut self) {
        let temperament = &mut self.temperament;
        (temperament.channels, temperament.selectors) =
            (temperament.channels.min(3), temperament.selectors.min(2));
        temperament.expiries = 0;
        self.open();
        // A selector may treat keys differently once they have been through several selections.
        let longest = self.dice.pick(&[4, 4, 12]);
        for _ in 0..self.dice.between(0, longest) {
            let verb = self.dice.pick(&[
                Verb::SelectNow,
                Verb::SelectNow,
                Verb::Clear,
                Verb::PeerSend,
                Verb::SetInterest,
                Verb::Select,
                Verb::OpenChannel,
            ]);
            self.write_verb(verb);
        }
        if let Some(race) = (0..20).find_map(|_| self.draw_race()) {
            let race = Step::Race(race);
            follow(&mut self.state, &race);
            self.steps.push(race);
            self.inspect();
        }
    }

    fn draw_race(&mut self) -> Option<Race> {
        let threads = self.dice.pick(&[2, 2, 2, 2, 3, 3, 4]);
        let theme = [(); 3].map(|()| self.dice.pick(MEDDLING));
        let selecting = self.dice.chance(75);
        let mut race = Race(Vec::new());
        for thread in 0..threads {
            let verbs = if thread == 0 && selecting { SELECTING } else { &theme };
            let length = self.dice.between(1, if threads == 2 { 3 } else { 2 });
            let calls = (0..4 * length).filter_map(|_| {
                let verb = self.dice.pick(verbs);
                let call = self.draw(verb, 60).filter(|&call| self.menu().offers(call))?;
                self.cast.keys += u32::from(verb == Verb::Register);
                Some(call)
            });
            race.0.push(calls.take(length).collect());
        }
        self.menu().offers_race(&race).then_some(race)
    }

    /// Looks at all that the race may have left wrong. How it ended is not known here, so these
    /// steps are not put to the menu: a run passes over those that turn out to be illegal.
    fn inspect(&mut self) {
        let on_keys =
            |verbs: &'static [Verb], keys| (0..keys).flat_map(move |k| calls_on(verbs, KeyId(k)));
        let mut calls: Vec<_> = on_keys(&[Verb::Valid, Verb::Interest], self.cast.keys).collect();
        for s in (0..self.cast.selectors).map(SelectorId) {
            calls.extend(
                [SelectorCall::Join, SelectorCall::Keys].map(|call| Call::Selector(s, call)),
            );
            if self.dice.chance(50) {
                calls.extend(
                    [SelectorCall::Wakeup, SelectorCall::Join].map(|call| Call::Selector(s, call)),
                );
            }
            let select = self.dice.pick(&[Verb::Select, Verb::SelectNow]);
            calls.extend(calls_on(
                &[Verb::Selected, Verb::Clear, Verb::ClearInterrupt, select, Verb::Keys],
                s,
            ));
        }
        calls.extend(on_keys(&[Verb::Ready], self.cast.keys));
        calls.extend(
            (0..self.cast.channels).flat_map(|c| calls_on(&[Verb::Registered], ChannelId(c))),
        );
        let supported = |&call: &Call| self.abilities.has(Feature::of(call, &self.state));
        self.steps.extend(calls.into_iter().filter(supported).map(Step::Call));
    }
}

fn calls_on(verbs: &[Verb], object: impl Into<Object>) -> impl Iterator<Item = Call> {
    let operands = [Operand::Object(object.into())];
    verbs.iter().filter_map(move |verb| verb.with(&operands))
}
