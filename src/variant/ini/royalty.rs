//! An INI game's royal pieces and rules of check. Fairy-Stockfish has the king, which its rules
//! about giving check look at, and "pseudo-royal" pieces, which merely may not be left attacked.

use super::game::Role;
use super::keys::Slot;
use super::start::KEY;
use super::translate::Translation;
use crate::board::Color;
use crate::variant::problem::Problem;

const PSEUDO_ROYAL: &str = "extinctionPseudoRoyal";

/// A count of pieces from which a file means "however many".
const COUNTLESS: u32 = 32;

impl Translation<'_> {
    pub(super) fn write_royalty(&mut self) -> Result<(), Problem> {
        let game = self.game;
        self.check_kings()?;
        let count = game.number("extinctionPieceCount", 0)?;
        let pseudo_royals = self.pseudo_royals()?;
        for &slot in &pseudo_royals {
            if slot == Slot::ANY {
                return Err(self.refusal(PSEUDO_ROYAL, "last pieces of any kind that are royal"));
            }
            let royal = if count >= COUNTLESS { "true" } else { "last" };
            self.set_piece(slot, "royal", royal, PSEUDO_ROYAL)?;
            if (1..COUNTLESS).contains(&count) {
                self.set_piece(slot, "royal-count", count + 1, "extinctionPieceCount")?;
            }
        }
        if !pseudo_royals.is_empty() && game.is_on("dupleCheck")? {
            self.sees_checks("dupleCheck")?;
            self.set("check.all-royals", true, "dupleCheck")?;
        }
        if !game.switch("checking", true)? && self.sees_checks("checking")? {
            self.set("check.allowed", false, "checking")?;
        }
        if game.is_on("flyingGeneral")? && self.sees_checks("flyingGeneral")? {
            self.set("check.facing-kings", false, "flyingGeneral")?;
        }
        Ok(())
    }

    /// The royal pieces other than the king.
    fn pseudo_royals(&self) -> Result<Vec<Slot>, Problem> {
        let mut slots = self.game.holders(Role::GoesExtinct, Color::White);
        let is_on = self.game.is_on(PSEUDO_ROYAL)?;
        slots.retain(|&slot| is_on && slot != Slot::KING && self.letter(slot).is_some());
        Ok(slots)
    }

    pub(super) fn has_royals(&self) -> Result<bool, Problem> {
        Ok(self.is_in_play(Slot::KING) || !self.pseudo_royals()?.is_empty())
    }

    /// Whether `key`, a rule about checks to the king, has a king to apply to.
    pub(super) fn sees_checks(&self, key: &str) -> Result<bool, Problem> {
        let has_king = self.is_in_play(Slot::KING);
        if has_king && self.pseudo_royals()?.iter().any(|&slot| self.is_in_play(slot)) {
            return Err(
                self.refusal(key, "rules of check that tell the king from other royal pieces")
            );
        }
        Ok(has_king)
    }

    /// Fairy-Stockfish guards only one of a side's kings.
    fn check_kings(&self) -> Result<(), Problem> {
        let game = self.game;
        for color in Color::BOTH {
            let becomes_king = |slot: &&Slot| game.turns_into.get(*slot) == Some(&Slot::KING);
            let heirs = game.pieces.keys().filter(becomes_king);
            let kings: usize =
                heirs.chain([&Slot::KING]).map(|&s| self.start.count(color, s)).sum();
            let key = match game.has_role(Role::PromotionChoice, color, Slot::KING) {
                true => "promotionPieceTypes",
                false if kings > 1 => KEY,
                false => continue,
            };
            return Err(self.refusal(key, "several kings a side in the slot of the king").hint(
                "set commoner = k, extinctionPieceTypes = k and extinctionPseudoRoyal = true",
            ));
        }
        Ok(())
    }
}
