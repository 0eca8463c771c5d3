//! What one thread has learnt about which moves tend to be good, and where its evaluation errs.

use std::mem::{MaybeUninit, offset_of};

use super::memory;
use super::tuned::tuned;
use crate::board::{Bits, Color, Piece, Square};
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

/// A quiet move, as its places in the tables.
#[derive(Clone, Copy)]
pub(super) struct Quiet {
    butterfly: u32,
    slot: u32,
}

#[derive(Clone, Copy, Default)]
struct Butterfly {
    score: i16,
    /// A running mean of what the move has done to the evaluation, less [`USUAL_GAIN`].
    gain: i16,
}

/// What an untried quiet move is expected to do to the evaluation, the loss of the turn included.
const USUAL_GAIN: i32 = -30;
const BUTTERFLIES: usize = 8 << 16;

type Continuations = [i16; CONTINUATION_ENTRIES + Piece::COUNT * Square::COUNT];

/// They are read all over, so they lie together on huge pages.
#[repr(C, align(0x20_0000))]
struct Tables {
    /// Correction history, by side to move and a hash: of the pawns, of each side's officers, of each
    /// of the last two moves, and of both.
    corrections: [i16; 2 * 6 * CORRECTION_SLOTS],
    /// Capture history: by piece, to-square and victim.
    noisy: [i16; Piece::COUNT * Square::COUNT * VICTIM_SLOTS],
    /// Butterfly history: by colour, from-square and to-square, and whether the enemy attacks each.
    butterflies: [Butterfly; BUTTERFLIES],
    /// Continuation history: by earlier move, then piece and to-square. Row 0 follows a pass, or nothing.
    continuations: Continuations,
}

impl Tables {
    fn new() -> Box<Self> {
        const BYTES: usize = offset_of!(Tables, continuations) + size_of::<Continuations>();
        let mut tables = Box::<Self>::new_uninit();
        // SAFETY: the first `BYTES` of the allocation hold all the fields, and any bytes may be
        // `MaybeUninit`. The fields are made of integers, so zeros initialise them.
        unsafe {
            let bytes: &mut [MaybeUninit<u8>] =
                std::slice::from_raw_parts_mut(tables.as_mut_ptr().cast(), BYTES);
            memory::prefer_huge_pages(bytes);
            bytes.fill(MaybeUninit::new(0));
            tables.assume_init()
        }
    }
}

