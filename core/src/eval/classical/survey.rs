//! What the terms share: who stands where, and who attacks what.

use super::roles::Role;
use super::{Evaluator, FULL_PHASE, Tally, terms};
use crate::board::{Bits, Color, Square, lines};
use crate::position::Position;
use crate::variant::Wing;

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
    /// The officers' attacks are missing until [`Self::tally_play`] has run.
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
                if piece.setwise_pawn.is_none() {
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

    /// The terms that depend only on the pawns and kings.
    #[inline(always)]
    pub(super) fn tally_structure(&self, tally: &mut impl Tally) {
        self.pawn_structure(Color::White, tally);
        self.pawn_structure(Color::Black, tally);
        self.king_shelter(Color::White, tally);
        self.king_shelter(Color::Black, tally);
    }

    /// All other terms but material and placement.
    #[inline(always)]
    pub(super) fn tally_play(&mut self, tally: &mut impl Tally) {
        self.officers(Color::White, tally);
        self.officers(Color::Black, tally);
        self.judge(Color::White, tally);
        self.judge(Color::Black, tally);
        tally.add(self.position.side_to_move(), terms::TEMPO, 0, 1);
    }

    /// The terms that need both sides' attacks.
    #[inline(always)]
    fn judge(&self, us: Color, tally: &mut impl Tally) {
        let (own, enemy) = self.sides(us);
        let held = own.attacks & !enemy.guards() & self.enemy_half(us);
        tally.add(us, terms::SPACE, 0, held.count() as i32);
        let may_castle = |wing| i32::from(self.position.castling_rook(us, wing).is_some());
        tally.add(
            us,
            terms::CASTLING_RIGHT,
            0,
            may_castle(Wing::Kingside) + may_castle(Wing::Queenside),
        );
        self.passers(us, tally);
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
