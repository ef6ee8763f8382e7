use super::{World, check, spawn};
use crate::{Interrupt, Ops};

fn select_until_interrupted(world: &World) {
    let handle = Interrupt::current();
    let interrupter = spawn(move || handle.interrupt().unwrap());
    assert_eq!(world.selector.select().unwrap(), 0);
    assert_eq!(world.selector.select().unwrap(), 0, "the status is sticky");
    assert!(Interrupt::take());
    interrupter.join().unwrap();
}

#[test]
fn an_interrupt_is_not_lost_on_entry_to_select() {
    check(|world| select_until_interrupted(&world));
}

#[test]
fn an_interrupt_follows_the_thread_to_another_selector() {
    check(|world| {
        select_until_interrupted(&world);
        select_until_interrupted(&World::new());
    });
}

#[test]
fn a_cleared_interrupt_ends_no_later_selection() {
    check(|world| {
        let key = world.idle_key(Ops::READ);
        select_until_interrupted(&world);

        let kernel = world.kernel.clone();
        let peer = spawn(move || kernel.make_readable(key.channel()));
        assert_eq!(world.selector.select().unwrap(), 1);
        peer.join().unwrap();
    });
}
