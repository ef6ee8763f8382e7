//! The grammar of a call: its verb, and the operands that the verb takes.
//!
//! The parser, the printer, the generator and the shrinker all work from this one table.

use arrayvec::ArrayVec;
use nio_selector_model::{
    Action, Attachment, Call, ChannelCall, Form, KeyCall, Kind, Object, Ops, Registration,
    SelectorCall, Wait,
};

/// A place for an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Slot {
    /// The name of a selector to be opened.
    #[strum(to_string = "SELECTOR")]
    NewSelector,
    /// The name of a channel to be opened.
    #[strum(to_string = "CHANNEL")]
    NewChannel,
    /// The name that a key gets if it is new.
    #[strum(to_string = "KEY")]
    NewKey,
    /// A selector.
    #[strum(to_string = "SELECTOR")]
    Selector,
    /// A channel.
    #[strum(to_string = "CHANNEL")]
    Channel,
    /// A key.
    #[strum(to_string = "KEY")]
    Key,
    /// A kind of channel.
    #[strum(to_string = "KIND")]
    Kind,
    /// A set of operations.
    #[strum(to_string = "OPS")]
    Ops,
    /// An attachment, or `none`.
    #[strum(to_string = "NUMBER")]
    Attachment,
    /// An attachment that may be left out.
    #[strum(to_string = "[NUMBER]")]
    OptionalAttachment,
    /// A timeout.
    #[strum(to_string = "MILLISECONDS")]
    Millis,
    /// `true` or `false`.
    #[strum(to_string = "true|false")]
    Flag,
}

/// What fills a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A selector, a channel or a key.
    Object(Object),
    /// A kind of channel.
    Kind(Kind),
    /// A set of operations.
    Ops(Ops),
    /// An attachment, or none.
    Attachment(Option<Attachment>),
    /// A timeout.
    Millis(u64),
    /// `true` or `false`.
    Flag(bool),
}

/// The operand for a slot, as a pattern or as an expression.
macro_rules! operand {
    (NewSelector $x:ident) => { operand!(Selector $x) };
    (NewChannel $x:ident) => { operand!(Channel $x) };
    (NewKey $x:ident) => { operand!(Key $x) };
    (OptionalAttachment $x:ident) => { operand!(Attachment $x) };
    (Selector $x:ident) => { Operand::Object(Object::Selector($x)) };
    (Channel $x:ident) => { Operand::Object(Object::Channel($x)) };
    (Key $x:ident) => { Operand::Object(Object::Key($x)) };
    ($slot:ident $x:ident) => { Operand::$slot($x) };
}

/// Each row reads both ways: its call is a pattern for printing and an expression for building.
macro_rules! verbs {
    ($($verb:ident $word:literal ($($x:ident: $slot:ident),*) <=> [$($call:tt)+])+) => {
        /// A form of call. Two verbs may share a word, and then differ in their operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Verb {
            $(#[doc = concat!("`", $word, "`")] $verb),+
        }

        impl Verb {
            /// Every verb.
            pub const ALL: &[Verb] = &[$(Verb::$verb),+];

            /// How it is written.
            pub fn word(self) -> &'static str {
                match self { $(Verb::$verb => $word),+ }
            }

            /// The operands that it takes.
            pub fn slots(self) -> &'static [Slot] {
                match self { $(Verb::$verb => &[$(Slot::$slot),*]),+ }
            }

            /// The call with these operands, if they fit the slots.
            pub fn with(self, operands: &[Operand]) -> Option<Call> {
                match (self, operands) {
                    $((Verb::$verb, &[$(operand!($slot $x)),*]) => Some($($call)+),)+
                    _ => None,
                }
            }

            /// Takes a call apart.
            ///
            /// # Panics
            ///
            /// If the language cannot say the call, such as a test for two operations at once.
            pub fn split(call: Call) -> (Verb, ArrayVec<Operand, 5>) {
                match call {
                    $($($call)+ => (Verb::$verb, ArrayVec::from_iter([$(operand!($slot $x)),*])),)+
                    _ => panic!("the scenario language has no step for {call:?}"),
                }
            }
        }
    };
}

