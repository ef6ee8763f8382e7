//! The sockets of a workload, and its clock.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use socket2::SockRef;

use crate::contestants::{Contestant, KeyOf, Registry, Stream, StreamOf, Wait};

/// One timed run.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) elapsed: Duration,
    /// Of the keys reported and the bytes moved, so the same for every contestant.
    pub(crate) checksum: u64,
}

/// The steps that run before the clock starts.
pub(super) fn warm_up(steps: usize) -> usize {
    (steps / 4).max(4)
}

/// Times `step`, which gives its share of the checksum.
pub(super) fn time(steps: usize, mut step: impl FnMut() -> u64) -> Sample {
    let mut run = |steps| (0..steps).map(|_| 1 + step()).sum();
    run(warm_up(steps));
    let start = Instant::now();
    let checksum = run(steps);
    Sample { elapsed: start.elapsed(), checksum }
}

pub(super) fn wrap<S: Stream>(socket: impl Into<OwnedFd>) -> S {
    let socket = socket.into();
    SockRef::from(&socket).set_nonblocking(true).unwrap();
    S::wrap(socket)
}

/// `count` Unix streams, of which 0 and 1 are connected to each other, then 2 and 3, and so on.
pub(super) fn paired_streams<S: Stream>(count: usize) -> Vec<S> {
    let pair = |_| <[_; 2]>::from(UnixStream::pair().unwrap()).map(wrap);
    (0..count.div_ceil(2)).flat_map(pair).collect()
}

pub(super) fn listener() -> (TcpListener, SocketAddr) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    SockRef::from(&listener).listen(4096).unwrap();
    let address = listener.local_addr().unwrap();
    (listener, address)
}

/// A blocking client whose closing leaves no port waiting.
pub(super) fn client(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    SockRef::from(&stream).set_linger(Some(Duration::ZERO)).unwrap();
    stream
}

/// A selector with a key for each stream, in the same order.
pub(super) struct Registered<C: Contestant> {
    pub(super) selector: C,
    pub(super) registry: C::Registry,
    pub(super) keys: Vec<KeyOf<C>>,
    pub(super) streams: Vec<StreamOf<C>>,
}

impl<C: Contestant> Registered<C> {
    /// The keys have been idle for some selections, as a long-lived connection's have.
    pub(super) fn new(streams: Vec<StreamOf<C>>) -> Self {
        let (mut selector, registry) = C::open(streams.len());
        let keys =
            streams.iter().zip(0..).map(|(stream, id)| registry.register(stream, id)).collect();
        (0..32).for_each(|_| selector.select(Wait::No, |_| {}));
        Self { selector, registry, keys, streams }
    }

    pub(super) fn idle(keys: usize) -> Self {
        Self::new(paired_streams(keys))
    }
}

/// One selection, and the checksum of its keys.
pub(super) fn select(selector: &mut impl Contestant, wait: Wait) -> u64 {
    let mut checksum = 0;
    selector.select(wait, |ready| checksum += ready.checksum());
    checksum
}
