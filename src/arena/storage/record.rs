//! A finished game as PGN, and what the standings read back from its tags.

use anyhow::{Context, Result, ensure};

use crate::arena::engines::player::Effort;
use crate::arena::engines::thought::COUNTS;
use crate::arena::engines::time_control::Clock;
use crate::arena::fields::Fields;
use crate::arena::play::referee::Played;
use crate::arena::play::schedule::Fixture;
use crate::arena::settings::Settings;
use crate::arena::statistics::standings::Finished;
use crate::board::Color;
use crate::engine::Score;
use crate::files::text::printable;
use crate::notation::pgn::{GameResult, PgnGame, Tags};
use crate::self_play::stable_hash;

/// Places a game in its tournament, for resuming and merging.
pub(crate) const STAMP_TAG: &str = "GorgonMatch";
const STAMP_VERSION: &str = "1";
pub(crate) const SPRT_TAG: &str = "GorgonSprt";

const FORFEITS: [&str; 5] =
    ["time forfeit", "rules infraction", "abandoned", "illegal move", "stalled connection"];

/// How much is written of each game.
#[derive(Clone, Copy, Default)]
pub(crate) struct PgnStyle {
    /// No comments, and only the tags that it takes to replay, resume and rate the games.
    pub(crate) minimal: bool,
    /// Which of [`COUNTS`] each move's comment gives.
    pub(crate) counts: [bool; COUNTS.len()],
    pub(crate) time_left: bool,
}

pub(crate) struct Stamp {
    /// A hash of the tournament's settings.
    pub(crate) id: String,
    pub(crate) game: u64,
    pair: u64,
    seats: [usize; 2],
}

impl Stamp {
    pub(crate) fn read(tags: &Tags) -> Result<Option<Self>> {
        tags.get(STAMP_TAG).map(|text| Self::parse(text).context(STAMP_TAG)).transpose()
    }

    fn parse(text: &str) -> Result<Self> {
        let mut fields = Fields::new(text.split_whitespace())?;
        ensure!(fields.text("v") == Some(STAMP_VERSION), "this version of Gorgon cannot read it");
        let id = fields.text("id").context("id= is missing")?.to_owned();
        let mut number =
            |key| fields.number(key, 1..=u64::MAX)?.with_context(|| format!("{key}= is missing"));
        let seats = [number("white")?, number("black")?].map(|seat| (seat - 1) as usize);
        Ok(Self { id, game: number("game")?, pair: number("pair")?, seats })
    }
}

pub(crate) fn to_pgn(played: &Played, fixture: Fixture, id: &str, settings: &Settings) -> PgnGame {
    let Played { game, efforts, ending } = played;
    let mut pgn = PgnGame::new(game);
    pgn.result = ending.result();
    pgn.tags = tags_for(played, fixture, id, settings);
    if settings.pgn_style.minimal {
        return pgn;
    }
    let book = std::iter::repeat_n("book".to_owned(), game.moves().len() - efforts.len());
    let searched = efforts.iter().map(|(effort, clock)| comment(effort, clock, settings.pgn_style));
    let mut comments: Vec<String> = book.chain(searched).collect();
    match comments.last_mut() {
        Some(last) => *last += &format!(", {}", ending.reason()),
        None => pgn.mainline.add_comment(ending.reason()),
    }
    for (ply, comment) in pgn.mainline.plies.iter_mut().zip(comments) {
        ply.comments.push(comment);
    }
    pgn
}

