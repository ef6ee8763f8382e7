//! What each call does. Every file opens with its rules and goes on to apply them.

mod blame;
mod cancel;
mod channel;
mod close;
mod culprit;
mod inquest;
mod io;
mod key;
mod refusal;
mod register;
mod selection;
mod sets;
mod wakeup;

use crate::state::{Choices, Effect, Stage, State};
use crate::{Call, ChannelCall, KeyCall, Rule, SelectorCall};

impl Rule {
    /// The whole specification, in reading order.
    pub fn all() -> impl Iterator<Item = Rule> {
        let before = [sets::RULES, register::RULES, key::RULES, cancel::RULES, channel::RULES];
        let after = [wakeup::RULES, close::RULES, io::RULES, refusal::RULES];
        before.into_iter().chain(selection::CHAPTERS).chain(after).flatten().copied()
    }

    /// The rule with this id.
    pub fn named(id: &str) -> Option<Rule> {
        Rule::all().find(|rule| rule.id() == id)
    }

    /// The rule by which calls that run at once all come to an end.
    pub fn of_hang() -> Rule {
        selection::HOLDS_NOBODY_UP
    }

    /// The rule that is judged when a scenario is over: nothing may be left behind.
    pub fn of_reset() -> Rule {
        close::RELEASES_ALL
    }
}

impl State {
    /// The first instant of a call, which leaves the rest in `effects`. `None` if it must wait.
    pub(crate) fn start(
        &mut self,
        call: Call,
        effects: &mut Vec<Effect>,
        choices: &mut Choices,
    ) -> Option<Stage> {
        let verdict = match call {
            Call::OpenSelector(s) => self.open_selector(s),
            Call::OpenChannel(c, kind) => self.open_channel(c, kind),
            Call::Register(registration) => self.register(registration, effects, choices),
            Call::World(c, action) => self.perform(c, action, effects, choices),

            Call::Selector(s, call) => match call {
                SelectorCall::Select(form, wait) => return self.select(s, form, wait),
                SelectorCall::Join => return Some(Stage::Awaiting(s)),
                SelectorCall::CallbackReturn => return Some(self.return_from_callback(s)),
                SelectorCall::CallbackThrow => self.throw_from_callback(s, choices),
                SelectorCall::Keys => self.key_set(s),
                SelectorCall::Selected => self.selected_set(s),
                SelectorCall::Clear => self.clear_selected(s),
                SelectorCall::Wakeup => self.wakeup(s),
                SelectorCall::Interrupt => self.interrupt(s),
                SelectorCall::ClearInterrupt => self.clear_interrupt(s),
                SelectorCall::Close => self.close_selector(s, effects),
                SelectorCall::IsOpen => self.selector_is_open(s),
            },

            Call::Key(k, call) => match call {
                KeyCall::SetInterest(ops) => self.set_interest(k, ops, effects, choices),
                KeyCall::InterestOr(ops) => self.interest_or(k, ops, effects, choices),
                KeyCall::InterestAnd(ops) => self.interest_and(k, ops, effects),
                KeyCall::Interest => self.interest(k),
                KeyCall::Ready => self.ready(k),
                KeyCall::Is(op) => self.test_ready(k, op),
                KeyCall::Valid => self.is_valid(k),
                KeyCall::Cancel => self.cancel(k, effects),
                KeyCall::Attach(attachment) => self.attach(k, attachment),
                KeyCall::Attachment => self.attachment(k),
                KeyCall::ChannelOf => self.channel_of(k),
                KeyCall::SelectorOf => self.selector_of(k),
                KeyCall::Remove | KeyCall::IteratorRemove => self.remove_selected(k),
                KeyCall::AddSelected | KeyCall::RemoveKey => self.tamper_with_sets(k),
            },

            Call::Channel(c, call) => match call {
                ChannelCall::Close => self.close_channel(c, effects),
                ChannelCall::IsOpen => self.channel_is_open(c),
                ChannelCall::Registered => self.is_registered(c),
                ChannelCall::KeyFor(s) => self.key_for(c, s),
                ChannelCall::SetBlocking(blocking) => self.set_blocking(c, blocking),
            },
        };
        Some(Stage::Decided(verdict))
    }

    /// A later instant of a call. It may leave one more.
    pub(crate) fn take_effect(&mut self, effect: Effect) -> Option<Effect> {
        match effect {
            Effect::Invalidate(k, rule) => return self.invalidate(k, rule),
            Effect::PostInterest(k) => self.post_interest(k),
            Effect::Enlist(k) => self.enlist(k),
            Effect::ReportClose(s) => self.report_close(s),
            Effect::Evict(k) => self.evict(k),
        }
        None
    }
}
