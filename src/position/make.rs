//! Making a move and taking it back.

use super::movegen::Count;
use super::{Move, Position, Push, State};
use crate::board::{Bitboard, Bits, Piece, Square, lines};

/// What is needed to take a move back.
#[derive(Clone, Copy)]
pub(crate) struct Undo {
    state: State,
    mover: Piece,
    captured: Option<Piece>,
    push: Option<Push>,
}

impl Position {
    /// Makes a legal move.
    #[inline(always)]
    pub(crate) fn make<const N: usize>(&mut self, mv: Move) -> Undo {
        let mut undo = self.undo_of_pass();
        self.prepare_undo(mv, &mut undo);
        self.make_prepared::<N>(mv, &undo);
        undo
    }

    /// Notes what will take the legal move `mv` back. The search has it written in place, since a
    /// record that is built and then moved stalls the CPU.
    #[inline(always)]
    pub(crate) fn prepare_undo(&self, mv: Move, undo: &mut Undo) {
        undo.state = self.state;
        undo.mover = self.piece_on(mv.from());
        undo.captured = self.captured_by(mv);
        undo.push = if mv.is_push() { self.push_of(mv) } else { None };
    }

    #[inline(always)]
    pub(crate) fn make_prepared<const N: usize>(&mut self, mv: Move, undo: &Undo) {
        let (from, to, mover) = (mv.from(), mv.to(), undo.mover);
        self.clear_en_passant();
        self.state.clock = self.state.clock.saturating_add(1);
        self.state.reversible_plies = self.state.reversible_plies.saturating_add(1);

        if mv.is_plain() {
            if undo.captured.is_some() {
                self.lift(to);
                self.note_progress(true);
            }
            self.lift(from);
            self.land(to, mover);
        } else {
            let captured_on = undo.captured.map(|_| undo.capture_square(mv));
            self.make_special(mv, captured_on, undo.push);
        }
        let piece = self.rules().piece(mover.kind());
        let is_pawn = piece.pawn;
        if is_pawn && piece.resets_clock(self.side, from, to) {
            self.note_progress(self.rules().traits.pawn_moves_are_final);
        }
        self.lose_castling_rights(from, to);
        self.pass_turn();
        self.update_checks::<N>();
        if is_pawn && from.distance(to) > 1 && mv.is_plain() && undo.captured.is_none() {
            self.offer_en_passant::<N>(mv);
        }
    }

    /// Castling, en passant, promotion and pushes.
    #[inline(never)]
    fn make_special(&mut self, mv: Move, captured_on: Option<Square>, push: Option<Push>) {
        let (from, to) = (mv.from(), mv.to());
        let mut arriving = self.lift(from);
        if mv.is_castling() {
            let (king_to, rook_to) = self.castling_landing(mv);
            let rook = self.lift(to);
            self.land(king_to, arriving);
            self.land(rook_to, rook);
            return;
        }
        if let Some(square) = captured_on {
            self.lift(square);
            self.note_progress(true);
        }
        if let Some(push) = push {
            self.lift(push.from);
            self.land(push.to, push.becomes);
            self.lose_castling_rights(push.from, push.to);
            if push.becomes != push.piece {
                self.note_progress(true);
            }
        } else if let Some(kind) = mv.promotion() {
            arriving = Piece::new(self.side, kind);
            self.note_progress(true);
        }
        self.land(to, arriving);
    }

    /// Visits each piece that the legal move `mv` takes off a square (-1) or puts on one (1).
    pub(crate) fn for_each_change(&self, mv: Move, mut visit: impl FnMut(Piece, Square, i32)) {
        let mover = self.piece_on(mv.from());
        visit(mover, mv.from(), -1);
        if let Some((square, captured)) = self.capture_square(mv).zip(self.captured_by(mv)) {
            visit(captured, square, -1);
        }
        if mv.is_castling() {
            let (rook, (king_to, rook_to)) = (self.piece_on(mv.to()), self.castling_landing(mv));
            visit(rook, mv.to(), -1);
            visit(rook, rook_to, 1);
            visit(mover, king_to, 1);
        } else if let Some(push) = self.push_of(mv) {
            visit(push.piece, push.from, -1);
            visit(push.becomes, push.to, 1);
            visit(mover, mv.to(), 1);
        } else {
            visit(mv.promotion().map_or(mover, |kind| Piece::new(self.side, kind)), mv.to(), 1);
        }
    }

