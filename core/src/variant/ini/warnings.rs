//! What an INI game that loads says in vain, since Fairy-Stockfish reads it so.

use super::game::IniGame;
use super::moves::surprise_in;
use super::start::KEY;
use super::translate::Translation;
use crate::variant::problem::Problem;

/// The rules about checks to the king, and the value that each has in chess.
const RULES_OF_CHECK: [(&str, bool); 7] = [
    ("checking", true),
    ("dropChecks", true),
    ("checkCounting", false),
    ("perpetualCheckIllegal", false),
    ("flyingGeneral", false),
    ("bikjangRule", false),
    ("makpongRule", false),
];

impl IniGame {
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        let mut warnings = self.unread.clone();
        for (slot, piece) in &self.pieces {
            let Some(played) = surprise_in(&piece.moves) else { continue };
            let message =
                format!("{}: {} plays as {played}, as in Fairy-Stockfish", slot.key(), piece.moves);
            let hint = "give each direction only once, and a grasshopper no range";
            warnings.push(piece.origin.problem(message).hint(hint));
        }
        let idle = Translation::new(self).and_then(|translation| translation.idle_settings());
        warnings.extend(idle.unwrap_or_default());
        warnings
    }
}

impl Translation<'_> {
    /// The settings that the translation leaves out, since they can never apply.
    fn idle_settings(&self) -> Result<Vec<Problem>, Problem> {
        let (game, mut warnings) = (self.game, Vec::new());
        let mut void = String::new();
        for letter in self.castling_letters()? {
            void.extend(self.right(letter)?.is_none().then_some(letter));
        }
        let mut warn = |key: &str, message: &str, hint: &str| {
            let is_own = game.origin_of(key).source == game.origin.source;
            let origin = if is_own { game.origin_of(key) } else { &game.origin };
            warnings.push(origin.problem(format!("{key}: {message}")).hint(hint));
        };
        if !void.is_empty() {
            let message = format!("the castling rights {void} have no piece to castle with");
            warn(
                KEY,
                &message,
                "set castlingRookPieces and castlingKingPiece, or castling = false",
            );
        }
        for (key, in_chess) in RULES_OF_CHECK {
            let is_set = if in_chess { !game.switch(key, true)? } else { game.is_on(key)? };
            if is_set && !self.sees_checks(key)? {
                warn(key, "it applies to the slot of the king, which no piece has", "set king = k");
            }
        }
        let hint = "set pieceDrops = true";
        if !game.has_hands()? && !self.start.hands.is_empty() {
            warn(KEY, "the pieces in hand can never be played", hint);
        } else if !game.has_hands()? && game.is_on("capturesToHand")? {
            warn("capturesToHand", "the pieces in hand can never be played", hint);
        }
        let key = "extinctionPieceTypes";
        let is_used =
            game.rule("extinctionValue").is_some() || game.is_on("extinctionPseudoRoyal")?;
        if game.rule(key).is_some_and(|list| list.origin.source == game.origin.source) && !is_used {
            warn(key, "losing these pieces has no result", "set extinctionValue");
        }
        Ok(warnings)
    }
}
