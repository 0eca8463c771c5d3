//! The other piece that a move takes along: by a push, a sling, a pull or a swap.

use super::{Move, Position};
use crate::board::{Piece, Square};
use crate::variant::{Displacement, Effect, Partners, Throw};

/// A piece that another's move displaces, in any of those ways, by at least one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    #[doc(hidden)]
    pub from: Square,
    /// A slung piece captures the mover's enemy that stands here.
    #[doc(hidden)]
    pub to: Square,
    #[doc(hidden)]
    pub piece: Piece,
    /// What arrives: `piece`, unless it promotes.
    #[doc(hidden)]
    pub becomes: Piece,
}

/// The line of a move, on a board whose pieces `occupant` gives.
pub(super) struct Line<'a, F> {
    pub(super) position: &'a Position,
    pub(super) occupant: F,
    pub(super) direction: (i8, i8),
}

impl<F: Fn(Square) -> Option<Piece>> Line<'_, F> {
    /// The next square ahead, or with a `sign` of -1 behind, unless it is missing or walled up.
    #[inline(always)]
    fn step(&self, at: Square, sign: i8) -> Option<Square> {
        let Self { position, direction: (files, ranks), .. } = self;
        at.offset((files * sign, ranks * sign))
            .filter(|&to| position.rules().squares.contains(to) && !position.obstacles.contains(to))
    }

    /// The first piece from `at`, with its square and its distance.
    #[inline(always)]
    fn first_piece(&self, mut at: Square, sign: i8) -> Option<(Piece, Square, u8)> {
        let mut distance = 0;
        loop {
            (at, distance) = (self.step(at, sign)?, distance + 1);
            if let Some(piece) = (self.occupant)(at) {
                return Some((piece, at, distance));
            }
        }
    }

    /// Whether a piece may be put on a square: within its zone, and no pawn back on its first rank.
    #[inline(always)]
    fn admits(&self, piece: Piece, at: Square) -> bool {
        let rules = self.position.rules();
        let (kind, owner) = (rules.piece(piece.kind()), piece.color());
        kind.zone[owner.index()].contains(at)
            && !(kind.pawn && self.direction.1 != 0 && rules.relative_rank(owner, at.rank()) == 0)
    }

    #[inline(always)]
    fn can_move(&self, displacement: Displacement, piece: Piece, distance: u8) -> bool {
        distance <= displacement.range
            && (displacement.moves_king || !self.position.rules().piece(piece.kind()).royal)
    }

    /// The last of the empty squares beyond `at` that a piece can slide over, or else `at`.
    #[inline(always)]
    fn slide(&self, piece: Piece, mut at: Square) -> Square {
        let is_open = |&to: &Square| (self.occupant)(to).is_none() && self.admits(piece, to);
        while let Some(further) = self.step(at, 1).filter(is_open) {
            at = further;
        }
        at
    }

    /// The piece that `mover` displaces by going from `from` to `to`, and its two squares.
    #[inline(always)]
    pub(super) fn displaced_by(
        &self,
        mover: Piece,
        (from, to): (Square, Square),
    ) -> Option<(Piece, Square, Square)> {
        let rules = self.position.rules();
        let displacement = rules.piece(mover.kind()).displacement?;
        let is_friend = |piece: Piece| piece.color() == mover.color();
        let behind = || {
            let (piece, at, distance) = self.first_piece(from, -1)?;
            self.can_move(displacement, piece, distance).then_some((piece, at))
        };
        match displacement.effect {
            Effect::Push => {
                let (piece, at, distance) = self.first_piece(to, 1)?;
                let is_pushed = match is_friend(piece) {
                    true => rules.piece(piece.kind()).pawn && distance == 1,
                    false => self.can_move(displacement, piece, distance),
                };
                let end = if is_pushed { self.slide(piece, at) } else { at };
                (end != at).then_some((piece, at, end))
            }
            Effect::Sling(throw) => {
                let (piece, at) = behind()?;
                let last = if throw == Throw::Far { self.slide(piece, to) } else { to };
                let is_free = |&next: &Square| {
                    self.admits(piece, next) && !(self.occupant)(next).is_some_and(is_friend)
                };
                let end = self.step(last, 1).filter(is_free).unwrap_or(last);
                (end != to).then_some((piece, at, end))
            }
            Effect::Pull => {
                let (piece, at) = behind()?;
                // A leaper or a hopper may have left that square occupied.
                let is_free = |&end: &Square| end == from || (self.occupant)(end).is_none();
                let end = self.step(to, -1).filter(is_free)?;
                self.admits(piece, end).then_some((piece, at, end))
            }
            Effect::Swap(partners) => {
                let piece = (self.occupant)(to)?;
                let is_partner = match partners {
                    Partners::Enemies => !is_friend(piece),
                    Partners::Friends => is_friend(piece) && piece != mover,
                    Partners::Any => piece != mover,
                };
                (is_partner
                    && self.can_move(displacement, piece, from.distance(to))
                    && self.admits(piece, from))
                .then_some((piece, to, from))
            }
        }
    }
}

impl Position {
    /// What the legal move `mv` displaces, and where to.
    pub(crate) fn push_of(&self, mv: Move) -> Option<Push> {
        if !mv.is_push() {
            return None;
        }
        let push = self.push_following(mv)?;
        let chosen = mv.promotion().map(|kind| Piece::new(self.side, kind));
        Some(Push { becomes: chosen.unwrap_or(push.becomes), ..push })
    }

