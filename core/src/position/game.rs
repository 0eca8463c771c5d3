//! A position with the moves that led to it.

use std::fmt;

use super::{IllegalMove, Move, Outcome, Past, Position, Undo};

/// A start position and the moves played from it.
///
/// ```
/// # use gorgon_core::*;
/// let mut game = Game::new(Position::start(&Variant::built_in("chess")?));
/// for text in ["f3", "e5", "g4", "Qh4#"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    undos: Vec<Undo>,
    /// The key of the position before each move.
    keys: Vec<u64>,
}

impl Game {
    /// A game that begins at `start`.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let game = Game::new(Position::start(&Variant::built_in("stheno")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(start: Position) -> Self {
        let (moves, undos, keys) = Default::default();
        Self { position: start.clone(), start, moves, undos, keys }
    }

    /// The position before the first move.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// assert_eq!(game.start().fen(), game.start().variant().start_fen());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// println!("{}", game.position().fen());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// assert!(game.moves().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a legal move. Play may go on past a draw, as it does where nobody claims it.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let mut game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// game.play(game.position().parse_move("e4")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let key = self.position.key();
        self.undos.push(self.position.try_make(mv)?);
        self.keys.push(key);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let mut game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// let mv = game.position().parse_move("e4")?;
    /// game.play(mv)?;
    /// assert_eq!((game.undo(), game.undo()), (Some(mv), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let (mv, undo) = self.moves.pop().zip(self.undos.pop())?;
        self.keys.pop();
        self.position.unmake(&undo);
        Some(mv)
    }

    /// How the game ends in the current position, or `None` if it goes on.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// assert_eq!(game.outcome(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome(Past { keys: &self.keys, searched: 0 })
    }

    /// The keys of the earlier positions that could still occur again, oldest first.
    pub(crate) fn repeatable_keys(&self) -> &[u64] {
        &self.keys[self.keys.len().saturating_sub(self.position.reversible_plies())..]
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("start", &self.start).field("moves", &self.moves).finish()
    }
}
