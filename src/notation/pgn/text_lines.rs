//! The lines of a text file, however it was saved.

use std::io::{self, BufRead};

/// Keeps a file that is not text from filling the memory.
const MAX_LINE_BYTES: usize = 16 << 20;

/// What Windows puts at 0x80 to 0x9F, where Latin-1 has control codes.
const WINDOWS_1252: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or Latin-1 in a line that is not valid UTF-8.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
}

/// Reads UTF-8, Latin-1 or UTF-16, with or without a byte-order mark, and any system's line ends.
pub(crate) struct TextLines<R> {
    input: R,
    encoding: Option<Encoding>,
    after_carriage_return: bool,
    number: usize,
    failed: bool,
}

impl<R: BufRead> TextLines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, encoding: None, after_carriage_return: false, number: 0, failed: false }
    }

    fn detect_encoding(&mut self) -> io::Result<Encoding> {
        Ok(match self.input.fill_buf()? {
            [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => {
                Encoding::Utf16 { big_endian: false }
            }
            [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => Encoding::Utf16 { big_endian: true },
            _ => Encoding::Bytes,
        })
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.input.fill_buf()?.first().copied();
        self.input.consume(usize::from(byte.is_some()));
        Ok(byte)
    }

    fn code_unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let Encoding::Utf16 { big_endian } = encoding else {
            return Ok(self.byte()?.map(u16::from));
        };
        let join = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        Ok(self.byte()?.zip(self.byte()?).map(|pair| join(pair.into())))
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let encoding = self.encoding.map_or_else(|| self.detect_encoding(), Ok)?;
        self.encoding = Some(encoding);
        self.number += 1;
        let mut units = Vec::with_capacity(128);
        loop {
            let unit = self.code_unit(encoding)?;
            let completes_crlf = self.after_carriage_return && unit == Some(0x0A);
            self.after_carriage_return = unit == Some(0x0D);
            match unit {
                _ if completes_crlf => {}
                None if units.is_empty() => return Ok(None),
                None | Some(0x0A | 0x0D) => return Ok(Some(decode(&units, encoding))),
                Some(0) => return Err(self.not_text("holds a zero byte; is the file compressed?")),
                Some(_) if units.len() == MAX_LINE_BYTES => {
                    return Err(self.not_text("is longer than 16 MB"));
                }
                Some(unit) => units.push(unit),
            }
        }
    }

    fn not_text(&self, cause: &str) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("line {} {cause}", self.number))
    }
}

fn decode(units: &[u16], encoding: Encoding) -> String {
    let latin = |&byte: &u8| match byte {
        0x80..=0x9F => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).unwrap_or(' '),
        _ => char::from(byte),
    };
    let mut line = match encoding {
        Encoding::Utf16 { .. } => String::from_utf16_lossy(units),
        Encoding::Bytes => String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
            .unwrap_or_else(|error| {
                let bytes = error.as_bytes();
                bytes
                    .strip_prefix("\u{FEFF}".as_bytes())
                    .unwrap_or(bytes)
                    .iter()
                    .map(latin)
                    .collect()
            }),
    };
    // Joined files have byte-order marks in the middle, and DOS ended files with Ctrl-Z. Other
    // control codes would act on the terminal that shows the text.
    line.retain(|c| c != '\u{FEFF}' && (c.is_whitespace() || !c.is_control()));
    line
}

impl<R: BufRead> Iterator for TextLines<R> {
    /// A line's number, counted from 1, and its text. An error is the last item.
    type Item = io::Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read_line().transpose()?;
        self.failed = line.is_err();
        Some(line.map(|line| (self.number, line)))
    }
}
