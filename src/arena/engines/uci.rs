//! The referee's side of UCI.

use super::connection::Connection;
use super::contestant::Contestant;
use super::driver::{Driver, Introduction, Said, is_usual_start, unknown_variant};
use super::fault::Fault;
use super::options::{Declared, Kind, game_name};
use super::thought::{COUNTS, Thought};
use super::time_control::{Clock, TimeControl};
use gorgon_core::board::Color;
use gorgon_core::engine::Score;
use gorgon_core::notation::excerpt;
use gorgon_core::position::{Game, Move, Position};
use gorgon_core::variant::Variant;

pub(crate) struct Uci {
    /// The part of `go` that is the same for every move.
    fixed_limits: String,
    /// A game of another name may begin in another position.
    is_renamed: bool,
    /// The `position` command for the first `plies_written` moves, and where they lead.
    position_command: String,
    plies_written: usize,
    position: Position,
    can_ponder: bool,
    /// The reply that came with its last move.
    expected: Option<Move>,
    /// The reply that it is pondering on.
    pondering: Option<Move>,
}

impl Uci {
    pub(crate) fn greet(
        connection: &mut Connection,
        engine: &Contestant,
        variant: &Variant,
    ) -> Result<(Self, Introduction), Fault> {
        let (name, declared) = identify(connection)?;
        let mut introduction = Introduction { name, ..Introduction::default() };
        if engine.debug {
            connection.send("debug on");
        }
        let has_ponder = Declared::find(&declared, "Ponder").is_some();
        let can_ponder = engine.ponders && has_ponder;
        if has_ponder {
            // An engine that expects to ponder spends its time sooner.
            connection.send(&set_option("Ponder", &can_ponder.to_string()));
        } else if engine.ponders {
            introduction.warnings.push("has no option \"Ponder\", and does not ponder".to_owned());
        }
        introduction
            .add_settings(engine, &declared, |option, value| set_option(&option.name, value))?;
        introduction.settings.iter().for_each(|setting| connection.send(&setting.command));
        let name = game_name(engine, variant.name())?;
        select_variant(connection, declared, name, variant.rules().is_chess960())?;
        let depth = engine.depth.map(|depth| format!(" depth {depth}"));
        let nodes = engine.nodes.map(|nodes| format!(" nodes {nodes}"));
        let driver = Self {
            fixed_limits: depth.into_iter().chain(nodes).collect(),
            is_renamed: engine.variant.is_some(),
            position_command: String::new(),
            plies_written: 0,
            position: Position::start(variant),
            can_ponder,
            expected: None,
            pondering: None,
        };
        Ok((driver, introduction))
    }

    /// Brings the `position` command up to date.
    fn follow(&mut self, game: &Game) {
        for &mv in &game.moves()[self.plies_written..] {
            self.position_command += if self.plies_written == 0 { " moves " } else { " " };
            self.position_command += &self.position.coordinates(mv);
            self.position = self.position.after(mv);
            self.plies_written += 1;
        }
    }

    fn stop_pondering(&mut self, connection: &mut Connection) -> Result<(), Fault> {
        if self.pondering.take().is_some() {
            connection.exchange("stop", |line| line.starts_with("bestmove"))?;
        }
        Ok(())
    }
}

impl Driver for Uci {
    fn new_game(&mut self, connection: &mut Connection, game: &Game) -> Result<(), Fault> {
        let start = game.start();
        self.position_command = match is_usual_start(start) && !self.is_renamed {
            true => "position startpos".to_owned(),
            false => format!("position fen {}", start.fen()),
        };
        (self.plies_written, self.position, self.expected) = (0, start.clone(), None);
        connection.exchange("ucinewgame\nisready", |line| line == "readyok").map(drop)
    }

    fn go(
        &mut self,
        connection: &mut Connection,
        game: &Game,
        clocks: &[Clock; 2],
    ) -> Result<String, Fault> {
        self.follow(game);
        if self.pondering.take_if(|reply| game.moves().last() == Some(reply)).is_some() {
            return Ok("ponderhit".to_owned());
        }
        self.stop_pondering(connection)?;
        let time = time_limits(clocks, self.position.side_to_move());
        Ok(format!("{}\ngo{time}{}", self.position_command, self.fixed_limits))
    }

    fn ponder(&mut self, connection: &mut Connection, game: &Game, clocks: &[Clock; 2]) {
        let Some(reply) = self.expected.take() else { return };
        if game.position().after(reply).legal_moves().is_empty() {
            return;
        }
        self.follow(game);
        let (reply_text, own_side) =
            (self.position.coordinates(reply), !self.position.side_to_move());
        let limits = time_limits(clocks, own_side) + &self.fixed_limits;
        connection.ask(&format!("{} {reply_text}\ngo ponder{limits}", self.position_command));
        self.pondering = Some(reply);
    }

    fn hear(&mut self, line: &str, position: &Position) -> Result<Said, Fault> {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("info") => Ok(read_info(words).map_or(Said::Nothing, Said::Thought)),
            Some("bestmove") => {
                let text = words.next().unwrap_or("(none)");
                let mv = position
                    .parse_coordinates(text)
                    .map_err(|_| Fault::IllegalMove(excerpt(text)))?;
                // A guess that is no legal move costs the engine only its pondering.
                let reply = words.nth(1).filter(|_| self.can_ponder);
                self.expected =
                    reply.and_then(|text| position.after(mv).parse_coordinates(text).ok());
                Ok(Said::Move(mv))
            }
            _ => Ok(Said::Nothing),
        }
    }

    fn probe(&self) -> Option<&'static str> {
        Some("isready")
    }

    fn end_game(&mut self, connection: &mut Connection, _: &str) -> Result<(), Fault> {
        self.stop_pondering(connection)
    }

    fn is_reusable(&self) -> bool {
        true
    }

    fn answer_to(
        &mut self,
        connection: &mut Connection,
        command: &str,
    ) -> Result<Vec<String>, Fault> {
        connection.exchange(&format!("{command}\nisready"), |line| line == "readyok")
    }

    fn glance(&self) -> String {
        format!("{}\ngo depth 1\nstop", self.position_command)
    }

    fn go_nodes(&self, nodes: u64) -> String {
        format!("{}\ngo nodes {nodes}", self.position_command)
    }
}

