//! Turning a script into statements, one step after another.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;
use nio_selector_model::{
    Action, Answer, Call, ChannelId, Form, KeyCall, KeyId, Kind, Object, Registration,
    SelectorCall, SelectorId, Wait,
};

use super::body::Body;
use super::calls::{self, Code, name, text};
use super::script::{Cue, Role};
use super::world;
use crate::subject::Jdk;

/// The members of the class that play `script`. With `naming`, objects are entered in `NAMES`.
pub(super) fn write(jdk: &Jdk, script: &[Cue], naming: bool) -> String {
    let mut writer =
        Writer { jdk, script, naming, body: Body::new(script.len()), scene: Scene::default() };
    world::load_provider(&mut writer.body, jdk);
    for (at, cue) in script.iter().enumerate() {
        writer.perform(cue);
        script.get(at + 1).inspect(|next| writer.settle(cue, next));
    }
    if let Some(s) = writer.scene.paused {
        let selection = writer.leave_callback(s);
        writer.body.statement(selection.plain);
    }
    writer.body.members()
}

struct Writer<'a> {
    jdk: &'a Jdk,
    script: &'a [Cue],
    naming: bool,
    body: Body,
    scene: Scene,
}

/// What the statements so far have brought about.
#[derive(Default)]
struct Scene {
    kinds: HashMap<ChannelId, Kind>,
    filled: HashSet<ChannelId>,
    owners: HashMap<KeyId, SelectorId>,
    blocked: BTreeSet<SelectorId>,
    paused: Option<SelectorId>,
}

