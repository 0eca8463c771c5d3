//! What the terms share: who stands where, and who attacks what.

use super::roles::Role;
use super::{Evaluator, FULL_PHASE, Tally};
use crate::board::{Bits, Color, Square, lines};
use crate::position::Position;

/// One side's pieces and attacks.
#[derive(Clone, Copy)]
pub(super) struct Side<const N: usize> {
    pub(super) pieces: Bits<N>,
    pub(super) pawns: Bits<N>,
    pub(super) king: Square,
    /// The king's square, the squares around it, and the three beyond them.
    pub(super) king_zone: Bits<N>,
    pub(super) king_attacks: Bits<N>,
    /// By role. All pawns' attacks are under [`Role::Pawn`].
    pub(super) attacks_by: [Bits<N>; Role::Pusher as usize],
    /// All attacks but the king's.
    pub(super) attacks: Bits<N>,
    /// The squares ahead of its pawns on their files.
    pub(super) pawn_fronts: Bits<N>,
    /// The officers that attack the enemy king's zone, and the squares there that they attack.
    pub(super) king_attackers: usize,
    pub(super) king_zone_hits: i32,
    /// The officers' phase weight.
    pub(super) officers: i32,
    pub(super) has_queen: bool,
}

impl<const N: usize> Side<N> {
    #[inline(always)]
    pub(super) fn by(&self, role: Role) -> Bits<N> {
        self.attacks_by[role as usize]
    }

    #[inline(always)]
    pub(super) fn guards(&self) -> Bits<N> {
        self.attacks | self.king_attacks
    }

    #[inline(always)]
    fn new(position: &Position, color: Color, pawns: Bits<N>, irregular_pawns: Bits<N>) -> Self {
        let (rules, king, pieces) =
            (position.rules(), position.king(color), position.colored(color));
        let mut pawn_attacks = (pawns & !irregular_pawns & pieces).forward(color).beside();
        for from in irregular_pawns & pieces {
            let movement = &rules.piece(position.piece_on(from).kind()).movement;
            pawn_attacks |= movement.capture[color.index()].leaps(from);
        }
        let mut attacks_by = [Bits::EMPTY; Role::Pusher as usize];
        attacks_by[Role::Pawn as usize] = pawn_attacks;
        let king_attacks = rules.piece(rules.king).movement.capture[color.index()].leaps(king);
        let around = Bits::of(king).with_neighbours();
        Self {
            pieces,
            pawns: pawns & pieces,
            king,
            king_zone: (around | around.forward(color)) & rules.squares.narrow(),
            king_attacks,
            attacks_by,
            attacks: pawn_attacks,
            pawn_fronts: (pawns & pieces).forward(color).filled_forward(color),
            king_attackers: 0,
            king_zone_hits: 0,
            officers: 0,
            has_queen: false,
        }
    }
}

pub(super) struct Survey<'a, const N: usize> {
    pub(super) evaluator: &'a Evaluator,
    pub(super) position: &'a Position,
    pub(super) blockers: Bits<N>,
    pub(super) empty: Bits<N>,
    pub(super) super_pawns: Bits<N>,
    pub(super) sides: [Side<N>; 2],
}

impl<'a, const N: usize> Survey<'a, N> {
    /// The officers' attacks are missing until [`Self::officers`] has run for both sides.
    #[inline(always)]
    pub(super) fn new(evaluator: &'a Evaluator, position: &'a Position) -> Self {
        let (mut pawns, mut super_pawns, mut irregular) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        for (piece, profile) in position.rules().pieces.iter().zip(&evaluator.profiles) {
            if piece.pawn {
                let these = position.of_kind(piece.kind);
                pawns |= these;
                if profile.role == Role::SuperPawn {
                    super_pawns |= these;
                }
                if piece.plain_pawn.is_none() {
                    irregular |= these;
                }
            }
        }
        let blockers = position.blockers();
        let sides = [
            Side::new(position, Color::White, pawns, irregular),
            Side::new(position, Color::Black, pawns, irregular),
        ];
        let empty = position.rules().squares.narrow() & !blockers;
        Self { evaluator, position, blockers, empty, super_pawns, sides }
    }

    /// The terms that need both sides' attacks.
    #[inline(always)]
    pub(super) fn judge(&self, us: Color, tally: &mut impl Tally) {
        self.pawn_structure(us, tally);
        self.passers(us, tally);
        self.king_shelter(us, tally);
        self.king_attack(us, tally);
        self.threats(us, tally);
    }

    /// `us`, then the enemy.
    #[inline(always)]
    pub(super) fn sides(&self, us: Color) -> (&Side<N>, &Side<N>) {
        (&self.sides[us.index()], &self.sides[(!us).index()])
    }

    #[inline(always)]
    pub(super) fn enemy_half(&self, us: Color) -> Bits<N> {
        let rules = self.position.rules();
        lines::ranks_ahead(us, rules.relative_rank(us, (rules.ranks - 1) / 2))
            & rules.squares.narrow()
    }

    #[inline(always)]
    pub(super) fn role_on(&self, square: Square) -> Role {
        self.evaluator.profiles[self.position.piece_on(square).kind().index()].role
    }

    /// The shares of the middlegame sum and of the endgame sum, which is `lead`.
    #[inline(always)]
    pub(super) fn blend(&self, lead: i32) -> [i32; 2] {
        let officers = self.sides[0].officers + self.sides[1].officers;
        let phase = (officers * FULL_PHASE / self.evaluator.start_officers).min(FULL_PHASE);
        let chances = self.winning_chances(lead);
        [phase * chances, (FULL_PHASE - phase) * chances]
    }
}
