//! A folder to run the program in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_nio-conform");
/// Ends a test that would never end by itself.
pub(crate) const DEADLINE: Duration = Duration::from_secs(300);

/// A subject with OpenJDK's quirks, and so with findings that never vary.
pub(crate) const QUIRKY: &str = "--subject 'exec:nio-conform serve --subject model --profile jdk'";
/// A scenario that shows the quirk `empty-return` at its last step.
pub(crate) const SPIN: &str = "selector s\nchannel c tcp\nregister k c s CONNECT\nselect s\n";

pub(crate) struct Sandbox(TempDir);

pub(crate) struct Output {
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub(crate) fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// The program with `arguments`, which may go on as a line of the shell does.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let folder = Path::new(PROGRAM).parent().unwrap().display();
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", &format!("exec nio-conform {arguments}")])
            .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()))
            .env_remove("CLICOLOR_FORCE")
            .current_dir(self.0.path());
        command
    }

    /// Runs the program, which must end with `code`.
    #[track_caller]
    pub(crate) fn run(&self, code: i32, arguments: &str) -> Output {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let ended = command.timeout(DEADLINE).assert().code(code);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Output { out: text(&ended.get_output().stdout), err: text(&ended.get_output().stderr) }
    }
}

impl Output {
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in:\n{}", self.out);
        self
    }

    #[track_caller]
    pub(crate) fn omits(self, text: &str) -> Self {
        assert!(!self.out.contains(text), "{text:?} in:\n{}", self.out);
        self
    }

    #[track_caller]
    pub(crate) fn complains(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
        self
    }
}

/// A driver in the shell's language. `cases` answer steps, and all other steps are unsupported.
pub(crate) fn driver(cases: &str) -> String {
    format!(
        "while read -r step; do case $step in\n{cases}\n\
         reset|selector\\ *) echo ok;;\n*) echo '!Unsupported';;\nesac; done\n"
    )
}

/// How a rule fared, in the JSON of a run.
pub(crate) fn status_of<'a>(results: &'a Value, rule: &str) -> &'a str {
    let rules = results["rules"].as_array().unwrap();
    rules.iter().find(|result| result["id"] == rule).unwrap()["status"].as_str().unwrap()
}

/// The committed file of that name.
pub(crate) fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/samples");
    fs::read_to_string(folder.join(name)).unwrap()
}

pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
