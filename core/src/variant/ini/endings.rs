//! The ways in which an INI game ends, and the rules that decide whether a side has a move.

use super::game::Role;
use super::keys::Slot;
use super::translate::Translation;
use crate::board::Color;
use crate::variant::problem::Problem;

/// Their word for who wins a drawn game, and ours.
const DRAW_WINNERS: [(&str, &str); 4] = [
    ("janggi", "points"),
    ("unweighted", "more-pieces-win"),
    ("whitedrawodds", "white-wins"),
    ("blackdrawodds", "black-wins"),
];

const JANGGI_POINTS: [(Slot, u32); 6] = [
    (Slot::ROOK, 13),
    (Slot::JANGGI_CANNON, 7),
    (Slot::HORSE, 5),
    (Slot::JANGGI_ELEPHANT, 3),
    (Slot::WAZIR, 3),
    (Slot::SOLDIER, 2),
];

impl Translation<'_> {
    pub(super) fn write_endings(&mut self) -> Result<(), Problem> {
        let game = self.game;
        for (ours, theirs) in
            [("draws.move-limit", "nMoveRule"), ("draws.repetitions", "nFoldRule")]
        {
            if let Some(limit) = game.get(theirs) {
                self.set(ours, &limit.value, theirs)?;
            }
        }
        self.write_results()?;
        self.write_draw_winner()?;
        if let Some([white, black]) = self.checks_to_give()? {
            self.set("endings.checks", white.max(black), "checkCounting")?;
        }
        let key = "perpetualCheckIllegal";
        if game.is_on(key)? && self.sees_checks(key)? {
            self.set("endings.perpetual-check", "loss", key)?;
        }
        self.write_extinction()?;
        self.write_goal()?;
        self.write_passing()?;
        self.set_if("immobilityIllegal", "moves.dead-ends", false)
    }

    fn write_results(&mut self) -> Result<(), Problem> {
        let game = self.game;
        if let Some(result) = game.result("checkmateValue")?.filter(|&result| result != "loss") {
            self.set("endings.checkmate", result, "checkmateValue")?;
        }
        if let Some(result) = game.result("stalemateValue")?.filter(|&result| result != "draw") {
            let result = match (game.is_on("stalematePieceCount")?, result) {
                (false, _) => result,
                (true, "win") => "fewer-pieces-win",
                (true, _) => "more-pieces-win",
            };
            self.set("endings.stalemate", result, "stalemateValue")?;
        }
        // Their result is for the side to move, or for White if it is absolute.
        if let Some(result) = game.result("nFoldValue")?.filter(|&result| result != "draw") {
            let result = match (game.is_on("nFoldValueAbsolute")?, result) {
                (false, "win") => "loss",
                (false, _) => "win",
                (true, "win") => "white-wins",
                (true, _) => "black-wins",
            };
            self.set("endings.repetition", result, "nFoldValue")?;
        }
        Ok(())
    }

    fn write_draw_winner(&mut self) -> Result<(), Problem> {
        let key = "materialCounting";
        let Some(winner) = self.game.choice(key, &DRAW_WINNERS)? else { return Ok(()) };
        if winner == "points" {
            for (slot, points) in JANGGI_POINTS {
                self.set_piece(slot, "points", points, key)?;
            }
            self.set("draws.black-points", 1.5, key)?;
        }
        self.set("draws.winner", winner, key)
    }

    /// If the start position does not say, the first check wins.
    pub(super) fn checks_to_give(&self) -> Result<Option<[u32; 2]>, Problem> {
        let counts = self.game.is_on("checkCounting")? && self.sees_checks("checkCounting")?;
        Ok(counts.then(|| self.start.checks.unwrap_or([1, 1])))
    }

    /// Whether a side's pieces are counted. Pseudo-royal ones can be lost only to an explosion.
    pub(super) fn has_extinction(&self) -> Result<bool, Problem> {
        let game = self.game;
        Ok(game.rule("extinctionValue").is_some()
            && !game.holders(Role::GoesExtinct, Color::White).is_empty()
            && (!game.is_on("extinctionPseudoRoyal")? || game.is_on("blastOnCapture")?))
    }

    fn write_extinction(&mut self) -> Result<(), Problem> {
        let (game, key) = (self.game, "extinctionPieceTypes");
        if !self.has_extinction()? || self.is_lost_only_by_explosion()? {
            return Ok(());
        }
        let slots = game.holders(Role::GoesExtinct, Color::White);
        let letters: Option<String> = slots.iter().map(|&slot| self.letter(slot)).collect();
        let letters = letters.ok_or_else(|| {
            (game.origin.problem(format!("{key}: one of these pieces is gone")))
                .hint(format!("set {key} to pieces of this game"))
        })?;
        if letters.len() > 1 && letters.contains('*') {
            return Err(self.refusal(key, "lists with both * and letters"));
        }
        self.set("extinction.pieces", letters, key)?;
        let result = game.result("extinctionValue")?.unwrap_or("loss");
        self.set("extinction.result", result, "extinctionValue")?;
        for (ours, theirs) in [
            ("extinction.count", "extinctionPieceCount"),
            ("extinction.opponent-count", "extinctionOpponentPieceCount"),
        ] {
            self.set(ours, game.number(theirs, 0)?, theirs)?;
        }
        self.set_if("extinctionClaim", "extinction.reply", true)
    }

    fn write_goal(&mut self) -> Result<(), Problem> {
        let game = self.game;
        let mut zones = self.regions("flagRegion", None)?;
        let slots = Color::each(|color| game.holders(Role::ReachesGoal, color).pop());
        // There, `-` is every piece too.
        let letters = slots.map(|slot| self.letter(slot.unwrap_or(Slot::ANY)));
        for (zone, _) in zones.iter_mut().zip(letters).filter(|(_, letter)| letter.is_none()) {
            *zone = Default::default();
        }
        if zones.iter().all(|zone| zone.squares.is_empty()) {
            return Ok(());
        }
        self.write_zones(("goal.", "zone"), zones, |color| format!("flagRegion{color}"))?;
        let [white, black] = letters.map(|letter| letter.unwrap_or('*'));
        self.set("goal.pieces", white, "flagPiece")?;
        if black != white {
            self.set("goal.black-pieces", black, "flagPieceBlack")?;
        }
        self.set("goal.count", game.number("flagPieceCount", 1)?.max(1), "flagPieceCount")?;
        self.set_if("flagPieceBlockedWin", "goal.blocked", true)?;
        let kings = slots.iter().filter(|&&slot| slot == Some(Slot::KING)).count();
        let when = match (game.is_on("flagMove")?, game.is_on("flagPieceSafe")?, kings) {
            (false, false, _) => "arrive",
            (false, true, _) => "safe",
            (true, false, 0) => "survive",
            (true, true, 0) => "safe-or-survive",
            (true, false, 2) => "race",
            _ => {
                return Err(
                    self.refusal("flagMove", "last replies in other than a race of two kings")
                );
            }
        };
        self.set("goal.when", when, "flagMove")
    }

    fn write_passing(&mut self) -> Result<(), Problem> {
        let mut rules = ["false"; 2];
        for (color, rule) in Color::BOTH.into_iter().zip(&mut rules) {
            if self.game.is_on(&format!("passOnStalemate{color}"))? {
                *rule = "stalemate";
            } else if self.game.is_on(&format!("pass{color}"))? {
                *rule = "true";
            }
        }
        if rules != ["false"; 2] {
            // There, they are written with another piece's square.
            if self.has_royals()? && !self.is_in_play(Slot::KING) {
                return Err(
                    self.refusal("extinctionPseudoRoyal", "passes beside pseudo-royal kings")
                );
            }
            self.set("moves.pass", rules[0], "passWhite")?;
        }
        if rules[0] != rules[1] {
            self.set("moves.black-pass", rules[1], "passBlack")?;
        }
        Ok(())
    }
}
