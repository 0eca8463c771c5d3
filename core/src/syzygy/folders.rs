//! Finds the tables. The decoders trust their files, so these are checked first.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use super::Tablebases;
#[cfg(not(windows))]
use super::fathom as decoder;
use super::integrity::{self, Table};
use super::men::{Material, sides_named};
#[cfg(windows)]
use super::pyrrhic as decoder;
use crate::variant::Variant;

/// Folders that hold usable tables.
pub struct Folders {
    /// As the decoder takes them.
    list: String,
    with_wdl: HashSet<Material>,
    with_dtz: HashSet<Material>,
    /// The endings that are there, but of no use without a table that is not.
    unusable: usize,
}

impl Folders {
    /// `list` is written as the system writes `PATH`.
    pub fn scan(list: &str) -> Result<Self, String> {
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
    pub fn open(self) -> Result<Tablebases, String> {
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
        let known = sides_named(stem).zip(Table::with_extension(extension));
        let Some((sides, table)) = known.filter(|_| stem != "KvK") else { continue };
        integrity::check(&entry.path(), table, sides)
            .map_err(|error| io::Error::other(format!("{name}: {error}")))?;
        found[table as usize].insert(Material::new(sides));
    }
    Ok(())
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

    /// A table of 80 bytes in which every position is drawn.
    fn drawn_table(name: &str) -> Vec<u8> {
        let (stem, extension) = name.split_once('.').unwrap();
        let Some(table) = Table::with_extension(extension) else { return vec![0; 7] };
        let (white, black) = stem.split_once('v').unwrap();
        let code = |letter: char| " PNBRQK".find(letter).unwrap() as u8;
        let mut pieces = Vec::from_iter(white.chars().map(code));
        pieces.extend(black.chars().map(|letter| 8 + code(letter)));
        pieces.sort_unstable();
        let (files, sides) = (if stem.contains('P') { 4 } else { 1 }, 2 - table as usize);
        let header = [vec![0], pieces.iter().map(|code| code * 17).collect()].concat();
        let mut bytes = [&table.magic()[..], &[1], &header.repeat(files)].concat();
        bytes.resize(bytes.len().next_multiple_of(2), 0);
        bytes.extend([128, 2].repeat(files * sides));
        bytes.resize(80, 1);
        bytes
    }

    fn scan(names: &[&str], damage: fn(&mut Vec<u8>)) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        for name in names {
            let mut bytes = drawn_table(name);
            damage(&mut bytes);
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        Folders::scan(folder.path().to_str().unwrap()).map(|found| found.to_string())
    }

    #[test]
    fn a_table_counts_only_with_those_that_it_leads_to() {
        let names = ["KQvK.rtbw", "KQvK.rtbz", "KRvK.rtbw", "KQvKR.rtbw", "KPvK.rtbw", "KPvK.rtbz"];
        assert_eq!(
            scan(&[&names[..], &["KBvK.rtbw.part"]].concat(), |_| {}).unwrap(),
            "3 WDL and 1 DTZ tables, of up to 4 pieces; 1 more lead to endings whose tables are missing"
        );
    }

    #[test]
    fn unusable_folders_are_refused_with_the_cause() {
        let refusal = |name, damage| scan(&[name], damage).unwrap_err();
        for (refusal, cause) in [
            (refusal("notes.txt", |_| {}), "holds no Syzygy table"),
            (refusal("KQvKR.rtbw", |_| {}), "fewer pieces"),
            (refusal("KQvK.rtbw", |bytes| bytes.truncate(79)), "KQvK.rtbw: it is incomplete"),
            (refusal("KQvK.rtbw", |bytes| bytes[40..].fill(0)), "KQvK.rtbw: it is incomplete"),
            (refusal("KQvK.rtbw", |bytes| bytes[6] ^= 1), "KQvK.rtbw: it is damaged"),
            (refusal("KQvK.rtbw", |bytes| bytes[6] ^= 8), "KQvK.rtbw: it is damaged"),
            (refusal("KNNvK.rtbz", |bytes| bytes[0] ^= 1), "KNNvK.rtbz: it is not a Syzygy table"),
        ] {
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
