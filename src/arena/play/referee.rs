//! Plays games between engines, and keeps the engines running from one game to the next.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use crate::arena::dialect::Dialect;
use crate::arena::engines::connection::Switchboard;
use crate::arena::engines::fault::Fault;
use crate::arena::engines::player::{Effort, Player};
use crate::arena::engines::time_control::Clock;
use crate::arena::settings::Settings;
use gorgon_core::board::Color;
use gorgon_core::notation::pgn::GameResult;
use gorgon_core::position::{Game, Outcome};
use gorgon_core::self_play::adjudication::{Adjudicator, Ruling};

pub(crate) enum Ending {
    Rules(Outcome),
    Adjudicated(Ruling),
    Forfeit(Color, Fault),
    /// A draw: this side would forfeit, but the other could never win.
    Excused(Color, Fault),
}

impl Ending {
    pub(crate) fn winner(&self) -> Option<Color> {
        match *self {
            Self::Rules(outcome) => outcome.winner(),
            Self::Adjudicated(ruling) => ruling.winner(),
            Self::Forfeit(loser, _) => Some(!loser),
            Self::Excused(..) => None,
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
            Self::Forfeit(_, fault) | Self::Excused(_, fault) => fault.termination(),
        }
    }

    pub(crate) fn reason(&self) -> String {
        let reason = match self {
            Self::Rules(outcome) => outcome.to_string(),
            Self::Adjudicated(Ruling::Win(winner)) => format!("{winner} wins by adjudication"),
            Self::Adjudicated(Ruling::Draw) => "Draw by adjudication".to_owned(),
            Self::Adjudicated(Ruling::TooLong) => "Draw by adjudication: move limit".to_owned(),
            Self::Excused(side, Fault::OutOfTime) => {
                format!("{side} runs out of time, but {} cannot win", !*side)
            }
            Self::Excused(side, fault) => format!("{side} {fault}, but {} cannot win", !*side),
            Self::Forfeit(loser, fault) => format!("{loser} {fault}"),
        };
        // It may quote the engine, and goes into comments, tags and terminals.
        reason.replace(|c: char| c.is_control() || matches!(c, '{' | '}'), "")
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
    /// The length of its opening.
    pub(crate) fn book_plies(&self) -> usize {
        self.game.moves().len() - self.efforts.len()
    }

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
        if let Ending::Forfeit(loser, _) | Ending::Excused(loser, _) = ending {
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
        let &Settings { dialect, adjudication, ref engines, .. } = self.settings;
        let mut clocks = Color::BOTH.map(|side| {
            let begins = side == game.start().side_to_move();
            let book_moves = (game.moves().len() + usize::from(begins)) / 2;
            Clock::new(engines[seats[side.index()]].time_control, dialect, book_moves)
        });
        let mut adjudicator = match dialect {
            Dialect::Fastchess => Adjudicator::counting_as_fastchess(adjudication, game),
            _ => Adjudicator::new(adjudication),
        };
        let mut ruling = None;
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
                Err(fault)
                    if is_excusable(&fault, dialect) && !game.position().can_ever_mate(!side) =>
                {
                    return Ending::Excused(side, fault);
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

/// Whether the game is drawn if the opponent could never win.
fn is_excusable(fault: &Fault, dialect: Dialect) -> bool {
    match fault {
        Fault::OutOfTime => true,
        Fault::IllegalMove(_) | Fault::Hung => dialect == Dialect::Cutechess,
        _ => false,
    }
}
