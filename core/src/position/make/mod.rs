//! Making a move and taking it back.

mod castling_rights;
mod change;
mod general;

pub(crate) use change::Change;
pub(super) use change::Occupant;

use super::movegen::{Count, Stage};
use super::{Move, Position, State};
use crate::board::cpu::Cpu;
use crate::board::{Bitboard, Bits, Piece, Square, lines};

/// What taking a move or a pass back cannot work out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Saved(State);

/// What is needed to take a move back.
#[derive(Clone, Copy)]
pub(crate) struct Undo {
    saved: Saved,
    change: Change,
}

impl Position {
    /// Makes a legal move.
    #[inline(always)]
    pub(crate) fn make<const N: usize, C: Cpu>(&mut self, cpu: C, mv: Move) -> Undo {
        cpu.run(
            #[inline(always)]
            move || {
                let undo = Undo { saved: self.save(), change: self.change_of(mv) };
                self.apply::<N>(&undo.change);
                undo
            },
        )
    }

    /// Takes back the last move made.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, undo: &Undo) {
        self.revert(&undo.change, &undo.saved);
    }

    #[inline(always)]
    pub(crate) fn save(&self) -> Saved {
        Saved(self.state)
    }

    /// Makes the move that `change` describes.
    #[inline(always)]
    pub(crate) fn apply<const N: usize>(&mut self, change: &Change) {
        match self.rules().traits.general {
            true => self.apply_general(change),
            false => self.apply_fast::<N>(change),
        }
    }

    #[inline(always)]
    pub(super) fn begin_move(&mut self) {
        self.clear_en_passant();
        self.state.clock = self.state.clock.saturating_add(1);
        self.state.reversible_plies = self.state.reversible_plies.saturating_add(1);
    }

    /// For a game that is known to take the fast path. Its rare moves are made as any game's are.
    #[inline(always)]
    pub(super) fn apply_fast<const N: usize>(&mut self, change: &Change) {
        if !change.is_plain {
            return self.apply_general(change);
        }
        let ((mover, from), (_, to)) = (change.mover.from, change.mover.to);
        self.begin_move();
        if change.captured.is_some() {
            self.lift(to);
            self.note_progress(true);
        }
        self.placement.shift(self.variant.rules(), from, to, mover);
        self.note_departure(from, mover);
        self.note_arrival(to, mover);
        let piece = self.rules().piece(mover.kind());
        let is_pawn = piece.pawn;
        if is_pawn && piece.resets_clock(self.side, from, to) {
            self.note_progress(self.rules().traits.pawn_moves_are_final);
        }
        self.lose_castling_rights(from, to);
        self.pass_turn();
        self.update_checks::<N>();
        if is_pawn {
            self.offer_en_passant_after::<N>(change);
        }
    }

    /// Undoes [`Self::apply`], given what was saved before it.
    #[inline(always)]
    pub(crate) fn revert(&mut self, change: &Change, saved: &Saved) {
        self.revert_fast(change, saved);
        if self.rules().traits.general {
            self.revert_general(change);
        }
    }

    /// All of [`Self::revert`] that the fast path needs.
    #[inline(always)]
    pub(super) fn revert_fast(&mut self, change: &Change, saved: &Saved) {
        self.restore(saved);
        match change.as_plain() {
            Some(Change { mover, captured, .. }) => {
                let (rules, (piece, from), (_, to)) = (self.variant.rules(), mover.from, mover.to);
                self.placement.shift(rules, to, from, piece);
                if let Some((victim, _)) = captured {
                    self.placement.put(rules, to, victim);
                }
            }
            None => self.return_pieces(change),
        }
    }

    #[inline(never)]
    fn return_pieces(&mut self, change: &Change) {
        let (rules, placement) = (self.variant.rules(), &mut self.placement);
        change.for_each_added(
            #[inline(always)]
            |_, square| _ = placement.take(rules, square),
        );
        change.for_each_removed(
            #[inline(always)]
            |piece, square| placement.put(rules, square, piece),
        );
    }

    /// Passes the turn, for the null-move search. The side to move must not be in check.
    #[inline(always)]
    pub(crate) fn pass<const N: usize>(&mut self) {
        self.clear_en_passant();
        self.state.reversible_plies = 0;
        self.pass_turn();
        match self.rules().traits.general {
            true => self.pass_general::<N>(),
            false => self.update_checks::<N>(),
        }
    }

    /// Takes back all but the pieces' places, which is the whole of a pass.
    #[inline(always)]
    pub(crate) fn restore(&mut self, saved: &Saved) {
        self.side = !self.side;
        self.ply -= 1;
        self.state = saved.0;
    }

    #[inline(always)]
    pub(super) fn pass_turn(&mut self) {
        self.side = !self.side;
        self.ply += 1;
        self.state.keys.toggle_side();
    }

    #[inline(always)]
    pub(super) fn note_progress(&mut self, irreversible: bool) {
        self.state.clock = 0;
        if irreversible {
            self.state.reversible_plies = 0;
        }
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, square: Square) {
        let piece = self.placement.take(self.variant.rules(), square);
        self.note_departure(square, piece);
    }

    #[inline(always)]
    fn note_departure(&mut self, square: Square, piece: Piece) {
        self.state.keys.toggle_piece(piece, square, self.variant.rules().piece(piece.kind()).pawn);
        if self.state.moved.contains(square) {
            self.toggle_moved(square);
        }
    }

    #[inline(always)]
    pub(super) fn land(&mut self, square: Square, piece: Piece) {
        self.placement.put(self.variant.rules(), square, piece);
        self.note_arrival(square, piece);
    }

    #[inline(always)]
    fn note_arrival(&mut self, square: Square, piece: Piece) {
        self.state.keys.toggle_piece(piece, square, self.variant.rules().piece(piece.kind()).pawn);
        if self.looks_unmoved(square, piece) {
            self.toggle_moved(square);
        }
    }

    /// Whether `piece` would have a first move on `square` if it had never moved, and only then.
    #[inline(always)]
    pub(super) fn looks_unmoved(&self, square: Square, piece: Piece) -> bool {
        self.rules().piece(piece.kind()).first_moves.as_ref().is_some_and(|first_moves| {
            first_moves.needs_unmoved && first_moves.zone[piece.color().index()].contains(square)
        })
    }

    #[inline(always)]
    pub(super) fn toggle_moved(&mut self, square: Square) {
        self.state.moved.toggle(square);
        self.state.keys.toggle_moved(square);
    }

    #[inline(always)]
    pub(super) fn lose_castling_rights(&mut self, from: Square, to: Square) {
        let lost = self.rights_lost_at[from.index()] | self.rights_lost_at[to.index()];
        if self.state.castling_rights & lost != 0 {
            self.state.keys.toggle_castling(self.state.castling_rights);
            self.state.castling_rights &= !lost;
            self.state.keys.toggle_castling(self.state.castling_rights);
        }
    }

    #[inline(always)]
    fn clear_en_passant(&mut self) {
        if let Some(en_passant_pawn) = self.state.en_passant_pawn.take() {
            self.state.keys.toggle_en_passant(en_passant_pawn, self.state.en_passant);
            self.state.en_passant = Bitboard::EMPTY;
        }
    }

    /// Opens a pawn that has just made a long step to capture, where one is legal.
    #[inline(always)]
    pub(super) fn offer_en_passant_after<const N: usize>(&mut self, change: &Change) {
        let ((mover, from), (_, to)) = (change.mover.from, change.mover.to);
        let is_long_step = from.distance(to) > 1 && change.is_plain && change.captured.is_none();
        if !is_long_step || !self.rules().piece(mover.kind()).pawn {
            return;
        }
        let mv = Move::new(from, to);
        let passed = lines::between::<N>(mv.from(), mv.to());
        let mut possible = false;
        for square in passed {
            possible |= self.en_passant_capturers::<N>(square).any();
        }
        if possible {
            let (files, ranks) = mv.from().vector_to(mv.to());
            let forward = (!self.side).forward();
            let pawn = self.rules().piece(self.piece_on(mv.to()).kind());
            if pawn.passing_moves.contains(&(files * forward, ranks * forward)) {
                self.set_en_passant(mv.to(), passed);
            }
        }
    }

    /// Keeps those of the `passed` squares on which the pawn can legally be captured.
    #[inline(never)]
    pub(super) fn set_en_passant<const N: usize>(
        &mut self,
        en_passant_pawn: Square,
        passed: Bits<N>,
    ) {
        let zone = self.rules().en_passant_zone[self.side.index()].narrow();
        self.state.en_passant_pawn = Some(en_passant_pawn);
        let mut squares = Bitboard::EMPTY;
        for to in passed & zone & !self.blockers() {
            let mut captures = Count(0);
            for from in self.en_passant_capturers::<N>(to) & !self.paralysed(self.side).narrow() {
                self.complete::<N>(Move::new(from, to).as_en_passant(), Stage::All, &mut captures);
            }
            squares.toggle_if(to, captures.0 > 0);
        }
        self.state.en_passant = squares;
        match squares.any() {
            true => self.state.keys.toggle_en_passant(en_passant_pawn, squares),
            false => self.state.en_passant_pawn = None,
        }
    }
}
