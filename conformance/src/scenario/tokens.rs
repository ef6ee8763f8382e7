//! Cutting a line into words and punctuation, and reading the simplest things from them.

use std::ops::Range;
use std::str::FromStr;

use nio_selector_model::{Attachment, Ops};

/// The longest word that an error message repeats in full.
const QUOTED_CHARS: usize = 40;

/// A line that is not in the scenario language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SyntaxError {
    /// The bytes of the offending word, within the text that was parsed.
    pub span: Range<usize>,
    /// What is wrong.
    pub cause: String,
    /// Whether the word could be a verb or kind of a later version of the language.
    pub unknown_word: bool,
}

pub(super) type Parsed<T> = Result<T, SyntaxError>;

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    line: &'a str,
    /// The token that was taken last.
    last: Range<usize>,
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

/// A word of the user's, fit to stand in a message.
pub(crate) fn quote(word: &str) -> String {
    let shown: String = word.chars().take(QUOTED_CHARS).collect();
    format!("`{}{}`", shown.escape_debug(), if shown.len() < word.len() { "…" } else { "" })
}

/// A hint at the candidate that `word` is a slip for, if any is close.
pub(crate) fn suggestion<S: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> String {
    let word: String = word.to_lowercase().chars().take(QUOTED_CHARS).collect();
    let scored = candidates.into_iter().map(|candidate| {
        (
            strsim::normalized_damerau_levenshtein(&word, &candidate.as_ref().to_lowercase()),
            candidate,
        )
    });
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, best)) if likeness >= 0.55 => {
            format!("; did you mean `{}`?", best.as_ref())
        }
        _ => String::new(),
    }
}

impl<'a> Tokens<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self { line: line.split_once('#').map_or(line, |(code, _)| code), last: 0..0 }
    }

    fn upcoming(&self) -> Range<usize> {
        let rest = self.line[self.last.end..].trim_start();
        let length = match rest.chars().next() {
            None => return self.last.end..self.last.end,
            Some(c) if is_word_char(c) => rest.find(|c| !is_word_char(c)).unwrap_or(rest.len()),
            Some(_) if rest.starts_with("=>") || rest.starts_with("||") => 2,
            Some(c) => c.len_utf8(),
        };
        let start = self.line.len() - rest.len();
        start..start + length
    }

    /// The next token, which is empty at the end of the line.
    pub(super) fn peek(&self) -> &'a str {
        &self.line[self.upcoming()]
    }

    pub(super) fn take(&mut self) -> &'a str {
        self.last = self.upcoming();
        &self.line[self.last.clone()]
    }

    /// Takes the next token if it is `token`, in any letter case.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let matches = self.peek().eq_ignore_ascii_case(token);
        if matches {
            self.take();
        }
        matches
    }

    pub(super) fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.take() == token { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub(super) fn end(&mut self) -> Parsed<()> {
        if self.take().is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// Where the token that was taken last ends.
    pub(super) fn position(&self) -> usize {
        self.last.end
    }

    /// An error about the token that was taken last.
    pub(super) fn error(&self, cause: String) -> SyntaxError {
        SyntaxError { span: self.last.clone(), cause, unknown_word: false }
    }

    pub(super) fn expected(&self, what: &str) -> SyntaxError {
        self.error(match &self.line[self.last.clone()] {
            "" => format!("{what} is missing"),
            found => format!("expected {what}, found {}", quote(found)),
        })
    }

    pub(super) fn word(&mut self, what: &str) -> Parsed<&'a str> {
        Some(self.take())
            .filter(|word| word.starts_with(is_word_char))
            .ok_or_else(|| self.expected(what))
    }

    /// The next token as a `T` that passes `accept`.
    pub(super) fn value<T: FromStr>(
        &mut self,
        what: &str,
        accept: impl Fn(&T) -> bool,
    ) -> Parsed<T> {
        self.take().parse().ok().filter(accept).ok_or_else(|| self.expected(what))
    }

    /// Reads `A ; B || C`.
    pub(super) fn threads<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<Vec<T>>> {
        let (mut threads, mut items) = (Vec::new(), Vec::new());
        loop {
            items.push(item(self)?);
            if !self.eat(";") {
                threads.push(std::mem::take(&mut items));
                if !self.eat("||") {
                    return Ok(threads);
                }
            }
        }
    }

    pub(super) fn flag(&mut self) -> Parsed<bool> {
        self.take().to_ascii_lowercase().parse().map_err(|_| self.expected("`true` or `false`"))
    }

    pub(super) fn attachment(&mut self) -> Parsed<Option<Attachment>> {
        if self.eat("none") {
            return Ok(None);
        }
        let number = self.value("an attachment (0 to 2147483647, or `none`)", |&n| n < 1 << 31)?;
        Ok(Some(Attachment(number)))
    }

    pub(super) fn ops(&mut self) -> Parsed<Ops> {
        if self.eat("none") {
            return Ok(Ops::empty());
        }
        let mut ops = Ops::empty();
        loop {
            let op = Ops::from_name(&self.take().to_ascii_uppercase());
            ops |= op.ok_or_else(|| {
                self.expected("an operation (READ, WRITE, CONNECT, ACCEPT or `none`)")
            })?;
            if !self.eat("|") {
                return Ok(ops);
            }
        }
    }
}

/// The span of the first token after the verb that is `word`, or else of the verb.
pub(crate) fn span_of(line: &str, word: Option<&str>) -> Range<usize> {
    let mut tokens = Tokens::new(line);
    tokens.take();
    let verb = tokens.last.clone();
    while !tokens.peek().is_empty() {
        if Some(tokens.take()) == word {
            return tokens.last;
        }
    }
    verb
}

/// What follows `keyword` on a line that begins with it, without any comment.
pub(crate) fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let mut tokens = Tokens::new(line);
    tokens.eat(keyword).then(|| tokens.line[tokens.position()..].trim())
}

/// The lines of `part` of `text`, whichever way they end.
pub(crate) fn lines_of(text: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = part.start;
    text[part].split(['\n', '\r']).filter_map(move |line| {
        let range = start..start + line.len();
        start = range.end + 1;
        let splits_crlf =
            text[..range.start].ends_with('\r') && text[range.start..].starts_with('\n');
        // Files that were joined may have a byte-order mark on any line.
        (!splits_crlf).then(|| range.end - line.trim_start_matches('\u{feff}').len()..range.end)
    })
}
