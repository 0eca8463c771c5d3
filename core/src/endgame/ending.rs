//! Which table a position belongs to, and where in it.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;

use super::Unsolved;
use super::geometry::Mirror;
use super::model::Model;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::position::Position;
use crate::position::setup::{CastlingRight, Setup};
use crate::variant::Wing;

pub(super) const MOST_MEN: usize = 5;

pub(super) type Men = ArrayVec<Man, MOST_MEN>;
/// Where each of an ending's men stands.
pub(super) type Squares = [Square; MOST_MEN];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Man {
    pub(super) piece: Piece,
    pub(super) at: Square,
    /// It has first moves that it loses by moving.
    pub(super) is_unmoved: bool,
    pub(super) is_castling_king: bool,
    pub(super) is_castling_rook: bool,
    /// Each of its moves leaves the table.
    pub(super) is_fixed: bool,
}

impl Man {
    /// One that has moved.
    pub(super) fn new(piece: Piece, at: Square) -> Self {
        let (is_unmoved, is_castling_king, is_castling_rook, is_fixed) = Default::default();
        Self { piece, at, is_unmoved, is_castling_king, is_castling_rook, is_fixed }
    }

    /// The one on a square of a position, without any right to castle.
    pub(super) fn of(position: &Position, at: Square) -> Self {
        let piece = position.piece_on(at);
        let kind = position.rules().piece(piece.kind());
        let is_unmoved = kind.first_moves.as_ref().is_some_and(|first| first.needs_unmoved)
            && position.with_first_moves::<4>(piece.color(), kind).contains(at);
        Self { is_unmoved, ..Self::new(piece, at) }
    }

    pub(super) fn castles(self) -> bool {
        self.is_castling_king || self.is_castling_rook
    }

    fn code(self) -> u32 {
        let flags = [self.is_unmoved, self.is_castling_king, self.is_castling_rook, self.is_fixed];
        let code = (self.piece.index() << 8 | self.at.index()) as u32;
        flags.into_iter().fold(code, |code, flag| code << 1 | u32::from(flag))
    }
}

/// The men of one table: the free ones, whose squares here mean nothing, and then the fixed ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ending {
    pub(super) men: Men,
}

impl Hash for Ending {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.men.iter().fold(0, |all, man| all << 20 | u128::from(man.code())));
    }
}

impl Ending {
    pub(super) fn free(&self) -> usize {
        self.men.iter().filter(|man| !man.is_fixed).count()
    }

    pub(super) fn scene(&self, squares: &Squares, side: Color) -> Scene {
        let men = self.men.iter().zip(squares).map(|(man, &at)| Man { at, ..*man });
        Scene { men: men.collect(), side }
    }
}

/// What a table's distances lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Metric {
    /// The end of the game, with no move limit.
    Mate,
    /// That or the next move that resets the count, under the move limit.
    Zeroing,
}

/// Names a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(super) ending: Ending,
    pub(super) metric: Metric,
}

/// A position of few men, without its count of moves or its right to capture en passant.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) men: Men,
    pub(super) side: Color,
}

/// A scene as its table has it.
pub(super) struct Spot {
    pub(super) ending: Ending,
    pub(super) squares: Squares,
    pub(super) side: Color,
    /// What was done to the scene's squares.
    pub(super) mirror: Mirror,
    /// Where in the scene each of the ending's men was.
    pub(super) order: [usize; MOST_MEN],
}

impl Scene {
    pub(crate) fn of(position: &Position) -> Result<Self, Unsolved> {
        let mut men = Men::new();
        for (at, piece) in position.all_pieces() {
            let color = piece.color();
            let rooks = Wing::BOTH.map(|wing| position.castling_rook(color, wing));
            let man = Man {
                is_castling_king: rooks != [None; 2] && position.castling_king(color) == Some(at),
                is_castling_rook: rooks.contains(&Some(at)),
                ..Man::of(position, at)
            };
            men.try_push(man).map_err(|_| Unsolved::TooManyMen)?;
        }
        if position.rules().drops.is_some()
            && Color::BOTH.into_iter().any(|color| position.hand(color).any(|held| held.1 > 0))
        {
            return Err(Unsolved::Rule("pieces in hand"));
        }
        Ok(Self { men, side: position.side_to_move() })
    }

    pub(crate) fn count(&self) -> usize {
        self.men.len()
    }

    /// What is left after each capture of a man that is not royal, as if nothing moved.
    pub(super) fn with_one_less(&self, model: &Model) -> Vec<Self> {
        let victims = (0..self.men.len()).filter(|&man| !model.kind(self.men[man].piece).royal);
        let without = |victim| {
            let mut scene = self.clone();
            scene.men.remove(victim);
            scene
        };
        victims.map(without).collect()
    }

