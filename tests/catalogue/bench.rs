//! How soon each fault of the catalogue is found, and how well it is reported.
//!
//! `cargo bench --bench catalogue [-- TABLE [WORD...]]`, where TABLE is `time`, `steps` or `minimal`
//! and the words pick faults by their names or their file.

mod base_language;
mod faults;
mod hunt;
mod rig;

use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use nio_conformance::campaign::{Plan, Summary};
use nio_conformance::model::Profile;
use nio_conformance::subject::Launcher;

use self::base_language::BaseLanguage;
use self::faults::Fault;
use self::hunt::{hunt, needless_line, plan};

const SEEDS: u64 = 20;
const CASES: u64 = 20_000;
/// What a driver that takes 10,000 steps a second gets through in 5 seconds, in steps and in cases.
const SLOW_STEPS: u64 = 50_000;
const SLOW_CASES: u64 = 380;

type Table = fn(&[&Fault]);
const TABLES: [(&str, Table); 3] = [("time", time), ("steps", steps), ("minimal", minimal)];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let words = arguments.get(1..).unwrap_or_default();
    let is_picked =
        |fault: &&Fault| words.is_empty() || words.iter().any(|word| fault.path.contains(word));
    let faults: Vec<_> = Fault::all().filter(is_picked).collect();
    let tables = Vec::from_iter(
        TABLES.iter().filter(|(name, _)| arguments.first().is_none_or(|first| first == name)),
    );
    if faults.is_empty() || tables.is_empty() {
        eprintln!("give `time`, `steps` or `minimal`, and then parts of the names of faults");
        return ExitCode::from(2);
    }
    tables.iter().for_each(|(_, table)| table(&faults));
    ExitCode::SUCCESS
}

/// Over the real selector: from starting the subject to the first wrong answer, and then shrinking.
fn time(faults: &[&Fault]) {
    println!("{:60} found  blamed   median    worst  shrinking  shrunk to", "over epoll");
    let (mut all, mut medians, mut sizes, mut blamed) = (vec![], vec![], vec![], 0);
    for fault in faults {
        let subject = fault.plant(Launcher::epoll());
        let (mut finding, mut shrinking, mut size, mut right) = (vec![], vec![], vec![], 0);
        for seed in 0..SEEDS {
            let (start, detection) = (Instant::now(), Mutex::new(Duration::ZERO));
            let stamp = || *detection.lock().unwrap() = start.elapsed();
            if let Some(found) = hunt(&subject, &plan(seed, CASES), stamp).findings.pop() {
                let detection = detection.into_inner().unwrap();
                finding.push(detection);
                shrinking.push(start.elapsed() - detection);
                size.push(found.size());
                right += usize::from(found.signature.rule == fault.rule());
            }
        }
        let ([median, worst], [shrinking, _]) = (spread(&finding), spread(&shrinking));
        let (name, found, [typical, largest]) = (fault.name(), finding.len(), spread(&size));
        println!(
            "{name:60} {found:5} {right:7} {median:8.1?} {worst:8.1?} {shrinking:10.1?}  {typical} (at most {largest})"
        );
        all.extend(finding);
        medians.push(median);
        sizes.extend(size);
        blamed += right;
    }
    let (runs, [median, worst]) = (faults.len() * SEEDS as usize, spread(&all));
    println!(
        "{} faults: found in {} of {runs} runs, and rightly blamed in {blamed}",
        faults.len(),
        all.len()
    );
    println!(
        "median {median:.1?}, worst {worst:.1?}; the slowest fault's median {:.1?}",
        spread(&medians)[1]
    );
    println!("shrunk to a median of {} steps\n", spread(&sizes)[0]);
}

/// As a slow driver with only the base language would be checked: steps to the first wrong answer,
/// and the findings of a whole short run.
fn steps(faults: &[&Fault]) {
    println!("{:60}  median    worst  in {SLOW_STEPS}  blamed  findings", "in the base language");
    let (mut all, mut tried, mut blamed, mut single) = (vec![], 0, 0, 0);
    for fault in faults {
        let whole = fault.plant(Launcher::model(Profile::Spec));
        let subject = whole.clone().wrap(fault.name(), BaseLanguage);
        let first = |seed| hunt(&subject, &plan(seed, CASES / 10), || ());
        let runs: Vec<Summary> = (0..SEEDS).map(first).collect();
        if runs.iter().all(|run| run.findings.is_empty()) {
            let example = hunt(&whole, &plan(0, CASES), || ()).findings.pop();
            if example.is_some_and(|example| !example.scenario().steps().all(BaseLanguage::has)) {
                println!("{:60} skipped: it needs more of the language", fault.name());
                continue;
            }
        }
        let taken =
            |run: &Summary| if run.findings.is_empty() { u64::MAX } else { run.random.steps };
        let taken: Vec<_> = runs.iter().map(taken).collect();
        let in_full = Plan { built_in: true, fail_fast: false, ..plan(0, SLOW_CASES) };
        let findings = hunt(&subject, &in_full, || ()).findings;
        let right = findings.iter().any(|finding| finding.signature.rule == fault.rule());
        let (name, [median, worst], count) = (fault.name(), spread(&taken), findings.len());
        let worst = if worst == u64::MAX { "never".to_owned() } else { worst.to_string() };
        println!("{name:60} {median:7} {worst:>8} {:9} {right:7} {count:9}", in_time(&taken));
        all.extend(taken);
        (tried, blamed, single) =
            (tried + 1, blamed + usize::from(right), single + usize::from(count == 1));
    }
    println!(
        "{tried} faults: median {} steps, {} of {} runs within {SLOW_STEPS}",
        spread(&all)[0],
        in_time(&all),
        all.len()
    );
    println!("in a whole run {blamed} are rightly blamed, and {single} make exactly one finding\n");
}

fn in_time(taken: &[u64]) -> usize {
    taken.iter().filter(|&&steps| steps <= SLOW_STEPS).count()
}

/// Deletes each line of each shrunk scenario in turn, however long it is.
fn minimal(faults: &[&Fault]) {
    let is_minimal = |fault: &Fault, seed| {
        let subject = fault.plant(Launcher::model(Profile::Spec));
        let scenario = hunt(&subject, &plan(seed, CASES), || ()).findings.pop()?.scenario();
        let needless = needless_line(&subject, &scenario, 0..scenario.lines.len());
        needless.inspect(|line| {
            println!("{} on seed {seed} needs no line {}:\n{scenario}", fault.name(), line + 1)
        });
        Some(needless.is_none())
    };
    let verdicts: Vec<_> = faults
        .iter()
        .flat_map(|fault| (0..3).filter_map(move |seed| is_minimal(fault, seed)))
        .collect();
    let count = verdicts.iter().filter(|&&minimal| minimal).count();
    println!("no single step can be deleted from {count} of {} shrunk scenarios", verdicts.len());
}

/// The median and the greatest.
fn spread<T: Copy + Default + Ord>(values: &[T]) -> [T; 2] {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    [sorted.get(sorted.len() / 2), sorted.last()].map(|value| value.copied().unwrap_or_default())
}
