//! Threats to vital pieces. They are not royal, so they are never in check, but to lose one loses.

use crate::board::{Bits, Color, Kind, KindSet, Piece};
use crate::position::{Move, Position};

impl Position {
    /// The groups of kinds of which `color` can spare no piece.
    fn vital_groups(&self, color: Color) -> impl Iterator<Item = KindSet> {
        let fatal = self.rules().endings.fatal_extinctions();
        let groups = fatal.flat_map(move |rule| &rule.groups[color.index()]);
        groups.filter_map(move |&(kinds, too_few)| {
            (self.count_with_hand::<4>(color, kinds) <= too_few + 1).then_some(kinds)
        })
    }

    /// Whether its side loses by extinction if it loses one such piece.
    pub(crate) fn is_vital(&self, piece: Piece) -> bool {
        self.vital_groups(piece.color()).any(|kinds| kinds.contains(piece.kind()))
    }

    /// The squares on which the mover would win by a capture.
    #[inline(never)]
    pub(crate) fn winning_captures<const N: usize>(&self) -> Bits<N> {
        let (them, mut vital) = (!self.side, Bits::EMPTY);
        self.vital_groups(them).for_each(|kinds| vital |= self.pieces_of(them, kinds));
        match self.rules().captures.explode {
            true => vital | vital.with_neighbours() & self.colored(them),
            false => vital,
        }
    }

    /// The squares from which one of the mover's pieces of a kind would attack one of `targets`.
    #[inline(never)]
    pub(crate) fn attacking_squares<const N: usize>(
        &self,
        kind: Kind,
        targets: Bits<N>,
    ) -> Bits<N> {
        let inverse = &self.rules().piece(kind).movement.capture[(!self.side).index()];
        targets.into_iter().fold(Bits::EMPTY, |all, at| all | inverse.targets(at, self.blockers()))
    }

    /// Whether the piece that `mv` moves then threatens to win by a capture.
    #[inline(never)]
    pub(crate) fn threatens_vital_piece<const N: usize>(&self, mv: Move) -> bool {
        let reach = &self.rules().piece(self.mover(mv).kind()).movement.capture[self.side.index()];
        let victims = reach.targets(mv.to(), self.blockers::<N>()) & self.colored(!self.side);
        victims.any() && (victims & self.winning_captures()).any()
    }
}
