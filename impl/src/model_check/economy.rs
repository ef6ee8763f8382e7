//! The calls that the provider is spared, which no user could tell from the answers.

use super::check;
use crate::Ops;

#[test]
fn changes_with_no_net_effect_cost_no_call() {
    check(|world| {
        let key = world.idle_key(Ops::empty());
        key.set_interest_ops(Ops::READ).unwrap();
        key.set_interest_ops(Ops::empty()).unwrap();
        world.channel().register(&world.selector, Ops::READ, ()).unwrap().cancel();
        world.ready_now();
        assert_eq!(world.kernel.calls(), 0);
    });
}

#[test]
fn a_suspended_key_is_disarmed_only_once_it_fires() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        for interest in [Ops::empty(), Ops::READ, Ops::empty()] {
            key.set_interest_ops(interest).unwrap();
            world.ready_now();
        }
        assert_eq!(world.kernel.calls(), 1);

        world.kernel.make_readable(key.channel());
        assert_eq!((world.ready_now(), world.ready_now()), (0, 0));
        assert_eq!(world.kernel.calls(), 2);
    });
}

#[test]
fn the_waker_is_used_only_on_a_parked_selection_and_only_once() {
    check(|world| {
        world.selector.wakeup().unwrap();
        world.selector.select().unwrap();
        assert_eq!(world.kernel.calls(), 0);

        let selection = world.beside(|selector| selector.select().unwrap());
        (0..2).for_each(|_| world.selector.wakeup().unwrap());
        selection.join().unwrap();
        let calls = world.kernel.calls();
        world.selector.wakeup().unwrap();
        assert!(calls <= 1 && world.kernel.calls() == calls);
    });
}

/// If it did, this thread would wait for itself.
#[test]
fn a_selection_that_has_no_news_does_not_lock_the_mailbox() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        let _locked = key.0.page.mailbox.lock();
        assert_eq!(world.ready_now(), 0);
    });
}
