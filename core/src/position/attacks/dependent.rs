//! Attacks that depend on which pieces stand where: those that paralysis lifts, and those by a sling.

use super::Lookahead;
use crate::board::{Bitboard, Bits, Color, KindSet, Piece, Square, lines};
use crate::position::Position;
use crate::position::displacement::{Line, smallest_step};

impl<const N: usize> Lookahead<'_, N> {
    /// The pieces of `color`'s that an enemy paralyses. A paralysed piece still paralyses others.
    #[inline(never)]
    pub(in crate::position) fn paralysed(&self, color: Color) -> Bits<N> {
        let (rules, mut seen) = (self.position.rules(), Bits::EMPTY);
        for from in self.pieces(!color, rules.traits.paralysers) {
            let piece = self.piece_at(from).map(|piece| rules.piece(piece.kind()));
            if let Some(paralysis) = piece.and_then(|piece| piece.paralysis.as_ref()) {
                seen |= paralysis.gaze[(!color).index()].targets(from, self.blockers);
            }
        }
        seen & self.pieces(color, KindSet::ALL)
    }

    /// The slingers of `by`'s that stand on a line with `square`, and so may be able to hit it.
    #[inline(always)]
    pub(in crate::position) fn slingers_in_line(&self, square: Square, by: Color) -> Bits<N> {
        self.pieces(by, self.position.rules().traits.slingers)
            & (lines::straight_lines(square) | lines::diagonal_lines(square))
    }

    /// The enemies that could sling a piece onto one of `color`'s on `square`.
    #[inline(never)]
    pub(super) fn sling_threats(&self, square: Square, color: Color) -> Bits<N> {
        let (rules, side) = (self.position.rules(), (!color).index());
        // It may be an empty square, which the king would cross.
        let occupant = |at| match at == square {
            true => Some(Piece::new(color, rules.king)),
            false => self.piece_at(at),
        };
        let mut threats = Bits::EMPTY;
        for from in self.slingers_in_line(square, !color) {
            let Some(slinger) = self.piece_at(from) else { continue };
            let direction = smallest_step(from.vector_to(square));
            let line = Line { position: self.position, occupant, direction };
            let stops = rules.piece(slinger.kind()).movement.quiet[side]
                .targets(from, self.blockers)
                & rules.promotion.terms[slinger.kind().index()].resting[side].narrow()
                & lines::between(from, square)
                & !self.blockers;
            let hits = |to| line.displaced_by(slinger, (from, to)).is_some_and(|d| d.2 == square);
            if stops.into_iter().any(hits) {
                threats |= Bits::of(from);
            }
        }
        threats
    }
}

impl Position {
    /// The pieces of `color`'s that cannot move, capture or give check.
    #[inline(always)]
    pub(crate) fn paralysed(&self, color: Color) -> Bitboard {
        match self.rules().traits.paralysers.is_empty() {
            true => Bitboard::EMPTY,
            false => Lookahead::<4>::now(self).paralysed(color),
        }
    }

    /// Whether any move at all might expose a royal piece of `color`'s in one of these ways.
    #[inline(never)]
    pub(in crate::position) fn has_latent_attacks<const N: usize>(&self, color: Color) -> bool {
        let (now, royal) = (Lookahead::<N>::now(self), self.rules().royalty.kinds[color.index()]);
        let kings = self.pieces_of::<N>(color, royal);
        kings.any()
            && (now.paralysed(!color).any()
                || kings.into_iter().any(|king| now.slingers_in_line(king, !color).any()))
    }

    /// The pieces that [`Self::attackers`] finds for `square`, but that could not capture `victim` there.
    #[inline(never)]
    pub(crate) fn idle_attackers<const N: usize>(&self, square: Square, victim: Piece) -> Bits<N> {
        let (now, rules) = (Lookahead::<N>::now(self), self.rules());
        let mut idle = Bits::EMPTY;
        if !rules.traits.paralysers.is_empty() {
            idle = now.paralysed(Color::White) | now.paralysed(Color::Black);
        }
        if rules.captures.mutually_immune.contains(victim.kind()) {
            idle |= self.pieces_of(!victim.color(), rules.piece(victim.kind()).family);
        }
        idle | now.screened(square, Color::White) | now.screened(square, Color::Black)
    }
}

#[cfg(test)]
mod tests {
    use crate::position::{Outcome, Past, Position};
    use crate::variant::Variant;

    fn position(fen: &str) -> Position {
        let rules = "pieces.Q.moves=mQ; pieces.Q.paralyses=Q";
        let variant = Variant::built_in("chess").unwrap().with_rules(rules).unwrap();
        Position::from_fen(&variant, fen).unwrap()
    }

    #[test]
    fn a_paralysed_piece_gives_no_check_until_it_is_released() {
        let position = position("4r2k/8/8/8/Q7/8/2P5/4K3 w");
        assert!(!position.in_check());
        assert!(position.parse_move("a4b5").is_ok() && position.parse_move("c2c4").is_ok());
        assert!(position.parse_move("a4a5").is_err());
    }

    #[test]
    fn a_king_can_mate_a_paralysed_king() {
        let start = position("7k/8/5K2/8/8/8/8/7Q w");
        let end = start.after(start.parse_move("f6g7").unwrap());
        let outcome = end.outcome(Past { keys: &[], searched: 0 });
        assert_eq!(outcome, Some(Outcome::Checkmate { winner: start.side_to_move() }));
    }
}
