//! What a side's material can force against a king.

use super::Endings;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::endgame::Known;
use crate::position::Position;
use crate::variant::betza::{Step, moves_like};
use crate::variant::{PieceRules, Rules};

/// What matters about a kind of piece that cannot mate alone.
pub(super) struct Ability {
    /// It never leaves the squares of one shade, nor attacks any other.
    keeps_its_shade: bool,
    /// Every move takes it to the other shade, so it cannot lose a tempo.
    changes_shade: bool,
    /// The directions in which it captures; a slide counts twice.
    reach: usize,
    /// It is a pawn that can become no more than a ferz, as in makruk, and is counted as one.
    is_ferz_to_be: bool,
    /// It is a khon, which cannot mate alone. A game with a count has no table to say so.
    is_khon: bool,
}

impl Ability {
    pub(super) fn of(rules: &Rules, piece: &PieceRules) -> Self {
        let is_ferz_to_be = piece.setwise_pawn.is_some_and(|pawn| !pawn.diagonal_step)
            && piece.turns_into.is_none()
            && rules.promotion.in_place.is_none()
            && rules.promotion.choices.iter().flatten().all(|&kind| {
                let (piece, ability) = (rules.piece(kind), Self::as_it_moves(rules.piece(kind)));
                ability.keeps_its_shade && ability.reach <= FERZ_REACH && !is_unusual(piece)
            });
        match is_ferz_to_be {
            true => Self {
                keeps_its_shade: true,
                changes_shade: false,
                reach: FERZ_REACH,
                is_ferz_to_be,
                is_khon: false,
            },
            false => Self::as_it_moves(piece),
        }
    }

    fn as_it_moves(piece: &PieceRules) -> Self {
        let is_even = |step: &Step| (step.vector.0 + step.vector.1) % 2 == 0;
        let captures = piece.usual_steps().filter(|step| step.capture);
        Self {
            keeps_its_shade: piece.usual_steps().all(is_even),
            changes_shade: piece.usual_steps().all(|step| !is_even(step) && step.range == 1),
            reach: captures.map(|step| if step.range > 1 { 2 } else { 1 }).sum(),
            is_ferz_to_be: false,
            is_khon: moves_like(&piece.steps, "FfW"),
        }
    }
}

/// Its steps do not tell all that it can do.
fn is_unusual(piece: &PieceRules) -> bool {
    piece.can_change() || piece.is_tested || piece.displacement.is_some()
}

const FERZ_REACH: usize = 4;
/// The reach of a bishop and a knight, or of two bishops.
const MATING_REACH: usize = 16;
/// Less than a knight's and a ferz's together.
const HOPELESS_REACH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Force {
    /// Its officers can force mate on a bare king.
    Mates,
    /// They cannot, nor can what its pawns become.
    TooWeak,
    /// They are between the two, as a khon and a met are, and have no pawn that would settle it.
    Doubtful,
    Unknown,
}

impl Endings {
    pub(super) fn force(&self, position: &Position, side: Color, tables: Known<'_>) -> Force {
        let (rules, mut is_unknown) = (position.rules(), !self.has_orthodox_kings);
        let mut minors = Bitboard::EMPTY;
        for piece in rules.pieces.iter().filter(|piece| !piece.royal) {
            let these = position.pieces::<4>(side, piece.kind);
            if these.is_empty() {
                continue;
            }
            let alone =
                if piece.pawn { None } else { tables.mates_alone(Piece::new(side, piece.kind)) };
            if !piece.pawn && piece.rook_like || alone == Some(true) {
                return Force::Mates;
            }
            let ability = &self.abilities[piece.kind.index()];
            is_unknown |= is_unusual(piece) && !ability.is_ferz_to_be;
            // Without its table, only a piece that cannot cover two neighbouring squares is surely weak.
            is_unknown |= alone.is_none()
                && !(ability.keeps_its_shade || ability.changes_shade || ability.is_khon);
            if ability.is_ferz_to_be || !piece.pawn && !piece.is_tested && piece.can_capture() {
                minors |= these;
            }
        }
        let reach: usize = minors.into_iter().map(|at| self.ability(position, at).reach).sum();
        let is_pair_without_tempo = minors.count() == 2
            && minors.into_iter().all(|at| self.ability(position, at).changes_shade);
        let is_on_one_shade =
            minors.into_iter().all(|at| self.ability(position, at).keeps_its_shade)
                && self.bound_shade(position, minors).is_some();
        let lacks_a_corner = minors.count() == 2
            && self
                .bound_shade(position, minors)
                .is_some_and(|dark| corners(position, dark).next().is_none());
        let is_too_weak = !minors.has_several()
            || reach <= HOPELESS_REACH
            || is_pair_without_tempo
            || is_on_one_shade
            || lacks_a_corner;
        // A king in a nook has fewer flights than in a corner, so less may do there.
        let has_nooks = rules.holes.any() && minors.has_several();
        match is_too_weak {
            true if !is_unknown && !has_nooks => Force::TooWeak,
            false if reach >= MATING_REACH => Force::Mates,
            false if !is_unknown => Force::Doubtful,
            _ => Force::Unknown,
        }
    }

