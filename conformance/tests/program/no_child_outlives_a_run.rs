//! However a run ends, its drivers and their children end with it.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::sandbox::{DEADLINE, Sandbox, driver};

/// Starts a child, and another in a session of its own, and writes down all three ids.
const FAMILY: &str = "sleep 600 & a=$!; setsid sleep 600 & echo $$ $a $! >ids; mv ids family";

fn assert_family_is_gone(sandbox: &Sandbox) {
    let family = sandbox.read("family");
    assert_eq!(family.split_whitespace().count(), 3);
    for id in family.split_whitespace() {
        assert!(!fs::exists(format!("/proc/{id}")).unwrap(), "{id} of {family} lives on");
    }
}

fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < DEADLINE, "the driver never got that far");
        thread::sleep(Duration::from_millis(5));
    }
}

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Signals a run, which must then end without a verdict, and gives its output.
fn stop(run: Child, signal: Signal) -> String {
    kill(Pid::from_raw(run.id() as i32), signal).unwrap();
    let output = run.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn at_a_normal_end() {
    let sandbox = Sandbox::with("driver", format!("{FAMILY}\n{}sleep 600", driver("")));
    sandbox.write("a.scenario", "selector s\n");
    sandbox.run(0, "run a.scenario --subject 'exec:sh driver'");
    assert_family_is_gone(&sandbox);
}

#[test]
fn on_a_signal_while_the_driver_hangs() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let sandbox = Sandbox::with("driver", driver(&format!("wakeup*) {FAMILY}; wait;;")));
        sandbox.write("a.scenario", "selector s\nwakeup s\n");
        let run = start(&sandbox, "run a.scenario --subject 'exec:sh driver' --hang-after 1h");
        wait_until(|| sandbox.path("family").exists());
        assert_eq!(stop(run, signal), "0 passed, 0 failed, 0 skipped, 1 not run\n");
        assert_family_is_gone(&sandbox);
    }
}

#[test]
fn ctrl_c_gives_a_summary_and_the_reports() {
    let sandbox = Sandbox::with("driver", format!("{FAMILY}\ntee log | nio-conform serve"));
    sandbox.write("log", "");
    let run = start(&sandbox, "check --subject 'exec:sh driver' --time 1h --json a.json");
    // The trial of the steps, which comes first, has only one channel.
    wait_until(|| sandbox.read("log").contains("channel c2"));
    let summary = stop(run, Signal::SIGINT);
    assert!(summary.contains("steps a second") && summary.contains("by a signal"), "{summary}");
    assert_eq!(sandbox.json("a.json")["trouble"], "interrupted");
    assert_family_is_gone(&sandbox);
}
