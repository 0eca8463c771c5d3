//! Turns an INI game into a definition that plays the same game, or refuses it.

use std::collections::BTreeSet;

use super::game::{IniGame, IniPiece, Role, VALUE_KEYS};
use super::keys::Slot;
use super::regions::Region;
use super::start::Start;
use super::{moves, unsupported};
use crate::board::{Bitboard, Color};
use crate::order::{OrderBy, inserted};
use crate::variant::problem::{Problem, VariantError, unless_any};
use crate::variant::{Definition, betza};

/// Fairy-Stockfish's values of a pawn and a rook by phase, which its files' values are scaled by.
const PAWN_VALUES: [f64; 2] = [126.0, 208.0];
const ROOK_VALUES: [f64; 2] = [1276.0, 1380.0];

pub(super) struct Translation<'a> {
    pub(super) game: &'a IniGame,
    pub(super) start: Start<'a>,
    /// The slots of the pieces that each colour can come to have.
    armies: [BTreeSet<Slot>; 2],
    definition: Definition,
}

impl IniGame {
    pub(crate) fn definition(&self) -> Result<Definition, VariantError> {
        unless_any(self.refusals(), ())?;
        let mut translation = Translation::new(self)?;
        for (&slot, piece) in &self.pieces {
            translation.write_piece(slot, piece)?;
        }
        let families = [
            Translation::write_start,
            Translation::write_en_passant,
            Translation::write_promotion,
            Translation::write_royalty,
            Translation::write_captures,
            Translation::write_endings,
            Translation::write_drops,
            Translation::write_xiangqi,
            Translation::write_makruk,
            Translation::write_walls,
        ];
        families.into_iter().try_for_each(|write| write(&mut translation))?;
        Ok(translation.definition)
    }

    /// Mistakes and rules out of scope, by line.
    fn refusals(&self) -> Vec<Problem> {
        let mut problems = self.unsupported_settings();
        problems.extend(self.mistakes.iter().cloned());
        problems.extend(self.pieces.iter().filter_map(|(&slot, p)| moves_of(slot, p).err()));
        problems.order_by(|problem| problem.origin.as_ref().map(|origin| origin.line));
        problems
    }
}

pub(super) fn moves_of(slot: Slot, piece: &IniPiece) -> Result<String, Problem> {
    moves::translate(&piece.moves)
        .map_err(|message| piece.origin.problem(format!("{}: {message}", slot.key())))
}

impl<'a> Translation<'a> {
    pub(super) fn new(game: &'a IniGame) -> Result<Self, Problem> {
        let start = Start::read(game)?;
        let mut armies = Color::each(|color| {
            let mut army: BTreeSet<Slot> = inserted(game.pieces.keys().copied().filter(|&s| {
                start.count(color, s) > 0 || game.has_role(Role::PromotionChoice, color, s)
            }));
            let turned: Vec<_> = army.iter().filter_map(|slot| game.turns_into.get(slot)).collect();
            army.extend(turned);
            army
        });
        if game.is_on("capturesToHand")? && game.has_hands()? {
            let both = &armies[0] | &armies[1];
            armies = [both.clone(), both];
        }
        let definition = Definition::new(&game.name, game.origin.clone());
        Ok(Self { game, start, armies, definition })
    }

    pub(super) fn can_have(&self, color: Color, slot: Slot) -> bool {
        self.armies[color.index()].contains(&slot)
    }

    pub(super) fn is_in_play(&self, slot: Slot) -> bool {
        Color::BOTH.into_iter().any(|color| self.can_have(color, slot))
    }

    /// Sets our key, at the line of theirs.
    pub(super) fn set(
        &mut self,
        ours: &str,
        value: impl ToString,
        theirs: &str,
    ) -> Result<(), Problem> {
        self.definition.set(ours, &value.to_string(), self.game.origin_of(theirs).clone())
    }

