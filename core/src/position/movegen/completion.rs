//! Turns a piece's way from one square to another into moves, with their pushes, promotions and
//! gated pieces, and tests each. Both paths come here for whatever their masks cannot settle.

use super::outlet::Outlet;
use super::{Sink, Stage};
use crate::board::{Bits, Color, Kind, Piece, Square};
use crate::position::attacks::Lookahead;
use crate::position::{Move, Outcome, Position};
use crate::variant::{Cause, DropMate, PieceRules};

impl Outlet<'_> {
    /// Passes on those of the moves with `mv`'s squares that are legal and of the stage wanted.
    #[inline(never)]
    pub(super) fn complete<const N: usize>(&mut self, mv: Move) {
        let position = self.position;
        let (rules, us, to) = (position.rules(), position.side, mv.to());
        let piece = rules.piece(position.piece_on(mv.from()).kind());
        let victim = position.captured_by(mv);
        if victim.is_some_and(|v| {
            rules.captures.mutually_immune.contains(piece.kind) && piece.family.contains(v.kind())
        }) {
            return;
        }
        // What arrives is another piece, which has no push.
        if piece.pawn && rules.promotion.zone[us.index()].contains(to) {
            position.promotions(us, to).for_each(|kind| _ = self.offer::<N>(mv.promoting_to(kind)));
        }
        let terms = &rules.promotion.terms[piece.kind.index()];
        let can_turn = position.can_turn(piece, mv);
        if can_turn {
            self.offer::<N>(mv.turning());
        }
        if can_turn && terms.must_turn || !terms.resting[us.index()].contains(to) {
            return;
        }
        let Some(push) = piece.displacement.and_then(|_| position.push_following(mv)) else {
            return self.offer_with_gating::<N>(mv);
        };
        let (mv, pushed) = (mv.as_push(), &rules.promotion.terms[push.piece.kind().index()]);
        // Only a push leaves a pawn's promotion to the mover.
        let promotes = piece.push().is_some()
            && push.piece.color() == us
            && rules.promotion.zone[us.index()].contains(push.to);
        if promotes {
            position
                .promotions(us, push.to)
                .for_each(|kind| _ = self.offer::<N>(mv.promoting_to(kind)));
        }
        let is_spared = |victim: Piece| {
            rules.captures.mutually_immune.contains(piece.kind)
                && piece.family.contains(victim.kind())
        };
        if piece.slings() && position.piece_at(push.to).is_some_and(is_spared) {
            return;
        }
        if !promotes || pushed.resting[us.index()].contains(push.to) {
            self.offer_with_gating::<N>(mv);
        }
    }

    /// The swaps of a piece with those of `partners`, which it could move onto if they were not there.
    #[inline(never)]
    pub(super) fn swaps<const N: usize>(
        &mut self,
        piece: &PieceRules,
        from: Square,
        partners: Bits<N>,
    ) {
        let (position, side) = (self.position, self.position.side.index());
        let promotion = &position.rules().promotion;
        let mut open = promotion.terms[piece.kind.index()].resting[side].narrow();
        if piece.pawn {
            open &= !promotion.zone[side].narrow();
        }
        for to in piece.movement.quiet[side].targets(from, position.blockers()) & partners & open {
            let mv = Move::new(from, to).as_push();
            if position.push_following(mv).is_some() {
                self.offer::<N>(mv);
            }
        }
    }

    /// Says whether `mv` was passed on.
    fn offer<const N: usize>(&mut self, mv: Move) -> bool {
        let position = self.position;
        let is_offered = self.stage.includes(position.is_noisy(mv))
            && (!self.only_captures || position.captured_by(mv).is_some())
            && (self.is_safe || position.is_surely_safe(mv) || position.is_allowed::<N>(mv));
        if is_offered {
            self.add(mv);
        }
        is_offered
    }

    /// Offers `mv`, and if that is legal, the same with each piece that can enter behind it.
    pub(super) fn offer_with_gating<const N: usize>(&mut self, mv: Move) {
        let position = self.position;
        let (us, mut gates) = (position.side, Bits::<N>::of(mv.from()));
        if !self.offer::<N>(mv) || mv.is_en_passant() {
            return;
        }
        let Some(drops) = position.rules().drops.as_ref().filter(|drops| drops.has_gating) else {
            return;
        };
        if mv.is_castling() {
            let (king_to, rook_to) = position.castling_landing(mv);
            gates = (gates | Bits::of(mv.to())) & !Bits::of(king_to) & !Bits::of(rook_to);
        }
        if let Some(push) = position.push_of(mv) {
            gates &= !Bits::of(push.to);
        }
        for gate in gates & position.gates(us).narrow() {
            for kind in position.hand(us).map(|(piece, _)| piece.kind()) {
                self.is_safe &= !position.rules().royalty.kinds[us.index()].contains(kind);
                if drops.terms[kind.index()].zone[us.index()].contains(gate) {
                    self.offer::<N>(mv.gating(kind, gate != mv.from()));
                }
            }
        }
    }
}

