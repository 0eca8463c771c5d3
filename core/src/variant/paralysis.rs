//! Pieces whose gaze keeps enemies from moving, capturing and giving check.

use super::betza::{self, Step};
use super::reach::{PlacedStep, Reach, ReachBuilder};
use super::settings::Settings;
use crate::board::{Bitboard, Color};

pub struct Paralysis {
    /// It paralyses the enemies that these steps reach.
    pub steps: Vec<Step>,
    /// By colour.
    pub(crate) gaze: [Reach; 2],
}

impl Paralysis {
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        key: &str,
        squares: Bitboard,
        tables: &mut ReachBuilder<'_>,
    ) -> Option<Self> {
        let hint = "write Betza notation: \"Q\" for all that it sees, \"K\" for its neighbours";
        let steps = settings.parsed(key, hint, |text| {
            let steps = betza::parse(text)?;
            match steps.iter().all(|step| step.quiet && step.capture && !step.first_move) {
                true => Ok(steps),
                false => Err("the modifiers m, c and i mean nothing here".to_owned()),
            }
        })?;
        let gaze = Color::each(|color| {
            tables.build(steps.iter().map(|step| PlacedStep::new(step, color.forward())), squares)
        });
        (!steps.is_empty()).then_some(Self { steps, gaze })
    }
}
