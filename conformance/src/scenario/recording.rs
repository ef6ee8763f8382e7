//! Writing a subject's answers into a scenario file.

use nio_selector_model::{Answer, Profile};

use super::text_file::Edit;
use super::{Place, ScenarioFile, Show};

impl ScenarioFile {
    /// The edits by which each step expects its answer, as a subject of `profile` gave it.
    ///
    /// An expectation that the answer meets is kept, with its alternatives. A plain `ok` goes
    /// without saying, but only among the first `right` answers, which the model allows.
    pub(crate) fn recording<'a>(
        &self,
        profile: Profile,
        answers: impl Iterator<Item = &'a Answer>,
        right: usize,
    ) -> Vec<Edit> {
        let steps = self.scenario.lines.iter().zip(&self.places).zip(answers).enumerate();
        let expectations = steps.filter_map(|(index, ((line, place), answer))| {
            let shown = answer.show(&self.scenario.names);
            match &line.expected[..] {
                [] if *answer == Answer::Ok && index < right => None,
                [] => Some((place.step_end..place.step_end, format!(" => {shown}"))),
                expected if expected.contains(answer) => None,
                _ => Some((self.expectation_start(place)..place.code_end, shown.to_string())),
            }
        });
        self.profile_edit(profile).into_iter().chain(expectations).collect()
    }

    fn expectation_start(&self, place: &Place) -> usize {
        let arrow = self.text[place.step_end..place.code_end].trim_start();
        place.code_end - arrow.trim_start_matches("=>").trim_start().len()
    }

    fn profile_edit(&self, profile: Profile) -> Option<Edit> {
        let (written, start) = (self.scenario.profile, self.places[0].line.start);
        (profile != written).then(|| match &self.profile_place {
            Some(Place { code_end, .. }) => {
                (code_end - written.to_string().len()..*code_end, profile.to_string())
            }
            None => (start..start, format!("profile {profile}\n")),
        })
    }
}
