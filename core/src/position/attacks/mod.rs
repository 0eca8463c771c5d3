//! Who attacks a square; checks and pins.
//!
//! Black's moves are White's turned half round. So the pieces of one colour that attack a square
//! are found where the other colour's piece would attack from that square.

mod dependent;
mod gives_check;
mod lookahead;
mod vital;

pub(crate) use gives_check::Checks;
pub(super) use lookahead::Lookahead;

use super::Position;
use super::make::Occupant;
use crate::board::{Bits, Color, Square, lines};
use crate::variant::Reach;

impl Position {
    /// The pieces that capture as a rook does, and those that capture as a bishop does.
    #[inline(always)]
    pub(crate) fn sliders<const N: usize>(&self) -> (Bits<N>, Bits<N>) {
        (self.placement.rook_like.narrow(), self.placement.bishop_like.narrow())
    }

    /// The pieces of colour `by` that attack `square`, were `blockers` all that stops a slide. It knows
    /// nothing of paralysis, slings and immunity, which [`Lookahead`] adds.
    #[inline(always)]
    pub(crate) fn attackers<const N: usize>(
        &self,
        square: Square,
        by: Color,
        blockers: Bits<N>,
    ) -> Bits<N> {
        let (rook_like, bishop_like) = self.sliders();
        let sliders = lines::straight_view(square, blockers) & rook_like
            | lines::diagonal_view(square, blockers) & bishop_like;
        sliders & self.colored(by) | self.non_sliding_attackers(square, by, blockers)
    }

    /// The attackers other than those that attack as a full rook or bishop.
    #[inline(always)]
    pub(crate) fn non_sliding_attackers<const N: usize>(
        &self,
        square: Square,
        by: Color,
        blockers: Bits<N>,
    ) -> Bits<N> {
        let (traits, mut attackers) = (&self.rules().traits, Bits::EMPTY);
        for (&kind, origins) in traits.leapers.iter().zip(traits.leaps_to(square, by)) {
            attackers |= origins.narrow() & self.of_kind(kind);
        }
        if self.may_attack_irregularly::<N>(by, square) {
            attackers |= self.irregular_attackers(square, by, blockers);
        }
        attackers & self.colored(by)
    }

    /// A first move that captures is seldom near enough, so a game with one rarely pays for it.
    #[inline(always)]
    fn may_attack_irregularly<const N: usize>(&self, by: Color, square: Square) -> bool {
        let rules = self.rules();
        let mut found = rules.traits.has_odd_attackers;
        for &kind in &rules.traits.first_move_capturers {
            let piece = rules.piece(kind);
            if let Some(first_moves) = &piece.first_moves {
                let origins = first_moves.movement.capture[(!by).index()].bounds(square).narrow();
                found |= (origins & self.with_first_moves::<N>(by, piece)).any();
            }
        }
        found
    }

    #[inline(never)]
    fn irregular_attackers<const N: usize>(
        &self,
        square: Square,
        by: Color,
        blockers: Bits<N>,
    ) -> Bits<N> {
        let mut attackers = Bits::EMPTY;
        self.for_irregular_captures(by, |inverse, pieces| {
            attackers |= inverse.targets(square, blockers) & pieces;
        });
        self.for_tested_captures::<N>(by, square, |reach, from| {
            if reach.targets(from, blockers).contains(square) {
                attackers |= Bits::of(from);
            }
        });
        attackers
    }

    /// Visits each of `by`'s tested pieces that may attack `square`, with the table that tells.
    #[inline(always)]
    fn for_tested_captures<const N: usize>(
        &self,
        by: Color,
        square: Square,
        mut visit: impl FnMut(&Reach, Square),
    ) {
        let rules = self.rules();
        for &kind in &rules.traits.tested {
            let near = self.pieces::<N>(by, kind) & rules.traits.origins(kind, square, by).narrow();
            if near.is_empty() {
                continue;
            }
            let piece = rules.piece(kind);
            let first = piece.first_moves.as_ref().filter(|first| first.captures);
            let first =
                first.map(|first| (&first.movement, near & self.with_first_moves(by, piece)));
            for (movement, pieces) in [(&piece.movement, near)].into_iter().chain(first) {
                let reach = &movement.capture[by.index()];
                for from in pieces {
                    if reach.bounds(from).contains(square) {
                        visit(reach, from);
                    }
                }
            }
        }
    }

