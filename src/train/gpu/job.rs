//! Lays out what the GPU's player is sent, as the structs of `gpu/job.h`.

use std::io::{self, Write};

use rayon::prelude::*;

use super::Series;
use super::limits::{MAX_KINDS, MAX_MEN};
use super::rays::{Ray, bits};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::eval::network::WIDTH;
use crate::position::Position;
use crate::variant::{PieceRules, Wing};

const VERSION: u32 = 1;
/// Every table begins on a cache line.
const ALIGNMENT: usize = 128;
const GAME_BYTES: usize = 816;
const START_BYTES: usize = 304;

/// Offsets are 32 to a rank, counted from this one.
const OFFSETS: usize = 32 * 32;
const ORIGIN: isize = 15 * 32 + 15;

/// The least value of each tier after the first.
const TIERS: [i32; 7] = [170, 250, 420, 620, 780, 1150, 1500];
const KING_VALUE: i32 = 10_000;

/// The games are numbered through all the `series`, which must not be empty.
pub(crate) fn write(
    series: &[Series],
    (nodes, seconds): (u32, u32),
    out: &mut impl Write,
) -> io::Result<()> {
    let classes = series[0].tables.offset_classes();
    let games: Vec<Vec<u8>> = series.par_iter().map(game).collect();
    let (mut end, mut starts) = (ALIGNMENT + classes.len(), Vec::new());
    for (series, game) in series.iter().zip(&games) {
        let start = |&number| start(series.opening(number).position(), end);
        starts.par_extend(series.numbers.par_iter().map(start));
        end += game.len();
    }
    let mut head = [VERSION, nodes, seconds, starts.len() as u32].map(u32::to_le_bytes).concat();
    head.extend([ALIGNMENT, end].map(|place| (place as u64).to_le_bytes()).concat());
    head.resize(ALIGNMENT, 0);
    let mut parts =
        [&head, classes].into_iter().chain(games.iter().chain(&starts).map(Vec::as_slice));
    parts.try_for_each(|part| out.write_all(part))?;
    out.flush()
}

fn byte(square: Square) -> u8 {
    square.index() as u8
}

fn start(position: &Position, game: usize) -> Vec<u8> {
    let rules = position.rules();
    let mut unmoved = Bitboard::EMPTY;
    for color in Color::BOTH {
        rules.pieces.iter().for_each(|piece| unmoved |= position.privileged(color, piece));
        for rook in Wing::BOTH.into_iter().filter_map(|wing| position.castling_rook(color, wing)) {
            unmoved |= Bitboard::of(rook) | Bitboard::of(position.king(color));
        }
    }
    // Lanes that follow the same kind of piece stay in step.
    let mut men = Vec::from_iter(position.all_pieces());
    men.sort_by_key(|(_, piece)| (piece.color().index(), piece.index()));
    debug_assert!(men.len() <= MAX_MEN);
    let mut bytes = (game as u64).to_le_bytes().to_vec();
    bytes.extend([
        position.side_to_move().index() as u8,
        position.halfmove_clock() as u8,
        position.en_passant().map_or(0, |(_, squares)| byte(squares.lowest())),
        men.len() as u8,
    ]);
    for (square, piece) in men {
        bytes.extend([piece.index() as u8, byte(square), unmoved.contains(square).into()]);
    }
    bytes.resize(START_BYTES, 0);
    bytes
}