    /// Sets a key of the piece in `slot`, if the game has one there.
    pub(super) fn set_piece(
        &mut self,
        slot: Slot,
        ours: &str,
        value: impl ToString,
        theirs: &str,
    ) -> Result<(), Problem> {
        let Some(letter) = self.letter(slot) else { return Ok(()) };
        self.set(&format!("pieces.{letter}.{ours}"), value, theirs)
    }

    /// Sets our key if their switch is on.
    pub(super) fn set_if(
        &mut self,
        theirs: &str,
        ours: &str,
        value: impl ToString,
    ) -> Result<(), Problem> {
        if self.game.is_on(theirs)? { self.set(ours, value, theirs) } else { Ok(()) }
    }

    pub(super) fn letter(&self, slot: Slot) -> Option<char> {
        if slot == Slot::ANY { Some('*') } else { self.game.pieces.get(&slot).map(|p| p.letter) }
    }

    pub(super) fn refusal(&self, key: &str, cause: &str) -> Problem {
        unsupported(self.game.origin_of(key), key, cause)
    }

    fn write_piece(&mut self, slot: Slot, piece: &IniPiece) -> Result<(), Problem> {
        let moves = self.write_first_moves(slot, piece)?;
        let steps = betza::parse(&moves).map_err(|message| piece.origin.problem(message))?;
        let mut settings = self.pawn_settings(slot, piece, &steps)?;
        let is_pawn = self.is_pawn(slot)?;
        let name = slot.named().map(|named| named.0).or(is_pawn.then_some("Pawn"));
        settings.extend(name.map(|name| ("name", name.to_owned())));
        settings.extend(self.value(slot, is_pawn).map(|value| ("value", value.to_string())));
        settings.extend([("moves", moves), ("royal", (slot == Slot::KING).to_string())]);
        for (name, value) in settings {
            self.set_piece(slot, name, value, &slot.key())?;
        }
        self.write_mobility(slot, piece.letter)
    }

    /// Says where the piece has its first moves, and returns all its moves.
    fn write_first_moves(&mut self, slot: Slot, piece: &IniPiece) -> Result<String, Problem> {
        let (prefix, letter) = (format!("pieces.{}.", piece.letter), Some(piece.letter));
        if slot == Slot::PAWN {
            self.copy_zones((&prefix, "triple-step"), "tripleStepRegion", letter)?;
        }
        let key = "soldierPromotionRank";
        if let Some(river) = self.game.rank(key)?.filter(|&rank| slot == Slot::SOLDIER && rank > 0)
        {
            let shape = &self.start.layout.shape;
            let beyond =
                (river..shape.ranks).fold(Bitboard::EMPTY, |all, r| all | Bitboard::rank(r));
            let zones = [beyond, shape.mirror(beyond)].map(|zone| Region::of(zone, shape));
            self.write_zones((&prefix, "first-move"), zones, |_| key.to_owned())?;
            return Ok("fW isW".to_owned());
        }
        let moves = moves_of(slot, piece)?;
        let [white, black] = self.regions("doubleStepRegion", letter)?;
        if (white.squares | black.squares).is_empty() {
            let usual = moves.split(' ').filter(|term| !term.contains('i'));
            return Ok(Vec::from_iter(usual.chain(self.leap_of(slot)?)).join(" "));
        }
        if moves.contains('i') {
            self.copy_zones((&prefix, "first-move"), "doubleStepRegion", letter)?;
        }
        Ok(moves)
    }

    /// A region that names no square is no limit.
    fn write_mobility(&mut self, slot: Slot, letter: char) -> Result<(), Problem> {
        let keys = Color::each(|color| slot.mobility_key(color));
        if keys.iter().all(|key| self.game.rule(key).is_none()) {
            return Ok(());
        }
        let [white, black] = keys.each_ref().map(|key| match self.game.rule(key) {
            Some(_) => self.region(key, None),
            None => Ok(Region::of(Bitboard::ALL, &self.start.layout.shape)),
        });
        let prefix = format!("pieces.{letter}.");
        self.write_zones((&prefix, "zone"), [white?, black?], |color| keys[color.index()].clone())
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
}
