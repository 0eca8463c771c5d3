//! Finds a user's variant files and reads the games in them, as written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::files::text;
use crate::order::OrderBy;
use crate::variant::definition::{MAX_NAME, Setting, is_name_character};
use crate::variant::problem::{Origin, Problem};
use crate::variant::{Definition, ini, toml_file};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The most games in one file or folder.
const MAX_GAMES: usize = 500;

/// A game whose parent has not been looked up yet.
pub(super) enum Draft {
    Toml(Definition, Vec<Problem>),
    Ini(ini::Section),
}

impl Draft {
    /// Its name, where it stands, and its parent.
    pub(super) fn header(&self) -> (&str, &Origin, Option<&Setting>) {
        match self {
            Self::Toml(game, _) => (&game.name, &game.origin, game.parent.as_ref()),
            Self::Ini(game) => (&game.name, &game.origin, game.parent.as_ref()),
        }
    }

    pub(super) fn name(&self) -> &str {
        self.header().0
    }

    /// The line that is likeliest to be why an inherited setting no longer fits.
    pub(super) fn likeliest_cause(&self) -> &Origin {
        let start = if let Self::Toml(game, _) = self { game.get("start") } else { None };
        start.map_or(self.header().1, |start| &start.origin)
    }

    pub(super) fn mistakes(&self) -> &[Problem] {
        match self {
            Self::Toml(_, mistakes) => mistakes,
            Self::Ini(section) => &section.mistakes,
        }
    }
}

#[derive(Default)]
pub(super) struct Drafts {
    pub(super) games: Vec<Draft>,
    /// What is wrong outside any game.
    pub(super) problems: Vec<Problem>,
}

impl Drafts {
    pub(super) fn read(path: &Path) -> Self {
        let (mut drafts, origin) = (Self::default(), origin_of(path));
        let files = files_at(path).unwrap_or_else(|error| {
            drafts.problems.push(unreadable(&origin, &error));
            Vec::new()
        });
        for file in files {
            match read_text(&file) {
                Ok(text) => drafts.add(&file, &text),
                Err(error) => drafts.problems.push(unreadable(&origin_of(&file), &error)),
            }
            if drafts.games.len() > MAX_GAMES {
                let problem = origin.problem(format!("it holds more than {MAX_GAMES} games"));
                return Self { games: Vec::new(), problems: vec![problem.hint("split it up")] };
            }
        }
        if drafts.games.is_empty() && drafts.problems.is_empty() {
            let hint = "a game is a .toml file, or a [section] of an .ini file";
            drafts.problems.push(origin.problem("it holds no game").hint(hint));
        }
        drafts
    }

    pub(super) fn add(&mut self, file: &Path, text: &str) {
        let origin = origin_of(file);
        if is_ini(file, text) {
            let (sections, problems) = ini::read(text, &origin);
            self.games.extend(sections.into_iter().map(Draft::Ini));
            self.problems.extend(problems);
        } else {
            let (mut definition, mistakes) =
                toml_file::read(text, &name_of(file), origin.at_line(1));
            definition.network = definition.network.map(|path| beside(file, &path));
            self.games.push(Draft::Toml(definition, mistakes));
        }
    }
}

/// A path in a file counts from the file's folder, wherever Gorgon was started.
fn beside(file: &Path, path: &Path) -> PathBuf {
    file.parent().map_or_else(|| path.to_owned(), |folder| folder.join(path))
}

fn origin_of(path: &Path) -> Origin {
    Origin::new(&path.display().to_string())
}

/// XBoard takes the system's own words for these errors to mean that the engine failed to start.
fn unreadable(origin: &Origin, error: &io::Error) -> Problem {
    origin.problem(match error.kind() {
        ErrorKind::NotFound => "it does not exist".to_owned(),
        ErrorKind::PermissionDenied => "it may not be read".to_owned(),
        _ => error.to_string(),
    })
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The file itself, or a folder's variant files by name.
fn files_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let (file, name) = (entry.path(), entry.file_name());
        // `engine-config` is a crate too.
        let is_passed_over = name.as_encoded_bytes().starts_with(b".") || name == "Cargo.toml";
        if !is_passed_over && (has_extension(&file, "toml") || has_extension(&file, "ini")) {
            files.push(file);
        }
    }
    files.order_by(PathBuf::clone);
    Ok(files)
}

fn read_text(file: &Path) -> io::Result<String> {
    // Opening a pipe or a terminal could wait for ever.
    if !fs::metadata(file)?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    File::open(file)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other("it is larger than 1 MiB, the limit for a variant file"));
    }
    // Text pasted from a web page has no-break spaces.
    Ok(text::read(&mut &bytes[..])?.replace('\u{a0}', " "))
}

/// Under any other extension, an INI file is one that opens with a section.
fn is_ini(file: &Path, text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with('#'));
    has_extension(file, "ini")
        || !has_extension(file, "toml") && lines.next().is_some_and(|l| l.starts_with(['[', ';']))
}

/// `My Game.toml` holds the game `my-game`.
fn name_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.chars().map(|c| if is_name_character(c) { c } else { '-' }).take(MAX_NAME).collect()
}
