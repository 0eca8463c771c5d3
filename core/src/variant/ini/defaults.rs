//! A built-in INI game is a parent of TOML games too, which may have another board or other
//! pieces. So its definition leaves to TOML's defaults whatever those would work out.

use super::game::IniGame;
use super::keys::Slot;
use super::translate::Translation;
use crate::board::{Bitboard, Color};
use crate::variant::Definition;
use crate::variant::problem::{Problem, VariantError};

impl IniGame {
    /// The same game as [`Self::definition`], as one would write it in TOML.
    pub(crate) fn definition_by_defaults(&self) -> Result<Definition, VariantError> {
        let (full, translation) = (self.definition()?, Translation::new(self)?);
        let mut short = Definition::new(&self.name, self.origin.clone());
        for (key, value) in full.settings() {
            if !translation.is_default(&full, key, value)? {
                short.set(key, value, self.origin.clone())?;
            }
        }
        for (key, value) in translation.general_settings(&full)? {
            short.set(key, &value, self.origin.clone())?;
        }
        Ok(short)
    }
}

impl Translation<'_> {
    fn is_default(&self, full: &Definition, key: &str, value: &str) -> Result<bool, Problem> {
        let game = self.game;
        let (table, name) = key.rsplit_once('.').unwrap_or(("", key));
        let beside = |name: &str| full.value(&format!("{table}.{name}"));
        let is_the_pawn =
            self.letter(Slot::PAWN).is_some_and(|letter| table == format!("pieces.{letter}"));
        Ok(match (table, name) {
            _ if beside(&format!("black-{name}")).is_some() => false,
            ("promotion", "zone") => value == format!("*{}", self.start.layout.shape.ranks),
            ("castling", "pieces") => value == "R",
            ("castling", "king") => value == "K",
            ("en-passant" | "drops" | "walls", "zone") => value == "*",
            ("drops", "captured") => value == ["lost", "demoted"][beside("enabled").iter().count()],
            (_, "pawn" | "royal" | "en-passant" | "optional" | "chess960") => value == "false",
            (_, "resets-clock") => beside("pawn") == Some(value),
            (_, "triple-step") => value == "-",
            (_, "first-move") if is_the_pawn => {
                value == "*2" && self.has_pawns_at_home() && !game.is_on("capturesToHand")?
            }
            (_, "drop-zone") if is_the_pawn => {
                !game.is_on("firstRankPawnDrops")? && !game.is_on("promotionZonePawnDrops")?
            }
            _ => false,
        })
    }

    /// Whether the pawns fill each side's second rank, and stand nowhere else.
    fn has_pawns_at_home(&self) -> bool {
        let shape = &self.start.layout.shape;
        let home = shape.squares & Bitboard::rank(1);
        Color::each(|color| self.start.squares_of(color, Slot::PAWN)) == [home, shape.mirror(home)]
    }

    /// Settings that replace some of `full` with ones that fit more boards.
    fn general_settings(&self, full: &Definition) -> Result<Vec<(&'static str, String)>, Problem> {
        let mut settings = Vec::new();
        let start = full.value("start").unwrap_or_default();
        let (board, state) = start.split_once(' ').unwrap_or((start, ""));
        let rights = if full.value("castling.enabled").is_some() { "KQkq" } else { "-" };
        let checks = full.value("endings.checks").map(|n| format!(" {n}+{n}")).unwrap_or_default();
        if state.trim_end_matches(" 0 1") == format!("w {rights} -{checks}") {
            settings.push(("start", board.to_owned()));
        }
        if self.game.has_gates()? && !self.game.is_on("pieceDrops")? {
            settings.push(("drops.start", self.start.hands.clone()));
        }
        let file = |key| full.value(key)?.bytes().next().map(|letter| letter - b'a');
        let kings = Color::each(|color| self.king_square(color).ok().flatten());
        if let (Some(right), Some(left), [Some(white), Some(black)]) =
            (file("castling.kingside"), file("castling.queenside"), kings)
            && white.file() == black.file()
            && left < right
            && left + right == 2 * white.file()
        {
            settings.push(("castling.distance", (right - white.file()).to_string()));
        }
        Ok(settings)
    }
}
