//! Every promise holds on every provider.

use anyhow::{Context, Result};
use nio_selector::Selector;
use nio_selector::provider::{EpollProvider, HotSetProvider, PollProvider, Provider};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    HotSet,
    Epoll,
    Poll,
}

impl Kind {
    pub(crate) fn provider(self) -> nio_selector::Result<Box<dyn Provider>> {
        Ok(match self {
            Self::HotSet => Box::new(HotSetProvider::open()?),
            Self::Epoll => Box::new(EpollProvider::open()?),
            Self::Poll => Box::new(PollProvider::open()?),
        })
    }

    pub(crate) fn open<A: Send>(self) -> nio_selector::Result<Selector<A>> {
        self.provider().map(Selector::open_with)
    }
}

pub(crate) fn on_each_provider(mut test: impl FnMut(Kind) -> Result<()>) -> Result<()> {
    [Kind::HotSet, Kind::Epoll, Kind::Poll].into_iter().try_for_each(|kind| {
        println!("on the provider {kind:?}");
        test(kind).with_context(|| format!("on the provider {kind:?}"))
    })
}
