//! What the search takes from the endgame tables: which root moves to consider, and exact scores.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Score;
use super::score::{DRAW, is_mate, mated_at};
use crate::board::Color;
use crate::endgame::{Known, has_repeated};
use crate::eval::EVAL_LIMIT;
use crate::position::{Game, Move, Position};
use crate::syzygy::{RootProbe, Tablebases, Wdl};

/// Beyond every evaluation, and short of every mate.
const KNOWN_WIN: i32 = EVAL_LIMIT + 1000;
/// The half-moves of the fifty-move rule, less the one by which a table may round.
const SAFE_PLIES: u32 = 99;

/// The tables' part in one search.
#[derive(Default)]
pub(super) struct Probes<'a> {
    /// Gorgon's own tables.
    pub(super) own: Known<'a>,
    /// Syzygy's; `None` if they have nothing to add below the root.
    tables: Option<&'a Tablebases>,
    /// The root's result.
    known: Option<Wdl>,
    hits: AtomicU64,
}

impl<'a> Probes<'a> {
    /// Leaves in `moves` only those that keep the best result.
    pub(super) fn begin(tables: &'a mut Tablebases, game: &Game, moves: &mut Vec<Move>) -> Self {
        let position = game.position();
        if !tables.apply_to(position.variant()) {
            return Self::default();
        }
        let Some(root_probes) = tables.probe_root(position, moves) else {
            return Self { tables: Some(tables), ..Self::default() };
        };
        let rank = |root_probe| rank(root_probe, position.halfmove_clock(), has_repeated(game));
        let ranks: Vec<_> = root_probes.iter().copied().map(rank).collect();
        let best = ranks.iter().max();
        let kept = moves.iter().zip(&ranks).filter(|&(_, rank)| Some(rank) == best);
        *moves = kept.map(|(&mv, _)| mv).collect();
        let known = best.map(|&(wdl, _)| wdl);
        // Without distances, only a look ahead to a winning capture or pawn move makes progress.
        let needs_a_way = known == Some(Wdl::Win) && root_probes.iter().any(|p| p.dtz.is_none());
        // Without distances, a win is sure only while the fifty-move count is 0.
        let is_sure = position.halfmove_clock() == 0 || root_probes.iter().all(|p| p.dtz.is_some());
        let known = known.filter(|&wdl| is_sure || !matches!(wdl, Wdl::Win | Wdl::Loss));
        let hits = (ranks.len() as u64).into();
        Self { tables: needs_a_way.then_some(tables), known, hits, ..Self::default() }
    }

    /// For a root whose `moves` are known to draw.
    pub(super) fn drawn(moves: &[Move]) -> Self {
        Self { known: Some(Wdl::Draw), hits: (moves.len() as u64).into(), ..Self::default() }
    }

    /// Adds Gorgon's own tables. Those of more than `most_men` serve only the evaluation.
    pub(super) fn with_own(mut self, own: Known<'a>, most_men: u32) -> Self {
        self.own = own;
        self.own.most_men = own.most_men.min(most_men);
        self
    }

    /// The score of a position `ply` half-moves below the root, if the tables have it.
    #[inline(always)]
    pub(super) fn score(&self, position: &Position, ply: usize) -> Option<i32> {
        let men = || (position.colored::<4>(Color::White) | position.colored(Color::Black)).count();
        if self.own.most_men > 0
            && men() <= self.own.most_men
            && let Some(score) = self.probe_own(position, ply)
        {
            return Some(score);
        }
        self.probe(self.tables?, position, ply)
    }

    #[inline(never)]
    fn probe_own(&self, position: &Position, ply: usize) -> Option<i32> {
        let value = self.own.value(position).filter(|_| ply > 0)?;
        self.hits.fetch_add(1, Relaxed);
        let loss = Some(mated_at(ply + value.plies() as usize)).filter(|&score| is_mate(score));
        let loss = loss.unwrap_or(score_of(Wdl::Loss, ply));
        Some(if value.is_draw() {
            DRAW
        } else if value.is_win() {
            -loss
        } else {
            loss
        })
    }

