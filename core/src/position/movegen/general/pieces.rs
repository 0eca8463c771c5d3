//! The moves of the pieces on the board.

use super::super::{Masks, Sink};
use super::Generator;
use crate::board::{Bits, Square, lines};
use crate::position::attacks::Lookahead;
use crate::position::{Move, Position};
use crate::variant::{Displacement, Effect, PieceRules, SetwisePawn};

impl<const N: usize> Generator<'_, N> {
    /// The moves of those of `movers` that end in `wanted`.
    #[inline(always)]
    pub(super) fn piece_moves(&mut self, movers: Bits<N>, wanted: Bits<N>, only_captures: bool) {
        let position = self.position;
        let (rules, us) = (position.rules(), position.side);
        let checks = (!rules.royalty.allows_checks).then(|| position.checks::<N>());
        let gates = position.gates(us).narrow::<N>();
        // Where a piece that needs no test may go.
        let only_if = |is_wanted: bool, squares: Bits<N>| {
            if is_wanted { squares & wanted } else { Bits::EMPTY }
        };
        let open = only_if(self.stage.includes(true), self.enemies)
            | only_if(self.stage.includes(false) && !only_captures, self.empty);
        for piece in &rules.pieces {
            let mut pieces = position.pieces::<N>(us, piece.kind) & movers;
            if pieces.is_empty() {
                continue;
            }
            if self.stage.includes(false) && !only_captures {
                self.sink.begin_kind(piece.kind);
            }
            let mut risky = self.risky;
            if let Some(checks) = &checks {
                risky |= position.may_check_on(checks, piece.kind);
            }
            // A move to one of these squares, or from one of those, is more than a plain one.
            let (mut special_to, mut special_from) = (Bits::EMPTY, gates);
            if piece.pawn {
                special_to |= rules.promotion.zone[us.index()].narrow();
            }
            if !rules.promotion.is_usual {
                special_to |=
                    !rules.promotion.terms[piece.kind.index()].resting[us.index()].narrow();
            }
            if piece.turns_into.is_some() {
                special_to |= rules.promotion.turning_zone[us.index()].narrow();
                special_from |= rules.promotion.turning_zone[us.index()].narrow();
            }
            if piece.displacement.is_some() {
                special_from = Bits::ALL;
            }
            if let Some(pawn) = piece.setwise_pawn
                && !rules.captures.mutually_immune.contains(piece.kind)
            {
                let delicate = (risky | special_to | position.state.en_passant.narrow())
                    & rules.squares.narrow();
                let behind = delicate.forward(!us);
                let apart =
                    behind | behind.beside() | behind.forward(!us) | self.suspects | special_from;
                self.pawn_moves(piece, pawn, pieces & !apart, wanted, only_captures);
                pieces &= apart;
            }
            if piece.is_noisy_only_by_capture
                && piece.captures_as_it_moves
                && piece.first_moves.is_none()
                && (special_to | risky).is_empty()
                && !rules.captures.mutually_immune.contains(piece.kind)
                && !rules.captures.no_screens.contains(piece.kind)
            {
                let reach = &piece.movement.capture[us.index()];
                for from in pieces & !self.suspects & !special_from {
                    self.sink.add_from(from, reach.targets(from, self.blockers) & open);
                }
                pieces &= self.suspects | special_from;
            }
            for from in pieces {
                let special = if special_from.contains(from) { Bits::ALL } else { special_to };
                let targets = self.targets(piece, from, wanted, only_captures);
                let is_masked = rules.traits.promotions_are_harmless
                    && piece.displacement.is_none()
                    && !self.suspects.contains(from);
                for to in targets & special {
                    self.sink.is_safe = is_masked && !risky.contains(to);
                    self.sink.complete::<N>(Move::new(from, to));
                }
                self.sink.is_safe = false;
                self.plain_moves(from, targets & !special, risky);
            }
        }
    }

    /// The moves of pawns that have only plain and legal ones, a whole set at a time.
    #[inline(always)]
    fn pawn_moves(
        &mut self,
        piece: &PieceRules,
        pawn: SetwisePawn,
        pawns: Bits<N>,
        wanted: Bits<N>,
        only_captures: bool,
    ) {
        let Self { blockers, empty, enemies, suspects, .. } = *self;
        let evasion_mask =
            self.evasion_mask & wanted & if only_captures { enemies } else { Bits::ALL };
        let masks = Masks { stage: self.stage, blockers, empty, enemies, evasion_mask, suspects };
        self.position.setwise_pawn_moves(piece, pawn, pawns, &masks, &mut self.sink);
    }

    /// Where the piece can go, checks aside. Its captures en passant are passed on from here.
    #[inline(always)]
    fn targets(
        &mut self,
        piece: &PieceRules,
        from: Square,
        wanted: Bits<N>,
        only_captures: bool,
    ) -> Bits<N> {
        let position = self.position;
        let (us, rules) = (position.side.index(), position.rules());
        let mut captures = piece.movement.capture[us].targets(from, self.blockers);
        // A move to an empty square is noisy only if it promotes a pawn, or displaces a piece.
        let needs_quiets = piece.slings()
            || !only_captures
                && (self.stage.includes(false) || piece.pawn || piece.displacement.is_some());
        let mut quiets = match needs_quiets {
            true if piece.captures_as_it_moves => captures,
            true => piece.movement.quiet[us].targets(from, self.blockers),
            false => Bits::EMPTY,
        };
        if let Some(first) = position.first_moves(piece, from)
            && (first.in_check || !position.in_check())
        {
            let open =
                if first.needs_safety { position.safe_leaps(piece, from) } else { Bits::ALL };
            if first.captures {
                captures |= first.movement.capture[us].targets(from, self.blockers) & open;
            }
            if needs_quiets {
                quiets |= first.movement.quiet[us].targets(from, self.blockers) & open;
            }
        }
        if rules.captures.no_screens.contains(piece.kind) {
            let barred = position.over_its_like(piece, from, captures | quiets);
            (captures, quiets) = (captures & !barred, quiets & !barred);
        }
        if position.may_capture_en_passant(piece) {
            for to in position.take_en_passant(captures, &mut quiets) & wanted {
                self.sink.complete::<N>(Move::new(from, to).as_en_passant());
            }
        }
        if rules.captures.mutually_immune.contains(piece.kind) {
            captures &= !position.pieces_of(!position.side, piece.family);
        }
        if let Some(Displacement { effect: Effect::Swap(_), .. }) = piece.displacement {
            // Where it can capture, it does not swap.
            self.sink.swaps::<N>(
                piece,
                from,
                (position.colored(position.side) | self.enemies & !captures) & wanted,
            );
        }
        (captures & self.enemies | quiets & self.empty) & wanted
    }

    #[inline(always)]
    fn plain_moves(&mut self, from: Square, mut targets: Bits<N>, mut risky: Bits<N>) {
        if !self.stage.includes(true) {
            targets &= self.empty;
        } else if !self.stage.includes(false) {
            targets &= self.enemies;
        }
        match self.suspects.contains(from) {
            true => risky = Bits::ALL,
            false => targets &= self.evasion_mask,
        }
        let (position, us) = (self.position, self.position.side);
        let is_usual_king =
            position.rules().traits.has_usual_checks && position.king_if_any(us) == Some(from);
        for to in targets & risky {
            let is_legal = if is_usual_king {
                let blockers = self.blockers ^ Bits::of(from) | Bits::of(to);
                position.attackers(to, !us, blockers).is_empty()
            } else {
                position.is_allowed::<N>(Move::new(from, to))
            };
            if !is_legal {
                targets ^= Bits::of(to);
            }
        }
        self.sink.add_from(from, targets);
    }
}

