//! Plays games between engines, and keeps the engines running from one game to the next.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use crate::arena::engines::connection::Switchboard;
use crate::arena::engines::fault::Fault;
use crate::arena::engines::player::{Effort, Player};
use crate::arena::engines::time_control::Clock;
use crate::arena::settings::Settings;
use crate::board::Color;
use crate::notation::pgn::GameResult;
use crate::position::{Game, Outcome};
use crate::self_play::adjudication::{Adjudicator, Ruling};

pub(crate) enum Ending {
    Rules(Outcome),
    Adjudicated(Ruling),
    Forfeit(Color, Fault),
    /// This side's flag fell, but the other could never win.
    DrawnOnTime(Color),
}

impl Ending {
    pub(crate) fn winner(&self) -> Option<Color> {
        match *self {
            Self::Rules(outcome) => outcome.winner(),
            Self::Adjudicated(ruling) => ruling.winner(),
            Self::Forfeit(loser, _) => Some(!loser),
            Self::DrawnOnTime(_) => None,
        }
    }

    pub(crate) fn result(&self) -> GameResult {
        self.winner().map_or(GameResult::Draw, GameResult::Win)
    }

    /// The value of PGN's `Termination` tag.
    pub(crate) fn termination(&self) -> &'static str {
        match self {
            Self::Rules(_) => "normal",
            Self::Adjudicated(_) => "adjudication",
            Self::Forfeit(_, fault) => fault.termination(),
            Self::DrawnOnTime(_) => Fault::OutOfTime.termination(),
        }
    }

    pub(crate) fn reason(&self) -> String {
        match self {
            Self::Rules(outcome) => outcome.to_string(),
            Self::Adjudicated(Ruling::Win(winner)) => format!("{winner} wins by adjudication"),
            Self::Adjudicated(Ruling::Draw) => "Draw by adjudication".to_owned(),
            Self::Adjudicated(Ruling::TooLong) => "Draw by adjudication: move limit".to_owned(),
            Self::DrawnOnTime(side) => {
                format!("{side} runs out of time, but {} cannot win", !*side)
            }
            // It may quote the engine, and goes into comments, tags and terminals.
            Self::Forfeit(loser, fault) => format!("{loser} {fault}")
                .replace(|c: char| c.is_control() || matches!(c, '{' | '}'), ""),
        }
    }

    /// The result with its reason, as Cute Chess prints it and XBoard sends it.
    pub(crate) fn announcement(&self) -> String {
        format!("{} {{{}}}", self.result(), self.reason())
    }
}

pub(crate) struct Played {
    pub(crate) game: Game,
    /// For each move after the opening, with the mover's clock after it.
    pub(crate) efforts: Vec<(Effort, Clock)>,
    pub(crate) ending: Ending,
}

impl Played {
    pub(crate) fn was_interrupted(&self) -> bool {
        matches!(self.ending, Ending::Forfeit(_, Fault::Interrupted))
    }
}

pub(crate) struct Referee<'a> {
    settings: &'a Settings,
    switchboard: &'a Arc<Switchboard>,
    /// The running engines, by their place in the settings.
    players: HashMap<usize, Player<'a>>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(settings: &'a Settings, switchboard: &'a Arc<Switchboard>) -> Self {
        Self { settings, switchboard, players: HashMap::new() }
    }

    /// Plays on from `game`, with `seats[0]` as White.
    pub(crate) fn play(&mut self, seats: [usize; 2], mut game: Game) -> Played {
        self.players.extract_if(|seat, _| !seats.contains(seat)).for_each(|(_, idle)| idle.quit());
        let mut efforts = Vec::new();
        let ending = self.play_out(seats, &mut game, &mut efforts);
        if let Ending::Forfeit(loser, _) | Ending::DrawnOnTime(loser) = ending {
            // Nothing is known of its state, so its next game gets a new process.
            self.players.remove(&seats[loser.index()]);
        }
        let result = ending.announcement();
        self.players.extract_if(|_, p| !p.end_game(&result)).for_each(|(_, spent)| spent.quit());
        Played { game, efforts, ending }
    }

    pub(crate) fn dismiss_players(self) {
        self.players.into_values().for_each(Player::quit);
    }

    fn play_out(
        &mut self,
        seats: [usize; 2],
        game: &mut Game,
        efforts: &mut Vec<(Effort, Clock)>,
    ) -> Ending {
        for side in Color::BOTH {
            if let Err(fault) = self.player(seats[side.index()]).and_then(|p| p.new_game(game)) {
                return Ending::Forfeit(side, fault);
            }
        }
        let mut clocks = seats.map(|seat| Clock::new(self.settings.engines[seat].time_control));
        let (mut adjudicator, mut ruling) = (Adjudicator::new(self.settings.adjudication), None);
        loop {
            let ending = game.outcome().map(Ending::Rules).or(ruling.map(Ending::Adjudicated));
            if let Some(ending) = ending {
                return ending;
            }
            let side = game.position().side_to_move();
            if let Some(mover) = self.players.get_mut(&seats[(!side).index()]) {
                mover.ponder(game, &clocks);
            }
            let choice =
                self.player(seats[side.index()]).and_then(|p| p.choose_move(game, &clocks));
            let (mv, effort) = match choice {
                Ok(choice) => choice,
                Err(Fault::OutOfTime) if !game.position().can_ever_mate(!side) => {
                    return Ending::DrawnOnTime(side);
                }
                Err(fault) => return Ending::Forfeit(side, fault),
            };
            game.play(mv).expect("a player returns only legal moves");
            clocks[side.index()].charge_move(effort.time);
            efforts.push((effort, clocks[side.index()]));
            ruling = adjudicator.after_move(game, effort.thought.score());
        }
    }

    fn player(&mut self, seat: usize) -> Result<&mut Player<'a>, Fault> {
        let Settings { engines, variant, .. } = self.settings;
        Ok(match self.players.entry(seat) {
            Entry::Occupied(running) => running.into_mut(),
            Entry::Vacant(place) => {
                place.insert(Player::start(&engines[seat], variant, self.switchboard)?)
            }
        })
    }
}
