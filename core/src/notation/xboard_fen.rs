//! XBoard's FEN, in the protocol and in its PGN. It may have holdings in a game with no drops, and
//! its castling and en passant fields may claim too much.

use super::FenError;
use crate::board::{Bitboard, Square, file_from_letter};
use crate::position::Position;
use crate::position::setup::{CastlingRight, Setup};
use crate::variant::{Rules, Variant};

const EN_PASSANT_FIELD: usize = 3;

/// Drops the rights that the position cannot have. XBoard's en passant rank is wrong unless the
/// pawn came from its second rank, so there only the file is believed.
pub fn read(variant: &Variant, fen: &str) -> Result<Position, FenError> {
    let as_written = Position::from_fen(variant, &without_holdings(variant.rules(), fen)).ok();
    as_written
        .filter(|position| position.en_passant().is_some())
        .map_or_else(|| repair(variant, fen), Ok)
}

/// In Grand Chess, XBoard keeps there what a pawn may promote to.
fn without_holdings(rules: &Rules, fen: &str) -> String {
    let parts = fen.split_once('[').zip(fen.split_once(']')).filter(|_| rules.drops.is_none());
    parts.map_or_else(|| fen.to_owned(), |((board, _), (_, rest))| format!("{board}{rest}"))
}

pub fn without_en_passant(rules: &Rules, fen: &str) -> Result<Setup, FenError> {
    let fen = without_holdings(rules, fen);
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    // In shogi it has no such field.
    let is_a_square = |field: &&mut &str| !field.starts_with(|c: char| c.is_ascii_digit());
    if let Some(field) = fields.get_mut(EN_PASSANT_FIELD).filter(is_a_square) {
        *field = "-";
    }
    Setup::from_fen(rules, &fields.join(" "))
}

fn repair(variant: &Variant, fen: &str) -> Result<Position, FenError> {
    let mut setup = without_en_passant(variant.rules(), fen)?;
    let mut rights = std::mem::take(&mut setup.castling);
    let bare = Position::from_setup(variant, &setup)?;
    let lists_files = variant.rules().has_gating() || variant.rules().lists_unmoved();
    let is_gate = |right| lists_files && !matches!(right, CastlingRight::Wing(_));
    rights.retain(|&(color, right)| is_gate(right) || bare.rook_for(color, right).is_ok());
    setup.castling = rights;

    let file = fen.split_whitespace().nth(EN_PASSANT_FIELD).and_then(|field| field.chars().next());
    let on_file = |file| (0..variant.ranks()).map(move |rank| Square::new(file, rank));
    let with_en_passant = |square| {
        let setup = Setup { en_passant: Bitboard::of(square), ..setup.clone() };
        Position::from_setup(variant, &setup).ok().filter(|p| p.en_passant().is_some())
    };
    let mut candidates = file.and_then(file_from_letter).into_iter().flat_map(on_file);
    Ok(candidates
        .find_map(with_en_passant)
        .map_or_else(|| Position::from_setup(variant, &setup), Ok)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fault_is_repaired_at_once_and_others_are_named() {
        let star = Variant::built_in("star").unwrap();
        let board = "k11/12/12/3Ps7/12/12/12/12/12/12/12/6K4R";
        for fields in ["[-] w KQkq e: 0 1", "[] w K e7 0 1", " w K e10 0 1"] {
            let position = read(&star, &format!("{board}{fields}")).unwrap();
            assert_eq!(position.fen(), format!("{board} w K e10 0 1"));
        }
        let error = read(&star, &format!("{} w - e: 0 1", board.replace('k', "n"))).unwrap_err();
        assert_eq!(error.cause, "Black has 0 kings, not one");
    }
}
