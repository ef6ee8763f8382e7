//! This selector against raw epoll, mio, polling and the JDK. `docs/performance.md` has the method.

mod chart;
mod contestants;
mod jdk;
mod measure;
mod rows;
mod table;
mod workloads;

use std::error::Error;
use std::io::ErrorKind;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};

use jdk::Jvm;
use measure::{Entrant, Measured};

/// Times this selector against raw epoll, mio, polling and the JDK.
#[derive(Parser)]
struct Options {
    /// The rows to run, by number [default: all]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=rows::all().count() as i64))]
    rows: Vec<u16>,
    /// Interleaved rounds, of which each figure is the median; rows 13 to 15 get three times as many
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Three rounds, and no JDK
    #[arg(long, conflicts_with = "rounds")]
    quick: bool,
    /// Run only these entrants, as for a profile
    #[arg(long, value_delimiter = ',')]
    only: Vec<Entrant>,
    /// The `java` of a JDK, 17 or later
    #[arg(long, default_value = "java")]
    java: PathBuf,
    /// Write a chart of rows 1 to 15 to this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Given by `cargo bench`. Under `cargo test` each row runs once, to check its work.
    #[arg(long, hide = true)]
    bench: bool,
    /// Be the other process of an echo row: PORT CONNECTIONS ROUNDS
    #[arg(long, hide = true, num_args = 3)]
    client: Vec<u16>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    if let [port, connections, rounds] = options.client[..] {
        workloads::run_client(port, connections.into(), rounds.into());
        return Ok(());
    }
    let (_, limit) = getrlimit(RLIMIT_NOFILE)?;
    setrlimit(RLIMIT_NOFILE, limit, limit)?;

    let rounds = if !options.bench {
        1
    } else if options.quick {
        3
    } else {
        options.rounds
    };
    let entrants = if options.only.is_empty() { Entrant::value_variants() } else { &options.only };
    let mut with_jdk =
        options.bench && !options.quick && Entrant::JDK.iter().any(|jdk| entrants.contains(jdk));
    let chosen = |number| options.rows.is_empty() || options.rows.contains(&(number as u16));

    let (mut results, mut notes) = (Vec::new(), std::collections::BTreeSet::new());
    table::print_header();
    for row in rows::all().filter(|row| chosen(row.number)) {
        let descriptors = row.workload.descriptors();
        if limit < descriptors as _ {
            notes.insert(format!("skipped row {}: it needs {descriptors} descriptors", row.number));
            continue;
        }
        let in_java = row.workload.in_java().filter(|_| with_jdk);
        let jvm = match in_java.map(|name| Jvm::start(&options.java, &name, row.steps)).transpose()
        {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                notes.insert(format!("skipped the JDK: {} was not found", options.java.display()));
                with_jdk = false;
                None
            }
            started => started?,
        };
        notes.extend(jvm.as_ref().map(|jvm| format!("JDK: {}", jvm.version)));
        let measured = Measured::of(row, entrants, rounds, jvm);
        table::print_row(&measured);
        results.push(measured);
    }
    println!("\nrounds: {rounds}");
    notes.iter().for_each(|note| println!("{note}"));
    table::print_means(&results);
    if let Some(path) = options.chart {
        std::fs::write(path, chart::svg(&results))?;
    }
    Ok(())
}
