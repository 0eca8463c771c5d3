//! The Universal Chess Interface, in Fairy-Stockfish's dialect.

mod commands;
mod replies;

use std::fmt::Display;
use std::io;

use vampirc_uci::UciMessage;

use super::lines::{InputLine, Output, TOO_LONG};
use super::session::{Change, Session};
use commands::Go;
use gorgon_core::engine::Limits;
use gorgon_core::files::text::printable;
use gorgon_core::notation::excerpt;
use gorgon_core::position::{Game, Position};
use replies::Reporter;

const COMMANDS: [&str; 13] = [
    "uci",
    "isready",
    "setoption",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
    "help",
    "debug",
    "register",
];

struct Uci {
    session: Session,
    output: Output,
    /// `None` after a refused `position`, so that no other position is searched in its place.
    game: Option<Game>,
    /// The last `go` was a perft.
    is_counting: bool,
    /// `VariantRules` that did not fit the game then chosen. A GUI may send its game after them.
    unfit_rules: Option<String>,
}

pub(super) fn run(
    input: impl Iterator<Item = io::Result<InputLine>>,
    output: Output,
) -> io::Result<()> {
    let mut uci =
        Uci { session: Session::new(), output, game: None, is_counting: false, unfit_rules: None };
    uci.reset_game();
    for line in input {
        let line = line?;
        let Some((command, rest)) = find_command(&line.text) else {
            let unknown = format!("unknown command \"{}\"", excerpt(&line.text));
            uci.error(if line.is_cut { TOO_LONG } else { &unknown });
            continue;
        };
        // A script sends its next command without waiting, and wants its count whole.
        if uci.is_counting && command != "stop" {
            uci.session.engine.finish();
            uci.is_counting = false;
        }
        if line.is_cut {
            uci.refuse_cut_line(command);
        } else if command == "quit" {
            return Ok(());
        } else if let Err(cause) = uci.execute(command, rest) {
            uci.error(cause);
        }
    }
    uci.session.engine.finish();
    Ok(())
}

/// The first known word and what follows it. UCI says to skip unknown words before it.
fn find_command(line: &str) -> Option<(&'static str, &str)> {
    let mut rest = line;
    loop {
        let (word, tail) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        if let Some(command) = COMMANDS.iter().find(|command| command.eq_ignore_ascii_case(word)) {
            return Some((command, tail.trim()));
        }
        rest = Some(tail).filter(|tail| !tail.is_empty())?;
    }
}

impl Uci {
    fn execute(&mut self, command: &str, rest: &str) -> Result<(), String> {
        match command {
            "uci" => self.introduce(),
            "isready" => {
                let variant = self.session.variant().clone();
                self.session.engine.prepare(&variant);
                self.output.send(UciMessage::ReadyOk);
            }
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.session.engine.clear(),
            "position" => {
                self.game = None;
                self.game = Some(commands::position(self.session.variant(), rest)?);
            }
            "go" => self.go(rest),
            "stop" => self.session.engine.stop(),
            "ponderhit" => self.session.engine.ponder_hit(),
            "d" => self.output.send(replies::board(self.current()?)),
            "help" => self.output.send(include_str!("help.txt").trim_end()),
            _ => {}
        }
        Ok(())
    }

    /// No other position is searched in its place, and a `go` still gets its `bestmove`.
    fn refuse_cut_line(&mut self, command: &str) {
        match command {
            "go" => return self.start(Go::Search(Limits::default()), vec![TOO_LONG.to_owned()]),
            "position" => self.game = None,
            _ => {}
        }
        self.error(TOO_LONG);
    }

    fn inform(&self, news: impl Display) {
        self.output.send(format!("info string {}", printable(&news.to_string())));
    }

    fn error(&self, cause: impl Display) {
        self.inform(format_args!("error: {cause}"));
    }

    fn current(&self) -> Result<&Game, &'static str> {
        self.game.as_ref().ok_or("there is no position, since the last one was refused")
    }

    fn reset_game(&mut self) {
        self.game = Some(Game::new(Position::start(self.session.variant())));
    }

    fn introduce(&self) {
        self.output.send(UciMessage::id_name(concat!("Gorgon ", env!("CARGO_PKG_VERSION"))));
        self.output.send(UciMessage::id_author("the Gorgon developers"));
        for option in self.session.options() {
            self.output.send(UciMessage::Option(option));
        }
        self.output.send(UciMessage::UciOk);
    }

    fn set_option(&mut self, rest: &str) -> Result<(), String> {
        let (name, value) = commands::option(rest)?;
        let before = self.session.variant().clone();
        let change = self.session.set_option(&name, &value);
        if name.eq_ignore_ascii_case("VariantRules") {
            self.unfit_rules = change.is_err().then_some(value);
        }
        match change? {
            Change::Engine if name.eq_ignore_ascii_case("EvalFile") => self.tell_evaluation(),
            Change::Engine => {
                self.session.tablebase_news.take().inspect(|news| self.inform(news));
            }
            Change::Variant => {
                if let Some(rules) =
                    self.unfit_rules.take_if(|_| name.eq_ignore_ascii_case("UCI_Variant"))
                    && let Err(cause) = self.session.set_option("VariantRules", &rules)
                {
                    self.error(cause);
                }
                if !self.session.variant().is(&before) {
                    self.reset_game();
                }
                // Some GUIs set the other options at every start, and expect no answer.
                if !name.eq_ignore_ascii_case("UCI_Chess960") {
                    self.output.send(replies::variant(self.session.variant()));
                }
            }
            Change::Catalog(refused) => refused.iter().for_each(|error| self.error(error)),
        }
        Ok(())
    }

    fn tell_evaluation(&mut self) {
        let variant = self.session.variant().clone();
        if let Some(news) = self.session.evaluation_news(&variant) {
            news.refusal.inspect(|cause| self.error(cause));
            self.inform(news.line);
        }
    }

    fn go(&mut self, rest: &str) {
        let (go, remarks) = commands::go(self.game.as_ref().map(Game::position), rest);
        if !remarks.skipped.is_empty() {
            self.inform(format!(
                "go: skipped the unknown \"{}\"",
                excerpt(&remarks.skipped.join(" "))
            ));
        }
        self.start(go, remarks.faults);
    }

    fn start(&mut self, go: Go, faults: Vec<String>) {
        let output = self.output;
        let refused = self.current().err().map(str::to_owned).into_iter().chain(faults);
        let refused: Vec<String> = refused.collect();
        refused.iter().for_each(|cause| self.error(cause));
        if matches!(go, Go::Search(_)) && refused.is_empty() {
            self.tell_evaluation();
        }
        let (engine, shows_chances) = (&mut self.session.engine, self.session.shows_chances);
        match (go, self.game.as_ref().filter(|_| refused.is_empty())) {
            (Go::Search(limits), Some(game)) => {
                let mut reporter = Reporter::new(game.position(), shows_chances);
                engine.go(game, limits, move |event| {
                    reporter.report(event).into_iter().for_each(|line| output.send(line))
                });
            }
            (Go::Search(limits), None) => {
                engine.go_without_position(&limits, move || output.send(replies::NO_MOVE));
            }
            (Go::Perft(depth), Some(game)) => {
                let position = game.position().clone();
                self.is_counting = true;
                engine.go_perft(game.position(), depth, move |counts| match counts {
                    Some(counts) => output.send(position.perft_report(&counts)),
                    None => output.send("info string perft stopped"),
                });
            }
            (Go::Perft(_), None) => {}
        }
    }
}
