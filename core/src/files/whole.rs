//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// What to do with a file that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    /// Fail, even if it appeared a moment ago.
    Keep,
}

/// Writes a file. After a failure, or a kill, the path holds what it held before.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>, existing: Existing) -> io::Result<()> {
    // A pipe or device, such as /dev/null, must be written to and never replaced.
    if existing == Existing::Replace && super::is_special(path) {
        return fs::write(path, bytes);
    }
    // A link stays a link, and its target is replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = draft_beside(&target)?;
    draft.as_file_mut().write_all(bytes.as_ref())?;
    draft.as_file().sync_all()?;
    let placed = match existing {
        Existing::Replace => draft.persist(&target),
        Existing::Keep => draft.persist_noclobber(&target),
    };
    placed.map(drop).map_err(|failure| explained(failure.error))
}

/// Fails if a new file could not be put at `path`, so that long work need not begin. It leaves none.
pub fn check_new(path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(explained(ErrorKind::AlreadyExists.into()));
    }
    draft_beside(path).map(drop)
}

/// A temporary file in the same folder, since only there is renaming atomic.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let Some(folder) = path.parent().filter(|_| path.file_name().is_some() && !is_folder) else {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a file's name"));
    };
    // Made as any file is, so that it has the usual permissions and not private ones.
    Builder::new().make_in(folder, |draft| File::create_new(draft)).map_err(explained)
}

/// The system's message would name the temporary file, which the user never asked for.
fn explained(error: io::Error) -> io::Error {
    let cause = match error.kind() {
        ErrorKind::AlreadyExists => "it exists; choose another name",
        ErrorKind::NotFound | ErrorKind::NotADirectory => "its folder does not exist",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "its folder is read-only",
        _ => return error,
    };
    io::Error::new(error.kind(), cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_if_asked_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        check_new(&path).unwrap();
        write(&path, "first", Existing::Keep).unwrap();
        assert_eq!(check_new(&path).unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(write(&path, "x", Existing::Keep).unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
        write(&path, "second", Existing::Replace).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        for name in ["none/file", "none/..", "none/"] {
            assert!(check_new(&folder.path().join(name)).is_err(), "{name}");
            assert!(write(&folder.path().join(name), "", Existing::Replace).is_err(), "{name}");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
