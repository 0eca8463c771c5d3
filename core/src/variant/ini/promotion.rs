//! An INI game's promotion: a pawn's choice of pieces, and any piece's turning as in shogi.

use super::game::Role;
use super::keys::Slot;
use super::translate::Translation;
use crate::board::{Color, Square};
use crate::variant::problem::Problem;

const TURNS: &str = "promotedPieceType";

impl Translation<'_> {
    pub(super) fn write_promotion(&mut self) -> Result<(), Problem> {
        let game = self.game;
        let [white, black] = Color::each(|color| self.promotion_letters(color));
        if black != white {
            self.set("promotion.black-pieces", black, "promotionPieceTypesBlack")?;
        }
        self.set("promotion.pieces", white, "promotionPieceTypes")?;
        self.copy_zones(("promotion.", "zone"), "promotionRegion", None)?;

        // There, a promoted pawn may be demoted too, to no piece at all.
        for color in Color::BOTH.into_iter().filter(|&c| !self.promotion_letters(c).is_empty()) {
            if game.is_on("pieceDemotion")? && !self.promoters(color)?.is_empty() {
                let problem = self.refusal("pieceDemotion", "demotions beside pawns that promote");
                return Err(problem.hint("set promotionPieceTypes = -"));
            }
        }
        let mandatory = game.switch("mandatoryPawnPromotion", true)?;
        let is_barred = mandatory && self.has_pawn_with_no_choice()?;
        self.set("promotion.optional", !mandatory || is_barred, "mandatoryPawnPromotion")?;
        if is_barred {
            self.copy_zones(("promotion.", "forced"), "promotionRegion", None)?;
        }
        for (&slot, &limit) in game.limits.iter().filter(|entry| *entry.1 > 0) {
            self.set_piece(slot, "limit", limit, "promotionLimit")?;
        }
        self.write_turning(mandatory)
    }

    /// The strongest named pieces come first, as a GUI offers them.
    pub(super) fn promotion_letters(&self, color: Color) -> String {
        // A pawn that is one only for the clock's sake stands in a game where none promotes.
        let only_resets = |&slot| self.is_pawn(slot) != self.promotes(slot);
        if self.game.pieces.keys().any(only_resets) {
            return String::new();
        }
        let pieces = self.game.pieces.iter().rev();
        let chosen =
            pieces.filter(|entry| self.game.has_role(Role::PromotionChoice, color, *entry.0));
        let (chess, fairy): (String, String) =
            chosen.map(|entry| entry.1.letter).partition(|&l| l == 'Q');
        chess + &fairy
    }

    pub(super) fn has_pawn_with_no_choice(&self) -> Result<bool, Problem> {
        let zones = self.regions("promotionRegion", None)?;
        let always_turns = self.game.turns_into.contains_key(&Slot::PAWN)
            && !self.game.is_on("piecePromotionOnCapture")?;
        for color in Color::BOTH {
            if self.promotion_letters(color).is_empty()
                && zones[color.index()].squares.any()
                && self.promoters(color)?.iter().any(|&slot| slot != Slot::PAWN || !always_turns)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn write_turning(&mut self, pawn_must: bool) -> Result<(), Problem> {
        let game = self.game;
        let must = game.is_on("mandatoryPiecePromotion")?;
        // The king's moves never promote there.
        let turns = |slot: Slot| slot != Slot::KING && game.pieces.contains_key(&slot);
        let mut any = false;
        for (&slot, &model) in game.turns_into.iter().filter(|entry| turns(*entry.0)) {
            let Some(letter) = self.letter(model) else {
                let message = format!("{TURNS}: {} promotes to a piece that is gone", slot.key());
                let hint = format!("set {TURNS} = {}:-", game.pieces[&slot].letter);
                return Err(game.origin_of(&model.key()).problem(message).hint(hint));
            };
            if turns(model) && game.turns_into.contains_key(&model) || self.promotes(model)? {
                return Err(self.refusal(TURNS, "promoted pieces that promote again"));
            }
            self.set_piece(slot, "promotes-to", letter, TURNS)?;
            let must = match slot {
                Slot::PAWN => self.named_pawn_must_turn(model, pawn_must, must)?,
                _ => must,
            };
            if must {
                self.set_piece(slot, "must-promote", true, "mandatoryPiecePromotion")?;
            }
            any = true;
        }
        if any {
            self.set_if("piecePromotionOnCapture", "promotion.on-capture", true)?;
            self.set_if("pieceDemotion", "promotion.demotion", true)?;
        }
        Ok(())
    }

    /// The named pawn turns only on a move into the zone, whatever the limits, and by the pawns' switch.
    fn named_pawn_must_turn(
        &self,
        model: Slot,
        must: bool,
        others_must: bool,
    ) -> Result<bool, Problem> {
        let zones = self.regions("promotionRegion", None)?;
        let can_leave = |color: Color| {
            let zone = zones[color.index()].squares;
            let outside =
                |to: Square| self.start.layout.shape.squares.contains(to) && !zone.contains(to);
            let steps = |from: Square| {
                (-1..=1).filter_map(move |files| from.offset((files, color.forward())))
            };
            zone.into_iter().flat_map(steps).any(outside)
        };
        if Color::BOTH.into_iter().any(can_leave)
            || self.game.limits.get(&model).is_some_and(|&limit| limit > 0)
            || must != others_must && self.game.is_on("pieceDemotion")?
        {
            let cause = "pawns that turn by other rules than the pieces do";
            return Err(self.refusal(TURNS, cause).hint("define the pawn as a customPiece"));
        }
        Ok(must && Color::BOTH.iter().all(|&color| self.promotion_letters(color).is_empty()))
    }
}
