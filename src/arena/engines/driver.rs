//! What the referee needs from a protocol.

use std::ops::RangeInclusive;

use super::connection::Connection;
use super::contestant::{Contestant, OptionValue};
use super::fault::Fault;
use super::time_control::Clock;
use crate::engine::Score;
use crate::position::{Game, Move, Position};
use crate::variant::problem::Problem;

/// What an engine made of a position, from its own side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Thought {
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

pub(crate) enum Said {
    Thought(Thought),
    Move(Move),
    Nothing,
}

/// What is learnt of an engine as it starts.
#[derive(Default)]
pub(crate) struct Introduction {
    pub(crate) name: Option<String>,
    /// Options that were meant for all engines, and that this one lacks.
    pub(crate) skipped_options: Vec<String>,
}

pub(crate) trait Driver {
    /// Makes the engine forget the last game, and waits until it is ready to play on from `game`.
    fn new_game(&mut self, connection: &mut Connection, game: &Game) -> Result<(), Fault>;

    /// The commands that start a search. The clocks are White's and Black's.
    fn go(&mut self, game: &Game, clocks: &[Clock; 2]) -> String;

    /// Reads one line of an engine that is thinking about `position`.
    fn hear(&mut self, line: &str, position: &Position) -> Result<Said, Fault>;

    /// A command that a healthy engine answers even while it thinks.
    fn probe(&self) -> Option<&'static str>;

    /// Tells the engine the result, and says whether it can play another game.
    fn end_game(&mut self, connection: &Connection, result: &str) -> bool;
}

/// An option as an engine declares it.
#[derive(Default)]
pub(crate) struct Declared {
    pub(crate) name: String,
    pub(crate) range: Option<RangeInclusive<i64>>,
    pub(crate) is_check: bool,
    pub(crate) choices: Vec<String>,
}

impl Declared {
    pub(crate) fn find<'a>(all: &'a [Self], name: &str) -> Option<&'a Self> {
        all.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Engines ignore a bad value in silence, which would spoil a test unnoticed.
    fn check(&self, value: &str) -> Result<(), Fault> {
        let wanted = match &self.range {
            Some(range) if !value.parse().is_ok_and(|number| range.contains(&number)) => {
                format!("a number from {} to {}", range.start(), range.end())
            }
            None if self.is_check && !matches!(value, "true" | "false") => "true or false".into(),
            _ => return Ok(()),
        };
        Err(Fault::Unfit(format!("needs {wanted} for the option {}, not \"{value}\"", self.name)))
    }
}

impl Introduction {
    /// The user's options, each with the engine's declaration of it.
    pub(crate) fn match_options<'a>(
        &mut self,
        engine: &'a Contestant,
        declared: &'a [Declared],
    ) -> Result<Vec<(&'a Declared, &'a str)>, Fault> {
        let mut matched = Vec::new();
        for OptionValue { name, value, required } in &engine.options {
            match Declared::find(declared, name) {
                Some(option) => {
                    option.check(value)?;
                    matched.push((option, value.as_str()));
                }
                None if *required => {
                    let mut problem = Problem::new(format!("has no option \"{name}\""));
                    if !declared.is_empty() {
                        problem = problem.suggest(name, declared.iter().map(|o| o.name.as_str()));
                    }
                    return Err(Fault::Unfit(problem.to_string()));
                }
                None => self.skipped_options.push(name.clone()),
            }
        }
        Ok(matched)
    }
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
