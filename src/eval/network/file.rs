//! The network file. `docs/networks.md` has the layout.

use std::ops::Range;

use super::inputs::is_token;
use super::offsets::{CLASSES, ELSEWHERE, SAME_SQUARE, UNSIDED, UNSIDED_CLASSES};
use super::{GameWeights, KnownGame, Network, Row, Scope, WIDTH};
use crate::board::MAX_SIDE;
use crate::files::version::Format;

/// Version 2 says how its games are won, and version 3 tells a piece's two sides apart.
pub(crate) const FORMAT: Format = Format { name: "gorgon-network", version: 3 };

impl Scope {
    /// The classes of offset at which a pair can occur. A token is seen at only one.
    fn classes(&self, pair: usize) -> Range<usize> {
        let kinds = [pair / 2 / self.kinds.len(), pair / 2 % self.kinds.len()];
        let has_token = kinds.iter().any(|&kind| is_token(&self.kinds[kind].moves));
        if has_token { ELSEWHERE..ELSEWHERE + 1 } else { 0..CLASSES }
    }
}

impl Network {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let scope = serde_json::to_string(&self.scope).expect("a scope is plain data");
        let mut bytes = format!("{FORMAT} {scope}\n").into_bytes();
        let pairs = self.pairs.chunks(CLASSES).enumerate();
        let pairs = pairs.flat_map(|(pair, rows)| &rows[self.scope.classes(pair)]);
        let squares = self.games.iter().flat_map(|game| &game.squares);
        let rows = pairs.chain(&self.outputs).chain(squares).chain(&self.differences);
        let weights = rows.flat_map(|row| (0..WIDTH).map(|neuron| row.get(neuron)));
        let material = self.games.iter().flat_map(|game| game.material.as_flattened());
        bytes.extend(weights.chain(material.copied()).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (version, scope, mut body) = read_header(bytes)?;
        let stored = |pair| if version < 3 { 0..UNSIDED_CLASSES } else { scope.classes(pair) };
        let pairs: usize = (0..scope.pairs()).map(|pair| stored(pair).len()).sum();
        let games = scope.games.iter().map(|g| g.square_rows() * WIDTH + 2 * g.kinds.len());
        if body.len()
            != 2 * ((pairs + 4 * scope.kinds.len() + scope.differences()) * WIDTH
                + games.sum::<usize>())
        {
            return Err("it is damaged: its length does not match its header".to_owned());
        }
        let mut number = || {
            let (first, rest) = body.split_first_chunk().expect("the length was checked");
            body = rest;
            i16::from_le_bytes(*first)
        };
        let mut rows = |count| Vec::from_iter((0..count).map(|_| Row::from_fn(|_| number())));
        let mut pairs = vec![Row::default(); scope.pairs() * CLASSES];
        for (pair, own) in pairs.chunks_mut(CLASSES).enumerate() {
            let read = rows(stored(pair).len());
            match version {
                ..3 => scope.classes(pair).for_each(|class| own[class] = read[UNSIDED[class]]),
                _ => own[stored(pair)].copy_from_slice(&read),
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

/// The version, the scope, and the numbers that follow it.
pub(super) fn read_header(bytes: &[u8]) -> Result<(u32, Scope, &[u8]), String> {
    let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let (version, scope) = FORMAT.read(line).map_err(|error| error.to_string())?;
    let body = (bytes.split_last_chunk())
        .filter(|(summed, sum)| crc32fast::hash(summed) == u32::from_le_bytes(**sum))
        .and_then(|(summed, _)| summed.get(line.len() + 1..))
        .ok_or("it is damaged or cut short: its checksum is wrong")?;
    let scope: Scope =
        serde_json::from_slice(scope).map_err(|error| format!("its header is damaged: {error}"))?;
    let is_sound = |game: &KnownGame| {
        [game.files, game.ranks].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && game.kinds.is_sorted_by(|a, b| a < b)
            && game.kinds.iter().all(|&kind| kind < scope.kinds.len())
    };
    let has_its_model = || {
        let moves =
            |scope: &Scope| Vec::from_iter(scope.kinds.iter().map(|kind| kind.moves.clone()));
        let model = Scope::general();
        moves(&scope) == moves(&model) && scope.games[0].kinds == model.games[0].kinds
    };
    match !scope.games.is_empty()
        && scope.games.iter().all(is_sound)
        && (!scope.general || has_its_model())
    {
        true => Ok((version, scope, body)),
        false => Err("its header is damaged: it describes no possible game".to_owned()),
    }
}
