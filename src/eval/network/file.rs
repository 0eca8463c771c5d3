//! The network file. `docs/networks.md` has the layout.

use super::offsets::{CLASSES, SAME_SQUARE};
use super::{GameWeights, KnownGame, Network, Row, Scope, WIDTH};
use crate::board::MAX_SIDE;
use crate::files::version::Format;

/// Version 2 says how its games are won, and is written only where that is not as in chess.
pub(crate) const FORMAT: Format = Format { name: "gorgon-network", version: 2 };

impl Network {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let scope = serde_json::to_string(&self.scope).expect("a scope is plain data");
        let is_usual = self.scope.games.iter().all(|game| game.rules.is_empty());
        let format = Format { version: if is_usual { 1 } else { FORMAT.version }, ..FORMAT };
        let mut bytes = format!("{format} {scope}\n").into_bytes();
        let squares = self.games.iter().flat_map(|game| &game.squares);
        let rows = self.pairs.iter().chain(&self.outputs).chain(squares);
        let weights = rows.flat_map(|row| (0..WIDTH).map(|neuron| row.get(neuron)));
        let material = self.games.iter().flat_map(|game| game.material.as_flattened());
        bytes.extend(weights.chain(material.copied()).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (scope, mut body) = read_header(bytes)?;
        let pairs = scope.pairs() * CLASSES;
        let games = scope.games.iter().map(|g| g.square_rows() * WIDTH + 2 * g.kinds.len());
        if body.len() != 2 * ((pairs + 4 * scope.kinds.len()) * WIDTH + games.sum::<usize>()) {
            return Err("it is damaged: its length does not match its header".to_owned());
        }
        let mut number = || {
            let (first, rest) = body.split_first_chunk().expect("the length was checked");
            body = rest;
            i16::from_le_bytes(*first)
        };
        let mut rows = |count| Vec::from_iter((0..count).map(|_| Row::from_fn(|_| number())));
        let (pairs, outputs) = (rows(pairs), rows(4 * scope.kinds.len()));
        let squares = Vec::from_iter(scope.games.iter().map(|game| rows(game.square_rows())));
        let games = scope.games.iter().zip(squares).map(|(game, squares)| GameWeights {
            material: game.kinds.iter().map(|_| [number(), number()]).collect(),
            squares,
        });
        let games = games.collect();
        if pairs.chunks(CLASSES).any(|pair| pair[SAME_SQUARE] != Row::default()) {
            return Err("it is damaged: a piece has weights for seeing itself".to_owned());
        }
        Ok(Self { scope, pairs, outputs, games })
    }
}

/// The scope, and the numbers that follow it.
pub(super) fn read_header(bytes: &[u8]) -> Result<(Scope, &[u8]), String> {
    let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let (_, scope) = FORMAT.read(line).map_err(|error| error.to_string())?;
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
    match !scope.games.is_empty() && scope.games.iter().all(is_sound) {
        true => Ok((scope, body)),
        false => Err("its header is damaged: it describes no possible game".to_owned()),
    }
}
