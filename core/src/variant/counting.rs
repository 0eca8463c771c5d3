//! The counting of makruk and its kin: how many moves the stronger side has left to mate in.

use super::PieceRules;
use super::betza::moves_like;
use super::settings::Settings;
use crate::board::KindSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountingRule {
    Makruk,
    Cambodian,
    Asean,
}

pub struct Counting {
    pub rule: CountingRule,
    /// Against a bare king the first row holds whose kinds the stronger side has so many of. Its
    /// last number is the moves allowed.
    pub limits: Vec<(KindSet, u32, u16)>,
}

impl Counting {
    pub(super) fn compile(settings: &mut Settings<'_>, pieces: &[PieceRules]) -> Option<Self> {
        use CountingRule::{Asean, Cambodian, Makruk};
        let options = [("makruk", Makruk), ("cambodian", Cambodian), ("asean", Asean)];
        let rule = settings.choice("draws.counting", &options)?;
        let [rooks, khons, knights] = ["R", "FfW", "N"].map(|pattern| -> KindSet {
            let alike = pieces.iter().filter(|p| !p.royal && moves_like(&p.steps, pattern));
            alike.map(|piece| piece.kind).collect()
        });
        let mut limits = match rule {
            Asean => vec![(rooks, 1, 16), (khons, 1, 44), (knights, 1, 64)],
            Makruk | Cambodian => vec![
                (rooks, 2, 8),
                (rooks, 1, 16),
                (khons, 2, 22),
                (knights, 2, 32),
                (khons, 1, 44),
                (KindSet::ALL, 2, 64),
            ],
        };
        limits.iter_mut().for_each(|row| row.2 -= u16::from(rule == Cambodian));
        Some(Self { rule, limits })
    }
}
