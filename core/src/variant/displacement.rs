//! Pieces that move another as they move: by pushing, slinging, pulling or swapping.

use super::betza::{Step, UNLIMITED};
use super::settings::Settings;

/// Where a slung piece lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throw {
    /// On the first enemy in line, or else as far as it can go.
    Far,
    /// On the square just beyond the slinger.
    Near,
}

/// Whose pieces a swapper changes places with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partners {
    Enemies,
    Friends,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The Stheno's: the first piece ahead slides on as far as it can.
    Push,
    /// The Mangonel's: the first piece behind flies over it, and may capture.
    Sling(Throw),
    /// The first piece behind follows, to the square before the mover's.
    Pull,
    /// A move of its own, onto a piece that takes the mover's square.
    Swap(Partners),
}

#[derive(Clone, Copy, Debug)]
pub struct Displacement {
    pub effect: Effect,
    /// How far away the other piece can be. A push reaches a friendly pawn only on the next square.
    pub range: u8,
    /// It moves a king too.
    pub moves_king: bool,
}

impl Displacement {
    /// Reads the keys that begin with `prefix`, for a piece with these steps.
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        prefix: &str,
        steps: &[Step],
    ) -> Option<Self> {
        let switch = |effect| vec![("true", Some(effect)), ("false", None)];
        let [far, near] = [Throw::Far, Throw::Near].map(|throw| Some(Effect::Sling(throw)));
        let [enemies, friends, any] =
            [Partners::Enemies, Partners::Friends, Partners::Any].map(|p| Some(Effect::Swap(p)));
        let mut found = None;
        for (name, options) in [
            ("push", switch(Effect::Push)),
            ("sling", vec![("far", far), ("near", near), ("false", None)]),
            ("pull", switch(Effect::Pull)),
            (
                "swap",
                vec![("enemies", enemies), ("friends", friends), ("any", any), ("false", None)],
            ),
        ] {
            let key = format!("{prefix}{name}");
            let range =
                settings.number(&format!("{key}-range"), 1..=15).map_or(UNLIMITED, |n| n as u8);
            let moves_king = settings.switch(&format!("{key}-king")).unwrap_or(true);
            let Some(effect) = settings.choice(&key, &options).flatten() else { continue };
            if found.replace(Self { effect, range, moves_king }).is_some() {
                let hint = "keep one of push, sling, pull and swap";
                settings.report(&key, "a piece can move others in only one way", hint);
            }
            if name == "sling" && steps.iter().any(|step| !step.is_on_a_line() || step.is_one_way())
            {
                let hint = "let it move only along ranks, files and diagonals";
                settings.report(&key, "a slinger that hops or turns is not supported", hint);
            }
        }
        found
    }
}
