//! A system call that fails gives a clear error or the right result, and leaves all in order.

mod lasting;
mod single;
mod tours;

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use nio_selector::{Error, faults};
use nix::errno::Errno;

use crate::support::{on_each_provider, open_descriptors};

/// Every call that the library makes on Linux, but for `close`, whose answer it ignores.
const SYSTEM_CALLS: &str = "accept bind connect epoll_create epoll_ctl(ADD) epoll_ctl(DEL) \
    epoll_ctl(MOD) epoll_wait eventfd fcntl getpeername getsockname getsockopt listen pipe poll \
    read readv recv recvfrom send sendmsg sendto setsockopt shutdown socket socketpair write writev";

fn refuse(refused: &'static str, errno: i32) -> faults::Injection {
    faults::fail_when(move |call| (call == refused).then_some(errno))
}

/// The error that one system call of a tour is going to meet.
#[derive(Clone, Copy)]
struct Fault(Errno);

impl Fault {
    /// Makes a call. It may fail once, with the injected error, and must then succeed.
    #[track_caller]
    fn retry<T, E: Into<Error>>(self, mut call: impl FnMut() -> Result<T, E>) -> Result<T> {
        match call().map_err(Into::into) {
            Err(error) if self.explains(&error) => Ok(call().map_err(Into::into)?),
            outcome => Ok(outcome?),
        }
    }

    fn explains(self, error: &Error) -> bool {
        let Error::Io(error) = error else { return false };
        match self.0 {
            // A signal is never the user's business.
            Errno::EINTR => false,
            Errno::EPERM if error.to_string().contains("cannot be polled") => true,
            errno => error.raw_os_error() == Some(errno as i32),
        }
    }
}

/// Runs each tour again and again, failing its first system call, then its second, and so on.
fn fail_each_call_in_turn(errno: Errno) -> Result<()> {
    let (descriptors, mut failed, mut runs) = (open_descriptors(), BTreeSet::new(), 0);
    on_each_provider(|kind| {
        for (name, tour) in tours::ALL {
            for nth in 0.. {
                let injection = faults::fail_nth(nth, errno as i32);
                let outcome = tour(Fault(errno), kind);
                let call = injection.failed_calls().pop();
                outcome.with_context(|| format!("in {name}, call {nth} ({call:?}) failed"))?;
                assert_eq!(open_descriptors(), descriptors, "{name} leaks if {call:?} fails");
                let Some(call) = call else { break };
                failed.insert(call);
                runs += 1;
            }
        }
        Ok(())
    })?;
    println!("{runs} calls were failed with {errno}");
    assert_eq!(failed, SYSTEM_CALLS.split(' ').collect());
    Ok(())
}

#[test_fork::test]
fn eintr_at_each_call() -> Result<()> {
    fail_each_call_in_turn(Errno::EINTR)
}

#[test_fork::test]
fn emfile_at_each_call() -> Result<()> {
    fail_each_call_in_turn(Errno::EMFILE)
}

#[test_fork::test]
fn enomem_at_each_call() -> Result<()> {
    fail_each_call_in_turn(Errno::ENOMEM)
}

#[test_fork::test]
fn enospc_at_each_call() -> Result<()> {
    fail_each_call_in_turn(Errno::ENOSPC)
}

#[test_fork::test]
fn eperm_at_each_call() -> Result<()> {
    fail_each_call_in_turn(Errno::EPERM)
}
