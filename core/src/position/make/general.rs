//! Making any move under any rules, and what taking it back needs on the general path.

use crate::board::cpu::{self, Cpu, Specialised};
use crate::board::{Bitboard, Color, Piece, Square, lines};
use crate::position::ending::Ply;
use crate::position::placement::NO_KING;
use crate::position::{Change, LastMove, Position, castling_bit};
use crate::variant::{Cause, DropMate, Wing};

impl Specialised for (&mut Position, &Change) {
    type Output = ();

    #[inline(always)]
    fn run<const N: usize, C: Cpu>(self, cpu: C) {
        cpu.run(
            #[inline(always)]
            move || self.0.take_effect::<N>(self.1),
        );
    }
}

impl Position {
    #[cold]
    #[inline(never)]
    pub(in crate::position) fn apply_general(&mut self, change: &Change) {
        cpu::dispatch(self.rules().ranks, (self, change));
    }

    #[inline(always)]
    fn take_effect<const N: usize>(&mut self, change: &Change) {
        let us = self.side;
        if self.rules().endings.needs_record() {
            self.record.push(Ply { change: *change, was_in_check: self.in_check() });
        }
        let castlers = self.lasting_castling().map(|_| self.castlers());
        self.begin_move();
        change.for_each_removed(
            #[inline(always)]
            |piece, square| {
                self.lift(square);
                self.lose_castling_rights(square, square);
                if self.state.general.gates != [0; 2] {
                    self.toggle_gates(
                        piece.color(),
                        self.gates(piece.color()) & Bitboard::of(square),
                    );
                }
            },
        );
        change.for_each_added(
            #[inline(always)]
            |piece, square| self.land(square, piece),
        );
        if let Some(castlers) = castlers {
            self.follow_castlers(castlers, change);
        }
        self.change_hands(change, false);
        if let Some(wall) = change.wall {
            self.put_wall(wall);
        }
        if self.rules().traits.can_spoil_first_moves {
            self.spoil_first_moves(change);
        }
        let is_pass = change.is_pass();
        let end = if is_pass { self.end_by_passing() } else { None };
        self.state.general.last_move = if is_pass { LastMove::Pass } else { LastMove::Ordinary };
        if let Some((piece, square)) = change.entering {
            self.enter(piece, square, !change.has_mover());
        }
        self.note_general_progress(change);

        self.pass_turn();
        if !self.rules().traits.general {
            return self.update_checks::<N>();
        }
        self.find_kings();
        self.update_general_checks::<N>();
        self.count_check(us);
        self.offer_en_passant_after::<N>(change);
        if self.rules().endings.counting.is_some() {
            self.count_move(change);
        }
        self.decide::<N>(end);
    }

    /// How the game ends if the side to move passes.
    #[inline(always)]
    pub(in crate::position) fn end_by_passing(&self) -> Option<Cause> {
        match self.state.general {
            general if general.is_bikjang => Some(Cause::FacingKings),
            general => (general.last_move == LastMove::Pass).then_some(Cause::Passes),
        }
    }

    /// Takes their first move from the enemies that lose it to the piece that has just moved.
    #[inline(never)]
    fn spoil_first_moves(&mut self, change: &Change) {
        let (piece, to) = change.mover.to;
        let in_line = lines::straight_lines(to) & Bitboard::all_if(!change.is_pass());
        for square in in_line & self.colored(!self.side) & !self.state.moved {
            let enemy = self.piece_on(square);
            let first = self.rules().piece(enemy.kind()).first_moves.as_ref();
            if first.is_some_and(|first| first.lost_to.contains(piece.kind()))
                && self.looks_unmoved(square, enemy)
            {
                self.toggle_moved(square);
            }
        }
    }

    /// The rest of [`Self::revert`], once the pieces are back.
    #[cold]
    #[inline(never)]
    pub(in crate::position) fn revert_general(&mut self, change: &Change) {
        let keys = self.state.keys;
        self.change_hands(change, true);
        self.state.keys = keys;
        if let Some(wall) = change.wall {
            self.take_wall_back(wall);
        }
        self.record.pop();
        self.find_kings();
    }

