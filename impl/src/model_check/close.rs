use super::fake::File;
use super::{World, check, spawn};
use crate::{Error, Ops};

#[test]
fn closing_the_selector_ends_a_selection_and_releases_what_it_watched() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        let file = File::of(key.channel());
        let selection = world.beside(|selector| selector.select());
        world.selector.close().unwrap();
        assert!(!key.is_valid() && !key.channel().is_registered());
        key.channel().close().unwrap();
        assert!(!file.is_open());
        assert!(matches!(selection.join().unwrap(), Ok(0) | Err(Error::ClosedSelector)));
    });
}

#[test]
fn a_closed_channel_is_released_only_after_it_is_unwatched() {
    check(|world| {
        let (key, other) = (world.idle_key(Ops::READ), world.idle_key(Ops::READ));
        let file = File::of(key.channel());
        let selection = world.beside(|selector| selector.select().unwrap());
        key.channel().close().unwrap();
        // If the close came first, the selection rightly sleeps on.
        world.kernel.make_readable(other.channel());
        selection.join().unwrap();
        world.ready_now();
        assert!(!file.is_open());
    });
}

#[test]
fn closing_a_channel_ends_a_selection_that_has_begun() {
    check(|world| {
        let (key, marker) = (world.idle_key(Ops::READ), world.idle_key(Ops::READ));
        let file = File::of(key.channel());
        marker.cancel();
        let selection = world.beside(|selector| selector.select().unwrap());
        let begun = !marker.channel().is_registered();
        key.channel().close().unwrap();
        if !begun {
            world.selector.wakeup().unwrap();
        }
        assert_eq!(selection.join().unwrap(), 0);
        assert!(!file.is_open());
    });
}

#[test]
fn a_closed_channel_leaves_no_wakeup_behind() {
    check(|world| {
        let (key, other) = (world.idle_key(Ops::READ), world.idle_key(Ops::READ));
        key.cancel();
        let closer = spawn(move || key.channel().close().unwrap());
        world.ready_now();
        closer.join().unwrap();

        let selection = world.beside(|selector| selector.select().unwrap());
        world.kernel.make_readable(other.channel());
        assert_eq!(selection.join().unwrap(), 1);
    });
}

#[test]
fn registering_beside_the_channels_close_leaves_no_valid_key() {
    check(|world| {
        let channel = world.channel();
        let same_channel = channel.clone();
        let closer = spawn(move || same_channel.close().unwrap());
        let registered = channel.register(&world.selector, Ops::READ, ());
        closer.join().unwrap();
        match registered {
            Ok(key) => assert!(!key.is_valid()),
            Err(error) => assert!(matches!(error, Error::ClosedChannel)),
        }
    });
}

#[test]
fn registering_beside_the_selectors_close_leaves_no_valid_key() {
    check(|world| {
        let channel = world.channel();
        let closer = world.beside(|selector| selector.close().unwrap());
        let registered = channel.register(&world.selector, Ops::READ, ());
        closer.join().unwrap();
        match registered {
            Ok(key) => assert!(!key.is_valid()),
            Err(error) => assert!(matches!(error, Error::ClosedSelector)),
        }
        assert!(!channel.is_registered());
    });
}

#[test]
fn a_channels_keys_become_invalid_in_one_step() {
    check(|world| {
        let (first, elsewhere) = (world.idle_key(Ops::READ), World::new());
        let second = first.channel().register(&elsewhere.selector, Ops::READ, ()).unwrap();
        let channel = first.channel().clone();
        let observer = spawn(move || assert!(first.is_valid() || !second.is_valid()));
        channel.close().unwrap();
        observer.join().unwrap();
    });
}

#[test]
fn a_selector_that_is_seen_closed_has_no_valid_key() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        let closer = world.beside(|selector| selector.close().unwrap());
        assert!(world.selector.is_open() || !key.is_valid());
        closer.join().unwrap();
    });
}

#[test]
fn a_descriptor_is_not_released_under_its_user() {
    check(|world| {
        let channel = world.idle_key(Ops::READ).channel().clone();
        let (file, same_channel) = (File::of(&channel), channel.clone());
        let user = spawn(move || {
            same_channel.with_fd(|_| {
                loom::thread::yield_now();
                assert!(file.is_open());
            })
        });
        channel.close().unwrap();
        world.ready_now();
        assert!(matches!(user.join().unwrap(), Ok(()) | Err(Error::ClosedChannel)));
        assert!(!file.is_open());
    });
}
