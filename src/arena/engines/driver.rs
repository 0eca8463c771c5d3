//! What the referee needs from a protocol.

use super::connection::Connection;
use super::fault::Fault;
use super::options::Setting;
use super::thought::Thought;
use super::time_control::Clock;
use gorgon_core::position::{Game, Move, Position};

pub(crate) enum Said {
    Thought(Thought),
    Move(Move),
    Nothing,
}

/// What is learnt of an engine as it starts.
#[derive(Default)]
pub(crate) struct Introduction {
    pub(crate) name: Option<String>,
    /// Each reads on from the engine's name.
    pub(crate) warnings: Vec<String>,
    /// The user's options as they were sent.
    pub(super) settings: Vec<Setting>,
}

pub(crate) trait Driver {
    /// Makes the engine forget the last game, and waits until it is ready to play on from `game`.
    fn new_game(&mut self, connection: &mut Connection, game: &Game) -> Result<(), Fault>;

    /// The commands that start a search, or turn pondering into one. The clocks are White's and
    /// Black's.
    fn go(
        &mut self,
        connection: &mut Connection,
        game: &Game,
        clocks: &[Clock; 2],
    ) -> Result<String, Fault>;

    /// Lets the engine think on, after its own move, unless it does that by itself.
    fn ponder(&mut self, _: &mut Connection, _: &Game, _: &[Clock; 2]) {}

    /// Reads one line of an engine that is thinking about `position`.
    fn hear(&mut self, line: &str, position: &Position) -> Result<Said, Fault>;

    /// A command that a healthy engine answers even while it thinks.
    fn probe(&self) -> Option<&'static str>;

    /// Tells the engine that the game is over.
    fn end_game(&mut self, connection: &mut Connection, result: &str) -> Result<(), Fault>;

    /// Whether it can play another game without a restart.
    fn is_reusable(&self) -> bool;

    /// Sends a command, and returns all that the engine says to it, if the protocol can tell.
    fn answer_to(
        &mut self,
        connection: &mut Connection,
        command: &str,
    ) -> Result<Vec<String>, Fault>;

    /// The commands for the briefest of searches.
    fn glance(&self) -> String;

    /// The commands for a search of a new game's first position, limited to so many nodes.
    fn go_nodes(&self, nodes: u64) -> String;
}

pub(crate) fn unknown_variant(name: &str) -> Fault {
    Fault::Unfit(format!(
        "does not play \"{name}\" (give its name for the game with variant=, \
         or a file that defines it with option.VariantPath=)"
    ))
}

/// Whether an engine that knows the game knows this position without being told.
pub(crate) fn is_usual_start(position: &Position) -> bool {
    !position.rules().is_chess960() && position.fen() == Position::start(position.variant()).fen()
}
