//! Lines to and from the GUI.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use gorgon_core::files::text;

/// Room for a game of some 80,000 moves, and a bound on the memory that a runaway GUI can take.
const MAX_LINE_BYTES: u64 = 1 << 20;

pub(super) const TOO_LONG: &str = "the line is longer than 1 MiB";

pub(super) struct InputLine {
    pub(super) text: String,
    /// The line was too long, and `text` is only its beginning.
    pub(super) is_cut: bool,
}

/// The GUI's commands, trimmed, without blank lines.
pub(super) struct Input(io::StdinLock<'static>);

impl Input {
    pub(super) fn stdin() -> Self {
        Self(io::stdin().lock())
    }

    fn read_line(&mut self) -> io::Result<Option<InputLine>> {
        loop {
            let mut bytes = Vec::new();
            let length = self.0.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
            let is_cut = length as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
            if length == 0 {
                return Ok(None);
            } else if is_cut {
                self.0.skip_until(b'\n')?;
            }
            let text = text::decode(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
            if !text.is_empty() || is_cut {
                log::debug!("< {text}");
                return Ok(Some(InputLine { text, is_cut }));
            }
        }
    }
}

impl Iterator for Input {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

/// Standard output, which any thread can send whole lines to.
#[derive(Clone, Copy)]
pub(super) struct Output;

impl Output {
    /// Exits if the GUI has closed the pipe, since nobody is left to think for.
    pub(super) fn send(self, line: impl Display) {
        let text = format!("{line}\n");
        log::debug!("> {}", text.trim_end());
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            log::warn!("cannot write to the GUI: {error}");
            std::process::exit(i32::from(error.kind() != io::ErrorKind::BrokenPipe));
        }
    }
}
