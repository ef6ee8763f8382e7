//! Turning a script into statements, one step after another.

use std::slice;

use nio_selector_model::{
    Answer, Call, ChannelId, Form, KeyCall, Kind, Object, Registration, SelectorCall, SelectorId,
    Wait,
};

use super::body::Body;
use super::calls::{self, Code, literals, name, text};
use super::scene::Scene;
use super::script::{Cue, Role, Script};
use super::{race, world};
use crate::subject::Jdk;

/// The members of the class that play `script`. With `naming`, objects are entered in `NAMES`.
pub(super) fn write(jdk: &Jdk, script: &Script, naming: bool) -> String {
    let body = Body::new(script.cues.len(), script.finale.is_some());
    let mut writer = Writer { jdk, script, naming, body, scene: Scene::default() };
    world::load_provider(&mut writer.body, jdk);
    for (at, cue) in script.cues.iter().enumerate() {
        writer.perform(cue);
        writer.scene.note(cue);
        script.cues.get(at + 1).inspect(|next| writer.settle(cue, next));
    }
    if let Some(finale) = &script.finale {
        race::write(&mut writer.body, finale, |call| writer.scene.code(jdk, call));
    }
    if let Some(s) = writer.scene.paused {
        let selection = writer.leave_callback(s);
        writer.body.statement(selection.plain);
    }
    writer.body.members()
}

struct Writer<'a> {
    jdk: &'a Jdk,
    script: &'a Script,
    naming: bool,
    body: Body,
    scene: Scene,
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
            Call::Selector(s, SelectorCall::Select(Form::Paused, _)) if pauses(cue) => {
                return self.enter_callback(cue, s);
            }
            Call::Selector(s, call) => self.on_selector(s, call),
            call => self.scene.code(self.jdk, call),
        };
        self.emit(cue, code);
    }

    fn emit(&mut self, cue: &Cue, code: Code) {
        let throws = matches!(cue.answer, Answer::Failed(_))
            || matches!(cue.call, Call::Selector(_, SelectorCall::CallbackThrow));
        self.body.statement(match &cue.role {
            Role::Checked(right) => {
                format!("check({}, {})", code.lambda(), literals(cue.call, right))
            }
            Role::Assumed => {
                format!(
                    "assume({}, {}, () -> main(null))",
                    code.lambda(),
                    literals(cue.call, slice::from_ref(&cue.answer))
                )
            }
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
        if self.script.has_thread(s) {
            self.body.declare(
                "SelectingThread",
                &format!("{variable}Thread"),
                "new SelectingThread()",
            );
        }
        self.enter_name(Object::Selector(s));
    }

    fn open_channel(&mut self, c: ChannelId, kind: Kind) {
        world::open(&mut self.body, self.jdk, &name(Object::Channel(c)), kind);
        self.enter_name(Object::Channel(c));
    }

    fn register(&mut self, cue: &Cue, call: Registration) {
        let (k, code) = (name(Object::Key(call.key)), calls::register(call));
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
            && (matches!(object, Object::Key(_)) || self.script.cues.last().is_some_and(asks_owner))
        {
            self.body.statement(format!("NAMES.put({0}, \"{0}\")", name(object)));
        }
    }

    fn on_selector(&mut self, s: SelectorId, call: SelectorCall) -> Code {
        match call {
            SelectorCall::CallbackReturn => self.leave_callback(s),
            SelectorCall::CallbackThrow => {
                self.body.statement("throw new ThrownByCallback()".into());
                self.leave_callback(s)
            }
            SelectorCall::Select(Form::Set | Form::Each, wait)
                if self.script.has_thread(s) && self.scene.paused != Some(s) =>
            {
                let method = if wait == Wait::Forever { "start" } else { "run" };
                let selection = calls::on_selector(s, call).lambda();
                Code::value(format!("{}Thread.{method}({selection})", name(Object::Selector(s))))
            }
            _ => calls::on_selector(s, call),
        }
    }

    fn enter_callback(&mut self, cue: &Cue, s: SelectorId) {
        self.body.open_block();
        self.scene.paused = Some(s);
        if matches!(cue.role, Role::Assumed) {
            self.emit(cue, Code::value("first".into()));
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

    /// Lets the blocked selections react to `cue` before the next step, unless that waits for them.
    fn settle(&mut self, cue: &Cue, next: &Cue) {
        let harmless = matches!(
            cue.call,
            Call::OpenSelector(_) | Call::OpenChannel(..) | Call::Selector(_, SelectorCall::Join)
        );
        if harmless || cue.answer == Answer::Blocked {
            return;
        }
        for &s in &self.scene.blocked {
            if next.call != Call::Selector(s, SelectorCall::Join) {
                self.body.statement(format!("{}Thread.settle()", name(Object::Selector(s))));
            }
        }
    }
}

/// Whether the steps after this `callback-enter` run inside a callback.
fn pauses(cue: &Cue) -> bool {
    let entered = matches!(&cue.answer, Answer::Seen(seen) if !seen.is_empty());
    entered && !matches!(cue.role, Role::Checked(_))
}
