//! Who attacks what, for ordering quiet moves.

use crate::board::{Bits, Color, Kind, Piece};
use crate::eval::Evaluator;
use crate::order::OrderBy;
use crate::position::Position;
use crate::variant::{PieceRules, Rules};

/// In chess: pawns, minor pieces, rooks, and queens with the king.
const TIERS: usize = 4;

/// Groups a game's kinds of piece by value. To lose a piece for one of a lower tier is a real loss.
pub(super) struct Tiers([u8; Kind::COUNT]);

impl Tiers {
    pub(super) fn new(rules: &Rules, evaluator: &Evaluator) -> Self {
        let value = |kind| evaluator.value(Piece::new(Color::White, kind));
        let mut officers =
            Vec::from_iter(rules.pieces.iter().filter(|p| !p.pawn && !p.royal).map(|p| p.kind));
        officers.order_by(|&kind| value(kind));
        let (mut tiers, mut tier, mut last) = ([0; Kind::COUNT], 1, None);
        for kind in officers {
            if last.is_some_and(|last| 10 * value(kind) > 13 * last) {
                tier = (tier + 1).min(TIERS as u8 - 1);
            }
            tiers[kind.index()] = tier;
            if rules.piece(kind).can_capture() {
                last = Some(value(kind));
            }
        }
        for king in rules.pieces.iter().filter(|piece| piece.royal) {
            tiers[king.kind.index()] = TIERS as u8 - 1;
        }
        Self(tiers)
    }

    #[inline(always)]
    fn of(&self, kind: Kind) -> usize {
        usize::from(self.0[kind.index()]) % TIERS
    }
}

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Attacks<const N: usize> {
    /// By the pieces below each tier.
    below: [Bits<N>; TIERS],
    pub(super) all: Bits<N>,
    twice: Bits<N>,
}

impl<const N: usize> Attacks<N> {
    #[inline(always)]
    pub(super) fn of(position: &Position, color: Color, tiers: &Tiers) -> Self {
        let (mut by_tier, mut all, mut twice) = ([Bits::EMPTY; TIERS], Bits::EMPTY, Bits::EMPTY);
        let blockers = position.blockers::<N>();
        for piece in &position.rules().pieces {
            let (pieces, mut by_kind) = (position.pieces::<N>(color, piece.kind), Bits::EMPTY);
            if piece.setwise_pawn.is_some() {
                by_kind = pieces.forward(color).beside();
                twice |= all & by_kind;
                all |= by_kind;
            } else {
                for from in pieces {
                    let targets = piece.movement.capture[color.index()].targets(from, blockers);
                    twice |= all & targets;
                    all |= targets;
                    by_kind |= targets;
                }
            }
            by_tier[tiers.of(piece.kind)] |= by_kind;
        }
        let [pawns, minors, rooks, _] = by_tier;
        Self { below: [Bits::EMPTY, pawns, pawns | minors, pawns | minors | rooks], all, twice }
    }
}

/// What the squares of the board mean to the mover's pieces of one kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Dangers<const N: usize> {
    /// A lesser enemy attacks these.
    pub(super) harried: Bits<N>,
    /// The enemy attacks these, and no friend guards them.
    pub(super) unguarded: Bits<N>,
    /// To move here loses material.
    pub(super) losing: Bits<N>,
}

/// Both sides' attacks.
pub(super) struct Threats<'a, const N: usize> {
    pub(super) tiers: &'a Tiers,
    pub(super) theirs: &'a Attacks<N>,
    pub(super) ours: Attacks<N>,
}

impl<const N: usize> Threats<'_, N> {
    #[inline(always)]
    pub(super) fn dangers(&self, piece: &PieceRules) -> Dangers<N> {
        if piece.royal {
            return Dangers::default();
        }
        let harried = self.theirs.below[self.tiers.of(piece.kind)];
        // A piece that attacks the square it goes to is not its own guard there.
        let guarded = if piece.captures_as_it_moves { self.ours.twice } else { self.ours.all };
        Dangers {
            harried,
            unguarded: self.theirs.all & !self.ours.all,
            losing: harried | self.theirs.all & !guarded,
        }
    }
}