impl Position {
    /// Gives `sink` the legal moves of one stage that have `mv`'s squares.
    #[inline(never)]
    pub(in crate::position) fn complete<const N: usize>(
        &self,
        mv: Move,
        stage: Stage,
        sink: &mut impl Sink,
    ) {
        Outlet::new(self, stage, Some(sink)).complete::<N>(mv);
    }

    /// [`Self::complete`] for each move of one piece.
    #[inline(never)]
    pub(super) fn complete_all<const N: usize>(
        &self,
        from: Square,
        targets: Bits<N>,
        stage: Stage,
        sink: &mut impl Sink,
    ) {
        let mut outlet = Outlet::new(self, stage, Some(sink));
        for to in targets {
            outlet.complete::<N>(Move::new(from, to));
        }
    }

    /// Whether the fast path's pins show that `mv` is legal.
    #[inline(always)]
    fn is_surely_safe(&self, mv: Move) -> bool {
        !self.rules().traits.general
            && !mv.is_push()
            && !mv.is_en_passant()
            && !self.in_check()
            && mv.from() != self.king(self.side)
            && !self.state.pinned.contains(mv.from())
    }

    /// What a pawn of `color`'s may now become on a square of its zone.
    pub(in crate::position) fn promotions(
        &self,
        color: Color,
        to: Square,
    ) -> impl Iterator<Item = Kind> {
        let promotion = &self.rules().promotion;
        promotion.choices[color.index()].iter().copied().filter(move |&kind| {
            promotion.terms[kind.index()].zone[color.index()].contains(to)
                && self.has_room_for(color, kind)
        })
    }

    fn has_room_for(&self, color: Color, kind: Kind) -> bool {
        let (limit, family) =
            (self.rules().promotion.terms[kind.index()].limit, self.rules().piece(kind).family);
        limit.is_none_or(|limit| self.pieces_of::<4>(color, family).count() < limit)
    }

    fn can_turn(&self, piece: &PieceRules, mv: Move) -> bool {
        let promotion = &self.rules().promotion;
        let zone = &promotion.turning_zone[self.side.index()];
        piece.turns_into.is_some_and(|turned| {
            !mv.is_en_passant()
                && (zone.contains(mv.from()) || zone.contains(mv.to()))
                && (!promotion.turns_only_on_capture || self.piece_at(mv.to()).is_some())
                && (turned == piece.base || self.has_room_for(self.side, turned))
        })
    }

    /// Whether the rules of check allow a move that the pieces can make.
    #[inline(never)]
    pub(super) fn is_allowed<const N: usize>(&self, mv: Move) -> bool {
        let (rules, us, change) = (self.rules(), self.side, self.change_of(mv));
        if !rules.traits.general {
            return !Lookahead::<N>::after(self, &change).attacks_king(us);
        }
        if rules.walls.is_some() {
            // Such a game has no royal piece.
            return self.wall_squares(&change).any();
        }
        if !rules.royalty.king_flees
            && self.in_check()
            && self.royals(us).contains(mv.from())
            && self.state.checkers != Bits::of(mv.to())
        {
            return false;
        }
        if rules.captures.explode && change.captured.is_some() {
            let (now, mut lost) = (Lookahead::<N>::now(self), Bits::EMPTY);
            change.for_each_lost(|_, square| lost |= Bits::of(square));
            if (lost & now.royals(us)).any() {
                return false;
            }
            let kings =
                |color: Color| lost & self.pieces_of(color, rules.royalty.kinds[color.index()]);
            if rules.royalty.is_one_king && kings(!us).any() {
                return true;
            }
            // Among several royal pieces, those that are left decide whether the game is over.
            if (kings(us) | kings(!us)).any()
                && let Some(Outcome::ByRule { cause: Cause::Explosion, winner }) =
                    self.after(mv).state.general.decided
            {
                return winner == Some(us);
            }
        }
        let after = Lookahead::<N>::after(self, &change);
        if self.is_bikjang() && after.have_facing_kings() {
            return false;
        }
        // A piece that turns into a second king does not lift a check on the first.
        let is_exposed =
            |king| after.threats_to(if king == mv.from() { mv.to() } else { king }, us).any();
        if !after.is_safe_for(us) || mv.turns() && self.royals(us).into_iter().any(is_exposed) {
            return false;
        }
        let drop = mv.dropped().zip(rules.drops.as_ref());
        let may_check =
            rules.royalty.allows_checks && drop.is_none_or(|(_, drops)| drops.may_check);
        let may_mate =
            drop.is_none_or(|(kind, d)| d.terms[kind.index()].mate != DropMate::IsIllegal);
        may_check && may_mate
            || after.checkers(!us).is_empty()
            || may_check && !self.after(mv).is_mated()
    }

    fn is_mated(&self) -> bool {
        self.state.general.decided.is_none() && !self.has_legal_move()
    }
}