impl Position {
    /// Those of a piece's `targets` that it would reach by hopping over one of its own kind.
    #[inline(always)]
    fn over_its_like<const N: usize>(
        &self,
        piece: &PieceRules,
        from: Square,
        targets: Bits<N>,
    ) -> Bits<N> {
        let alike =
            self.pieces_of::<N>(self.side, piece.family) | self.pieces_of(!self.side, piece.family);
        let lines = lines::straight_lines(from) | lines::diagonal_lines(from);
        if (alike & lines).is_empty() {
            return Bits::EMPTY;
        }
        let unscreened = lines::straight_view(from, alike) | lines::diagonal_view(from, alike);
        let leaps = piece.movement.capture[self.side.index()].leaps(from)
            | piece.movement.quiet[self.side.index()].leaps(from);
        targets & lines & !unscreened & !leaps
    }

    /// Where a first move that needs safety may go: over a square that is not attacked.
    #[inline(never)]
    fn safe_leaps<const N: usize>(&self, piece: &PieceRules, from: Square) -> Bits<N> {
        let (lookahead, us, mut open) = (Lookahead::<N>::now(self), self.side, Bits::EMPTY);
        let Some(first) = piece.first_moves.as_ref().filter(|_| !self.in_check()) else {
            return open;
        };
        let reaches = [&first.movement.quiet[us.index()], &first.movement.capture[us.index()]];
        for to in *reaches[0].bounds(from) | *reaches[1].bounds(from) {
            let ends = [from, to].map(Bits::<N>::of);
            let passed = ends[0].with_neighbours()
                & ends[1].with_neighbours()
                & lines::rectangle(from, to)
                & self.rules().squares.narrow()
                & !ends[0]
                & !ends[1];
            let is_safe =
                |at| self.obstacles.contains(at) || lookahead.threats_to(at, us).is_empty();
            if passed.is_empty() || passed.into_iter().any(is_safe) {
                open |= ends[1];
            }
        }
        open
    }
}
