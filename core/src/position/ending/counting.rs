//! The count of makruk and its kin. It begins as soon as the rules allow, as in Fairy-Stockfish.

use crate::board::{Color, KindSet};
use crate::position::{Change, Position};
use crate::variant::{Counting, CountingRule};

/// The moves that a side which is not bare may count to: the board's honour.
const BOARD_LIMIT: u16 = 64;

/// In half-moves. The game is drawn once `plies` is above `limit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub limit: u16,
    pub plies: u16,
}

impl Count {
    #[inline(always)]
    pub(super) fn plies_left(self) -> u32 {
        (u32::from(self.limit) + 1).saturating_sub(self.plies.into())
    }
}

impl Position {
    /// The count, once it has begun.
    #[inline(always)]
    pub(crate) fn count(&self) -> Option<Count> {
        Some(self.state.general.count).filter(|count| count.limit > 0)
    }

    /// Takes up a count from a FEN, unless the game has none.
    pub(in crate::position) fn resume_count(&mut self, mut count: Count) -> Option<()> {
        if self.rules().endings.counting.as_ref()?.rule == CountingRule::Cambodian {
            count.limit = count.limit.min(2 * (BOARD_LIMIT - 1));
        }
        self.state.general.count = count;
        Some(())
    }

    /// Goes on with the count or begins it, once the turn has passed.
    #[inline(never)]
    pub(in crate::position) fn count_move(&mut self, change: &Change) {
        let (rules, us, mut count) = (self.rules(), self.side, self.state.general.count);
        let Some(counting) = &rules.endings.counting else { return };
        let is_bare = |color| self.colored::<4>(color).count() == 1;
        // A bare king's count begins at the number of pieces on the board.
        let start = match counting.rule {
            CountingRule::Asean => 0,
            _ => 2 * (self.colored::<4>(us) | self.colored(!us)).count() as u16,
        };
        count.plies = count.plies.saturating_add((count.limit > 0).into());
        if start > 0
            && change.captured.is_some_and(|(victim, _)| rules.piece(victim.kind()).pawn)
            && is_bare(!us)
            && let Some(moves) = self.moves_to_count(counting, !us)
        {
            count = Count { limit: 2 * moves, plies: start - 1 };
        }
        if (count.limit == 0 || change.alters_material() && is_bare(us))
            && let Some(moves) = self.moves_to_count(counting, us)
        {
            count = Count { limit: 2 * moves, plies: if is_bare(us) { start } else { 0 } };
        }
        self.state.general.count = count;
    }

    /// The moves that `counter` may count to, if it may count.
    fn moves_to_count(&self, counting: &Counting, counter: Color) -> Option<u16> {
        let pieces = |color, kinds| self.pieces_of::<4>(color, kinds).count();
        let (own, has_pawns) = (pieces(counter, KindSet::ALL), self.pawn_key() != 0);
        match counting.rule {
            _ if pieces(!counter, KindSet::ALL) == 1 => None,
            CountingRule::Cambodian if (2..=3).contains(&own) => Some(BOARD_LIMIT - 1),
            CountingRule::Makruk if own > 1 && !has_pawns => Some(BOARD_LIMIT),
            _ if own > 1 || has_pawns => None,
            _ => {
                let mut rows = counting.limits.iter();
                rows.find(|row| pieces(!counter, row.0) >= row.1).map(|row| row.2)
            }
        }
    }
}
