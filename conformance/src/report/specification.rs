//! The specification as text, generated from the model's own rules.

use askama::Template;
use itertools::Itertools;
use nio_selector_model::{Profile, Quirk, Rule};
use strum::VariantArray;

use crate::scenario::{ScenarioFile, built_in_named, example_of};

/// Every rule and quirk, a paragraph each.
pub fn rule_index() -> String {
    let rules = Rule::all().map(rule_paragraph).join("\n");
    let quirks = Quirk::VARIANTS.iter().copied().map(quirk_paragraph).join("\n");
    format!("{rules}\n\nQuirks of OpenJDK:\n\n{quirks}\n")
}

/// A rule with its source and its minimal scenario.
pub fn describe_rule(rule: Rule) -> String {
    with_example(rule_paragraph(rule), example_of(rule))
}

/// A quirk with its profiles and a scenario that shows it.
pub fn describe_quirk(quirk: Quirk) -> String {
    with_example(quirk_paragraph(quirk), built_in_named("jdk-quirks", quirk))
}

fn rule_paragraph(rule: Rule) -> String {
    paragraph(format!("{rule} ({})", rule.source()), rule.sentence())
}

fn quirk_paragraph(quirk: Quirk) -> String {
    paragraph(format!("{quirk} (profiles: {})", profiles_with(quirk)), &quirk.sentence())
}

fn paragraph(heading: String, sentence: &str) -> String {
    format!("{heading}\n{}", textwrap::indent(&textwrap::fill(sentence, 96), "    "))
}

fn with_example(paragraph: String, example: Option<&ScenarioFile>) -> String {
    let example = example.map(|file| format!("\n{}", textwrap::indent(&file.text, "    ")));
    format!("{paragraph}\n{}", example.unwrap_or_default())
}

fn profiles_with(quirk: Quirk) -> String {
    Profile::VARIANTS.iter().filter(|profile| profile.quirks().contains(&quirk)).join(", ")
}

/// The whole specification as a Markdown page.
pub fn specification_page() -> String {
    let rules_of = |chapter| Rule::all().filter(|rule| rule.chapter() == chapter).collect();
    let chapters = Rule::all()
        .map(Rule::chapter)
        .unique()
        .map(|chapter| (chapter, rules_of(chapter)))
        .collect();
    Page { chapters }.to_string()
}

#[derive(Template)]
#[template(path = "specification.md", escape = "none")]
struct Page {
    chapters: Vec<(&'static str, Vec<Rule>)>,
}

impl Page {
    /// A built-in scenario as a code block, if there is one of that name.
    fn block(&self, folder: &str, name: impl std::fmt::Display) -> String {
        built_in_named(folder, name)
            .map(|file| format!("```\n{}```\n", file.text))
            .unwrap_or_default()
    }
}
