//! The file of `gorgon analyse --svg`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

use gorgon_core::files::text;
use gorgon_core::files::whole::{self, Existing};

/// Room for an XML declaration, a comment and a document type.
const HEAD_BYTES: u64 = 1024;

/// It replaces only an earlier drawing, lest `--svg games.pgn` destroy the games.
pub(super) fn save(path: &Path, svg: &str) -> anyhow::Result<()> {
    let write = || {
        ensure!(
            !path.is_file() || is_replaceable(File::open(path)?),
            "it exists and is not an SVG drawing; choose another name"
        );
        Ok(whole::write(path, svg, Existing::Replace)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn is_replaceable(file: File) -> bool {
    text::read(&mut file.take(HEAD_BYTES)).is_ok_and(|head| {
        let head = head.trim_start();
        head.is_empty()
            || head.starts_with("<svg")
            || head.starts_with("<?xml") && head.contains("<svg")
    })
}
