//! An INI game's pieces in hand.

use super::game::{IniGame, Role};
use super::keys::Slot;
use super::regions::Region;
use super::translate::Translation;
use crate::board::{Bitboard, Color};
use crate::variant::problem::Problem;

impl IniGame {
    pub(super) fn has_gates(&self) -> Result<bool, Problem> {
        Ok(self.is_on("gating")? && self.is_on("seirawanGating")?)
    }

    /// Whether a piece in hand can ever enter the board.
    pub(super) fn has_hands(&self) -> Result<bool, Problem> {
        Ok(self.is_on("pieceDrops")? || self.has_gates()?)
    }
}

impl Translation<'_> {
    pub(super) fn write_drops(&mut self) -> Result<(), Problem> {
        let game = self.game;
        let keeps_captures = game.is_on("capturesToHand")?;
        if game.is_on("gating")? && !game.has_gates()? && !self.has_leaps()? {
            let problem = self.refusal("gating", "gates that no piece enters by");
            return Err(problem.hint("set seirawanGating = true"));
        }
        if !game.has_hands()? {
            let holds = keeps_captures || !self.start.hands.is_empty();
            if holds && self.has_extinction()? {
                let cause = "pieces in hand that are counted but never played";
                return Err(self.refusal("extinctionValue", cause).hint("set pieceDrops = true"));
            }
            return Ok(());
        }
        self.set_if("pieceDrops", "drops.enabled", true)?;
        if game.has_gates()? {
            self.set("drops.gating", true, "gating")?;
        }
        let captured = match (keeps_captures, game.is_on("dropLoop")?) {
            (false, _) => "lost",
            (true, false) => "demoted",
            (true, true) => "unchanged",
        };
        if captured == "demoted" {
            self.check_demotion()?;
        }
        self.set("drops.captured", captured, "capturesToHand")?;
        self.copy_zones(("drops.", "zone"), "dropRegion", None)?;
        for (&slot, piece) in &game.pieces {
            self.write_drop_zone(slot, piece.letter)?;
        }
        if game.is_on("pieceDrops")? { self.write_limits_on_drops() } else { Ok(()) }
    }

    /// A promoted pawn's mark says no more than that it was the game's one kind of pawn.
    fn check_demotion(&self) -> Result<(), Problem> {
        let game = self.game;
        let choices = Color::each(|color| game.holders(Role::PromotionChoice, color)).concat();
        let pawns = game.pieces.keys().filter(|&&slot| self.is_pawn(slot) == Ok(true)).count();
        let turns = choices.iter().any(|slot| game.turns_into.contains_key(slot));
        if pawns > 1 && !choices.is_empty() || pawns > 0 && turns {
            let cause = "captured pieces that came of several kinds of pawn, or of two promotions,";
            return Err(self.refusal("capturesToHand", cause).hint("set dropLoop = true"));
        }
        Ok(())
    }

    fn write_limits_on_drops(&mut self) -> Result<(), Problem> {
        let game = self.game;
        self.set_if("mustDrop", "drops.forced", true)?;
        self.set_if("dropPromoted", "drops.promoted", true)?;
        if !game.switch("dropChecks", true)? && self.sees_checks("dropChecks")? {
            self.set("drops.check", false, "dropChecks")?;
        }
        let key = "shogiPawnDropMateIllegal";
        if game.is_on(key)? && self.is_in_play(Slot::SHOGI_PAWN) && self.sees_checks(key)? {
            self.set_piece(Slot::SHOGI_PAWN, "drop-mate", "loss", key)?;
        }
        let key = "dropOppositeColoredBishop";
        if game.is_on(key)? {
            self.set_piece(Slot::BISHOP, "drop-on-both-shades", true, key)?;
        }
        let limit = game.number("dropNoDoubledCount", 1)?;
        for slot in
            game.holders(Role::LimitedByFile, Color::White).into_iter().filter(|_| limit > 0)
        {
            self.set_piece(slot, "file-limit", limit, "dropNoDoubledCount")?;
        }
        Ok(())
    }

    /// Only the named pawn is kept off its first rank and out of the promotion zone.
    fn write_drop_zone(&mut self, slot: Slot, letter: char) -> Result<(), Problem> {
        let (game, shape) = (self.game, &self.start.layout.shape);
        let promotion = self.regions("promotionRegion", None)?;
        let is_barred = game.has_role(Role::LimitedByFile, Color::White, slot)
            && game.number("dropNoDoubledCount", 1)? == 0;
        let mut zones = [if is_barred { Bitboard::EMPTY } else { Bitboard::ALL }; 2];
        for ((zone, promotion), first_rank) in
            zones.iter_mut().zip(promotion).zip([0, shape.ranks - 1])
        {
            if slot == Slot::PAWN && !game.is_on("firstRankPawnDrops")? {
                *zone &= !Bitboard::rank(first_rank);
            }
            if slot == Slot::PAWN && !game.is_on("promotionZonePawnDrops")? {
                *zone &= !promotion.squares;
            }
            if slot == Slot::ROOK && game.is_on("sittuyinRookDrop")? {
                *zone &= Bitboard::rank(first_rank);
            }
        }
        if zones == [Bitboard::ALL; 2] && !self.is_pawn(slot)? {
            return Ok(());
        }
        let zones = zones.map(|zone| Region::of(zone, shape));
        self.write_zones((&format!("pieces.{letter}."), "drop-zone"), zones, |_| {
            "pieceDrops".to_owned()
        })
    }
}
