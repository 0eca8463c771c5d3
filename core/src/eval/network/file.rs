//! The network file.
//!
//! A network file begins with one line of text: `gorgon-network 4`, then a JSON object.
//!
//! - `kinds`: For each kind of piece or token: its `name`, its `moves` in one fixed spelling, and
//!   its `phase`, which is how much it makes the game a middlegame.
//! - `games`: For each game: `name`, `files`, `ranks`, `holes`, its `kinds` as places in that list,
//!   the `full_phase` of its start position, and `rules` if it is not won as chess is.
//! - `general`: `true` in a general network, whose one game is the model.
//! - `knows`, `needs`: The rules that some of its training games had, and that all had.
//!
//! A deflate stream of `i16` numbers follows, in zigzag coding, with all the low bytes first. A row
//! is 32 numbers, one for each neuron.
//!
//! - Pair rows: Viewing kind, seen kind, friend or enemy, and 119 classes of offset as `offsets.rs`
//!   numbers them, or one for a pair with a token. Those after the second are stored less the
//!   second (in 1/1024 of a neuron's range).
//! - Output rows: Kind, waiting or to move, middlegame or endgame (1/128 centipawn).
//! - Square rows: Game, its kinds, rank from home, file from the nearer edge (1/1024).
//! - Differences, if `general`: Kind and trait, as `likeness.rs` numbers them, for neurons and for
//!   material; then each pair, for attacking and for being attacked; then kind and trait of a
//!   square (1/1024, or centipawns).
//! - Material: Game, its kinds, middlegame or endgame (Centipawns).
//!
//! The last four bytes are the CRC-32 of all before them. In versions 1 to 3 the numbers are
//! uncompressed and little-endian. In versions 1 and 2 a pair has 67 classes, which do not tell a
//! piece's sides apart, and version 1 has no `rules`.

use std::ops::Range;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::inputs::is_token;
use super::offsets::{CLASSES, ELSEWHERE, SAME_SQUARE, UNSIDED, UNSIDED_CLASSES};
use super::{GameWeights, KnownGame, Network, Row, Scope, WIDTH};
use crate::board::MAX_SIDE;
use crate::files::version::Format;

/// Version 2 says how its games are won, version 3 tells a piece's two sides apart, and version 4
/// is compressed.
pub(crate) const FORMAT: Format = Format { name: "gorgon-network", version: 4 };

/// No file needs more numbers, and a header that asks for them is not believed.
const MOST_NUMBERS: usize = 1 << 26;

/// Small numbers of either sign get a high byte of zero, and all the low bytes come first.
fn compress(numbers: &[i16]) -> Vec<u8> {
    let zigzag = || numbers.iter().map(|&number| (number << 1 ^ number >> 15).to_le_bytes());
    let planes = zigzag().map(|bytes| bytes[0]).chain(zigzag().map(|bytes| bytes[1]));
    compress_to_vec(&Vec::from_iter(planes), 6)
}

/// `None` unless the `body` has so many numbers.
fn read_numbers(version: u32, body: &[u8], count: usize) -> Option<Vec<i16>> {
    if version < 4 {
        let numbers = body.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
        return (body.len() == 2 * count).then(|| numbers.collect());
    }
    let planes = decompress_to_vec_with_limit(body, 2 * count.min(MOST_NUMBERS)).ok()?;
    let (low, high) = planes.split_at(planes.len() / 2);
    let zigzag = low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high]));
    let numbers = zigzag.map(|number| (number >> 1) as i16 ^ -((number & 1) as i16));
    (planes.len() == 2 * count).then(|| numbers.collect())
}

/// Combines each of a pair's rows with its row for [`ELSEWHERE`], from which most differ little.
fn combine(rows: &mut [Row], with: impl Fn(i16, i16) -> i16) {
    if let Some((&mut any, others)) = rows.get_mut(ELSEWHERE..).and_then(<[_]>::split_first_mut) {
        for row in others {
            *row = Row::from_fn(|neuron| with(row.get(neuron), any.get(neuron)));
        }
    }
}

impl Scope {
    /// The classes of offset at which a pair can occur. A token is seen at only one.
    pub(crate) fn classes(&self, pair: usize) -> Range<usize> {
        let has_token = self.kinds_of(pair).iter().any(|&kind| is_token(&self.kinds[kind].moves));
        if has_token { ELSEWHERE..ELSEWHERE + 1 } else { 0..CLASSES }
    }
}

