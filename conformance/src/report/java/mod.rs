//! A finding as a stand-alone Java program, for a bug report.
//!
//! The program makes the scenario's calls with the plain NIO API, and checks the last answer. Its
//! helpers come from the files in `java/program`, of which it gets only what it uses.

mod body;
mod calls;
mod library;
mod race;
mod scene;
mod script;
mod world;
mod writer;

use heck::ToUpperCamelCase;
use itertools::Itertools;

use self::library::Library;
use self::script::Script;
use crate::campaign::Finding;
use crate::subject::Jdk;

/// A program that exits with 1 if a selector has a finding's fault, and otherwise with 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JavaProgram {
    /// Its class, after which its file must be named.
    pub class: String,
    /// Its text.
    pub source: String,
}

impl JavaProgram {
    /// The program that looks for `finding` in the selector of `jdk`.
    ///
    /// `None` if only the suite can tell the fault: it shows at the `reset` or after a race, or in
    /// a race that hangs or that follows a blocking selection, an interrupt or an open choice.
    pub fn of(finding: &Finding, jdk: &Jdk) -> Option<Self> {
        let script = Script::of(finding.profile, &finding.exchanges)?;
        let library = Library::of(jdk);
        let mut main = writer::write(jdk, &script, false);
        let helpers = library.members_for(&main);
        if helpers.contains("NAMES") {
            main = writer::write(jdk, &script, true);
        }
        let class = finding.signature.to_string().to_upper_camel_case();
        let code = format!("public class {class} {{\n{main}\n\n{helpers}\n}}\n");
        let source =
            format!("{}\n\n{}\n{code}", library.imports_for(&code), comment(finding, &class));
        Some(Self { class, source })
    }
}

fn comment(finding: &Finding, class: &str) -> String {
    let rule = finding.signature.rule;
    let rule = format!("{} (Rule {rule}; {}.)", rule.sentence(), rule.source());
    let text = format!(
        "{}\n\n\
         This program exits with 1 if it meets the fault, and otherwise with 0.\n\
         With any provider's jars in CLASSPATH, run:\n\n    \
         javac {class}.java\n    \
         java -cp \".:$CLASSPATH\" {class}",
        textwrap::fill(&rule, 96),
    );
    let lines = text.lines().map(|line| format!(" * {line}").trim_end().to_owned());
    format!("/*\n{}\n */", lines.format("\n"))
}
