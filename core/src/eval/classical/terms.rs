//! The evaluation's terms: their names, and how many weights each has.

use std::ops::{Add, AddAssign, Mul, Sub};

use super::GRAIN;
use super::roles::Role;

/// A middlegame and an endgame value in one word, so that one addition serves both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Phased(i64);

impl Phased {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) const fn new(middle: i32, end: i32) -> Self {
        Self(((end as i64) << 32) + middle as i64)
    }

    #[inline(always)]
    pub(crate) const fn middle(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub(crate) const fn end(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    /// In centipawns, halfway through the game.
    #[inline(always)]
    pub(crate) const fn roughly(self) -> i32 {
        (self.middle() + self.end()) / (2 * GRAIN)
    }
}

impl Add for Phased {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Phased {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Phased {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Phased {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: i32) -> Self {
        Self(self.0 * i64::from(times))
    }
}

/// A run of weights.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) name: &'static str,
    first: usize,
    pub(crate) len: usize,
}

impl Term {
    /// The place of one of its weights among all weights.
    #[inline(always)]
    pub(crate) const fn at(self, index: usize) -> usize {
        debug_assert!(index < self.len);
        self.first + index
    }
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $len:expr,)*) => {
        terms!(@place 0; $($(#[$doc])* $name: $len,)*);
        pub(crate) const ALL: &[Term] = &[$($name),*];
    };
    (@place $first:expr; $(#[$doc:meta])* $name:ident: $len:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub(crate) const $name: Term = Term { name: stringify!($name), first: $first, len: $len };
        terms!(@place $name.first + $name.len; $($rest)*);
    };
    (@place $first:expr;) => {
        pub(crate) const WEIGHT_COUNT: usize = $first;
    };
}

const ROLES: usize = Role::COUNT;
/// The placement grid, which is stretched over half the board's width and all its height.
pub(super) const GRID_FILES: usize = 4;
pub(super) const GRID_RANKS: usize = 8;
/// The numbers of safe squares at which mobility has a weight. In between it is interpolated.
pub(super) const MOBILITY_KNOTS: [usize; 9] = [0, 1, 2, 4, 6, 9, 14, 24, 63];
/// Ranks to promotion beyond this count alike.
pub(super) const FAR: usize = 7;

terms! {
    /// By role.
    MATERIAL: ROLES,
    /// By role, for each 32 squares that the board has beyond 96.
    MATERIAL_BY_AREA: ROLES,
    /// By role, rank and file of the grid.
    PLACEMENT: ROLES * GRID_RANKS * GRID_FILES,
    /// By role: on an edge file, the first rank, and the three ranks short of the last.
    EDGES: ROLES * 5,
    /// By role and knot.
    MOBILITY: ROLES * MOBILITY_KNOTS.len(),
    TEMPO: 1,

    /// By role, for each step nearer than eight to the enemy king.
    ENEMY_KING_NEARNESS: ROLES,
    /// By role: in the enemy's half, guarded by a pawn, and out of the enemy pawns' future reach.
    OUTPOST: ROLES,
    /// By role: on a file with no pawn of its own, and with no pawn at all.
    HALF_OPEN_FILE: ROLES,
    OPEN_FILE: ROLES,
    /// Bishops on both colours.
    BISHOP_PAIR: 1,
    /// For each own pawn on a bishop's colour.
    BISHOP_PAWNS: 1,
    /// What a pusher has in its lines: enemy pawns, enemy officers, the enemy king, own pawns.
    PUSH_TARGETS: 4,

    /// Each by the role of the pawn.
    ISOLATED: 2,
    DOUBLED: 2,
    SIDE_BY_SIDE: 2,
    SUPPORTED: 2,
    /// Unguarded by pawns, with no enemy pawn ahead on its file.
    EXPOSED: 2,
    /// Supported or side by side, in the enemy's half.
    ADVANCED_CHAIN: 2,
    /// By role and ranks to promotion.
    PASSED: 2 * FAR,
    /// Each by ranks to promotion.
    PASSER_CONNECTED: FAR,
    PASSER_BLOCKED: FAR,
    PASSER_STEP_SAFE: FAR,
    PASSER_PATH_SAFE: FAR,
    PASSER_OWN_KING_DISTANCE: FAR,
    PASSER_ENEMY_KING_DISTANCE: FAR,
    /// The enemy has only pawns, and its king is too far.
    PASSER_UNSTOPPABLE: 1,
    /// Squares in the enemy's half that only this side attacks.
    SPACE: 1,

    /// Own pawns one and two ranks ahead of the king, on its file or beside it.
    SHELTER: 2,
    /// Enemy pawns two or three ranks ahead of it.
    STORM: 1,
    /// Files at the king with no own pawn ahead of it, and with no enemy pawn either.
    KING_FILES: 2,
    /// Empty squares that a queen on the king's square would see.
    KING_EXPOSURE: 1,
    /// For each step to the nearest pawn of either side, up to eight.
    KING_PAWN_DISTANCE: 1,
    CASTLING_RIGHT: 1,
    /// By role, for each square attacked around the enemy king.
    KING_ZONE_ATTACKS: ROLES,
    /// For each such attack, by the number of attackers, without and with a queen.
    KING_ATTACKERS: 2 * 5,
    /// Attacked squares there that no more than the king guards, without and with a queen.
    KING_WEAK_SQUARES: 2,
    /// By role: a check on a square that the enemy does not guard, and on one that it does.
    SAFE_CHECK: ROLES,
    UNSAFE_CHECK: ROLES,

    /// Each by the role of the victim.
    THREAT_BY_PAWN: ROLES,
    THREAT_BY_MINOR: ROLES,
    THREAT_BY_ROOK: ROLES,
    HANGING: ROLES,
    /// Pawns that the king attacks and nothing guards.
    THREAT_BY_KING: 1,
    /// Officers that a safe pawn step would attack.
    THREAT_BY_PAWN_STEP: 1,
}
