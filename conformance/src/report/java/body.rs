//! The statements of a program's `main`, and the variables that they declare.

use itertools::Itertools;

/// A Java method may have only 64 KiB of code, so a longer scenario is spread over several.
const STEPS_PER_METHOD: usize = 400;

pub(super) struct Body {
    statements: Vec<String>,
    /// The statements before the block that is open, if one is.
    outer: Option<Vec<String>>,
    fields: Vec<String>,
    spread: bool,
    /// Whether the statements are a trial, to be run again and again.
    repeated: bool,
}

impl Body {
    pub(super) fn new(steps: usize, repeated: bool) -> Self {
        Self {
            statements: Vec::new(),
            outer: None,
            fields: Vec::new(),
            spread: steps > STEPS_PER_METHOD,
            repeated,
        }
    }

    pub(super) fn statement(&mut self, code: String) {
        self.statements.push(code + ";");
    }

    pub(super) fn conditional(&mut self, condition: &str, code: String) {
        self.statements.push(format!("if ({condition}) {}", block(&[code + ";"])));
    }

    /// Adds a comment to the last statement.
    pub(super) fn remark(&mut self, text: &str) {
        if let Some(last) = self.statements.last_mut() {
            *last += &format!(" // {text}");
        }
    }

    /// Declares a variable that all later statements can use.
    pub(super) fn declare(&mut self, class: &str, name: &str, value: &str) {
        let must_close = self.repeated && (class == "Selector" || class.ends_with("Channel"));
        let value = if must_close { format!("forTrial({value})") } else { value.to_owned() };
        if self.spread || self.outer.is_some() {
            self.field(class, name);
            self.statement(format!("{name} = {value}"));
        } else {
            self.statement(format!("{class} {name} = {value}"));
        }
    }

    pub(super) fn field(&mut self, class: &str, name: &str) {
        self.fields.push(format!("static {class} {name};"));
    }

    pub(super) fn open_block(&mut self) {
        self.outer = Some(std::mem::take(&mut self.statements));
    }

    /// Takes back the statements since [`open_block`](Self::open_block), in braces.
    pub(super) fn close_block(&mut self) -> String {
        let inner = std::mem::replace(&mut self.statements, self.outer.take().unwrap_or_default());
        block(&inner)
    }

    /// The fields and methods, indented as members of a class.
    pub(super) fn members(self) -> String {
        let main = |statements: &[String]| {
            let once = block(statements);
            let code =
                if self.repeated { block(&[format!("repeat(() -> {once});")]) } else { once };
            format!("public static void main(String[] args) throws Exception {code}")
        };
        let methods = if self.spread {
            let parts = || (1..).zip(self.statements.chunks(STEPS_PER_METHOD));
            let calls: Vec<_> = parts().map(|(n, _)| format!("part{n}();")).collect();
            let parts = parts()
                .map(|(n, part)| format!("static void part{n}() throws Exception {}", block(part)));
            [main(&calls)].into_iter().chain(parts).join("\n\n")
        } else {
            main(&self.statements)
        };
        indent(format!("{}\n\n{methods}", self.fields.join("\n")).trim_start())
    }
}

fn block(statements: &[String]) -> String {
    format!("{{\n{}\n}}", indent(&statements.join("\n")))
}

fn indent(code: &str) -> String {
    code.lines()
        .map(|line| if line.is_empty() { String::new() } else { format!("    {line}") })
        .join("\n")
}
