//! An INI game's rules from xiangqi and janggi: chases, palaces, cannons and facing kings.

use super::keys::Slot;
use super::translate::Translation;
use crate::variant::problem::Problem;

const DIAGONALS: &str = "diagonalLines";

/// The pieces that the rule on chases knows.
const OF_XIANGQI: [Slot; 7] =
    [Slot::KING, Slot::ROOK, Slot::HORSE, Slot::CANNON, Slot::ELEPHANT, Slot::FERS, Slot::SOLDIER];

/// The pieces that follow a palace's diagonals, and how.
const PALACE_MOVES: [(Slot, &str); 4] =
    [(Slot::WAZIR, "F"), (Slot::SOLDIER, "fF"), (Slot::ROOK, "B"), (Slot::JANGGI_CANNON, "pB")];

impl Translation<'_> {
    pub(super) fn write_xiangqi(&mut self) -> Result<(), Problem> {
        let game = self.game;
        for key in ["hops-own-kind", "captures-own-kind"] {
            self.set_piece(Slot::JANGGI_CANNON, key, false, "janggiCannon")?;
        }
        self.write_chases()?;
        self.write_palaces()?;
        self.set_if("moveRepetitionIllegal", "endings.move-repetition", "loss")?;
        let key = "bikjangRule";
        if game.is_on(key)? && self.sees_checks(key)? {
            if game.is_on("flyingGeneral")? {
                let problem = self.refusal(key, "both rules on facing kings at once");
                return Err(problem.hint("set flyingGeneral = false"));
            }
            self.set("check.facing-kings", "bikjang", key)?;
        }
        Ok(())
    }

    fn write_chases(&mut self) -> Result<(), Problem> {
        let key = "chasingRule";
        if self.game.choice(key, &[("axf", ())])?.is_none() {
            return Ok(());
        }
        let is_foreign = |slot: &Slot| !OF_XIANGQI.contains(slot) && self.is_in_play(*slot);
        if self.game.pieces.keys().any(is_foreign) || !self.is_in_play(Slot::KING) {
            let problem = self.refusal(key, "chases among other pieces than those of xiangqi");
            return Err(problem.hint("set chasingRule = none"));
        }
        self.set("endings.chase", "loss", key)
    }

    fn write_palaces(&mut self) -> Result<(), Problem> {
        let game = self.game;
        let zones = [self.region(DIAGONALS, None)?, self.region(DIAGONALS, None)?];
        if zones[0].squares.is_empty() {
            return Ok(());
        }
        if self.is_in_play(Slot::SOLDIER) && game.rank("soldierPromotionRank")? > Some(0) {
            let problem = self.refusal(DIAGONALS, "palace moves of soldiers that have a river");
            return Err(problem.hint("set soldierPromotionRank = 1"));
        }
        self.write_zones(("palace.", "diagonals"), zones, |_| DIAGONALS.to_owned())?;
        // A king whose moves a file gives is a custom piece there, even if it moves as a wazir.
        let is_wazir = game
            .pieces
            .get(&Slot::KING)
            .is_some_and(|king| king.origin.is_built_in && king.moves == "W");
        for (slot, moves) in PALACE_MOVES.into_iter().chain(is_wazir.then_some((Slot::KING, "F"))) {
            self.set_piece(slot, "palace-moves", moves, DIAGONALS)?;
        }
        Ok(())
    }
}
