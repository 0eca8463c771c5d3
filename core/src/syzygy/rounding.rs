//! A table may give a distance as one half-move less than it is. That matters only where it would
//! just meet the fifty-move rule, and is settled here.

use std::collections::HashMap;

use super::men::Men;
use super::{RootProbe, Tablebases, Wdl};
use crate::order::OrderBy;
use crate::position::{Move, Position};

/// The half-moves of the fifty-move rule.
const LIMIT: u32 = 100;
/// The most positions to look up for one root, which takes some milliseconds.
const MOST_PROBES: usize = 200;

/// Follows the lines that are close to the limit, until they end or the tables are clear.
struct Inquiry<'a> {
    tables: &'a mut Tablebases,
    /// By key and count: whether the winner is in time.
    answers: HashMap<(u64, u32), Option<bool>>,
    probes: usize,
}

impl Tablebases {
    /// Corrects the wins and losses that come too late. One that stays in doubt counts as a draw, and
    /// by its distance ranks between the two.
    pub(super) fn settle(&mut self, position: &Position, moves: &[Move], all: &mut [RootProbe]) {
        let mut inquiry = Inquiry { tables: self, answers: HashMap::new(), probes: 0 };
        for (&mv, root_probe) in moves.iter().zip(all) {
            let is_in_time = inquiry.after(position, mv, *root_probe);
            if is_in_time != Some(true) && is_close(position, mv, *root_probe) {
                let wdl =
                    if root_probe.wdl == Wdl::Win { Wdl::CursedWin } else { Wdl::BlessedLoss };
                let dtz = root_probe.dtz.map(|dtz| dtz + u32::from(is_in_time.is_some()));
                *root_probe = RootProbe { wdl, dtz };
            }
        }
    }
}

/// Whether one more half-move would make it a draw. From a count of 0 the tables see to that.
fn is_close(position: &Position, mv: Move, RootProbe { wdl, dtz }: RootProbe) -> bool {
    let clock = position.halfmove_clock();
    let goes_on = |after: Position| after.halfmove_clock() > 0 && after.has_legal_move();
    matches!(wdl, Wdl::Win | Wdl::Loss)
        && clock > 0
        && dtz.is_some_and(|dtz| dtz + clock == LIMIT)
        && goes_on(position.after(mv))
}

impl Inquiry<'_> {
    /// Whether either side wins in time after `mv`. `None` if that stays in doubt.
    fn after(&mut self, position: &Position, mv: Move, root_probe: RootProbe) -> Option<bool> {
        if !is_close(position, mv, root_probe) {
            return Some(matches!(root_probe.wdl, Wdl::Win | Wdl::Loss));
        }
        if Men::of(position)?.material().is_zeroed_only_by_the_winner() {
            return Some((root_probe.dtz? % 2 == 1) == (root_probe.wdl == Wdl::Win));
        }
        let next = position.after(mv);
        let key = (next.key(), next.halfmove_clock());
        if let Some(&answer) = self.answers.get(&key) {
            return answer;
        }
        let answer = self.at(&next, root_probe.wdl == Wdl::Loss);
        self.answers.insert(key, answer);
        answer
    }

    /// The winner needs one move that is in time, and the loser one after which it is not.
    fn at(&mut self, position: &Position, is_winning: bool) -> Option<bool> {
        self.probes += 1;
        let moves = (self.probes <= MOST_PROBES).then(|| position.legal_moves())?;
        let root_probes = self.tables.probe_root_rounded(position, &moves)?;
        let mut options = Vec::from_iter(moves.into_iter().zip(root_probes));
        options.retain(|(_, root_probe)| !is_winning || root_probe.wdl == Wdl::Win);
        options.order_by(|&(mv, root_probe)| is_close(position, mv, root_probe));
        let mut answer = Some(!is_winning);
        for (mv, root_probe) in options {
            match self.after(position, mv, root_probe) {
                Some(is_in_time) if is_in_time == is_winning => return Some(is_in_time),
                Some(_) => {}
                None => answer = None,
            }
        }
        answer
    }
}
