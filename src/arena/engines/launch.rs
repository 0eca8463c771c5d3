//! From an engine's fields to the command that starts it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::contestant::Contestant;
use crate::arena::words;

pub(super) fn command_for(engine: &Contestant) -> io::Result<Command> {
    let directory = engine.directory.as_deref();
    if let Some(missing) = directory.filter(|directory| !directory.is_dir()) {
        return Err(io::Error::other(format!("{} is not a directory", missing.display())));
    }
    // The command is a path, which may hold spaces, or else a program with its arguments.
    let words = match locate(&engine.command, directory) {
        Some(_) => vec![engine.command.clone()],
        None => words::split(&engine.command).unwrap_or_default(),
    };
    let (program, arguments) =
        words.split_first().ok_or_else(|| io::Error::other("its command cannot be read"))?;
    let mut command = Command::new(locate(program, directory).unwrap_or_else(|| program.into()));
    command.args(arguments).args(&engine.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(match &engine.stderr {
        Some(path) => (File::options().create(true).append(true).open(path))
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?
            .into(),
        None => Stdio::null(),
    });
    if let Some(directory) = directory {
        command.current_dir(directory);
    }
    Ok(command)
}

/// The file that `program` names, from the engine's directory or else from ours. A plain name
/// is left to the search of `PATH`, unless its file here can be run.
fn locate(program: &str, directory: Option<&Path>) -> Option<PathBuf> {
    let is_path = program.contains(std::path::is_separator);
    let names = [program.to_owned(), format!("{program}{}", std::env::consts::EXE_SUFFIX)];
    let folders = directory.into_iter().chain([Path::new(".")]);
    let mut places = folders.flat_map(|folder| names.iter().map(|name| folder.join(name)));
    let found = places.find(|path| path.is_file() && (is_path || is_executable(path)))?;
    std::path::absolute(found).ok()
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.extension().is_some()
}
