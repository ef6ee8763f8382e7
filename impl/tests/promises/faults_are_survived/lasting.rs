//! Refusals that last, and those that must not spread from one key to others.

use std::io::ErrorKind;
use std::time::Duration;

use anyhow::Result;
use nio_selector::{Error, Ops};
use nix::libc::{ENOMEM, ENOSPC};
use nix::unistd::Pid;

use super::refuse;
use crate::support::{
    Background, Kind, Registered, Sleep, assert_sleeps, limit_descriptors, open_descriptors,
    ready_now, send_byte,
};

/// What a user meets at `fs.epoll.max_user_watches`.
#[test]
fn the_default_provider_goes_on_when_epoll_is_full() -> Result<()> {
    let selector = Kind::HotSet.open()?;
    let streams = Registered::numbered(&selector, 3)?;
    let own = selector.clone();
    let selection = Background::asleep(Sleep::Polling, move || {
        let full = refuse("epoll_ctl(ADD)", ENOSPC);
        own.select().map(|count| (count, full.failed_calls().len()))
    });
    send_byte(&streams[1].peer)?;
    assert_eq!(selection.join()?, (1, 3));
    Ok(())
}

#[test]
fn a_wakeup_ends_a_selection_whose_keys_epoll_all_refuses() -> Result<()> {
    let selector = Kind::HotSet.open()?;
    let (_stream, own) = (Registered::with(&selector, ())?, selector.clone());
    let selection = Background::asleep(Sleep::Polling, move || {
        let _full = refuse("epoll_ctl(ADD)", ENOSPC);
        own.select()
    });
    selector.wakeup()?;
    assert_eq!(selection.join()?, 0);
    Ok(())
}

#[test]
fn a_key_that_epoll_refuses_starves_no_other_and_works_once_there_is_room() -> Result<()> {
    let selector = Kind::Epoll.open()?;
    let sound = Registered::with(&selector, "sound")?;
    assert_sleeps(&selector)?;

    let full = refuse("epoll_ctl(ADD)", ENOSPC);
    sound.peer.register(&selector, Ops::WRITE, "refused")?;
    // It would be wrong to sleep: the refused key may be ready.
    for _ in 0..2 {
        let refusal = selector.select_timeout(Duration::from_secs(1));
        assert!(matches!(refusal, Err(Error::Io(error)) if error.raw_os_error() == Some(ENOSPC)));
    }
    send_byte(&sound.peer)?;
    assert_eq!(ready_now(&selector)?, ["sound"]);
    drop(full);
    assert_eq!(ready_now(&selector)?, ["refused", "sound"]);
    Ok(())
}

#[test_fork::test]
fn one_failing_deregistration_strands_no_key() -> Result<()> {
    for kind in [Kind::HotSet, Kind::Epoll] {
        let selector = kind.open()?;
        let streams = Registered::numbered(&selector, 2)?;
        assert_sleeps(&selector)?;
        let with_both = open_descriptors();
        streams.iter().try_for_each(|each| each.stream.close())?;

        let injection = nio_selector::faults::fail_nth(0, ENOMEM);
        assert!(selector.select_now().is_err());
        assert_eq!(injection.failed_calls(), ["epoll_ctl(DEL)"]);
        assert!(selector.keys()?.is_empty());
        assert!(streams.iter().all(|each| !each.stream.is_registered()));
        // The one that epoll still watches has to stay open.
        assert_eq!(open_descriptors(), with_both - 1);
        assert_sleeps(&selector)?;
        assert_eq!(open_descriptors(), with_both - 2);
    }
    Ok(())
}

/// `poll(2)` refuses more keys than the descriptor limit, which can be lowered below those in use.
#[test_fork::test]
fn the_default_provider_goes_on_under_a_lowered_descriptor_limit() -> Result<()> {
    let selector = Kind::HotSet.open()?;
    let streams = Registered::numbered(&selector, 100)?;
    send_byte(&streams[7].peer)?;
    limit_descriptors(Pid::this(), 50)?;
    assert_eq!(ready_now(&selector)?, [7]);
    Ok(())
}

#[test_fork::test]
fn closing_the_selector_releases_what_epoll_would_not_let_go() -> Result<()> {
    let selector = Kind::Epoll.open()?;
    let (source, mut sink) = nio_selector::pipe()?;
    source.register(&selector, Ops::READ, ())?;
    selector.select_now()?;
    source.close()?;
    let _injection = refuse("epoll_ctl(DEL)", ENOMEM);
    assert!(selector.select_now().is_err());
    send_byte(&mut sink)?;
    selector.close()?;
    assert_eq!(send_byte(&mut sink).unwrap_err().kind(), ErrorKind::BrokenPipe);
    Ok(())
}