verbs! {
    OpenSelector   "selector"        (s: NewSelector)            <=> [Call::OpenSelector(s)]
    OpenChannel    "channel"         (c: NewChannel, kind: Kind) <=> [Call::OpenChannel(c, kind)]
    Register       "register"
        (key: NewKey, channel: Channel, selector: Selector, interest: Ops, attachment: OptionalAttachment)
        <=> [Call::Register(Registration { key, channel, selector, interest, attachment })]

    SetInterest    "set-interest"    (k: Key, ops: Ops)          <=> [Call::Key(k, KeyCall::SetInterest(ops))]
    InterestOr     "interest-or"     (k: Key, ops: Ops)          <=> [Call::Key(k, KeyCall::InterestOr(ops))]
    InterestAnd    "interest-and"    (k: Key, ops: Ops)          <=> [Call::Key(k, KeyCall::InterestAnd(ops))]
    Interest       "interest"        (k: Key)                    <=> [Call::Key(k, KeyCall::Interest)]
    Ready          "ready"           (k: Key)                    <=> [Call::Key(k, KeyCall::Ready)]
    IsReadable     "is-readable"     (k: Key)                    <=> [Call::Key(k, KeyCall::Is(Ops::READ))]
    IsWritable     "is-writable"     (k: Key)                    <=> [Call::Key(k, KeyCall::Is(Ops::WRITE))]
    IsConnectable  "is-connectable"  (k: Key)                    <=> [Call::Key(k, KeyCall::Is(Ops::CONNECT))]
    IsAcceptable   "is-acceptable"   (k: Key)                    <=> [Call::Key(k, KeyCall::Is(Ops::ACCEPT))]
    Valid          "valid"           (k: Key)                    <=> [Call::Key(k, KeyCall::Valid)]
    Cancel         "cancel"          (k: Key)                    <=> [Call::Key(k, KeyCall::Cancel)]
    Attach         "attach"          (k: Key, n: Attachment)     <=> [Call::Key(k, KeyCall::Attach(n))]
    Attachment     "attachment"      (k: Key)                    <=> [Call::Key(k, KeyCall::Attachment)]
    ChannelOf      "channel-of"      (k: Key)                    <=> [Call::Key(k, KeyCall::ChannelOf)]
    SelectorOf     "selector-of"     (k: Key)                    <=> [Call::Key(k, KeyCall::SelectorOf)]
    Remove         "remove"          (k: Key)                    <=> [Call::Key(k, KeyCall::Remove)]
    IteratorRemove "iterator-remove" (k: Key)                    <=> [Call::Key(k, KeyCall::IteratorRemove)]
    AddSelected    "add-selected"    (k: Key)                    <=> [Call::Key(k, KeyCall::AddSelected)]
    RemoveKey      "remove-key"      (k: Key)                    <=> [Call::Key(k, KeyCall::RemoveKey)]

    Keys           "keys"            (s: Selector)               <=> [Call::Selector(s, SelectorCall::Keys)]
    Selected       "selected"        (s: Selector)               <=> [Call::Selector(s, SelectorCall::Selected)]
    Clear          "clear"           (s: Selector)               <=> [Call::Selector(s, SelectorCall::Clear)]
    SelectNow      "select-now"      (s: Selector)               <=> [Call::Selector(s, SelectorCall::Select(Form::Set, Wait::No))]
    Select         "select"          (s: Selector)               <=> [Call::Selector(s, SelectorCall::Select(Form::Set, Wait::Forever))]
    SelectFor      "select"          (s: Selector, ms: Millis)   <=> [Call::Selector(s, SelectorCall::Select(Form::Set, Wait::Millis(ms)))]
    SelectEach     "select-each"     (s: Selector)               <=> [Call::Selector(s, SelectorCall::Select(Form::Each, Wait::No))]
    AwaitEach      "await-each"      (s: Selector)               <=> [Call::Selector(s, SelectorCall::Select(Form::Each, Wait::Forever))]
    AwaitEachFor   "await-each"      (s: Selector, ms: Millis)   <=> [Call::Selector(s, SelectorCall::Select(Form::Each, Wait::Millis(ms)))]
    Join           "join"            (s: Selector)               <=> [Call::Selector(s, SelectorCall::Join)]
    CallbackEnter  "callback-enter"  (s: Selector)               <=> [Call::Selector(s, SelectorCall::Select(Form::Paused, Wait::No))]
    CallbackReturn "callback-return" (s: Selector)               <=> [Call::Selector(s, SelectorCall::CallbackReturn)]
    CallbackThrow  "callback-throw"  (s: Selector)               <=> [Call::Selector(s, SelectorCall::CallbackThrow)]
    Wakeup         "wakeup"          (s: Selector)               <=> [Call::Selector(s, SelectorCall::Wakeup)]
    Interrupt      "interrupt"       (s: Selector)               <=> [Call::Selector(s, SelectorCall::Interrupt)]
    ClearInterrupt "clear-interrupt" (s: Selector)               <=> [Call::Selector(s, SelectorCall::ClearInterrupt)]
    CloseSelector  "close"           (s: Selector)               <=> [Call::Selector(s, SelectorCall::Close)]
    SelectorIsOpen "is-open"         (s: Selector)               <=> [Call::Selector(s, SelectorCall::IsOpen)]

    CloseChannel   "close"           (c: Channel)                <=> [Call::Channel(c, ChannelCall::Close)]
    ChannelIsOpen  "is-open"         (c: Channel)                <=> [Call::Channel(c, ChannelCall::IsOpen)]
    Registered     "registered"      (c: Channel)                <=> [Call::Channel(c, ChannelCall::Registered)]
    KeyFor         "key-for"         (c: Channel, s: Selector)   <=> [Call::Channel(c, ChannelCall::KeyFor(s))]
    SetBlocking    "set-blocking"    (c: Channel, on: Flag)      <=> [Call::Channel(c, ChannelCall::SetBlocking(on))]

    PeerSend       "peer-send"       (c: Channel)                <=> [Call::World(c, Action::PeerSend)]
    Drain          "drain"           (c: Channel)                <=> [Call::World(c, Action::Drain)]
    Fill           "fill"            (c: Channel)                <=> [Call::World(c, Action::Fill)]
    PeerDrain      "peer-drain"      (c: Channel)                <=> [Call::World(c, Action::PeerDrain)]
    PeerShutdown   "peer-shutdown"   (c: Channel)                <=> [Call::World(c, Action::PeerShutdown)]
    PeerClose      "peer-close"      (c: Channel)                <=> [Call::World(c, Action::PeerClose)]
    PeerReset      "peer-reset"      (c: Channel)                <=> [Call::World(c, Action::PeerReset)]
    ShutdownOutput "shutdown-output" (c: Channel)                <=> [Call::World(c, Action::ShutdownOutput)]
    PeerSeesEnd    "peer-sees-end"   (c: Channel)                <=> [Call::World(c, Action::PeerSeesEnd)]
    FinishConnect  "finish-connect"  (c: Channel)                <=> [Call::World(c, Action::FinishConnect)]
    PeerConnect    "peer-connect"    (c: Channel)                <=> [Call::World(c, Action::PeerConnect)]
    Accept         "accept"          (c: Channel)                <=> [Call::World(c, Action::Accept)]
}

impl Verb {
    /// The verb of a call.
    pub fn of(call: Call) -> Verb {
        Verb::split(call).0
    }

    /// What it does to the world, if it is one of those verbs.
    pub fn action(self) -> Option<Action> {
        self.word().parse().ok()
    }

    /// The verb with its slots, such as `set-interest KEY OPS`.
    pub fn usage(self) -> String {
        self.slots().iter().fold(self.word().to_owned(), |text, slot| format!("{text} {slot}"))
    }

    /// The call with each operand passed through `change`, which must keep its sort.
    pub fn rewrite(call: Call, change: impl FnMut(Operand) -> Operand) -> Call {
        let (verb, operands) = Verb::split(call);
        let operands: ArrayVec<_, 5> = operands.into_iter().map(change).collect();
        verb.with(&operands).expect("the operands keep their sorts")
    }

    /// The selectors, channels and keys that a call names.
    pub fn objects(call: Call) -> impl Iterator<Item = Object> {
        Verb::split(call).1.into_iter().filter_map(|operand| match operand {
            Operand::Object(object) => Some(object),
            _ => None,
        })
    }
}
