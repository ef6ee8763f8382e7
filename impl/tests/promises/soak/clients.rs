//! The thread that plays every client, and changes their keys under the selecting threads.

use std::io::{Read, Write};
use std::{fmt, mem, net};

use anyhow::{Context, Result};
use nio_selector::{Ops, SelectionKey, TcpListener, TcpStream, option};

use super::server::{LONGEST_MESSAGE, Server};
use crate::support::{noise, patient, reset};

const MESSAGES_PER_ROUND: usize = 24;
const REPLACEMENTS_PER_ROUND: usize = 3;

pub(super) struct Clients<'a> {
    servers: &'a [Server; 2],
    listener: TcpListener,
    connections: Vec<Connection>,
    pub(super) tally: Tally,
}

struct Connection {
    client: net::TcpStream,
    key: SelectionKey<TcpStream>,
}

#[derive(Default)]
pub(super) struct Tally {
    replaced: usize,
    messages: usize,
    bytes: usize,
}

impl<'a> Clients<'a> {
    pub(super) fn connect(servers: &'a [Server; 2], count: usize) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_blocking(true)?;
        let mut this = Self { servers, listener, connections: Vec::new(), tally: Tally::default() };
        this.connections = (0..count).map(|place| this.open(place)).collect::<Result<_>>()?;
        Ok(this)
    }

    /// Sends messages, replaces other connections while those are under way, and checks the echoes.
    pub(super) fn round(&mut self) -> Result<()> {
        // Half of the rounds keep to the same connections, which makes their keys hot.
        let first = if fastrand::bool() { 0 } else { fastrand::usize(..self.connections.len()) };
        let places = (0..self.connections.len()).cycle().skip(first);
        let talkers = places.clone().take(MESSAGES_PER_ROUND);
        let sent: Vec<_> = talkers.clone().map(|place| self.send(place)).collect::<Result<_>>()?;

        for place in places.skip(MESSAGES_PER_ROUND).take(REPLACEMENTS_PER_ROUND) {
            let new = self.open(place)?;
            mem::replace(&mut self.connections[place], new).end()?;
            self.tally.replaced += 1;
        }
        for (place, message) in talkers.zip(sent) {
            let mut echo = vec![0; message.len()];
            self.connections[place].client.read_exact(&mut echo).context("bytes were lost")?;
            assert!(echo == message, "the echo differs");
            self.tally.messages += 1;
            self.tally.bytes += message.len();
        }
        Ok(())
    }

    fn open(&self, place: usize) -> Result<Connection> {
        let client = patient(self.listener.local_addr()?)?;
        let (stream, _) = self.listener.accept()?.context("no connection")?;
        stream.set_option(option::NO_DELAY, true)?;
        let [own, other] = [place, place + 1].map(|side| &self.servers[side % 2].selector);
        if place.is_multiple_of(5) {
            // Its descriptor will have to wait for both selectors.
            stream.register(other, Ops::empty(), stream.clone())?;
        }
        let key = stream.register(own, Ops::READ, stream.clone())?;
        own.wakeup()?;
        Ok(Connection { client, key })
    }

    /// One message in four arrives while reading is suspended.
    fn send(&self, place: usize) -> Result<Vec<u8>> {
        let Connection { client, key } = &self.connections[place];
        let message = noise(fastrand::u64(..), fastrand::usize(1..=LONGEST_MESSAGE));
        let set_interest = |ops| {
            key.set_interest_ops(ops)?;
            self.servers[place % 2].selector.wakeup()
        };
        let suspend = fastrand::u8(..4) == 0;
        if suspend {
            set_interest(Ops::empty())?;
        }
        (&*client).write_all(&message)?;
        if suspend {
            set_interest(Ops::READ)?;
        }
        Ok(message)
    }
}

impl Connection {
    /// The client resets, after this thread has closed the server's end or not. An orderly end
    /// would keep ports in `TIME_WAIT` faster than they come free.
    fn end(mut self) -> Result<()> {
        if fastrand::bool() {
            self.key.channel().close()?;
            assert_eq!(self.client.read(&mut [0]).context("the close was not seen")?, 0);
        }
        Ok(reset(self.client)?)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { replaced, messages, bytes } = self;
        write!(f, "{replaced} connections replaced; {messages} messages of {bytes} bytes echoed")
    }
}
