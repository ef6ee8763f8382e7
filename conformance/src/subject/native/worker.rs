//! A thread that makes calls on the driver's behalf.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use nio_selector::Interrupt;

use super::objects::Reply;
use super::sleep::SleepProbe;
use crate::subject::complaint;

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
}

impl Desk {
    /// Runs jobs until another order comes, or the driver has gone.
    pub(super) fn work(&self) -> Order {
        loop {
            match self.orders.recv().unwrap_or(Order::Return) {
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
    give_up: Arc<AtomicBool>,
}

impl Worker {
    pub(super) fn spawn(give_up: Arc<AtomicBool>) -> io::Result<Self> {
        let (orders, desk_orders) = mpsc::channel();
        let (desk_replies, replies) = mpsc::channel();
        let (introduce, introduction) = mpsc::channel();
        thread::Builder::new().name("selecting".into()).spawn(move || {
            let _ = introduce.send((SleepProbe::of_this_thread(), Interrupt::current()));
            Desk { orders: desk_orders, replies: desk_replies }.work();
        })?;
        let (probe, interrupt) = introduction.recv().map_err(io::Error::other)?;
        Ok(Self { orders, replies, probe: probe?, interrupt, busy: false, finished: None, give_up })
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
        self.finished.take().map_or_else(|| self.replies.recv().map_err(io::Error::other), Ok)
    }

    /// Waits until the job has ended or is blocked in a selection, and says whether it has ended.
    pub(super) fn settle(&mut self) -> io::Result<bool> {
        while self.busy && self.finished.is_none() {
            self.finished = self.replies.try_recv().ok();
            if self.finished.is_none() {
                if self.probe.is_blocked()? {
                    return Ok(false);
                }
                if self.give_up.load(Ordering::Relaxed) {
                    return Err(io::Error::other("the selection neither ends nor sleeps"));
                }
                thread::yield_now();
            }
        }
        Ok(true)
    }
}
