//! Who is a pawn. The INI format lists pieces for promotion, for en passant and for the fifty-move
//! clock, where Gorgon has pawns, so some of its games cannot be stated.

use super::game::{IniPiece, Role};
use super::keys::Slot;
use super::translate::Translation;
use crate::board::{Bitboard, Color};
use crate::variant::betza::Step;
use crate::variant::problem::Problem;

impl Translation<'_> {
    /// The named pawn promotes and captures en passant whatever the lists say.
    pub(super) fn promotes(&self, slot: Slot) -> Result<bool, Problem> {
        Ok(slot == Slot::PAWN || self.has_role(Role::Promotes, slot)?)
    }

    pub(super) fn is_pawn(&self, slot: Slot) -> Result<bool, Problem> {
        Ok(self.promotes(slot)? || self.has_role(Role::ResetsClock, slot)?)
    }

    /// The slots of `color`'s pieces that promote as pawns do.
    pub(super) fn promoters(&self, color: Color) -> Result<Vec<Slot>, Problem> {
        let mut slots = Vec::new();
        for &slot in self.game.pieces.keys().filter(|&&slot| self.can_have(color, slot)) {
            slots.extend(self.promotes(slot)?.then_some(slot));
        }
        Ok(slots)
    }

    fn has_role(&self, role: Role, slot: Slot) -> Result<bool, Problem> {
        let [white, black] = Color::each(|color| self.game.has_role(role, color, slot));
        match Color::each(|color| self.can_have(color, slot)) {
            [true, true] if white != black => {
                Err(self
                    .refusal(&slot.key(), "pieces that have a pawn's powers for one colour only"))
            }
            [false, true] => Ok(black),
            _ => Ok(white),
        }
    }

    pub(super) fn pawn_settings(
        &self,
        slot: Slot,
        piece: &IniPiece,
        steps: &[Step],
    ) -> Result<Vec<(&'static str, String)>, Problem> {
        let (is_pawn, resets) = (self.is_pawn(slot)?, self.has_role(Role::ResetsClock, slot)?);
        let in_pawn_types = format!("list {} in pawnTypes", piece.letter.to_ascii_lowercase());
        let others_promote = || Color::BOTH.iter().any(|&c| self.promoters(c) != Ok(Vec::new()));
        if resets && !self.promotes(slot)? && others_promote() {
            let cause =
                "pieces that reset the fifty-move clock but do not promote, beside pawns that do,";
            return Err(self.refusal(&slot.key(), cause).hint(in_pawn_types));
        }
        let passes = |s: &Step| s.first_move && s.is_on_a_line() && s.length().max(s.range) > 1;
        let leaves_trace = slot != Slot::KING && self.leap_of(slot)?.is_none();
        if !is_pawn && leaves_trace && steps.iter().any(passes) && self.has_en_passant()? {
            let cause = "en passant captures of a piece that is not a pawn";
            let hint = format!("{in_pawn_types}, or set enPassantRegion = -");
            return Err(self.refusal(&slot.key(), cause).hint(hint));
        }
        let turns_back = steps.iter().any(|step| step.vector.1 <= 0);
        let clock = if resets && turns_back { "one-way".to_owned() } else { resets.to_string() };
        Ok(vec![
            ("pawn", is_pawn.to_string()),
            ("resets-clock", clock),
            ("en-passant", self.captures_en_passant(slot, steps)?.to_string()),
        ])
    }

    fn has_en_passant(&self) -> Result<bool, Problem> {
        let listed = |slot| {
            Color::BOTH.iter().any(|&c| self.game.has_role(Role::CapturesEnPassant, c, slot))
        };
        Ok(self.game.pieces.keys().any(|&slot| slot == Slot::PAWN || listed(slot))
            && self.regions("enPassantRegion", None)?.iter().any(|region| region.squares.any()))
    }

    /// Fairy-Stockfish captures en passant only where the piece could not simply move.
    fn captures_en_passant(&self, slot: Slot, steps: &[Step]) -> Result<bool, Problem> {
        if slot != Slot::PAWN && !self.has_role(Role::CapturesEnPassant, slot)? {
            return Ok(false);
        }
        let quiet_range = |capture: &Step| {
            let same =
                steps.iter().filter(|s| s.quiet && !s.first_move && s.vector == capture.vector);
            same.map(|step| step.range).max().unwrap_or(0)
        };
        let captures = || steps.iter().filter(|step| step.capture);
        if captures().all(|capture| quiet_range(capture) >= capture.range) {
            Ok(false)
        } else if captures().all(|capture| quiet_range(capture) == 0) {
            Ok(true)
        } else {
            let cause = "en passant captures by only some of a piece's captures";
            Err(self.refusal(&slot.key(), cause).hint("leave the piece out of enPassantTypes"))
        }
    }

    pub(super) fn write_en_passant(&mut self) -> Result<(), Problem> {
        let zones = self.regions("promotionRegion", None)?;
        let en_passant = self.regions("enPassantRegion", None)?;
        for color in Color::BOTH.into_iter().filter(|&c| !self.promotion_letters(!c).is_empty()) {
            let landing = en_passant[(!color).index()].squares & zones[(!color).index()].squares;
            for piece in self.promoters(color)?.iter().map(|slot| &self.game.pieces[slot]) {
                if piece.moves.contains('i')
                    && (self.passed_squares(color, piece.letter)? & landing).any()
                {
                    let key = format!("promotionRegion{}", !color);
                    let cause =
                        "en passant captures that end in the promotion zone without promoting";
                    return Err(self
                        .refusal(&key, cause)
                        .hint("keep enPassantRegion out of the zone"));
                }
            }
        }
        self.copy_zones(("en-passant.", "zone"), "enPassantRegion", None)
    }

    /// The squares that a pawn's double and triple steps pass over.
    fn passed_squares(&self, color: Color, letter: char) -> Result<Bitboard, Problem> {
        let [double, triple] = ["doubleStepRegion", "tripleStepRegion"]
            .map(|name| self.regions(name, Some(letter)).map(|both| both[color.index()].squares));
        let (double, triple) = (double?, triple?);
        Ok((double | triple | triple.forward(color)).forward(color))
    }
}