pub(super) struct History {
    tables: Box<Tables>,
    /// So many of the continuation entries are in use.
    continuations: usize,
    /// Numbers the board's squares without gaps.
    square_slots: [u8; Square::COUNT],
    area: usize,
    /// By piece and to-square.
    contexts: Vec<Context>,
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
            tables: Tables::new(),
            continuations: (rows + 1) * row_length,
            square_slots,
            area,
            contexts: (0..row_length)
                .map(|slot| Context(((1 + slot % rows) * row_length) as u32))
                .collect(),
        }
    }

    pub(super) fn clear(&mut self) {
        let Tables { corrections, noisy, butterflies, continuations } = &mut *self.tables;
        for table in [&mut continuations[..self.continuations], noisy, corrections] {
            table.fill(0);
        }
        butterflies.fill(Butterfly::default());
    }

    #[inline(always)]
    fn slot(&self, piece: Piece, to: Square) -> usize {
        piece.index() * self.area + usize::from(self.square_slots[to.index()])
    }

    #[inline(always)]
    pub(super) fn context(&self, piece: Piece, to: Square) -> Context {
        self.contexts[self.slot(piece, to)]
    }

    /// `attacked` is what the enemy attacks.
    #[inline(always)]
    pub(super) fn quiet<const N: usize>(
        &self,
        piece: Piece,
        mv: Move,
        attacked: &Bits<N>,
    ) -> Quiet {
        let side = 2 * piece.color().index() + usize::from(attacked.contains(mv.from()));
        // A drop comes from a square of its kind's own, beyond most boards.
        let is_drop = !mv.is_plain() && mv.dropped().is_some();
        let from =
            if is_drop { Square::COUNT - 1 - piece.kind().index() } else { mv.from().index() };
        let squares = side << 16 | from << 8 | mv.to().index();
        let butterfly = 2 * squares + usize::from(attacked.contains(mv.to()));
        Quiet { butterfly: butterfly as u32, slot: self.slot(piece, mv.to()) as u32 }
    }

    #[inline(always)]
    pub(super) fn quiet_score(&self, quiet: Quiet, contexts: &Contexts) -> i32 {
        let continuation = |ago: usize| {
            i32::from(self.tables.continuations[(contexts[ago].0 + quiet.slot) as usize])
        };
        let butterfly =
            i32::from(self.tables.butterflies[quiet.butterfly as usize % BUTTERFLIES].score);
        (3 * butterfly + 2 * continuation(0) + continuation(1)) / 2
    }

    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, quiet: Quiet, contexts: &Contexts, bonus: i32) {
        nudge(&mut self.tables.butterflies[quiet.butterfly as usize % BUTTERFLIES].score, bonus);
        for context in contexts {
            if context.0 != 0 {
                nudge(&mut self.tables.continuations[(context.0 + quiet.slot) as usize], bonus);
            }
        }
    }

    /// What the move is expected to do to the mover's evaluation.
    #[inline(always)]
    pub(super) fn gain(&self, quiet: Quiet) -> i32 {
        USUAL_GAIN + i32::from(self.tables.butterflies[quiet.butterfly as usize % BUTTERFLIES].gain)
    }

    #[inline(always)]
    pub(super) fn note_gain(&mut self, quiet: Quiet, gain: i32) {
        let mean = &mut self.tables.butterflies[quiet.butterfly as usize % BUTTERFLIES].gain;
        *mean = ((i32::from(*mean) + gain.clamp(-200, 200) - USUAL_GAIN) / 2) as i16;
    }

    #[inline(always)]
    fn noisy_index(position: &Position, mv: Move) -> usize {
        let victim = position.piece_at(mv.to()).map_or(0, |victim| victim.kind().index() + 1);
        (position.mover(mv).index() * Square::COUNT + mv.to().index()) * VICTIM_SLOTS
            + victim % VICTIM_SLOTS
    }

    #[inline(always)]
    pub(super) fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.tables.noisy[Self::noisy_index(position, mv)].into()
    }

    #[inline(always)]
    pub(super) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.tables.noisy[Self::noisy_index(position, mv)], bonus);
    }

    #[inline(always)]
    fn correction_indices(position: &Position, &[last, before]: &Contexts) -> [usize; 6] {
        let side = position.side_to_move().index();
        let index = |table: usize, key: u64| {
            (table * CORRECTION_SLOTS + key as usize % CORRECTION_SLOTS) * 2 + side
        };
        let mixed = |moves: u32| u64::from(moves.wrapping_mul(0x9e37_79b9) >> 20);
        [
            index(0, position.pawn_key()),
            index(1, position.officer_key(Color::White)),
            index(2, position.officer_key(Color::Black)),
            index(3, mixed(last.0)),
            index(4, mixed(before.0)),
            index(5, mixed(last.0.wrapping_mul(0x2545_f491) ^ before.0)),
        ]
    }

    /// How much searches of similar positions have come out above their evaluation.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position, contexts: &Contexts) -> i32 {
        let [pawns, white, black, last, before, both] =
            Self::correction_indices(position, contexts);
        let entry = |index: usize| i32::from(self.tables.corrections[index]);
        let by_pieces = (entry(pawns) + entry(white) + entry(black)) * tuned().correction_weight;
        let by_moves = (entry(last) + entry(before) + entry(both)) * tuned().correction_by_moves;
        (by_pieces + by_moves) / 32_768
    }

    #[inline(always)]
    pub(super) fn correct(
        &mut self,
        position: &Position,
        contexts: &Contexts,
        error: i32,
        depth: i32,
    ) {
        let bonus = (tuned().correction_rate * error * depth).clamp(-LIMIT / 4, LIMIT / 4);
        for index in Self::correction_indices(position, contexts) {
            nudge(&mut self.tables.corrections[index], bonus);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Bitboard;
    use crate::variant::Variant;

    fn setting(name: &str, fen: &str) -> (Position, History) {
        let variant = Variant::built_in(name).unwrap();
        (Position::from_fen(&variant, fen).unwrap(), History::new(variant.rules()))
    }

    fn quiet(history: &History, position: &Position, mv: &str, attacked: Bitboard) -> Quiet {
        let mv = position.parse_move(mv).unwrap();
        history.quiet(position.piece_on(mv.from()), mv, &attacked)
    }

    #[test]
    fn a_score_approaches_its_limit_and_never_passes_it() {
        for bonus in [2000, -2000, LIMIT / 4] {
            let mut entry = 0;
            for _ in 0..200 {
                let before = entry;
                nudge(&mut entry, bonus);
                assert!(entry.abs() >= before.abs() && i32::from(entry).abs() <= LIMIT);
            }
            assert!(i32::from(entry) * bonus.signum() > LIMIT * 9 / 10);
        }
    }

    #[test]
    fn a_reward_counts_most_in_the_context_and_under_the_threats_that_earned_it() {
        let (position, mut history) = setting("chess", "4k3/8/8/8/8/8/8/R3K3 w");
        let [rewarded, other] =
            ["Ra5", "Ra6"].map(|mv| quiet(&history, &position, mv, Bitboard::EMPTY));
        let threatened = quiet(&history, &position, "Ra5", Bitboard::ALL);
        let king = position.piece_on(position.king(Color::Black));
        let [same, different] =
            [3, 4].map(|file| [history.context(king, Square::new(file, 7)), Context::default()]);
        history.reward_quiet(rewarded, &same, 1000);
        assert!(history.quiet_score(rewarded, &same) > history.quiet_score(rewarded, &different));
        assert!(history.quiet_score(rewarded, &different) > 0);
        assert_eq!(history.quiet_score(threatened, &different), 0);
        assert_eq!(history.quiet_score(other, &same), 0);
        history.clear();
        assert_eq!(history.quiet_score(rewarded, &same), 0);
    }

    #[test]
    fn the_expected_gain_follows_what_a_move_has_done() {
        let (position, mut history) = setting("chess", "4k3/8/8/8/8/8/8/R3K3 w");
        let mv = quiet(&history, &position, "Ra5", Bitboard::EMPTY);
        assert_eq!(history.gain(mv), USUAL_GAIN);
        (0..10).for_each(|_| history.note_gain(mv, 70));
        assert!((68..=70).contains(&history.gain(mv)));
    }

    #[test]
    fn captures_are_told_apart_by_their_victim() {
        let (position, mut history) = setting("chess", "4k3/8/8/n7/8/8/8/R3K3 w");
        let (elsewhere, _) = setting("chess", "4k3/8/8/q7/8/8/8/R4K2 w");
        let capture = position.parse_move("Rxa5").unwrap();
        history.reward_noisy(&position, capture, -500);
        assert_eq!([&position, &elsewhere].map(|p| history.noisy_score(p, capture)), [-500, 0]);
    }

    #[test]
    fn a_correction_follows_the_error_for_the_side_that_made_it() {
        let (white, mut history) = setting("chess", "4k3/p7/8/8/8/8/P7/R3K3 w");
        let (black, _) = setting("chess", "4k3/p7/8/8/8/8/P7/R3K3 b");
        let contexts = Contexts::default();
        (0..50).for_each(|_| history.correct(&white, &contexts, -60, 5));
        assert!(history.correction(&white, &contexts) < -30);
        assert_eq!(history.correction(&black, &contexts), 0);
    }

    #[test]
    fn every_piece_and_square_of_the_largest_game_has_a_place() {
        let variant = Variant::built_in("star14").unwrap();
        let (rules, mut history) = (variant.rules(), History::new(variant.rules()));
        for piece in
            rules.pieces.iter().flat_map(|p| Color::each(|color| Piece::new(color, p.kind)))
        {
            for to in rules.squares {
                let contexts = [history.context(piece, to); 2];
                let mv =
                    history.quiet(piece, Move::new(to, rules.squares.highest()), &Bitboard::ALL);
                history.reward_quiet(mv, &contexts, 100);
                assert!(history.quiet_score(mv, &contexts) > 0);
            }
        }
    }
}
