//! Makes doctests of the Rust blocks in `docs/`, which a packaged crate could not reach.

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Library;
