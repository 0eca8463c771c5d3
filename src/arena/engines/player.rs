//! A running engine, whatever its protocol.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::connection::{Connection, Line, Switchboard};
use super::contestant::{Contestant, Protocol};
use super::driver::{Driver, Introduction, Said, Thought};
use super::fault::Fault;
use super::time_control::Clock;
use super::uci::Uci;
use super::xboard::XBoard;
use crate::position::{Game, Move};
use crate::variant::Variant;

/// With no clock, a move may take this many times the patience that a simple question gets.
const PATIENCES_PER_MOVE: u32 = 40;

/// How an engine came by its move.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) thought: Option<Thought>,
    pub(crate) time: Duration,
}

pub(crate) struct Player {
    connection: Connection,
    driver: Box<dyn Driver>,
    time_margin: Duration,
    pub(crate) introduction: Introduction,
}

impl Player {
    pub(crate) fn start(
        engine: &Contestant,
        variant: &Variant,
        switchboard: &Arc<Switchboard>,
    ) -> Result<Self, Fault> {
        let mut connection = Connection::open(engine, switchboard)
            .map_err(|error| Fault::Unstartable(error.to_string()))?;
        let (driver, introduction): (Box<dyn Driver>, _) = match engine.protocol {
            Protocol::Uci => {
                let (driver, introduction) = Uci::greet(&mut connection, engine, variant)?;
                (Box::new(driver), introduction)
            }
            Protocol::XBoard => {
                let (driver, introduction) = XBoard::greet(&mut connection, engine, variant)?;
                (Box::new(driver), introduction)
            }
        };
        Ok(Self { connection, driver, time_margin: engine.time_margin, introduction })
    }

    pub(crate) fn new_game(&mut self, game: &Game) -> Result<(), Fault> {
        self.driver.new_game(&mut self.connection, game)
    }

    /// A legal move, made in time.
    pub(crate) fn choose_move(
        &mut self,
        game: &Game,
        clocks: &[Clock; 2],
    ) -> Result<(Move, Effort), Fault> {
        let commands = self.driver.go(game, clocks);
        let allowed = clocks[game.position().side_to_move().index()].remaining;
        let (started, mut thought) = (Instant::now(), None);
        self.connection.ask(&commands);
        loop {
            let line = match allowed {
                Some(time) => (self.connection.next_line(started + time + self.time_margin)?)
                    .ok_or(Fault::OutOfTime)?,
                None => self.next_line_without_clock(started)?,
            };
            match self.driver.hear(&line.text, game.position())? {
                Said::Move(mv) => return Ok((mv, Effort { thought, time: line.at - started })),
                Said::Thought(latest) => thought = Some(latest),
                Said::Nothing => {}
            }
        }
    }

    /// Says whether the engine can play another game.
    pub(crate) fn end_game(&mut self, result: &str) -> bool {
        self.driver.end_game(&self.connection, result)
    }

    pub(crate) fn quit(self) {
        self.connection.close();
    }

    /// With no flag to fall, an engine hangs if it stays silent even when probed, or never moves.
    fn next_line_without_clock(&mut self, started: Instant) -> Result<Line, Fault> {
        let patience = self.connection.patience;
        let deadline = || (Instant::now() + patience).min(started + patience * PATIENCES_PER_MOVE);
        if let Some(line) = self.connection.next_line(deadline())? {
            return Ok(line);
        }
        if let Some(probe) = self.driver.probe() {
            self.connection.send(probe);
        }
        self.connection.next_line(deadline())?.ok_or(Fault::Hung)
    }
}
