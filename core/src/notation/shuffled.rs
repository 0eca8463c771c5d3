//! What a FEN's castling rights say of its game, since many files do not name a shuffled one, and
//! others claim rights that are long gone.

use super::{ByName, FenError};
use crate::board::{Bitboard, Color};
use crate::position::Position;
use crate::position::setup::{CastlingRight, Setup};
use crate::variant::{Variant, Wing};

/// The games whose shuffled form has a name of its own.
const SHUFFLED_FORMS: [(&str, &str); 2] = [("chess", "chess960"), ("capablanca", "caparandom")];

/// A game, and one with its pieces that other programs save under its name. Its array tells it.
const RELATIVES: [(&str, &str); 1] = [("capablanca", "embassy")];

fn related(table: &[(&str, &str)], variant: &Variant, by_name: ByName) -> Option<Variant> {
    let is_this = |name| Variant::built_in(name).is_ok_and(|named| named.is(variant));
    by_name(table.iter().find(|pair| is_this(pair.0))?.1).ok()
}

/// `variant` with Chess960's castling.
pub(super) fn form(variant: &Variant, by_name: ByName) -> Option<Variant> {
    if variant.rules().castling.is_none() || variant.rules().is_chess960() {
        return Some(variant.clone());
    }
    related(&SHUFFLED_FORMS, variant, by_name).or_else(|| variant.with_chess960().ok())
}

/// What `read` makes of a FEN in `variant`, or in its shuffled form if the castling rights can only
/// be that game's.
pub fn position(
    variant: &Variant,
    by_name: ByName,
    read: &dyn Fn(&Variant) -> Result<Position, FenError>,
) -> Result<Position, FenError> {
    let unshuffled = read(variant);
    if unshuffled.as_ref().is_ok_and(castles_as_usual) {
        return unshuffled;
    }
    form(variant, by_name).and_then(|shuffled| read(&shuffled).ok()).map_or(unshuffled, Ok)
}

/// The positions that a game's FEN may mean, the likeliest first. Its moves decide between them.
pub(super) fn readings(
    variant: &Variant,
    by_name: ByName,
    fen: &str,
) -> Result<Vec<Position>, FenError> {
    let unshuffled = with_all_castling(variant, fen);
    if let Some(usual) = unshuffled.as_ref().ok().filter(|position| castles_as_usual(position)) {
        return Ok(vec![usual.clone()]);
    }
    let mended = with_possible_castling(variant, fen)?;
    let relative = related(&RELATIVES, variant, by_name)
        .and_then(|game| with_all_castling(&game, fen).ok())
        .filter(|position| {
            Position::start(position.variant()).all_pieces().eq(position.all_pieces())
        });
    let shuffled = form(variant, by_name);
    let [whole, in_part] =
        [with_all_castling, with_possible_castling].map(|read| read(shuffled.as_ref()?, fen).ok());
    Ok([relative, whole, Some(mended), in_part].into_iter().flatten().collect())
}

/// Drops only an en passant square that no pawn can have passed.
fn set_up(variant: &Variant, setup: &Setup) -> Result<Position, FenError> {
    let without = || Setup { en_passant: Bitboard::EMPTY, ..setup.clone() };
    Ok(Position::from_setup(variant, setup)
        .or_else(|_| Position::from_setup(variant, &without()))?)
}

fn with_all_castling(variant: &Variant, fen: &str) -> Result<Position, FenError> {
    set_up(variant, &Setup::from_fen(variant.rules(), fen)?)
}

fn with_possible_castling(variant: &Variant, fen: &str) -> Result<Position, FenError> {
    let mut setup = Setup::from_fen(variant.rules(), fen)?;
    for right in std::mem::take(&mut setup.castling) {
        if !setup.castling.contains(&right) {
            setup.castling.push(right);
            if set_up(variant, &setup).is_err() {
                setup.castling.pop();
            }
        }
    }
    set_up(variant, &setup)
}

/// A right that is written by its rook's file is taken in any game, wherever king and rook stand.
fn castles_as_usual(position: &Position) -> bool {
    let mut rights = Color::BOTH.into_iter().flat_map(|color| Wing::BOTH.map(|wing| (color, wing)));
    rights.all(|(color, wing)| {
        let usual = position.rook_for(color, CastlingRight::Wing(wing));
        position.castling_rook(color, wing).is_none_or(|rook| usual == Ok(rook))
    })
}
