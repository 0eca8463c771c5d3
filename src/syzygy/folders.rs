//! Finds the tables. The decoders trust their files, so these are checked first.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use super::Tablebases;
#[cfg(not(windows))]
use super::fathom as decoder;
use super::men::Material;
#[cfg(windows)]
use super::pyrrhic as decoder;
use crate::variant::Variant;

/// The extension and the first bytes of a table of results, and of one of distances.
const KINDS: [(&str, [u8; 4]); 2] =
    [("rtbw", [0x71, 0xe8, 0x23, 0x5d]), ("rtbz", [0xd7, 0x66, 0x0c, 0xa5])];

/// Folders that hold usable tables.
pub(crate) struct Folders {
    /// As the decoder takes them.
    list: String,
    with_wdl: HashSet<Material>,
    with_dtz: HashSet<Material>,
    /// The endings that are there, but of no use without a table that is not.
    unusable: usize,
}

impl Folders {
    /// `list` is written as the system writes `PATH`.
    pub(crate) fn scan(list: &str) -> Result<Self, String> {
        let folders: Vec<PathBuf> =
            env::split_paths(list).filter(|folder| !folder.as_os_str().is_empty()).collect();
        let (mut found, mut names) = (<[HashSet<Material>; 2]>::default(), Vec::new());
        for folder in &folders {
            let in_folder = |error| format!("{}: {error}", folder.display());
            add_tables(folder, &mut found).map_err(in_folder)?;
            names.push(decoder::name_of(folder).map_err(in_folder)?);
        }
        let [wdl, dtz] = found;
        if wdl.is_empty() {
            return Err(format!("{list} holds no Syzygy table, such as KQvK.rtbw"));
        }
        let with_wdl = complete(&wdl);
        if with_wdl.len() == 1 {
            return Err(format!("the tables in {list} need those with fewer pieces too"));
        }
        let with_dtz = &with_wdl & &dtz;
        let unusable = (&wdl - &with_wdl).len();
        Ok(Self { list: names.join(":"), with_wdl, with_dtz, unusable })
    }

    /// Fails while other tables are open.
    pub(crate) fn open(self) -> Result<Tablebases, String> {
        let decoder = Box::new(decoder::open(&self.list).ok_or("the tables cannot be opened")?);
        let chess = Variant::built_in("chess").map_err(|error| error.to_string())?;
        let (most_pieces, Self { with_wdl, with_dtz, .. }) = (self.most_pieces(), self);
        Ok(Tablebases { decoder, chess, with_wdl, with_dtz, most_pieces })
    }

    fn most_pieces(&self) -> u32 {
        self.with_wdl.iter().map(|ending| ending.pieces()).max().unwrap_or(0)
    }
}

impl fmt::Display for Folders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wdl, dtz) = (self.with_wdl.len() - 1, self.with_dtz.len());
        write!(f, "{wdl} WDL and {dtz} DTZ tables, of up to {} pieces", self.most_pieces())?;
        match self.unusable {
            0 => Ok(()),
            count => write!(f, "; {count} more lead to endings whose tables are missing"),
        }
    }
}

fn add_tables(folder: &Path, found: &mut [HashSet<Material>; 2]) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let Some((stem, extension)) = name.split_once('.') else { continue };
        let kind = KINDS.iter().position(|kind| kind.0 == extension);
        let Some((ending, kind)) = Material::parse(stem).zip(kind) else { continue };
        check(&entry.path(), KINDS[kind].1)
            .map_err(|error| io::Error::other(format!("{name}: {error}")))?;
        found[kind].insert(ending);
    }
    Ok(())
}

fn check(table: &Path, magic: [u8; 4]) -> io::Result<()> {
    // A table is blocks of 64 bytes, and a checksum of 16.
    let (length, mut start) = (table.metadata()?.len(), [0; 4]);
    if length % 64 != 16 || length < 64 {
        return Err(io::Error::other("it is incomplete; download it again"));
    }
    File::open(table)?.read_exact(&mut start)?;
    if start == magic { Ok(()) } else { Err(io::Error::other("it is not a Syzygy table")) }
}

/// Bare kings, and those of `endings` that cannot turn into any but these.
fn complete(endings: &HashSet<Material>) -> HashSet<Material> {
    let mut kept = endings.clone();
    kept.insert(Material::BARE_KINGS);
    loop {
        let before = kept.clone();
        kept.retain(|ending| ending.successors().iter().all(|next| before.contains(next)));
        if kept.len() == before.len() {
            return kept;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scan(files: &[(&str, usize)]) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        for &(name, length) in files {
            let mut bytes = KINDS[usize::from(name.ends_with('z'))].1.to_vec();
            bytes.resize(length, 0);
            bytes[0] ^= u8::from(name.starts_with("KNN"));
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        Folders::scan(folder.path().to_str().unwrap()).map(|found| found.to_string())
    }

    #[test]
    fn a_table_counts_only_with_those_that_it_leads_to() {
        let names = ["KQvK.rtbw", "KQvK.rtbz", "KRvK.rtbw", "KQvKR.rtbw", "KPvK.rtbw", "KPvK.rtbz"];
        assert_eq!(
            scan(&[&names.map(|name| (name, 80))[..], &[("KBvK.rtbw.part", 7)]].concat()).unwrap(),
            "3 WDL and 1 DTZ tables, of up to 4 pieces; 1 more lead to endings whose tables are missing"
        );
    }

    #[test]
    fn unusable_folders_are_refused_with_the_cause() {
        for (file, cause) in [
            (("notes.txt", 80), "holds no Syzygy table"),
            (("KQvKR.rtbw", 80), "fewer pieces"),
            (("KQvK.rtbw", 79), "KQvK.rtbw: it is incomplete"),
            (("KNNvK.rtbz", 80), "KNNvK.rtbz: it is not a Syzygy table"),
        ] {
            assert!(scan(&[file]).unwrap_err().contains(cause), "{file:?}");
        }
    }
}
