//! Bytes as text. The encoding is left to the libraries: a byte-order mark to `encoding_rs_io`, and
//! all else to `chardetng`.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Keeps a file that is not text from filling the memory.
const MAX_LINE_BYTES: usize = 16 << 20;

/// How much is read at once, and so how far the detector sees beyond the line being decoded.
pub const BLOCK_BYTES: usize = 1 << 20;

/// The text of some bytes that stand alone, such as a protocol's line.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    decode_as_detected(&detector, bytes)
}

fn decode_as_detected<'a>(detector: &EncodingDetector, bytes: &'a [u8]) -> Cow<'a, str> {
    detector.guess(None, Utf8Detection::Allow).decode_without_bom_handling(bytes).0
}

/// A whole file's [`Lines`], each ended by `\n`.
pub fn read(input: &mut dyn Read) -> io::Result<String> {
    Lines::new(input).map(|line| line.map(|(_, text)| text + "\n")).collect()
}

/// Text for one line of a terminal or protocol, on which a control code would act.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Shows the detector all that is read, since a file may be too large to hold.
struct Detecting<R> {
    input: R,
    detector: EncodingDetector,
}

impl<R: Read> Read for Detecting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.detector.feed(&buffer[..length], false);
        Ok(length)
    }
}

/// The lines of a text file, with any system's line ends.
pub(crate) struct Lines<R> {
    input: BufReader<Detecting<DecodeReaderBytes<R, Vec<u8>>>>,
    after_carriage_return: bool,
    number: usize,
    failed: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        Self {
            input: BufReader::with_capacity(BLOCK_BYTES, Detecting { input, detector }),
            after_carriage_return: false,
            number: 0,
            failed: false,
        }
    }

    /// Whether any text is at hand. To ask for more could be to wait for a pipe.
    pub(crate) fn has_text_at_hand(&self) -> bool {
        !self.input.buffer().iter().all(u8::is_ascii_whitespace)
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        self.number += 1;
        let mut bytes = Vec::with_capacity(128);
        loop {
            let byte = self.input.by_ref().bytes().next().transpose()?;
            let completes_crlf = self.after_carriage_return && byte == Some(b'\n');
            self.after_carriage_return = byte == Some(b'\r');
            match byte {
                _ if completes_crlf => {}
                None if bytes.is_empty() => return Ok(None),
                None | Some(b'\n' | b'\r') => break,
                Some(0) => {
                    return Err(self.not_text(
                        "holds a zero byte; if the file is compressed, or UTF-16 with no \
                         byte-order mark, save it as UTF-8",
                    ));
                }
                Some(_) if bytes.len() == MAX_LINE_BYTES => {
                    return Err(self.not_text("is longer than 16 MB"));
                }
                Some(byte) => bytes.push(byte),
            }
        }
        let mut line = decode_as_detected(&self.input.get_ref().detector, &bytes).into_owned();
        // Joined files have byte-order marks in the middle, and DOS ended files with Ctrl-Z. Other
        // control codes would act on the terminal that shows the text.
        line.retain(|c| c != '\u{FEFF}' && (c.is_whitespace() || !c.is_control()));
        Ok(Some(line))
    }

    fn not_text(&self, cause: &str) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("line {} {cause}", self.number))
    }
}

impl<R: Read> Iterator for Lines<R> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joined_files_may_differ_in_their_marks_and_line_ends() {
        let bytes = b"\xEF\xBB\xBFR\xC3\xA9ti\r\nTal\r\xEF\xBB\xBFend\n\n\x1a";
        assert_eq!(read(&mut &bytes[..]).unwrap(), "Réti\nTal\nend\n\n\n");
    }

    #[test]
    fn utf_16_with_no_mark_is_refused_by_name() {
        let error = read(&mut &b"1\0.\0 \0e\x004\0"[..]).unwrap_err().to_string();
        assert!(error.starts_with("line 1") && error.contains("UTF-16 with no"), "{error}");
    }
}
