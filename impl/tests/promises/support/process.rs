//! What belongs to the whole process. Only a `#[test_fork::test]` may rely on it.

use std::alloc::System;
use std::sync::Arc;
use std::{fs, io};

use nix::unistd::Pid;
use rlimit::Resource;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

/// Counts the allocations of all threads.
#[global_allocator]
pub(crate) static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub(crate) fn heap_in_use() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

pub(crate) fn open_descriptors() -> usize {
    fs::read_dir("/proc/self/fd").unwrap().count()
}

pub(crate) fn limit_descriptors(process: Pid, limit: usize) -> io::Result<()> {
    let limits = (limit as u64, Resource::NOFILE.get_hard()?);
    rlimit::prlimit(process.as_raw(), Resource::NOFILE, Some(limits), None)
}

/// Raises the descriptor limit as far as it goes, and gives it.
pub(crate) fn allow_most_descriptors() -> io::Result<usize> {
    rlimit::increase_nofile_limit(u64::MAX).map(|limit| limit as usize)
}

/// Makes `SIGUSR1` do nothing but interrupt system calls.
pub(crate) fn survive_signals() -> io::Result<()> {
    signal_hook::flag::register(signal_hook::consts::SIGUSR1, Arc::default()).map(drop)
}
