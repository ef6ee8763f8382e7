//! Each call of the scenario language, made on our selector.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use nio_selector::{Channel, Error, Interrupt, Result};
use nio_selector_model::{
    Answer, Call, ChannelCall, Failure, Form, KeyCall, Ops, SelectorCall, Wait,
};

use super::objects::{Key, Objects, Reply, Selector};
use super::worker::{Desk, Order};
use crate::subject::{complaint, illegal};

impl Objects {
    /// Makes a call on this thread. An interrupt comes with the handle of its target.
    pub(super) fn perform(&self, call: Call, interrupt: Option<Interrupt>) -> Reply {
        let result = match (call, interrupt) {
            (_, Some(thread)) => thread.interrupt().map(done),
            (Call::Register(call), _) => self.channels[&call.channel]
                .channel()
                .register(&self.selectors[&call.selector], real(call.interest), call.attachment)
                .map(|key| Reply::Key(Some(key))),
            (Call::Selector(s, call), _) => on_selector(&self.selectors[&s], call),
            (Call::Key(k, call), _) => self.on_key(&self.keys[&k], call).map(Reply::Plain),
            (Call::Channel(c, call), _) => self.on_channel(self.channels[&c].channel(), call),
            (Call::World(c, action), _) => self.channels[&c].perform(action).map(Reply::Plain),
            (Call::OpenSelector(_) | Call::OpenChannel(..), _) => Ok(illegal().into()),
        };
        result.unwrap_or_else(refused)
    }

    fn on_key(&self, key: &Key, call: KeyCall) -> Result<Answer> {
        let selector = || key.selector().ok_or(Error::ClosedSelector);
        Ok(match call {
            KeyCall::SetInterest(ops) => key.set_interest_ops(real(ops)).map(|()| Answer::Ok)?,
            KeyCall::InterestOr(ops) => Answer::Ops(modelled(key.interest_ops_or(real(ops))?)),
            KeyCall::InterestAnd(ops) => Answer::Ops(modelled(key.interest_ops_and(real(ops))?)),
            KeyCall::Interest => Answer::Ops(modelled(key.interest_ops()?)),
            KeyCall::Ready => Answer::Ops(modelled(key.ready_ops()?)),
            KeyCall::Is(Ops::READ) => Answer::Bool(key.is_readable()?),
            KeyCall::Is(Ops::WRITE) => Answer::Bool(key.is_writable()?),
            KeyCall::Is(Ops::CONNECT) => Answer::Bool(key.is_connectable()?),
            KeyCall::Is(_) => Answer::Bool(key.is_acceptable()?),
            KeyCall::Valid => Answer::Bool(key.is_valid()),
            KeyCall::Cancel => {
                key.cancel();
                Answer::Ok
            }
            KeyCall::Attach(attachment) => Answer::Attachment(key.attach(attachment)),
            KeyCall::Attachment => Answer::Attachment(*key.attachment()),
            KeyCall::ChannelOf => Answer::Channel(self.channel_id(key.channel())),
            KeyCall::SelectorOf => Answer::Selector(self.selector_id(key.selector())),
            KeyCall::Remove => Answer::Bool(selector()?.selected_keys()?.remove(key)),
            KeyCall::IteratorRemove => {
                let mut met = false;
                selector()?.selected_keys()?.retain(|other| {
                    met |= other == key;
                    other != key
                });
                Answer::Bool(met)
            }
            // The two views have no such methods, so there is no call to make.
            KeyCall::AddSelected | KeyCall::RemoveKey => Failure::Unsupported.into(),
        })
    }

    fn on_channel(&self, channel: &Channel, call: ChannelCall) -> Result<Reply> {
        match call {
            ChannelCall::Close => channel.close().map(done),
            ChannelCall::IsOpen => Ok(Answer::Bool(channel.is_open()).into()),
            ChannelCall::Registered => Ok(Answer::Bool(channel.is_registered()).into()),
            ChannelCall::KeyFor(s) => Ok(Reply::Key(channel.key_for(&self.selectors[&s]))),
            ChannelCall::SetBlocking(blocking) => channel.set_blocking(blocking).map(done),
        }
    }
}

