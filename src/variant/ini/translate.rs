//! Turns an INI game into a definition that plays the same game, or refuses it.

use super::game::{IniGame, IniPiece, Role, VALUE_KEYS};
use super::keys::Slot;
use super::start::Start;
use super::{moves, unsupported};
use crate::board::{Bitboard, Color};
use crate::variant::problem::{Origin, Problem, VariantError, unless_any};
use crate::variant::settings::region;
use crate::variant::{Definition, betza};

/// Fairy-Stockfish's values of a pawn and a rook by phase, which its files' values are scaled by.
const PAWN_VALUES: [f64; 2] = [126.0, 208.0];
const ROOK_VALUES: [f64; 2] = [1276.0, 1380.0];

pub(super) struct Translation<'a> {
    pub(super) game: &'a IniGame,
    pub(super) start: Start<'a>,
    definition: Definition,
}

/// A set of squares, and the words for it.
#[derive(Default)]
pub(super) struct Region {
    pub(super) squares: Bitboard,
    words: Vec<String>,
}

impl IniGame {
    pub(crate) fn definition(&self) -> Result<Definition, VariantError> {
        unless_any(self.refusals(), ())?;
        let definition = Definition::new(&self.name, self.origin.clone());
        let mut translation = Translation { game: self, start: Start::read(self)?, definition };
        translation.write_game()?;
        for (&slot, piece) in &self.pieces {
            translation.write_piece(slot, piece)?;
        }
        translation.check_pawn_rules()?;
        Ok(translation.definition)
    }

    /// Mistakes and rules out of scope, by line.
    fn refusals(&self) -> Vec<Problem> {
        let mut problems = self.unsupported_settings();
        problems.extend(self.mistakes.iter().cloned());
        problems.extend(self.pieces.iter().filter_map(|(&slot, p)| moves_of(slot, p).err()));
        problems.sort_by_key(|problem| problem.origin.as_ref().map(|origin| origin.line));
        if problems.is_empty() && !self.pieces.contains_key(&Slot::KING) {
            let problem = unsupported(self.origin_of("king"), "king", "games without a king");
            problems.push(problem.hint("set king = k, or inherit from chess"));
        }
        problems
    }
}

fn moves_of(slot: Slot, piece: &IniPiece) -> Result<String, Problem> {
    moves::translate(&piece.moves)
        .map_err(|message| piece.origin.problem(format!("{}: {message}", slot.key())))
}

