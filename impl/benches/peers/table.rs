//! The results as a Markdown table.

use crate::measure::{Entrant, Measured};

pub(crate) fn print_header() {
    println!(
        "|  # | {:43} | raw epoll |    mio | polling |    JDK | ours, set | ours, callback | ratio, set | ratio, callback | target |",
        "Workload (ns per operation or key)"
    );
    println!("|--:|---{}|", "|--:".repeat(9));
}

pub(crate) fn print_row(measured: &Measured) {
    let time = |entrants: &[Entrant]| match measured.best(entrants) {
        Some(time) if time < 100.0 => format!("{time:.1}"),
        Some(time) => format!("{time:.0}"),
        None => "-".into(),
    };
    let ratio = |ratio: Option<f64>| ratio.map_or("-".into(), |ratio| format!("{ratio:.2}"));
    println!(
        "| {:2} | {:43} | {:>9} | {:>6} | {:>7} | {:>6} | {:>9} | {:>14} | {:>10} | {:>15} | {:>6} |",
        measured.row.number,
        measured.row.title,
        time(&[Entrant::Epoll]),
        time(&[Entrant::Mio]),
        time(&[Entrant::Polling]),
        time(&Entrant::JDK),
        time(&[Entrant::OursSet]),
        time(&[Entrant::OursCallback]),
        ratio(measured.ratio(Entrant::OursSet)),
        ratio(measured.ratio(Entrant::OursCallback)),
        ratio(measured.row.target),
    );
}

/// Prints the means over the rows that have a target; the callback form's is the headline.
pub(crate) fn print_means(all: &[Measured]) {
    let mean = |ours| {
        let headline = all.iter().filter(|measured| measured.row.target.is_some());
        let logs: Vec<_> = headline.filter_map(|it| it.ratio(ours)).map(f64::ln).collect();
        (!logs.is_empty())
            .then(|| (logs.len(), (logs.iter().sum::<f64>() / logs.len() as f64).exp()))
    };
    if let Some((rows, mean)) = mean(Entrant::OursSet) {
        println!(
            "\nover {rows} of rows 1 to 15; with the selected set: {mean:.2}; with callbacks:"
        );
    }
    if let Some((_, mean)) = mean(Entrant::OursCallback) {
        println!("geometric mean over the best peer: {mean:.2}");
    }
}
