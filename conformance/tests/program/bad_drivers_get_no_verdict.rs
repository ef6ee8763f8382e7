//! A driver that will not start, dies or writes nonsense gives exit code 3. One that hangs is wrong.

use crate::sandbox::{Output, Sandbox, driver};

/// Runs a scenario on a driver that does `misdeed` at `wakeup`.
#[track_caller]
fn no_verdict(misdeed: &str) -> Output {
    let sandbox = Sandbox::with("driver", driver(&format!("wakeup*) {misdeed};;")));
    sandbox.write("a.scenario", "selector s\nwakeup s\n");
    sandbox
        .run(3, "run a.scenario --subject 'exec:sh driver' --hang-after 1m")
        .complains("`wakeup s`")
}

#[test]
fn one_that_will_not_start() {
    let sandbox = Sandbox::new();
    sandbox
        .run(3, "check --subject exec:./absent --json a.json")
        .complains("`./absent` would not start");
    assert_eq!(sandbox.json("a.json")["verdict"], "no-verdict");
}

#[test]
fn one_that_dies_has_its_last_words_shown() {
    no_verdict("echo out of cheese >&2; exit 7")
        .complains("exit status: 7")
        .complains("out of cheese");
}

#[test]
fn one_that_dies_while_its_child_holds_the_pipes() {
    no_verdict("sleep 600 & exit 7").complains("exit status: 7");
}

#[test]
fn one_that_dies_in_the_middle_of_an_answer() {
    no_verdict("printf ok; exit").complains("after writing `ok`");
}

#[test]
fn one_that_writes_nonsense() {
    no_verdict("echo banana").complains("expected `ok` or an error, found `banana`");
    no_verdict("printf '\\377\\033[2J\\n'").complains("\\u{1b}[2J");
}

#[test]
fn one_that_answers_twice() {
    no_verdict("printf 'ok\\nok\\n'").complains("a step has one line of answer");
}

#[test]
fn one_that_never_ends_its_line() {
    no_verdict("exec cat /dev/zero").complains("longer than 16 MiB");
}

#[test]
fn one_that_floods_standard_error_is_quoted_in_short() {
    let output = no_verdict("yes noise | head -n 500000 >&2; echo the end >&2; exit 1");
    assert!(output.complains("the end").err.len() < 5000);
}

#[test]
fn one_that_lacks_every_step() {
    let sandbox = Sandbox::with("driver", driver("selector*) echo '!Unsupported';;"));
    sandbox
        .run(3, "check --subject 'exec:sh driver' --seed 1 --cases 300")
        .complains("nothing ran");
}

#[test]
fn one_that_hangs_is_wrong_and_is_replaced() {
    let sandbox = Sandbox::with("driver", driver("wakeup*) sleep 600;;\nkeys*) echo '{}';;"));
    sandbox.write("a.scenario", "selector s\nwakeup s\n");
    sandbox.write("b.scenario", "selector s\nkeys s => {}\n");
    sandbox
        .run(1, "run . --subject 'exec:sh driver' --hang-after 2s")
        .says("seen !Hang, allowed ok")
        .says("1 passed, 1 failed");
}
