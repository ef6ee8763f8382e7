//! The one error type.

use std::io;

use crate::ops::Ops;

/// The result of a call on a selector, key or channel.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused or failed. Each variant stands for the Java exception of its name.
///
/// It converts to [`io::Error`] and back without loss, so [`Error::from`] recovers a
/// [`ClosedChannel`](Error::ClosedChannel) that came through [`io::Read`] or [`io::Write`].
///
/// ```
/// use std::io::Read;
/// use nio_selector::Error;
///
/// let (mut source, _sink) = nio_selector::pipe()?;
/// source.close()?;
/// assert!(matches!(source.read(&mut [0]).map_err(Error::from), Err(Error::ClosedChannel)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The channel does not support some of the operations.
    #[error("the channel supports {valid}, not {given}")]
    IllegalArgument {
        /// The operations that were asked for.
        given: Ops,
        /// The operations that the channel supports.
        valid: Ops,
    },
    /// A blocking channel was registered, or a channel with a valid key was set to blocking.
    #[error("a channel cannot be both blocking and registered")]
    IllegalBlockingMode,
    /// The call makes no sense at this moment, for the reason given.
    #[error("{0}")]
    IllegalState(&'static str),
    /// The channel is closed.
    #[error("the channel is closed")]
    ClosedChannel,
    /// The selector is closed.
    #[error("the selector is closed")]
    ClosedSelector,
    /// The key was cancelled, or its channel or selector was closed.
    #[error("the key is cancelled")]
    CancelledKey,
    /// A system call failed.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error,
            Error::IllegalArgument { .. } => Self::new(io::ErrorKind::InvalidInput, error),
            _ => Self::other(error),
        }
    }
}

/// Refuses operations that are not among the `valid` ones.
#[inline]
pub(crate) fn check_ops(given: Ops, valid: Ops) -> Result<()> {
    if valid.contains(given) { Ok(()) } else { Err(Error::IllegalArgument { given, valid }) }
}
