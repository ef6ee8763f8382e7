//! How to start a subject, as often as a run needs one.

use std::io;
use std::sync::Arc;

use nio_selector::Selector;
use nio_selector::provider::{PollProvider, Provider};
use nio_selector_model::Profile;

use super::exec::Driver;
use super::native::Native;
use super::{Breakdown, ModelSubject, Subject};

type Start = dyn Fn() -> Result<Box<dyn Subject>, Breakdown> + Send + Sync;

/// A named way to start a subject, and the profile to hold it to.
#[derive(Clone)]
pub struct Launcher {
    /// What reports call the subject.
    pub name: String,
    /// The profile that it is judged by.
    pub profile: Profile,
    /// Whether a scenario file's own profile takes the place of that.
    pub adopts_profile: bool,
    start: Arc<Start>,
}

impl Launcher {
    /// Any subject, to be judged by `spec`. `start` runs on the thread that will use the subject.
    pub fn new<S: Subject + 'static>(
        name: impl Into<String>,
        start: impl Fn() -> Result<S, Breakdown> + Send + Sync + 'static,
    ) -> Self {
        let start = Arc::new(move || Ok(Box::new(start()?) as Box<dyn Subject>));
        Self { name: name.into(), profile: Profile::Spec, adopts_profile: false, start }
    }

    /// The model itself.
    pub fn model(profile: Profile) -> Self {
        Self {
            profile,
            adopts_profile: true,
            ..Self::new("model", move || Ok(ModelSubject::new(profile)))
        }
    }

    /// Our selector as [`Selector::open`] gives it.
    pub fn epoll() -> Self {
        Self::new("epoll", || Native::start(Box::new(Selector::open)))
    }

    /// Our selector over `poll(2)`.
    pub fn poll() -> Self {
        Self::provider("poll", PollProvider::open)
    }

    /// Our selector over any provider.
    ///
    /// The subject runs in a descriptor table of its own, where leaks can be counted, so `open`
    /// must not use a descriptor that was opened elsewhere.
    ///
    /// ```
    /// use nio_conformance::campaign::{Plan, check};
    /// use nio_conformance::subject::Launcher;
    /// use nio_selector::provider::EpollProvider;
    ///
    /// let subject = Launcher::provider("plain epoll", EpollProvider::open);
    /// let summary = check(&subject, &Plan::new(1, 100))?;
    /// assert!(summary.findings.is_empty() && summary.breakdown.is_none());
    /// # Ok::<(), nio_conformance::subject::Breakdown>(())
    /// ```
    pub fn provider<P: Provider + 'static>(
        name: impl Into<String>,
        open: fn() -> io::Result<P>,
    ) -> Self {
        Self::new(name, move || {
            Native::start(Box::new(move || Ok(Selector::open_with(Box::new(open()?)))))
        })
    }

    /// A program that speaks the driver protocol. `command` is its path and its arguments.
    pub fn exec(name: impl Into<String>, command: Vec<String>) -> Self {
        Self::new(name, move || Driver::start(&command))
    }

    /// The same subject, judged by another profile.
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile, adopts_profile: false, ..self }
    }

    /// The same subject inside a wrapper, such as one that plants a fault.
    pub fn wrap<S: Subject + 'static>(
        self,
        name: impl Into<String>,
        wrap: impl Fn(Box<dyn Subject>) -> S + Send + Sync + 'static,
    ) -> Self {
        let inner = self.start.clone();
        Self { profile: self.profile, ..Self::new(name, move || inner().map(&wrap)) }
    }

    /// The profile that judges a file written for `written`.
    pub fn profile_for(&self, written: Profile) -> Profile {
        if self.adopts_profile { written } else { self.profile }
    }

    /// Starts the subject. Only for a thread that was spawned for it: see [`Launcher::provider`].
    pub(crate) fn start(&self) -> Result<Box<dyn Subject>, Breakdown> {
        // Scenarios with a thousand channels need more than the usual soft limit. A hard limit
        // that is too low shows itself when a channel cannot be opened.
        let _ = rlimit::increase_nofile_limit(1 << 16);
        (self.start)()
    }
}
