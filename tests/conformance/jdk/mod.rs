//! Real JDKs and providers against the model.
//!
//! `NIO_CONFORM_JAVA` names the JDK; the default is the one on the `PATH`. The tests that need one
//! are ignored: run them with `cargo test jdk -- --ignored`.

mod programs;
mod setup;
mod third_party;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use nio_conformance::campaign::{Plan, Summary, check};
use nio_conformance::judge::Ending;
use nio_conformance::model::{Profile, Quirk};
use nio_conformance::report::JavaProgram;
use nio_conformance::scenario::find_files;
use nio_conformance::subject::{Jdk, Launcher};

use super::{PATIENCE, assert_conforms, run_file};

fn jdk() -> Jdk {
    Jdk { java: env::var_os("NIO_CONFORM_JAVA").map(PathBuf::from), ..Jdk::default() }
}

fn launcher(jdk: &Jdk) -> Launcher {
    jdk.launcher().unwrap_or_else(|breakdown| panic!("{breakdown}"))
}

fn campaign(launcher: &Launcher, cases: u64) -> Summary {
    check(launcher, &Plan { hang_after: PATIENCE, ..Plan::new(1, cases) }).unwrap()
}

/// A folder of Java classes, made and run with the programs of one JDK.
struct Workshop {
    folder: PathBuf,
    tools: PathBuf,
    classpath: String,
}

impl Workshop {
    fn new(name: &str, jdk: &Jdk) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let tools = match &jdk.java {
            Some(home) if home.is_dir() => home.join("bin"),
            Some(java) => java.parent().unwrap().to_owned(),
            None => PathBuf::new(),
        };
        let classpath = format!("{}:{}", folder.display(), jdk.classpath.as_deref().unwrap_or(""));
        Self { folder, tools, classpath }
    }

    fn compile(&self, programs: &[JavaProgram]) {
        let mut javac = Command::new(self.tools.join("javac"));
        javac.args(["-Xlint:all,-path", "-Werror", "-cp", &self.classpath]);
        for JavaProgram { class, source } in programs {
            let path = self.folder.join(format!("{class}.java"));
            fs::write(&path, source).unwrap();
            javac.arg(path);
        }
        let Output { status, stderr, .. } = javac.output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    }

    fn assert_ends(&self, program: &JavaProgram, code: i32, verdict: &str) {
        let mut java = Command::new(self.tools.join("java"));
        let output = java.args(["-cp", &self.classpath, &program.class]).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let ended = output.status.code() == Some(code)
            && said.lines().any(|line| line.starts_with(verdict));
        assert!(ended, "{}\n{}: {said}", program.source, output.status);
    }

    /// Writes out each finding of `summary`, and sees its program fail.
    fn confirm(&self, summary: &Summary, jdk: &Jdk) {
        let program = |finding| JavaProgram::of(finding, jdk).expect("each finding has a program");
        let programs: Vec<_> = summary.findings.iter().map(program).collect();
        self.compile(&programs);
        programs.iter().for_each(|program| self.assert_ends(program, 1, "FAIL: saw "));
    }
}

#[test]
#[ignore = "needs a JDK"]
fn passes_under_its_profile() {
    assert_conforms(&campaign(&launcher(&jdk()), 1000));
}

#[test]
#[ignore = "needs a JDK"]
fn its_poll_provider_passes_too_from_11_on() {
    let poll = Jdk { provider: "sun.nio.ch.PollSelectorProvider".parse().ok(), ..jdk() };
    let summary = campaign(&launcher(&poll), 500);
    if summary.profile == Profile::Jdk8 {
        // There a hang-up ends the wait of a key that wants nothing.
        assert!(summary.findings.iter().any(|found| found.signature.rule.id() == "select.blocks"));
        Workshop::new("poll", &poll).confirm(&summary, &poll);
    } else {
        assert_conforms(&summary);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn answers_as_the_quirk_files_expect() {
    let launcher = launcher(&jdk());
    let files = find_files(&["conformance/scenarios/jdk-quirks".into()]).unwrap();
    assert!(!files.is_empty());
    for file in files {
        assert_eq!(run_file(&file, &launcher), Ending::Passed, "{}", file.display());
    }
}

#[test]
#[ignore = "needs a JDK"]
fn shows_its_quirks_under_spec_and_their_programs_fail() {
    use Quirk::*;
    let launcher = launcher(&jdk());
    // Under `spec`, JDK 8's `register` hangs, so this is no test for the endless patience. The hangs
    // also make its random scenarios slow, so there the built-in ones show the quirks.
    let (own, plan) = match launcher.profile {
        Profile::Jdk8 => (ReadyReplaced, Plan::new(1, 30)),
        _ => (FailedRegisterAttaches, Plan { built_in: false, ..Plan::new(1, 200) }),
    };
    let summary = check(&launcher.with_profile(Profile::Spec), &plan).unwrap();
    for quirk in [EmptyReturn, HangupOverwritesReady, LiveInterest, own] {
        let findings = summary.findings.iter().filter(|found| found.signature.quirks == [quirk]);
        let shortest = findings.map(|finding| finding.size()).min();
        assert!(shortest.is_some_and(|steps| steps <= 10), "{quirk}: {shortest:?} steps");
    }
    Workshop::new("quirks", &jdk()).confirm(&summary, &jdk());
}
