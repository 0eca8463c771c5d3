//! The games that are built into Fairy-Stockfish, which INI files inherit from.

use once_cell::sync::Lazy;

use super::{IniGame, Section, read, unsupported};
use crate::variant::definition::Setting;
use crate::variant::problem::{Origin, Problem};
use crate::variant::unsupported::{DROPS, MOBILITY, OTHER_WINS};

static IN_SCOPE: Lazy<Vec<Section>> = Lazy::new(|| {
    let text = include_str!("../../../engine-config/ini-parents/parents.ini");
    read(text, &Origin::new("built-in parents.ini")).0
});

/// The other games, each under one of the rules that put it out of scope.
const OUT_OF_SCOPE: &[(&str, &str)] = &[
    (
        DROPS,
        "crazyhouse loop chessgi bughouse koedem pocketknight placement sittuyin seirawan shouse \
         dragon capahouse minishogi mini kyotoshogi micro dobutsu gorogoro judkins torishogi \
         euroshogi shogi checkshogi yarishogi okisakishogi ataxx flipersi flipello flipello10 \
         supply",
    ),
    (
        OTHER_WINS,
        "armageddon shatranj chaturanga shatar courier kingofthehill racingkings misere losers \
         giveaway antichess suicide codrus extinction kinglet threekings horde 3check 5check \
         karouk spartan coregal clobber clobber10 breakthrough jesonmor fox-and-hounds shoshogi",
    ),
    (
        "hoppers",
        "grasshopper shako xiangqi minixiangqi manchu janggi janggitraditional janggimodern \
         janggicasual",
    ),
    ("explosions", "atomic nocheckatomic atomar"),
    ("walls", "duck petrified isolation isolation7x7 snailtrail joust amazons"),
    ("counting rules", "makruk makpong cambodian asean ai-wok"),
    ("promotion limits", "grand opulent"),
    ("promotions in the manner of shogi or sittuyin", "wolf"),
    ("bent blockable leaps", "paradigm"),
    (MOBILITY, "pawnback"),
];

pub(crate) fn parent_names() -> impl Iterator<Item = &'static str> {
    IN_SCOPE.iter().map(|section| section.name.as_str())
}

/// The built-in game that `name` names, or why it is out of scope. `None` if there is no such game.
pub(crate) fn parent(name: &Setting) -> Option<Result<IniGame, Problem>> {
    let is_it = |known: &str| known.eq_ignore_ascii_case(&name.value);
    if let Some(section) = IN_SCOPE.iter().find(|section| is_it(&section.name)) {
        let inherited = section.parent.as_ref().and_then(parent).transpose();
        return Some(inherited.map(|inherited| IniGame::new(section, inherited.as_ref())));
    }
    let (cause, _) = OUT_OF_SCOPE.iter().find(|(_, names)| names.split_whitespace().any(is_it))?;
    Some(Err(unsupported(&name.origin, &format!("the parent {}", name.value), cause)))
}
