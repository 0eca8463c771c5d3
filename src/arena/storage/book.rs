//! An opening book, read from EPD or PGN.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::twister::Twister;
use gorgon_core::notation::{epd, pgn};
use gorgon_core::order::OrderBy;
use gorgon_core::position::{Game, Move, Position};
use gorgon_core::self_play::stable_hash;
use gorgon_core::variant::Variant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BookFormat {
    Epd,
    Pgn,
}

pub(crate) struct BookSettings {
    pub(crate) path: PathBuf,
    /// Told from the contents if not given.
    pub(crate) format: Option<BookFormat>,
    pub(crate) random_order: bool,
    pub(crate) plies: usize,
    /// The first opening to play, from 1.
    pub(crate) start: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    AsWritten,
    Shuffled,
    /// As Gorgon 0.1.0 shuffled it.
    FormerlyShuffled,
}

impl BookSettings {
    /// The orders that a tournament with these settings can have. A new one takes the first.
    pub(crate) fn orders(&self) -> &'static [Order] {
        match self.random_order {
            true => &[Order::Shuffled, Order::FormerlyShuffled],
            false => &[Order::AsWritten],
        }
    }
}

/// Positions are large and books hold millions, so each is kept as its FEN.
struct Opening {
    fen: String,
    moves: Vec<Move>,
}

pub(crate) struct Book {
    variant: Variant,
    /// Never empty.
    openings: Vec<Opening>,
    start: usize,
    pub(crate) content_hash: u64,
}

impl Book {
    /// Checks every opening, so that a bad one cannot stop a tournament half-way.
    pub(crate) fn load(settings: &BookSettings, variant: &Variant) -> Result<Self> {
        let bytes = std::fs::read(&settings.path)?;
        let is_epd = settings
            .format
            .map_or_else(|| epd::looks_like_epd(&bytes), |format| format == BookFormat::Epd);
        let openings = if is_epd {
            read_epd(&bytes, variant)
        } else {
            read_pgn(&bytes, variant, settings.plies)
        }?;
        let (count, start) = (openings.len(), settings.start);
        ensure!(count > 0, "it holds no openings");
        ensure!(start <= count, "start={start}, but it holds only {count} openings");
        Ok(Self { variant: variant.clone(), openings, start, content_hash: stable_hash(&bytes) })
    }

    /// Puts the openings in the order of play.
    pub(crate) fn arrange(&mut self, order: Order, seed: u64) {
        match order {
            Order::AsWritten => {}
            Order::Shuffled => Twister::new((seed ^ seed >> 32) as u32).shuffle(&mut self.openings),
            Order::FormerlyShuffled => {
                let mut random = fastrand::Rng::with_seed(seed);
                self.openings.order_by(|_| random.u64(..));
            }
        }
        self.openings.rotate_left(self.start - 1);
    }

    pub(crate) fn len(&self) -> u64 {
        self.openings.len() as u64
    }

    /// After the last opening the book starts again.
    pub(crate) fn opening(&self, number: u64) -> Game {
        let Opening { fen, moves } = &self.openings[(number % self.len()) as usize];
        let start = Position::from_fen(&self.variant, fen).expect("checked on loading");
        let mut game = Game::new(start);
        moves.iter().try_for_each(|&mv| game.play(mv)).expect("checked on loading");
        game
    }
}

impl Opening {
    fn of(game: &Game) -> Result<Self> {
        match game.outcome() {
            Some(outcome) => anyhow::bail!("the opening ends the game: {outcome}"),
            None => Ok(Self { fen: game.start().fen(), moves: game.moves().to_vec() }),
        }
    }
}

fn read_epd(bytes: &[u8], variant: &Variant) -> Result<Vec<Opening>> {
    let read = |entry: std::io::Result<(usize, epd::Epd)>| {
        let (line, epd) = entry?;
        let opening = || Opening::of(&Game::new(epd.position(variant)?));
        opening().with_context(|| format!("line {line}"))
    };
    epd::read(Box::new(bytes)).map(read).collect()
}

fn read_pgn(bytes: &[u8], variant: &Variant, plies: usize) -> Result<Vec<Opening>> {
    let names = [variant.name(), pgn::pgn_name(variant)];
    let by_name = |name: &str| match names.iter().any(|ours| ours.eq_ignore_ascii_case(name)) {
        true => Ok(variant.clone()),
        false => Variant::built_in(name),
    };
    let read = |record: std::io::Result<pgn::Record>| {
        let record = record?.without_rules();
        let mut game = record.parse(variant, &by_name)?;
        let (theirs, ours) = (game.start.variant(), variant.name());
        let mismatch = || record.error(format!("its game is {}, not {ours}", theirs.name()));
        ensure!(theirs.is(variant), mismatch());
        game.mainline.plies.truncate(plies);
        Ok(Opening::of(&game.game()).map_err(|cause| record.error(cause))?)
    };
    pgn::Records::new(bytes).map(read).collect()
}
