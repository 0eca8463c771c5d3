//! A finished game as PGN, and what the standings read back from its tags.

use anyhow::{Context, Result, ensure};

use crate::arena::dialect::Dialect;
use crate::arena::engines::player::Effort;
use crate::arena::engines::thought::COUNTS;
use crate::arena::engines::time_control::Clock;
use crate::arena::fields::Fields;
use crate::arena::play::referee::Played;
use crate::arena::play::schedule::Fixture;
use crate::arena::settings::Settings;
use crate::arena::statistics::spending::Spending;
use crate::arena::statistics::standings::Finished;
use gorgon_core::board::Color;
use gorgon_core::engine::Score;
use gorgon_core::files::text::printable;
use gorgon_core::notation::pgn::{GameResult, PgnGame, Record, Tags};
use gorgon_core::self_play::stable_hash;

/// Places a game in its tournament, for resuming and merging.
pub(crate) const STAMP_TAG: &str = "GorgonMatch";
const STAMP_VERSION: &str = "1";
pub(crate) const SPRT_TAG: &str = "GorgonSprt";
/// What White and Black spent on their moves. Its version is the stamp's.
const SPENDING_TAGS: [&str; 2] = ["GorgonWhiteSpent", "GorgonBlackSpent"];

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
    /// Gorgon 0.1.0 wrote neither of these.
    pub(crate) seed: Option<u64>,
    opening: Option<String>,
}

impl Stamp {
    pub(crate) fn read(tags: &Tags) -> Result<Option<Self>> {
        tags.get(STAMP_TAG).map(|text| Self::parse(text).context(STAMP_TAG)).transpose()
    }

    fn parse(text: &str) -> Result<Self> {
        let mut fields = Fields::new(text.split_whitespace())?;
        ensure!(fields.text("v") == Some(STAMP_VERSION), "this version of Gorgon cannot read it");
        let id = fields.text("id").context("id= is missing")?.to_owned();
        let seed = fields.number("seed", 0..=u64::MAX)?;
        let opening = fields.text("opening").map(str::to_owned);
        let mut number =
            |key| fields.number(key, 1..=u64::MAX)?.with_context(|| format!("{key}= is missing"));
        let seats = [number("white")?, number("black")?].map(|seat| (seat - 1) as usize);
        Ok(Self { id, game: number("game")?, pair: number("pair")?, seats, seed, opening })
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
    let book = std::iter::repeat_n("book".to_owned(), played.book_plies());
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
    tags.set("Date", chrono::Local::now().format("%Y.%m.%d").to_string());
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
    let mut stamp = format!("v={STAMP_VERSION} id={id} {place} moves={moves:08x}");
    stamp += &format!(" opening={}", opening_of(played));
    if settings.dialect != Dialect::Former {
        stamp += &format!(" seed={}", settings.seed);
    }
    tags.set(STAMP_TAG, stamp);
    for (tag, spending) in SPENDING_TAGS.into_iter().zip(spending_in(played)) {
        tags.set(tag, spending.to_string());
    }
    if let Some(sprt) = settings.sprt {
        tags.set(SPRT_TAG, sprt.to_string());
    }
    tags
}

fn opening_of(played: &Played) -> String {
    let (mut position, mut moves) = (played.game.start().clone(), Vec::new());
    for &mv in &played.game.moves()[..played.book_plies()] {
        moves.push(position.san(mv));
        position = position.after(mv);
    }
    opening_hash(&played.game.start().fen(), moves.iter().map(String::as_str))
}

/// From an opening as PGN has it, so that it can be found for games with no stamp too.
fn opening_hash<'a>(fen: &'a str, moves: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<&str> = [fen].into_iter().chain(moves).collect();
    format!("{:08x}", stable_hash(words.join(" ").as_bytes()) as u32)
}

fn spending_in(played: &Played) -> [Spending; 2] {
    let (mut spent, mut mover) = ([Spending::default(); 2], played.game.position().side_to_move());
    for (effort, _) in played.efforts.iter().rev() {
        mover = !mover;
        spent[mover.index()].add_move(effort);
    }
    spent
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
    pub(crate) fn of_record(record: &Record) -> Result<Option<Self>> {
        Self::read(&record.tags, record.result(), record.book_moves())
    }

    /// `None` unless the game has a result and two different players. The moves of its opening are
    /// needed only if its stamp does not stand for them.
    pub(crate) fn read<'a>(
        tags: &'a Tags,
        result: GameResult,
        book_moves: impl IntoIterator<Item = &'a str>,
    ) -> Result<Option<Self>> {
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
        let text = |tag| tags.get(tag).unwrap_or("");
        let opening = stamp.as_ref().and_then(|stamp| stamp.opening.clone());
        let opening = opening.unwrap_or_else(|| opening_hash(text("FEN"), book_moves));
        let pair_key = match &stamp {
            Some(stamp) => format!("{} {} {opening}", stamp.id, stamp.pair),
            // Other referees give both games of a pair one round.
            None => [text("Event"), text("Round"), &opening].join("\n"),
        };
        // Cute Chess gives each game of a match a round of its own, and repeats in twos.
        let round =
            tags.get("Round").and_then(|round| round.split('.').next()?.parse::<u64>().ok());
        let spare_key = (round.filter(|_| stamp.is_none()))
            .map(|round| format!("{}\n{}\n{opening}", text("Event"), round.div_ceil(2)));
        let cause = tags.get("Termination").map(str::to_lowercase);
        let details = text("TerminationDetails");
        // A forfeit does not always lose.
        let named = Color::BOTH.into_iter().find(|side| details.starts_with(&side.to_string()));
        let culprit = winner.map(|winner| !winner).or(named);
        let forfeit = culprit.zip(cause.filter(|cause| FORFEITS.contains(&cause.as_str())));
        let seats = stamp.map(|stamp| stamp.seats);
        let [white, black] = SPENDING_TAGS.map(|tag| text(tag).parse::<Spending>().context(tag));
        let spending = [white?, black?];
        Ok(Some(Self { names, seats, winner, pair_key, spare_key, forfeit, spending }))
    }
}
