//! The moves of one piece of any kind.

use super::{Masks, Sink, Stage};
use crate::board::{Bits, Square, lines};
use crate::position::{Move, Position};
use crate::variant::{FirstMoves, PieceRules};

impl Position {
    /// The legal moves of the piece on `from` that end in `wanted`, castling aside.
    #[inline(always)]
    pub(super) fn piece_moves<const N: usize>(
        &self,
        piece: &PieceRules,
        from: Square,
        wanted: Bits<N>,
        masks: &Masks<N>,
        sink: &mut impl Sink,
    ) {
        let us = self.side.index();
        let mut captures = piece.movement.capture[us].targets(from, masks.blockers);
        // Most pieces have nothing for the quiescence search.
        if masks.stage == Stage::Noisy
            && (captures & masks.enemies).is_empty()
            && piece.is_noisy_only_by_capture
        {
            return;
        }
        let mut quiets = captures;
        if !piece.captures_as_it_moves {
            quiets = piece.movement.quiet[us].targets(from, masks.blockers);
        }
        if let Some(first) = self.first_moves(piece, from) {
            captures |= first.movement.capture[us].targets(from, masks.blockers);
            quiets |= first.movement.quiet[us].targets(from, masks.blockers);
        }
        if self.may_capture_en_passant(piece) {
            let passed = self.take_en_passant(captures, &mut quiets);
            if masks.stage.includes(true) {
                for to in passed & wanted {
                    self.complete::<N>(Move::new(from, to).as_en_passant(), Stage::All, sink);
                }
            }
        }
        let (captures, quiets) = (captures & masks.enemies & wanted, quiets & masks.empty & wanted);

        let may_promote =
            piece.pawn && ((captures | quiets) & self.rules().promotion.zone[us].narrow()).any();
        if may_promote || piece.displacement.is_some() {
            let mut targets = captures | quiets;
            if masks.stage == Stage::Noisy && !may_promote {
                targets &= captures | self.squares_that_may_promote_by_push(from, masks);
            }
            if targets.any() {
                self.complete_all(from, targets, masks.stage, sink);
            }
            return;
        }
        let mut targets = match masks.stage {
            Stage::Noisy => captures,
            Stage::Quiet => quiets,
            Stage::All => captures | quiets,
        };
        if piece.royal {
            let blockers = masks.blockers ^ Bits::of(from);
            for to in targets {
                if self.attackers(to, !self.side, blockers).is_empty() {
                    sink.add(Move::new(from, to));
                }
            }
            return;
        }
        targets &= masks.evasion_mask;
        if !masks.suspects.contains(from) {
            return sink.add_from(from, targets);
        }
        if self.rules().traits.checks_follow_lines {
            targets &= lines::through(self.king(self.side), from);
        }
        for to in targets {
            self.complete::<N>(Move::new(from, to), Stage::All, sink);
        }
    }

    /// Where the piece on `from` may push one of its own pawns into the zone. Few squares pass, which
    /// spares the quiescence search the working out of most pushes.
    #[inline(always)]
    fn squares_that_may_promote_by_push<const N: usize>(
        &self,
        from: Square,
        masks: &Masks<N>,
    ) -> Bits<N> {
        let in_line = lines::straight_lines(from) | lines::diagonal_lines(from);
        let zone = self.rules().promotion.zone[self.side.index()].narrow();
        let pawns = self.pawns() & self.colored(self.side);
        // A leap pushes along its own line.
        let mut squares = !in_line;
        for end in zone & masks.empty & in_line {
            let way = lines::between(from, end);
            if (way & pawns).any() {
                squares |= way;
            }
        }
        squares
    }

    /// The first moves of the mover's piece on `from`, if it still has them.
    #[inline(always)]
    pub(super) fn first_moves<'a>(
        &self,
        piece: &'a PieceRules,
        from: Square,
    ) -> Option<&'a FirstMoves> {
        let first = piece.first_moves.as_ref()?;
        (first.zone[self.side.index()].contains(from) && !self.state.moved.contains(from))
            .then_some(first)
    }

    #[inline(always)]
    pub(super) fn may_capture_en_passant(&self, piece: &PieceRules) -> bool {
        piece.captures_en_passant && self.state.en_passant_pawn.is_some()
    }

    /// Those of a piece's `captures` that are en passant. They are taken out of its `quiets`, since
    /// a step that could capture en passant always does.
    #[inline(always)]
    pub(super) fn take_en_passant<const N: usize>(
        &self,
        captures: Bits<N>,
        quiets: &mut Bits<N>,
    ) -> Bits<N> {
        let passed = captures & self.state.en_passant.narrow();
        *quiets &= !passed;
        passed
    }

    /// The mover's pieces that could capture en passant on `square`, pins aside.
    #[inline(always)]
    pub(in crate::position) fn en_passant_capturers<const N: usize>(
        &self,
        square: Square,
    ) -> Bits<N> {
        let mut capable = Bits::EMPTY;
        for piece in &self.rules().pieces {
            if piece.captures_en_passant {
                capable |= self.of_kind(piece.kind);
            }
        }
        let (rook_like, bishop_like) = self.sliders();
        capable
            & match (capable & (rook_like | bishop_like)).any() {
                true => self.attackers(square, self.side, self.blockers()),
                false => self.non_sliding_attackers(square, self.side, self.blockers()),
            }
    }
}
