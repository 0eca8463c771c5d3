//! What one thread has learnt about which moves tend to be good, and where its evaluation errs.

use super::tuned::tuned;
use crate::board::{Color, Piece, Square};
use crate::position::{Move, Position};
use crate::variant::Rules;

const LIMIT: i32 = 16_384;
/// Keeps the continuation history to 4 MB a thread. On large boards earlier moves share rows.
const CONTINUATION_ENTRIES: usize = 1 << 21;
const CORRECTION_SLOTS: usize = 1 << 12;
const VICTIM_SLOTS: usize = 8;

/// An earlier move, as the start of its row in the continuation history.
#[derive(Clone, Copy, Default)]
pub(super) struct Context(u32);

/// The moves one and two plies ago.
pub(super) type Contexts = [Context; 2];

pub(super) struct History {
    /// Butterfly history: by colour, from-square and to-square.
    quiet: Box<[i16; 2 << 16]>,
    /// Continuation history: by earlier move, then piece and to-square.
    continuations: Vec<i16>,
    /// Capture history: by piece, to-square and victim.
    noisy: Box<[i16; Piece::COUNT * Square::COUNT * VICTIM_SLOTS]>,
    /// Correction history: by side to move, then the hash of the pawns, of
    /// White's officers, or of Black's.
    corrections: Box<[i16; 2 * 3 * CORRECTION_SLOTS]>,
    /// Numbers the board's squares without gaps.
    square_slots: [u8; Square::COUNT],
    area: usize,
    row_length: usize,
    rows: u32,
}

fn zeroed<const LENGTH: usize>() -> Box<[i16; LENGTH]> {
    vec![0; LENGTH].try_into().expect("the length is right")
}

/// Moves an entry towards the bonus's sign, the less the nearer it is to the limit.
#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    let value = i32::from(*entry);
    *entry = (value + bonus - value * bonus.abs() / LIMIT) as i16;
}

impl History {
    pub(super) fn new(rules: &Rules) -> Self {
        let mut square_slots = [0; Square::COUNT];
        for (slot, square) in rules.squares.into_iter().enumerate() {
            square_slots[square.index()] = slot as u8;
        }
        let area = rules.squares.count() as usize;
        let row_length = 2 * rules.pieces.len() * area;
        let rows = row_length.min(CONTINUATION_ENTRIES / row_length);
        Self {
            quiet: zeroed(),
            // Row 0 follows a pass, or nothing.
            continuations: vec![0; (rows + 1) * row_length],
            noisy: zeroed(),
            corrections: zeroed(),
            square_slots,
            area,
            row_length,
            rows: rows as u32,
        }
    }

    pub(super) fn clear(&mut self) {
        for table in [
            &mut self.quiet[..],
            &mut self.continuations,
            &mut self.noisy[..],
            &mut self.corrections[..],
        ] {
            table.fill(0);
        }
    }

    #[inline(always)]
    fn slot(&self, piece: Piece, to: Square) -> usize {
        piece.index() * self.area + usize::from(self.square_slots[to.index()])
    }

    #[inline(always)]
    pub(super) fn context(&self, piece: Piece, to: Square) -> Context {
        Context((1 + self.slot(piece, to) as u32 % self.rows) * self.row_length as u32)
    }

    #[inline(always)]
    fn quiet_index(color: Color, mv: Move) -> usize {
        color.index() << 16 | mv.from().index() << 8 | mv.to().index()
    }

    #[inline(always)]
    pub(super) fn quiet_score(&self, piece: Piece, mv: Move, contexts: &Contexts) -> i32 {
        let slot = self.slot(piece, mv.to());
        let continuation =
            |ago: usize| i32::from(self.continuations[contexts[ago].0 as usize + slot]);
        i32::from(self.quiet[Self::quiet_index(piece.color(), mv)])
            + continuation(0)
            + continuation(1)
    }

    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, piece: Piece, mv: Move, contexts: &Contexts, bonus: i32) {
        nudge(&mut self.quiet[Self::quiet_index(piece.color(), mv)], bonus);
        let slot = self.slot(piece, mv.to());
        for context in contexts {
            if context.0 != 0 {
                nudge(&mut self.continuations[context.0 as usize + slot], bonus);
            }
        }
    }

    #[inline(always)]
    fn noisy_index(position: &Position, mv: Move) -> usize {
        let victim = position.piece_at(mv.to()).map_or(0, |victim| victim.kind().index() + 1);
        (position.piece_on(mv.from()).index() * Square::COUNT + mv.to().index()) * VICTIM_SLOTS
            + victim % VICTIM_SLOTS
    }

    #[inline(always)]
    pub(super) fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[Self::noisy_index(position, mv)].into()
    }

    #[inline(always)]
    pub(super) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.noisy[Self::noisy_index(position, mv)], bonus);
    }

    #[inline(always)]
    fn correction_indices(position: &Position) -> [usize; 3] {
        let side = position.side_to_move().index();
        let index = |table: usize, key: u64| {
            (table * CORRECTION_SLOTS + key as usize % CORRECTION_SLOTS) * 2 + side
        };
        [
            index(0, position.pawn_key()),
            index(1, position.officer_key(Color::White)),
            index(2, position.officer_key(Color::Black)),
        ]
    }

    /// How much searches of similar positions have come out above their evaluation.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position) -> i32 {
        let [pawns, white, black] = Self::correction_indices(position);
        let entry = |index: usize| i32::from(self.corrections[index]);
        (entry(pawns) + entry(white) + entry(black)) * tuned().correction_weight / 32_768
    }

    #[inline(always)]
    pub(super) fn correct(&mut self, position: &Position, error: i32, depth: i32) {
        let bonus = (2 * error * depth).clamp(-LIMIT / 4, LIMIT / 4);
        for index in Self::correction_indices(position) {
            nudge(&mut self.corrections[index], bonus);
        }
    }
}