    /// `None` if it is not legal.
    pub(super) fn position(&self, model: &Model) -> Option<Position> {
        let looks_unmoved = |man: &&Man| {
            let first =
                model.kind(man.piece).first_moves.as_ref().filter(|first| first.needs_unmoved);
            first.is_some_and(|first| first.zone[man.piece.color().index()].contains(man.at))
        };
        let men = || self.men.iter();
        let right = |rook: &Man| {
            let (color, rules) = (rook.piece.color(), model.rules());
            let king = men().find(|man| man.is_castling_king && man.piece.color() == color);
            // In a game with gating, a file stands for a gate.
            match king.filter(|_| rules.has_gating() && !rules.is_chess960()) {
                Some(king) => (color, CastlingRight::Wing(Wing::of(king.at, rook.at))),
                None => (color, CastlingRight::RookOnFile(rook.at.file())),
            }
        };
        let setup = Setup {
            pieces: men().map(|man| (man.at, man.piece)).collect(),
            in_hand: Vec::new(),
            side: self.side,
            checks_left: None,
            castling: men().filter(|man| man.is_castling_rook).map(right).collect(),
            en_passant: Bitboard::EMPTY,
            walls: Bitboard::EMPTY,
            count: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            moved: men()
                .filter(|man| !man.is_unmoved)
                .filter(looks_unmoved)
                .map(|m| m.at)
                .collect(),
        };
        Position::from_setup(&model.variant, &setup).ok()
    }

    /// Fixes the men that can never come back to their squares as they are.
    pub(super) fn fixed_men(&self, model: &Model) -> Men {
        let is_pushed = self.men.iter().any(|man| model.kind(man.piece).displacement.is_some());
        let fixed = |man: &Man| Man {
            is_fixed: man.is_unmoved
                || man.castles()
                || !is_pushed && model.advances[man.piece.kind().index()],
            ..*man
        };
        self.men.iter().map(fixed).collect()
    }

    /// Of all the tables that could hold it, the one that does: White is the stronger side, and the
    /// fixed men stand on the lowest squares.
    pub(super) fn spot(&self, model: &Model) -> Spot {
        let (mut men, geometry) = (self.fixed_men(model), &model.geometry);
        let strength = |man: &Man| model.strengths[man.piece.kind().index()];
        let might = |color| {
            let own = men.iter().filter(|man| man.piece.color() == color);
            own.map(|man| (1 << 100) + (1 << (3 * strength(man)))).sum::<u128>()
        };
        let swaps = model.is_fair
            && might(Color::Black) > might(Color::White)
            && !men.iter().any(|man| man.castles());
        if swaps {
            men.iter_mut()
                .for_each(|man| man.piece = Piece::new(!man.piece.color(), man.piece.kind()));
        }
        let seen_in = |mirror| {
            let mut placed: ArrayVec<_, MOST_MEN> = (men.iter().zip(0..))
                .map(|(man, place)| (Man { at: geometry.image(mirror, man.at), ..*man }, place))
                .collect();
            // White's king is folded by the mirrors, and Black's is solved as a set of squares.
            placed.sort_unstable_by_key(|(man, place)| {
                let (color, code) = (man.piece.color(), if man.is_fixed { man.code() } else { 0 });
                let rank = i32::from(strength(man)) * -i32::from(color.forward());
                (man.is_fixed, color.index(), rank, code, *place)
            });
            (placed, mirror)
        };
        let whole = |mirror: Mirror| if swaps { mirror.after_ranks() } else { mirror };
        let (mut placed, mut mirror) = seen_in(whole(Mirror::NONE));
        if men.iter().any(|man| man.is_fixed) {
            let codes = |placed: &[(Man, usize)]| {
                let fixed = placed.iter().filter(|(man, _)| man.is_fixed);
                fixed.fold(0, |all, (man, _)| all << 20 | u128::from(man.code()))
            };
            for other in model.mirrors(&men).iter().skip(1) {
                let other = seen_in(whole(other));
                if codes(&other.0) < codes(&placed) {
                    (placed, mirror) = other;
                }
            }
        }
        let (mut squares, mut order) = (Squares::default(), [0; MOST_MEN]);
        for (slot, (man, place)) in placed.into_iter().enumerate() {
            (squares[slot], order[slot]) = (man.at, place);
            men[slot] = if man.is_fixed { man } else { Man { at: Square::default(), ..man } };
        }
        let side = if swaps { !self.side } else { self.side };
        Spot { ending: Ending { men }, squares, side, mirror, order }
    }
}
