//! The first line of Gorgon's own formats: a name, a version, and perhaps more.

/// A format, and the newest of its versions, which is the one written.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) name: &'static str,
    pub(crate) version: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VersionError {
    #[error("not a file of this kind: the first line does not start with \"{0}\" and a version")]
    Foreign(&'static str),
    #[error("its format is version {found}, and this Gorgon reads up to {newest}")]
    Unknown { found: u32, newest: u32 },
}

impl Format {
    /// Whether a file says that it is in this format, of whatever version.
    pub(crate) fn is_named_by(self, file: &[u8]) -> bool {
        first_word(file).0 == self.name.as_bytes()
    }

    /// The version that a first line gives, and the rest of the line.
    pub(crate) fn read(self, line: &[u8]) -> Result<(u32, &[u8]), VersionError> {
        let (version, rest) = first_word(first_word(line).1);
        let version = str::from_utf8(version).ok().and_then(|word| word.parse().ok());
        match version.filter(|_| self.is_named_by(line)) {
            Some(found) if (1..=self.version).contains(&found) => Ok((found, rest)),
            Some(found) => Err(VersionError::Unknown { found, newest: self.version }),
            None => Err(VersionError::Foreign(self.name)),
        }
    }
}

fn first_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    let bytes = bytes.trim_ascii_start();
    bytes.split_at(bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len()))
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, self.version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn older_versions_are_read_and_others_refused() {
        let format = Format { name: "notes", version: 2 };
        assert_eq!(format.read(b"notes 1 {}"), Ok((1, &b" {}"[..])));
        assert_eq!(format.read(format.to_string().as_bytes()), Ok((2, &b""[..])));
        assert_eq!(format.read(b"notes 3"), Err(VersionError::Unknown { found: 3, newest: 2 }));
        for line in ["", "notes", "notes x", "notes2 1", "other 1"] {
            assert_eq!(format.read(line.as_bytes()), Err(VersionError::Foreign("notes")));
        }
    }
}
