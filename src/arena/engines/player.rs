//! A running engine, whatever its protocol.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::connection::{Connection, Line, Switchboard};
use super::contestant::{Contestant, Protocol, Restart};
use super::driver::{Driver, Introduction, Said};
use super::fault::Fault;
use super::options::{game_name, judge_search};
use super::thought::Thought;
use super::time_control::Clock;
use super::uci::Uci;
use super::xboard::XBoard;
use gorgon_core::board::Color;
use gorgon_core::position::{Game, Move};
use gorgon_core::variant::Variant;

/// With no clock, a move may take this many times the patience that a simple question gets.
const PATIENCES_PER_MOVE: u32 = 40;

/// The limit of the search that shows whether an engine keeps `nodes=`.
const TRIAL_NODES: u64 = 100;

/// How an engine came by its move.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) thought: Thought,
    pub(crate) time: Duration,
}

pub(crate) struct Player<'a> {
    engine: &'a Contestant,
    connection: Connection,
    driver: Box<dyn Driver>,
    pub(crate) introduction: Introduction,
}

impl<'a> Player<'a> {
    pub(crate) fn start(
        engine: &'a Contestant,
        variant: &Variant,
        switchboard: &Arc<Switchboard>,
    ) -> Result<Self, Fault> {
        let mut connection = Connection::open(engine, switchboard)
            .map_err(|error| Fault::Unstartable(error.to_string()))?;
        engine.first_lines.iter().for_each(|line| connection.send(line));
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
        Ok(Self { engine, connection, driver, introduction })
    }

    pub(crate) fn new_game(&mut self, game: &Game) -> Result<(), Fault> {
        self.driver.new_game(&mut self.connection, game)
    }

    /// Finds out whether the engine took its options, and leaves it fit for no game. Each is sent
    /// again now that the game is chosen, since a network, say, fits one game and not another.
    pub(crate) fn check_options(&mut self, game: &Game) -> Result<(), Fault> {
        self.new_game(game)?;
        let name = game_name(self.engine, game.start().variant().name())?;
        let Introduction { settings, warnings, .. } = &mut self.introduction;
        for setting in settings.iter() {
            let answer = self.driver.answer_to(&mut self.connection, &setting.command)?;
            warnings.extend(setting.judge(&answer, self.engine, name)?);
        }
        if settings.is_empty() {
            return Ok(());
        }
        // Some engines open their files only when they first search.
        self.connection.ask(&self.driver.glance());
        let deadline = Instant::now() + self.connection.patience;
        while let Some(line) = self.connection.next_line(deadline)? {
            judge_search(&line.text)?;
            let said = self.driver.hear(&line.text, game.position());
            if matches!(said, Ok(Said::Move(_)) | Err(_)) {
                break;
            }
        }
        Ok(())
    }

    /// Finds out whether the engine keeps its limit on nodes, as far as it reports them.
    pub(crate) fn check_nodes(&mut self, game: &Game) -> Result<(), Fault> {
        let Some(limit) = self.engine.nodes else { return Ok(()) };
        let ignores = |searched: u64, asked: u64| {
            Err(Fault::IgnoresNodes(format!("asked for {asked}, it searched {searched}")))
        };
        let most = self.engine.most_nodes_for(limit.max(TRIAL_NODES));
        let (least, has_moved) = self.search_nodes(game, TRIAL_NODES, most)?;
        if least > most {
            return ignores(least, TRIAL_NODES);
        } else if !has_moved {
            return Err(Fault::IgnoresNodes(format!("asked for {TRIAL_NODES}, it does not stop")));
        } else if least <= self.engine.most_nodes_for(TRIAL_NODES) || self.engine.depth.is_some() {
            return Ok(());
        }
        // Either it counts in large steps, or it goes by the time whatever it is asked for.
        let (asked, enough) = (least.saturating_mul(32), least.saturating_mul(8));
        match self.search_nodes(game, asked, enough)? {
            (searched, true) if searched < enough => ignores(searched, asked),
            _ => Ok(()),
        }
    }

    /// The nodes that a search reports, and whether it ended before it had reported over `enough`.
    fn search_nodes(&mut self, game: &Game, nodes: u64, enough: u64) -> Result<(u64, bool), Fault> {
        self.new_game(game)?;
        self.connection.ask(&self.driver.go_nodes(nodes));
        let (deadline, mut searched) = (Instant::now() + self.connection.patience, 0);
        while searched <= enough
            && let Some(line) = self.connection.next_line(deadline)?
        {
            match self.driver.hear(&line.text, game.position()) {
                Ok(Said::Thought(thought)) => searched = thought.nodes().unwrap_or(searched),
                Ok(Said::Nothing) => {}
                // A bad move is for a game to judge.
                Ok(Said::Move(_)) | Err(_) => return Ok((searched, true)),
            }
        }
        Ok((searched, false))
    }

    /// A legal move, made in time.
    pub(crate) fn choose_move(
        &mut self,
        game: &Game,
        clocks: &[Clock; 2],
    ) -> Result<(Move, Effort), Fault> {
        let commands = self.driver.go(&mut self.connection, game, clocks)?;
        let side = game.position().side_to_move();
        let allowed = clocks[side.index()].allowed(self.engine.time_margin);
        let (started, mut thought) = (Instant::now(), Thought::default());
        self.connection.ask(&commands);
        loop {
            let line = match allowed {
                Some(time) => {
                    (self.connection.next_line(started + time)?).ok_or(Fault::OutOfTime)?
                }
                None => self.next_line_without_clock(started)?,
            };
            match self.driver.hear(&line.text, game.position())? {
                Said::Move(mv) => return Ok((mv, Effort { thought, time: line.at - started })),
                Said::Thought(mut latest) => {
                    if self.engine.scores_for_white && side == Color::Black {
                        latest.turn_round();
                    }
                    thought.update(latest);
                }
                Said::Nothing => {}
            }
        }
    }

    /// Follows its own move, in a game that goes on.
    pub(crate) fn ponder(&mut self, game: &Game, clocks: &[Clock; 2]) {
        self.driver.ponder(&mut self.connection, game, clocks);
    }

    /// Says whether this process is to play another game.
    pub(crate) fn end_game(&mut self, result: &str) -> bool {
        self.driver.end_game(&mut self.connection, result).is_ok()
            && match self.engine.restart {
                Restart::Auto => self.driver.is_reusable(),
                Restart::On => false,
                Restart::Off => true,
            }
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
