//! Running the threads of a race at once, with perturbed timing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{hint, io};

use nio_selector::Interrupt;
use nio_selector_model::{Answer, Call, History, Race, SelectorCall, Span};
use parking_lot::Mutex;

use super::Native;
use super::objects::{Objects, Reply};
use super::pause::pause;
use super::worker::Order;
use crate::subject::illegal;

/// What the threads of one race share.
struct Track {
    objects: Arc<Objects>,
    absent: AtomicUsize,
    clock: AtomicU32,
    /// Set when the race is over, so that a thread that was left blocked goes no further.
    over: AtomicBool,
    lanes: Vec<Lane>,
}

struct Lane {
    calls: Vec<(Call, Option<Interrupt>)>,
    /// The tick before its latest call.
    called: AtomicU32,
    results: Mutex<Vec<(Reply, u32, u32)>>,
}

impl Native {
    pub(super) fn race(&mut self, race: &Race) -> io::Result<Answer> {
        let thread_taken = |call| matches!(call, Call::Selector(s, SelectorCall::Select(..) | SelectorCall::ClearInterrupt) if self.crew.is_selecting(s));
        let impossible = |call| !self.objects.can_make(call) || thread_taken(call);
        if race.flaw().is_some() || self.paused.is_some() || race.calls().any(impossible) {
            return Ok(illegal());
        }
        self.crew.prepare_to_race();
        let track = Arc::new(self.lay_track(race)?);
        let hosts: Vec<_> = race
            .0
            .iter()
            .map(|calls| calls.iter().find_map(|call| call.selecting_thread()))
            .collect();
        // This thread takes a lane too: with two cores, it would otherwise crowd out a racer.
        let own = hosts.iter().position(Option::is_none);
        let mut borrowed = Vec::new();
        for (lane, host) in hosts.iter().enumerate().filter(|&(lane, _)| Some(lane) != own) {
            let track = track.clone();
            let order = Order::run(move |_| track.run(lane));
            match *host {
                Some(s) => self.crew.of(s)?.start(order),
                None => borrowed.push_mut(self.crew.borrow()?).start(order),
            }
        }
        own.map(|lane| track.run(lane));
        for mut worker in borrowed {
            worker.finish()?;
            self.crew.give_back(worker);
        }
        // One selecting thread can wake another that was just seen blocked, but not without a tick.
        let mut quiet_since = None;
        while quiet_since.replace(track.clock.load(SeqCst)) != quiet_since {
            self.crew.settle()?;
        }
        track.over.store(true, SeqCst);

        let mut history = Vec::new();
        for (lane, host) in track.lanes.iter().zip(hosts) {
            let mut results = std::mem::take(&mut *lane.results.lock());
            if let Some(s) = host
                && let blocked @ Reply::Plain(Answer::Blocked) = self.crew.poll(s)?
            {
                results.push((blocked, lane.called.load(SeqCst), track.tick()));
            }
            let spans = results.into_iter().zip(&lane.calls).map(
                |((reply, called, returned), &(call, _))| Span {
                    answer: Objects::name(&mut self.objects, call, reply),
                    called,
                    returned,
                },
            );
            history.push(spans.collect());
        }
        Ok(Answer::History(History(history)))
    }

    fn lay_track(&mut self, race: &Race) -> io::Result<Track> {
        let mut lanes = Vec::new();
        for calls in &race.0 {
            let calls = calls.iter().map(|&call| Ok((call, self.crew.interrupt_for(call)?)));
            lanes.push(Lane {
                calls: calls.collect::<io::Result<_>>()?,
                called: 0.into(),
                results: Mutex::default(),
            });
        }
        let objects = self.objects.clone();
        Ok(Track {
            objects,
            absent: lanes.len().into(),
            clock: 0.into(),
            over: false.into(),
            lanes,
        })
    }
}

impl Track {
    fn tick(&self) -> u32 {
        self.clock.fetch_add(1, SeqCst)
    }

    /// Makes a lane's calls. The reply is that of a selection that outlasts the race.
    fn run(&self, lane: usize) -> Reply {
        let lane = &self.lanes[lane];
        let mut results = lane.results.lock();
        results.reserve(lane.calls.len());
        drop(results);
        self.await_start();
        for (call, interrupt) in &lane.calls {
            let interrupt = interrupt.clone();
            dawdle();
            let called = self.tick();
            lane.called.store(called, SeqCst);
            let reply = self.objects.perform(*call, interrupt);
            if self.over.load(SeqCst) {
                return reply;
            }
            let returned = self.tick();
            lane.results.lock().push((reply, called, returned));
        }
        Answer::Ok.into()
    }

    fn await_start(&self) {
        self.absent.fetch_sub(1, SeqCst);
        for spins in 1u32.. {
            match self.absent.load(SeqCst) {
                0 => break,
                _ if spins % 256 == 0 => pause(),
                _ => hint::spin_loop(),
            }
        }
    }
}

/// Waits a random time, spread evenly over the magnitudes from nothing to 30 µs.
fn dawdle() {
    let magnitude = match fastrand::u32(0..16) {
        0 => return pause(),
        1..=4 => return,
        5..=10 => fastrand::u32(6..11),
        _ => fastrand::u32(9..16),
    };
    let until = Instant::now() + Duration::from_nanos(fastrand::u64(..1 << magnitude));
    while Instant::now() < until {}
}
