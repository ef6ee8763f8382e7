//! What is timed. `Peer.java` does the same for the JDK.

mod fixture;
mod keys;
mod threads;
mod traffic;

pub(crate) use fixture::Sample;
pub(crate) use traffic::run_client;

use crate::contestants::{Contestant, Wait};

/// The keys in a workload that does not name their number.
const KEYS: usize = 1000;

#[derive(Clone, Copy)]
pub(crate) enum Workload {
    StayReady { keys: usize, ready: usize, wait: Wait },
    ChangeBack,
    SuspendResume,
    ToggleWrite,
    Lifecycle { keys: usize, selections: usize },
    WakeSelf,
    WakeOther,
    Chain,
    ChainByInterest,
    Echo,
    UpdateFromOther,
    WriteRead,
    Accept,
    EchoForProcess { connections: usize },
}

impl Workload {
    /// Sets up afresh, warms up, and times `steps` steps.
    pub(crate) fn run<C: Contestant>(self, steps: usize) -> Sample {
        match self {
            Self::StayReady { keys, ready, wait } => {
                keys::stay_ready::<C>(steps, keys, ready, wait)
            }
            Self::ChangeBack => keys::change_back::<C>(steps),
            Self::SuspendResume => keys::suspend_resume::<C>(steps),
            Self::ToggleWrite => keys::toggle_write::<C>(steps),
            Self::Lifecycle { keys, selections } => keys::lifecycle::<C>(steps, keys, selections),
            Self::WakeSelf => threads::wake_self::<C>(steps),
            Self::WakeOther => threads::wake_other::<C>(steps),
            Self::UpdateFromOther => threads::update_from_other::<C>(steps),
            Self::Chain => traffic::chain::<C>(steps),
            Self::ChainByInterest => traffic::chain_by_interest::<C>(steps),
            Self::Echo => traffic::echo::<C>(steps),
            Self::WriteRead => traffic::write_read::<C>(steps),
            Self::Accept => traffic::accept::<C>(steps),
            Self::EchoForProcess { connections } => {
                traffic::echo_for_process::<C>(steps, connections)
            }
        }
    }

    /// The operations or keys in one step, which its time is divided by.
    pub(crate) fn units(self) -> usize {
        match self {
            Self::StayReady { ready, .. } => ready.max(1),
            Self::ChangeBack | Self::SuspendResume | Self::Echo => KEYS,
            Self::ToggleWrite => 2 * KEYS,
            Self::Lifecycle { keys, .. } => keys,
            Self::WakeOther => 2,
            Self::Chain | Self::ChainByInterest => traffic::ACTIVE,
            Self::EchoForProcess { connections } => connections,
            Self::UpdateFromOther => threads::BATCH,
            Self::WakeSelf | Self::WriteRead | Self::Accept => 1,
        }
    }

    /// How many descriptors it needs, at most.
    pub(crate) fn descriptors(self) -> usize {
        64 + if let Self::StayReady { keys, .. } = self { keys } else { 2 * KEYS }
    }

    /// Its name and arguments in `Peer.java`, if that has it.
    pub(crate) fn in_java(self) -> Option<String> {
        Some(match self {
            Self::StayReady { keys, ready, wait } => {
                format!("stay-ready {keys} {ready} {}", wait == Wait::ForEver)
            }
            Self::ChangeBack => "change-back".into(),
            Self::SuspendResume => "suspend-resume".into(),
            Self::ToggleWrite => "toggle-write".into(),
            Self::Lifecycle { keys, selections } => format!("lifecycle {keys} {selections}"),
            Self::WakeSelf => "wake-self".into(),
            Self::WakeOther => "wake-other".into(),
            Self::Chain => "chain".into(),
            Self::Echo => "echo".into(),
            _ => return None,
        })
    }
}
