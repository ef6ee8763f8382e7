//! Each call on a selector, a key or a channel, and each answer, in Java.

use itertools::Itertools;
use nio_selector_model::{
    Answer, Attachment, Call, ChannelCall, ChannelId, Failure, Form, KeyCall, KeyId, Object, Ops,
    Registration, SelectorCall, SelectorId, Wait,
};

use crate::scenario::{Names, Show};

/// A call as Java.
pub(super) struct Code {
    /// The call, for when its result does not matter.
    pub(super) plain: String,
    /// An expression that gives its result as text, unless it has none.
    value: Option<String>,
}

impl Code {
    pub(super) fn void(plain: String) -> Self {
        Self { plain, value: None }
    }

    pub(super) fn value(plain: String) -> Self {
        Self { value: Some(plain.clone()), plain }
    }

    /// A call whose result the helper `show` turns into text.
    pub(super) fn shown(show: &str, plain: String) -> Self {
        Self { value: Some(format!("{show}({plain})")), plain }
    }

    /// The call as a `Callable`.
    pub(super) fn lambda(&self) -> String {
        match &self.value {
            Some(value) => format!("() -> {value}"),
            None => format!("() -> {{ {}; return \"ok\"; }}", self.plain),
        }
    }
}

/// Programs always number their objects, so that no word of a scenario file becomes source code.
pub(super) fn name(object: Object) -> String {
    Names::Numbered.of(object).to_string()
}

pub(super) fn register(call: Registration) -> String {
    let (c, s) = (name(Object::Channel(call.channel)), name(Object::Selector(call.selector)));
    let attachment = call.attachment.map(|Attachment(n)| format!(", {n}")).unwrap_or_default();
    format!("{c}.register({s}, {}{attachment})", ops(call.interest))
}

/// A call on a selector. Those about its selecting thread go to the variable `s1Thread`.
pub(super) fn on_selector(s: SelectorId, call: SelectorCall) -> Code {
    let s = name(Object::Selector(s));
    match call {
        SelectorCall::Keys => Code::shown("namesOf", format!("{s}.keys()")),
        SelectorCall::Selected => Code::shown("namesOf", format!("{s}.selectedKeys()")),
        SelectorCall::Clear => Code::void(format!("{s}.selectedKeys().clear()")),
        SelectorCall::Select(form, wait) => selection(&s, form, wait),
        SelectorCall::Join => Code::value(format!("{s}Thread.join()")),
        SelectorCall::Wakeup => Code::void(format!("{s}.wakeup()")),
        SelectorCall::Interrupt => Code::void(format!("{s}Thread.interrupt()")),
        SelectorCall::ClearInterrupt => Code::value(format!("{s}Thread.run(Thread::interrupted)")),
        SelectorCall::Close => Code::void(format!("{s}.close()")),
        SelectorCall::IsOpen => Code::value(format!("{s}.isOpen()")),
        SelectorCall::CallbackReturn | SelectorCall::CallbackThrow => {
            unreachable!("these end a block, and are no call")
        }
    }
}

fn selection(s: &str, form: Form, wait: Wait) -> Code {
    let (method, millis) = match wait {
        Wait::No => ("selectNow", None),
        Wait::Millis(millis) => ("select", Some(format!("{millis}L"))),
        Wait::Forever => ("select", None),
    };
    let call = |action: Option<&str>| {
        format!("{s}.{method}({})", action.into_iter().chain(millis.as_deref()).format(", "))
    };
    let (plain, value) = match form {
        Form::Set => (call(None), call(None)),
        Form::Each => {
            (call(Some("key -> {}")), format!("callbacks(action -> {})", call(Some("action"))))
        }
        Form::Paused => (call(Some("key -> {}")), format!("firstCallback({s})")),
    };
    let value =
        millis.iter().fold(value, |value, millis| format!("timed({millis}, () -> {value})"));
    Code { plain, value: Some(value) }
}

