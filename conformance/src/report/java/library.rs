//! The helpers that a program may use, cut out of the Java files that the crate carries.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use crate::subject::{Jdk, java_source};

/// The members and imports of some Java classes.
pub(super) struct Library {
    members: Vec<Member>,
    imports: BTreeSet<&'static str>,
}

/// A field, method or nested class, with its comment.
struct Member {
    name: &'static str,
    text: String,
}

impl Library {
    /// A hook's members come first, and so take the place of the standard ones.
    pub(super) fn of(jdk: &Jdk) -> Self {
        let hook = jdk.shipped_hook().map(|known| java_source(&known.hook_path()));
        let standard =
            ["program/World.java", "program/Races.java", "program/Calls.java"].map(java_source);
        let sources: Vec<_> = hook.into_iter().chain(standard).collect();
        let lines = sources.iter().flat_map(|source| source.lines());
        Self {
            members: sources
                .iter()
                .flat_map(|source| members(source))
                .unique_by(|member| member.name)
                .collect(),
            imports: lines.filter(|line| line.starts_with("import ")).collect(),
        }
    }

    /// The members that `code` uses, directly or through others.
    pub(super) fn members_for(&self, code: &str) -> String {
        let mut used: HashSet<_> = identifiers(code).collect();
        let mut needed = BTreeSet::new();
        let is_missing = |needed: &BTreeSet<_>, used: &HashSet<_>, i: usize| {
            !needed.contains(&i) && used.contains(self.members[i].name)
        };
        while let Some(i) = (0..self.members.len()).find(|&i| is_missing(&needed, &used, i)) {
            needed.insert(i);
            used.extend(identifiers(&self.members[i].text));
        }
        needed.into_iter().map(|i| &self.members[i].text).join("\n\n")
    }

    /// The imports that `code` uses, the static ones first.
    pub(super) fn imports_for(&self, code: &str) -> String {
        let used: HashSet<_> = identifiers(code).collect();
        let needed = self
            .imports
            .iter()
            .filter(|line| words(line).last().is_some_and(|name| used.contains(name)));
        let (of_members, of_classes): (Vec<&str>, Vec<&str>) =
            needed.partition(|line| line.starts_with("import static"));
        format!("{}\n\n{}", of_members.join("\n"), of_classes.join("\n")).trim_start().to_owned()
    }
}

/// Cuts a class at the blank lines that are followed by one level of indentation.
fn members(source: &'static str) -> Vec<Member> {
    let body = source.lines().skip_while(|line| !line.ends_with('{')).skip(1);
    let mut groups: Vec<Vec<&str>> = Vec::new();
    let mut after_blank = true;
    for line in body.take_while(|line| *line != "}") {
        if after_blank && !line.starts_with("     ") {
            groups.push(Vec::new());
        }
        after_blank = line.is_empty();
        groups.last_mut().expect("the first line starts a group").push(line);
    }
    let member = |lines: Vec<&'static str>| {
        let declaration = lines.iter().find(|line| !is_comment(line))?;
        let head = declaration.split(['(', '=', '{']).next()?;
        let after_class = words(head).skip_while(|&word| word != "class").nth(1);
        Some(Member {
            name: after_class.or(words(head).last())?,
            text: lines.join("\n").trim_end().to_owned(),
        })
    };
    groups.into_iter().filter_map(member).collect()
}

/// The words of `code` outside its comments and strings.
fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter(|line| !is_comment(line));
    lines
        .flat_map(|line| line.split(" // ").take(1))
        .flat_map(|line| line.split('"').step_by(2))
        .flat_map(words)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['/', '*'])
}
