//! What a table says of a position.

/// A win or a loss for the side to move in so many half-moves, or a draw.
///
/// It is stored as the half-moves and one. The winner mostly moves last, so only the other case is
/// marked, and most values fit in a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value(pub(super) u16);

const LOSER_MOVES_LAST: u16 = 1 << 15;

impl Value {
    pub(crate) const DRAW: Self = Self(0);

    #[inline]
    pub(super) fn new(is_win: bool, plies: u32) -> Self {
        Self((plies as u16 + 1) | if is_win == (plies % 2 == 1) { 0 } else { LOSER_MOVES_LAST })
    }

    #[inline]
    pub(crate) fn is_draw(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn is_win(self) -> bool {
        !self.is_draw() && self.0 & 1 == self.0 >> 15
    }

    /// 0 for a draw.
    #[inline]
    pub(crate) fn plies(self) -> u32 {
        u32::from(self.0 & !LOSER_MOVES_LAST).saturating_sub(1)
    }

    /// The moves to the end, as a mate is counted: negative for a loss.
    pub(crate) fn moves(self) -> i32 {
        self.plies().div_ceil(2) as i32 * if self.is_win() { 1 } else { -1 }
    }

    /// Greater is better: a quicker win, or a slower loss.
    #[inline]
    pub(super) fn merit(self) -> i32 {
        let nearness = (1 << 16) - self.plies() as i32;
        if self.is_win() { nearness } else { -nearness * i32::from(!self.is_draw()) }
    }

    /// The worth of a move to a position of this value.
    #[inline]
    pub(super) fn before(self) -> Self {
        Self(self.0 + u16::from(!self.is_draw()))
    }

    /// The same result, as of a position in which the count has just begun afresh.
    #[inline]
    pub(super) fn zeroed(self) -> Self {
        if self.is_draw() { self } else { Self::new(self.is_win(), 0) }
    }

    /// A draw, if it takes more than `plies`.
    #[inline]
    pub(super) fn within(self, plies: u32) -> Self {
        if self.plies() <= plies { self } else { Self::DRAW }
    }
}
