//! Lines to and from the GUI.

use std::fmt::Display;
use std::io::{self, BufRead, Write};

use crate::files::text;

/// The GUI's commands, trimmed, without blank lines.
pub(super) struct Input(io::StdinLock<'static>);

impl Input {
    pub(super) fn stdin() -> Self {
        Self(io::stdin().lock())
    }
}

impl Iterator for Input {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut bytes = Vec::new();
        loop {
            match self.0.read_until(b'\n', &mut bytes) {
                Ok(0) => return None,
                Ok(_) => {}
                Err(error) => return Some(Err(error)),
            }
            let text = text::decode(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            if !line.is_empty() {
                log::debug!("< {line}");
                return Some(Ok(line.to_owned()));
            }
            bytes.clear();
        }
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
