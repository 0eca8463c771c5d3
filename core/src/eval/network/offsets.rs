//! Sorts the offset from one piece to another into classes that mean the same on any board.
//!
//! A piece looks forward, and tells the side towards the middle of the board from the side towards
//! the nearer edge, so the network judges both colours and both wings alike. Near offsets, and those
//! along a line, are told apart finely. Of the others only those from or to a king are told apart.

use once_cell::sync::Lazy;

use crate::board::{Color, Square};
use crate::variant::Rules;

/// The class of a piece's own square, whose weights are zero.
pub(crate) const SAME_SQUARE: usize = 0;
/// The class of all offsets that have none of their own.
pub(crate) const ELSEWHERE: usize = 1;
/// An odd number keeps the pairs' busiest rows apart in the cache.
pub(crate) const CLASSES: usize = 119;
/// The classes of network formats 1 and 2, which do not tell the sides apart.
pub(super) const UNSIDED_CLASSES: usize = 67;

const NEAR: i32 = 3;
/// Offsets are 32 to a rank, so that a difference of squares is never ambiguous.
const PLANE: usize = 32 * 32;
const ORIGIN: usize = 15 * 32 + 15;

/// A token counts as more kings than two pieces can be.
const TOKEN: usize = 3;

/// By the viewer's colour and wing, the other's colour, the number of kings among the two (with
/// room for eight), and the offset.
pub(crate) struct Offsets(pub(super) [u8; 64 * PLANE]);

/// What all the offsets of a class have in common: files towards the middle, and ranks forward.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Fine(i32, i32),
    Coarse(i32, i32),
    Elsewhere,
}

impl Class {
    fn of((inward, forward): (i32, i32), has_king: bool) -> Self {
        let aside = inward.abs();
        let is_on_a_line = aside == 0 || forward == 0 || aside == forward.abs();
        if aside.max(forward.abs()) <= NEAR || is_on_a_line {
            Self::Fine(inward.clamp(-6, 6), forward.clamp(-6, 6))
        } else if aside == 1 {
            Self::Fine(inward, forward.clamp(-NEAR - 1, 6))
        } else if has_king {
            Self::Coarse((inward / 2).clamp(-3, 3), (forward / 2).clamp(-3, 3))
        } else {
            Self::Elsewhere
        }
    }

    fn number(self) -> usize {
        NUMBERED.iter().position(|&known| known == self).expect("every class is numbered")
    }
}

fn all_offsets() -> impl Iterator<Item = (i32, i32)> {
    (-15..=15).flat_map(|ranks| (-15..=15).map(move |files| (files, ranks)))
}

/// Stored networks depend on this order. The classes towards the edge come last.
static NUMBERED: Lazy<Vec<Class>> = Lazy::new(|| {
    let mut known = vec![Class::Fine(0, 0), Class::Elsewhere];
    for (side, has_king) in [(1, false), (1, true), (-1, false), (-1, true)] {
        for (files, ranks) in all_offsets() {
            let class = Class::of((side * files.abs(), ranks), has_king);
            known.extend((!known.contains(&class)).then_some(class));
        }
    }
    debug_assert_eq!(known.len() | 1, CLASSES);
    known
});

/// For each class: itself, or its mirror image if that lies towards the middle.
pub(crate) static UNSIDED: Lazy<[usize; CLASSES]> = Lazy::new(|| {
    std::array::from_fn(|class| match NUMBERED.get(class) {
        Some(&Class::Fine(inward, forward)) => Class::Fine(inward.abs(), forward).number(),
        Some(&Class::Coarse(inward, forward)) => Class::Coarse(inward.abs(), forward).number(),
        Some(Class::Elsewhere) | None => ELSEWHERE,
    })
});

/// The shortest offset of a class that is told apart finely.
pub(crate) fn fine_offset(class: usize) -> Option<(i32, i32)> {
    match NUMBERED.get(class) {
        Some(&Class::Fine(inward, forward)) if class != SAME_SQUARE => Some((inward, forward)),
        _ => None,
    }
}

/// Which classes two pieces can be in on a board.
pub(super) fn on_board(files: u8, ranks: u8, has_king: bool) -> [bool; CLASSES] {
    let (files, ranks, mut possible) = (i32::from(files), i32::from(ranks), [false; CLASSES]);
    for (inward, forward) in all_offsets() {
        if (-(files - 1) / 2..files).contains(&inward) && forward.abs() < ranks {
            possible[Class::of((inward, forward), has_king).number()] = true;
        }
    }
    possible
}

/// Whether both sides run for the same end of the board, and so look the same way.
pub(super) fn is_a_race(rules: &Rules) -> bool {
    let is_far = |square: Square| 2 * square.rank() >= rules.ranks;
    let zones = rules.endings.goal.as_ref().map(|goal| goal.zone);
    zones.is_some_and(|[white, black]| white == black && white.into_iter().all(is_far))
}

impl Offsets {
    pub(crate) fn of(rules: &Rules) -> &'static Self {
        static TABLES: [Lazy<Offsets>; 2] =
            [Lazy::new(|| Offsets::new(-1)), Lazy::new(|| Offsets::new(1))];
        &TABLES[usize::from(is_a_race(rules))]
    }

    fn new(blacks_forward: i32) -> Self {
        let place = |(files, ranks): (i32, i32)| (ORIGIN as i32 + 32 * ranks + files) as usize;
        let mut classes = [[ELSEWHERE; PLANE]; 2];
        for (offset, kings) in all_offsets().flat_map(|offset| [(offset, 0), (offset, 1)]) {
            classes[kings][place(offset)] = Class::of(offset, kings > 0).number();
        }
        let mut table = [0; 64 * PLANE];
        for (number, plane) in table.chunks_mut(PLANE).enumerate() {
            let (viewer, wing, seen, kings) =
                (number / 32, number / 16 % 2, number / 8 % 2, number % 8);
            let (inward, forward) = ([1, -1][wing], [1, blacks_forward][viewer]);
            let first = if viewer == seen { 0 } else { CLASSES };
            plane.fill((first + ELSEWHERE) as u8);
            for (files, ranks) in all_offsets().filter(|_| kings < TOKEN) {
                let class = classes[kings.min(1)][place((files * inward, ranks * forward))];
                plane[place((files, ranks))] = (first + class) as u8;
            }
        }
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
    pub(crate) fn new(rules: &Rules, color: Color, is_king: bool, square: Square) -> Self {
        let wing = usize::from(2 * square.file() >= rules.files);
        let place = 32 * usize::from(square.rank()) + usize::from(square.file());
        Self::of(color, wing, is_king.into(), place)
    }

    pub(crate) fn of_token(color: Color) -> Self {
        Self::of(color, 0, TOKEN, 0)
    }

    fn of(color: Color, wing: usize, kings: usize, place: usize) -> Self {
        Self {
            view: ((32 * color.index() + 16 * wing + kings) * PLANE + ORIGIN - place) as u16,
            place: ((8 * color.index() + kings) * PLANE + place) as u16,
        }
    }
}

/// A square as its piece sees it: the files from the nearer edge, and the ranks from home.
pub(crate) fn folded(rules: &Rules, color: Color, square: Square) -> (usize, usize) {
    let color = if is_a_race(rules) { Color::White } else { color };
    let file = square.file().min(rules.files - 1 - square.file());
    (file.into(), rules.relative_rank(color, square.rank()).into())
}
