//! `--rule` and `--skip-rule` decide which findings fail a run, and hide none.

use crate::sandbox::{QUIRKY, SPIN, Sandbox, status_of};

#[test]
fn by_rule_chapter_or_quirk() {
    let sandbox = Sandbox::with("a.scenario", SPIN);
    sandbox.write("b.scenario", "selector s\nwakeup s\nselect s\nselect s\n");
    let run = |code, filter: &str| sandbox.run(code, &format!("run . {QUIRKY} {filter}"));
    for topic in ["select.blocks", "select", "empty-return"] {
        run(1, &format!("--rule {topic}")).says("FAIL ./a.scenario");
        run(0, &format!("--skip-rule {topic}")).says("1 passed, 0 failed, 1 skipped");
    }
    for topic in ["wakeup.remembered", "wakeup", "live-interest"] {
        run(0, &format!("--rule {topic}"))
            .says("select.blocks+empty-return, which is filtered out");
        run(1, &format!("--skip-rule {topic}"));
    }
    run(0, "--rule select,wakeup --skip-rule empty-return");
}

#[test]
fn what_is_filtered_out_has_not_passed() {
    let sandbox = Sandbox::new();
    let filters = "--rule select,wakeup --skip-rule empty-return,live-interest,hangup-overwrites-ready,batch-limit";
    let check = format!("check {QUIRKY} --cases 0 {filters} --json a.json");
    sandbox.run(0, &check).says("filtered   select.blocks+empty-return").says("conforms, but for");
    let results = sandbox.json("a.json");
    let statuses =
        ["wakeup.remembered", "select.blocks", "sets.keys"].map(|it| status_of(&results, it));
    assert_eq!(statuses, ["passed", "filtered", "filtered"]);
}

#[test]
fn a_filter_that_leaves_nothing_gives_no_verdict() {
    let sandbox = Sandbox::with("a.scenario", SPIN);
    sandbox.run(3, "run . --rule interrupt").complains("nothing ran that reaches a rule");
}

#[test]
fn a_mistyped_rule_gets_a_suggestion() {
    Sandbox::new().run(2, "check --rule select.cuont").complains("did you mean `select.count`?");
}
