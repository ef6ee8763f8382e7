//! The flags that choose a subject.

use std::str::FromStr;
use std::time::Duration;

use nio_selector_model::Profile;

use super::{Error, Outcome, Status, jdk};
use crate::scenario::suggestion;
use crate::subject::{Jdk, Launcher, serve};

#[derive(clap::Args)]
#[command(next_help_heading = "Subject")]
#[group(skip)]
pub(super) struct Options {
    /// What to check: epoll, poll, model, jdk, or exec:COMMAND for a driver of your own
    #[arg(long, default_value = "epoll")]
    subject: Choice,
    /// What to hold it to: spec, jdk or jdk8 [default: spec, but a JDK gets its version's]
    #[arg(long, value_parser = parse_profile)]
    profile: Option<Profile>,
    /// By how much a step may outrun its own time before it counts as hung
    #[arg(long, default_value = "5s", value_name = "TIME", value_parser = parse_time)]
    pub(super) hang_after: Duration,
    #[command(flatten)]
    java: jdk::Options,
}

#[derive(Clone)]
struct Choice {
    /// As it was typed.
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Epoll,
    Poll,
    Model,
    Jdk,
    Exec(Vec<String>),
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let kind = match (name, name.strip_prefix("exec:").map(shell_words::split)) {
            ("epoll", _) => Kind::Epoll,
            ("poll", _) => Kind::Poll,
            ("model", _) => Kind::Model,
            ("jdk", _) => Kind::Jdk,
            (_, Some(Ok(command))) if !command.is_empty() => Kind::Exec(command),
            (_, Some(Ok(_))) => return Err("a command must follow `exec:`".into()),
            (_, Some(Err(error))) => {
                return Err(format!("the command cannot be split into words: {error}"));
            }
            (_, None) => {
                let hint = suggestion(name, ["epoll", "poll", "model", "jdk"]);
                return Err(format!("a subject is epoll, poll, model, jdk or exec:COMMAND{hint}"));
            }
        };
        Ok(Self { name: name.to_owned(), kind })
    }
}

pub(super) fn parse_profile(text: &str) -> Result<Profile, &'static str> {
    text.parse().map_err(|_| "a profile is spec, jdk or jdk8")
}

pub(super) fn parse_time(text: &str) -> Result<Duration, String> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    match humantime::parse_duration(text).map_err(|error| error.to_string())? {
        time if time.is_zero() || time > YEAR => {
            Err("the time must be more than 0 and at most a year".into())
        }
        time => Ok(time),
    }
}

impl Options {
    pub(super) fn launcher(&self) -> Result<Launcher, Error> {
        if let (None, Some((flag, _))) = (self.jdk(), self.java.given().first()) {
            return Err(Error::Usage(format!("{flag} goes with `--subject jdk`")));
        }
        let launcher = match &self.subject.kind {
            Kind::Epoll => Launcher::epoll(),
            Kind::Poll => Launcher::poll(),
            Kind::Model => Launcher::model(self.profile.unwrap_or_default()),
            Kind::Jdk => self.java.jdk().launcher()?,
            Kind::Exec(command) => Launcher::exec(&self.subject.name, command.clone()),
        };
        Ok(self.profile.into_iter().fold(launcher, Launcher::with_profile))
    }

    /// The subject as it was typed.
    pub(super) fn name(&self) -> &str {
        &self.subject.name
    }

    /// The Java selector, if the subject is one.
    pub(super) fn jdk(&self) -> Option<Jdk> {
        matches!(self.subject.kind, Kind::Jdk).then(|| self.java.jdk())
    }

    /// A command line that runs `words` on the same subject.
    pub(super) fn command(&self, words: &[&str]) -> String {
        let profile = self.profile.map(|profile| profile.to_string());
        let java = self.java.given();
        let mut line = [&["nio-conform"], words, &["--subject", &self.subject.name]].concat();
        line.extend(profile.iter().flat_map(|profile| ["--profile", profile]));
        line.extend(java.iter().flat_map(|(flag, value)| [*flag, value]));
        shell_words::join(line)
    }

    pub(super) fn serve(self) -> Outcome {
        serve(&self.launcher()?)?;
        Ok(Status::Conforms)
    }
}