fn tags_for(played: &Played, fixture: Fixture, id: &str, settings: &Settings) -> Tags {
    let Fixture { number, round, pair, seats, .. } = fixture;
    let [white, black] = seats.map(|seat| &settings.engines[seat]);
    let mut tags = Tags::default();
    tags.set("Event", &settings.event);
    tags.set("Site", &settings.site);
    tags.set("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
    tags.set("Round", round.to_string());
    tags.set("White", &white.name);
    tags.set("Black", &black.name);
    if !settings.pgn_style.minimal {
        tags.set("FEN", played.game.start().fen());
        tags.set("PlyCount", played.game.moves().len().to_string());
        if white.time_control == black.time_control {
            tags.set("TimeControl", white.time_control.to_string());
        } else {
            tags.set("WhiteTimeControl", white.time_control.to_string());
            tags.set("BlackTimeControl", black.time_control.to_string());
        }
    }
    if !settings.pgn_style.minimal || FORFEITS.contains(&played.ending.termination()) {
        tags.set("Termination", played.ending.termination());
        tags.set("TerminationDetails", played.ending.reason());
    }
    let [white, black] = seats.map(|seat| seat + 1);
    let place = format!("game={number} pair={pair} white={white} black={black}");
    let moves: Vec<u8> =
        played.game.moves().iter().flat_map(|mv| mv.to_bits().to_le_bytes()).collect();
    let moves = stable_hash(&moves) as u32;
    tags.set(STAMP_TAG, format!("v={STAMP_VERSION} id={id} {place} moves={moves:08x}"));
    if let Some(sprt) = settings.sprt {
        tags.set(SPRT_TAG, sprt.to_string());
    }
    tags
}

/// Score, depth and time in the form that PGN viewers know: `+0.31/12 0.520s`.
fn comment(effort: &Effort, clock: &Clock, style: PgnStyle) -> String {
    let verdict = effort.thought.verdict.map(|(score, depth)| match score {
        Score::Centipawns(score) => format!("{:+.2}/{depth} ", f64::from(score) / 100.0),
        Score::Mate(moves @ 1..) => format!("+M{moves}/{depth} "),
        Score::Mate(moves) => format!("-M{}/{depth} ", moves.unsigned_abs()),
    });
    let mut text = format!("{}{:.3}s", verdict.unwrap_or_default(), effort.time.as_secs_f64());
    let time_left = clock.remaining.filter(|_| style.time_left);
    text.extend(time_left.map(|time| format!(", tl={:.3}s", time.as_secs_f64())));
    for (((_, key), count), is_wanted) in COUNTS.iter().zip(effort.thought.counts).zip(style.counts)
    {
        text.extend(count.filter(|_| is_wanted).map(|count| format!(", {key}={count}")));
    }
    text
}

impl Finished {
    /// `None` unless the game has a result and two different players.
    pub(crate) fn read(tags: &Tags, result: GameResult) -> Result<Option<Self>> {
        let winner = match result {
            GameResult::Win(winner) => Some(winner),
            GameResult::Draw => None,
            GameResult::Unknown => return Ok(None),
        };
        let names = match (tags.known("White"), tags.known("Black")) {
            (Some(white), Some(black)) if white != black => [white, black].map(printable),
            _ => return Ok(None),
        };
        let stamp = Stamp::read(tags)?;
        let pair_key = match &stamp {
            Some(stamp) => format!("{} {}", stamp.id, stamp.pair),
            // Other referees give both games of a pair one round and one start position.
            None => ["Event", "Round", "FEN"].map(|tag| tags.get(tag).unwrap_or("")).join("\n"),
        };
        // Cute Chess gives each game of a match a round of its own, and repeats in twos.
        let round =
            tags.get("Round").and_then(|round| round.split('.').next()?.parse::<u64>().ok());
        let event = tags.get("Event").unwrap_or("");
        let spare_key =
            round.filter(|_| stamp.is_none()).map(|n| format!("{event}\n{}", n.div_ceil(2)));
        let cause = tags.get("Termination").map(str::to_lowercase);
        let details = tags.get("TerminationDetails").unwrap_or("");
        // A flag that falls does not always lose.
        let named = Color::BOTH.into_iter().find(|side| details.starts_with(&side.to_string()));
        let culprit = winner.map(|winner| !winner).or(named);
        let forfeit = culprit.zip(cause.filter(|cause| FORFEITS.contains(&cause.as_str())));
        let seats = stamp.map(|stamp| stamp.seats);
        Ok(Some(Self { names, seats, winner, pair_key, spare_key, forfeit }))
    }
}
