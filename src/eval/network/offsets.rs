//! Sorts the offset from one piece to another into classes that mean the same on any board.
//!
//! A piece looks forward and does not tell left from right, so the network judges both colours and
//! both wings alike. Near offsets, and those along a line, are told apart finely. Of the others
//! only those from or to a king are told apart at all.

use once_cell::sync::Lazy;

use crate::board::{Color, Square};
use crate::variant::layout::Shape;

/// The class of a piece's own square, whose weights are zero.
pub(crate) const SAME_SQUARE: usize = 0;
/// The class of all offsets that have none of their own.
pub(crate) const ELSEWHERE: usize = 1;
/// An odd number keeps the pairs' busiest rows apart in the cache.
pub(crate) const CLASSES: usize = 67;

const NEAR: i32 = 3;
/// Offsets are 32 to a rank, so that a difference of squares is never ambiguous.
const PLANE: usize = 32 * 32;
const ORIGIN: usize = 15 * 32 + 15;

/// A token counts as more kings than two pieces can be.
const TOKEN: usize = 3;

/// By the two pieces' colours, the number of kings among them (with room for eight), and the offset.
pub(crate) struct Offsets(pub(super) [u8; 32 * PLANE]);

pub(crate) static OFFSETS: Lazy<Offsets> = Lazy::new(Offsets::new);

/// What all the offsets of a class have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Fine(i32, i32),
    Coarse(i32, i32),
    Elsewhere,
}

impl Class {
    fn of(aside: i32, forward: i32, has_king: bool) -> Self {
        let is_on_a_line = aside == 0 || forward == 0 || aside == forward.abs();
        if aside.max(forward.abs()) <= NEAR || is_on_a_line {
            Self::Fine(aside.min(6), forward.clamp(-6, 6))
        } else if aside == 1 {
            Self::Fine(aside, forward.clamp(-NEAR - 1, 6))
        } else if has_king {
            Self::Coarse((aside / 2).min(3), (forward / 2).clamp(-3, 3))
        } else {
            Self::Elsewhere
        }
    }
}

impl Offsets {
    /// Stored networks depend on the order in which this numbers the classes.
    fn new() -> Self {
        let (mut table, mut known) = ([0; 32 * PLANE], vec![Class::Fine(0, 0), Class::Elsewhere]);
        for (number, plane) in table.chunks_mut(PLANE).enumerate() {
            let (forward, kings) = (if number < 16 { 1 } else { -1 }, number % 8);
            let first = if number / 16 == number / 8 % 2 { 0 } else { CLASSES };
            if kings >= TOKEN {
                plane.fill((first + ELSEWHERE) as u8);
                continue;
            }
            for (files, ranks) in (-15..=15).flat_map(|r| (-15..=15).map(move |f: i32| (f, r))) {
                let class = Class::of(files.abs(), ranks * forward, kings > 0);
                let place = known.iter().position(|&other| other == class).unwrap_or(known.len());
                known.extend((place == known.len()).then_some(class));
                plane[(ORIGIN as i32 + 32 * ranks + files) as usize] = (first + place) as u8;
            }
        }
        debug_assert_eq!(known.len() | 1, CLASSES);
        Self(table)
    }

    /// The class of the offset at which `viewer` sees `seen`, plus [`CLASSES`] if they are enemies.
    #[inline(always)]
    pub(crate) fn class(&self, viewer: OffsetKey, seen: OffsetKey) -> usize {
        self.0[(usize::from(viewer.view) + usize::from(seen.place)) % self.0.len()].into()
    }
}

/// A piece's share of the address of an offset. Any `view` and any `place` add up to an index
/// into [`Offsets`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OffsetKey {
    pub(super) view: u16,
    pub(super) place: u16,
}

impl OffsetKey {
    pub(crate) fn new(color: Color, is_king: bool, square: Square) -> Self {
        Self::of(
            color,
            is_king.into(),
            32 * usize::from(square.rank()) + usize::from(square.file()),
        )
    }

    pub(crate) fn of_token(color: Color) -> Self {
        Self::of(color, TOKEN, 0)
    }

    fn of(color: Color, kings: usize, place: usize) -> Self {
        Self {
            view: ((16 * color.index() + kings) * PLANE + ORIGIN - place) as u16,
            place: ((8 * color.index() + kings) * PLANE + place) as u16,
        }
    }
}

/// A square as its piece sees it: the files from the nearer edge, and the ranks from home.
pub(crate) fn folded(shape: &Shape, color: Color, square: Square) -> (usize, usize) {
    let rank = if color == Color::White { square.rank() } else { shape.ranks - 1 - square.rank() };
    (square.file().min(shape.files - 1 - square.file()).into(), rank.into())
}
