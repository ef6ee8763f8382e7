//! The program as a process: the signals that stop a run, and the children that must end with it.

use std::fs;

use nix::sys::prctl::set_child_subreaper;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::Error;
use crate::campaign::Stop;

/// A flag that Ctrl-C and its kin set, so that a run can end its drivers and sum up.
pub(super) fn stop_on_signals() -> Result<Stop, Error> {
    let stop = Stop::default();
    for signal in
        [SIGINT, SIGTERM, SIGQUIT].into_iter().chain((!is_under_nohup()).then_some(SIGHUP))
    {
        signal_hook::flag::register(signal, stop.clone())
            .map_err(|error| Error::Usage(error.to_string()))?;
    }
    Ok(stop)
}

fn is_under_nohup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    ignored.is_some_and(|mask| mask & 1 << (SIGHUP - 1) != 0)
}

/// Ends, when it is dropped, whatever the drivers have left behind.
///
/// A driver is killed with its process group. This is for the descendants that left the group.
pub(super) struct Orphanage {
    /// Children that were there first, such as the shell's `>(tee log)`.
    inherited: Vec<Pid>,
}

impl Orphanage {
    pub(super) fn open() -> Self {
        let _ = set_child_subreaper(true);
        Self { inherited: children() }
    }
}

impl Drop for Orphanage {
    fn drop(&mut self) {
        // Each one that dies hands its own children over.
        while let Some(orphan) = children().into_iter().find(|pid| !self.inherited.contains(pid)) {
            if kill(orphan, Signal::SIGKILL).is_err() {
                self.inherited.push(orphan);
            } else {
                let _ = waitpid(orphan, None);
            }
        }
    }
}

fn children() -> Vec<Pid> {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|pid| pid.parse().ok()).map(Pid::from_raw).collect()
}
