//! The referee's side of the XBoard protocol.

mod features;

use std::time::Duration;

use super::connection::Connection;
use super::contestant::Contestant;
use super::driver::{Driver, Introduction, Said, is_usual_start};
use super::fault::Fault;
use super::options::game_name;
use super::thought::Thought;
use super::time_control::{Clock, TimeControl, in_seconds};
use features::Features;
use gorgon_core::board::Color;
use gorgon_core::engine::Score;
use gorgon_core::notation::cecp::MATE_SCORE;
use gorgon_core::notation::excerpt;
use gorgon_core::position::{Game, Position};
use gorgon_core::variant::Variant;

/// The protocol cannot say "no limit".
const A_DAY: Duration = Duration::from_secs(86_400);

pub(crate) struct XBoard {
    features: Features,
    /// The commands that begin a game, before and after its position.
    new_game: String,
    limits: String,
    /// A game of another name may begin in another position.
    is_renamed: bool,
    /// How much of the game the engine knows, and where that leads.
    plies_known: usize,
    position: Position,
    /// Whether it has left force mode, and so answers each move without a `go`.
    is_playing: bool,
    /// The moves that it is to answer.
    last_sent: Vec<String>,
    /// The legs of its move that have come so far, each with its comma.
    legs: String,
    pings: u64,
}

impl XBoard {
    pub(crate) fn greet(
        connection: &mut Connection,
        engine: &Contestant,
        variant: &Variant,
    ) -> Result<(Self, Introduction), Fault> {
        let mut features = Features::default();
        features.negotiate(connection)?;
        let introduction = features.set_options(connection, engine)?;
        let name = game_name(engine, variant.name())?;
        let pondering = if engine.ponders { "hard" } else { "easy" };
        let selection = match features.find_variant(connection, name)?.as_str() {
            "normal" => String::new(),
            name => format!("variant {name}\n"),
        };
        let driver = Self {
            new_game: format!("new\n{selection}force\n{pondering}\npost"),
            limits: limits(engine, &features)?,
            is_renamed: engine.variant.is_some(),
            features,
            plies_known: 0,
            position: Position::start(variant),
            is_playing: false,
            last_sent: Vec::new(),
            legs: String::new(),
            pings: 0,
        };
        Ok((driver, introduction))
    }

    fn usermove(&self, text: &str) -> String {
        if self.features.usermove { format!("usermove {text}") } else { text.to_owned() }
    }

    fn set_up(&self, connection: &Connection, position: &Position) {
        let (fen, rules) = (position.fen(), position.rules());
        if is_usual_start(position) && !(self.is_renamed && self.features.setboard) {
            return;
        }
        if !self.features.setboard {
            return self.edit(connection, position);
        }
        let mut fields: Vec<String> = fen.split(' ').map(str::to_owned).collect();
        if let Some((_, squares)) = position.en_passant() {
            fields[3] = rules.cecp_square(squares.lowest());
        }
        connection.send(&format!("setboard {}", fields.join(" ")));
    }

    /// The old way to set up a position. It cannot state castling or en passant rights.
    fn edit(&self, connection: &Connection, position: &Position) {
        let rules = position.rules();
        if position.side_to_move() == Color::Black {
            // `edit` keeps the side to move, so any first move hands it to Black.
            let start = Position::start(position.variant());
            if let Some(&any) = start.legal_moves().first() {
                connection.send(&self.usermove(&start.cecp(any)));
            }
        }
        let [white, black] = Color::BOTH.map(|color| {
            let own = position.all_pieces().filter(|(_, piece)| piece.color() == color);
            own.map(|(square, piece)| {
                format!("{}{}\n", rules.piece(piece.kind()).letter, rules.cecp_square(square))
            })
            .collect::<String>()
        });
        connection.send(&format!("edit\n#\n{white}c\n{black}."));
    }

    /// A result that comes while the referee sees a live game is true only if it is a resignation.
    fn hear_result(&self, line: &str, result: &str) -> Fault {
        let own_loss = ["0-1", "1-0"][self.position.side_to_move().index()];
        if result == own_loss { Fault::Resigned } else { Fault::FalseClaim(excerpt(line)) }
    }
}

impl Driver for XBoard {
    fn new_game(&mut self, connection: &mut Connection, game: &Game) -> Result<(), Fault> {
        let has_pockets = game.start().rules().drops.is_some();
        if has_pockets && !self.features.setboard && !is_usual_start(game.start()) {
            let cause = "lacks setboard, and edit cannot give it the pieces in hand";
            return Err(Fault::Unfit(cause.to_owned()));
        }
        if !self.features.setboard && game.start().walls().any() {
            let cause = "lacks setboard, and edit cannot give it the duck or walls";
            return Err(Fault::Unfit(cause.to_owned()));
        }
        connection.send(&self.new_game);
        self.set_up(connection, game.start());
        (self.plies_known, self.position, self.is_playing) = (0, game.start().clone(), false);
        let lines = self.answer_to(connection, &self.limits.clone())?;
        match lines.iter().any(|line| line.starts_with("tellusererror Illegal position")) {
            true => Err(Fault::Unfit("refuses the start position".to_owned())),
            false => Ok(()),
        }
    }

