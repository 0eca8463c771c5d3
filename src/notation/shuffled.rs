//! Tells a shuffled game by its FEN, since many files do not name it.

use super::FenError;
use crate::board::Color;
use crate::position::Position;
use crate::position::setup::CastlingRight;
use crate::variant::{Variant, VariantError, Wing};

/// The names of a game and of its shuffled form.
const SHUFFLED_FORMS: [(&str, &str); 2] = [("chess", "chess960"), ("capablanca", "caparandom")];

/// What `read` makes of a FEN in `variant`, or in its shuffled form if the castling rights can only
/// be that game's. A variant whose rules were changed has no such form.
pub(crate) fn position(
    variant: &Variant,
    by_name: impl Fn(&str) -> Result<Variant, VariantError>,
    read: impl Fn(&Variant) -> Result<Position, FenError>,
) -> Result<Position, FenError> {
    let plain = read(variant);
    if plain.as_ref().is_ok_and(castles_as_usual) {
        return plain;
    }
    let is_this = |name| by_name(name).is_ok_and(|named| named.is(variant));
    let form = SHUFFLED_FORMS.into_iter().find(|&(name, _)| is_this(name));
    form.and_then(|(_, name)| read(&by_name(name).ok()?).ok()).map_or(plain, Ok)
}

/// A right that is written by its rook's file is taken in any game, wherever king and rook stand.
fn castles_as_usual(position: &Position) -> bool {
    let mut rights = Color::BOTH.into_iter().flat_map(|color| Wing::BOTH.map(|wing| (color, wing)));
    rights.all(|(color, wing)| {
        let usual = position.rook_for(color, CastlingRight::Wing(wing));
        position.castling_rook(color, wing).is_none_or(|rook| usual == Ok(rook))
    })
}
