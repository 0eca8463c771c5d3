//! Reads a GUI's FEN, whose castling and en passant fields may claim too much.

use crate::board::{Bitboard, Square, file_from_letter};
use crate::notation::FenError;
use crate::position::Position;
use crate::position::setup::Setup;
use crate::variant::{Rules, Variant};

const EN_PASSANT_FIELD: usize = 3;

/// Drops the rights that the position cannot have. XBoard's en passant rank is wrong unless the
/// pawn came from its second rank, so there only the file is believed.
pub(super) fn read(variant: &Variant, fen: &str) -> Result<Position, FenError> {
    Position::from_fen(variant, fen).or_else(|error| repair(variant, fen).ok_or(error))
}

pub(super) fn without_en_passant(rules: &Rules, fen: &str) -> Option<Setup> {
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    if let Some(field) = fields.get_mut(EN_PASSANT_FIELD) {
        *field = "-";
    }
    Setup::from_fen(rules, &fields.join(" ")).ok()
}

fn repair(variant: &Variant, fen: &str) -> Option<Position> {
    let mut setup = without_en_passant(variant.rules(), fen)?;
    let mut rights = std::mem::take(&mut setup.castling);
    let bare = Position::from_setup(variant, &setup).ok()?;
    rights.retain(|&(color, right)| bare.rook_for(color, right).is_ok());
    setup.castling = rights;

    let file = fen.split_whitespace().nth(EN_PASSANT_FIELD).and_then(|field| field.chars().next());
    let on_file = |file| (0..variant.ranks()).map(move |rank| Square::new(file, rank));
    let with_en_passant = |square| {
        let setup = Setup { en_passant: Bitboard::of(square), ..setup.clone() };
        Position::from_setup(variant, &setup).ok().filter(|p| p.en_passant().is_some())
    };
    let mut candidates = file.and_then(file_from_letter).into_iter().flat_map(on_file);
    candidates.find_map(with_en_passant).or_else(|| Position::from_setup(variant, &setup).ok())
}
