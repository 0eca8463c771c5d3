//! Annotates a file of games, one at a time, and sums up each player.

use std::collections::BTreeMap;
use std::io::{self, BufRead};

use serde_json::{Value, json};

use super::Format;
use super::annotate::{self, Review};
use super::batch::{Batch, BatchError};
use super::tally::Tally;
use crate::board::Color;
use crate::notation::pgn::{PgnGame, Reader, Record};

/// Each player's tally, over all files.
#[derive(Default)]
pub(crate) struct Players(BTreeMap<String, Tally>);

/// `players` is set once there is a game to sum up.
pub(crate) fn annotate_all(
    batch: &mut Batch,
    input: impl BufRead,
    players: &mut Option<Players>,
) -> Result<(), BatchError> {
    let (catalog, variant) = (batch.catalog.clone(), batch.variant.clone());
    let (pick, evaluation) = (batch.pick.clone(), batch.analyst.evaluation.clone());
    let parse = |record: Record| {
        let pgn = record.parse(&variant, |name| catalog.get(name))?;
        let refusal = evaluation.refusal(pgn.start.variant());
        refusal.map_or(Ok((record.number, pgn)), |cause| Err(record.error(cause)))
    };
    let records = (pick.by_number(Reader::new(input)))
        .filter(|record| record.as_ref().map_or(true, |record| pick.has_player(&record.tags)));
    batch.work_through("games", records.map(|record| record.map(parse)), |batch, (number, pgn)| {
        annotate_one(batch, number, pgn, players.get_or_insert_default())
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
    let plies = pgn.mainline.plies.len();
    let show = |done| batch.progress.set_message(format!("game {number}, {done}/{plies} moves"));
    let Some(reviews) = annotate::review(&mut batch.analyst, pgn.game(), show)? else {
        return Ok(());
    };
    for (color, tally) in Color::BOTH.into_iter().zip(annotate::tallies(&reviews)) {
        *players.0.entry(player(&pgn, color)).or_default() += tally;
    }
    let evaluation = batch.note_evaluation(pgn.start.variant());
    if batch.format == Format::Json {
        let mut object = game_to_json(number, &pgn, &reviews);
        (object["file"], object["evaluation"]) = (json!(batch.file), json!(evaluation));
        return batch.print(format_args!("{object}\n"));
    }
    annotate::annotate(&mut pgn, &reviews);
    batch.print(pgn)
}

/// A player with no name goes by the colour, which is also the name of the tag.
fn player(pgn: &PgnGame, color: Color) -> String {
    let color = color.to_string();
    pgn.tags.known(&color).unwrap_or(&color).to_owned()
}

fn game_to_json(number: usize, pgn: &PgnGame, reviews: &[Review]) -> Value {
    let [white, black] = annotate::tallies(reviews);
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