    /// The displacement that the move's squares imply; a swap must be marked as one. The promotion of
    /// a friendly pawn that is pushed is left to the caller.
    pub(super) fn push_following(&self, mv: Move) -> Option<Push> {
        let (rules, mover) = (self.rules(), self.piece_on(mv.from()));
        let (kind, side) = (rules.piece(mover.kind()), self.side.index());
        let effect = kind.displacement?.effect;
        let taken = self.state.en_passant_pawn.filter(|_| mv.is_en_passant());
        let is_capture = taken.is_some() || self.piece_at(mv.to()).is_some();
        let takes_effect = match effect {
            Effect::Push | Effect::Pull => !(is_capture && rules.captures.explode),
            Effect::Sling(_) => {
                let usual = kind.movement.quiet[side].targets(mv.from(), self.blockers::<4>());
                !is_capture && usual.contains(mv.to())
            }
            Effect::Swap(_) => mv.is_push(),
        };
        let line = Line {
            position: self,
            occupant: |at| self.piece_at(at).filter(|_| Some(at) != taken),
            direction: smallest_step(mv.from().vector_to(mv.to())),
        };
        let (piece, from, to) =
            takes_effect.then(|| line.displaced_by(mover, (mv.from(), mv.to())))??;
        let owner = piece.color();
        let promotes = rules.piece(piece.kind()).pawn
            && (owner != self.side || effect != Effect::Push)
            && rules.promotion.zone[owner.index()].contains(to);
        let first_choice = if promotes { self.promotions(owner, to).next() } else { None };
        let becomes = first_choice.map_or(piece, |kind| Piece::new(owner, kind));
        Some(Push { from, to, piece, becomes })
    }

    /// [`Self::capture_square`] for a move that displaces a piece.
    #[inline(never)]
    pub(super) fn capture_square_of_push(&self, mv: Move) -> Option<Square> {
        // The move may come from a hash collision.
        let mover = self.piece_at(mv.from()).filter(|_| mv.from() != mv.to())?;
        match self.rules().piece(mover.kind()).displacement?.effect {
            Effect::Push | Effect::Pull => Some(mv.to()),
            Effect::Sling(_) => self.push_following(mv).map(|push| push.to),
            Effect::Swap(_) => None,
        }
    }
}

/// The direction of a move: one square for a slide, one leap for a knight.
pub(crate) fn smallest_step((files, ranks): (i8, i8)) -> (i8, i8) {
    if files == 0 || ranks == 0 || files.abs() == ranks.abs() {
        return (files.signum(), ranks.signum());
    }
    let (mut divisor, mut rest) = (files.abs(), ranks.abs());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (files / divisor, ranks / divisor)
}

#[cfg(test)]
mod tests {
    use crate::position::Position;
    use crate::variant::Variant;

    fn position(rules: &str, fen: &str) -> Position {
        let variant = Variant::built_in("chess").unwrap().with_rules(rules).unwrap();
        Position::from_fen(&variant, fen).unwrap()
    }

    fn after(rules: &str, fen: &str, moves: &str) -> String {
        let play = |now: Position, text| now.after(now.parse_move(text).unwrap());
        moves.split(' ').fold(position(rules, fen), play).fen()
    }

    const MANGONEL: &str = "pieces.B.moves=mK; pieces.B.sling=far; castling.displaced=true";

    #[test]
    fn each_effect_moves_the_other_piece() {
        let fen = "7k/8/8/8/R1B3n1/8/8/4K3 w";
        for (rules, mv, rank) in [
            ("push=true", "c4d4", "R2B3n"),
            ("sling=far", "c4d4", "3B2R1"),
            ("sling=near", "c4e4", "4BRn1"),
            ("sling=far; pieces.B.sling-range=1", "c4d4", "R2B2n1"),
            ("pull=true", "c4e4", "3RB1n1"),
            ("swap=friends", "c4a4", "B1R3n1"),
            ("swap=enemies", "c4g4", "R1n3B1"),
        ] {
            let fen = after(&format!("pieces.B.moves=mR; pieces.B.{rules}"), fen, mv);
            assert_eq!(fen.split('/').nth(4), Some(rank), "{rules}");
        }
    }

    #[test]
    fn a_slinger_checks_with_anything_but_a_pawn_that_may_not_land() {
        assert!(position(MANGONEL, "4k3/8/8/8/4B3/8/8/4K3 b").in_check());
        assert!(!position(MANGONEL, "4k3/8/8/8/4B3/8/8/K7 b").in_check());
        assert!(!position(MANGONEL, "4k3/8/8/8/4B3/4p3/8/K7 b").in_check());
        // With no square to step to, it slings nothing.
        assert!(!position(MANGONEL, "4k3/4B3/8/8/8/8/8/4K3 b").in_check());
    }

    #[test]
    fn a_rook_that_is_slung_away_and_back_can_castle() {
        let fen = "k7/8/8/8/8/8/7B/4K2R w K";
        let away = after(MANGONEL, fen, "h2h3");
        assert_eq!(away, "k6R/8/8/8/8/7B/8/4K3 b - - 1 1 e1,h8");
        assert_eq!(after(MANGONEL, &away, "a8a7 h3h2"), "8/k7/8/8/8/8/7B/4K2R b K - 3 2");
        assert!(after(MANGONEL, &away, "a8a7 e1e2").ends_with(" b - - 3 2"));
    }

    #[test]
    fn a_fixed_rook_lands_on_its_usual_square_however_far_the_king_goes() {
        let (rules, fen) =
            ("castling.distance=2 3; castling.fixed-rook=true", "4k3/8/8/8/8/8/8/R3K3 w Q");
        assert!(after(rules, fen, "e1c1").contains("/2KR4 "));
        assert!(after(rules, fen, "e1b1").contains("/1K1R4 "));
    }
}