    #[cold]
    #[inline(never)]
    fn probe(&self, tables: &Tablebases, position: &Position, ply: usize) -> Option<i32> {
        if ply == 0 || position.halfmove_clock() > 0 || !tables.may_have(position) {
            return None;
        }
        let wdl = tables.wdl(position)?;
        self.hits.fetch_add(1, Relaxed);
        Some(score_of(wdl, ply))
    }

    /// Plays a line that ends at a table's mate on to the mate itself.
    pub(super) fn complete(&self, root: &Position, line: &mut Vec<Move>) {
        let mut position = line.iter().fold(root.clone(), |position, &mv| position.after(mv));
        // The plies that are left, and the winner.
        let fate = |position: &Position| {
            if !position.has_legal_move() {
                return Some((0, position.outcome_without_moves().winner()?));
            }
            let value = self.own.value(position).filter(|value| !value.is_draw())?;
            let side = position.side_to_move();
            Some((value.plies(), if value.is_win() { side } else { !side }))
        };
        let Some((plies, winner)) = fate(&position) else { return };
        for left in (0..plies).rev() {
            let is_best = |&mv: &Move| fate(&position.after(mv)) == Some((left, winner));
            let Some(mv) = position.legal_moves().into_iter().find(is_best) else { return };
            position = position.after(mv);
            line.push(mv);
        }
    }

    /// The root's score, given the search's. Only a mate says more than the tables do.
    pub(super) fn correct(&self, score: Score) -> Score {
        match (score, self.known) {
            (Score::Centipawns(_), Some(wdl)) => Score::Centipawns(score_of(wdl, 0)),
            _ => score,
        }
    }

    /// Whether the root's result is from a table.
    pub(super) fn is_exact(&self) -> bool {
        self.known.is_some()
    }

    pub(super) fn hits(&self) -> u64 {
        self.hits.load(Relaxed)
    }
}

fn score_of(wdl: Wdl, ply: usize) -> i32 {
    match wdl {
        Wdl::Win => KNOWN_WIN - ply as i32,
        Wdl::Loss => ply as i32 - KNOWN_WIN,
        _ => DRAW,
    }
}

/// Moves of one result are alike, and the search chooses among them, until a draw by rule is near.
/// Then the winner must take the shortest way, and the loser takes the longest.
fn rank(RootProbe { wdl, dtz }: RootProbe, clock: u32, has_repeated: bool) -> (Wdl, i64) {
    let Some(dtz) = dtz else { return (wdl, 0) };
    let urgency = match wdl {
        Wdl::Win if dtz + clock <= SAFE_PLIES && !has_repeated => 0,
        Wdl::Win | Wdl::CursedWin => -i64::from(dtz),
        Wdl::Loss if 2 * dtz + clock <= SAFE_PLIES => 0,
        Wdl::Loss | Wdl::BlessedLoss => dtz.into(),
        Wdl::Draw => 0,
    };
    (wdl, urgency)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distance_counts_only_when_a_draw_by_rule_is_near() {
        let of =
            |wdl, dtz, clock, repeated| rank(RootProbe { wdl, dtz: Some(dtz) }, clock, repeated);
        assert_eq!(of(Wdl::Win, 5, 0, false), of(Wdl::Win, 30, 0, false));
        assert!(of(Wdl::Win, 5, 70, false) > of(Wdl::Win, 30, 70, false));
        assert!(of(Wdl::Win, 5, 0, true) > of(Wdl::Win, 7, 0, true));
        assert!(of(Wdl::Win, 99, 1, false) > of(Wdl::CursedWin, 101, 1, false));
        assert_eq!(of(Wdl::Loss, 4, 0, false), of(Wdl::Loss, 30, 0, false));
        assert!(of(Wdl::Loss, 30, 60, false) > of(Wdl::Loss, 4, 60, false));
    }
}
