//! The file of known failures: reading it, and bringing it up to date.

use std::ops::Range;
use std::path::Path;

use super::Review;
use super::entry::{Entry, HEADING};
use crate::campaign::Finding;
use crate::scenario::{FileError, TextFile, after_keyword, lines_of, quote};

const FORMAT: &str = "known-failures";
const VERSION: &str = "1";

/// A file of known failures.
#[derive(Debug)]
pub struct KnownFailures {
    pub(super) file: TextFile,
    pub(super) entries: Vec<Entry>,
}

impl KnownFailures {
    /// A file that has no entries, and is not written yet.
    pub fn empty(path: &Path) -> Result<Self, FileError> {
        let text = format!(
            "# Scenarios whose last answer is known to be wrong. `nio-conform check --known` replays\n\
             # them, and `--update-known` adds and drops them. Comments stay with their entry.\n\
             {FORMAT} {VERSION}\n"
        );
        Self::parse(TextFile::new(path, text.into())?)
    }

    /// Reads and vets a file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(TextFile::read(path)?)
    }

    fn parse(file: TextFile) -> Result<Self, FileError> {
        let text = &*file.text;
        let fault = |line, cause| Err(FileError::at(&file.path, &file.text, line, cause));
        let mut code = code_lines(text);
        let first = code.next().map_or(0..0, |(_, line)| line);
        match after_keyword(&text[first.clone()], FORMAT) {
            Some(VERSION) => {}
            Some(other) => {
                let cause = format!("this release reads version {VERSION}, not {}", quote(other));
                return fault(first, cause);
            }
            None => {
                let cause = format!("a file of known failures begins with `{FORMAT} {VERSION}`");
                return fault(first, cause);
            }
        }
        let mut headings = Vec::new();
        for (start, line) in code {
            if after_keyword(&text[line.clone()], HEADING).is_some() {
                headings.push((start, line));
            } else if headings.is_empty() {
                return fault(line, format!("an entry begins with `{HEADING} RULE`"));
            }
        }
        let ends = headings.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
        let entries = headings.iter().zip(ends);
        let entries =
            entries.map(|((start, line), end)| Entry::parse(&file, line.clone(), *start..end));
        Ok(Self { entries: entries.collect::<Result<_, _>>()?, file })
    }

    /// The file without the entries that `reviews` found stale, and with one for each of `news`.
    pub fn updated(&self, reviews: &[Review], news: &[&Finding]) -> Result<TextFile, FileError> {
        let text = &*self.file.text;
        let stale = self.entries.iter().zip(reviews).filter(|(_, review)| review.is_stale());
        let mut edits: Vec<_> =
            stale.map(|(entry, _)| (entry.extent.clone(), String::new())).collect();

        // The file ends as it would if its last entries had never been there.
        let mut end = text.len();
        while let Some((extent, _)) = edits.pop_if(|(extent, _)| extent.end == end) {
            end = extent.start;
        }
        if end < text.len() || !news.is_empty() {
            let added = news.iter().map(|finding| format!("\n{}", Entry::text_of(finding)));
            let tail = text[..end].trim_end().len()..text.len();
            edits.push((tail, format!("\n{}", String::from_iter(added))));
        }
        Ok(Self::parse(self.file.edited(edits)?)?.file)
    }
}

/// The lines that say something, each with the start of the comment lines right above it.
fn code_lines(text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
    let mut comments = None;
    lines_of(text, 0..text.len()).filter_map(move |line| {
        let content = text[line.clone()].trim();
        if content.starts_with('#') {
            comments.get_or_insert(line.start);
            return None;
        }
        let start = comments.take().unwrap_or(line.start);
        (!content.is_empty()).then_some((start, line))
    })
}