fn on_selector(selector: &Selector, call: SelectorCall) -> Result<Reply> {
    match call {
        SelectorCall::Keys => Ok(Reply::Keys(selector.keys()?.iter().collect())),
        SelectorCall::Selected => Ok(Reply::Keys(selector.selected_keys()?.iter().collect())),
        SelectorCall::Clear => selector.selected_keys().map(|keys| keys.clear()).map(done),
        SelectorCall::Select(form @ (Form::Set | Form::Each), wait) => select(selector, form, wait),
        SelectorCall::Wakeup => selector.wakeup().map(done),
        SelectorCall::ClearInterrupt => Ok(Answer::Bool(Interrupt::take()).into()),
        SelectorCall::Close => selector.close().map(done),
        SelectorCall::IsOpen => Ok(Answer::Bool(selector.is_open()).into()),
        _ => Ok(illegal().into()),
    }
}

/// Whether the call gives a blocked selection no cause to stir.
pub(super) fn only_asks(call: Call) -> bool {
    use {
        ChannelCall::*,
        KeyCall::*,
        SelectorCall::{Join, Keys},
    };
    matches!(
        call,
        Call::Key(_, Interest | Ready | Is(_) | Valid | Attachment | ChannelOf | SelectorOf)
            | Call::Selector(_, Keys | Join | SelectorCall::IsOpen)
            | Call::Channel(_, IsOpen | Registered | KeyFor(_))
    )
}

pub(super) fn may_block(call: Call) -> bool {
    matches!(call, Call::Selector(_, SelectorCall::Select(_, Wait::Forever)))
}

fn select(selector: &Selector, form: Form, wait: Wait) -> Result<Reply> {
    let mut seen = Vec::new();
    let look = |key: &Key| seen.push(sighting(key));
    let timeout = match wait {
        Wait::Millis(millis) => Some((Instant::now(), Duration::from_millis(millis))),
        Wait::No | Wait::Forever => None,
    };
    let count = match (form, wait, timeout) {
        (Form::Set, _, Some((_, timeout))) => selector.select_timeout(timeout),
        (Form::Set, Wait::No, _) => selector.select_now(),
        (Form::Set, ..) => selector.select(),
        (_, _, Some((_, timeout))) => selector.select_each_timeout(timeout, look),
        (_, Wait::No, _) => selector.select_each_now(look),
        _ => selector.select_each(look),
    }?;
    Ok(match form {
        _ if count == 0
            && seen.is_empty()
            && timeout.is_some_and(|(start, timeout)| start.elapsed() >= timeout) =>
        {
            Answer::Timeout.into()
        }
        Form::Set => Answer::Count(count as u32).into(),
        _ => counted(count, seen),
    })
}

/// Runs a selection whose first callback replies at once, and then takes orders.
pub(super) fn pause_in_callback(selector: &Selector, desk: &Desk) -> Reply {
    struct Thrown;
    let (mut paused, mut later) = (false, Vec::new());
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        selector.select_each_now(|key| {
            if std::mem::replace(&mut paused, true) {
                return later.push(sighting(key));
            }
            desk.reply(Reply::Seen(vec![sighting(key)]));
            if let Order::Throw = desk.work() {
                panic::resume_unwind(Box::new(Thrown));
            }
        })
    }));
    match outcome {
        Ok(Ok(count)) => counted(count.wrapping_sub(paused.into()), later),
        Ok(Err(error)) => refused(error),
        Err(payload) if payload.is::<Thrown>() => done(()),
        Err(payload) => panic::resume_unwind(payload),
    }
}

fn sighting(key: &Key) -> (Key, Ops) {
    (key.clone(), key.ready_ops().map_or(Ops::empty(), modelled))
}

fn counted(count: usize, seen: Vec<(Key, Ops)>) -> Reply {
    if count == seen.len() { Reply::Seen(seen) } else { complaint("WrongCount").into() }
}

fn done((): ()) -> Reply {
    Answer::Ok.into()
}

fn refused(error: Error) -> Reply {
    Reply::Plain(Answer::Failed(match error {
        Error::IllegalArgument { .. } => Failure::IllegalArgument,
        Error::IllegalBlockingMode => Failure::IllegalBlockingMode,
        Error::IllegalState(_) => Failure::IllegalState,
        Error::ClosedChannel => Failure::ClosedChannel,
        Error::ClosedSelector => Failure::ClosedSelector,
        Error::CancelledKey => Failure::CancelledKey,
        _ => Failure::Io,
    }))
}

// Both sides use Java's bit values.
fn real(ops: Ops) -> nio_selector::Ops {
    nio_selector::Ops::from_bits_retain(ops.bits())
}

fn modelled(ops: nio_selector::Ops) -> Ops {
    Ops::from_bits_retain(ops.bits())
}