    fn ability(&self, position: &Position, at: Square) -> &Ability {
        &self.abilities[position.piece_on(at).kind().index()]
    }

    /// Whether it is dark, if some of `officers` keep their shade and all those have the same.
    pub(super) fn bound_shade(&self, position: &Position, officers: Bitboard) -> Option<bool> {
        let bound = officers.into_iter().filter(|&at| self.ability(position, at).keeps_its_shade);
        let mut shades = bound.map(|at| match self.ability(position, at).is_ferz_to_be {
            true => promotion_square(position, at).is_dark(),
            false => at.is_dark(),
        });
        let first = shades.next()?;
        shades.all(|shade| shade == first).then_some(first)
    }

    /// Whether `strong` has only pawns on an edge file, and officers that cannot attack the corner
    /// ahead of them, which the enemy king has reached.
    pub(super) fn is_held_in_the_corner(&self, position: &Position, strong: Color) -> bool {
        let (rules, own) = (position.rules(), position.colored::<4>(strong));
        let pawns = own & position.pawns();
        if pawns.is_empty() || !self.has_orthodox_kings {
            return false;
        }
        let file = pawns.lowest().file();
        let corner = Square::new(file, rules.relative_rank(strong, rules.ranks - 1));
        let is_missing = |side| {
            !corner.offset((side, -strong.forward())).is_some_and(|at| rules.squares.contains(at))
        };
        let kind_on = |at| rules.piece(position.piece_on(at).kind());
        let stays_on_the_file = |at: Square| {
            at.file() == file && kind_on(at).setwise_pawn.is_some_and(|pawn| !pawn.diagonal_step)
        };
        let is_wrong = |at: Square| {
            self.ability(position, at).keeps_its_shade
                && at.is_dark() != corner.is_dark()
                && kind_on(at).displacement.is_none()
        };
        position.king(!strong).distance(corner) <= 1
            && (is_missing(-1) || is_missing(1))
            && rules.promotion.zone[strong.index()] & Bitboard::file(file) & rules.squares
                == Bitboard::of(corner)
            && pawns.into_iter().all(stays_on_the_file)
            && (own & !pawns & !Bitboard::of(position.king(strong))).into_iter().all(is_wrong)
    }
}

/// Where the pawn on `at` promotes, if it keeps to its file.
fn promotion_square(position: &Position, at: Square) -> Square {
    let zone = position.rules().promotion.zone[position.piece_on(at).color().index()];
    (zone & Bitboard::file(at.file())).into_iter().min_by_key(|&to| at.distance(to)).unwrap_or(at)
}

/// The board's corners of one shade.
pub(super) fn corners(position: &Position, dark: bool) -> impl Iterator<Item = Square> {
    let (file, rank) = (position.rules().files - 1, position.rules().ranks - 1);
    let all = [(0, 0), (file, 0), (0, rank), (file, rank)].map(|(f, r)| Square::new(f, r));
    all.into_iter().filter(move |corner| corner.is_dark() == dark)
}
