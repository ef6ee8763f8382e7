//! The boilerplate of a typed channel.

/// Declares a typed handle round a `Channel`, and the standard type that it can wrap.
macro_rules! channel_kind {
    ($(#[$doc:meta])* $name:ident $(wraps $std:ty, valid $ops:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name(Channel);

        $(impl $name {
            /// Takes over the standard library's own, and makes it non-blocking (which its
            /// duplicates will feel). A stream must be connected.
            pub fn from_std(standard: $std) -> Result<Self> {
                Channel::adopt(standard, $ops).map(Self)
            }
        })?

        impl std::ops::Deref for $name {
            type Target = Channel;

            #[inline]
            fn deref(&self) -> &Channel {
                &self.0
            }
        }

        impl From<$name> for Channel {
            fn from(typed: $name) -> Self {
                typed.0
            }
        }
    };
}

/// Implements `Read` for handles and references to them, by two methods of `Channel`.
macro_rules! readable {
    ($name:ident: $read:ident, $read_vectored:ident) => {
        impl $name {
            /// Like [`Read::read`](std::io::Read::read), but gives `None` if a non-blocking channel
            /// has nothing yet. `Some(0)` is the end of the stream.
            #[inline]
            pub fn try_read(&self, buffer: &mut [u8]) -> Result<Option<usize>> {
                super::io::if_ready(self.0.$read(buffer))
            }
        }

        readable!(@one $name: $read, $read_vectored);
        readable!(@one &$name: $read, $read_vectored);
    };
    (@one $name:ty: $read:ident, $read_vectored:ident) => {
        impl std::io::Read for $name {
            #[inline]
            fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
                self.0.$read(buffer)
            }

            fn read_vectored(
                &mut self,
                buffers: &mut [std::io::IoSliceMut<'_>],
            ) -> std::io::Result<usize> {
                self.0.$read_vectored(buffers)
            }
        }
    };
}

/// Implements `Write` for handles and references to them, by two methods of `Channel`.
macro_rules! writable {
    ($name:ident: $write:ident, $write_vectored:ident) => {
        impl $name {
            /// Like [`Write::write`](std::io::Write::write), but gives `None` if a non-blocking
            /// channel has no room yet.
            #[inline]
            pub fn try_write(&self, buffer: &[u8]) -> Result<Option<usize>> {
                super::io::if_ready(self.0.$write(buffer))
            }
        }

        writable!(@one $name: $write, $write_vectored);
        writable!(@one &$name: $write, $write_vectored);
    };
    (@one $name:ty: $write:ident, $write_vectored:ident) => {
        impl std::io::Write for $name {
            #[inline]
            fn write(&mut self, buffer: &[u8]) -> std::io::Result<usize> {
                self.0.$write(buffer)
            }

            fn write_vectored(&mut self, buffers: &[std::io::IoSlice<'_>]) -> std::io::Result<usize> {
                self.0.$write_vectored(buffers)
            }

            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }
    };
}

pub(super) use {channel_kind, readable, writable};
