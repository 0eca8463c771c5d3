//! A game as the page holds it.

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::variants::Variants;
use gorgon_core::board::{Color, Square};
use gorgon_core::position::{Game, Position};
use gorgon_core::variant::{Orthodox, Variant, Wing, gate_letter};

const MAX_PLIES: usize = 10_000;

#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct GameText {
    pub(super) variant: String,
    /// Settings that override the variant's own. They come from a PGN.
    #[serde(default)]
    pub(super) rules: String,
    /// A user's variant in TOML, so that the game opens on a server that lacks its file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) definition: Option<String>,
    /// A new game has none yet.
    pub(super) fen: Option<String>,
    /// In coordinates or SAN.
    pub(super) moves: Vec<String>,
}

impl GameText {
    /// `game`, which is of this text's variant, written out in full.
    pub(super) fn completed(&self, game: &Game, variants: &Variants) -> Self {
        Self {
            variant: game.start().variant().name().to_owned(),
            rules: self.rules.clone(),
            definition: self.definition.clone().or_else(|| variants.definition_of(&self.variant)),
            fen: Some(game.start().fen()),
            moves: game.start().coordinate_line(game.moves()),
        }
    }

    pub(super) fn replay(&self, variants: &Variants) -> Result<Game, Refusal> {
        check_length(self.moves.len())?;
        let variant = variants.of(self)?;
        let mut game = Game::new(match &self.fen {
            Some(fen) => Position::from_fen(&variant, fen)?,
            None => new_start(&variant, &mut fastrand::Rng::new()),
        });
        for text in &self.moves {
            game.play(game.position().parse_move(text)?)?;
        }
        Ok(game)
    }
}

pub(super) fn check_length(plies: usize) -> Result<(), String> {
    match plies {
        0..=MAX_PLIES => Ok(()),
        _ => Err(format!("the game is longer than {MAX_PLIES} half-moves")),
    }
}

/// The start position or, with Chess960's castling, a shuffle of it.
fn new_start(variant: &Variant, random: &mut fastrand::Rng) -> Position {
    const TRIES: usize = 1000;
    let start = Position::start(variant);
    if !variant.rules().is_chess960() {
        return start;
    }
    let mut shuffles = (0..TRIES).filter_map(|_| shuffled(&start, random));
    shuffles.find(|shuffle| balance(shuffle) == balance(&start)).unwrap_or(start.clone())
}

/// Both first ranks in one random order, if that is a legal position.
fn shuffled(start: &Position, random: &mut fastrand::Rng) -> Option<Position> {
    let rules = start.rules();
    let mut files: Vec<u8> = (0..rules.files).collect();
    random.shuffle(&mut files);
    let placement = rules.placement(|square| {
        let is_outer = square.rank() == 0 || square.rank() == rules.ranks - 1;
        let file = if is_outer { files[usize::from(square.file())] } else { square.file() };
        start.piece_at(Square::new(file, square.rank())).map(|piece| rules.symbol_of(piece))
    });
    let mut rights = "KQkq".to_owned();
    if rules.has_gating() {
        let gates = String::from_iter((0..rules.files).map(gate_letter));
        rights += &(gates.to_uppercase() + &gates);
    }
    let fen = format!("{placement}[{}] w {rights} - 0 1", start.hands_field());
    Position::from_fen(start.variant(), &fen).ok()
}

/// What a shuffle must keep: the pieces, the bishops' colours and the rights to castle.
fn balance(position: &Position) -> impl PartialEq {
    let whites = || position.all_pieces().filter(|(_, piece)| piece.color() == Color::White);
    let dark_bishops = whites().filter(|(square, piece)| {
        square.is_dark() && position.rules().piece(piece.kind()).orthodox == Some(Orthodox::Bishop)
    });
    let rights = [Wing::Kingside, Wing::Queenside]
        .map(|wing| position.castling_rook(Color::White, wing).is_some());
    (position.all_pieces().count(), dark_bishops.count(), rights, position.side_to_move())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_new_game_of_chess960_is_a_legal_shuffle() {
        let (variant, mut random) =
            (Variant::built_in("chess960").unwrap(), fastrand::Rng::with_seed(1));
        let fens: HashSet<_> = (0..100).map(|_| new_start(&variant, &mut random).fen()).collect();
        assert!(fens.len() > 80);
        for fen in fens {
            let rank = &fen[..8];
            assert!(fen.contains(&format!("/{} ", rank.to_uppercase())), "{fen}");
            assert_eq!(rank.replace(['b', 'n', 'q'], ""), "rkr", "{fen}");
            assert_eq!((rank.find('b').unwrap() + rank.rfind('b').unwrap()) % 2, 1, "{fen}");
        }
    }
}
