//! Sets of squares, from an INI game's words for them to a definition's.

use super::translate::Translation;
use crate::board::{Bitboard, Color};
use crate::variant::definition::Setting;
use crate::variant::layout::Shape;
use crate::variant::problem::Problem;
use crate::variant::settings::region;

/// A set of squares, and the words for it.
#[derive(Default)]
pub(super) struct Region {
    pub(super) squares: Bitboard,
    words: Vec<String>,
}

impl Region {
    pub(super) fn of(squares: Bitboard, shape: &Shape) -> Self {
        let squares = squares & shape.squares;
        if squares == shape.squares {
            return Self { squares, words: vec!["*".to_owned()] };
        }
        let mut words = Vec::new();
        for rank in 0..shape.ranks {
            let part = squares & Bitboard::rank(rank);
            if part.any() && part == shape.squares & Bitboard::rank(rank) {
                words.push(format!("*{}", rank + 1));
            } else {
                words.extend(part.into_iter().map(|square| square.to_string()));
            }
        }
        Self { squares, words }
    }
}

impl Translation<'_> {
    /// Sets `<prefix><name>` and `<prefix>black-<name>` from their keys for the two colours.
    pub(super) fn copy_zones(
        &mut self,
        ours: (&str, &str),
        theirs: &str,
        letter: Option<char>,
    ) -> Result<(), Problem> {
        let zones = self.regions(theirs, letter)?;
        self.write_zones(ours, zones, |color| format!("{theirs}{color}"))
    }

    /// Black's zone is written only if it is not White's mirrored.
    pub(super) fn write_zones(
        &mut self,
        (prefix, name): (&str, &str),
        [white, black]: [Region; 2],
        theirs: impl Fn(Color) -> String,
    ) -> Result<(), Problem> {
        let shape = &self.start.layout.shape;
        // A whole rank stands for its missing squares too, and Black's may exist.
        let mirrored = shape.mirror(shape.holes) == shape.holes
            && shape.mirror(white.squares) == black.squares;
        let mut zones = vec![(format!("{prefix}{name}"), white, Color::White)];
        zones.extend((!mirrored).then(|| (format!("{prefix}black-{name}"), black, Color::Black)));
        for (key, zone, color) in zones {
            let text = if zone.words.is_empty() { "-".to_owned() } else { zone.words.join(" ") };
            self.set(&key, text, &theirs(color))?;
        }
        Ok(())
    }

    /// Each colour's region.
    pub(super) fn regions(&self, name: &str, letter: Option<char>) -> Result<[Region; 2], Problem> {
        let [white, black] = Color::each(|color| self.region(&format!("{name}{color}"), letter));
        Ok([white?, black?])
    }

    /// A key's region, cut to the board. A piece's own may be written `P(*3);S(*2)`.
    pub(super) fn region(&self, key: &str, letter: Option<char>) -> Result<Region, Problem> {
        let mut found = Region::default();
        let Some(setting) = self.game.rule(key) else { return Ok(found) };
        let text = setting.value.to_lowercase();
        let text = letter.filter(|_| text.contains('(')).map_or(&*text, |l| own_part(&text, l));
        for word in text.split([' ', '\t', ',']).filter(|word| !["", "-"].contains(word)) {
            let squares = region(word).ok_or_else(|| {
                let hint = "list squares (c3), ranks (*2) or files (c*), or write - for none";
                setting.mistake(key, &format!("\"{word}\" names no squares"), hint)
            })? & self.start.layout.shape.squares;
            if (squares & !found.squares).any() {
                found.squares |= squares;
                found.words.push(word.to_owned());
            }
        }
        Ok(found)
    }
}

/// Refuses the ways to write a region of which Fairy-Stockfish reads only a part.
pub(super) fn check_spelling(key: &str, setting: &Setting) -> Result<(), Problem> {
    let is_region = key.contains("Region") || key.ends_with("Flag") || key == "diagonalLines";
    let words = Vec::from_iter(setting.value.split_whitespace());
    // A region of no squares does not confine a piece.
    let is_cut = |word: &&str| match *word {
        "*" => !key.starts_with("mobility") || words.len() > 1,
        "-" => words.last() != Some(word),
        _ => word.trim_end_matches(',').contains(',') || word.ends_with("*,"),
    };
    match words.iter().find(|word| is_region && !setting.origin.is_built_in && is_cut(word)) {
        Some(word) => Err(setting.mistake(
            key,
            &format!("Fairy-Stockfish does not read \"{word}\" as written"),
            "list squares (c3), ranks (*2) or files (c*), with only spaces between them",
        )),
        None => Ok(()),
    }
}

/// The squares listed for one piece, or the whole text if it is not such a list.
fn own_part(text: &str, letter: char) -> &str {
    let mut own = "";
    for part in text.split(';').map(str::trim).filter(|part| !part.is_empty()) {
        match part.strip_suffix(')').and_then(|part| part.split_once('(')) {
            Some((owner, squares)) if owner.parse() == Ok(letter.to_ascii_lowercase()) => {
                own = squares
            }
            Some((owner, _)) if owner.parse().is_ok_and(|c: char| c.is_ascii_alphabetic()) => {}
            _ => return text,
        }
    }
    own
}
