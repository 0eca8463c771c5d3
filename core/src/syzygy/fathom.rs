//! Decodes with Fathom.

use std::ffi::CString;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use fathom_syzygy_sys::{TB_RESULT_FAILED, tb_init, tb_probe_root, tb_probe_wdl};

use super::{Decoder, Men, RootProbe, Squares, Wdl};

/// Fathom's state is global.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// More than the moves of a position, and the mark after them.
const MAX_RESULTS: usize = 257;
const PROMOTIONS: [Option<char>; 5] = [None, Some('Q'), Some('R'), Some('B'), Some('N')];

/// There is at most one.
pub(super) struct Fathom(());

pub(super) fn name_of(folder: &Path) -> io::Result<String> {
    Ok(folder.display().to_string())
}

pub(super) fn open(folders: &str) -> Option<Fathom> {
    let folders = CString::new(folders).ok()?;
    let fathom = (!IS_OPEN.swap(true, SeqCst)).then(|| Fathom(()))?;
    // SAFETY: the text ends in a zero, and nothing probes, since there is no other `Fathom`.
    unsafe { tb_init(folders.as_ptr().cast()) }.then_some(fathom)
}

impl Drop for Fathom {
    fn drop(&mut self) {
        // SAFETY: as in `open`. This closes the files; after `tb_free`, none could be opened again.
        unsafe { tb_init(c"".as_ptr().cast()) };
        IS_OPEN.store(false, SeqCst);
    }
}

impl Decoder for Fathom {
    fn wdl(&self, men: &Men) -> Option<Wdl> {
        let Men { colors: [white, black], kinds: [k, q, r, b, n, p], en_passant, .. } = *men;
        let turn = men.white_to_move.into();
        // SAFETY: the tables are open, the position is legal, and this probe is thread-safe.
        let code = unsafe { tb_probe_wdl(white, black, k, q, r, b, n, p, 0, 0, en_passant, turn) };
        Wdl::ALL.get(code as usize).copied()
    }

    fn moves(&mut self, men: &Men, clock: u32) -> Option<Vec<(Squares, RootProbe)>> {
        let Men { colors: [white, black], kinds: [k, q, r, b, n, p], en_passant, .. } = *men;
        let (turn, mut results) = (men.white_to_move.into(), [TB_RESULT_FAILED; MAX_RESULTS]);
        let out = results.as_mut_ptr();
        // SAFETY: as in `wdl`, but that `&mut self` keeps other probes out. `results` has room.
        let best = unsafe {
            tb_probe_root(white, black, k, q, r, b, n, p, clock, 0, en_passant, turn, out)
        };
        let results = results.into_iter().take_while(|&result| result != TB_RESULT_FAILED);
        (best != TB_RESULT_FAILED).then(|| results.map(unpack).collect())?
    }
}

/// By `tbprobe.h`, since the crate's mask for the promotion is wrong.
fn unpack(result: u32) -> Option<(Squares, RootProbe)> {
    let field = |shift: u32, bits: u32| (result >> shift & ((1 << bits) - 1)) as u8;
    let squares = (field(10, 6), field(4, 6), *PROMOTIONS.get(usize::from(field(16, 3)))?);
    let wdl = *Wdl::ALL.get(usize::from(field(0, 4)))?;
    Some((squares, RootProbe { wdl, dtz: Some(result >> 20) }))
}
