//! A finding's program passes on a selector that does not have the fault.

use std::thread;

use nio_conformance::campaign::{Finding, Origin};
use nio_conformance::judge::{Ending, Mode, play};
use nio_conformance::model::{Answer, Failure, Profile};
use nio_conformance::report::JavaProgram;
use nio_conformance::scenario::{Scenario, Step, built_in};
use nio_conformance::subject::{Breakdown, Jdk, ModelSubject, Subject};

use super::{Workshop, jdk, launcher};
use crate::conformance::run_file;

/// The model, but for a wrong answer to one step.
struct Liar {
    model: ModelSubject,
    truths_left: usize,
}

impl Subject for Liar {
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        let answer = self.model.step(step)?;
        let lies = self.truths_left == 0;
        self.truths_left = self.truths_left.wrapping_sub(1);
        Ok(if lies { Failure::named("Wrong").into() } else { answer })
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        self.model.reset()
    }
}

/// The program for a selector that gets the last step of `scenario` wrong.
fn program(scenario: &Scenario, profile: Profile, jdk: &Jdk) -> Option<JavaProgram> {
    let run = |truths_left| {
        let mut liar = Liar { model: ModelSubject::new(profile), truths_left };
        play(&mut liar, profile, scenario, Mode::Loosely).unwrap()
    };
    let last = run(usize::MAX).exchanges.len() - 1;
    JavaProgram::of(&Finding::of(run(last), profile, Origin::Exploration)?, jdk)
}

#[test]
fn has_only_its_own_helpers_and_none_of_the_users_words() {
    let scenario = "selector class\nchannel int udp\nregister new int class READ\nvalid new";
    let source = program(&scenario.parse().unwrap(), Profile::Spec, &jdk()).unwrap().source;
    assert!(source.contains("SelectionKey k1 = c1.register(s1, OP_READ);"), "{source}");
    assert!(source.contains("check(() -> k1.isValid(), \"true\");"), "{source}");
    assert!(!source.contains("SelectingThread") && !source.contains("OP_WRITE"), "{source}");
}

#[test]
#[ignore = "needs a JDK"]
fn passes_for_each_built_in_scenario() {
    let (jdk, mut programs) = (jdk(), Vec::new());
    let launcher = launcher(&jdk);
    for file in built_in().iter().filter(|file| !file.scenario.has_race()) {
        let path = std::path::Path::new("conformance/scenarios").join(&file.path);
        if run_file(&path, &launcher) == Ending::Passed {
            let JavaProgram { class, source } =
                program(&file.scenario, launcher.profile, &jdk).unwrap();
            let unique = format!("{class}{}", programs.len());
            let source =
                source.replace(&format!("public class {class}"), &format!("public class {unique}"));
            programs.push(JavaProgram { class: unique, source });
        }
    }
    assert!(programs.len() > 50);
    let workshop = Workshop::new("built-in", &jdk);
    workshop.compile(&programs);
    // They spend most of their time waiting for selections to block.
    thread::scope(|scope| {
        for share in programs.chunks(programs.len().div_ceil(4)) {
            scope.spawn(|| {
                share.iter().for_each(|program| workshop.assert_ends(program, 0, "PASS"))
            });
        }
    });
}
