use super::check;
use crate::Ops;

#[test]
fn a_wakeup_is_not_lost_on_entry_to_select() {
    check(|world| {
        let waker = world.beside(|selector| selector.wakeup().unwrap());
        assert_eq!(world.selector.select().unwrap(), 0);
        waker.join().unwrap();
    });
}

#[test]
fn each_parking_can_be_woken() {
    check(|world| {
        for _ in 0..2 {
            let waker = world.beside(|selector| selector.wakeup().unwrap());
            assert_eq!(world.selector.select().unwrap(), 0);
            waker.join().unwrap();
        }
    });
}

#[test]
fn a_used_wakeup_ends_no_later_selection() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        let waker = world.beside(|selector| selector.wakeup().unwrap());
        assert_eq!(world.selector.select().unwrap(), 0);
        waker.join().unwrap();

        let selection = world.beside(|selector| selector.select().unwrap());
        world.kernel.make_readable(key.channel());
        assert_eq!(selection.join().unwrap(), 1);
    });
}

#[test]
fn the_selection_that_a_wakeup_ends_sees_an_earlier_cancel() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        let waker = world.beside(move |selector| {
            key.cancel();
            selector.wakeup().unwrap();
        });
        world.selector.select().unwrap();
        assert!(world.selector.keys().unwrap().is_empty());
        waker.join().unwrap();
    });
}

#[test]
fn a_wakeup_is_left_pending_unless_the_cancel_before_it_was_seen() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        let waker = world.beside(move |selector| {
            key.cancel();
            selector.wakeup().unwrap();
        });
        world.selector.select_now().unwrap();
        waker.join().unwrap();
        if !world.selector.keys().unwrap().is_empty() {
            assert_eq!(world.selector.select().unwrap(), 0);
        }
    });
}

#[test]
fn a_late_use_of_the_waker_ends_no_later_selection() {
    check(|world| {
        let (first, second) = (world.idle_key(Ops::READ), world.idle_key(Ops::READ));
        world.kernel.make_readable(first.channel());
        let selection = world.beside(|selector| selector.select().unwrap());
        world.selector.wakeup().unwrap();
        selection.join().unwrap();
        first.cancel();
        world.ready_now();

        let selection = world.beside(|selector| selector.select().unwrap());
        world.kernel.make_readable(second.channel());
        assert_eq!(selection.join().unwrap(), 1);
    });
}
