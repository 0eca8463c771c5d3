//! A file that one process adds records to, and whose torn last record may be cut off.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

/// Opens or makes the file, to be read to its end and then added to. `None` if it is in use.
#[cfg(not(windows))]
pub fn open(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Some network file systems have no locks, and are let through.
    let is_busy = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_busy).then_some(file))
}

/// Windows cannot cut a file that is open to append, and its locks keep readers out too.
#[cfg(windows)]
pub fn open(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ);
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Keeps the first `length` bytes. What is written next follows them.
pub fn cut(file: &mut File, length: u64) -> io::Result<()> {
    file.set_len(length)?;
    file.seek(io::SeekFrom::End(0)).map(drop)
}

/// Replaces the first bytes of the `file` that was opened at `path`.
pub(crate) fn overwrite_start(file: &mut File, path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !cfg!(windows) {
        // Through a handle that appends, every write goes to the end.
        return File::options().write(true).open(path)?.write_all(bytes);
    }
    file.rewind()?;
    file.write_all(bytes)?;
    file.seek(io::SeekFrom::End(0)).map(drop)
}
