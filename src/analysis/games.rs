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

type Players = BTreeMap<String, Tally>;

pub(crate) fn annotate_all(batch: &mut Batch, input: impl BufRead) -> Result<(), BatchError> {
    let (catalog, variant) = (batch.catalog.clone(), batch.variant.clone());
    let parse = |record: Record| {
        record.parse(&variant, |name| catalog.get(name)).map(|pgn| (record.number, pgn))
    };
    let games = Reader::new(input).map(|record| record.map(parse));
    let mut players = Players::new();
    let ending = batch.work_through("games", games, |batch, (number, pgn)| {
        annotate_one(batch, number, pgn, &mut players)
    })?;
    if batch.format == Format::Json {
        let players: Vec<Value> = players.iter().map(|(name, tally)| tally.to_json(name)).collect();
        batch.print(format_args!("{}\n", json!({ "players": players })))?;
    } else if !players.is_empty() {
        // Standard output stays a valid PGN file.
        batch.remark(table(&players));
    }
    ending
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
        *players.entry(player(&pgn, color)).or_default() += tally;
    }
    if batch.format == Format::Json {
        return batch.print(format_args!("{}\n", game_to_json(number, &pgn, &reviews)));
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

fn table(players: &Players) -> String {
    let width = players.keys().map(|name| name.chars().count()).max().unwrap_or(0).clamp(6, 40);
    let mut text = format!("{:width$}  {}", "player", Tally::HEADING);
    for (name, tally) in players {
        text += &format!("\n{name:width$}  {}", tally.row());
    }
    text
}
