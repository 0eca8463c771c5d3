//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use atomicwrites::{AtomicFile, Error, OverwriteBehavior};

/// What to do with a file that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Replace,
    /// Fail, even if it appeared a moment ago.
    Keep,
}

/// Writes a file. After a failure, or a kill, the path holds what it held before.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>, existing: Existing) -> io::Result<()> {
    let behavior = match existing {
        // A pipe or device, such as /dev/null, must be written to and never replaced.
        Existing::Replace if super::is_special(path) => return fs::write(path, bytes),
        Existing::Replace => OverwriteBehavior::AllowOverwrite,
        Existing::Keep => OverwriteBehavior::DisallowOverwrite,
    };
    // A link stays a link, and its target is replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let written = file_at(&target, behavior)?.write(|file| file.write_all(bytes.as_ref()));
    written.map_err(|error| explained(error.into()))
}

/// Fails if a new file could not be put at `path`, so that long work need not begin. It leaves none.
pub(crate) fn check_new(path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(explained(ErrorKind::AlreadyExists.into()));
    }
    match file_at(path, OverwriteBehavior::DisallowOverwrite)?.write(|_| Err::<(), _>(())) {
        Err(Error::Internal(error)) => Err(explained(error)),
        _ => Ok(()),
    }
}

fn file_at(path: &Path, behavior: OverwriteBehavior) -> io::Result<AtomicFile> {
    // The crate panics on a path such as `..`, and would take `folder/` for a file.
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match path.file_name().is_none() || is_folder {
        true => Err(io::Error::new(ErrorKind::InvalidInput, "it is not a file's name")),
        false => Ok(AtomicFile::new(path, behavior)),
    }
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
