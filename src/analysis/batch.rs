//! What working through a file of games and a test suite have in common.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};

use indicatif::ProgressBar;

use super::Format;
use super::analyst::Analyst;
use super::pick::Pick;
use gorgon_core::catalog::Catalog;
use gorgon_core::files::text::printable;
use gorgon_core::variant::Variant;

/// Why not all of a file was analysed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BatchError {
    #[error("cannot write the results")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Incomplete(String),
}

pub(crate) struct Batch {
    pub(crate) analyst: Analyst,
    pub(crate) catalog: Catalog,
    /// The game of an entry that names none.
    pub(crate) variant: Variant,
    pub(crate) format: Format,
    pub(crate) pick: Pick,
    /// The name of the file being read.
    pub(crate) file: String,
    pub(crate) has_several_files: bool,
    pub(crate) progress: ProgressBar,
    /// A line for each game that was analysed, with the evaluation that it got.
    pub(crate) evaluations: BTreeSet<String>,
}

impl Batch {
    /// Writes results to standard output.
    pub(super) fn print(&self, text: impl Display) -> io::Result<()> {
        let text = text.to_string();
        self.progress.suspend(|| io::stdout().write_all(text.as_bytes()))
    }

    /// Writes a line to standard error. The results matter more, so a failure is passed over.
    pub(crate) fn remark(&self, text: impl Display) {
        let _ = self.progress.suspend(|| writeln!(io::stderr(), "{text}"));
    }

    /// What goes before a line's or game's number, where that alone would be unclear.
    pub(super) fn file_prefix(&self) -> String {
        if self.has_several_files { format!("{}, ", self.file) } else { String::new() }
    }

    /// Says which evaluation `variant` gets, and keeps that for the summary.
    pub(super) fn note_evaluation(&mut self, variant: &Variant) -> String {
        let evaluation = self.analyst.evaluation.describe(variant);
        self.evaluations.insert(format!("evaluation for {}: {evaluation}", variant.name()));
        evaluation
    }

    /// Analyses each entry that can be read and reports the others. `noun` is their plural name.
    pub(super) fn work_through<T, E: Display>(
        &mut self,
        noun: &str,
        entries: impl Iterator<Item = io::Result<Result<T, E>>>,
        mut analyse: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> Result<(), BatchError> {
        let incomplete = |cause: String| BatchError::Incomplete(cause);
        let (mut done, mut skipped) = (0_u64, 0_u64);
        let mut entries = entries.peekable();
        let mut ending = Ok(());
        while let Some(entry) = entries.next() {
            match entry {
                Ok(Ok(entry)) => analyse(self, entry).map(|()| done += 1)?,
                Ok(Err(error)) if done + skipped == 0 && entries.peek().is_none() => {
                    return Err(incomplete(error.to_string()));
                }
                Ok(Err(error)) => {
                    skipped += 1;
                    self.remark(printable(&format!("skipped {}{error}", self.file_prefix())));
                }
                Err(error) => ending = Err(incomplete(error.to_string())),
            }
            if self.analyst.is_interrupted() {
                ending = Err(incomplete("interrupted before the end".to_owned()));
                break;
            }
        }
        self.progress.finish_and_clear();
        let total = done + skipped;
        ending.and_then(|()| match (total, skipped) {
            (0, _) if !self.pick.takes_all() => {
                Err(incomplete(format!("it holds none of the picked {noun}")))
            }
            (0, _) => Err(incomplete(format!("it holds no {noun}"))),
            (_, 0) => Ok(()),
            _ => Err(incomplete(format!("{skipped} of {total} {noun} could not be read"))),
        })
    }
}
