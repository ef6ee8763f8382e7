//! A malformed or illegal scenario gets its file, line and cause, and exit code 2, before anything runs.

use crate::sandbox::{Sandbox, utf16};

/// Each text comes after these three lines.
const OPENING: &str = "selector s\nchannel c udp\nregister k c s READ\n";

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, complaint) in cases {
        let sandbox = Sandbox::with("a.scenario", format!("{OPENING}{text}\n"));
        let last = 3 + text.lines().count();
        for command in ["run", "explain", "record"] {
            let output = sandbox.run(2, &format!("{command} a.scenario"));
            assert_eq!(output.complains(&format!("a.scenario:{last}: {complaint}")).out, "");
        }
    }
}

#[test]
fn malformed_lines() {
    assert_refused(&[
        ("selct s", "there is no step `selct`; did you mean `select`?"),
        ("channel d tpc", "there is no kind of channel `tpc`; did you mean `tcp`?"),
        ("cancel", "KEY is missing"),
        ("cancel k k", "`k` is one word too many"),
        ("cancel s", "`s` is a selector, not a key"),
        ("cancel j", "`j` is not bound"),
        ("selector ok", "`ok` is a word of results"),
        ("set-interest k RAED", "expected an operation"),
        ("attach k 2147483648", "expected an attachment"),
        ("select s 0", "expected a timeout"),
        ("select-now s => true", "expected a count"),
        ("select-now s =>", "a count is missing"),
        ("keys s => {k", "`}` is missing"),
        ("profile jdk", "`profile` must be the first step"),
        ("wakeup s \0", "`\\0` is one word too many"),
    ]);
}

#[test]
fn illegal_steps() {
    assert_refused(&[
        ("selector s", "`s` is already bound"),
        ("join s", "`s` has no blocked selection"),
        ("select s\nselected s", "`s` has a selection that was blocked"),
        ("accept c", "`c` is a `udp` channel"),
        ("race wakeup s", "a race has 2 to 4 threads"),
    ]);
}

#[test]
fn steps_that_are_illegal_whatever_the_answers() {
    for doubt in ["select-now s => 9", "race wakeup s || cancel k"] {
        assert_refused(&[
            (&format!("{doubt}\nchannel c tcp"), "`c` is already bound"),
            (&format!("{doubt}\nfill c"), "`c` is a `udp` channel"),
            (&format!("{doubt}\nclose c\ndrain c"), "`c` is closed"),
            (&format!("{doubt}\njoin s"), "`s` has no blocked selection"),
            (&format!("{doubt}\ncallback-return s"), "`s` has no paused callback"),
            (&format!("{doubt}\nrace keys s || wakeup s"), "this race has a step that cannot race"),
        ]);
    }
}

#[test]
fn but_not_steps_that_some_answer_makes_legal() {
    let dropped_close = "race select s ; close c || cancel k\ndrain c\njoin s\n";
    Sandbox::with("a.scenario", format!("{OPENING}{dropped_close}")).run(0, "run . --repeat 5");
    Sandbox::with("a.scenario", format!("{OPENING}select s => 0\nselected s\n")).run(1, "run .");
}

#[test]
fn files_beyond_the_limits() {
    let sandbox = Sandbox::with("line", format!("selector {}", "s".repeat(1 << 20)));
    assert!(sandbox.run(2, "run line").complains("longer than 1 MiB").err.len() < 1000);
    sandbox.run(2, "run /dev/zero").complains("larger than 16 MiB");
    sandbox.run(3, "serve </dev/zero").complains("longer than 1 MiB");
}

#[test]
fn every_bad_file_is_named_and_no_good_one_runs() {
    let sandbox = Sandbox::with("a.scenario", OPENING);
    sandbox.write("b.scenario", "# nothing\n");
    sandbox.write("c.scenario", [0xff, 0xd8, 0xff, 0xe0, 0, 0x10]);
    let output = sandbox.run(2, "run .").complains("b.scenario: the scenario has no steps");
    output.complains("c.scenario:1:").omits("a.scenario");
    sandbox.run(2, "run absent").complains("absent: No such file");
    Sandbox::new().run(3, "run .").complains("no *.scenario file");
}

#[test]
fn lines_are_counted_however_the_file_is_saved() {
    let text = "selector s\n\n# é\nselct s\n";
    let forms = [text.replace('\n', "\r\n").into(), text.replace('\n', "\r").into(), utf16(text)];
    for bytes in forms {
        Sandbox::with("a", bytes).run(2, "run a").complains("a:4: there is no step");
    }
}