impl Writer<'_> {
    fn perform(&mut self, cue: &Cue) {
        let code = match cue.call {
            Call::OpenSelector(s) => return self.open(cue, |writer| writer.open_selector(s)),
            Call::OpenChannel(c, kind) => {
                return self.open(cue, |writer| writer.open_channel(c, kind));
            }
            Call::Register(call) if cue.answer == Answer::Key(Some(call.key)) => {
                return self.register(cue, call);
            }
            Call::Register(call) => Code::shown("nameOf", calls::register(call)),
            Call::Selector(s, call) => self.on_selector(cue, s, call),
            Call::Key(k, call) => calls::on_key(k, self.scene.owners[&k], call),
            Call::Channel(c, call) => calls::on_channel(c, call),
            Call::World(c, action) => self.act(c, action),
        };
        self.emit(cue, code);
    }

    fn emit(&mut self, cue: &Cue, code: Code) {
        let quoted = |answer| format!("\"{}\"", text(cue.call, answer));
        let throws = matches!(cue.answer, Answer::Failed(_))
            || matches!(cue.call, Call::Selector(_, SelectorCall::CallbackThrow));
        self.body.statement(match &cue.role {
            Role::Checked(right) => format!(
                "check({}, {})",
                code.lambda(),
                right.iter().map(quoted).unique().format(", ")
            ),
            Role::Assumed => format!("assume({}, {})", code.lambda(), quoted(&cue.answer)),
            Role::Certain if throws => format!("attempt({})", code.lambda()),
            Role::Certain => code.plain,
        });
        if matches!(cue.role, Role::Certain) && (throws || cue.answer != Answer::Ok) {
            self.body.remark(&text(cue.call, &cue.answer));
        }
    }

    /// If opening is what goes wrong, all its statements are checked as one.
    fn open(&mut self, cue: &Cue, statements: impl FnOnce(&mut Self)) {
        if !matches!(cue.role, Role::Checked(_)) {
            return statements(self);
        }
        self.body.open_block();
        statements(self);
        self.body.statement("return \"ok\"".into());
        let block = self.body.close_block();
        self.body.statement(format!("check(() -> {block}, \"ok\")"));
    }

    fn open_selector(&mut self, s: SelectorId) {
        let variable = name(Object::Selector(s));
        self.body.declare("Selector", &variable, "provider.openSelector()");
        if self.has_thread(s) {
            self.body.declare(
                "SelectingThread",
                &format!("{variable}Thread"),
                "new SelectingThread()",
            );
        }
        self.enter_name(Object::Selector(s));
    }

    fn open_channel(&mut self, c: ChannelId, kind: Kind) {
        self.scene.kinds.insert(c, kind);
        world::open(&mut self.body, self.jdk, &name(Object::Channel(c)), kind);
        self.enter_name(Object::Channel(c));
    }

    fn register(&mut self, cue: &Cue, call: Registration) {
        let (k, code) = (name(Object::Key(call.key)), calls::register(call));
        self.scene.owners.insert(call.key, call.selector);
        match cue.role {
            Role::Checked(_) => return self.emit(cue, Code::shown("nameOf", code)),
            Role::Certain => self.body.declare("SelectionKey", &k, &code),
            Role::Assumed => {
                self.body.field("SelectionKey", &k);
                self.emit(cue, Code::shown("nameOf", format!("{k} = {code}")));
            }
        }
        self.enter_name(Object::Key(call.key));
    }

    fn enter_name(&mut self, object: Object) {
        let asks_owner =
            |cue: &Cue| matches!(cue.call, Call::Key(_, KeyCall::ChannelOf | KeyCall::SelectorOf));
        if self.naming
            && (matches!(object, Object::Key(_)) || self.script.last().is_some_and(asks_owner))
        {
            self.body.statement(format!("NAMES.put({0}, \"{0}\")", name(object)));
        }
    }

    fn on_selector(&mut self, cue: &Cue, s: SelectorId, call: SelectorCall) -> Code {
        let pauses = matches!(&cue.answer, Answer::Seen(seen) if !seen.is_empty())
            && !matches!(cue.role, Role::Checked(_));
        match call {
            SelectorCall::Select(Form::Paused, _) if pauses => {
                self.body.open_block();
                self.scene.paused = Some(s);
                Code::value("first.toString()".into())
            }
            SelectorCall::CallbackReturn => self.leave_callback(s),
            SelectorCall::CallbackThrow => {
                self.body.statement("throw new ThrownByCallback()".into());
                self.leave_callback(s)
            }
            SelectorCall::Select(Form::Set | Form::Each, wait)
                if self.has_thread(s) && self.scene.paused != Some(s) =>
            {
                let method = if wait == Wait::Forever { "start" } else { "run" };
                let selection = calls::on_selector(s, call).lambda();
                Code::value(format!("{}Thread.{method}({selection})", name(Object::Selector(s))))
            }
            _ => calls::on_selector(s, call),
        }
    }

    fn leave_callback(&mut self, s: SelectorId) -> Code {
        self.scene.paused = None;
        Code::value(format!(
            "inFirstCallback({}, first -> {})",
            name(Object::Selector(s)),
            self.body.close_block()
        ))
    }

    fn act(&mut self, c: ChannelId, action: Action) -> Code {
        let filled = match action {
            Action::Fill => !self.scene.filled.insert(c),
            Action::PeerDrain => self.scene.filled.remove(&c),
            _ => false,
        };
        let kind = self.scene.kinds[&c];
        if (kind, action) == (Kind::Connecting, Action::FinishConnect) {
            self.scene.kinds.insert(c, Kind::Tcp);
        }
        world::act(self.jdk, &name(Object::Channel(c)), kind, filled, action)
    }

    /// Lets the blocked selections react to `cue` before the next step, unless that waits for them.
    fn settle(&mut self, cue: &Cue, next: &Cue) {
        match cue.call {
            Call::Selector(s, _) if cue.answer == Answer::Blocked => {
                drop(self.scene.blocked.insert(s))
            }
            Call::Selector(s, SelectorCall::Join) => drop(self.scene.blocked.remove(&s)),
            Call::OpenSelector(_) | Call::OpenChannel(..) => {}
            _ => {
                for &s in self
                    .scene
                    .blocked
                    .iter()
                    .filter(|&&s| next.call != Call::Selector(s, SelectorCall::Join))
                {
                    self.body.statement(format!("{}Thread.settle()", name(Object::Selector(s))));
                }
            }
        }
    }

    fn has_thread(&self, s: SelectorId) -> bool {
        use SelectorCall::*;
        let needs = |cue: &Cue| matches!(cue.call, Call::Selector(t, Select(_, Wait::Forever) | Interrupt | ClearInterrupt) if t == s);
        self.script.iter().any(needs)
    }
}
