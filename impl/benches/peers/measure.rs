//! Running one row: interleaved rounds, checked against each other.

use crate::contestants::{Mio, Ours, Polling, RawEpoll};
use crate::jdk::Jvm;
use crate::rows::Row;
use crate::workloads::Sample;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Entrant {
    Epoll,
    Mio,
    Polling,
    JdkSet,
    JdkCallback,
    OursSet,
    OursCallback,
}

impl Entrant {
    pub(crate) const JDK: [Self; 2] = [Self::JdkSet, Self::JdkCallback];
    const PEERS: [Self; 4] = [Self::Mio, Self::Polling, Self::JdkSet, Self::JdkCallback];

    fn sample(self, row: &Row, jvm: Option<&mut Jvm>) -> Option<Sample> {
        Some(match self {
            Self::Epoll => row.workload.run::<RawEpoll>(row.steps),
            Self::Mio => row.workload.run::<Mio>(row.steps),
            Self::Polling => row.workload.run::<Polling>(row.steps),
            Self::JdkSet => jvm?.sample(false),
            Self::JdkCallback => jvm?.sample(true),
            Self::OursSet => row.workload.run::<Ours<false>>(row.steps),
            Self::OursCallback => row.workload.run::<Ours<true>>(row.steps),
        })
    }
}

/// A row's median nanoseconds per operation or key, for each entrant that ran.
pub(crate) struct Measured {
    pub(crate) row: Row,
    medians: Vec<(Entrant, f64)>,
}

impl Measured {
    /// Each round starts with another entrant, so that none always follows the same one.
    pub(crate) fn of(row: Row, entrants: &[Entrant], rounds: usize, mut jvm: Option<Jvm>) -> Self {
        let mut times = vec![Vec::new(); entrants.len()];
        let mut checksum = None;
        for round in 0..row.rounds(rounds) {
            for index in (0..entrants.len()).map(|turn| (turn + round) % entrants.len()) {
                let entrant = entrants[index];
                let Some(sample) = entrant.sample(&row, jvm.as_mut()) else { continue };
                let expected = *checksum.get_or_insert(sample.checksum);
                assert_eq!(
                    sample.checksum, expected,
                    "{entrant:?} did other work in {}",
                    row.title
                );
                times[index].push(sample.elapsed);
            }
        }
        let units = (row.steps * row.workload.units()) as f64;
        let medians = entrants.iter().zip(times).filter_map(|(&entrant, mut times)| {
            times.sort();
            Some((entrant, times.get(times.len() / 2)?.as_nanos() as f64 / units))
        });
        Self { medians: medians.collect(), row }
    }

    /// The time of the fastest among `entrants`.
    pub(crate) fn best(&self, entrants: &[Entrant]) -> Option<f64> {
        let theirs = self.medians.iter().filter(|(entrant, _)| entrants.contains(entrant));
        theirs.map(|&(_, time)| time).min_by(f64::total_cmp)
    }

    /// How many times faster `ours` is than the best peer.
    pub(crate) fn ratio(&self, ours: Entrant) -> Option<f64> {
        Some(self.best(&Entrant::PEERS)? / self.best(&[ours])?)
    }
}
