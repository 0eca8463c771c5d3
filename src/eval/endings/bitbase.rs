//! King and one piece against a bare king, solved backwards from the mates, on the game's own board.
//!
//! The bare king's squares are handled as a set, which makes a table a matter of milliseconds. Castling
//! and the fifty-move rule are left out, and a pawn has its first move wherever that may start.

use crate::board::{Bitboard, Color, Square, lines};
use crate::variant::{Movement, PieceRules, Rules};

/// The placings of king and piece that are looked at before an officer that is still gaining
/// ground is taken to win. It bounds the wait on the largest boards.
const EFFORT: usize = 400_000;

/// The bare king's squares on which it loses, for one placing of the other two.
#[derive(Clone, Copy, Default)]
struct Losses {
    waiting: Bitboard,
    to_move: Bitboard,
}

pub(super) enum Bitbase {
    /// Won, unless the bare king can capture at once or is stalemated.
    Won,
    Drawn,
    Mixed(Table),
}

/// By the piece's square, then the king's.
pub(super) struct Table(Vec<Vec<Losses>>);

/// The side that has the piece, and what it is.
#[derive(Clone, Copy)]
pub(super) struct Ending<'a> {
    pub(super) rules: &'a Rules,
    pub(super) strong: Color,
    pub(super) piece: &'a PieceRules,
}

fn ring(squares: Bitboard) -> Bitboard {
    let row = squares | squares.beside();
    squares.beside() | row.forward(Color::White) | row.forward(Color::Black)
}

impl Ending<'_> {
    fn movements(&self, at: Square) -> impl Iterator<Item = &Movement> {
        let first = self.piece.privilege.as_ref().filter(|first| {
            (self.piece.pawn || !first.needs_unmoved)
                && first.zone[self.strong.index()].contains(at)
        });
        std::iter::once(&self.piece.movement).chain(first.map(|first| &first.movement))
    }

    /// The squares that the piece attacks, through the bare king.
    fn attacks(&self, king: Square, at: Square) -> Bitboard {
        let blockers = self.rules.holes | Bitboard::of(king);
        let of = |movement: &Movement| movement.capture[self.strong.index()].targets(at, blockers);
        self.movements(at).map(of).fold(Bitboard::EMPTY, |all, some| all | some)
    }

    /// Where the bare king loses with the move, given where it does without.
    fn lost_to_move(
        &self,
        (king, at): (Square, Square),
        attacks: Bitboard,
        waiting: Bitboard,
    ) -> Bitboard {
        let open = self.rules.squares & !Bitboard::of(king).with_neighbours();
        let (safe, piece) = (open & !attacks, Bitboard::of(at));
        open & !piece & !ring(safe & (piece | !waiting)) & (ring(safe) | attacks)
    }

    /// Where the bare king loses to a move of the piece. `after` answers for each square it reaches.
    fn lost_to_piece_move(
        &self,
        king: Square,
        from: Square,
        after: impl Fn(Square) -> Bitboard,
    ) -> Bitboard {
        let mut lost = Bitboard::EMPTY;
        for movement in self.movements(from) {
            let reach = &movement.quiet[self.strong.index()];
            let blockers = self.rules.holes | Bitboard::of(king);
            for to in reach.targets(from, blockers) & self.rules.squares & !blockers {
                let there = after(to);
                if there.any() {
                    let leaps = reach.leaps::<4>(from).contains(to);
                    lost |= if leaps { there } else { there & !lines::between(from, to) };
                }
            }
        }
        lost
    }

    /// `promoted` gives the losses with the move, once a pawn has promoted on the second square.
    pub(super) fn solve(&self, promoted: impl Fn(Square, Square) -> Bitboard) -> Bitbase {
        if self.piece.rook_like && self.piece.captures_as_it_moves && !self.piece.pawn {
            return Bitbase::Won;
        }
        let board = self.rules.squares;
        let (zone, is_optional) =
            (self.rules.promotion.zone[self.strong.index()], self.rules.promotion.optional);
        let mut places = Vec::from_iter(board);
        if self.strong == Color::White {
            places.reverse();
        }
        let mut table = vec![Vec::new(); Square::COUNT];
        for &at in &places {
            table[at.index()] = vec![Losses::default(); board.highest().index() + 1];
        }
        let (area, mut effort) = (places.len(), 0);
        loop {
            let mut has_grown = false;
            // Pawns go forward, so one pass from the far rank back all but solves them.
            for &at in &places {
                let mut slice = table[at.index()].clone();
                for king in board & !Bitboard::of(at) {
                    slice[king.index()].waiting |= self.lost_to_piece_move(king, at, |to| {
                        let stays = table[to.index()][king.index()].to_move;
                        match self.piece.pawn && zone.contains(to) {
                            true => promoted(king, to) | stays & Bitboard::all_if(is_optional),
                            false => stays,
                        }
                    });
                }
                has_grown |= self.walk_the_king(at, &mut slice);
                table[at.index()] = slice;
            }
            effort += area * area;
            let lost: usize =
                table.iter().flatten().map(|losses| losses.to_move.count() as usize).sum();
            if lost == 0 {
                return Bitbase::Drawn;
            } else if !self.piece.pawn && (2 * lost > area.pow(3) || has_grown && effort > EFFORT) {
                return Bitbase::Won;
            } else if !has_grown {
                return Bitbase::Mixed(Table(table));
            }
        }
    }

    /// Adds what king moves alone win while the piece stands still, and says whether there is any.
    fn walk_the_king(&self, at: Square, slice: &mut [Losses]) -> bool {
        let squares = self.rules.squares & !Bitboard::of(at);
        let (mut pending, mut has_grown) = (squares, false);
        while pending.any() {
            for king in std::mem::take(&mut pending) {
                let Losses { waiting, to_move } = slice[king.index()];
                let lost = self.lost_to_move((king, at), self.attacks(king, at), waiting);
                if lost != to_move {
                    (slice[king.index()].to_move, has_grown) = (lost, true);
                    for from in ring(Bitboard::of(king)) & squares {
                        let before = &mut slice[from.index()].waiting;
                        if (lost & !*before).any() {
                            *before |= lost;
                            pending |= Bitboard::of(from);
                        }
                    }
                }
            }
        }
        has_grown
    }
}

impl Bitbase {
    /// The squares on which the bare king loses, if it is to move or if it is not.
    pub(super) fn losses(
        &self,
        ending: Ending<'_>,
        (king, at): (Square, Square),
        is_to_move: bool,
    ) -> Bitboard {
        match self {
            Self::Drawn => Bitboard::EMPTY,
            Self::Won if is_to_move => {
                ending.lost_to_move((king, at), ending.attacks(king, at), Bitboard::ALL)
            }
            Self::Won => Bitboard::ALL,
            Self::Mixed(Table(table)) => {
                let losses = table[at.index()][king.index()];
                if is_to_move { losses.to_move } else { losses.waiting }
            }
        }
    }
}
