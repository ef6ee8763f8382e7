//! Files that release 0.1 wrote. They must never be regenerated: every release has to read them.

use crate::sandbox::{QUIRKY, Sandbox, sample};

#[test]
fn known_failures_of_version_1() {
    let sandbox = Sandbox::with("known", sample("known-failures-1.txt"));
    let check = format!("check {QUIRKY} --known known --random-only --cases 0");
    sandbox
        .run(0, &check)
        .says("known      select.blocks+empty-return: seen 0, allowed blocked")
        .omits("stale");
}

#[test]
fn results_of_version_1() {
    let sandbox = Sandbox::with("a.json", sample("results-1.json"));
    sandbox.run(0, "report a.json --html a.html --junit a.xml").says("failed: empty-return");
    assert!(sandbox.read("a.html").contains("seen 0, allowed blocked"));
    assert!(sandbox.read("a.xml").contains(r#"<failure message="seen 0, allowed blocked""#));
}

#[test]
fn results_with_rules_and_fields_that_this_release_lacks() {
    let text = sample("results-1.json").replace("select.blocks", "select.waits");
    let sandbox = Sandbox::with("a.json", text.replacen('{', r#"{"novelty": 1,"#, 1));
    sandbox.run(0, "report a.json").says("select.waits");
}

#[test]
fn but_no_later_version_and_no_other_json() {
    let results = sample("results-1.json");
    let cases = [
        (
            &*results.replace(r#""version": 1"#, r#""version": 2"#),
            "reads version 1 of the results, not 2",
        ),
        (&results[..200], "EOF while parsing"),
        (&results.replace(r#""rules""#, r#""laws""#), "missing field `rules`"),
        ("[]", "no file that `--json` wrote"),
    ];
    for (text, complaint) in cases {
        Sandbox::with("a.json", text).run(2, "report a.json").complains(complaint);
    }
}
