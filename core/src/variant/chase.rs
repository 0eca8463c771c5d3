//! Xiangqi's rule against chasing a piece for ever, and the pieces that it names.

use super::betza::moves_like;
use super::layout::Shape;
use super::reach::{PlacedStep, Reach, ReachBuilder};
use super::settings::Settings;
use super::{Fate, PieceRules};
use crate::board::Color;

/// The piece of xiangqi that a kind moves as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    General,
    Chariot,
    Horse,
    Cannon,
    Elephant,
    Adviser,
    Soldier,
    Other,
}

impl Role {
    fn of(piece: &PieceRules) -> Self {
        let patterns = [
            ("R", Self::Chariot),
            ("nN", Self::Horse),
            ("mRcpR", Self::Cannon),
            ("nA", Self::Elephant),
            ("F", Self::Adviser),
            ("fsW", Self::Soldier),
            ("fWisW", Self::Soldier),
        ];
        match patterns.into_iter().find(|entry| moves_like(&piece.steps, entry.0)) {
            _ if piece.royal => Self::General,
            found => found.map_or(Self::Other, |entry| entry.1),
        }
    }
}

pub struct Chase {
    /// For the side that chases.
    pub fate: Fate,
    /// By kind.
    pub(crate) roles: Vec<Role>,
    /// By kind and colour: its captures if no palace or river held it back.
    pub(crate) unconfined: Vec<[Reach; 2]>,
}

impl Chase {
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        shape: &Shape,
        pieces: &[PieceRules],
    ) -> Option<Self> {
        let fate = Fate::read(settings, "endings.chase")?;
        let mut tables = ReachBuilder::new(shape);
        let unconfined = pieces.iter().map(|piece| {
            Color::each(|color| {
                let captures = piece.steps.iter().filter(|step| step.capture);
                tables.build(captures.map(|s| PlacedStep::new(s, color.forward())), shape.squares)
            })
        });
        let roles = pieces.iter().map(Role::of).collect();
        Some(Self { fate, roles, unconfined: unconfined.collect() })
    }
}
