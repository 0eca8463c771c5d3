//! Dead positions. Not all are recognised, but a live one is never called dead.

use super::Position;
use crate::board::{Bitboard, Color, Square};
use crate::variant::{Movement, Orthodox, PieceRules};

impl Position {
    /// Whether no series of legal moves can end in a win.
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
        if king.privilege.is_some() || king.is_tested || present().any(PieceRules::can_change) {
            return false;
        }
        if present().all(|piece| !piece.can_capture()) {
            return true;
        }
        let others = self.blockers::<4>() & !self.of_kind(rules.king);
        let pushes = king.repulsion.is_some() || present().any(|piece| piece.repulsion.is_some());
        if rules.holes.any() || pushes || king.orthodox != Some(Orthodox::King) {
            return false;
        }
        let first = others.lowest();
        let lone = rules.piece(self.piece_on(first).kind());
        if !others.has_several() && lone.orthodox == Some(Orthodox::Knight) {
            return !self.first_move_could_mate(lone, first);
        }
        present().all(|piece| piece.orthodox == Some(Orthodox::Bishop) && piece.privilege.is_none())
            && others.into_iter().all(|square| square.is_dark() == first.is_dark())
    }

    /// Whether some series of legal moves could end in a win for `color`, as decides a game lost
    /// on time. It is false only where that is certain.
    pub(crate) fn can_ever_mate(&self, color: Color) -> bool {
        let rules = self.rules();
        let king = rules.piece(rules.king);
        let men = |side| {
            let squares = self.colored::<4>(side) & !self.of_kind(rules.king);
            squares.into_iter().map(|at| (at, rules.piece(self.piece_on(at).kind())))
        };
        if self.is_dead() {
            return false;
        }
        if !rules.traits.has_usual_endings {
            return !self.is_powerless(color);
        }
        if king.privilege.is_some() || king.is_tested {
            return true;
        }
        if men(color).all(|(_, piece)| !piece.can_change() && !piece.can_capture()) {
            return false;
        }
        let is_orthodox = |piece: &PieceRules| {
            piece.orthodox.is_some()
                && !piece.can_change()
                && piece.privilege.is_none()
                && piece.repulsion.is_none()
        };
        if rules.holes.any()
            || king.orthodox != Some(Orthodox::King)
            || !is_orthodox(king)
            || !men(color).chain(men(!color)).all(|(_, piece)| is_orthodox(piece))
        {
            return true;
        }
        // A minor piece mates only a king that its own men hem in, and these would end the check.
        let shade = men(color).next().is_some_and(|(at, _)| at.is_dark());
        let is_like_bishop = |(at, piece): (Square, &PieceRules)| {
            piece.orthodox == Some(Orthodox::Bishop) && at.is_dark() == shade
        };
        let is = |wanted| move |(_, piece): (Square, &PieceRules)| piece.orthodox == Some(wanted);
        let knight_against_queens = men(color).count() == 1
            && men(color).all(is(Orthodox::Knight))
            && men(!color).all(is(Orthodox::Queen));
        let bishops_against_sliders = men(color).all(is_like_bishop)
            && men(!color).all(|man| {
                is_like_bishop(man) || is(Orthodox::Rook)(man) || is(Orthodox::Queen)(man)
            });
        !knight_against_queens && !bishops_against_sliders
    }

    /// Whether a lone knight that has not moved attacks enough to mate from where it stands.
    fn first_move_could_mate(&self, knight: &PieceRules, at: Square) -> bool {
        let (rules, owner) = (self.rules(), self.piece_on(at).color());
        let Some(first) = knight.privilege.as_ref().filter(|first| first.captures) else {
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
        self.privileged::<4>(owner, knight).any()
            && covered.into_iter().any(|victim| {
                let helpers = rules.squares & !around(victim) & !Bitboard::of(victim);
                helpers
                    .into_iter()
                    .any(|king| (around(victim) & !covered & !around(king)).is_empty())
            })
    }
}
