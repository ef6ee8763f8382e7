//! A file that the program is to write: checked before the work, and then written all or nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::scenario::FileError;

pub(super) struct Destination {
    /// As the user gave it.
    pub(super) path: PathBuf,
    /// Where that leads, so that a link stays a link.
    target: PathBuf,
}

impl Destination {
    /// Refuses a path that cannot be written, and leaves no trace.
    pub(super) fn new(path: &Path) -> Result<Self, FileError> {
        let check = || {
            let target = path.canonicalize().or_else(|_| path::absolute(path))?;
            let destination = Self { path: path.to_owned(), target };
            if path == Path::new("-") {
                return Err(io::Error::other("this must be the name of a file"));
            } else if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
                return Err(io::ErrorKind::IsADirectory.into());
            } else if !destination.is_device() {
                destination.draft()?;
            }
            Ok(destination)
        };
        check().map_err(|cause| unwritable(path, cause))
    }

    /// Whether writing it would overwrite the file at `other`.
    pub(super) fn overwrites(&self, other: &Path) -> bool {
        let other = other.canonicalize().or_else(|_| path::absolute(other));
        !self.is_device() && other.is_ok_and(|other| other == self.target)
    }

    pub(super) fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        let write = || {
            if self.is_device() {
                return File::options().write(true).open(&self.path)?.write_all(bytes);
            }
            let mut draft = self.draft()?;
            draft.as_file_mut().write_all(bytes)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.target).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|cause| unwritable(&self.path, cause))
    }

    /// A pipe or the like, which cannot be replaced.
    fn is_device(&self) -> bool {
        self.target.exists() && !self.target.is_file()
    }

    /// An empty file beside the target, with the permissions that the target has or would get.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.target.parent().unwrap_or(&self.target);
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().make_in(folder, create)?;
        if let Ok(old) = fs::metadata(&self.target) {
            if old.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft)
    }
}

fn unwritable(path: &Path, cause: io::Error) -> FileError {
    FileError::whole(path, io::Error::other(format!("cannot write it: {cause}")))
}