impl Network {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let scope = serde_json::to_string(&self.scope).expect("a scope is plain data");
        let mut bytes = format!("{FORMAT} {scope}\n").into_bytes();
        let mut pairs = self.pairs.clone();
        pairs.chunks_mut(CLASSES).for_each(|rows| combine(rows, i16::wrapping_sub));
        let pairs = pairs.chunks(CLASSES).enumerate();
        let pairs = pairs.flat_map(|(pair, rows)| &rows[self.scope.classes(pair)]);
        let squares = self.games.iter().flat_map(|game| &game.squares);
        let rows = pairs.chain(&self.outputs).chain(squares).chain(&self.differences);
        let weights = rows.flat_map(|row| (0..WIDTH).map(|neuron| row.get(neuron)));
        let material = self.games.iter().flat_map(|game| game.material.as_flattened());
        bytes.extend(compress(&Vec::from_iter(weights.chain(material.copied()))));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let header = first_line(bytes);
        let (version, scope) = read_version(header)?;
        let body = (bytes.split_last_chunk())
            .filter(|(summed, sum)| crc32fast::hash(summed) == u32::from_le_bytes(**sum))
            .and_then(|(summed, _)| summed.get(header.len() + 1..))
            .ok_or("it is damaged or cut short: its checksum is wrong")?;
        let scope = parse_scope(scope)?;
        let stored = |pair| if version < 3 { 0..UNSIDED_CLASSES } else { scope.classes(pair) };
        let pairs: usize = (0..scope.pairs()).map(|pair| stored(pair).len()).sum();
        let games = scope.games.iter().map(|g| g.square_rows() * WIDTH + 2 * g.kinds.len());
        let rows = pairs + 4 * scope.kinds.len() + scope.differences();
        let mut numbers = read_numbers(version, body, rows * WIDTH + games.sum::<usize>())
            .ok_or("it is damaged: its length does not match its header")?
            .into_iter();
        let mut number = || numbers.next().expect("the length was checked");
        let mut rows = |count| Vec::from_iter((0..count).map(|_| Row::from_fn(|_| number())));
        let mut pairs = vec![Row::default(); scope.pairs() * CLASSES];
        for (pair, own) in pairs.chunks_mut(CLASSES).enumerate() {
            let read = rows(stored(pair).len());
            match version {
                ..3 => scope.classes(pair).for_each(|class| own[class] = read[UNSIDED[class]]),
                _ => own[stored(pair)].copy_from_slice(&read),
            }
            if version >= 4 {
                combine(&mut own[stored(pair)], i16::wrapping_add);
            }
        }
        let outputs = rows(4 * scope.kinds.len());
        let squares = Vec::from_iter(scope.games.iter().map(|game| rows(game.square_rows())));
        let differences = rows(scope.differences());
        let games = scope.games.iter().zip(squares).map(|(game, squares)| GameWeights {
            material: game.kinds.iter().map(|_| [number(), number()]).collect(),
            squares,
        });
        let games = games.collect();
        if pairs.chunks(CLASSES).any(|pair| pair[SAME_SQUARE] != Row::default()) {
            return Err("it is damaged: a piece has weights for seeing itself".to_owned());
        }
        Ok(Self { scope, pairs, outputs, games, differences })
    }
}

pub(super) fn first_line(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == b'\n').next().unwrap_or_default()
}

/// What a file's first line says that it is for.
pub(super) fn read_scope(header: &[u8]) -> Result<Scope, String> {
    parse_scope(read_version(header)?.1)
}

/// The version, and the rest of the line.
fn read_version(header: &[u8]) -> Result<(u32, &[u8]), String> {
    FORMAT.read(header).map_err(|error| error.to_string())
}

fn parse_scope(json: &[u8]) -> Result<Scope, String> {
    let scope: Scope =
        serde_json::from_slice(json).map_err(|error| format!("its header is damaged: {error}"))?;
    let is_sound = |game: &KnownGame| {
        [game.files, game.ranks].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && game.kinds.is_sorted_by(|a, b| a < b)
            && game.kinds.iter().all(|&kind| kind < scope.kinds.len())
    };
    let has_its_model = || {
        let moves =
            |scope: &Scope| Vec::from_iter(scope.kinds.iter().map(|kind| kind.moves.clone()));
        let model = Scope::general(scope.family.clone());
        moves(&scope) == moves(&model) && scope.games[0].kinds == model.games[0].kinds
    };
    match !scope.games.is_empty()
        && scope.games.iter().all(is_sound)
        && (!scope.general || has_its_model())
    {
        true => Ok(scope),
        false => Err("its header is damaged: it describes no possible game".to_owned()),
    }
}
