//! An INI game's castling, which it has only where its start position gives a right.

use super::game::Role;
use super::keys::Slot;
use super::start::{KEY, color_letter};
use super::translate::Translation;
use crate::board::{Bitboard, Color, MAX_SIDE, Square, file_from_letter, file_letter};
use crate::variant::Wing;
use crate::variant::problem::Problem;

/// A castling right that the start position really has.
pub(super) struct Right {
    color: Color,
    king: Square,
    rook: Square,
}

impl Right {
    fn letter(&self) -> char {
        color_letter(self.color, ['K', 'Q'][Wing::of(self.king, self.rook).index()])
    }
}

impl Translation<'_> {
    /// Returns the start position's castling field.
    pub(super) fn write_castling(&mut self) -> Result<String, Problem> {
        let game = self.game;
        if self.has_leaps()? {
            return Ok(self.start.rights.to_owned());
        }
        let mut rights = Vec::new();
        for letter in self.castling_letters()? {
            rights.extend(self.right(letter)?);
        }
        let has = |letter: char| rights.iter().any(|right| right.letter() == letter);
        let mut field: String = "KQkq".matches(has).collect();
        if game.has_gates()? {
            field.extend(self.start.rights.matches(|letter| !"KQkq-".contains(letter)));
            field = [char::is_ascii_uppercase, char::is_ascii_lowercase]
                .map(|case| field.chars().filter(case).collect::<String>())
                .concat();
        }
        let dropped = game.switch("castling", true)?
            && game.is_on("castlingDroppedPiece")?
            && game.is_on("pieceDrops")?;
        if dropped {
            self.set("castling.dropped", true, "castlingDroppedPiece")?;
        }
        if dropped || !rights.is_empty() {
            self.write_castling_moves()?;
            self.write_castling_homes(&rights, dropped)?;
        }
        Ok(if field.is_empty() { "-".to_owned() } else { field })
    }

    fn write_castling_moves(&mut self) -> Result<(), Problem> {
        let game = self.game;
        let is_partner =
            |slot| Color::BOTH.iter().any(|&c| game.has_role(Role::CastlingRook, c, slot));
        if self.pseudo_royals()?.into_iter().any(|slot| is_partner(slot) && self.is_in_play(slot)) {
            let problem = self.refusal("extinctionPieceTypes", "castling moves with a royal rook");
            return Err(problem.hint("set castling = false, or write the game in TOML"));
        }
        let partners = game.pieces.iter().filter(|entry| is_partner(*entry.0));
        let partners: String = partners.map(|entry| entry.1.letter).collect();
        self.set("castling.enabled", true, "castling")?;
        self.set("castling.chess960", game.switch("chess960", false)?, "chess960")?;
        self.set("castling.pieces", partners, "castlingRookPieces")?;
        let mut zones = Slot::all().flat_map(|slot| Color::each(|c| slot.mobility_key(c)));
        if let Some(key) = zones.find(|key| game.rule(key).is_some()) {
            self.set("castling.ignores-zones", true, &key)?;
        }
        for (ours, theirs, default) in [
            ("castling.kingside", "castlingKingsideFile", 6),
            ("castling.queenside", "castlingQueensideFile", 2),
        ] {
            self.set(ours, file_letter(game.file(theirs)?.unwrap_or(default)), theirs)?;
        }
        Ok(())
    }

    fn write_castling_homes(&mut self, rights: &[Right], dropped: bool) -> Result<(), Problem> {
        let key = "castlingKingPiece";
        let castles = |color: &Color| dropped || rights.iter().any(|right| right.color == *color);
        let colors: Vec<Color> = Color::BOTH.into_iter().filter(castles).collect();
        let mut kings: Vec<Slot> = colors.iter().filter_map(|&c| self.castling_king(c)).collect();
        kings.dedup();
        for &king in kings.iter().filter(|&&king| king != Slot::KING) {
            if kings.len() > 1 || colors.iter().any(|&color| self.can_have(color, Slot::KING)) {
                return Err(self.refusal(key, "castling moves of a piece other than the king"));
            }
            self.set("castling.king", self.letter(king).unwrap_or('K'), key)?;
        }
        for color in colors {
            let home = match rights.iter().find(|right| right.color == color) {
                Some(_) if !dropped && !self.has_several_kings(color) => continue,
                Some(right) => right.king,
                None => self.king_file_square(color)?,
            };
            let ours = ["castling.from", "castling.black-from"][color.index()];
            self.set(ours, home, "castlingKingFile")?;
        }
        let rooks: Vec<String> = if dropped {
            let (rank, files) = (self.castling_rank(Color::White)?, self.start.layout.shape.files);
            [0, files - 1].map(|file| Square::new(file, rank).to_string()).into()
        } else if rights.iter().all(|right| self.is_outermost(right)) {
            return Ok(());
        } else {
            rights.iter().map(|right| right.rook.to_string()).collect()
        };
        self.set("castling.rooks", rooks.join(" "), KEY)
    }

    /// The letters of the castling field that are not merely gates.
    pub(super) fn castling_letters(&self) -> Result<Vec<char>, Problem> {
        if !self.game.switch("castling", true)? {
            return Ok(Vec::new());
        }
        let (field, gates) = (self.start.rights, self.game.has_gates()?);
        let mut letters = Vec::new();
        for letter in field.chars().filter(|&letter| letter != '-').take(32) {
            let has = |own| field.contains(color_letter(color_of(letter), own));
            // Without K or Q, a king and a rook that are both gates may castle.
            let king_is_gate = || {
                let king = self.king_square(color_of(letter)).ok().flatten();
                king.is_some_and(|king| has(file_letter(king.file()).to_ascii_uppercase()))
            };
            let is_right = !gates
                || "KQkq".contains(letter)
                || !has('K') && !has('Q') && king_is_gate() && self.right(letter)?.is_some();
            letters.extend(is_right.then_some(letter));
        }
        Ok(letters)
    }

    fn castling_king(&self, color: Color) -> Option<Slot> {
        self.game.holders(Role::CastlingKing, color).last().copied()
    }

    fn has_several_kings(&self, color: Color) -> bool {
        self.castling_king(color).is_some_and(|king| self.start.count(color, king) > 1)
    }

    fn castling_rank(&self, color: Color) -> Result<u8, Problem> {
        let rank = self.game.rank("castlingRank")?.unwrap_or(0);
        let last = self.start.layout.shape.ranks - 1;
        Ok(if color == Color::White { rank } else { last.checked_sub(rank).unwrap_or(rank) })
    }

    fn king_file_square(&self, color: Color) -> Result<Square, Problem> {
        Ok(Square::new(
            self.game.file("castlingKingFile")?.unwrap_or(4),
            self.castling_rank(color)?,
        ))
    }

    /// Of several kings on the castling rank, `castlingKingFile` picks one.
    pub(super) fn king_square(&self, color: Color) -> Result<Option<Square>, Problem> {
        let Some(slot) = self.castling_king(color) else { return Ok(None) };
        let kings = self.start.squares_of(color, slot) & Bitboard::rank(self.castling_rank(color)?);
        if kings.count() < 2 || self.game.switch("chess960", false)? {
            return Ok(kings.into_iter().next());
        }
        Ok(Some(self.king_file_square(color)?).filter(|&square| kings.contains(square)))
    }

    fn is_outermost(&self, &Right { color, king, rook }: &Right) -> bool {
        let partners = self.partners(color, Color::White) | self.partners(color, Color::Black);
        Wing::of(king, rook).outermost(king, partners) == Some(rook)
    }

    /// `color`'s pieces of the kinds that `listed_for` castles with.
    fn partners(&self, color: Color, listed_for: Color) -> Bitboard {
        let slots = self.game.holders(Role::CastlingRook, listed_for).into_iter();
        slots.fold(Bitboard::EMPTY, |all, slot| all | self.start.squares_of(color, slot))
    }

    /// A right whose king or rook is not in place is dropped, as Fairy-Stockfish drops it.
    pub(super) fn right(&self, letter: char) -> Result<Option<Right>, Problem> {
        let (game, color) = (self.game, color_of(letter));
        let rank = Bitboard::rank(self.castling_rank(color)?);
        let mut rooks = (self.partners(color, color) & rank).into_iter();
        let rook = match letter.to_ascii_lowercase() {
            'k' => {
                let limit = game.file("castlingRookKingsideFile")?.unwrap_or(MAX_SIDE);
                rooks.filter(|rook| rook.file() <= limit).last()
            }
            'q' => {
                let limit = game.file("castlingRookQueensideFile")?.unwrap_or(0);
                rooks.find(|rook| rook.file() >= limit)
            }
            file => {
                let file = file_from_letter(file).ok_or_else(|| {
                    let message = format!("{KEY}: {letter:?} is not a castling right");
                    let hint = "write KQkq, the rooks' files, or - for none";
                    game.origin_of(KEY).problem(message).hint(hint)
                })?;
                rooks.find(|rook| rook.file() == file)
            }
        };
        Ok(self.king_square(color)?.zip(rook).map(|(king, rook)| Right { color, king, rook }))
    }
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}