impl Translation<'_> {
    pub(super) fn set(&mut self, key: &str, value: &str, origin: &Origin) -> Result<(), Problem> {
        self.definition.set(key, value, origin.clone())
    }

    fn write_game(&mut self) -> Result<(), Problem> {
        let game = self.game;
        let mut settings = self.start.settings()?;
        let optional = !game.switch("mandatoryPawnPromotion", true)?;
        settings.extend([
            ("promotion.optional", optional.to_string(), "mandatoryPawnPromotion"),
            ("promotion.pieces", self.promotion_letters(Color::White), "promotionPieceTypes"),
        ]);
        let black = self.promotion_letters(Color::Black);
        if black != self.promotion_letters(Color::White) {
            settings.push(("promotion.black-pieces", black, "promotionPieceTypesBlack"));
        }
        for (ours, theirs) in
            [("draws.move-limit", "nMoveRule"), ("draws.repetitions", "nFoldRule")]
        {
            settings.extend(game.get(theirs).map(|limit| (ours, limit.value.clone(), theirs)));
        }
        for (ours, value, theirs) in settings {
            self.set(ours, &value, game.origin_of(theirs))?;
        }
        self.write_zones(("promotion.", "zone"), "promotionRegion", None)?;
        self.write_zones(("en-passant.", "zone"), "enPassantRegion", None)
    }

    /// The strongest named pieces come first, as a GUI offers them.
    pub(super) fn promotion_letters(&self, color: Color) -> String {
        let pieces = self.game.pieces.iter().rev();
        let chosen =
            pieces.filter(|entry| self.game.has_role(Role::PromotionChoice, color, *entry.0));
        let (chess, fairy): (String, String) =
            chosen.map(|entry| entry.1.letter).partition(|&l| l == 'Q');
        chess + &fairy
    }

    fn write_piece(&mut self, slot: Slot, piece: &IniPiece) -> Result<(), Problem> {
        let prefix = format!("pieces.{}.", piece.letter);
        let mut moves = moves_of(slot, piece)?;
        let [white, black] = self.regions("doubleStepRegion", Some(piece.letter))?;
        if (white.squares | black.squares).is_empty() {
            let usual: Vec<_> = moves.split(' ').filter(|term| !term.contains('i')).collect();
            moves = usual.join(" ");
        } else if moves.contains('i') {
            self.write_zones((&prefix, "first-move"), "doubleStepRegion", Some(piece.letter))?;
        }
        if slot == Slot::PAWN {
            self.write_zones((&prefix, "triple-step"), "tripleStepRegion", Some(piece.letter))?;
        }
        let steps = betza::parse(&moves).map_err(|message| piece.origin.problem(message))?;
        let mut settings = self.pawn_settings(slot, piece, &steps)?;
        let is_pawn = self.is_pawn(slot)?;
        let name = slot.named().map(|named| named.0).or(is_pawn.then_some("Pawn"));
        settings.extend(name.map(|name| ("name", name.to_owned())));
        settings.extend(self.value(slot, is_pawn).map(|value| ("value", value.to_string())));
        settings.extend([("moves", moves), ("royal", (slot == Slot::KING).to_string())]);
        for (name, value) in settings {
            self.set(&format!("{prefix}{name}"), &value, &piece.origin)?;
        }
        Ok(())
    }

    /// In centipawns.
    fn value(&self, slot: Slot, is_pawn: bool) -> Option<u32> {
        let (theirs, ours) = if is_pawn { (PAWN_VALUES, 100.0) } else { (ROOK_VALUES, 500.0) };
        let scaled =
            |phase| Some(f64::from(*self.game.values.get(&(slot, phase))?) / theirs[phase]);
        let ratios: Vec<f64> = (0..VALUE_KEYS.len()).filter_map(scaled).collect();
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        (mean > 0.0).then(|| (ours * mean).round().clamp(1.0, 5000.0) as u32)
    }

    fn write_zones(
        &mut self,
        (prefix, name): (&str, &str),
        theirs: &str,
        letter: Option<char>,
    ) -> Result<(), Problem> {
        let [white, black] = self.regions(theirs, letter)?;
        let (game, shape) = (self.game, &self.start.layout.shape);
        let mirrored = shape.mirror(white.squares) & shape.squares == black.squares;
        let mut zones = vec![(format!("{prefix}{name}"), white, Color::White)];
        zones.extend((!mirrored).then(|| (format!("{prefix}black-{name}"), black, Color::Black)));
        for (key, zone, color) in zones {
            let text = if zone.words.is_empty() { "-".to_owned() } else { zone.words.join(" ") };
            self.set(&key, &text, game.origin_of(&format!("{theirs}{color}")))?;
        }
        Ok(())
    }

    /// Each colour's region, cut to the board. A piece's own may be written `P(*3);S(*2)`.
    pub(super) fn regions(&self, name: &str, letter: Option<char>) -> Result<[Region; 2], Problem> {
        let mut regions = <[Region; 2]>::default();
        for (color, found) in Color::BOTH.into_iter().zip(&mut regions) {
            let key = format!("{name}{color}");
            let Some(setting) = self.game.get(&key) else { continue };
            let text = setting.value.to_lowercase();
            let text = letter.filter(|_| text.contains('(')).map_or(&*text, |l| own_part(&text, l));
            for word in text.split([' ', '\t', ',']).filter(|word| !["", "-"].contains(word)) {
                let squares = region(word).ok_or_else(|| {
                    let hint = "list squares (c3), ranks (*2) or files (c*), or write - for none";
                    setting.mistake(&key, &format!("\"{word}\" names no squares"), hint)
                })? & self.start.layout.shape.squares;
                if (squares & !found.squares).any() {
                    found.squares |= squares;
                    found.words.push(word.to_owned());
                }
            }
        }
        Ok(regions)
    }
}

/// The squares listed for one piece, or the whole text if it is not such a list.
fn own_part(text: &str, letter: char) -> &str {
    let mut own = "";
    for part in text.split(';').map(str::trim).filter(|part| !part.is_empty()) {
        match part.strip_suffix(')').and_then(|part| part.split_once('(')) {
            Some((owner, squares)) if owner.parse() == Ok(letter.to_ascii_lowercase()) => {
                own = squares
            }
            Some((owner, _)) if owner.parse().is_ok_and(|c: char| c.is_ascii_alphabetic()) => {}
            _ => return text,
        }
    }
    own
}