/// A call on key `k` of selector `s`.
pub(super) fn on_key(k: KeyId, s: SelectorId, call: KeyCall) -> Code {
    let (k, s) = (name(Object::Key(k)), name(Object::Selector(s)));
    match call {
        KeyCall::SetInterest(bits) => Code::void(format!("{k}.interestOps({})", ops(bits))),
        KeyCall::InterestOr(bits) => {
            Code::shown("ops", format!("{k}.interestOpsOr({})", ops(bits)))
        }
        KeyCall::InterestAnd(bits) => {
            Code::shown("ops", format!("{k}.interestOpsAnd({})", ops(bits)))
        }
        KeyCall::Interest => Code::shown("ops", format!("{k}.interestOps()")),
        KeyCall::Ready => Code::shown("ops", format!("{k}.readyOps()")),
        KeyCall::Is(Ops::READ) => Code::value(format!("{k}.isReadable()")),
        KeyCall::Is(Ops::WRITE) => Code::value(format!("{k}.isWritable()")),
        KeyCall::Is(Ops::CONNECT) => Code::value(format!("{k}.isConnectable()")),
        KeyCall::Is(_) => Code::value(format!("{k}.isAcceptable()")),
        KeyCall::Valid => Code::value(format!("{k}.isValid()")),
        KeyCall::Cancel => Code::void(format!("{k}.cancel()")),
        KeyCall::Attach(Some(Attachment(n))) => Code::value(format!("{k}.attach({n})")),
        KeyCall::Attach(None) => Code::value(format!("{k}.attach(null)")),
        KeyCall::Attachment => Code::value(format!("{k}.attachment()")),
        KeyCall::ChannelOf => Code::shown("nameOf", format!("{k}.channel()")),
        KeyCall::SelectorOf => Code::shown("nameOf", format!("{k}.selector()")),
        KeyCall::Remove => Code::value(format!("{s}.selectedKeys().remove({k})")),
        KeyCall::IteratorRemove => {
            Code::value(format!("removeByIterator({s}.selectedKeys(), {k})"))
        }
        KeyCall::AddSelected => Code::void(format!("{s}.selectedKeys().add({k})")),
        KeyCall::RemoveKey => Code::void(format!("{s}.keys().remove({k})")),
    }
}

pub(super) fn on_channel(c: ChannelId, call: ChannelCall) -> Code {
    let c = name(Object::Channel(c));
    match call {
        ChannelCall::Close => Code::void(format!("{c}.close()")),
        ChannelCall::IsOpen => Code::value(format!("{c}.isOpen()")),
        ChannelCall::Registered => Code::value(format!("{c}.isRegistered()")),
        ChannelCall::KeyFor(s) => {
            Code::shown("nameOf", format!("{c}.keyFor({})", name(Object::Selector(s))))
        }
        ChannelCall::SetBlocking(blocking) => {
            Code::void(format!("{c}.configureBlocking({blocking})"))
        }
    }
}

fn ops(ops: Ops) -> String {
    if ops.is_empty() {
        "0".into()
    } else {
        ops.iter_names().map(|(name, _)| format!("OP_{name}")).join(" | ")
    }
}

/// Right answers to `call`, as a list of Java strings.
pub(super) fn literals(call: Call, answers: &[Answer]) -> String {
    answers.iter().map(|answer| format!("\"{}\"", text(call, answer))).unique().join(", ")
}

/// The text that the program's helpers make of an answer to `call`.
pub(super) fn text(call: Call, answer: &Answer) -> String {
    let shown = answer.show(&Names::Numbered).to_string();
    match (call, answer) {
        (Call::Selector(_, SelectorCall::CallbackThrow), Answer::Ok) => "ThrownByCallback".into(),
        (Call::Register(call), Answer::Key(Some(k))) if *k == call.key => "a new object".into(),
        (_, Answer::Key(None) | Answer::Attachment(None)) => "null".into(),
        (_, Answer::Keys(_) | Answer::Seen(_)) => {
            format!("{{{}}}", shown.trim_matches(['{', '}']).split(' ').sorted().format(" "))
        }
        (_, Answer::Failed(Failure::Io)) => "IOException".into(),
        (_, Answer::Failed(Failure::Hang)) => "no answer in 5 s".into(),
        (_, Answer::Failed(Failure::Other(word))) if word.ends_with("Error") => word.to_string(),
        (_, Answer::Failed(failure)) => format!("{failure}Exception"),
        _ => shown,
    }
}
