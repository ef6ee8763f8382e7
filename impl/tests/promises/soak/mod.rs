//! Four threads churn 5,000 connections under signals, and nothing is lost or leaked.
//!
//! Two threads select and echo ([`server`]), one plays all the clients ([`clients`]), and one
//! signals and wakes the selecting threads. A round ends only when every byte and every wakeup of
//! it has been answered, so later traffic cannot hide a lost one.
//!
//! `NIO_SOAK_SECONDS` gives the length, which is 2 by default.

mod clients;
mod server;

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Result, ensure};

use crate::support::{
    Background, PATIENCE, allow_most_descriptors, eventually, heap_in_use, open_descriptors,
    survive_signals,
};
use clients::Clients;
use server::{Form, Server};

const CONNECTIONS: usize = 5000;
const WARM_UP_ROUNDS: usize = 100;
const NUDGES_PER_ROUND: usize = 8;
/// Lets the selectors fall asleep, and leaves the machine to others.
const REST: Duration = Duration::from_millis(4);
/// Room for a table to grow once more, or for a few connections that are still on their way out.
const HEAP_SLACK: usize = 32 * 1024;

#[test_fork::test]
fn nothing_is_lost_or_leaked() -> Result<()> {
    let seconds = env::var("NIO_SOAK_SECONDS").map_or(Ok(2), |seconds| seconds.parse())?;
    let needed = 2 * CONNECTIONS + 100;
    ensure!(allow_most_descriptors()? >= needed, "the soak needs {needed} descriptors");
    survive_signals()?;
    let descriptors = open_descriptors();

    let servers = Arc::new([Server::start(Form::SelectedSet)?, Server::start(Form::Callback)?]);
    soak(&servers, Duration::from_secs(seconds))?;
    Arc::into_inner(servers).unwrap().into_iter().try_for_each(Server::stop)?;

    println!("descriptors: {descriptors} before, {} after", open_descriptors());
    assert_eq!(open_descriptors(), descriptors);
    Ok(())
}

fn soak(servers: &Arc<[Server; 2]>, length: Duration) -> Result<()> {
    let mut clients = Clients::connect(servers, CONNECTIONS)?;
    let descriptors = open_descriptors();
    let ((go, rounds), (tell, nudged)) = (mpsc::sync_channel(1), mpsc::sync_channel(1));
    let nudger = Background::start({
        let servers = servers.clone();
        move || rounds.iter().for_each(|()| tell.send(nudge(&servers)).unwrap())
    });
    let mut nudges = 0;
    let mut round = || -> Result<()> {
        go.send(())?;
        clients.round()?;
        nudges += nudged.recv_timeout(2 * PATIENCE)??;
        thread::sleep(REST);
        Ok(())
    };

    (0..WARM_UP_ROUNDS).try_for_each(|_| round())?;
    let (start, warm_heap, warm_resident) = (Instant::now(), heap_in_use(), resident_memory()?);
    let mut most_heap = warm_heap;
    while start.elapsed() < length {
        round()?;
        most_heap = most_heap.max(heap_in_use());
    }
    eventually("every ended connection is released", || open_descriptors() == descriptors);

    println!("{length:?}: {}; {nudges} signals, and as many wakeups or interrupts", clients.tally);
    println!("heap: {warm_heap} bytes warm, {most_heap} at most, {} at the end", heap_in_use());
    println!("resident: {warm_resident} warm, {} at the end", resident_memory()?);
    assert!(most_heap <= warm_heap + HEAP_SLACK, "the heap grew");
    drop(go);
    nudger.join();
    Ok(())
}

/// One round of the fourth thread.
fn nudge(servers: &[Server; 2]) -> Result<usize> {
    let servers = servers.iter().cycle().take(NUDGES_PER_ROUND);
    servers.map(|server| server.nudge().map(|()| 1)).sum()
}

fn resident_memory() -> Result<String> {
    let status = fs::read_to_string("/proc/self/status")?;
    Ok(status.lines().filter_map(|line| Some(line.strip_prefix("VmRSS:")?.trim())).collect())
}
