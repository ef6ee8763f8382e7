use super::{check, spawn};
use crate::{Error, Ops};

#[test]
fn an_interest_change_beside_a_selection_is_seen_by_the_next() {
    check(|world| {
        let (key, other) = (world.dormant_key(), world.idle_key(Ops::READ));
        // So that the selection has the page to empty.
        other.set_interest_ops(Ops::empty()).unwrap();
        let writer = spawn(move || key.set_interest_ops(Ops::READ).unwrap());
        world.ready_now();
        writer.join().unwrap();
        assert_eq!(world.ready_now(), 1);
    });
}

#[test]
fn a_change_is_not_hidden_by_a_writer_who_is_half_way() {
    check(|world| {
        let key = world.dormant_key();
        let same_key = key.clone();
        let selection = world.beside(move |selector| {
            same_key.set_interest_ops(Ops::READ).unwrap();
            selector.select_now().unwrap()
        });
        key.set_interest_ops(Ops::READ).unwrap();
        assert_eq!(selection.join().unwrap(), 1);
    });
}

#[test]
fn an_interest_change_survives_another_keys_deregistration() {
    check(|world| {
        let (key, other) = (world.dormant_key(), world.idle_key(Ops::READ));
        let writer = spawn(move || key.interest_ops_or(Ops::READ).unwrap());
        other.cancel();
        world.ready_now();
        writer.join().unwrap();
        assert_eq!(world.ready_now(), 1);
    });
}

#[test]
fn a_registration_beside_a_selection_is_seen_by_the_next() {
    check(|world| {
        let (first, second) = (world.channel(), world.channel());
        world.kernel.make_readable(&second);
        first.register(&world.selector, Ops::READ, ()).unwrap();
        let registrar = world.beside(move |selector| second.register(selector, Ops::READ, ()));
        world.ready_now();
        registrar.join().unwrap().unwrap();
        assert_eq!(world.ready_now(), 1);
    });
}

#[test]
fn updates_do_not_wait_for_a_blocked_selection() {
    check(|world| {
        let selection = world.beside(|selector| selector.select().unwrap());
        let key = world.channel().register(&world.selector, Ops::empty(), ()).unwrap();
        key.set_interest_ops(Ops::READ).unwrap();
        key.cancel();
        world.selector.wakeup().unwrap();
        assert_eq!(selection.join().unwrap(), 0);
        assert!(world.selector.keys().unwrap().is_empty());
    });
}

#[test]
fn a_key_that_is_seen_invalid_is_deregistered_by_the_next_selection() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        let same_key = key.clone();
        let observer = world.beside(move |selector| {
            if !same_key.is_valid() {
                selector.select_now().unwrap();
                assert!(!same_key.channel().is_registered());
            }
        });
        key.cancel();
        observer.join().unwrap();
    });
}

#[test]
fn registering_beside_a_deregistration_is_refused_or_gives_a_working_key() {
    check(|world| {
        let old = world.idle_key(Ops::READ);
        old.cancel();
        world.kernel.make_readable(old.channel());
        let selection = world.beside(|selector| selector.select_each_now(|_| {}).unwrap());
        let registered = old.channel().register(&world.selector, Ops::READ, ());
        selection.join().unwrap();
        match registered {
            Ok(new) => assert!(new != old && new.is_valid() && world.ready_now() == 1),
            Err(error) => assert!(matches!(error, Error::CancelledKey) && world.ready_now() == 0),
        }
    });
}
