//! Proof and disproof numbers, and their first estimates. The unit is 1/16 of a leaf.
//!
//! The estimates were chosen by how many of 200 chess problems they solve in 200,000 nodes.

/// The number of a goal that cannot be reached. Sums stop just below it.
pub(super) const INFINITE: u32 = 1 << 28;
const LEAF: u32 = 16;

/// What each move adds to a proof number, so that a line of checks is not followed for ever.
pub(super) const MOVE_COST: u32 = 2;

/// How much work it should take to prove that the attacker wins, and to disprove it.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub(super) proof: u32,
    pub(super) disproof: u32,
    /// Once the win is proved, the most that it takes.
    pub(super) plies: u8,
}

impl Numbers {
    pub(super) const DISPROVED: Self = Self::open(INFINITE, 0);

    pub(super) const fn open(proof: u32, disproof: u32) -> Self {
        Self { proof, disproof, plies: 0 }
    }

    pub(super) const fn won_in(plies: u8) -> Self {
        Self { proof: 0, disproof: INFINITE, plies }
    }

    pub(super) fn is_proved(self) -> bool {
        self.proof == 0
    }

    pub(super) fn is_disproved(self) -> bool {
        self.disproof == 0
    }

    /// For the attacker to move, with so many `moves`, after a move that captured or did not.
    pub(super) fn attacking(moves: u32, was_capture: bool) -> Self {
        Self::open(40 + 12 * u32::from(was_capture), LEAF + 2 * (moves - 1))
    }

    /// For the defender to move, whose king has so many `flights`. Many of a long list of replies
    /// lose alike, so the later ones count for less.
    pub(super) fn defending(moves: u32, flights: u32) -> Self {
        Self::open(
            LEAF + 6 * (moves - 1) + 4 * moves.saturating_pow(3).ilog2() + 20 * flights,
            LEAF,
        )
    }
}

/// The threshold for the best move, given the second best's number. The slack saves switching to and
/// fro between them (the 1 + epsilon trick of Pawlewicz and Lew).
pub(super) fn threshold_beside(second: u32) -> u32 {
    second + second / 2 + 1
}
