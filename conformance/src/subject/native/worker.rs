//! A thread that makes calls on the driver's behalf.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use nio_selector::Interrupt;

use super::objects::Reply;
use super::pause::pause;
use super::sleep::SleepProbe;
use crate::subject::complaint;

/// How long a thread keeps its core while it waits for a message, once races have begun.
const ALERTNESS: Duration = Duration::from_micros(200);

/// What all of a driver's threads have been told.
#[derive(Default)]
pub(super) struct Bulletin {
    /// The watchdog has lost patience.
    pub(super) give_up: AtomicBool,
    /// Waking an idle core takes far longer than a race does, so nobody should go to sleep soon.
    pub(super) racing: AtomicBool,
}

impl Bulletin {
    fn receive<T>(&self, queue: &Receiver<T>) -> Result<T, RecvError> {
        let since = self.racing.load(Ordering::Relaxed).then(Instant::now);
        while since.is_some_and(|since| since.elapsed() < ALERTNESS) {
            match queue.try_recv() {
                Ok(message) => return Ok(message),
                Err(_) => pause(),
            }
        }
        queue.recv()
    }
}

pub(super) enum Order {
    Run(Box<dyn FnOnce(&Desk) -> Reply + Send>),
    /// Leave the paused callback.
    Return,
    /// Leave it by a panic.
    Throw,
}

impl Order {
    pub(super) fn run(job: impl FnOnce(&Desk) -> Reply + Send + 'static) -> Self {
        Order::Run(Box::new(job))
    }
}

/// The worker's own end of its two queues.
pub(super) struct Desk {
    orders: Receiver<Order>,
    replies: Sender<Reply>,
    bulletin: Arc<Bulletin>,
}

impl Desk {
    /// Runs jobs until another order comes, or the driver has gone.
    pub(super) fn work(&self) -> Order {
        loop {
            match self.bulletin.receive(&self.orders).unwrap_or(Order::Return) {
                Order::Run(job) => {
                    let reply = panic::catch_unwind(AssertUnwindSafe(|| job(self)));
                    self.reply(reply.unwrap_or_else(|_| complaint("Panic").into()));
                }
                other => return other,
            }
        }
    }

    pub(super) fn reply(&self, reply: Reply) {
        let _ = self.replies.send(reply);
    }
}

pub(super) struct Worker {
    orders: Sender<Order>,
    replies: Receiver<Reply>,
    probe: SleepProbe,
    pub(super) interrupt: Interrupt,
    /// Whether it has a job whose reply has not been taken.
    pub(super) busy: bool,
    /// That reply, once it has come.
    finished: Option<Reply>,
    bulletin: Arc<Bulletin>,
}

impl Worker {
    pub(super) fn spawn(bulletin: Arc<Bulletin>) -> io::Result<Self> {
        let (orders, desk_orders) = mpsc::channel();
        let (desk_replies, replies) = mpsc::channel();
        let (introduce, introduction) = mpsc::channel();
        let desk = Desk { orders: desk_orders, replies: desk_replies, bulletin: bulletin.clone() };
        thread::Builder::new().name("selecting".into()).spawn(move || {
            let _ = introduce.send((SleepProbe::of_this_thread(), Interrupt::current()));
            desk.work();
        })?;
        let (probe, interrupt) = introduction.recv().map_err(io::Error::other)?;
        Ok(Self {
            orders,
            replies,
            probe: probe?,
            interrupt,
            busy: false,
            finished: None,
            bulletin,
        })
    }

    /// Gives an order whose reply may be long in coming.
    pub(super) fn start(&mut self, order: Order) {
        self.busy = true;
        let _ = self.orders.send(order);
    }

    /// Gives an order, and waits for the reply.
    pub(super) fn obey(&mut self, order: Order) -> io::Result<Reply> {
        self.start(order);
        self.finish()
    }

    /// Waits for the reply to the last order.
    pub(super) fn finish(&mut self) -> io::Result<Reply> {
        self.busy = false;
        self.finished
            .take()
            .map_or_else(|| self.bulletin.receive(&self.replies).map_err(io::Error::other), Ok)
    }

    /// Waits until the job has ended or is blocked in a selection, and says whether it has ended.
    pub(super) fn settle(&mut self) -> io::Result<bool> {
        while self.busy && self.finished.is_none() {
            self.finished = self.replies.try_recv().ok();
            if self.finished.is_none() {
                if self.probe.is_blocked()? {
                    return Ok(false);
                }
                if self.bulletin.give_up.load(Ordering::Relaxed) {
                    return Err(io::Error::other("the selection neither ends nor sleeps"));
                }
                pause();
            }
        }
        Ok(true)
    }
}
