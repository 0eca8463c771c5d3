//! An INI game's rules from makruk and its kin: counting, makpong's king, the first moves of ouk
//! and the promotion of sittuyin.

use super::keys::Slot;
use super::translate::{Translation, moves_of};
use crate::board::Color;
use crate::variant::betza;
use crate::variant::problem::Problem;

pub(super) const LEAPS: &str = "cambodianMoves";

/// The pieces that set a count's limit. Fairy-Stockfish knows them by slot, and Gorgon by moves.
const COUNTED: [(Slot, &str); 3] = [(Slot::ROOK, "R"), (Slot::KNIGHT, "N"), (Slot::SILVER, "FfW")];

impl Translation<'_> {
    pub(super) fn write_makruk(&mut self) -> Result<(), Problem> {
        let game = self.game;
        self.write_counting()?;
        let key = "makpongRule";
        if game.is_on(key)? && self.sees_checks(key)? {
            self.set("check.king-flees", false, key)?;
        }
        let key = "sittuyinPromotion";
        if game.is_on(key)? {
            if self.has_other_pawns()? || game.turns_into.contains_key(&Slot::PAWN) {
                return Err(
                    self.refusal(key, "promotions in place beside other promotions of pawns")
                );
            }
            self.set("promotion.in-place", true, key)?;
        }
        if self.has_leaps()? {
            self.set_piece(Slot::KING, "first-move-in-check", false, LEAPS)?;
            if let Some(rook) = self.letter(Slot::ROOK) {
                self.set_piece(Slot::KING, "first-move-lost-to", rook, LEAPS)?;
            }
        }
        Ok(())
    }

    fn has_other_pawns(&self) -> Result<bool, Problem> {
        for &slot in self.game.pieces.keys().filter(|&&slot| slot != Slot::PAWN) {
            if self.is_in_play(slot) && self.is_pawn(slot)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn write_counting(&mut self) -> Result<(), Problem> {
        let key = "countingRule";
        let rules = ["makruk", "cambodian", "asean"].map(|name| (name, name));
        let Some(rule) = self.game.choice(key, &rules)? else { return Ok(()) };
        let mut is_ambiguous = self.has_other_pawns()?;
        for (&slot, piece) in self.game.pieces.iter().filter(|entry| self.is_in_play(*entry.0)) {
            let steps = betza::parse(&moves_of(slot, piece)?).unwrap_or_default();
            is_ambiguous |=
                COUNTED.iter().any(|&(own, moves)| own != slot && betza::moves_like(&steps, moves));
        }
        if is_ambiguous {
            let cause = "counts with other pawns, rooks, knights or khons than the named ones";
            return Err(self.refusal(key, cause).hint("set countingRule = none"));
        }
        // There, turning a piece begins no new count.
        if !self.game.turns_into.is_empty() {
            return Err(self.refusal(key, "counts beside pieces that turn"));
        }
        self.set("draws.counting", rule, key)
    }

    /// Whether king and met have the first moves of ouk. Fairy-Stockfish keeps those rights as gates.
    pub(super) fn has_leaps(&self) -> Result<bool, Problem> {
        let game = self.game;
        if !game.is_on(LEAPS)? || !game.is_on("gating")? {
            return Ok(false);
        }
        let has_double_steps = || -> Result<bool, Problem> {
            let zones = self.regions("doubleStepRegion", None)?;
            Ok(zones.iter().any(|zone| zone.squares.any()))
        };
        if game.has_gates()?
            || game.switch("castling", true)?
            || has_double_steps()?
            || !Color::BOTH.iter().all(|&color| self.can_have(color, Slot::KING))
        {
            let cause =
                "the leaps of ouk without kings, or beside castling, gating or double steps,";
            return Err(self.refusal(LEAPS, cause));
        }
        Ok(true)
    }

    /// The first move that ouk gives to the piece in `slot`.
    pub(super) fn leap_of(&self, slot: Slot) -> Result<Option<&'static str>, Problem> {
        let leap = match slot {
            Slot::KING => "imfsN",
            Slot::FERS => "imfD",
            _ => return Ok(None),
        };
        Ok(self.has_leaps()?.then_some(leap))
    }
}
