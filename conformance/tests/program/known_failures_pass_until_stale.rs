//! `--known` and `--update-known`.

use crate::sandbox::{Output, QUIRKY, SPIN, Sandbox, driver, utf16};

const HEADER: &str = "known-failures 1\n";
const DRIVER: &str = "--subject 'exec:sh driver'";

fn spin_entry(wrong: &str) -> String {
    format!("\n# Bug 12.\nknown select.blocks+empty-return\n{} => {wrong}\n", SPIN.trim_end())
}

/// Replays the entries, and runs one scenario in which nothing goes wrong.
#[track_caller]
fn replay(sandbox: &Sandbox, code: i32, flags: &str) -> Output {
    sandbox.run(code, &format!("check --known known --case examples/sets.start-empty {flags}"))
}

#[test]
fn a_file_that_the_tool_wrote_makes_the_same_run_pass() {
    let sandbox = Sandbox::new();
    let check = format!("check {QUIRKY} --seed 1 --cases 50 --known known");
    sandbox.run(2, &check).complains("--update-known creates it");
    sandbox.run(0, &format!("{check} --update-known")).says("0 dropped");
    let written = sandbox.read("known");
    assert!(written.contains("\nknown select.blocks+empty-return\n"), "{written}");

    sandbox.run(0, &check).says("conforms, but for").omits("violation");
    sandbox.run(0, &format!("{check} --update-known")).says("0 added, 0 dropped");
    assert_eq!(sandbox.read("known"), written);
}

#[test]
fn other_findings_still_fail_and_only_they_end_a_fast_run() {
    let sandbox = Sandbox::with("known", HEADER.to_owned() + &spin_entry("0"));
    let check = format!("check {QUIRKY} --cases 0 --known known");
    sandbox.run(1, &check).says("known      select.blocks+empty-return").says("`live-interest`");
    let fast = sandbox.run(1, &format!("{check} --fail-fast --rule select.blocks,live-interest"));
    fast.says("1 violation\n").says("`live-interest`");
}

#[test]
fn a_known_quirk_is_known_under_every_rule() {
    let sandbox = Sandbox::with("known", HEADER.to_owned() + &spin_entry("0"));
    let check = format!("check {QUIRKY} --seed 1 --cases 100 --known known --rule empty-return");
    let listing = sandbox.run(0, &check).out;
    assert!(listing.matches("\nknown ").count() > 1, "{listing}");
}

#[test]
fn an_entry_is_stale_once_it_passes() {
    let sandbox = Sandbox::with("known", HEADER.to_owned() + &spin_entry("0"));
    replay(&sandbox, 0, QUIRKY).says("conforms, but for 1 known failure");
    replay(&sandbox, 1, "--junit a.xml").says("known:4: `select.blocks+empty-return` is stale");
    assert!(sandbox.read("a.xml").contains(r#"failures="1""#));
    replay(&sandbox, 0, "--update-known").says("0 added, 1 dropped");
    assert_eq!(sandbox.read("known"), HEADER);
}

#[test]
fn an_entry_is_stale_once_its_wrong_answer_is_another() {
    let sandbox = Sandbox::with("known", HEADER.to_owned() + &spin_entry("5"));
    replay(&sandbox, 1, QUIRKY).says("fails in another way (seen 0, allowed blocked)");
    replay(&sandbox, 0, &format!("{QUIRKY} --update-known")).says("1 added, 1 dropped");
    assert!(sandbox.read("known").ends_with("select s1 => 0\n"));
}

#[test]
fn an_entry_is_stale_if_the_subject_lacks_its_steps() {
    let sandbox = Sandbox::with("known", HEADER.to_owned() + &spin_entry("0"));
    sandbox.write("driver", driver(""));
    replay(&sandbox, 1, DRIVER).says("the subject lacks one of its steps");
}

#[test]
fn an_update_keeps_the_other_entries_as_they_are() {
    let (kept, stale) =
        (spin_entry("0  # café"), "\n# Gone.\nknown sets.keys\nselector s\nkeys s => ok\n");
    let windows = |text: String| utf16(&text.replace('\n', "\r\n"));
    let sandbox = Sandbox::with("known", windows(format!("{HEADER}{stale}{kept}{stale}")));
    replay(&sandbox, 0, &format!("{QUIRKY} --update-known")).says("2 dropped");
    assert_eq!(std::fs::read(sandbox.path("known")).unwrap(), windows(format!("{HEADER}{kept}")));
}

#[test]
fn a_leak_and_a_stranger_can_be_known() {
    let leak = "wakeup*) woken=1; echo ok;;\nreset) [ $woken ] && echo '!Leak' || echo ok;;";
    let stranger = "keys*) echo '{k7}';;";
    let entries = [(leak, "wakeup s1\nreset => !Leak\n"), (stranger, "keys s1 => {unknown-key}\n")];
    for (cases, ending) in entries {
        let sandbox = Sandbox::with("driver", driver(cases));
        let check = format!("check {DRIVER} --known known --random-only");
        sandbox.run(0, &format!("{check} --seed 1 --cases 20 --update-known"));
        assert!(sandbox.read("known").contains(ending), "{}", sandbox.read("known"));
        sandbox.run(0, &format!("{check} --cases 0")).says("conforms, but for");
    }
}

#[test]
fn a_race_that_does_not_show_is_not_stale() {
    let entry = "known sets.start-empty\nselector s\nrace is-open s || is-open s => false@0-1 || true@2-3\n";
    let sandbox = Sandbox::with("known", format!("{HEADER}{entry}"));
    replay(&sandbox, 0, "--subject model --update-known").says("unseen     known:2:");
    assert!(sandbox.read("known").ends_with(entry));

    // It is the same failure with other ticks, but it excuses none that needs no race.
    sandbox.write(
        "driver",
        driver("race\\ is*) echo 'false@0-3 || true@1-2';;\nis-open*) echo false;;"),
    );
    let check = format!("check {DRIVER} --known known");
    sandbox.run(0, &format!("{check} --random-only --cases 0")).says("1 known failure");
    sandbox.run(1, &format!("{check} --case examples/sets.start-empty"));
}

#[test]
fn a_bad_file_is_refused_and_never_overwritten() {
    let entry = |body: &str| format!("{HEADER}known sets.keys\nselector s\n{body}\n");
    let cases = [
        (SPIN.to_owned(), "known:1: a file of known failures begins with"),
        (String::new(), "known:1: a file of known failures begins with"),
        ("known-failures 2".to_owned(), "known:1: this release reads version 1"),
        (format!("{HEADER}{SPIN}"), "known:2: an entry begins with"),
        (format!("{HEADER}known sets.kyes\n"), "did you mean `sets.keys`?"),
        (format!("{HEADER}known empty-return\n"), "is not a rule with its quirks"),
        (format!("{HEADER}known sets.keys\n"), "known:2: the last step"),
        (entry("keys s"), "known:2: the last step"),
        (entry("kyes s => {}"), "known:4: there is no step"),
        (entry("join s => 0"), "known:4: `s` has no blocked selection"),
        (entry("reset => !Leak\nkeys s"), "known:4: `reset` must be the last line"),
    ];
    for (text, complaint) in cases {
        let sandbox = Sandbox::with("known", &text);
        replay(&sandbox, 2, "--update-known").complains(complaint);
        assert_eq!(sandbox.read("known"), text);
    }
}
