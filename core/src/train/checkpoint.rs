//! The network after each epoch, kept beside the output so that a run can be resumed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::eval::network::Network;
use crate::files::whole::{self, Existing};

pub struct Checkpoints<'a> {
    pub out: &'a Path,
    pub epochs: u32,
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

impl Checkpoints<'_> {
    /// The file for the network after so many epochs. The last is the output itself.
    pub fn path(&self, done: u32) -> PathBuf {
        match done == self.epochs {
            true => self.out.to_owned(),
            false => with_suffix(self.out, &format!(".{done}-of-{}", self.epochs)),
        }
    }

    /// The epochs that an unfinished run had done.
    pub fn latest(&self) -> Option<u32> {
        (0..self.epochs).rev().find(|&done| self.path(done).exists())
    }

    /// Writes one, unless another run has, and then removes the one before.
    pub fn save(&self, done: u32, network: &Network) -> io::Result<()> {
        whole::write(&self.path(done), network.to_bytes(), Existing::Keep)?;
        done.checked_sub(1).map_or(Ok(()), |before| fs::remove_file(self.path(before)))
    }
}
