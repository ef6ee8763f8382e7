//! The names of providers and hooks, and the providers that the crate has a hook for.

use std::fmt;
use std::str::FromStr;

/// The binary name of a Java class. It is safe to put into Java source or a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassName(String);

/// A provider that works with `--provider` and `--classpath` alone.
pub(crate) struct KnownProvider {
    class: &'static str,
    /// Its static method that gives the instance.
    pub(crate) factory: &'static str,
    /// The class in `java/hooks` that opens its channels.
    pub(crate) hook: &'static str,
    /// The jars that it and its hook need.
    pub(super) needs: &'static str,
}

const KNOWN: [KnownProvider; 2] = [
    KnownProvider {
        class: "org.newsclub.net.unix.AFUNIXSelectorProvider",
        factory: "provider",
        hook: "JunixsocketChannels",
        needs: "junixsocket-common, and its native library",
    },
    KnownProvider {
        class: "jnr.enxio.channels.NativeSelectorProvider",
        factory: "getInstance",
        hook: "JnrChannels",
        needs: "jnr-enxio, jnr-unixsocket, jnr-posix, jnr-ffi, jnr-constants, jnr-x86asm, jffi and asm",
    },
];

impl KnownProvider {
    pub(crate) fn hook_path(&self) -> String {
        format!("hooks/{}.java", self.hook)
    }
}

impl ClassName {
    /// The name without its package.
    pub(crate) fn simple(&self) -> &str {
        self.0.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is one of the JDK's own providers.
    pub(crate) fn is_of_jdk(&self) -> bool {
        self.0.starts_with("sun.nio.ch.")
    }

    pub(crate) fn known(&self) -> Option<&'static KnownProvider> {
        KNOWN.iter().find(|known| known.class == self.0)
    }
}

impl FromStr for ClassName {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_identifier = |part: &str| {
            part.starts_with(|first: char| !first.is_numeric())
                && part.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$'))
        };
        match name.split('.').all(is_identifier) {
            true => Ok(Self(name.to_owned())),
            false => Err("expected a Java class name, such as com.example.MyProvider"),
        }
    }
}

impl fmt::Display for ClassName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
