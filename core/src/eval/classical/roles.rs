//! Gives every kind of piece a role, whose weights it uses, and a value from how it moves.

use super::terms::{MATERIAL, MATERIAL_BY_AREA};
use super::{GRAIN, Weights};
use crate::variant::betza::{self, Path, Step};
use crate::variant::{Extinction, Orthodox, PieceRules, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Pawn,
    /// A pawn that can change files without capturing.
    SuperPawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    /// A piece that never captures.
    Pusher,
    King,
}

impl Role {
    pub(super) const COUNT: usize = 8;
    pub(super) const ALL: [Self; Self::COUNT] = [
        Self::Pawn,
        Self::SuperPawn,
        Self::Knight,
        Self::Bishop,
        Self::Rook,
        Self::Queen,
        Self::Pusher,
        Self::King,
    ];

    /// The piece whose value the role's weights give.
    fn model(self) -> Option<&'static str> {
        match self {
            Self::Knight => Some("N"),
            Self::Bishop => Some("B"),
            Self::Rook => Some("R"),
            Self::Queen => Some("Q"),
            Self::Pusher => Some("mQ2"),
            Self::Pawn | Self::SuperPawn | Self::King => None,
        }
    }

    /// How much such a piece makes the game a middlegame.
    fn phase(self) -> f32 {
        match self {
            Self::Pusher => 4.0,
            Self::Knight | Self::Bishop => 8.0,
            Self::Rook => 16.0,
            Self::Queen => 36.0,
            Self::Pawn | Self::SuperPawn | Self::King => 0.0,
        }
    }
}

/// The phase weight of a knight or bishop.
pub(super) const MINOR_PHASE: i32 = 8;

pub(super) struct Profile {
    pub(super) role: Role,
    /// Its worth as a multiple of the role's model piece.
    pub(super) strength: f32,
    pub(super) value: i32,
    pub(super) phase: i32,
}

impl Profile {
    pub(super) fn of_all(rules: &Rules, weights: &Weights) -> Vec<Self> {
        rules.pieces.iter().map(|piece| Self::of(piece, rules, weights)).collect()
    }

    fn of(piece: &PieceRules, rules: &Rules, weights: &Weights) -> Self {
        let own_power = power(piece.usual_steps(), rules);
        let model_power = |role: Role| {
            let steps = role.model().and_then(|model| betza::parse(model).ok());
            steps.map(|steps| power(steps.iter(), rules)).filter(|&power| power > 0.0)
        };
        let role = role_of(piece, rules, own_power / model_power(Role::Rook).unwrap_or(1.0));
        let mean = |weight| {
            (weights.get(weight).middle() + weights.get(weight).end()) as f32 / (2 * GRAIN) as f32
        };
        let model_value = (mean(MATERIAL.at(role as usize))
            + mean(MATERIAL_BY_AREA.at(role as usize)) * extra_area(rules))
        .max(1.0);
        let strength = match (piece.value, model_power(role)) {
            _ if piece.royal => 0.0,
            (Some(value), _) => value as f32 / model_value,
            (None, Some(model)) => {
                let push = match (role, piece.push().is_some()) {
                    (Role::Pusher, false) => 0.6,
                    (Role::Pusher, true) | (_, false) => 1.0,
                    (_, true) => 1.25,
                };
                // Moves are worth more together than apart. Roots round alike on every CPU.
                let ratio = own_power / model;
                (ratio * ratio.sqrt().sqrt() * push).min(5.0)
            }
            (None, None) => 1.0,
        };
        let (value, phase) = ((model_value * strength) as i32, (role.phase() * strength) as i32);
        Self { role, strength, value, phase }
    }
}

/// How much larger than Golden Chess's the board is, in units of 32 squares. It stops growing
/// past the largest board that the weights were fitted on.
pub(super) fn extra_area(rules: &Rules) -> f32 {
    (rules.squares.count().clamp(48, 168) as f32 - 96.0) / 32.0
}

fn role_of(piece: &PieceRules, rules: &Rules, power_in_rooks: f32) -> Role {
    let slides = |straight: bool| {
        let on_axis = |step: &Step| step.vector.0 == 0 || step.vector.1 == 0;
        piece.usual_steps().any(|s| s.range > 2 && s.length() == 1 && on_axis(s) == straight)
    };
    // A king that may be taken, but not spared.
    let is_needed = |rule: &Extinction| rule.groups[0].contains(&(piece.family, 0));
    if piece.royal || piece.letter == 'K' && rules.endings.fatal_extinctions().any(is_needed) {
        Role::King
    } else if piece.pawn {
        let changes_file = piece.usual_steps().any(|step| step.quiet && step.vector.0 != 0);
        if changes_file { Role::SuperPawn } else { Role::Pawn }
    } else if !piece.can_capture() {
        Role::Pusher
    } else if power_in_rooks > 1.25 && piece.orthodox.is_none_or(|o| o == Orthodox::Queen) {
        Role::Queen
    } else if slides(true) {
        Role::Rook
    } else if slides(false) {
        Role::Bishop
    } else {
        Role::Knight
    }
}

/// The squares that a piece can expect to reach on this board when it is 30% full. A capture
/// counts twice as much as a quiet move.
fn power<'a>(steps: impl Iterator<Item = &'a Step>, rules: &Rules) -> f32 {
    const EMPTY: f32 = 0.7;
    let mut total = 0.0;
    for step in steps {
        let mut chance = f32::from(u8::from(step.quiet) + 2 * u8::from(step.capture)) / 3.0;
        if step.blockable {
            (1..step.length()).for_each(|_| chance *= EMPTY);
        }
        let bend = if let Path::Bent(leap) = step.path { leap } else { (0, 0) };
        if bend != (0, 0) {
            chance *= EMPTY;
        }
        for times in 1..=step.range {
            let room = |side: u8, first: i8, by: i8| {
                f32::from(side.saturating_sub(first.unsigned_abs() + by.unsigned_abs() * times))
            };
            // The odds of a hurdle where it is needed, against those of an empty way.
            let hurdles = match step.path {
                Path::Hop => f32::from(times - 1) * (1.0 - EMPTY) / EMPTY,
                Path::Grasshop => f32::from(times > 1) * (1.0 - EMPTY) / EMPTY,
                _ => 1.0,
            };
            total += chance
                * hurdles
                * room(rules.files, bend.0, step.vector.0)
                * room(rules.ranks, bend.1, step.vector.1);
            chance *= EMPTY;
        }
    }
    total / (f32::from(rules.files) * f32::from(rules.ranks))
}
