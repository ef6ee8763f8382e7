//! Writing steps, results and scenarios in canonical form.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use nio_selector_model::{Answer, Attachment, Call, Object, Ops, Profile, Span};

use super::{Line, Names, Operand, Scenario, Slot, Step, Verb};

/// A piece of the language, which needs the scenario's names to be written.
pub trait Show {
    /// Writes it.
    fn write(&self, names: &Names, f: &mut Formatter) -> fmt::Result;

    /// It, ready for `format!`.
    fn show(&self, names: &Names) -> impl Display {
        fmt::from_fn(move |f| self.write(names, f))
    }
}

impl Display for Scenario {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.profile != Profile::Spec {
            writeln!(f, "profile {}", self.profile)?;
        }
        self.lines.iter().try_for_each(|line| writeln!(f, "{}", line.show(&self.names)))
    }
}

impl Show for Line {
    fn write(&self, names: &Names, f: &mut Formatter) -> fmt::Result {
        self.step.write(names, f)?;
        if self.expected.is_empty() {
            Ok(())
        } else {
            write!(f, " => {}", self.expected.show(names))
        }
    }
}

impl Show for Step {
    fn write(&self, names: &Names, f: &mut Formatter) -> fmt::Result {
        match self {
            Step::Call(call) => call.write(names, f),
            Step::Race(race) => write!(f, "race {}", threads(&race.0, names)),
        }
    }
}

impl Show for Call {
    fn write(&self, names: &Names, f: &mut Formatter) -> fmt::Result {
        let (verb, operands) = Verb::split(*self);
        f.write_str(verb.word())?;
        verb.slots().iter().zip(operands).try_for_each(|pair| match pair {
            (Slot::OptionalAttachment, Operand::Attachment(None)) => Ok(()),
            (_, operand) => write!(f, " {}", operand.show(names)),
        })
    }
}

impl Show for Operand {
    fn write(&self, names: &Names, f: &mut Formatter) -> fmt::Result {
        match *self {
            Operand::Object(object) => names.of(object).fmt(f),
            Operand::Kind(kind) => kind.fmt(f),
            Operand::Ops(ops) => ops.write(names, f),
            Operand::Attachment(None) => f.write_str("none"),
            Operand::Attachment(Some(Attachment(number))) => number.fmt(f),
            Operand::Millis(millis) => millis.fmt(f),
            Operand::Flag(flag) => flag.fmt(f),
        }
    }
}

impl Show for Ops {
    fn write(&self, _: &Names, f: &mut Formatter) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("none");
        }
        write!(f, "{}", self.iter_names().map(|(name, _)| name).format("|"))
    }
}

impl Show for Answer {
    fn write(&self, names: &Names, f: &mut Formatter) -> fmt::Result {
        let key = |k| names.of(Object::Key(k));
        match self {
            Answer::Ok => f.write_str("ok"),
            Answer::Count(count) => count.fmt(f),
            Answer::Bool(flag) => flag.fmt(f),
            Answer::Ops(ops) => ops.write(names, f),
            Answer::Key(None) => f.write_str("none"),
            Answer::Key(Some(k)) => key(*k).fmt(f),
            Answer::Channel(c) => names.of(Object::Channel(*c)).fmt(f),
            Answer::Selector(s) => names.of(Object::Selector(*s)).fmt(f),
            Answer::Attachment(attachment) => Operand::Attachment(*attachment).write(names, f),
            Answer::Keys(keys) => write!(f, "{{{}}}", keys.iter().map(|&k| key(k)).format(" ")),
            Answer::Seen(seen) => {
                let items = seen.iter().format_with(" ", |(k, ops), f| {
                    f(&format_args!("{}:{}", key(*k), ops.show(names)))
                });
                write!(f, "{{{items}}}")
            }
            Answer::Blocked => f.write_str("blocked"),
            Answer::Timeout => f.write_str("timeout"),
            Answer::Failed(failure) => write!(f, "!{failure}"),
            Answer::History(history) => threads(&history.0, names).fmt(f),
        }
    }
}

/// Alternatives.
impl Show for [Answer] {
    fn write(&self, names: &Names, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}", self.iter().map(|answer| answer.show(names)).format(" or "))
    }
}

impl Show for Span {
    fn write(&self, names: &Names, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}@{}-{}", self.answer.show(names), self.called, self.returned)
    }
}

fn threads<T: Show>(threads: &[Vec<T>], names: &Names) -> impl Display {
    threads
        .iter()
        .map(|items| items.iter().map(|item| item.show(names)).format(" ; "))
        .format(" || ")
}
