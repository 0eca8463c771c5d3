//! The moves of orthodox pawns and Super Pawns, a whole set at a time.

use super::{Masks, Sink, Stage, shifted_back};
use crate::board::Bits;
use crate::position::{Move, Position};
use crate::variant::{PieceRules, SetwisePawn};

impl Position {
    /// `pawns` must be neither pinned nor able to capture en passant.
    #[inline(always)]
    pub(super) fn setwise_pawn_moves<const N: usize>(
        &self,
        piece: &PieceRules,
        pawn: SetwisePawn,
        pawns: Bits<N>,
        masks: &Masks<N>,
        sink: &mut impl Sink,
    ) {
        let us = self.side;
        let ahead = pawns.forward(us);
        let promotion = &self.rules().promotion;
        let zone = promotion.zone[us.index()].narrow();
        if masks.stage == Stage::Noisy
            && (ahead.beside() & (masks.enemies | zone) | (ahead | ahead.forward(us)) & zone)
                .is_empty()
        {
            return;
        }
        let double = match pawn.double_step {
            true => {
                ((pawns & self.with_first_moves(us, piece)).forward(us) & masks.empty).forward(us)
            }
            false => Bits::EMPTY,
        };
        let diagonal = if pawn.diagonal_step { masks.enemies | masks.empty } else { masks.enemies };
        let up = 16 * us.forward();
        let steps = [
            (up - 1, ahead.west() & diagonal & masks.evasion_mask),
            (up + 1, ahead.east() & diagonal & masks.evasion_mask),
            (up, ahead & masks.empty & masks.evasion_mask),
            (2 * up, double & masks.empty & masks.evasion_mask),
        ];

        if ((steps[0].1 | steps[1].1 | steps[2].1 | steps[3].1) & zone).any()
            && (masks.stage.includes(true) || promotion.optional)
        {
            for (shift, targets) in steps {
                for to in targets & zone {
                    self.complete::<N>(Move::new(shifted_back(to, shift), to), masks.stage, sink);
                }
            }
        }
        let wanted = !zone
            & match masks.stage {
                Stage::Noisy => masks.enemies,
                Stage::Quiet => masks.empty,
                Stage::All => Bits::ALL,
            };
        sink.add_shifted(steps[0].0, steps[0].1 & wanted);
        sink.add_shifted(steps[1].0, steps[1].1 & wanted);
        sink.add_shifted(steps[2].0, steps[2].1 & wanted);
        sink.add_shifted(steps[3].0, steps[3].1 & wanted);
    }
}
