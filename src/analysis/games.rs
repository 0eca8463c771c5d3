//! Annotates a file of games, one at a time, and sums up each player.

use std::collections::BTreeMap;
use std::io::{self, BufRead};

use serde_json::{Value, json};

use super::analyst::at_once;
use super::batch::{Batch, BatchError};
use super::notes::{self, Sieve};
use super::review::{Effort, Reply, Review, is_from_book};
use super::tally::Tally;
use super::{Format, puzzles};
use gorgon_core::board::Color;
use gorgon_core::files::text::printable;
use gorgon_core::notation::pgn::{PgnGame, Record, Records};

/// Each player's tally, over all files.
#[derive(Default)]
pub(crate) struct Players(BTreeMap<String, Tally>);

/// `players` is set once there is a game to sum up.
pub(crate) fn annotate_all(
    batch: &mut Batch,
    input: impl BufRead,
    players: &mut Option<Players>,
) -> Result<(), BatchError> {
    each_game(batch, input, |batch, number, pgn| {
        annotate_one(batch, number, pgn, players.get_or_insert_default())
    })
}

/// `puzzles` counts them, once there is a game to look through.
pub(crate) fn find_puzzles(
    batch: &mut Batch,
    input: impl BufRead,
    puzzles: &mut Option<usize>,
) -> Result<(), BatchError> {
    each_game(batch, input, |batch, number, pgn| {
        *puzzles.get_or_insert(0) += puzzles::print_all(batch, number, &pgn)?;
        Ok(())
    })
}

fn each_game(
    batch: &mut Batch,
    input: impl BufRead,
    mut work: impl FnMut(&mut Batch, usize, PgnGame) -> io::Result<()>,
) -> Result<(), BatchError> {
    let (catalog, variant) = (batch.catalog.clone(), batch.variant.clone());
    let (pick, evaluation) = (batch.pick.clone(), batch.analyst.evaluation.clone());
    let parse = |record: Record| {
        let mut pgn = record.parse(&variant, &|name| catalog.get(name))?;
        let warning = record.mark_if_cut_short(&mut pgn).map(|cause| record.error(cause));
        let refusal = evaluation.refusal(pgn.start.variant());
        refusal.map_or(Ok((record.number, pgn, warning)), |cause| Err(record.error(cause)))
    };
    let records = (pick.by_number(Records::new(input)))
        .filter(|record| record.as_ref().map_or(true, |record| pick.has_player(&record.tags)));
    let games = records.map(|record| record.map(parse));
    batch.work_through("games", games, |batch, (number, pgn, warning)| {
        if let Some(warning) = warning {
            batch.remark(printable(&format!("warning: {}{warning}", batch.file_prefix())));
        }
        work(batch, number, pgn)
    })
}

pub(crate) fn sum_up(batch: &Batch, players: &Players) -> io::Result<()> {
    if batch.format == Format::Json {
        let players: Vec<Value> =
            players.0.iter().map(|(name, tally)| tally.to_json(name)).collect();
        batch.print(format_args!("{}\n", json!({ "players": players })))?;
    } else if !players.0.is_empty() {
        // Standard output stays a valid PGN file.
        batch.remark(table(players));
    }
    Ok(())
}

fn annotate_one(
    batch: &mut Batch,
    number: usize,
    mut pgn: PgnGame,
    players: &mut Players,
) -> io::Result<()> {
    Sieve::for_game(&pgn).clear(&mut pgn.mainline, pgn.start.clone());
    let Some(reviews) = review_all(batch, number, &pgn)? else { return Ok(()) };
    let tallies = Tally::of_game(&pgn.game(), reviews.iter().map(|review| &review.note));
    for (color, tally) in Color::BOTH.into_iter().zip(tallies) {
        *players.0.entry(player(&pgn, color)).or_default() += tally;
    }
    let evaluation = batch.note_evaluation(pgn.start.variant());
    if batch.format == Format::Json {
        let mut object = game_to_json(number, &pgn, &reviews, tallies);
        (object["file"], object["evaluation"]) = (json!(batch.file), json!(evaluation));
        return batch.print(format_args!("{object}\n"));
    }
    let mut position = pgn.start.clone();
    for (ply, review) in pgn.mainline.plies.iter_mut().zip(&reviews) {
        review.note.put(ply, &position);
        position = position.after(ply.mv);
    }
    notes::conclude(&mut pgn, Some(notes::summary(tallies)));
    batch.print(pgn)
}

/// Reviews every move, or none if interrupted.
fn review_all(batch: &mut Batch, number: usize, pgn: &PgnGame) -> io::Result<Option<Vec<Review>>> {
    let (analyst, plies, mut game) = (&mut batch.analyst, &pgn.mainline.plies, pgn.game());
    if plies.is_empty() {
        return Ok(Some(Vec::new()));
    }
    analyst.engine.clear();
    let effort = Effort { limits: analyst.limits.clone(), lines: analyst.lines };
    let mut reply = at_once(Reply::at_end(analyst, &game, &effort))?;
    let mut reviews = Vec::new();
    for ply in plies.iter().rev() {
        batch.progress.set_message(format!(
            "game {number}, {}/{} moves",
            reviews.len(),
            plies.len()
        ));
        game.undo();
        let is_from_book = is_from_book(&ply.comments);
        let review = at_once(Review::of(analyst, (&game, ply.mv), &reply, is_from_book, &effort))?;
        if analyst.is_interrupted() {
            return Ok(None);
        }
        reply = review.reply.clone();
        reviews.push(review);
    }
    reviews.reverse();
    Ok(Some(reviews))
}

/// A player with no name goes by the colour, which is also the name of the tag.
fn player(pgn: &PgnGame, color: Color) -> String {
    let color = color.to_string();
    pgn.tags.known(&color).unwrap_or(&color).to_owned()
}

fn game_to_json(
    number: usize,
    pgn: &PgnGame,
    reviews: &[Review],
    [white, black]: [Tally; 2],
) -> Value {
    json!({
        "game": number,
        "variant": pgn.start.variant().name(),
        "fen": pgn.start.fen(),
        "result": pgn.result.to_string(),
        "white": white.to_json(&player(pgn, Color::White)),
        "black": black.to_json(&player(pgn, Color::Black)),
        "moves": reviews.iter().map(Review::to_json).collect::<Vec<_>>(),
    })
}

fn table(Players(players): &Players) -> String {
    let width = players.keys().map(|name| name.chars().count()).max().unwrap_or(0).clamp(6, 40);
    let mut text = format!("{:width$}  {}", "player", Tally::HEADING);
    for (name, tally) in players {
        text += &format!("\n{name:width$}  {}", tally.row());
    }
    text
}
