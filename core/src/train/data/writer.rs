//! Adds games to a data file. Only an end that holds no whole game is ever removed.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::reader::{Contents, Games};
use super::{DataError, FIRST_WITH_STARTS, FORMAT, Header, Record};
use crate::files::growing;
use crate::position::Position;

pub struct Writer {
    file: File,
    version: u32,
    /// What was wrong with the file.
    pub warnings: Vec<String>,
}

impl Writer {
    /// Starts a file, or carries on with one of the same settings. Gives the games it has.
    pub fn open(
        path: &Path,
        header: &Header,
        start: &Position,
    ) -> Result<(Self, Vec<Record>), DataError> {
        let mut file = growing::open(path)?.ok_or(DataError::Busy)?;
        let (line, mut bytes, mut warnings) = (header.to_line()?, Vec::new(), Vec::new());
        file.read_to_end(&mut bytes)?;
        // Other settings would have another checksum too, so one wrong byte is damage.
        let wrong = line.bytes().zip(&bytes).filter(|(right, found)| right != *found).count();
        if wrong == 1 && bytes.len() >= line.len() {
            growing::overwrite_start(&mut file, path, line.as_bytes())?;
            bytes[..line.len()].copy_from_slice(line.as_bytes());
            warnings.push("mended its damaged first line".to_owned());
        }
        let (version, games) = match Contents::new(&bytes)? {
            Some(contents) if contents.header == *header => {
                (contents.version, contents.games(start))
            }
            Some(other) => {
                let settings = serde_json::to_string(&other.header).map_err(io::Error::from)?;
                return Err(DataError::OtherSettings(settings));
            }
            None => {
                let warning = "it ended within its first line, and is begun again";
                warnings.extend((!bytes.is_empty()).then(|| warning.to_owned()));
                growing::cut(&mut file, 0)?;
                file.write_all(line.as_bytes())?;
                (FORMAT.version, Games::default())
            }
        };
        warnings.extend(games.warning());
        if let Some(end) = games.torn {
            growing::cut(&mut file, end.start as u64)?;
        }
        Ok((Self { file, version, warnings }, games.records))
    }

    /// A file of version 1 carries on as it began, with every game from the header's position.
    pub fn takes_own_starts(&self) -> bool {
        self.version >= FIRST_WITH_STARTS
    }

    pub fn add(&mut self, record: &Record) -> io::Result<()> {
        self.file.write_all(&record.to_bytes(self.version))
    }
}
