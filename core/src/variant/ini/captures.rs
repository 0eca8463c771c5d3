//! An INI game's compulsory captures, explosions and immunities.

use super::game::Role;
use super::keys::Slot;
use super::translate::Translation;
use crate::board::Color;
use crate::variant::problem::Problem;

const BLAST: &str = "blastOnCapture";
const BLAST_IMMUNE: &str = "blastImmuneTypes";
const MUTUALLY_IMMUNE: &str = "mutuallyImmuneTypes";

impl Translation<'_> {
    pub(super) fn write_captures(&mut self) -> Result<(), Problem> {
        let game = self.game;
        self.check_combinations()?;
        self.set_if("mustCapture", "captures.forced", true)?;
        for slot in game.holders(Role::SparesOwnKind, Color::White) {
            self.set_piece(slot, "captures-own-kind", false, MUTUALLY_IMMUNE)?;
        }
        if !game.is_on(BLAST)? {
            return Ok(());
        }
        self.set("captures.explode", true, BLAST)?;
        let immune = game.holders(Role::SurvivesBlast, Color::White);
        for &slot in game.pieces.keys() {
            if immune.contains(&slot) || immune.contains(&Slot::ANY) {
                self.set_piece(slot, "explodes", false, BLAST_IMMUNE)?;
            } else if slot != Slot::PAWN && self.is_pawn(slot)? {
                // Only the named pawn survives an explosion beside it.
                self.set_piece(slot, "explodes", true, BLAST)?;
            }
        }
        Ok(())
    }

    /// Fairy-Stockfish itself reports these as mistakes, and plays them wrongly.
    fn check_combinations(&self) -> Result<(), Problem> {
        let game = self.game;
        let (explodes, has_royals) = (game.is_on(BLAST)?, self.has_royals()?);
        let lists = |role| !game.holders(role, Color::White).is_empty();
        let conflicts = [
            (
                explodes && self.is_in_play(Slot::KING),
                BLAST,
                "explosions beside the slot of the king",
            ),
            (explodes && game.is_on("flagPieceSafe")?, BLAST, "explosions beside flagPieceSafe"),
            (
                explodes && has_royals && lists(Role::SurvivesBlast),
                BLAST_IMMUNE,
                "immunities beside royal pieces",
            ),
            (
                has_royals && lists(Role::SparesOwnKind),
                MUTUALLY_IMMUNE,
                "immunities beside royal pieces",
            ),
        ];
        conflicts.into_iter().find(|conflict| conflict.0).map_or(Ok(()), |(_, key, cause)| {
            Err(self
                .refusal(key, cause)
                .hint("nor does Fairy-Stockfish play them; write the game in TOML"))
        })
    }
}
