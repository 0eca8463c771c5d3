//! The referee's side of UCI.

use super::connection::Connection;
use super::contestant::Contestant;
use super::driver::{
    Declared, Driver, Introduction, Said, Thought, is_usual_start, unknown_variant,
};
use super::fault::Fault;
use super::time_control::{Clock, TimeControl};
use crate::board::Color;
use crate::engine::Score;
use crate::notation::excerpt;
use crate::position::{Game, Position};
use crate::variant::Variant;

pub(crate) struct Uci {
    /// The part of `go` that is the same for every move.
    fixed_limits: String,
    /// A game of another name may begin in another position.
    is_renamed: bool,
    /// The `position` command for the first `plies_written` moves, and where they lead.
    position_command: String,
    plies_written: usize,
    position: Position,
}

impl Uci {
    pub(crate) fn greet(
        connection: &mut Connection,
        engine: &Contestant,
        variant: &Variant,
    ) -> Result<(Self, Introduction), Fault> {
        let (name, declared) = identify(connection)?;
        let mut introduction = Introduction { name, ..Introduction::default() };
        for (option, value) in introduction.match_options(engine, &declared)? {
            set_option(connection, &option.name, value);
        }
        let name = engine.variant.as_deref().unwrap_or(variant.name());
        select_variant(connection, declared, name, variant.rules().is_chess960())?;
        let depth = engine.depth.map(|depth| format!(" depth {depth}"));
        let nodes = engine.nodes.map(|nodes| format!(" nodes {nodes}"));
        let driver = Self {
            fixed_limits: depth.into_iter().chain(nodes).collect(),
            is_renamed: engine.variant.is_some(),
            position_command: String::new(),
            plies_written: 0,
            position: Position::start(variant),
        };
        Ok((driver, introduction))
    }
}

impl Driver for Uci {
    fn new_game(&mut self, connection: &mut Connection, game: &Game) -> Result<(), Fault> {
        let start = game.start();
        self.position_command = match is_usual_start(start) && !self.is_renamed {
            true => "position startpos".to_owned(),
            false => format!("position fen {}", start.fen()),
        };
        (self.plies_written, self.position) = (0, start.clone());
        connection.exchange("ucinewgame\nisready", |line| line == "readyok").map(drop)
    }

    fn go(&mut self, game: &Game, clocks: &[Clock; 2]) -> String {
        for &mv in &game.moves()[self.plies_written..] {
            self.position_command += if self.plies_written == 0 { " moves " } else { " " };
            self.position_command += &self.position.coordinates(mv);
            self.position = self.position.after(mv);
            self.plies_written += 1;
        }
        let time = time_limits(clocks, self.position.side_to_move());
        format!("{}\ngo{time}{}", self.position_command, self.fixed_limits)
    }

    fn hear(&mut self, line: &str, position: &Position) -> Result<Said, Fault> {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("info") => Ok(read_info(words).map_or(Said::Nothing, Said::Thought)),
            Some("bestmove") => {
                let text = words.next().unwrap_or("(none)");
                let mv = position.parse_coordinates(text);
                mv.map(Said::Move).map_err(|_| Fault::IllegalMove(excerpt(text)))
            }
            _ => Ok(Said::Nothing),
        }
    }

    fn probe(&self) -> Option<&'static str> {
        Some("isready")
    }

    fn end_game(&mut self, _: &Connection, _: &str) -> bool {
        true
    }
}

fn identify(connection: &mut Connection) -> Result<(Option<String>, Vec<Declared>), Fault> {
    let lines = connection.exchange("uci", |line| line == "uciok")?;
    let name = lines.iter().find_map(|line| line.strip_prefix("id name "));
    Ok((name.map(str::to_owned), lines.iter().filter_map(|line| read_option(line)).collect()))
}

fn set_option(connection: &Connection, name: &str, value: &str) {
    let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
    connection.send(&format!("setoption name {name}{value}"));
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
        let choices = &Declared::find(declared, "UCI_Variant")?.choices;
        choices.iter().find(|choice| choice.eq_ignore_ascii_case(name)).cloned()
    };
    if !is_chess && listed(&declared).is_none() {
        // An option may have loaded more games since the engine last listed them.
        declared = identify(connection)?.1;
    }
    match listed(&declared) {
        Some(choice) => set_option(connection, "UCI_Variant", &choice),
        None if is_chess => {}
        None => return Err(unknown_variant(name)),
    }
    if is_shuffled {
        Declared::find(&declared, "UCI_Chess960").ok_or_else(|| unknown_variant(name))?;
        set_option(connection, "UCI_Chess960", "true");
    }
    Ok(())
}

fn read_option(line: &str) -> Option<Declared> {
    let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
    let words: Vec<&str> = rest.split_whitespace().collect();
    let after = |key| words.windows(2).filter(move |pair| pair[0] == key).map(|pair| pair[1]);
    let bound = |key| after(key).next()?.parse::<i64>().ok();
    Some(Declared {
        name: name.trim().to_owned(),
        range: bound("min").zip(bound("max")).map(|(min, max)| min..=max),
        is_check: words.first() == Some(&"check"),
        choices: after("var").map(str::to_owned).collect(),
    })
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

/// The score and depth of an `info` line about the best move.
fn read_info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Thought> {
    let (mut score, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(Score::Mate(words.next()?.parse().ok()?)),
            "multipv" if words.next()? != "1" => return None,
            "string" => break,
            _ => {}
        }
    }
    Some(Thought { score: score?, depth })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_line_gives_a_score() {
        let read = |line: &str| read_info(line.split(' '));
        let thought = |score, depth| Some(Thought { score, depth });
        assert_eq!(
            read("depth 7 multipv 1 score cp -31 pv e2e4"),
            thought(Score::Centipawns(-31), 7)
        );
        assert_eq!(read("score mate -2 depth 9 seldepth 4"), thought(Score::Mate(-2), 9));
        for line in ["depth 7 multipv 2 score cp 5", "string score cp 5", "score cp x", "depth 3"] {
            assert_eq!(read(line), None, "{line}");
        }
    }
}
