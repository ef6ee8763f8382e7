//! A JDK on this machine: finding it, asking its version, and running its two programs.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use nio_selector_model::Profile;

use crate::subject::Breakdown;

const ADVICE: &str = "Install a JDK of version 8 or later (on Debian and Ubuntu: `apt install \
                      default-jdk-headless`), and put its `java` on the PATH or name it with --java.";

/// A JVM here is short-lived and mostly in system calls, and may be killed: it should start fast
/// and leave no file behind.
const JVM_OPTIONS: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];

pub(super) struct Installation {
    java: PathBuf,
    javac: PathBuf,
    version: String,
    /// The first number of the version: 8, 11, 17 and so on.
    release: u32,
}

impl Installation {
    pub(super) fn find(given: Option<&Path>) -> Result<Self, Breakdown> {
        let java = match given {
            Some(folder) if folder.is_dir() => folder.join("bin/java"),
            Some(program) => program.to_owned(),
            None => "java".into(),
        };
        let unusable =
            |problem: &str| Breakdown::new(format!("`{}` {problem}\n{ADVICE}", java.display()));
        let settings = run(Command::new(&java).args(["-XshowSettings:properties", "-version"]))
            .map_err(|problem| unusable(&format!("would not run: {problem}")))?;
        let property = |name: &str| {
            let value = settings
                .lines()
                .find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "));
            value.ok_or_else(|| unusable("does not describe itself as Java does."))
        };

        let release = property("java.specification.version")?.trim_start_matches("1.").parse();
        let release =
            release.ok().filter(|&release| release >= 8).ok_or_else(|| unusable("is too old."))?;
        // Up to JDK 8, the home is a runtime inside the JDK.
        let home = Path::new(property("java.home")?);
        let jdk = if release == 8 { home.parent().unwrap_or(home) } else { home };
        let javac = jdk.join("bin/javac");
        if !javac.is_file() {
            return Err(unusable(&format!("is only a runtime: there is no {}.", javac.display())));
        }
        let version = property("java.version")?.trim_end_matches("-internal").to_owned();
        Ok(Self { java, javac, version, release })
    }

    /// The selector was rewritten for JDK 11.
    pub(super) fn profile(&self) -> Profile {
        if self.release < 11 { Profile::Jdk8 } else { Profile::Jdk }
    }

    pub(super) fn compile(
        &self,
        sources: &[PathBuf],
        classpath: Option<&str>,
        into: &Path,
    ) -> Result<(), String> {
        let mut javac = Command::new(&self.javac);
        javac.args(JVM_OPTIONS.map(|option| format!("-J{option}")));
        javac.args([
            "-proc:none",
            "-Xmaxerrs",
            "3",
            "-sourcepath",
            "",
            "-cp",
            classpath.unwrap_or_default(),
        ]);
        let compiled = run(javac.arg("-d").arg(into).args(sources));
        compiled
            .map(drop)
            .map_err(|problem| format!("{self} cannot compile the Java driver: {problem}"))
    }

    /// The start of a command whose standard output is the program's alone.
    pub(super) fn java(&self) -> Vec<String> {
        let logging =
            ["-Xlog:disable", "-Xlog:all=warning:stderr"].into_iter().filter(|_| self.release > 8);
        let options =
            JVM_OPTIONS.into_iter().chain(["-XX:+DisplayVMOutputToStderr"]).chain(logging);
        [self.java.display().to_string()].into_iter().chain(options.map(String::from)).collect()
    }
}

impl fmt::Display for Installation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "jdk {}", self.version)
    }
}

/// Runs a program to its end, and gives its standard error.
fn run(command: &mut Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    if output.status.success() {
        Ok(said)
    } else {
        Err(format!("{}\n{said}", output.status).trim_end().into())
    }
}
