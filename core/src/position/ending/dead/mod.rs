//! Dead positions, and sides that cannot win. Not all are recognised, but none is claimed wrongly.

mod mating_net;
mod other_rules;
mod reachable;
#[cfg(test)]
mod tests;

use crate::board::{Bitboard, Color, Square};
use crate::position::Position;
use crate::variant::{Movement, Orthodox, PieceRules, Wing};

impl Position {
    /// Whether no series of legal moves can end in a win. It is quick enough for the search.
    pub(crate) fn is_dead(&self) -> bool {
        let rules = self.rules();
        if !rules.traits.has_usual_endings {
            return self.is_dead_by_other_rules();
        }
        let king = rules.piece(rules.king);
        let present = || {
            rules.pieces.iter().filter(|piece| !piece.royal && self.of_kind::<4>(piece.kind).any())
        };
        // Kings that move alike cannot check each other, but a first move is not alike.
        if king.first_moves.is_some() || king.is_tested || present().any(PieceRules::can_change) {
            return false;
        }
        if present().all(|piece| !piece.can_capture()) {
            return true;
        }
        let others = self.blockers::<4>() & !self.of_kind(rules.king);
        let pushes =
            king.displacement.is_some() || present().any(|piece| piece.displacement.is_some());
        if rules.holes.any() || pushes || king.orthodox != Some(Orthodox::King) {
            return false;
        }
        let first = others.lowest();
        let lone = rules.piece(self.piece_on(first).kind());
        if !others.has_several() && lone.orthodox == Some(Orthodox::Knight) {
            return !self.first_move_could_mate(lone, first);
        }
        present()
            .all(|piece| piece.orthodox == Some(Orthodox::Bishop) && piece.first_moves.is_none())
            && others.into_iter().all(|square| square.is_dark() == first.is_dark())
            && self.state.castling_rights == 0
    }

    /// Whether some series of legal moves could end in a win for `color`, as decides a game lost
    /// on time. It is false only where that is certain.
    #[doc(hidden)]
    pub fn can_ever_mate(&self, color: Color) -> bool {
        !(self.lacks_material(color) || self.has_legal_move() && self.reaches_no_win(color))
    }

    /// Whether it is certain from the pieces alone that `color` cannot win.
    fn lacks_material(&self, color: Color) -> bool {
        let lacks_attackers = match self.rules().traits.has_usual_endings {
            true => self.never_checks(color),
            false => self.is_powerless(color),
        };
        lacks_attackers || self.is_dead() || self.lacks_mating_net(color)
    }

    fn never_checks(&self, color: Color) -> bool {
        let rules = self.rules();
        let king = rules.piece(rules.king);
        let others = self.colored::<4>(color) & !self.of_kind(rules.king);
        let mut others = others.into_iter().map(|at| rules.piece(self.piece_on(at).kind()));
        king.first_moves.is_none()
            && !king.is_tested
            && others.all(|piece| !piece.can_change() && !piece.can_capture())
    }

    /// Castling can take a piece where its moves never would.
    fn can_castle_later(&self, color: Color) -> bool {
        Wing::BOTH.into_iter().any(|wing| self.castling_rook(color, wing).is_some())
    }

    /// Whether a lone knight that has not moved attacks enough to mate from where it stands.
    fn first_move_could_mate(&self, knight: &PieceRules, at: Square) -> bool {
        let (rules, owner) = (self.rules(), self.piece_on(at).color());
        let Some(first) = knight.first_moves.as_ref().filter(|first| first.captures) else {
            return false;
        };
        if !first.needs_unmoved {
            return true;
        }
        let attacks =
            |movement: &Movement| movement.capture[owner.index()].targets(at, Bitboard::EMPTY);
        let covered = attacks(&knight.movement) | attacks(&first.movement);
        let around =
            |square| rules.piece(rules.king).movement.capture[Color::White.index()].leaps(square);
        self.with_first_moves::<4>(owner, knight).any()
            && covered.into_iter().any(|victim| {
                let helpers = rules.squares & !around(victim) & !Bitboard::of(victim);
                helpers
                    .into_iter()
                    .any(|king| (around(victim) & !covered & !around(king)).is_empty())
            })
    }
}
