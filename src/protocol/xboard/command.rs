//! Reads one line from the GUI.

use std::str::FromStr;
use std::time::Duration;

use super::time_control::Level;
use gorgon_core::notation::cecp::NULL_MOVES;

#[derive(Debug, PartialEq)]
pub(super) enum Command<'a> {
    /// Understood, and of no consequence here.
    Nothing,
    Protover,
    Feature {
        name: &'a str,
        accepted: bool,
    },
    Option {
        name: &'a str,
        value: &'a str,
    },
    /// The kind of endgame tables, and where they are.
    Tables(&'a str, &'a str),
    Ping(&'a str),
    Help,
    Quit,

    New,
    Variant(&'a str),
    SetBoard(&'a str),
    UserMove(&'a str),
    Undo,
    Remove,
    Result,

    Force,
    Go,
    PlayOther,
    Analyze,
    Computer,
    Ponder(bool),
    Post(bool),

    MoveNow,
    Draw,
    Hint,
    Book,
    Status,
    Exclude(&'a str),
    Include(&'a str),

    Level(Level),
    MoveTime(Duration),
    Depth(u32),
    NodeRate(u64),
    Time(Duration),

    Lift(&'a str),
    Put(&'a str),
    /// The answer to our `askuser`.
    Promote(Option<char>),
}

const IGNORED: [&str; 9] = ["", "xboard", "random", "otim", "name", "rating", "ics", "hover", "#"];

/// Longer times are cut to this, so that sums of them cannot overflow.
const MAX_SECONDS: f64 = 1e9;

impl<'a> Command<'a> {
    /// The error is the kind that `Error (kind): line` reports.
    pub(super) fn parse(line: &'a str) -> Result<Self, &'static str> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        Ok(match word {
            _ if IGNORED.contains(&word) => Self::Nothing,
            "protover" => Self::Protover,
            "accepted" | "rejected" => Self::Feature { name: rest, accepted: word == "accepted" },
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                Self::Option { name: name.trim(), value: value.trim() }
            }
            "memory" => Self::Option { name: "Hash", value: rest },
            "cores" => Self::Option { name: "Threads", value: rest },
            "egtpath" => {
                let (kind, path) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                Self::Tables(kind, path.trim())
            }
            "help" => Self::Help,
            "ping" => Self::Ping(rest),
            "quit" => Self::Quit,
            "new" => Self::New,
            "variant" => Self::Variant(rest),
            "setboard" => Self::SetBoard(rest),
            "usermove" => Self::UserMove(rest),
            "undo" => Self::Undo,
            "remove" => Self::Remove,
            "result" => Self::Result,
            "force" | "exit" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "analyze" => Self::Analyze,
            "computer" => Self::Computer,
            "hard" | "easy" => Self::Ponder(word == "hard"),
            "post" | "nopost" => Self::Post(word == "post"),
            "?" => Self::MoveNow,
            "draw" => Self::Draw,
            "hint" => Self::Hint,
            "bk" => Self::Book,
            "." => Self::Status,
            "exclude" => Self::Exclude(rest),
            "include" => Self::Include(rest),
            "level" => Self::Level(level(rest)?),
            "st" => Self::MoveTime(time(rest, 1.0)?),
            "sd" => Self::Depth(number(rest)?),
            "nps" => Self::NodeRate(number(rest)?),
            "time" => Self::Time(time(rest, 0.01)?),
            "lift" => Self::Lift(rest),
            "put" => Self::Put(rest.trim_end_matches(',')),
            "promote" => Self::Promote(promotion_letter(rest)),
            _ if rest.is_empty() && looks_like_a_move(word) => Self::UserMove(word),
            _ => return Err("unknown command"),
        })
    }
}

fn looks_like_a_move(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit() || c == '@')
        || word.starts_with("O-O")
        || NULL_MOVES.contains(&word)
}

/// People also type the piece's name, and a knight's does not begin with its letter.
fn promotion_letter(answer: &str) -> Option<char> {
    if answer.eq_ignore_ascii_case("knight") { Some('N') } else { answer.chars().next() }
}

fn number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "not a number in range")
}

/// A clock that has run out is sent as a negative time.
fn time(text: &str, unit_in_seconds: f64) -> Result<Duration, &'static str> {
    let seconds = number::<f64>(text)? * unit_in_seconds;
    Duration::try_from_secs_f64(seconds.clamp(0.0, MAX_SECONDS))
        .map_err(|_| "not a number in range")
}

fn level(text: &str) -> Result<Level, &'static str> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let [moves, base, increment] = fields[..] else { return Err("not three numbers") };
    // Whatever follows the base time describes later sessions, each of which gets its own `level`.
    let base = base.split(|c: char| !c.is_ascii_digit() && !":.".contains(c)).next();
    let base = base.unwrap_or_default();
    let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
    Ok(Level {
        moves: number(moves)?,
        base: time(minutes, 60.0)? + time(seconds, 1.0)?,
        increment: time(increment, 1.0)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_read_as_the_guis_write_them() {
        for (line, moves, base, increment) in [
            ("level 40 5 0", 40, 300_000, 0),
            ("level 0 0:02 0.02", 0, 2000, 20),
            ("level 40 25+5 12", 40, 1_500_000, 12_000),
        ] {
            let [base, increment] = [base, increment].map(Duration::from_millis);
            assert_eq!(Command::parse(line), Ok(Command::Level(Level { moves, base, increment })));
        }
    }

    #[test]
    fn odd_times_are_clamped_or_refused() {
        assert_eq!(Command::parse("time -35"), Ok(Command::Time(Duration::ZERO)));
        assert!(Command::parse("st 1e300").is_ok());
        for line in ["st NaN", "time", "level 1 2", "level -1 2 3", "sd -1"] {
            assert!(Command::parse(line).is_err(), "{line}");
        }
    }
}
