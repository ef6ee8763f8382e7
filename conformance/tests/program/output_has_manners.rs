//! Help, colour, closed pipes and full disks.

use std::io;

use crate::sandbox::{QUIRKY, SPIN, Sandbox};

#[test]
fn every_command_has_examples_and_every_flag_is_in_the_manual() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/command-line.md");
    let (sandbox, manual) = (Sandbox::new(), std::fs::read_to_string(manual).unwrap());
    let overview = sandbox.run(0, "--help").says("Exit codes").out;
    let listing = overview.split("\n\n").find(|part| part.starts_with("Commands:")).unwrap();
    let entries = listing.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = Vec::from_iter(entries.filter(|word| !["", "help"].contains(word)));
    assert!(commands.contains(&"record"), "{commands:?}");
    for command in commands {
        let help = sandbox.run(0, &format!("{command} --help")).says("Examples:").out;
        let words = help.split(|c: char| !c.is_alphanumeric() && c != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(flag), "`{command} {flag}` is not in the manual");
        }
    }
}

#[test]
fn bad_usage_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.run(2, "chekc").complains("check");
    sandbox.run(2, "check --subject epol").complains("did you mean `epoll`?");
    sandbox.run(2, "check --shard 3/2").complains("I from 1 to N");
    sandbox.run(2, "check --time 0s").complains("more than 0");
    sandbox.run(2, "check --update-known").complains("--known <FILE>");
    sandbox.run(2, "rules wakeups").complains("did you mean `wakeup`?");
}

#[test]
fn a_pipe_gets_no_colour_and_no_progress() {
    let sandbox = Sandbox::with("a.scenario", SPIN);
    let output = sandbox.run(1, &format!("check {QUIRKY} --cases 20")).omits("\u{1b}");
    assert_eq!(output.err, "");
    sandbox.run(0, "--help").omits("\u{1b}");
    let mut forced = sandbox.command(&format!("run . {QUIRKY}"));
    assert!(
        forced
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR")
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    );
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let sandbox = Sandbox::with("a.scenario", SPIN);
    let run = format!("run . {QUIRKY} --json a.json");
    for (arguments, code) in
        [("rules", 0), ("explain a.scenario", 0), ("serve <a.scenario", 0), (&run, 1)]
    {
        let (_, writer) = io::pipe().unwrap();
        let output = sandbox.command(arguments).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(code), &[][..]),
            "{arguments}"
        );
    }
    assert_eq!(sandbox.json("a.json")["verdict"], "violation");
}

#[test]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::with("a.scenario", SPIN);
    for arguments in ["--help >", "rules >", "run . >", "run . --json "] {
        sandbox.run(2, &format!("{arguments}/dev/full")).complains("No space left");
    }
    sandbox.run(3, "serve <a.scenario >/dev/full").complains("No space left");
}

#[test]
fn explaining_many_keys_takes_few_words_for_each() {
    let keys = (0..2000).map(|n| format!("channel c{n} udp\nregister k{n} c{n} s WRITE\n"));
    let sandbox =
        Sandbox::with("a", format!("selector s\n{}select-now s\n", String::from_iter(keys)));
    let output = sandbox.run(0, "explain a").says("k1999: interest WRITE, ready WRITE");
    assert!(output.says("…} (2000 in all)").out.len() < 2000 * 500);
}
