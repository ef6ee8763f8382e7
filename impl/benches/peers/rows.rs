//! The table's rows.

use crate::contestants::Wait;
use crate::workloads::Workload::{self, *};

pub(crate) struct Row {
    pub(crate) number: usize,
    pub(crate) title: &'static str,
    pub(crate) workload: Workload,
    /// Steps in one sample: a few milliseconds' worth.
    pub(crate) steps: usize,
    /// The ratio over the best peer that is aimed at. Rows without one stay out of the mean.
    pub(crate) target: Option<f64>,
}

impl Row {
    /// Where the kernel takes nearly all the time the differences are small, and need more rounds.
    pub(crate) fn rounds(&self, usual: usize) -> usize {
        if matches!(self.workload, WakeOther | Chain | Echo) { 3 * usual } else { usual }
    }
}

const fn ready(ready: usize, keys: usize) -> Workload {
    StayReady { keys, ready, wait: Wait::No }
}

const fn ready_blocking(ready: usize, keys: usize) -> Workload {
    StayReady { keys, ready, wait: Wait::ForEver }
}

const fn living(selections: usize, keys: usize) -> Workload {
    Lifecycle { keys, selections }
}

#[rustfmt::skip]
const HEADLINE: [(&str, Workload, usize, f64); 15] = [
    ("Select now, 10,000 idle keys",                 ready(0, 10_000),  40_000, 0.85),
    ("1 of 10,000 stays ready",                      ready(1, 10_000),  20_000, 1.4),
    ("64 stay ready",                                ready(64, 64),     1_000,  1.7),
    ("1,024 stay ready",                             ready(1024, 1024), 60,     2.0),
    ("8,192 stay ready",                             ready(8192, 8192), 10,     2.2),
    ("Interest changed and changed back",            ChangeBack,        40,     2.0),
    ("Suspend and resume 1,000 idle keys",           SuspendResume,     30,     12.0),
    ("A real interest change on 1,000 keys",         ToggleWrite,       20,     6.0),
    ("Register, select, cancel, select: one key",    living(1, 1),      8_000,  2.0),
    ("The same, 1,000 keys at a time",               living(1, 1000),   16,     7.5),
    ("The same, keys living 10 selections",          living(10, 1000),  12,     0.85),
    ("Wakeup then select, one thread",               WakeSelf,          20_000, 2.6),
    ("Waking a selector parked on another core",     WakeOther,         400,    0.97),
    ("Chain of 1,000 socket pairs, 100 active",      Chain,             80,     0.97),
    ("64-byte TCP echo, 1,000 connections",          Echo,              3,      0.97),
];

#[rustfmt::skip]
const FURTHER: [(&str, Workload, usize); 15] = [
    ("Select now, 10 idle keys",                     ready(0, 10),               40_000),
    ("Select now, 19,000 idle keys",                 ready(0, 19_000),           40_000),
    ("Blocking: 1 of 10 stays ready",                ready_blocking(1, 10),      20_000),
    ("Blocking: 1 of 19,000 stays ready",            ready_blocking(1, 19_000),  20_000),
    ("Blocking: 2 of 1,000 stay ready",              ready_blocking(2, 1000),    10_000),
    ("Blocking: 8 of 1,000 stay ready",              ready_blocking(8, 1000),    5_000),
    ("Blocking: 100 of 10,000 stay ready",           ready_blocking(100, 10_000), 600),
    ("1,000 keys living 100 selections",             living(100, 1000),          8),
    ("The chain, asking for WRITE before a write",   ChainByInterest,            100),
    ("Another thread asks for WRITE on 100 keys",    UpdateFromOther,            200),
    ("A channel's write and read, 64 bytes",         WriteRead,                  10_000),
    ("Connect, accept and close",                    Accept,                     500),
    ("Echo for another process, 1 connection",       EchoForProcess { connections: 1 },    500),
    ("Echo for another process, 30 connections",     EchoForProcess { connections: 30 },   200),
    ("Echo for another process, 1,000 connections",  EchoForProcess { connections: 1000 }, 4),
];

pub(crate) fn all() -> impl Iterator<Item = Row> {
    let headline =
        HEADLINE.map(|(title, workload, steps, aim)| (title, workload, steps, Some(aim)));
    let further = FURTHER.map(|(title, workload, steps)| (title, workload, steps, None));
    let numbered = headline.into_iter().chain(further).zip(1..);
    numbered.map(|((title, workload, steps, target), number)| Row {
        number,
        title,
        workload,
        steps,
        target,
    })
}
