//! All of the crate's `unsafe`. Each file says why it needs it.
#![expect(unsafe_code)]

pub(super) mod descriptor;
pub(super) mod wait;
