//! What a provider from another crate is told, and what it may answer.

use std::io;
use std::os::fd::AsRawFd;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::Result;
use nio_selector::Selector;
use nio_selector::provider::{Event, Events, Provider, Source, Waker};

use crate::support::{Registered, on_each_provider, ready_now};

#[derive(Debug, PartialEq)]
enum Order {
    Watch(Source),
    Unwatch(Source),
}

/// A provider that passes on its orders, and reports the events that it is given.
struct Puppet(Sender<Order>, Receiver<Event>);

struct Strings {
    orders: Receiver<Order>,
    events: Sender<Event>,
}

impl Strings {
    fn open() -> (Selector<usize>, Self) {
        let ((tell, orders), (events, hear)) = (mpsc::channel(), mpsc::channel());
        (Selector::open_with(Box::new(Puppet(tell, hear))), Self { orders, events })
    }

    /// Registers a stream, and gives it with the source that the provider is then to watch.
    fn add(
        &self,
        selector: &Selector<usize>,
        number: usize,
    ) -> Result<(Registered<usize>, Source)> {
        let stream = Registered::with(selector, number)?;
        selector.select_now()?;
        match self.orders.try_iter().last() {
            Some(Order::Watch(source)) => Ok((stream, source)),
            other => anyhow::bail!("the last order was {other:?}"),
        }
    }

    fn report(&self, source: Source, events: Events) -> Result<()> {
        Ok(self.events.send(Event { token: source.token(), events })?)
    }
}

impl Provider for Puppet {
    fn waker(&self) -> Arc<dyn Waker> {
        Arc::new(NeverAsleep)
    }

    fn watch(&mut self, source: Source, _: Events) -> io::Result<()> {
        self.0.send(Order::Watch(source)).map_err(io::Error::other)
    }

    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()> {
        self.watch(source, events)
    }

    fn unwatch(&mut self, source: Source) -> io::Result<()> {
        self.0.send(Order::Unwatch(source)).map_err(io::Error::other)
    }

    fn wait(&mut self, ready: &mut Vec<Event>, _: Option<Duration>) -> io::Result<()> {
        ready.extend(self.1.try_iter());
        Ok(())
    }
}

struct NeverAsleep;

impl Waker for NeverAsleep {
    fn wake(&self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_source_has_its_channels_descriptor_and_a_dense_index() -> Result<()> {
    let (selector, strings) = Strings::open();
    for number in 0..3 {
        let (added, source) = strings.add(&selector, number)?;
        assert_eq!(source.as_raw_fd(), added.stream.with_fd(|fd| fd.as_raw_fd())?);
        assert_eq!(source.token().index(), number);
    }
    Ok(())
}

#[test]
fn a_late_event_is_not_taken_for_the_next_key_of_its_index() -> Result<()> {
    let (selector, strings) = Strings::open();
    let (first, old) = strings.add(&selector, 1)?;
    first.key.cancel();
    selector.select_now()?;
    let (_second, new) = strings.add(&selector, 2)?;
    assert_eq!(old.token().index(), new.token().index());

    strings.report(old, Events::IN)?;
    assert_eq!(ready_now(&selector)?, [] as [usize; 0]);
    strings.report(new, Events::IN)?;
    assert_eq!(ready_now(&selector)?, [2]);
    Ok(())
}

#[test]
fn a_source_that_is_reported_with_no_events_is_unwatched() -> Result<()> {
    let (selector, strings) = Strings::open();
    let (_stream, source) = strings.add(&selector, 0)?;
    strings.report(source, Events::empty())?;
    assert_eq!(selector.select_now()?, 0);
    assert_eq!(strings.orders.try_recv()?, Order::Unwatch(source));
    Ok(())
}

#[test]
fn our_wakers_take_more_wakes_than_a_pipe_holds() -> Result<()> {
    on_each_provider(|kind| {
        let provider = kind.provider()?;
        let waker = provider.waker();
        Ok((0..70_000).try_for_each(|_| waker.wake())?)
    })
}
