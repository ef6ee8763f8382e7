//! Pipes.

use std::io::{self, PipeReader, PipeWriter};

use super::handle::Channel;
use super::kind::{channel_kind, readable, writable};
use crate::error::Result;
use crate::ops::Ops;
use crate::sys;

channel_kind! {
    /// The reading end of a pipe. Valid operation: READ.
    PipeSource wraps PipeReader, valid Ops::READ
}
readable!(PipeSource: read_fd, read_vectored_fd);

channel_kind! {
    /// The writing end of a pipe. Valid operation: WRITE.
    PipeSink wraps PipeWriter, valid Ops::WRITE
}
writable!(PipeSink: write_fd, write_vectored_fd);

/// Opens a pipe, with both ends non-blocking.
///
/// ```
/// let (source, sink) = nio_selector::pipe()?;
/// assert_eq!(source.try_read(&mut [0; 16])?, None);
/// sink.try_write(b"ping")?;
/// assert_eq!(source.try_read(&mut [0; 16])?, Some(4));
/// # Ok::<(), nio_selector::Error>(())
/// ```
pub fn pipe() -> Result<(PipeSource, PipeSink)> {
    let (reader, writer) = sys::call("pipe", io::pipe)?;
    Ok((PipeSource::from_std(reader)?, PipeSink::from_std(writer)?))
}