    /// Takes back the last move made.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, mv: Move, undo: &Undo) {
        self.side = !self.side;
        self.ply -= 1;
        self.state = undo.state;
        if !mv.is_plain() {
            return self.unmake_special(mv, undo);
        }
        let rules = self.variant.rules();
        self.placement.take(rules, mv.to());
        self.placement.put(rules, mv.from(), undo.mover);
        if let Some(captured) = undo.captured {
            self.placement.put(rules, mv.to(), captured);
        }
    }

    #[inline(never)]
    fn unmake_special(&mut self, mv: Move, undo: &Undo) {
        let castling = mv.is_castling().then(|| self.castling_landing(mv));
        let (rules, placement) = (self.variant.rules(), &mut self.placement);
        placement.take(rules, castling.map_or(mv.to(), |(king_to, _)| king_to));
        if let Some((_, rook_to)) = castling {
            let rook = placement.take(rules, rook_to);
            placement.put(rules, mv.to(), rook);
        }
        if let Some(push) = undo.push {
            placement.take(rules, push.to);
            placement.put(rules, push.from, push.piece);
        }
        if let Some(captured) = undo.captured {
            placement.put(rules, undo.capture_square(mv), captured);
        }
        placement.put(rules, mv.from(), undo.mover);
    }

    /// Passes the turn, for the null-move search. The side to move must not be in check.
    #[inline(always)]
    pub(crate) fn make_pass<const N: usize>(&mut self) -> Undo {
        let undo = self.undo_of_pass();
        self.clear_en_passant();
        self.state.reversible_plies = 0;
        self.pass_turn();
        self.update_checks::<N>();
        undo
    }

    #[inline(always)]
    pub(crate) fn undo_of_pass(&self) -> Undo {
        Undo {
            state: self.state,
            mover: self.piece_on(self.king(self.side)),
            captured: None,
            push: None,
        }
    }

    #[inline(always)]
    pub(crate) fn unmake_pass(&mut self, undo: &Undo) {
        self.side = !self.side;
        self.ply -= 1;
        self.state = undo.state;
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        self.side = !self.side;
        self.ply += 1;
        self.state.keys.toggle_side();
    }

    #[inline(always)]
    fn note_progress(&mut self, irreversible: bool) {
        self.state.clock = 0;
        if irreversible {
            self.state.reversible_plies = 0;
        }
    }

    #[inline(always)]
    fn lift(&mut self, square: Square) -> Piece {
        let rules = self.variant.rules();
        let piece = self.placement.take(rules, square);
        self.state.keys.toggle_piece(piece, square, rules.piece(piece.kind()).pawn);
        if self.state.moved.contains(square) {
            self.toggle_moved(square);
        }
        piece
    }

    #[inline(always)]
    fn land(&mut self, square: Square, piece: Piece) {
        let rules = self.variant.rules();
        self.placement.put(rules, square, piece);
        self.state.keys.toggle_piece(piece, square, rules.piece(piece.kind()).pawn);
        if self.looks_unmoved(square, piece) {
            self.toggle_moved(square);
        }
    }

    /// Whether `piece` would have a privilege on `square` if it had never moved, and only then.
    #[inline(always)]
    pub(super) fn looks_unmoved(&self, square: Square, piece: Piece) -> bool {
        self.rules().piece(piece.kind()).privilege.as_ref().is_some_and(|privilege| {
            privilege.needs_unmoved && privilege.zone[piece.color().index()].contains(square)
        })
    }

    #[inline(always)]
    pub(super) fn toggle_moved(&mut self, square: Square) {
        self.state.moved.toggle(square);
        self.state.keys.toggle_moved(square);
    }

    #[inline(always)]
    fn lose_castling_rights(&mut self, from: Square, to: Square) {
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

    /// Opens the pawn that has just made the long step `mv` to capture, where one is legal.
    #[inline(always)]
    fn offer_en_passant<const N: usize>(&mut self, mv: Move) {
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
            for from in self.en_passant_capturers::<N>(to) {
                self.emit_if_legal::<N>(Move::new(from, to).as_en_passant(), &mut captures);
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

impl Undo {
    #[inline(always)]
    fn capture_square(&self, mv: Move) -> Square {
        self.state.en_passant_pawn.filter(|_| mv.is_en_passant()).unwrap_or(mv.to())
    }
}