    /// The rest of [`Self::pass`].
    #[cold]
    #[inline(never)]
    pub(in crate::position) fn pass_general<const N: usize>(&mut self) {
        self.state.general.last_move = LastMove::Ordinary;
        self.update_general_checks::<N>();
        self.decide::<N>(None);
    }

    #[inline(always)]
    pub(in crate::position) fn find_kings(&mut self) {
        let rules = self.rules();
        if rules.royalty.has_no_royals() {
            self.placement.kings = [NO_KING; 2];
        } else if !rules.royalty.is_one_king || rules.captures.explode {
            self.placement.kings = Color::each(|color| self.king_if_any(color).unwrap_or(NO_KING));
        }
    }

    /// What follows from a piece's coming from the hand.
    fn enter(&mut self, piece: Piece, square: Square, is_drop: bool) {
        if self.state.moved.contains(square) {
            self.toggle_moved(square);
        }
        if !self.needs_gates(self.side) {
            self.toggle_gates(self.side, self.gates(self.side));
        }
        let terms = self.rules().drops.as_ref().map(|drops| &drops.terms[piece.kind().index()]);
        if is_drop && terms.is_some_and(|terms| terms.mate == DropMate::Loses) {
            self.state.general.last_move = LastMove::RiskyDrop;
        }
        if is_drop {
            Wing::BOTH.into_iter().for_each(|wing| self.grant_after_drop(square, wing));
        }
    }

    fn grant_after_drop(&mut self, dropped: Square, wing: Wing) {
        let (us, rules) = (self.side, self.rules());
        let Some(castling) = rules.castling.as_ref().filter(|rule| rule.after_drops) else {
            return;
        };
        let Some(rook) = castling.rook_home[us.index()][wing.index()] else { return };
        let king = castling.king_home[us.index()];
        let is_ready = self.piece_at(king) == Some(Piece::new(us, castling.king))
            && castling.partners[us.index()]
                .iter()
                .any(|&k| self.piece_at(rook) == Some(Piece::new(us, k)));
        // The squares that a right belongs to are not taken back with a move.
        let is_at_home =
            (self.castling_kings[us.index()], self.castling_rooks[us.index()][wing.index()])
                == (king, rook);
        if is_ready && is_at_home && [king, rook].contains(&dropped) {
            self.state.keys.toggle_castling(self.state.castling_rights);
            self.state.castling_rights |= castling_bit(us, wing);
            self.state.keys.toggle_castling(self.state.castling_rights);
            // In a FEN, a castling right stands for the two pieces' gates as well.
            if self.needs_gates(us) && king.rank() == self.rules().relative_rank(us, 0) {
                self.toggle_gates(us, (Bitboard::of(king) | Bitboard::of(rook)) & !self.gates(us));
            }
        }
    }

    #[inline(always)]
    fn note_general_progress(&mut self, change: &Change) {
        let (rules, ((mover, from), (arriving, to))) =
            (self.rules(), (change.mover.from, change.mover.to));
        let piece = rules.piece(mover.kind());
        let turns_for_now =
            rules.promotion.has_demotion && piece.turns_into == Some(arriving.kind());
        let is_drop = !change.has_mover() && change.entering.is_some();
        if change.captured.is_some() || is_drop || change.alters_material() && !turns_for_now {
            self.note_progress(!rules.captures_go_to_hand());
        } else if piece.pawn && piece.resets_clock(self.side, from, to) {
            // So does a pass that is written with a pawn's square, as in Fairy-Stockfish.
            self.note_progress(rules.traits.pawn_moves_are_final);
        }
    }

    #[inline(always)]
    fn count_check(&mut self, mover: Color) {
        let is_check = self.in_check();
        let (keys, general) = (&mut self.state.keys, &mut self.state.general);
        let run = &mut general.checks_in_a_row[mover.index()];
        *run = if is_check { run.saturating_add(1) } else { 0 };
        let left = &mut general.checks_left[mover.index()];
        if is_check && *left > 0 {
            keys.toggle_checks_left(mover, *left);
            *left -= 1;
            keys.toggle_checks_left(mover, *left);
        }
    }
}
