//! The same seed gives the same scenarios, however they are shared out.

use std::collections::BTreeSet;

use crate::sandbox::Sandbox;

/// The scenarios that the drivers of these runs were sent.
fn scenarios_of(runs: &[&str]) -> BTreeSet<String> {
    let sandbox = Sandbox::with("driver", "tee log-$$ | nio-conform serve --subject model");
    for flags in runs {
        sandbox.run(0, &format!("check --subject 'exec:sh driver' --cases 30 {flags}"));
    }
    let logs = sandbox.files().into_iter().filter(|name| name.starts_with("log-"));
    let logs = String::from_iter(logs.map(|name| sandbox.read(&name)));
    logs.split("reset\n").map(str::to_owned).collect()
}

#[test]
fn whatever_the_jobs_and_shards() {
    let whole = scenarios_of(&["--seed 7"]);
    assert!(whole == scenarios_of(&["--seed 7 --jobs 3"]));
    assert!(whole == scenarios_of(&["--seed 7 --shard 1/2", "--seed 7 --shard 2/2 --jobs 2"]));
    let half = scenarios_of(&["--seed 7 --shard 2/2"]);
    assert!(half.is_subset(&whole) && half.len() + 15 <= whole.len());
    assert!(whole != scenarios_of(&["--seed 8"]));
}
