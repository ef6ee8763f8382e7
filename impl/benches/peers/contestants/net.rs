//! The contestants' sockets: ours, and mio's thin wrappers of the standard library's for the rest.
//! Both only call `recv` and `send`, so their TCP streams also carry Unix sockets.

use std::io::{Read, Write};
use std::os::fd::OwnedFd;

pub(crate) trait Stream: Send + Sync {
    type Listener: Listener<Stream = Self>;

    fn wrap(non_blocking: OwnedFd) -> Self;
    fn receive(&self, buffer: &mut [u8]) -> usize;
    fn send(&self, bytes: &[u8]);
}

pub(crate) trait Listener {
    type Stream;

    fn wrap(non_blocking: std::net::TcpListener) -> Self;
    fn take(&self) -> Self::Stream;
}

fn receive(mut stream: impl Read, buffer: &mut [u8]) -> usize {
    stream.read(buffer).unwrap()
}

fn send(mut stream: impl Write, bytes: &[u8]) {
    assert_eq!(stream.write(bytes).unwrap(), bytes.len());
}

impl Stream for mio::net::TcpStream {
    type Listener = mio::net::TcpListener;

    fn wrap(fd: OwnedFd) -> Self {
        Self::from_std(fd.into())
    }

    fn receive(&self, buffer: &mut [u8]) -> usize {
        receive(self, buffer)
    }

    fn send(&self, bytes: &[u8]) {
        send(self, bytes);
    }
}

impl Listener for mio::net::TcpListener {
    type Stream = mio::net::TcpStream;

    fn wrap(listener: std::net::TcpListener) -> Self {
        Self::from_std(listener)
    }

    fn take(&self) -> Self::Stream {
        self.accept().unwrap().0
    }
}

impl Stream for nio_selector::TcpStream {
    type Listener = nio_selector::TcpListener;

    fn wrap(fd: OwnedFd) -> Self {
        Self::from_std(fd.into()).unwrap()
    }

    fn receive(&self, buffer: &mut [u8]) -> usize {
        receive(self, buffer)
    }

    fn send(&self, bytes: &[u8]) {
        send(self, bytes);
    }
}

impl Listener for nio_selector::TcpListener {
    type Stream = nio_selector::TcpStream;

    fn wrap(listener: std::net::TcpListener) -> Self {
        Self::from_std(listener).unwrap()
    }

    fn take(&self) -> Self::Stream {
        self.accept().unwrap().expect("a connection waits").0
    }
}
