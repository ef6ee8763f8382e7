//! Refusing an illegal scenario before it runs.

use nio_selector_model::Illegal;

use super::Judge;
use super::outline::Outline;
use crate::scenario::{FileError, ScenarioFile, Step, span_of};

/// Open choices that no expectation settles multiply the states. Beyond this, a run must tell.
const MAX_STATES: usize = 32;

/// Checks that each step is legal, given the answers that the file expects.
///
/// A step that only some open choices make illegal passes: a run ends there. After a race or an
/// impossible expectation only a run can tell the state, so a step is refused only if it is illegal
/// whatever the answers.
pub fn vet(file: &ScenarioFile) -> Result<(), FileError> {
    let mut judge = Judge::new(file.scenario.profile.into());
    for (index, line) in file.scenario.lines.iter().enumerate() {
        let objection = line.step.check(judge.state());
        judge.states.retain(|state| line.step.check(state).is_ok());
        match (&line.step, objection) {
            (_, Err(illegal)) if judge.states.is_empty() => {
                return Err(refusal(file, index, illegal));
            }
            _ if judge.states.len() > MAX_STATES => break,
            (Step::Call(call), _) if judge.suppose(*call, &line.expected) => {}
            _ => break,
        }
    }
    let mut outline = Outline::new(file.scenario.profile);
    let mut steps = file.scenario.steps().enumerate();
    steps.try_for_each(|(index, step)| outline.take(step).map_err(|why| refusal(file, index, why)))
}

fn refusal(file: &ScenarioFile, index: usize, illegal: Illegal) -> FileError {
    let line = &file.places[index].line;
    let culprit = illegal.culprit().map(|object| file.scenario.names.of(object).to_string());
    let span = span_of(&file.text[line.clone()], culprit.as_deref());
    let cause = culprit.map_or(illegal.to_string(), |name| format!("`{name}` {illegal}"));
    FileError::at(&file.path, &file.text, line.start + span.start..line.start + span.end, cause)
}