    fn go(
        &mut self,
        _: &mut Connection,
        game: &Game,
        clocks: &[Clock; 2],
    ) -> Result<String, Fault> {
        self.last_sent.clear();
        self.legs.clear();
        for &mv in &game.moves()[self.plies_known..] {
            self.last_sent.push(self.position.cecp(mv));
            self.position = self.position.after(mv);
        }
        self.plies_known = game.moves().len();
        let mut commands = Vec::new();
        let side = self.position.side_to_move();
        let [own, other] = [side, !side].map(|side| clocks[side.index()].remaining);
        if let Some(own) = own.filter(|_| self.features.time) {
            let [own, other] = [own, other.unwrap_or(own)].map(|time| time.as_millis() / 10);
            commands.push(format!("time {own}\notim {other}"));
        }
        commands.extend(self.last_sent.iter().map(|text| self.usermove(text)));
        if !std::mem::replace(&mut self.is_playing, true) {
            commands.push("go".to_owned());
        }
        Ok(commands.join("\n"))
    }

    fn hear(&mut self, line: &str, position: &Position) -> Result<Said, Fault> {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["move", leg] if leg.ends_with(',') && self.legs.is_empty() => {
                self.legs += leg;
                Ok(Said::Nothing)
            }
            ["move", text, ..] | [_, "...", text] => {
                let text = &(std::mem::take(&mut self.legs) + text);
                let mv =
                    position.parse_cecp(text).map_err(|_| Fault::IllegalMove(excerpt(text)))?;
                (self.plies_known, self.position) = (self.plies_known + 1, position.after(mv));
                Ok(Said::Move(mv))
            }
            ["resign", ..] => Err(Fault::Resigned),
            // A draw may be claimed ahead of the move that brings it about.
            ["1/2-1/2", ..] => Ok(Said::Nothing),
            [result @ ("1-0" | "0-1"), ..] => Err(self.hear_result(line, result)),
            ["Illegal", .., text] if self.last_sent.iter().any(|sent| sent == text) => {
                Err(Fault::FalseClaim(excerpt(line)))
            }
            _ => Ok(read_thought(&words).map_or(Said::Nothing, Said::Thought)),
        }
    }

    fn probe(&self) -> Option<&'static str> {
        None
    }

    fn end_game(&mut self, connection: &mut Connection, result: &str) -> Result<(), Fault> {
        connection.send(&format!("result {result}"));
        Ok(())
    }

    /// Without `ping`, its last words of one game could be taken for the first of the next.
    fn is_reusable(&self) -> bool {
        self.features.reuse && self.features.ping
    }

    fn answer_to(
        &mut self,
        connection: &mut Connection,
        command: &str,
    ) -> Result<Vec<String>, Fault> {
        connection.send(command);
        if !self.features.ping {
            return Ok(Vec::new());
        }
        self.pings += 1;
        let pong = format!("pong {}", self.pings);
        connection.exchange(&format!("ping {}", self.pings), |line| line == pong)
    }

    fn glance(&self) -> String {
        "st 1\nsd 1\ngo".to_owned()
    }

    fn go_nodes(&self, nodes: u64) -> String {
        format!("easy\nst 1\nnps {nodes}\ngo")
    }
}

/// The commands that say what a move may cost.
fn limits(engine: &Contestant, features: &Features) -> Result<String, Fault> {
    let time = match (engine.time_control, engine.nodes) {
        (TimeControl::Unlimited, Some(nodes)) if features.nps => format!("st 1\nnps {nodes}"),
        (_, Some(_)) => {
            let cause = "takes nodes= over XBoard only with no clock and with the feature nps=1";
            return Err(Fault::Unfit(cause.to_owned()));
        }
        (TimeControl::Unlimited, None) => format!("st {}", in_seconds(A_DAY)),
        (TimeControl::PerMove(time), None) => format!("st {}", in_seconds(time)),
        (TimeControl::Clock { moves, base, increment }, None) => {
            // The `time` command gives the exact figure before each move.
            let base = base.as_secs().max(1);
            let (moves, increment) = (moves.unwrap_or(0), in_seconds(increment));
            format!("level {moves} {}:{:02} {increment}", base / 60, base % 60)
        }
    };
    Ok(time + &engine.depth.map(|depth| format!("\nsd {depth}")).unwrap_or_default())
}

/// Reads `DEPTH SCORE TIME NODES MOVES...`.
fn read_thought(words: &[&str]) -> Option<Thought> {
    let [marked_depth, score, _time, nodes, moves @ ..] = words else { return None };
    let depth = marked_depth.trim_end_matches(['.', '&', '+', '-']).parse().ok()?;
    let score = match score.parse::<i32>().ok()? {
        score if score >= MATE_SCORE => Score::Mate((score - MATE_SCORE).max(1)),
        score if score <= -MATE_SCORE => Score::Mate(score + MATE_SCORE),
        score => Score::Centipawns(score),
    };
    // The protocol ends a bound's line with `!` or `?`. Older engines use signs.
    let is_bound = marked_depth.ends_with(['+', '-'])
        || moves.last().is_some_and(|last| last.ends_with(['!', '?']))
        || moves.iter().any(|word| matches!(*word, "++" | "--"));
    let mut thought =
        Thought { verdict: (!is_bound).then_some((score, depth)), ..Thought::default() };
    thought.counts[0] = nodes.parse().ok();
    Some(thought)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinking_output_gives_centipawns_or_a_mate_unless_it_is_a_bound() {
        let score = |line: &str| read_thought(&line.split(' ').collect::<Vec<_>>())?.score();
        assert_eq!(score("9. -35 1 100 Qh5+"), Some(Score::Centipawns(-35)));
        assert_eq!(score("9 100001 1 100"), Some(Score::Mate(1)));
        assert_eq!(score("9 -100004 1 100"), Some(Score::Mate(-4)));
        for line in ["9 99999999999 1 100", "9 5 1 100 e4!", "9 5 1 100 e4 ?", "9+ 5 1 100 e4"] {
            assert_eq!(score(line), None, "{line}");
        }
    }
}