    /// Visits each irregular way to capture: its inverse table, and `by`'s pieces that have it.
    #[inline(always)]
    fn for_irregular_captures<const N: usize>(
        &self,
        by: Color,
        mut visit: impl FnMut(&Reach, Bits<N>),
    ) {
        let (rules, inverse) = (self.rules(), (!by).index());
        for &kind in &rules.traits.irregular {
            visit(&rules.piece(kind).movement.capture[inverse], self.pieces(by, kind));
        }
        for &kind in &rules.traits.first_move_capturers {
            let piece = rules.piece(kind);
            if let Some(first_moves) = &piece.first_moves {
                visit(&first_moves.movement.capture[inverse], self.with_first_moves(by, piece));
            }
        }
    }

    /// Works out the checks on the side to move, and its pinned pieces.
    #[inline(always)]
    pub(super) fn update_checks<const N: usize>(&mut self) {
        let (us, them) = (self.side, !self.side);
        let leaping = self.non_sliding_attackers(self.king(us), them, self.blockers::<N>());
        let (sliding, shields) = self.x_rays_to(self.king(us), us);
        self.state.checkers = (leaping | sliding).widen();
        self.state.pinned = (shields & self.colored(us)).widen();
    }

    /// The enemies that see `color`'s `king` along a line, and the pieces of either side that one
    /// x-rays through to it: those that are pinned, or can give a discovered check. Every square
    /// on the way of a tested piece counts as such a shield.
    #[inline(always)]
    pub(super) fn x_rays_to<const N: usize>(
        &self,
        king: Square,
        color: Color,
    ) -> (Bits<N>, Bits<N>) {
        let blockers = self.blockers::<N>();
        let (rook_like, bishop_like) = self.sliders();
        let (mut checkers, mut shields) = (Bits::EMPTY, Bits::EMPTY);
        let mut snipers = self.colored(!color)
            & (lines::straight_lines(king) & rook_like | lines::diagonal_lines(king) & bishop_like);
        if self.may_attack_irregularly::<N>(!color, king) {
            self.add_irregular_x_rays(king, color, &mut snipers, &mut shields);
        }
        for sniper in snipers {
            let between = lines::between(king, sniper) & blockers;
            if between.is_empty() {
                checkers |= Bits::of(sniper);
            } else if !between.has_several() {
                shields |= between;
            }
        }
        (checkers, shields)
    }

    #[inline(never)]
    fn add_irregular_x_rays<const N: usize>(
        &self,
        king: Square,
        color: Color,
        snipers: &mut Bits<N>,
        shields: &mut Bits<N>,
    ) {
        self.for_tested_captures::<N>(!color, king, |_, from| {
            *shields |= lines::rectangle(from, king)
        });
        self.for_irregular_captures(!color, |inverse, pieces| {
            *snipers |= inverse.slides(king) & pieces;
            if inverse.has_rides() && (inverse.targets(king, Bits::EMPTY) & pieces).any() {
                *shields |= inverse.targets(king, self.blockers());
            }
        });
    }

    /// Whether a piece that has just arrived on its square attacks `target`.
    pub(super) fn attacks_from<const N: usize>(
        &self,
        (piece, at): Occupant,
        is_unmoved: bool,
        target: Square,
        blockers: Bits<N>,
    ) -> bool {
        let (kind, color) = (self.rules().piece(piece.kind()), piece.color().index());
        let first_moves = (kind.first_moves.as_ref())
            .filter(|first| (is_unmoved || !first.needs_unmoved) && first.zone[color].contains(at));
        std::iter::once(&kind.movement)
            .chain(first_moves.map(|first| &first.movement))
            .any(|movement| movement.capture[color].targets(at, blockers).contains(target))
    }
}
