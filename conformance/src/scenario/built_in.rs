//! The scenarios that the crate carries inside it.

use std::fmt::Display;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use nio_selector_model::Rule;

use super::ScenarioFile;

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

static FILES: LazyLock<Vec<ScenarioFile>> = LazyLock::new(|| {
    let files = FOLDER.dirs().flat_map(Dir::files);
    files
        .map(|file| {
            let text = file.contents_utf8().expect("built-in scenarios are UTF-8");
            ScenarioFile::parse(file.path(), text.into()).unwrap_or_else(|error| panic!("{error}"))
        })
        .collect()
});

/// Every built-in scenario. Paths are relative to the crate's `scenarios` folder.
pub fn built_in() -> &'static [ScenarioFile] {
    &FILES
}

/// The built-in scenario `folder/name.scenario`.
pub fn built_in_named(folder: &str, name: impl Display) -> Option<&'static ScenarioFile> {
    let path = format!("{folder}/{name}.scenario");
    built_in().iter().find(|file| file.path == Path::new(&path))
}

/// The minimal scenario that shows `rule`.
pub fn example_of(rule: Rule) -> Option<&'static ScenarioFile> {
    built_in_named("examples", rule)
}
