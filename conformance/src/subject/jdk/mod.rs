//! A JDK's selector, or any `SelectorProvider`, behind the Java driver that the crate carries.

mod class;
mod installation;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use include_dir::{Dir, include_dir};
use nio_selector_model::Profile;
use tempfile::TempDir;

pub use self::class::ClassName;
use self::class::KnownProvider;
use self::installation::Installation;
use super::exec::Driver;
use super::{Breakdown, Launcher};

/// The driver, the hooks for known providers, and the pieces of findings' programs.
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/java");

/// The driver binds Unix sockets in its folder, and their paths may have only 107 bytes.
const LONGEST_TEMP_DIR: usize = 64;

/// Which Java selector to check. The default is that of the JDK on the `PATH`.
#[derive(Clone, Debug, Default)]
pub struct Jdk {
    /// The `java` program, or the folder of its JDK.
    pub java: Option<PathBuf>,
    /// Where the provider and the hook are, in Java's own notation.
    pub classpath: Option<String>,
    /// The `SelectorProvider`, if not the JDK's default.
    pub provider: Option<ClassName>,
    /// The hook that opens the provider's channels, if it has a way of its own.
    pub channels: Option<ClassName>,
    /// More arguments for the JVM.
    pub java_args: Vec<String>,
}

impl Jdk {
    /// Compiles the driver with this JDK. The JDK's own selectors are judged by its version's
    /// profile, and any other by `spec`.
    pub fn launcher(&self) -> Result<Launcher, Breakdown> {
        let installation = Installation::find(self.java.as_deref())?;
        let unwritable = |error| Breakdown::new(format!("cannot unpack the Java driver: {error}"));
        let folder = private_folder().map_err(unwritable)?;
        let sources = self.unpack(folder.path()).map_err(unwritable)?;
        installation.compile(&sources, self.classpath.as_deref(), folder.path()).map_err(
            |problem| {
                Breakdown::new(match self.shipped_hook() {
                    Some(known) => {
                        format!("{problem}\nThis provider needs in --classpath: {}.", known.needs)
                    }
                    None => problem,
                })
            },
        )?;

        let profile = match &self.provider {
            Some(provider) if !provider.is_of_jdk() => Profile::Spec,
            _ => installation.profile(),
        };
        let name = match &self.provider {
            Some(provider) => format!("{} on {installation}", provider.simple()),
            None => installation.to_string(),
        };
        let jdk = self.clone();
        // The folder lasts as long as the launcher does.
        let start = move || Driver::start(&jdk.command(&installation, folder.path()));
        Ok(Launcher::new(name, start).with_profile(profile))
    }

    /// The provider, if the crate has a hook for it and the user has named none.
    pub(crate) fn shipped_hook(&self) -> Option<&'static KnownProvider> {
        self.provider.as_ref()?.known().filter(|_| self.channels.is_none())
    }

    fn unpack(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let driver = SOURCES.get_dir("nioconform").into_iter().flat_map(Dir::files);
        let hook = self.shipped_hook().and_then(|known| SOURCES.get_file(known.hook_path()));
        let write = |file: &include_dir::File| {
            let path = folder.join(file.path().file_name().unwrap_or_default());
            fs::write(&path, file.contents()).map(|()| path)
        };
        driver.chain(hook).map(write).collect()
    }

    fn command(&self, installation: &Installation, folder: &Path) -> Vec<String> {
        let folder = folder.display();
        let classpath = match &self.classpath {
            Some(theirs) => format!("{folder}:{theirs}"),
            None => folder.to_string(),
        };
        let mut command = installation.java();
        command.push(format!("-Djava.io.tmpdir={folder}"));
        command.extend(self.java_args.iter().cloned());
        command.extend(["-cp".into(), classpath, "nioconform.Driver".into()]);
        if let Some(provider) = &self.provider {
            command.extend(["--provider".into(), provider.to_string()]);
        }
        let shipped = self.shipped_hook().map(|known| known.hook.to_owned());
        if let Some(hook) = self.channels.as_ref().map(ClassName::to_string).or(shipped) {
            command.extend(["--channels".into(), hook]);
        }
        command
    }
}

/// The text of a file of the crate's `java` folder.
pub(crate) fn java_source(path: &str) -> &'static str {
    let file = SOURCES.get_file(path).expect("the crate carries this file");
    file.contents_utf8().expect("its Java sources are UTF-8")
}

fn private_folder() -> io::Result<TempDir> {
    let usual = env::temp_dir();
    let parent = if usual.as_os_str().len() <= LONGEST_TEMP_DIR { usual } else { "/tmp".into() };
    TempDir::with_prefix_in("nio-conform-", parent)
}
