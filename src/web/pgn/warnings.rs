//! What the reader of a game should know: where it breaks off, or is not what its result says.

use gorgon_core::notation::pgn::{DEFINITION_TAG, GameResult, PgnError, PgnGame, Record};
use gorgon_core::position::Game;

/// The most skipped moves that are named.
const MAX_SKIPPED: usize = 3;

/// `skipped` are the moves that the reader kept as comments. Tags with no game are an error.
pub(super) fn of(
    record: &Record,
    pgn: &PgnGame,
    skipped: &[String],
    cut_short: Option<String>,
) -> Result<Vec<String>, PgnError> {
    let mut warnings: Vec<String> = skipped.iter().take(MAX_SKIPPED).cloned().collect();
    if skipped.len() > MAX_SKIPPED {
        warnings.push(format!("{} more lines end early", skipped.len() - MAX_SKIPPED));
    }
    let (variant, mut game) = (pgn.start.variant(), Game::new(pgn.start.clone()));
    if record.has_tags() && record.tags.get(DEFINITION_TAG).is_none() && !variant.is_built_in() {
        let name = variant.name();
        warnings.push(format!("the PGN does not carry the rules of {name}, so yours are used"));
    }
    let mut passed_ending = false;
    for ply in &pgn.mainline.plies {
        if let Some(outcome) = game.outcome().filter(|_| !passed_ending) {
            passed_ending = true;
            let place = game.place();
            warnings.push(format!("the rules end the game {place} ({outcome}), but it goes on"));
        }
        game.play(ply.mv).map_err(|error| record.error(error))?;
    }
    let place = game.place();
    let is_other = |result| ![GameResult::Unknown, result].contains(&pgn.result);
    if let Some(outcome) = game.outcome().filter(|&outcome| is_other(outcome.into())) {
        let result = pgn.result;
        warnings.push(format!(
            "the rules end the game {place} ({outcome}), but its result is {result}"
        ));
    }
    if record.lacks_its_end() && game.position().has_legal_move() {
        if game.moves().is_empty() && skipped.is_empty() && record.tags.known("FEN").is_none() {
            return Err(record.error("there are tags but no moves: it is cut short, or not PGN"));
        }
        let doubt = || format!("no result ends the moves {place}, so the game may be cut short");
        warnings.push(cut_short.unwrap_or_else(doubt));
    }
    Ok(warnings)
}
