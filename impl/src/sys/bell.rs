//! A pipe that one thread makes readable to end another's `poll`.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};

use super::call::{call, set_nonblocking};

#[derive(Debug)]
pub(crate) struct PipeBell {
    reader: PipeReader,
    writer: PipeWriter,
}

impl PipeBell {
    pub(crate) fn new() -> io::Result<Self> {
        let (reader, writer) = call("pipe", io::pipe)?;
        for end in [reader.as_fd(), writer.as_fd()] {
            set_nonblocking(end)?;
        }
        Ok(Self { reader, writer })
    }

    pub(crate) fn ring(&self) -> io::Result<()> {
        rung(call("write", || nix::unistd::write(&self.writer, &[0])))
    }

    /// Takes back earlier rings. Any that are left only end one more `poll`.
    pub(crate) fn silence(&self) -> io::Result<()> {
        rung(call("read", || nix::unistd::read(&self.reader, &mut [0; 64])))
    }
}

impl AsFd for PipeBell {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}

/// A bell too full to ring is ringing already, and one too empty to read is silent.
pub(crate) fn rung(transfer: io::Result<usize>) -> io::Result<()> {
    match transfer {
        Err(error) if error.kind() != io::ErrorKind::WouldBlock => Err(error),
        _ => Ok(()),
    }
}
