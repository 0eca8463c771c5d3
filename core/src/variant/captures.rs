//! Compulsory captures, explosions, and who is immune.

use super::settings::Settings;
use super::{Form, PieceRules};
use crate::board::KindSet;

pub struct Captures {
    pub are_forced: bool,
    pub explode: bool,
    /// The kinds that are blown up next to a capture.
    pub bystanders: KindSet,
    /// The kinds that are blown up by a capture of their own.
    pub exploding_capturers: KindSet,
    /// The kinds that cannot capture their like.
    pub mutually_immune: KindSet,
    /// The kinds that cannot hop over their like.
    pub no_screens: KindSet,
}

impl Captures {
    pub(super) fn compile(settings: &mut Settings<'_>, pieces: &[PieceRules]) -> Self {
        let [mut bystanders, mut exploding_capturers, mut mutually_immune, mut no_screens] =
            <[Vec<_>; 4]>::default();
        let explode = settings.switch("captures.explode").unwrap_or(false);
        for piece in pieces.iter().filter(|piece| piece.form == Form::Unpromoted) {
            let key = |name: &str| format!("pieces.{}.{name}", piece.letter);
            let options =
                [("true", (true, true)), ("capturing", (false, true)), ("false", (false, false))];
            let (beside, capturing) =
                settings.choice(&key("explodes"), &options).unwrap_or((!piece.pawn, true));
            let spares = settings.switch(&key("captures-own-kind")) == Some(false);
            for (set, is_in) in [
                (&mut bystanders, explode && beside),
                (&mut exploding_capturers, explode && capturing),
                (&mut mutually_immune, spares),
                (&mut no_screens, settings.switch(&key("hops-own-kind")) == Some(false)),
            ] {
                set.extend(piece.family.into_iter().filter(|_| is_in));
            }
        }
        Self {
            are_forced: settings.switch("captures.forced").unwrap_or(false),
            explode,
            bystanders: KindSet::from_iter(bystanders),
            exploding_capturers: KindSet::from_iter(exploding_capturers),
            mutually_immune: KindSet::from_iter(mutually_immune),
            no_screens: KindSet::from_iter(no_screens),
        }
    }

    pub(crate) fn are_usual(&self) -> bool {
        !self.are_forced
            && !self.explode
            && self.mutually_immune.is_empty()
            && self.no_screens.is_empty()
    }
}
