//! The games that are embedded in the binary: variant files, and Fairy-Stockfish's games, which
//! are built from the INI parents.

use gorgon_config::{ABOUT_INI_PARENTS, VARIANTS};
use once_cell::sync::{Lazy, OnceCell};

use super::{build, same_name};
use crate::variant::definition::Setting;
use crate::variant::problem::{Origin, unless_any};
use crate::variant::{Definition, Variant, VariantError, ini, toml_file};

/// The games in the order of every list, under their headings.
pub(super) const GROUPS: [(&str, &str); 13] = [
    (
        "Gorgon's nine games",
        "stheno golden golden10 golden14 diamond diamond12 diamond14 star star14",
    ),
    ("The Stheno's sisters", "gorgona gorgon mangonel"),
    ("Chess", "chess chess960 fischerandom"),
    ("The games of lichess", "3check kingofthehill racingkings horde antichess atomic crazyhouse"),
    (
        "Large boards",
        "capablanca gothic embassy janus caparandom gustav3 centaur chancellor modern grand \
         opulent shako tencubed omicron omega troitzky wolf wildebeest metamachy gross",
    ),
    (
        "Other pieces and pawns",
        "almost sortofalmost amazon georgian chigorin perfect knightmate nightrider grasshopper \
         paradigm hoppelpoppel newzealand berolina legan torpedo pawnsideways pawnback nocastle \
         losalamos gardner",
    ),
    (
        "Other ways to win",
        "5check coregal spartan extinction kinglet threekings misere losers giveaway suicide \
         codrus nocheckatomic atomar duck armageddon",
    ),
    ("Pieces in hand", "seirawan shouse loop chessgi capahouse pocketknight dragon placement"),
    (
        "Shogi",
        "shogi minishogi judkins gorogoro dobutsu kyotoshogi micro euroshogi torishogi yarishogi \
         okisakishogi shoshogi checkshogi",
    ),
    (
        "Xiangqi and janggi",
        "xiangqi minixiangqi manchu janggi janggitraditional janggimodern janggicasual",
    ),
    ("Makruk and its kin", "makruk makpong cambodian karouk asean ai-wok sittuyin"),
    ("Old and regional games", "shatranj chaturanga courier raazuvaa"),
    (
        "Games without kings",
        "jesonmor breakthrough clobber clobber10 fox-and-hounds amazons isolation isolation7x7 \
         snailtrail joust",
    ),
];

/// Fairy-Stockfish's second names for listed games. They can be chosen too.
const UNLISTED: [&str; 3] = ["normal", "fairy", "mini"];

/// Each game is compiled when it is first asked for, so start-up pays for none.
static COMPILED: Lazy<Vec<(&str, OnceCell<Variant>)>> =
    Lazy::new(|| listed().chain(UNLISTED).map(|name| (name, OnceCell::new())).collect());

pub(super) fn listed() -> impl Iterator<Item = &'static str> {
    GROUPS.iter().flat_map(|group| group.1.split_whitespace())
}

/// Each listed game's name and title, for which none is compiled.
pub(super) static TITLES: Lazy<Vec<(&str, String)>> = Lazy::new(|| {
    let title = |name| {
        let text = file_of(name).unwrap_or_else(|| words_of(name));
        let (definition, _) = toml_file::read(text, name, Origin::built_in(name));
        (name, definition.value("title").unwrap_or(name).to_owned())
    };
    listed().map(title).collect()
});

fn file_of(name: &str) -> Option<&'static str> {
    VARIANTS.iter().find(|file| file.0 == name).map(|file| file.1)
}

fn words_of(name: &str) -> &'static str {
    let words =
        ABOUT_INI_PARENTS.split("\n[").find_map(|part| part.strip_prefix(name)?.strip_prefix(']'));
    words.unwrap_or_default()
}

/// `None` if no game has this name.
pub(super) fn get(name: &str) -> Option<Result<Variant, VariantError>> {
    let (name, cell) = COMPILED.iter().find(|entry| same_name(entry.0, name))?;
    Some(cell.get_or_try_init(|| build(definition(name)?)).cloned())
}

fn definition(name: &str) -> Result<Definition, VariantError> {
    let origin = Origin::built_in(&format!("{name}.toml"));
    let read = |text| {
        let (definition, mistakes) = toml_file::read(text, name, origin.clone());
        unless_any(mistakes, definition)
    };
    let Some(text) = file_of(name) else {
        let game = ini::parent(&Setting { value: name.to_owned(), origin: origin.clone() });
        let game = game.ok_or_else(|| origin.problem("it is not an INI parent"))??;
        return Ok(read(words_of(name))?.inherit(&game.definition_by_defaults()?));
    };
    let definition = read(text)?;
    match &definition.parent {
        Some(parent) => Ok(definition.inherit(Variant::built_in(&parent.value)?.definition())),
        None => Ok(definition),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_is_listed_once_and_has_its_words() {
        let names: Vec<_> = listed().chain(UNLISTED).collect();
        for name in VARIANTS.iter().map(|file| file.0).chain(ini::parent_names()) {
            assert_eq!(names.iter().filter(|own| **own == name).count(), 1, "{name}");
        }
        for name in names {
            let variant = get(name).unwrap().unwrap();
            assert!(variant.title() != name && !variant.description().is_empty(), "{name}");
            assert!(variant.rules().pieces.iter().all(|piece| piece.name.len() > 1), "{name}");
        }
    }
}
