//! Shogi's own notation for a position: `BOARD b G2p 1`. Its `b` is the first player, whose letters
//! are capitals, and so White here. The hands and the number of the half-move follow.

use super::excerpt;
use crate::variant::Rules;

/// The same position as a FEN, if these fields are an SFEN.
pub(super) fn as_fen(rules: &Rules, fields: &[&str]) -> Result<Option<String>, String> {
    let (is_named, fields) = match fields {
        [name, rest @ ..] if name.eq_ignore_ascii_case("sfen") => (true, rest),
        _ => (false, fields),
    };
    let (board, side, hands, ply) = match *fields {
        [board, side, hands] => (board, side, hands, None),
        [board, side, hands, ply] => (board, side, hands, Some(ply)),
        _ if is_named => return Err("an SFEN has a board, a side, hands and a number".to_owned()),
        _ => return Ok(None),
    };
    // A FEN has a number there, or goes on to an en passant field.
    let is_fen = board.contains('[') || hands.parse::<u32>().is_ok() || ply == Some("-");
    if !is_named && (is_fen || !rules.is_like_shogi()) {
        return Ok(None);
    }
    if !is_named && (hands, ply) == ("-", None) {
        return Err(format!(
            "\"{} -\" is one side's move in a FEN and the other's in an SFEN; \
             leave out the - of a FEN, or add an SFEN's move number",
            excerpt(side)
        ));
    }
    let side = match side {
        "b" | "B" => "w",
        "w" | "W" => "b",
        other => other,
    };
    let ply = ply.unwrap_or("1");
    let number = ply.parse().map_or(ply.to_owned(), |ply: u32| ply.div_ceil(2).to_string());
    Ok(Some(format!("{board}[{}] {side} - - 0 {number}", spelt_out(hands)?)))
}

/// `G2p` as `Gpp`.
fn spelt_out(hands: &str) -> Result<String, String> {
    let spell = |entry: &str| {
        let letter = entry.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = entry.strip_suffix(letter).filter(|digits| !digits.is_empty()).unwrap_or("1");
        let count = count.parse::<u8>().ok().filter(|_| !letter.is_empty());
        count.map(|count| letter.repeat(count.into()))
    };
    let letters: Option<_> =
        hands.split_inclusive(|c: char| !c.is_ascii_digit()).map(spell).collect();
    letters
        .ok_or_else(|| format!("\"{}\" does not list pieces in hand, as G2p does", excerpt(hands)))
}