fn identify(connection: &mut Connection) -> Result<(Option<String>, Vec<Declared>), Fault> {
    let lines = connection.exchange("uci", |line| line == "uciok")?;
    let name = lines.iter().find_map(|line| line.strip_prefix("id name "));
    Ok((name.map(str::to_owned), lines.iter().filter_map(|line| read_option(line)).collect()))
}

fn set_option(name: &str, value: &str) -> String {
    let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
    format!("setoption name {name}{value}")
}

fn select_variant(
    connection: &mut Connection,
    mut declared: Vec<Declared>,
    name: &str,
    is_shuffled: bool,
) -> Result<(), Fault> {
    // To UCI, Chess960 is chess with an option set, and chess needs no `UCI_Variant`.
    let is_chess = matches!(name, "chess" | "chess960");
    let listed = |declared: &[Declared]| {
        Declared::find(declared, "UCI_Variant")?.choice(name).map(str::to_owned)
    };
    if !is_chess && listed(&declared).is_none() {
        // An option may have loaded more games since the engine last listed them.
        declared = identify(connection)?.1;
    }
    match listed(&declared) {
        Some(choice) => connection.send(&set_option("UCI_Variant", &choice)),
        None if is_chess => {}
        None => return Err(unknown_variant(name)),
    }
    if is_shuffled {
        Declared::find(&declared, "UCI_Chess960").ok_or_else(|| unknown_variant(name))?;
        connection.send(&set_option("UCI_Chess960", "true"));
    }
    Ok(())
}

fn read_option(line: &str) -> Option<Declared> {
    let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
    let words: Vec<&str> = rest.split_whitespace().collect();
    let bound = |key| words.windows(2).find(|pair| pair[0] == key)?[1].parse::<i64>().ok();
    // Some engines declare a range of fractions, which is theirs to check.
    let range = bound("min").zip(bound("max"));
    let choices = || words.split(|&word| word == "var").skip(1).map(|choice| choice.join(" "));
    let kind = match *words.first()? {
        "check" => Kind::Check,
        "button" => Kind::Button,
        "spin" => range.map_or(Kind::Text, |(min, max)| Kind::Spin(min..=max)),
        "combo" if words.contains(&"var") => Kind::Combo(choices().collect()),
        _ => Kind::Text,
    };
    Some(Declared { name: name.trim().to_owned(), kind })
}

fn time_limits(clocks: &[Clock; 2], mover: Color) -> String {
    let own = &clocks[mover.index()];
    match own.control {
        TimeControl::Unlimited => String::new(),
        TimeControl::PerMove(time) => format!(" movetime {}", time.as_millis()),
        TimeControl::Clock { .. } => {
            // An opponent that plays without a clock is shown with the mover's.
            let [(wtime, winc), (btime, binc)] =
                clocks.map(|clock| milliseconds(&clock).or(milliseconds(own)).unwrap_or_default());
            let mut limits = format!(" wtime {wtime} btime {btime}");
            if winc + binc > 0 {
                limits += &format!(" winc {winc} binc {binc}");
            }
            limits.extend(own.moves_to_go().map(|moves| format!(" movestogo {moves}")));
            limits
        }
    }
}

/// A running clock's time and increment. Some engines take a time of 0 to mean no limit.
fn milliseconds(clock: &Clock) -> Option<(u128, u128)> {
    let TimeControl::Clock { increment, .. } = clock.control else { return None };
    Some((clock.remaining?.as_millis().max(1), increment.as_millis()))
}

/// What an `info` line says about the best move.
fn read_info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Thought> {
    let (mut thought, mut score, mut depth, mut is_bound) = (Thought::default(), None, 0, false);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(Score::Mate(words.next()?.parse().ok()?)),
            "lowerbound" | "upperbound" => is_bound = true,
            "multipv" if words.next()? != "1" => return None,
            "string" => break,
            _ => {
                if let Some(index) = COUNTS.iter().position(|&(name, _)| name == word) {
                    thought.counts[index] = words.next().and_then(|count| count.parse().ok());
                }
            }
        }
    }
    thought.verdict = score.filter(|_| !is_bound).map(|score| (score, depth));
    Some(thought)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_lines_exact_score_counts() {
        let read = |line: &str| read_info(line.split(' '))?.verdict;
        assert_eq!(
            read("depth 7 multipv 1 score cp -31 pv e2e4"),
            Some((Score::Centipawns(-31), 7))
        );
        assert_eq!(read("score mate -2 depth 9 seldepth 4"), Some((Score::Mate(-2), 9)));
        for line in [
            "depth 7 multipv 2 score cp 5",
            "string score cp 5",
            "score cp x",
            "depth 3",
            "depth 3 score cp 5 lowerbound",
            "depth 3 score upperbound mate -1",
        ] {
            assert_eq!(read(line), None, "{line}");
        }
    }

    #[test]
    fn a_combos_values_may_hold_spaces() {
        let option = read_option("option name Style type combo default Off var Off var As White");
        assert_eq!(option.unwrap().choice("as white"), Some("As White"));
    }
}
