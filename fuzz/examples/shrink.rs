//! Turns a crash of the fuzzer into a shrunk scenario file.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use nio_selector_fuzz::{model, scenario::Subjects};

/// Shrinks a crash, and writes it beside itself as CRASH.scenario.
#[derive(Parser)]
struct Arguments {
    /// The target that crashed
    target: Target,
    /// The input that it saved, in fuzz/artifacts
    crash: PathBuf,
}

/// The other targets' inputs are text already.
#[derive(Clone, ValueEnum)]
enum Target {
    Scenario,
    Model,
}

fn main() -> Result<()> {
    let Arguments { target, crash } = Arguments::parse();
    let bytes = fs::read(&crash).with_context(|| format!("cannot read {}", crash.display()))?;
    let shrunk = match target {
        Target::Scenario => Subjects::ours()?.shrink(&bytes)?,
        Target::Model => model::shrink(&bytes),
    };
    let text = shrunk.with_context(|| format!("{} shows no fault", crash.display()))?;
    let path = crash.with_added_extension("scenario");
    fs::write(&path, &text).with_context(|| format!("cannot write {}", path.display()))?;
    println!("{text}\nsaved {}", path.display());
    Ok(())
}
