//! Decodes with `pyrrhic-rs`, on Windows.

use std::io;
use std::path::{Component, Path, Prefix};

use pyrrhic_rs::{Color, DtzProbeValue, EngineAdapter, Piece, TableBases};
use windows_sys::Win32::Storage::FileSystem::GetVolumeNameForVolumeMountPointW;

use super::{Decoder, Men, RootProbe, Squares, Wdl};

const DIAGONAL: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const STRAIGHT: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const KNIGHT: [(i8, i8); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
/// With every square taken, a slide is one step.
const CROWDED: u64 = !0;

/// The crate splits its list of folders at colons, so the current drive goes unnamed, and any
/// other by the name of its volume.
pub(super) fn name_of(folder: &Path) -> io::Result<String> {
    let folder = std::path::absolute(folder)?;
    let mut parts = folder.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return Ok(text(&folder)) };
    let (Prefix::Disk(drive) | Prefix::VerbatimDisk(drive)) = prefix.kind() else {
        return Ok(text(&folder));
    };
    if std::env::current_dir()?.starts_with(prefix.as_os_str()) {
        return Ok(text(parts.as_path()));
    }
    let (root, mut volume) = ([drive, b':', b'\\', 0].map(u16::from), [0; 64]);
    // SAFETY: `root` ends in a zero, and no more is written than `volume` holds.
    let is_found = unsafe {
        GetVolumeNameForVolumeMountPointW(root.as_ptr(), volume.as_mut_ptr(), volume.len() as u32)
    };
    // After `\\?\`, Windows would not take the crate's `/` for a separator.
    let volume = String::from_utf16_lossy(&volume).replacen('?', ".", 1);
    let name = volume.trim_end_matches(['\0', '\\']).to_owned() + &text(parts.as_path());
    match is_found != 0 && Path::new(&name).is_dir() {
        true => Ok(name),
        false => Err(io::Error::other(
            r"its drive is not a local volume; name the folder as \\server\share\folder",
        )),
    }
}

fn text(path: &Path) -> String {
    path.display().to_string()
}

pub(super) fn open(folders: &str) -> Option<TableBases<Attacks>> {
    TableBases::new(folders).ok()
}

impl Decoder for TableBases<Attacks> {
    fn wdl(&self, men: &Men) -> Option<Wdl> {
        let Men { colors: [white, black], kinds: [k, q, r, b, n, p], en_passant, .. } = *men;
        let wdl = self.probe_wdl(white, black, k, q, r, b, n, p, en_passant, men.white_to_move);
        Some(Wdl::ALL[wdl.ok()? as usize])
    }

    fn moves(&mut self, men: &Men, clock: u32) -> Option<Vec<(Squares, RootProbe)>> {
        let Men { colors: [white, black], kinds: [k, q, r, b, n, p], en_passant, .. } = *men;
        let turn = men.white_to_move;
        let found =
            self.probe_root(white, black, k, q, r, b, n, p, clock, en_passant, turn).ok()?;
        found.moves[..found.num_moves].iter().map(convert).collect()
    }
}

fn convert(value: &DtzProbeValue) -> Option<(Squares, RootProbe)> {
    let DtzProbeValue::DtzResult(result) = value else { return None };
    let promotion = match result.promotion {
        Piece::Queen => Some('Q'),
        Piece::Rook => Some('R'),
        Piece::Bishop => Some('B'),
        Piece::Knight => Some('N'),
        Piece::Pawn | Piece::King => None,
    };
    let root_probe = RootProbe { wdl: Wdl::ALL[result.wdl as usize], dtz: Some(result.dtz.into()) };
    Some(((result.from_square, result.to_square, promotion), root_probe))
}

/// The crate asks how the pieces move, on a board of 64 bits.
#[derive(Clone)]
pub(super) struct Attacks;

fn slides(from: u64, steps: &[(i8, i8)], occupied: u64) -> u64 {
    let mut reached = 0;
    for (across, up) in steps {
        let (mut file, mut rank) = ((from % 8) as i8 + across, (from / 8) as i8 + up);
        while (0..8).contains(&file) && (0..8).contains(&rank) {
            let square = 1 << (8 * rank + file);
            reached |= square;
            if occupied & square != 0 {
                break;
            }
            (file, rank) = (file + across, rank + up);
        }
    }
    reached
}

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: Color, square: u64) -> u64 {
        let up = if color == Color::White { 1 } else { -1 };
        slides(square, &[(1, up), (-1, up)], CROWDED)
    }

    fn knight_attacks(square: u64) -> u64 {
        slides(square, &KNIGHT, CROWDED)
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        slides(square, &DIAGONAL, occupied)
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        slides(square, &STRAIGHT, occupied)
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        Self::bishop_attacks(square, occupied) | Self::rook_attacks(square, occupied)
    }

    fn king_attacks(square: u64) -> u64 {
        Self::queen_attacks(square, CROWDED)
    }
}
