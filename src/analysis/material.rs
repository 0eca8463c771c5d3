//! Who wins material, by the pieces' values alone. It tells a sacrifice, and a capture that anyone
//! would make, from other moves.

use gorgon_core::board::{Bitboard, Color, Piece, Square};
use gorgon_core::eval::{EvalChoice, Evaluator};
use gorgon_core::position::{Move, Position};
use gorgon_core::variant::Variant;

/// In centipawns: more than a pawn, and less than a piece for two pawns.
pub(super) const OVER_A_PAWN: i32 = 110;

/// The most captures followed on one square, since captured pieces may come back from the hand.
const LONGEST_EXCHANGE: u32 = 16;

pub(super) struct Material(Evaluator);

impl Material {
    /// `None` in a game that is won by losing pieces.
    pub(super) fn of(variant: &Variant) -> Option<Self> {
        (!variant.rules().endings.is_misere())
            .then(|| Self(EvalChoice::default().evaluator(variant)))
    }

    pub(super) fn value(&self, piece: Piece) -> i32 {
        self.0.value(piece)
    }

    /// How far `side` is ahead, with the pieces in hand.
    pub(super) fn balance(&self, position: &Position, side: Color) -> i32 {
        let held = Color::BOTH.into_iter().flat_map(|color| position.hand(color));
        let pieces = position.all_pieces().map(|(_, piece)| (piece, 1)).chain(held);
        let worth = |(piece, count): (Piece, u8)| {
            self.value(piece) * i32::from(count) * if piece.color() == side { 1 } else { -1 }
        };
        pieces.map(worth).sum()
    }

    /// What a move wins once the captures on its square are played out.
    pub(super) fn exchange(&self, position: &Position, mv: Move) -> i32 {
        self.exchange_within(position, mv, LONGEST_EXCHANGE)
    }

    fn exchange_within(&self, position: &Position, mv: Move, captures: u32) -> i32 {
        let (side, after) = (position.side_to_move(), position.after(mv));
        let takers = captures_of(&after).filter(|reply| reply.to() == mv.to() && captures > 0);
        let cheapest = takers.min_by_key(|&reply| self.value(after.mover(reply)));
        let answer = cheapest.map_or(0, |reply| self.exchange_within(&after, reply, captures - 1));
        self.balance(&after, side) - self.balance(position, side) - answer.max(0)
    }

    /// The squares on which the side to move wins material, and how much.
    fn spoils(&self, position: &Position) -> Vec<(Square, i32)> {
        let all = captures_of(position).map(|mv| (mv.to(), self.exchange(position, mv)));
        all.filter(|&(_, gain)| gain > 0).collect()
    }

    /// Whether a move leaves more than a pawn to be taken, where another would have lost nothing.
    pub(super) fn is_sacrifice(&self, position: &Position, mv: Move) -> bool {
        let side = position.side_to_move();
        // To leave a piece attacked and make a threat of one's own is no sacrifice.
        let attacked = with_other_side_to_move(position).map(|passed| self.spoils(&passed));
        let is_offered = |square| {
            square == mv.to()
                || attacked.as_ref().is_some_and(|old| old.iter().all(|spoil| spoil.0 != square))
        };
        let net = |mv, counts: &dyn Fn(Square) -> bool| {
            let after = position.after(mv);
            let lost = self.spoils(&after).into_iter().filter(|spoil| counts(spoil.0));
            self.balance(&after, side)
                - self.balance(position, side)
                - lost.map(|spoil| spoil.1).max().unwrap_or(0)
        };
        net(mv, &is_offered) < -OVER_A_PAWN
            && position.legal_moves().into_iter().any(|other| net(other, &|_| true) > -OVER_A_PAWN)
    }
}

fn captures_of(position: &Position) -> impl Iterator<Item = Move> {
    position.legal_moves().into_iter().filter(|&mv| position.change_of(mv).captured.is_some())
}

/// The position after a null move, which shows what is threatened. There is none in check.
pub(super) fn with_other_side_to_move(position: &Position) -> Option<Position> {
    let mut setup = position.to_setup();
    setup.fullmove_number = setup.fullmove_number.saturating_add(setup.side.index() as u32);
    (setup.side, setup.en_passant) = (!setup.side, Bitboard::EMPTY);
    Position::from_setup(position.variant(), &setup).ok()
}
