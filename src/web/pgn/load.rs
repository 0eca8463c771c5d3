//! Lists the games of a PGN file, and opens one.

use std::collections::HashMap;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{tree, warnings};
use crate::web::game::{GameText, check_length};
use crate::web::variant_file::variant_file;
use crate::web::variants::Variants;
use crate::web::{Refusal, Shared, spawn_blocking};
use gorgon_core::catalog::DEFAULT_VARIANT;
use gorgon_core::notation::pgn::{DEFINITION_TAG, PgnError, PgnGame, RULES_TAG, Record, Records};

const MAX_GAMES: usize = 1000;

/// Room for the longest game with a number, glyphs, comments and a variation at every move.
const MAX_TOKENS: usize = 100_000;

/// What the page knows that a file may rely on.
#[derive(Deserialize)]
struct Context {
    /// The variant on the board.
    shown: String,
    /// By name, the variants that the browser keeps.
    definitions: HashMap<String, String>,
}

impl Context {
    /// A request is this in one line of JSON, and then the file's own bytes.
    fn split(request: &[u8]) -> Result<(Self, &[u8]), Refusal> {
        let end = request.iter().position(|&byte| byte == b'\n').ok_or("no file was sent")?;
        Ok((serde_json::from_slice(&request[..end])?, &request[end + 1..]))
    }

    fn definition(&self, name: &str) -> Option<&str> {
        let mut known = self.definitions.iter();
        known.find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, text)| &**text)
    }
}

struct Loaded {
    pgn: PgnGame,
    game: GameText,
    warnings: Vec<String>,
    is_cut_short: bool,
}

impl Loaded {
    fn read(record: &Record, variants: &Variants, context: &Context) -> Result<Self, Refusal> {
        // PGN that names no variant is chess, but bare moves are meant for the board in sight.
        let by_name = |name: &str| variants.find(name, context.definition(name));
        let default = by_name(if record.has_tags() { DEFAULT_VARIANT } else { &context.shown })?;
        let (mut pgn, skipped) = (record.parse_with_notes(&default, &by_name))
            .map_err(|error| with_likely_cause(record, &error))?;
        check_length(pgn.mainline.plies.len()).map_err(|cause| record.error(cause))?;
        let cut_short = record.mark_if_cut_short(&mut pgn);
        let is_cut_short = cut_short.is_some();
        let warnings = warnings::of(record, &pgn, &skipped, cut_short)?;
        pgn.tags.set("Result", pgn.result.to_string());
        pgn.tags.remove(RULES_TAG);
        pgn.tags.remove(DEFINITION_TAG);

        let variant = pgn.start.variant();
        let (name, changes) = (variant.name(), variant.changes());
        let local = by_name(name).and_then(|local| local.with_new_rules(&changes));
        let (rules, definition) = match local.is_ok_and(|local| local.plays_as(variant)) {
            true => (changes, context.definition(name).map(str::to_owned)),
            false => (String::new(), Some(variant_file(variant))),
        };
        let text = GameText { variant: name.to_owned(), rules, definition, ..GameText::default() };
        Ok(Self { game: text.completed(&pgn.game(), variants), pgn, warnings, is_cut_short })
    }

    /// What a list of games shows.
    fn summary(&self) -> Value {
        let known = |name| self.pgn.tags.known(name);
        let players = (known("White").or(known("Black")))
            .map(|_| ["White", "Black"].map(|tag| known(tag).unwrap_or("?")).join(" – "));
        let name: Vec<&str> = players.as_deref().into_iter().chain(known("Event")).collect();
        json!({
            "name": name.join(", "),
            "title": self.pgn.start.variant().title(),
            "date": known("Date").filter(|date| !date.starts_with('?')),
            "result": self.pgn.result.to_string(),
            "plies": self.game.moves.len(),
            "warnings": self.warnings,
            "cutShort": self.is_cut_short,
        })
    }
}

fn with_likely_cause(record: &Record, error: &PgnError) -> String {
    match record.lacks_its_end() {
        true => format!("{error}; no result ends the game, so the text may be cut short"),
        false => error.to_string(),
    }
}

fn records(file: &[u8]) -> impl Iterator<Item = std::io::Result<Record>> {
    Records::new(file).with_token_limit(MAX_TOKENS)
}

/// Each game's summary, or the reason why it cannot be read.
fn each_game(
    file: &[u8],
    variants: &Variants,
    context: &Context,
) -> Result<Json<Vec<Value>>, Refusal> {
    let mut games = Vec::new();
    for record in records(file) {
        if games.len() == MAX_GAMES {
            games.push(json!({ "error": format!("only the first {MAX_GAMES} games are listed") }));
            break;
        }
        let game = Loaded::read(&record?, variants, context);
        games.push(
            game.map_or_else(|Refusal(cause)| json!({ "error": cause }), |game| game.summary()),
        );
    }
    if games.is_empty() { Err("there is no game to load".into()) } else { Ok(Json(games)) }
}

/// The games of a file, without their moves.
pub(in crate::web) async fn list(
    State(app): Shared,
    request: Bytes,
) -> Result<Json<Vec<Value>>, Refusal> {
    let list = move || {
        let (context, file) = Context::split(&request)?;
        each_game(file, &app.variants, &context)
    };
    spawn_blocking(list).await?
}

/// One game of a file, counted from 1, with all its variations and annotations.
pub(in crate::web) async fn open(
    State(app): Shared,
    Path(number): Path<usize>,
    request: Bytes,
) -> Result<Json<Value>, Refusal> {
    let open = move || -> Result<Json<Value>, Refusal> {
        let (context, file) = Context::split(&request)?;
        let record = records(file).nth(number.wrapping_sub(1));
        let record = record.ok_or_else(|| format!("the file has no game {number}"))??;
        let loaded = Loaded::read(&record, &app.variants, &context)?;
        let mut view = loaded.summary();
        view["game"] = json!(loaded.game);
        view["tags"] = json!(loaded.pgn.tags.iter().collect::<Vec<_>>());
        view["nodes"] = tree::nodes_of(loaded.pgn).map_err(|cause| record.error(cause))?.into();
        Ok(Json(view))
    };
    spawn_blocking(open).await?
}
