//! `--json`, `--junit`, `--html` and `report`.

use crate::sandbox::{QUIRKY, SPIN, Sandbox, driver, status_of};

const ALL: &str = "--json a.json --junit a.xml --html a.html";

/// The part of `text` from `start` to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let rest = text.split_once(start).unwrap_or_else(|| panic!("no {start} in {text}")).1;
    rest.split_once(end).unwrap().0
}

#[test]
fn a_failure_comes_with_its_trace_and_a_replay_that_works() {
    let sandbox = Sandbox::new();
    sandbox.run(1, &format!("check {QUIRKY} --seed 1 --cases 0 {ALL}"));
    let results = sandbox.json("a.json");
    assert_eq!(
        (&results["verdict"], status_of(&results, "select.blocks")),
        (&"violation".into(), "failed")
    );
    let findings = results["findings"].as_array().unwrap();
    let finding = findings.iter().find(|finding| finding["rule"] == "select.blocks").unwrap();
    let replay = finding["replay"].as_str().unwrap().strip_prefix("nio-conform").unwrap();
    sandbox.run(1, replay).says("violation[select.blocks]");
    sandbox.write("a.scenario", finding["scenario"].as_str().unwrap());
    sandbox.run(1, &format!("run a.scenario {QUIRKY}"));

    let (xml, html) = (sandbox.read("a.xml"), sandbox.read("a.html"));
    assert!(between(&xml, r#"name="select.blocks""#, "</testcase>").contains("<failure"));
    let row = between(&html, ">select.blocks</code>", "</tr>");
    let trace = between(
        &html,
        &format!(r#"id="{}""#, between(row, "popovertarget=\"", "\"")),
        "</section>",
    );
    assert!(trace.contains("seen 0, allowed blocked"), "{trace}");
    assert!(!html.contains('\u{1b}') && !html.contains("src=") && !html.contains("href="));
}

#[test]
fn what_was_not_checked_has_not_passed() {
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("check --case examples/wakeup.remembered {ALL}"));
    let (results, xml, html) =
        (sandbox.json("a.json"), sandbox.read("a.xml"), sandbox.read("a.html"));
    let rules = [
        ("wakeup.remembered", "passed"),
        ("io.accept", "unreached"),
        ("sets.guarded", "unsupported"),
    ];
    for (rule, status) in rules {
        assert_eq!(status_of(&results, rule), status);
        let case = between(&xml, &format!(r#"<testcase name="{rule}""#), "<testcase");
        assert_eq!(case.contains("<skipped"), status != "passed", "{case}");
        let row = between(&html, &format!(">{rule}</code>"), "</tr>");
        assert_eq!(between(row, "class=\"mark ", "\""), status);
    }
}

#[test]
fn a_run_has_a_case_for_each_file_even_after_a_breakdown() {
    let sandbox = Sandbox::with("driver", driver("is-open*) echo false;;\nwakeup*) exit;;"));
    for (name, step) in ["", "is-open s", "keys s", "wakeup s", ""].iter().enumerate() {
        sandbox.write(&format!("{name}.scenario"), format!("selector s\n{step}"));
    }
    sandbox.run(3, &format!("run . --subject 'exec:sh driver' {ALL}"));
    let results = sandbox.json("a.json");
    let statuses =
        Vec::from_iter(results["files"].as_array().unwrap().iter().map(|it| &it["status"]));
    assert_eq!(statuses, ["passed", "failed", "unsupported", "unreached", "unreached"]);
    let xml = sandbox.read("a.xml");
    let counts =
        ["<testcase", "<failure", "<skipped", "<error"].map(|tag| xml.matches(tag).count());
    assert_eq!(counts, [6, 1, 3, 1], "{xml}");
}

#[test]
fn runs_of_one_subject_share_a_column_and_the_worst_result_wins() {
    let sandbox = Sandbox::with("spin", SPIN);
    sandbox.write("wait", "selector s\nselect s\n");
    sandbox.run(0, &format!("run wait {QUIRKY} --label theirs --json 1.json"));
    sandbox.run(1, &format!("run spin {QUIRKY} --label theirs --json 2.json"));
    sandbox.run(0, "run spin --json 3.json");
    let table = sandbox.run(0, "report 1.json 2.json 3.json --html a.html --junit a.xml").out;
    let cells =
        |line: &str| Vec::from_iter(line.split('|').map(|cell| cell.trim().to_owned())).join("|");
    let rows = Vec::from_iter(table.lines().map(cells));
    assert_eq!(rows[0], "|rule|theirs (spec)|epoll (spec)|");
    assert_eq!(rows[2], "|select.blocks|failed: empty-return|passed|");
    assert_eq!(sandbox.read("a.xml").matches("<testsuite ").count(), 3);
}

#[test]
fn users_text_stays_text() {
    let sandbox =
        Sandbox::with("<b>&.scenario", format!("# </pre><script>]]>\u{1}\u{ffff}\n{SPIN}"));
    sandbox.run(1, &format!("run . {QUIRKY} --label '\"><script>' {ALL}"));
    for report in [sandbox.read("a.xml"), sandbox.read("a.html")] {
        assert!(
            report.contains("script") && !report.contains("<script") && !report.contains("<b>")
        );
    }
    assert!(!sandbox.read("a.xml").contains(['\u{1}', '\u{ffff}']));
}

#[test]
fn a_bad_path_is_refused_before_the_subject_starts() {
    let sandbox = Sandbox::with("known", "known-failures 1\n");
    let cases = [
        ("--json absent/a.json", "cannot write it"),
        ("--html .", "is a directory"),
        ("--junit -", "the name of a file"),
        ("--json a --html ./a", "named twice"),
        ("--known known --json known", "named twice"),
        ("--known absent/known --update-known", "cannot write it"),
        ("--save known/findings", "Not a directory"),
    ];
    for (flags, complaint) in cases {
        sandbox
            .run(2, &format!("check --subject 'exec:touch started' {flags}"))
            .complains(complaint);
        assert_eq!(sandbox.files(), ["known"]);
    }
}
