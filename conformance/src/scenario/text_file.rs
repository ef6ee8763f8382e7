//! A user's text file: read within a limit, and edited without touching any other byte.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::FileError;

const MAX_FILE_BYTES: u64 = 16 << 20;

/// A file in UTF-8, or in UTF-16 with a byte-order mark.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// Where it came from.
    pub path: PathBuf,
    /// Its text, with U+FFFD for whatever is malformed.
    pub text: Arc<str>,
    bytes: Vec<u8>,
}

/// A replacement for a range of a file's text.
pub(crate) type Edit = (Range<usize>, String);

impl TextFile {
    /// Reads a file, but no further than the limit.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| FileError::whole(path, cause))?;
        Self::new(path, bytes)
    }

    pub(crate) fn new(path: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(FileError::whole(path, io::Error::other("the file is larger than 16 MiB")));
        }
        Ok(Self { path: path.to_owned(), text: UTF_8.decode(&bytes).0.into(), bytes })
    }

    /// The file as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file after `edits`, which must be in order. Their lines get the file's line ending.
    pub(crate) fn edited(&self, edits: Vec<Edit>) -> Result<Self, FileError> {
        let (encoding, mark) = Encoding::for_bom(&self.bytes).unwrap_or((UTF_8, 0));
        let mut widths = self.text.char_indices().zip(self.widths(encoding, mark)).peekable();
        let mut offset = mark;
        let mut offset_of = |position: usize| {
            while let Some((_, width)) = widths.next_if(|((start, _), _)| *start < position) {
                offset += width;
            }
            offset.min(self.bytes.len())
        };
        let (newline, mut bytes, mut copied) = (self.newline(), Vec::new(), 0);
        for (range, text) in edits {
            bytes.extend(&self.bytes[copied..offset_of(range.start)]);
            bytes.extend(encode(&text.replace('\n', newline), encoding));
            copied = offset_of(range.end);
        }
        bytes.extend(&self.bytes[copied..]);
        Self::new(&self.path, bytes)
    }

    /// How many bytes of the file each character of the text stands for.
    fn widths(&self, encoding: &Encoding, mark: usize) -> Box<dyn Iterator<Item = usize> + '_> {
        if encoding != UTF_8 {
            return Box::new(self.text.chars().map(|c| 2 * c.len_utf16()));
        }
        Box::new(self.bytes[mark..].utf8_chunks().flat_map(|chunk| {
            let malformed = Some(chunk.invalid().len()).filter(|&width| width > 0);
            chunk.valid().chars().map(char::len_utf8).chain(malformed)
        }))
    }

    fn newline(&self) -> &'static str {
        let first = self.text.find(['\r', '\n']).map_or("", |end| &self.text[end..]);
        ["\r\n", "\r"].into_iter().find(|ending| first.starts_with(ending)).unwrap_or("\n")
    }
}

fn encode(text: &str, encoding: &Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_8 => text.into(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}
