//! Workloads that move data, all of it over loopback or Unix sockets.
//! A read that does not fill its buffer has emptied the socket, so even mio reads only once.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::{Command, Stdio};

use super::KEYS;
use super::fixture::{Registered, Sample, client, listener, paired_streams, time, warm_up, wrap};
use crate::contestants::{Contestant, Interest, Listener, Registry, Stream, StreamOf, Wait};

/// The bytes that travel round the chain.
pub(super) const ACTIVE: usize = 100;
const MESSAGE: [u8; 64] = [7; 64];

/// The registered reading ends of the chain's pairs, and for each the writing end of the next.
fn links<C: Contestant>() -> (Registered<C>, Vec<StreamOf<C>>) {
    let mut ends = paired_streams::<StreamOf<C>>(2 * KEYS).into_iter();
    let (readers, mut writers): (_, Vec<_>) =
        std::iter::from_fn(|| ends.next().zip(ends.next())).unzip();
    let registered = Registered::new(readers);
    writers.iter().step_by(KEYS / ACTIVE).for_each(|writer| writer.send(b"!"));
    writers.rotate_left(1);
    (registered, writers)
}

/// Each byte that is read from one pair is written to the next.
pub(super) fn chain<C: Contestant>(steps: usize) -> Sample {
    let (mut on, next) = links::<C>();
    let mut buffer = [0; 256];
    time(steps, || {
        let mut checksum = 0;
        on.selector.select(Wait::ForEver, |ready| {
            let length = on.streams[ready.id].receive(&mut buffer);
            next[ready.id].send(&buffer[..length]);
            checksum += ready.checksum() + length as u64;
        });
        checksum
    })
}

/// The chain in the textbook's style: a key that has read asks for WRITE before it writes.
pub(super) fn chain_by_interest<C: Contestant>(steps: usize) -> Sample {
    let ((mut on, next), mut buffer) = (links::<C>(), [0; 256]);
    let mut select = || {
        let mut checksum = 0;
        on.selector.select(Wait::ForEver, |ready| {
            checksum += ready.checksum();
            if ready.writable {
                next[ready.id].send(b"!");
                on.registry.set_interest(&on.keys[ready.id], Interest::Read);
            } else {
                checksum += on.streams[ready.id].receive(&mut buffer) as u64;
                on.registry.set_interest(&on.keys[ready.id], Interest::Write);
            }
        });
        checksum
    };
    time(steps, || select() + select())
}

/// Selects and echoes until there has been a message for each connection.
fn serve_round<C: Contestant>(on: &mut Registered<C>) -> u64 {
    let (mut echoed, mut buffer) = (0, [0; 256]);
    while echoed < on.streams.len() * MESSAGE.len() {
        on.selector.select(Wait::ForEver, |ready| {
            let length = on.streams[ready.id].receive(&mut buffer);
            on.streams[ready.id].send(&buffer[..length]);
            echoed += length;
        });
    }
    echoed as u64
}

/// Sends a message on each connection, calls `meanwhile`, and reads every echo.
fn ask_round<T>(clients: &mut [TcpStream], meanwhile: impl FnOnce() -> T) -> T {
    clients.iter_mut().for_each(|client| client.write_all(&MESSAGE).unwrap());
    let outcome = meanwhile();
    for client in clients {
        let mut echo = [0; MESSAGE.len()];
        client.read_exact(&mut echo).unwrap();
        assert_eq!(echo, MESSAGE);
    }
    outcome
}

/// The clients are on the server's thread, so that no scheduling is timed.
pub(super) fn echo<C: Contestant>(steps: usize) -> Sample {
    let (listener, address) = listener();
    let connect = |_| (client(address), wrap::<StreamOf<C>>(listener.accept().unwrap().0));
    let (mut clients, streams): (Vec<_>, _) = (0..KEYS).map(connect).unzip();
    let mut on = Registered::<C>::new(streams);
    time(steps, || ask_round(&mut clients, || serve_round(&mut on)))
}

/// The clients are in a copy of this program, which runs [`run_client`].
pub(super) fn echo_for_process<C: Contestant>(steps: usize, connections: usize) -> Sample {
    let (listener, address) = listener();
    let arguments = [address.port().into(), connections, warm_up(steps) + steps];
    let mut process = Command::new(std::env::current_exe().unwrap())
        .arg("--client")
        .args(arguments.map(|number| number.to_string()))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let streams = (0..connections).map(|_| wrap(listener.accept().unwrap().0)).collect();
    let mut on = Registered::<C>::new(streams);
    let mut input = process.stdin.take().unwrap();
    input.write_all(b"!").unwrap();
    let sample = time(steps, || serve_round(&mut on));
    drop(input);
    assert!(process.wait().unwrap().success());
    sample
}

/// Connects, starts at the first byte of standard input, and hangs up at its end.
pub(crate) fn run_client(port: u16, connections: usize, rounds: usize) {
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    let mut clients: Vec<_> = (0..connections).map(|_| client(address)).collect();
    std::io::stdin().read_exact(&mut [0]).unwrap();
    (0..rounds).for_each(|_| ask_round(&mut clients, || ()));
    std::io::stdin().read_to_end(&mut Vec::new()).unwrap();
}

pub(super) fn write_read<C: Contestant>(steps: usize) -> Sample {
    let (pair, mut buffer) = (paired_streams::<StreamOf<C>>(2), [0; 256]);
    time(steps, || {
        pair[0].send(&MESSAGE);
        pair[1].receive(&mut buffer) as u64
    })
}

pub(super) fn accept<C: Contestant>(steps: usize) -> Sample {
    let (listener, address) = listener();
    listener.set_nonblocking(true).unwrap();
    let listener = <StreamOf<C> as Stream>::Listener::wrap(listener);
    time(steps, || {
        drop((client(address), listener.take()));
        0
    })
}
