//! Squares that are blocked as part of each move: the duck, and walls that stay.

use super::layout::Shape;
use super::settings::Settings;
use super::{Passing, Rules};
use crate::board::{Bitboard, Square};

/// Which empty square a player blocks after moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walling {
    /// Any. There is one duck, which must leave its square.
    Duck,
    Anywhere,
    /// One that the piece could move on to.
    Arrow,
    /// The one that the piece has left.
    Trail,
    /// One on the board's edge, or next to a wall along a rank or file.
    Edge,
}

pub struct Walls {
    pub rule: Walling,
    /// By colour: where it may put one.
    pub zone: [Bitboard; 2],
    /// Every move leaves a square for one, if only the square that the piece has left.
    pub(crate) always_fit: bool,
}

impl Walls {
    pub(super) fn compile(settings: &mut Settings<'_>, shape: &Shape) -> Option<Self> {
        let options = [
            ("duck", Walling::Duck),
            ("anywhere", Walling::Anywhere),
            ("arrow", Walling::Arrow),
            ("trail", Walling::Trail),
            ("edge", Walling::Edge),
        ];
        let zone = settings.zones("walls.", "zone", Bitboard::ALL, shape);
        let rule = settings.choice("walls.rule", &options)?;
        let always_fit = zone == [shape.squares; 2]
            && matches!(rule, Walling::Duck | Walling::Anywhere | Walling::Trail);
        Some(Self { rule, zone, always_fit })
    }

    /// What else in a game rules walls out.
    pub(super) fn conflict(rules: &Rules) -> Option<&'static str> {
        let conflicts = [
            (!rules.royalty.has_no_royals(), "royal pieces"),
            (rules.passing != [Passing::Never; 2], "passing"),
            (rules.drops.is_some(), "pieces in hand"),
            // In a move, that square stands for no wall.
            (rules.squares.contains(Square::from_index(u8::MAX)), "the square p16"),
        ];
        conflicts.into_iter().find(|entry| entry.0 && rules.walls.is_some()).map(|entry| entry.1)
    }
}
