//! The driver for our own selector, in this process.

mod calls;
mod crew;
mod descriptors;
mod fixture;
mod network;
mod objects;
mod pause;
mod race;
mod sleep;
mod worker;

use std::io;
use std::sync::Arc;

use nio_selector_model::{Answer, Call, Failure, Form, SelectorCall, SelectorId};

use self::calls::pause_in_callback;
use self::crew::Crew;
use self::descriptors::DescriptorTable;
use self::fixture::Fixture;
use self::network::Network;
use self::objects::{Objects, Reply, Selector};
use self::worker::Order;
use super::{Breakdown, KillSwitch, Subject, complaint, illegal};
use crate::scenario::{Names, Show, Step};

type Open = Box<dyn Fn() -> nio_selector::Result<Selector>>;

pub(super) struct Native {
    open: Open,
    network: Network,
    table: DescriptorTable,
    /// Shared with a worker while it makes a call, and copied if it changes meanwhile.
    objects: Arc<Objects>,
    crew: Crew,
    /// The selector inside whose callback the steps now run.
    paused: Option<SelectorId>,
    /// How many descriptors the driver itself has, apart from those of its workers.
    baseline: usize,
}

impl Native {
    pub(super) fn start(open: Open) -> Result<Self, Breakdown> {
        let start = || {
            let mut table = DescriptorTable::make_private()?;
            let network = Network::new()?;
            let (objects, crew, paused) = Default::default();
            io::Result::Ok(Self {
                open,
                network,
                baseline: table.count(),
                table,
                objects,
                crew,
                paused,
            })
        };
        start().map_err(|error| Breakdown::new(format!("the driver cannot set itself up: {error}")))
    }

    fn call(&mut self, call: Call) -> io::Result<Answer> {
        use SelectorCall::*;
        if !self.objects.can_make(call) {
            return Ok(illegal());
        }
        let reply = match call {
            Call::OpenSelector(s) => {
                Arc::make_mut(&mut self.objects).selectors.insert(s, (self.open)()?);
                Answer::Ok.into()
            }
            Call::OpenChannel(c, kind) => {
                let fixture = Fixture::open(kind, &self.network)?;
                Arc::make_mut(&mut self.objects).channels.insert(c, Arc::new(fixture));
                Answer::Ok.into()
            }
            Call::Selector(s, Join) if self.crew.is_selecting(s) => self.crew.poll(s)?,
            Call::Selector(s, end @ (CallbackReturn | CallbackThrow)) if self.paused == Some(s) => {
                self.paused = None;
                self.crew.of(s)?.obey(if end == CallbackReturn {
                    Order::Return
                } else {
                    Order::Throw
                })?
            }
            Call::Selector(s, Select(..) | ClearInterrupt) if self.crew.is_selecting(s) => {
                illegal().into()
            }
            Call::Selector(s, Select(Form::Paused, _)) if self.paused.is_none() => {
                self.enter_callback(s)?
            }
            _ => self.perform(call)?,
        };
        Ok(Objects::name(&mut self.objects, call, reply))
    }

    /// Makes a call on the thread that it belongs on.
    fn perform(&mut self, call: Call) -> io::Result<Reply> {
        let interrupt = self.crew.interrupt_for(call)?;
        let selecting_thread = match call {
            // Only a thread that was interrupted can show whether this clears the status.
            Call::Selector(s, SelectorCall::Select(..)) if self.crew.is_interrupted(s) => Some(s),
            _ => call.selecting_thread(),
        };
        let Some(s) = selecting_thread.or(self.paused) else {
            return Ok(self.objects.perform(call, interrupt));
        };
        let objects = self.objects.clone();
        let order = Order::run(move |_| objects.perform(call, interrupt));
        if calls::may_block(call) && self.paused != Some(s) {
            self.crew.of(s)?.start(order);
            return self.crew.poll(s);
        }
        self.crew.of(s)?.obey(order)
    }

    fn enter_callback(&mut self, s: SelectorId) -> io::Result<Reply> {
        let selector = self.objects.selectors[&s].clone();
        let reply =
            self.crew.of(s)?.obey(Order::run(move |desk| pause_in_callback(&selector, desk)))?;
        self.paused = matches!(&reply, Reply::Seen(seen) if !seen.is_empty()).then_some(s);
        Ok(reply)
    }

    fn release(&mut self) -> io::Result<Answer> {
        if let Some(s) = self.paused.take() {
            self.crew.of(s)?.obey(Order::Return)?;
        }
        let objects = std::mem::take(&mut self.objects);
        // A close would wait for ever for a selection that nothing can end.
        if !self.crew.dismiss(|s| drop(objects.selectors[&s].wakeup()))? {
            return Ok(Failure::Hang.into());
        }
        objects.close_all();
        // The handles still exist: closing alone must have released the descriptors.
        let leaked = self.table.count() != self.baseline + self.crew.descriptors();
        Ok(if leaked { complaint("DescriptorLeak") } else { Answer::Ok })
    }
}

impl Subject for Native {
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        let answer = match step {
            Step::Call(call) => self.call(*call),
            Step::Race(race) => self.race(race),
        };
        let settled = answer.and_then(|answer| match step {
            // Asking the kernel about a thread costs more than most steps do.
            Step::Call(call) if calls::only_asks(*call) => Ok(answer),
            _ => self.crew.settle().map(|()| answer),
        });
        settled.map_err(|error| {
            Breakdown::new(format!("`{}` could not be done: {error}", step.show(&Names::Numbered)))
        })
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        self.release()
            .map_err(|error| Breakdown::new(format!("`reset` could not be done: {error}")))
    }

    fn kill_switch(&self) -> KillSwitch {
        self.crew.kill_switch()
    }
}
