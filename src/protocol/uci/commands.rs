//! Reads the arguments of UCI's commands.
//!
//! `vampirc-uci` knows only an 8x8 board, drops moves that it cannot read, loses `ponder` and
//! panics on a large depth. So it reads `setoption`, and `position` and `go` are read here.

use std::time::Duration;

use vampirc_uci::UciMessage;

use gorgon_core::board::Color;
use gorgon_core::engine::{Clock, Limits};
use gorgon_core::notation::{MoveFault, excerpt};
use gorgon_core::position::perft::MAX_DEPTH;
use gorgon_core::position::{Game, Position};
use gorgon_core::variant::Variant;

/// Gives the turn to the other side, as analysis may in any game.
const NULL_MOVE: &str = "0000";

/// An option's name and value. The value is empty if there is none.
pub(super) fn option(arguments: &str) -> Result<(String, String), String> {
    // The crate's grammar takes only ASCII, and paths have more. So the value is cut off first.
    let mut offset = 0;
    let value_at = arguments.split(char::is_whitespace).find_map(|word| {
        let start = offset;
        offset +=
            word.len() + arguments[start + word.len()..].chars().next().map_or(0, char::len_utf8);
        word.eq_ignore_ascii_case("value").then_some((start, offset))
    });
    let (head, value) =
        value_at.map_or((arguments, ""), |(start, end)| (&arguments[..start], &arguments[end..]));
    let head = head.split_whitespace().take(8).collect::<Vec<_>>().join(" ");
    match vampirc_uci::parse_one(&format!("setoption {head}")) {
        UciMessage::SetOption { name, .. } => Ok((name, value.trim().to_owned())),
        _ => Err(format!(
            "cannot read \"setoption {}\"; write setoption name N value V",
            excerpt(arguments)
        )),
    }
}

pub(super) fn position(variant: &Variant, arguments: &str) -> Result<Game, String> {
    let mut words = arguments.split_whitespace();
    let setup: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    let start = match setup[..] {
        ["startpos"] => Position::start(variant),
        ["fen", ref fields @ ..] => {
            Position::from_fen(variant, &fields.join(" ")).map_err(|error| error.to_string())?
        }
        _ => {
            return Err("write position startpos or position fen FEN, then moves if any".to_owned());
        }
    };
    let mut game = Game::new(start);
    for (word, number) in words.zip(1..) {
        let mv = if word != NULL_MOVE {
            game.position().parse_coordinates(word)
        } else if let Some(pass) = game.position().legal_pass() {
            Ok(pass)
        } else {
            // No position from before it can be repeated.
            let refusal = || format!("no null move can be made here (move {number} of the list)");
            game = Game::new(game.position().after_null_move().ok_or_else(refusal)?);
            continue;
        };
        let mv = mv.map_err(|error| format!("{error} (move {number} of the list)"))?;
        game.play(mv).map_err(|error| error.to_string())?;
    }
    Ok(game)
}

pub(super) enum Go {
    Search(Limits),
    Perft(u32),
}

const GO_WORDS: [&str; 13] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "mate",
    "perft",
    "searchmoves",
    "infinite",
    "ponder",
];

/// What was amiss in a `go`.
#[derive(Default)]
pub(super) struct Remarks {
    /// Any of these means that the search would not be the one asked for.
    pub(super) faults: Vec<String>,
    /// Unknown words, which UCI says to skip.
    pub(super) skipped: Vec<String>,
}

pub(super) fn go(position: Option<&Position>, arguments: &str) -> (Go, Remarks) {
    let (own_time, own_increment) = match position.map(Position::side_to_move) {
        Some(Color::Black) => ("btime", "binc"),
        _ => ("wtime", "winc"),
    };
    let (mut limits, mut clock, mut perft) = (Limits::default(), Clock::default(), None);
    let (mut is_timed, mut faults, mut skipped) = (false, Vec::new(), Vec::new());
    let arguments = arguments.to_ascii_lowercase();
    let mut words = arguments.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let mut argument = || words.next_if(|next| !GO_WORDS.contains(next));
        match word {
            "infinite" => limits.infinite = true,
            "ponder" => limits.ponder = true,
            "searchmoves" => {
                while let Some(text) = argument() {
                    match position.map(|position| position.parse_coordinates(text)) {
                        Some(Ok(mv)) => limits.search_moves.push(mv),
                        Some(Err(error))
                            if error.fault == MoveFault::Unreadable
                                && !limits.search_moves.is_empty() =>
                        {
                            skipped.push(text.to_owned());
                        }
                        Some(Err(error)) => faults.push(format!("searchmoves: {error}")),
                        None => {}
                    }
                }
            }
            _ if !GO_WORDS.contains(&word) => skipped.push(word.to_owned()),
            _ => {
                let Some(number) = argument().and_then(read_number) else {
                    faults.push(format!("go {word} needs a number"));
                    continue;
                };
                let (small, time) =
                    (number.try_into().unwrap_or(u32::MAX), Duration::from_millis(number));
                is_timed |= word.ends_with("time") && word != "movetime";
                match word {
                    "movestogo" => clock.moves_to_go = Some(small),
                    "movetime" => limits.move_time = Some(time),
                    "depth" => limits.depth = Some(small),
                    "nodes" => limits.nodes = Some(number),
                    "mate" => limits.mate = Some(small),
                    "perft" => perft = Some(small),
                    _ if word == own_time => clock.remaining = time,
                    _ if word == own_increment => clock.increment = time,
                    _ => {}
                }
            }
        }
    }
    if perft > Some(MAX_DEPTH) {
        faults.push(format!("go perft goes to depth {MAX_DEPTH} at most"));
    }
    limits.clock = is_timed.then_some(clock);
    (perft.map_or(Go::Search(limits), Go::Perft), Remarks { faults, skipped })
}

/// A negative number, such as a clock that has run out, counts as zero.
fn read_number(text: &str) -> Option<u64> {
    text.parse()
        .ok()
        .or_else(|| text.parse::<f64>().ok().filter(|n| n.is_finite()).map(|n| n as u64))
}
