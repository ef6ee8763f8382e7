//! Makes chosen system calls fail, on the current thread only. It needs the feature
//! `fault-injection`, and debug assertions.
//!
//! A call that is made to fail never reaches the kernel. `close(2)` is the one call that cannot be
//! chosen: it frees the descriptor whatever it answers, so the library ignores its answer.
//!
//! ```
//! use nio_selector::{Selector, faults};
//!
//! const EMFILE: i32 = 24;
//! let injection = faults::fail_nth(0, EMFILE);
//! assert!(Selector::<()>::open().is_err());
//! assert_eq!(injection.failed_calls().len(), 1);
//! ```

use std::cell::RefCell;
use std::io;
use std::marker::PhantomData;

struct Plan {
    choose: Box<dyn FnMut(&'static str) -> Option<i32>>,
    failed: Vec<&'static str>,
}

thread_local! {
    static PLAN: RefCell<Option<Plan>> = const { RefCell::new(None) };
}

/// Faults are injected until this is dropped. A thread has one injection at a time.
#[derive(Debug)]
#[must_use = "the injection ends when this is dropped"]
pub struct Injection(PhantomData<*const ()>);

/// Shows `choose` the name of each system call (`"epoll_ctl(ADD)"`, `"poll"`, `"accept"`, ...).
/// If it gives an error number, the call fails with that. It must not call into this library.
pub fn fail_when(choose: impl FnMut(&'static str) -> Option<i32> + 'static) -> Injection {
    PLAN.set(Some(Plan { choose: Box::new(choose), failed: Vec::new() }));
    Injection(PhantomData)
}

/// Fails one system call with `errno`: the `n`th from now, counting from 0.
pub fn fail_nth(n: usize, errno: i32) -> Injection {
    let mut calls = 0..;
    fail_when(move |_| (calls.next() == Some(n)).then_some(errno))
}

impl Injection {
    /// The names of the calls that were made to fail so far.
    pub fn failed_calls(&self) -> Vec<&'static str> {
        PLAN.with_borrow(|plan| plan.as_ref().map(|plan| plan.failed.clone()).unwrap_or_default())
    }
}

impl Drop for Injection {
    fn drop(&mut self) {
        PLAN.set(None);
    }
}

/// The error that the call `name` is to fail with.
pub(crate) fn injected(name: &'static str) -> Option<io::Error> {
    let errno = PLAN.try_with(|plan| {
        let mut plan = plan.borrow_mut();
        let plan = plan.as_mut()?;
        (plan.choose)(name).inspect(|_| plan.failed.push(name))
    });
    errno.ok().flatten().map(io::Error::from_raw_os_error)
}
