//! Where the possible states multiply, the file is skipped from that line on, and never passed.

use crate::sandbox::Sandbox;

const COUNT: usize = 40;

/// The lines, once for each number in place of `#`.
fn numbered(lines: &str) -> String {
    (0..COUNT).map(|n| lines.replace('#', &n.to_string()) + "\n").collect()
}

#[track_caller]
fn assert_skipped_at_the_end(text: &str) {
    let sandbox = Sandbox::with("a.scenario", text);
    let line = text.lines().count();
    let output = sandbox.run(3, "run --subject model a.scenario");
    output.says(&format!("skip a.scenario:{line}: the open choices leave more possibilities"));
}

#[test]
fn a_close_under_many_blocked_selections() {
    let blocked = numbered("selector s#\nregister k# c s# READ\nselect s#");
    assert_skipped_at_the_end(&format!("channel c udp\n{blocked}close c"));
}

#[test]
fn a_paused_callback_beside_many_empty_events() {
    let empty = numbered("channel c# tcp\nregister k# c# s CONNECT");
    let ready = "channel c udp\nregister k c s WRITE";
    assert_skipped_at_the_end(&format!(
        "profile jdk\nselector s\n{empty}{ready}\ncallback-enter s"
    ));
}

#[test]
fn a_race_over_many_keys() {
    let keys = numbered("channel c# udp\nregister k# c# s READ");
    assert_skipped_at_the_end(&format!("selector s\n{keys}race select-now s || cancel k1"));
}
