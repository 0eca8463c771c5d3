//! An INI game's duck or walls.

use super::translate::Translation;
use crate::variant::problem::Problem;

const KEY: &str = "wallingRule";

/// Their word for each rule, and ours.
const RULES: [(&str, &str); 5] = [
    ("duck", "duck"),
    ("static", "anywhere"),
    ("arrow", "arrow"),
    ("past", "trail"),
    ("edge", "edge"),
];

impl Translation<'_> {
    pub(super) fn write_walls(&mut self) -> Result<(), Problem> {
        let game = self.game;
        let Some(rule) = game.choice(KEY, &RULES)? else { return Ok(()) };
        let may_pass = ["passWhite", "passBlack", "passOnStalemateWhite", "passOnStalemateBlack"]
            .iter()
            .any(|key| game.rule(key).is_some());
        // There, a `*` in the start position is a wall, and drops, passes and turning place none.
        let conflicts = [
            (self.has_royals()?, "walls beside royal pieces"),
            (game.is_on("blastOnCapture")?, "walls beside explosions"),
            (game.has_hands()? || may_pass, "walls beside drops or passes"),
            (!game.turns_into.is_empty(), "walls beside pieces that turn"),
            (
                self.start.layout.shape.holes.any() && ["duck", "edge"].contains(&rule),
                "start positions with a duck or an edge wall",
            ),
        ];
        if let Some((_, cause)) = conflicts.into_iter().find(|conflict| conflict.0) {
            return Err(self.refusal(KEY, cause));
        }
        self.set("walls.rule", rule, KEY)?;
        self.copy_zones(("walls.", "zone"), "wallingRegion", None)
    }
}
