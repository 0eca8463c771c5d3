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
            self.check_changes_of_royalty(slot, count)?;
            let is_always = count >= COUNTLESS || self.is_lost_only_by_explosion()?;
            let royal = if is_always { "true" } else { "last" };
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

    /// Fairy-Stockfish judges a move that turns, gates or blows up a piece by who was royal before it, and a
    /// drop by who was or becomes so. That may leave a royal piece attacked, which Gorgon cannot.
    fn check_changes_of_royalty(&self, royal: Slot, count: u32) -> Result<(), Problem> {
        let (game, royals) = (self.game, self.pseudo_royals()?);
        let (demotes, has_hands) = (game.is_on("pieceDemotion")?, game.has_hands()?);
        let keeps_captures = has_hands && game.is_on("capturesToHand")?;
        for color in Color::BOTH.into_iter().filter(|&color| self.can_have(color, royal)) {
            let promotions = game.turns_into.iter().map(|(&from, &to)| (from, to));
            let promotions = promotions.filter(|&(from, _)| self.can_have(color, from));
            let demotions = promotions.clone().filter(|_| demotes).map(|(from, to)| (to, from));
            let turns = Vec::from_iter(promotions.clone().chain(demotions));

            let heirs = promotions.filter(|turn| turn.1 == royal).map(|turn| turn.0);
            let sources = Vec::from_iter(heirs.chain([royal]));
            let most: usize = sources.iter().map(|&slot| self.start.count(color, slot)).sum();
            let is_chosen = |&slot: &Slot| game.has_role(Role::PromotionChoice, color, slot);
            let has_spares =
                count < COUNTLESS && (most > count as usize + 1 || sources.iter().any(is_chosen));
            let placed = self.start.squares_of(color, royal);
            let is_held = has_hands && self.start.count(color, royal) > placed.count() as usize;

            let leaves = turns.iter().any(|turn| turn.0 == royal);
            let arrives = turns.iter().any(|turn| turn.1 == royal && !royals.contains(&turn.0));
            let arrives_as_spare = count == 0 && placed.any() && !leaves;
            let refusal = if leaves && has_spares || arrives && !arrives_as_spare {
                Some(("promotedPieceType", "pseudo-royal pieces that come or go by turning"))
            } else if is_held && game.has_gates()? || (is_held || keeps_captures) && has_spares {
                Some((PSEUDO_ROYAL, "spare pseudo-royal pieces in hand"))
            } else if has_spares && game.is_on("blastOnCapture")? {
                Some((PSEUDO_ROYAL, "spare pseudo-royal pieces that explode"))
            } else {
                None
            };
            if let Some((key, cause)) = refusal {
                return Err(self.refusal(key, cause).hint("write the game in TOML"));
            }
        }
        Ok(())
    }

    /// Whether the game's extinction is what Gorgon's explosions imply: each side has one
    /// pseudo-royal piece, and loses with it.
    pub(super) fn is_lost_only_by_explosion(&self) -> Result<bool, Problem> {
        let game = self.game;
        let has_one = |&slot: &Slot| Color::BOTH.iter().all(|&c| self.start.count(c, slot) == 1);
        Ok(game.is_on("blastOnCapture")?
            && matches!(&self.pseudo_royals()?[..], [slot] if has_one(slot))
            && game.holders(Role::GoesExtinct, Color::White).len() == 1
            && game.rule("extinctionValue").is_some_and(|result| result.value == "loss")
            && game.number("extinctionPieceCount", 0)? == 0
            && game.number("extinctionOpponentPieceCount", 0)? == 0
            && !game.is_on("extinctionClaim")?
            && !game.is_on("capturesToHand")?)
    }

    /// The royal pieces other than the king.
    pub(super) fn pseudo_royals(&self) -> Result<Vec<Slot>, Problem> {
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
