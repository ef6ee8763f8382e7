//! The flags that go with `--subject jdk`.

use std::path::PathBuf;

use crate::subject::{ClassName, Jdk};

#[derive(clap::Args)]
#[command(next_help_heading = "For --subject jdk")]
#[group(skip)]
pub(super) struct Options {
    /// The java program, or the folder of its JDK [default: the one on the PATH]
    #[arg(long, value_name = "PATH")]
    java: Option<PathBuf>,
    /// Where the provider and the channels class are
    #[arg(long, value_name = "PATH")]
    classpath: Option<String>,
    /// The SelectorProvider to check [default: the JDK's]
    #[arg(long, value_name = "CLASS")]
    provider: Option<ClassName>,
    /// A class that opens the provider's channels, if it has a way of its own
    #[arg(long, value_name = "CLASS")]
    channels: Option<ClassName>,
    /// An argument for the JVM; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    java_arg: Vec<String>,
}

impl Options {
    pub(super) fn jdk(&self) -> Jdk {
        Jdk {
            java: self.java.clone(),
            classpath: self.classpath.clone(),
            provider: self.provider.clone(),
            channels: self.channels.clone(),
            java_args: self.java_arg.clone(),
        }
    }

    /// The flags that were given, each with its value.
    pub(super) fn given(&self) -> Vec<(&'static str, String)> {
        let single = [
            ("--java", self.java.as_ref().map(|path| path.display().to_string())),
            ("--classpath", self.classpath.clone()),
            ("--provider", self.provider.as_ref().map(ClassName::to_string)),
            ("--channels", self.channels.as_ref().map(ClassName::to_string)),
        ];
        let single = single.into_iter().filter_map(|(flag, value)| Some((flag, value?)));
        single.chain(self.java_arg.iter().map(|arg| ("--java-arg", arg.clone()))).collect()
    }
}
