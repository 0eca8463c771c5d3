//! The XBoard protocol (CECP, version 2). Unlike in UCI, the engine keeps the game.

mod command;
mod game;
mod legs;
mod mouse;
mod options;
mod piece_moves;
mod piece_table;
mod record;
mod setup;
mod thinking;
mod time_control;

use std::fmt::Display;
use std::sync::mpsc::{Sender, channel};
use std::{io, thread};

use super::lines::{InputLine, Output, TOO_LONG};
use super::session::Session;
use command::Command;
use game::Selection;
use gorgon_core::board::Color;
use gorgon_core::engine::Event;
use gorgon_core::files::text::printable;
use gorgon_core::notation::excerpt;
use gorgon_core::position::{Move, Position};
use mouse::Mouse;
use options::LegsChoice;
use record::Record;
pub(crate) use setup::{is_known_to_xboard, misleading_part, xboard_can_judge};
use thinking::Search;
use time_control::TimeControl;

/// What the one thread that owns the game waits for.
enum Message {
    Line(io::Result<InputLine>),
    EndOfInput,
    /// An event of the search with this number.
    Search(u64, Event),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    Play(Color),
    Analyze,
}

struct Xboard {
    session: Session,
    output: Output,
    inbox: Sender<Message>,
    legs: LegsChoice,
    ponders: bool,
    posts: bool,
    /// The GUI has agreed to ignore lines that begin with `#`.
    takes_comments: bool,

    selection: Selection,
    record: Record,
    /// Why the last position was refused. Nothing is played until the next, lest the engine move on
    /// another board than the GUI's.
    refusal: Option<String>,
    mode: Mode,
    opponent_is_engine: bool,
    mouse: Mouse,
    time: TimeControl,

    search: Option<Search>,
    searches_begun: u64,
    /// A ping is answered only when the commands before it are done, and `go` ends with a move.
    pending_pings: Vec<String>,
    /// The moves that analysis leaves out.
    excluded: Vec<Move>,
    /// Whether the engine thought itself worse off at its last move.
    wants_draw: bool,
}

/// `input` is called on a thread of its own, so that commands are read during a search.
pub(super) fn run<I: Iterator<Item = io::Result<InputLine>>>(
    input: impl FnOnce() -> I + Send + 'static,
    output: Output,
) -> io::Result<()> {
    let (sender, messages) = channel();
    let mut xboard = Xboard::new(output, sender.clone());
    thread::Builder::new().name("input".to_owned()).spawn(move || {
        let mut messages = input().map(Message::Line).chain([Message::EndOfInput]);
        messages.try_for_each(|message| sender.send(message)).is_ok()
    })?;
    let mut input_has_ended = false;
    for message in messages {
        match message {
            Message::Line(line) => {
                if !xboard.obey(&line?) {
                    break;
                }
            }
            Message::Search(number, event) => xboard.follow_search(number, event),
            Message::EndOfInput => input_has_ended = true,
        }
        // A script's last `go` still gets its move.
        if input_has_ended && !xboard.is_thinking() {
            break;
        }
    }
    Ok(())
}

impl Xboard {
    fn new(output: Output, inbox: Sender<Message>) -> Self {
        let session = Session::new();
        Self {
            record: Record::new(Position::start(session.variant()), false),
            session,
            output,
            inbox,
            legs: LegsChoice::default(),
            ponders: false,
            takes_comments: false,
            posts: false,
            selection: Selection::default(),
            refusal: None,
            mode: Mode::Play(Color::Black),
            opponent_is_engine: false,
            mouse: Mouse::default(),
            time: TimeControl::default(),
            search: None,
            searches_begun: 0,
            pending_pings: Vec::new(),
            excluded: Vec::new(),
            wants_draw: false,
        }
    }

    /// Returns `false` after `quit`.
    fn obey(&mut self, line: &InputLine) -> bool {
        let mut command = Command::parse(&line.text).map_err(str::to_owned);
        if line.is_cut {
            if let Ok(Command::SetBoard(_)) = command {
                self.set_up(Err(TOO_LONG.to_owned()));
            }
            command = Err(TOO_LONG.to_owned());
        }
        let goes_on = command != Ok(Command::Quit);
        if let Err(cause) = command.and_then(|command| self.execute(command)) {
            self.say(format!("Error ({cause}): {}", excerpt(&line.text)));
        }
        goes_on
    }

    fn execute(&mut self, command: Command<'_>) -> Result<(), String> {
        match command {
            Command::Protover => self.introduce(),
            Command::Feature { name: "debug", accepted } => self.takes_comments = accepted,
            Command::Feature { name: "highlight", accepted } => {
                self.legs.gui_highlights = accepted;
                self.update_legs();
            }
            Command::Nothing | Command::Feature { .. } | Command::Quit => {}
            // XBoard shows no `Error` line to its user.
            Command::Option { name, value } => {
                self.set_option(name, value).inspect_err(|cause| self.tell_error(cause))?;
            }
            Command::Tables(kind, path) => self.set_tables(kind, path)?,
            Command::Ping(tag) => self.ping(tag),
            Command::Help => self.say_all(include_str!("help.txt").lines()),

            Command::New => self.new_game(),
            Command::Variant(name) => self.select(name)?,
            Command::SetBoard(fen) => self.set_board(fen),
            Command::UserMove(text) => self.user_move(text),
            Command::Undo => self.take_back(1)?,
            Command::Remove => self.take_back(2)?,
            Command::Result => self.end_game(),

            Command::Force => self.set_mode(Mode::Force),
            Command::Go => self.go()?,
            Command::PlayOther => self.set_mode(Mode::Play(!self.record.side_to_move())),
            Command::Analyze => self.analyze()?,
            Command::Computer => self.opponent_is_engine = true,
            Command::Ponder(ponders) => self.set_pondering(ponders),
            Command::Post(posts) => self.posts = posts,

            Command::MoveNow => self.move_now(),
            Command::Draw if self.wants_draw => self.say("offer draw"),
            Command::Draw => {}
            Command::Hint => self.hint(),
            Command::Book => self.say_all([" Gorgon has no opening book of its own.", ""]),
            // The answer is optional, and python-chess warns of it.
            Command::Status if !self.legs.gui_highlights => {}
            Command::Status => self.report_status(),
            Command::Exclude(text) => self.set_excluded(text, true)?,
            Command::Include(text) => self.set_excluded(text, false)?,

            Command::Level(level) => self.time.set_level(level, self.record.plies()),
            Command::MoveTime(time) => self.time.set_move_time(time),
            Command::Depth(depth) => self.time.depth = Some(depth.max(1)),
            Command::NodeRate(rate) => self.time.node_rate = Some(rate).filter(|&rate| rate > 0),
            Command::Time(remaining) => self.time.remaining = Some(remaining),

            Command::Lift(square) => self.lift(square)?,
            Command::Put(square) => self.click(square, Mouse::put)?,
            Command::Promote(letter) => self.mouse.promotion = letter,
        }
        Ok(())
    }

    /// A message may quote the GUI's input, which must not start a line of its own.
    fn say(&self, line: impl Display) {
        self.output.send(printable(&line.to_string()));
    }

    fn say_all(&self, lines: impl IntoIterator<Item = impl Display>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    fn tell_error(&self, cause: impl Display) {
        self.say(format!("tellusererror {cause}"));
    }
}