fn game(series: &Series) -> Vec<u8> {
    let (mut pieces, mut rays, mut reach, mut places) = (vec![], vec![], vec![], vec![]);
    for kind in &series.start.rules().pieces {
        for color in Color::BOTH {
            let piece = Piece::new(color, kind.kind);
            let value = if kind.royal { KING_VALUE } else { series.evaluator.value(piece) };
            let tier = TIERS.partition_point(|&least| least <= value) as u8;
            let [middle, end, phase] = series.tables.worth(piece);
            let first_step = (rays.len() / 8 / Square::COUNT) as i32;
            let numbers = [value, middle, end, phase, first_step];
            pieces.extend(numbers.map(|number| (number as i16).to_le_bytes()).concat());
            let push_range = kind.repulsion.map_or(0, |push| push.range);
            pieces.extend([kind.steps.len() as u8, flags(kind), push_range, tier, 0, 0]);
            reach.extend(add_rays(series, piece, tier, &mut rays).map(u32::to_le_bytes).concat());
            for square in Bitboard::ALL {
                let [view, place, row] = series.tables.standing(piece, square);
                places.extend([view, place, row, 0].map(u16::to_le_bytes).concat());
            }
        }
    }
    debug_assert!(pieces.len() <= 2 * MAX_KINDS * 16);
    let rows = series.tables.rows().map(|rows| {
        let numbers = rows.iter().flat_map(|row| (0..WIDTH).map(|neuron| row.get(neuron)));
        Vec::from_iter(numbers.flat_map(i16::to_le_bytes))
    });
    let (mut bytes, mut head) = (vec![0; GAME_BYTES], Vec::new());
    for table in [rays, reach, places].iter().chain(&rows) {
        bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
        head.extend((bytes.len() as u32).to_le_bytes());
        bytes.extend(table);
    }
    head.extend(board_rules(series).into_iter().chain(pieces));
    bytes[..head.len()].copy_from_slice(&head);
    bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
    bytes
}

fn flags(kind: &PieceRules) -> u8 {
    bits([
        kind.pawn,
        kind.royal,
        !kind.passing_moves.is_empty(),
        kind.captures_en_passant,
        kind.repulsion.is_some_and(|push| push.pushes_king),
        !kind.pawn && !kind.royal && kind.can_capture(),
    ])
}

/// Gives, for each offset, a bit for each of the piece's steps that may capture there.
fn add_rays(series: &Series, piece: Piece, tier: u8, bytes: &mut Vec<u8>) -> [u32; OFFSETS] {
    let (rules, mut reach) = (series.start.rules(), [0; OFFSETS]);
    let kind = rules.piece(piece.kind());
    for (number, step) in kind.steps.iter().enumerate() {
        for from in Bitboard::ALL {
            let ray = Ray::new(rules, (kind, piece.color()), step, from);
            bytes.extend(ray.to_bytes(piece.index() as u8, tier));
            for (files, ranks) in ray.squares.iter().map(|&to| from.vector_to(to)) {
                let offset = ORIGIN + 32 * isize::from(ranks) + isize::from(files);
                reach[offset as usize] |= u32::from(step.capture) << number;
            }
        }
    }
    reach
}

/// The fields between a game's tables and its pieces.
fn board_rules(series: &Series) -> Vec<u8> {
    let rules = series.start.rules();
    let (kinds, clock_limit) = (rules.pieces.len() as u16, rules.clock_limit as u16);
    let numbers = [series.tables.full_phase(), kinds, clock_limit, rules.ranks.into()];
    let mut bytes = numbers.map(u16::to_le_bytes).concat();
    for color in Color::BOTH {
        let first = rules.promotion.choices[color.index()].first().copied();
        let kinds = [series.best_promotion(color), first].map(Option::unwrap_or_default);
        bytes.extend(kinds.map(|kind| Piece::new(color, kind).index() as u8));
    }
    for (color, wing) in Color::BOTH.into_iter().flat_map(|color| Wing::BOTH.map(|w| (color, w))) {
        let squares = rules.castling.as_ref().and_then(|castling| {
            let (king_to, rook_to) = castling.landing(color, wing)?;
            Some([castling.rook_home[color.index()][wing.index()]?, king_to, rook_to])
        });
        bytes.extend(squares.unwrap_or_default().map(byte));
    }
    let [white, black] = rules.promotion.zone;
    let zones = |square| bits([white, black, rules.squares].map(|zone| zone.contains(square)));
    bytes.extend(Bitboard::ALL.into_iter().map(zones));
    bytes
}
