//! Reading and writing games. A program can make no [`PgnGame`] that would not read back.

use std::io::{self, BufRead};

use crate::catalog::{Catalog, DEFAULT_VARIANT};
use crate::notation::excerpt;
use crate::notation::pgn::{
    DEFINITION_TAG, GameResult, PgnGame, RULES_TAG, Reader, Record, Variation,
};
use crate::position::{Game, IllegalMove, Position};

/// The tags that follow from a game's start position.
const DERIVED_TAGS: [&str; 5] = ["Variant", RULES_TAG, DEFINITION_TAG, "SetUp", "FEN"];

/// Why PGN cannot be read or changed.
///
/// ```
/// # use gorgon_core::*;
/// let game = PgnReader::new("1. e5 *".as_bytes()).next().unwrap();
/// assert!(matches!(game, Err(PgnError::Game(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PgnError {
    /// The input failed. No more games follow.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One game is wrong; the message gives its number and line. The next can still be read.
    #[error("{0}")]
    Game(String),
    /// A tag cannot be set.
    #[error("{0}")]
    Tag(String),
}

/// The games of a PGN stream, in any usual text encoding, one at a time.
///
/// A game with no `Variant` tag is chess, and one that carries its rules is played by those. An
/// illegal move in the main line is an error; one in a variation turns the rest of that variation
/// into a comment.
///
/// ```
/// # use gorgon_core::*;
///
/// let pgn = "[Variant \"stheno\"]\n\n1. e4 {Central.} (1. d4) e5 *";
/// for game in PgnReader::new(pgn.as_bytes()) {
///     let game = game?;
///     assert_eq!(game.mainline().plies[0].comments, ["Central."]);
///     assert_eq!(game.game().moves().len(), 2);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PgnReader<R> {
    /// `None` once the input has failed.
    records: Option<Reader<R>>,
    catalog: Catalog,
}

impl<R: BufRead> PgnReader<R> {
    /// Reads games of the built-in variants.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(PgnReader::new("1. e4 1-0\n\n1. d4 0-1".as_bytes()).count(), 2);
    /// ```
    pub fn new(input: R) -> Self {
        Self::with_catalog(input, Catalog::new())
    }

    /// Looks the `Variant` tag up in `catalog`.
    ///
    /// ```no_run
    /// # use gorgon_core::*;
    /// let mut catalog = Catalog::new();
    /// catalog.add_path("my-game.toml")?;
    /// let games = PgnReader::with_catalog(std::io::stdin().lock(), catalog);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_catalog(input: R, catalog: Catalog) -> Self {
        Self { records: Some(Reader::new(input)), catalog }
    }

    fn parse(&self, record: &Record) -> Result<PgnGame, PgnError> {
        let default = self.catalog.get(DEFAULT_VARIANT).map_err(|error| record.error(error));
        let game = default.and_then(|chess| record.parse(&chess, &|name| self.catalog.get(name)));
        game.map_err(|error| PgnError::Game(error.to_string()))
    }
}

impl<R: BufRead> Iterator for PgnReader<R> {
    type Item = Result<PgnGame, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.records.as_mut()?.next()?.inspect_err(|_| self.records = None);
        Some(record.map_err(PgnError::Io).and_then(|record| self.parse(&record)))
    }
}

/// A game with no annotations. It has a result if the rules have ended it.
impl From<&Game> for PgnGame {
    fn from(game: &Game) -> Self {
        let mut pgn = Self::new(game);
        let changes = game.start().variant().changes();
        if !changes.is_empty() {
            pgn.tags.set(RULES_TAG, changes);
        }
        pgn
    }
}

impl PgnGame {
    /// The position before the first move.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
    /// assert_eq!(pgn.start().variant().name(), "chess");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves, with their comments and variations.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
    /// assert_eq!(pgn.start().san(pgn.mainline().plies[0].mv), "e4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mainline(&self) -> &Variation {
        &self.mainline
    }

    /// Replaces the moves, unless one of them, in any variation, is illegal.
    ///
    /// ```
    /// # use gorgon_core::*;
    ///
    /// let start = Position::start(&Variant::built_in("chess")?);
    /// let mut line = Variation::of(&[start.parse_move("f3")?]);
    /// line.plies[0].nags.push(2);
    /// line.plies[0].variations.push(Variation::of(&[start.parse_move("e4")?]));
    /// let mut pgn = PgnGame::from(&Game::new(start));
    /// pgn.set_mainline(line)?;
    /// assert!(pgn.to_string().contains("1. f3 $2 (1. e4) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_mainline(&mut self, mainline: Variation) -> Result<(), IllegalMove> {
        check(&mainline, self.start.clone())?;
        self.mainline = mainline;
        Ok(())
    }

    /// The result that was recorded, which the rules need not have brought about.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
    /// assert_eq!(pgn.result(), GameResult::Win(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// Records a result, such as that of a resignation.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let mut pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
    /// pgn.set_result(GameResult::Draw);
    /// assert_eq!(pgn.tag("Result"), Some("1/2-1/2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
        self.tags.set("Result", result.to_string());
    }

    /// The names and values of the tags that were read or set, in order.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
    /// assert_eq!(pgn.tags().next(), Some(("Event", "Club")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// The value of a tag, whose name may be in any letter case.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
    /// assert_eq!(pgn.tag("event"), Some("Club"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Adds a tag or replaces its value. `Variant`, `VariantRules`, `VariantDefinition`, `SetUp`
    /// and `FEN` follow from the start position, and are refused.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let mut pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
    /// pgn.set_tag("White", "Gorgon")?;
    /// assert!(pgn.set_tag("Variant", "stheno").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), PgnError> {
        let refusal = |cause| PgnError::Tag(format!("the tag \"{}\" {cause}", excerpt(name)));
        let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_word {
            return Err(refusal("needs a name of letters, digits and _"));
        } else if DERIVED_TAGS.iter().any(|derived| derived.eq_ignore_ascii_case(name)) {
            return Err(refusal("follows from the start position"));
        } else if name.eq_ignore_ascii_case("Result") {
            let result = GameResult::parse(value);
            self.set_result(result.ok_or_else(|| refusal("must be 1-0, 0-1, 1/2-1/2 or *"))?);
        } else {
            self.tags.set(name, value);
        }
        Ok(())
    }
}

fn check(line: &Variation, mut position: Position) -> Result<(), IllegalMove> {
    line.plies.iter().try_for_each(|ply| {
        ply.variations.iter().try_for_each(|other| check(other, position.clone()))?;
        position.play(ply.mv)
    })
}
