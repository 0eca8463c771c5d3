//! The ways in which a game can differ from chess, other than in how its pieces move.
//!
//! A general network records those that its training games had, and serves no game with another.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::offsets::is_a_race;
use crate::board::{Bitboard, Color, KindSet, Square};
use crate::order::inserted;
use crate::position::Position;
use crate::variant::betza::Step;
use crate::variant::{Cause, Extinction, Fate, Passing, PieceRules, Rules};

/// Network files hold these names.
pub(crate) type Features = BTreeSet<String>;

pub(super) const HANDS: &str = "pieces in hand";
pub(super) const CHECKS: &str = "counted checks";

/// What the games that a general network learnt from had.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Family {
    /// Some of them had each of these.
    #[serde(default, skip_serializing_if = "Features::is_empty")]
    pub(crate) knows: Features,
    /// All of them had these.
    #[serde(default, skip_serializing_if = "Features::is_empty")]
    pub(crate) needs: Features,
}

impl Family {
    #[cfg(feature = "cli")]
    pub(crate) fn of(starts: &[Position]) -> Self {
        let all = Vec::from_iter(starts.iter().map(of_game));
        let knows = inserted::<_, Features>(all.iter().flatten().cloned());
        let is_in_all = |name: &&String| all.iter().all(|features| features.contains(*name));
        Self { needs: inserted(knows.iter().filter(is_in_all).cloned()), knows }
    }

    /// The error says why the game is not of this family.
    pub(super) fn admit(&self, start: &Position) -> Result<(), String> {
        let features = of_game(start);
        if let Some(name) = features.difference(&self.knows).next() {
            return Err(format!("it has not learnt games with {name}"));
        }
        match self.needs.difference(&features).next() {
            Some(name) => Err(format!("it has learnt only games with {name}")),
            None => Ok(()),
        }
    }
}

fn named(features: impl IntoIterator<Item = (&'static str, bool)>) -> Features {
    inserted(features.into_iter().filter(|feature| feature.1).map(|feature| feature.0.to_owned()))
}

pub(super) fn of_game(start: &Position) -> Features {
    let rules = start.rules();
    let has_pawns = rules.pieces.iter().any(|piece| piece.pawn) && start.pawn_key() != 0;
    let mut features = named([
        ("pieces that turn", rules.has_turning()),
        ("zones", rules.pieces.iter().any(|piece| piece.zone != [rules.squares; 2])),
        ("no pawns", !has_pawns),
        ("lopsided pawns", !rules.pieces.iter().filter(|piece| piece.pawn).all(advances)),
        ("uneven promotion", has_pawns && !promotes_on_far_ranks(rules)),
        ("a small board", rules.files.min(rules.ranks) < 6),
        ("over 80 pieces", start.all_pieces().count() > 80),
    ]);
    features.extend(of_rules(rules));
    features
}

/// Those that change what wins or what a move does.
pub(super) fn of_rules(rules: &Rules) -> Features {
    let (endings, royalty, captures) = (&rules.endings, &rules.royalty, &rules.captures);
    let (drops, goal) = (rules.drops.as_ref(), endings.goal.as_ref());
    let is_bare = |rule: &Extinction| rule.groups[0].iter().all(|group| group.0 == KindSet::ALL);
    let extinctions = || endings.extinctions.iter().filter(|rule| rule.cause != Cause::Explosion);
    let has_king = !royalty.has_no_royals();
    let fates = [endings.checkmate, endings.stalemate];
    let is_partial = |fate| matches!(fate, Fate::WinFor(_));
    let mut features = named([
        (HANDS, drops.is_some()),
        ("drops", drops.is_some_and(|drops| drops.are_moves)),
        ("compulsory drops", drops.is_some_and(|drops| drops.are_forced)),
        ("captures to hand", rules.captures_go_to_hand()),
        ("gating", rules.has_gating()),
        ("demotion", rules.promotion.has_demotion),
        (CHECKS, endings.checks > 0),
        ("a goal", goal.is_some()),
        ("a goal for several pieces", goal.is_some_and(|goal| goal.count > 1)),
        ("a lopsided goal", goal.is_some_and(|goal| !is_mirrored(goal.zone[0], rules))),
        ("a race", is_a_race(rules)),
        ("extinction", extinctions().any(|rule| !is_bare(rule))),
        ("a bare king", extinctions().any(is_bare)),
        ("losing as the aim", endings.is_misere()),
        ("being mated as the only aim", endings.is_selfmate()),
        ("a mate that draws", endings.checkmate == Fate::Draw),
        ("a stalemate that loses", endings.stalemate == Fate::Loss),
        ("a stalemate that may win", !matches!(endings.stalemate, Fate::Loss | Fate::Draw)),
        ("a repetition that decides", endings.repetition != Fate::Draw),
        ("no perpetual check", endings.perpetual_check.is_some()),
        ("no royal piece", !has_king),
        ("several royal pieces", has_king && !royalty.is_one_king),
        ("no checks", !royalty.allows_checks),
        ("no facing kings", !royalty.allows_facing_kings),
        ("compulsory captures", captures.are_forced),
        ("explosions", captures.explode),
        ("immune pieces", !captures.mutually_immune.is_empty()),
        ("passes", rules.passing != [Passing::Never; 2]),
        ("a duck", rules.has_duck()),
        ("walls", rules.walls.is_some() && !rules.has_duck()),
        ("paralysis", !rules.traits.paralysers.is_empty()),
        ("slinging, pulling or swapping", rules.traits.displaces_otherwise),
        ("promotion in place", rules.promotion.in_place.is_some()),
        ("unequal aims", has_unequal_aims(rules) || fates.into_iter().any(is_partial)),
    ]);
    if features.is_empty() && !rules.traits.has_usual_endings {
        features.insert("other rules".to_owned());
    }
    features
}

/// A network judges both colours alike.
fn has_unequal_aims(rules: &Rules) -> bool {
    let goal_differs = rules.endings.goal.as_ref().is_some_and(|goal| {
        let ranks = |color: Color| {
            let squares = goal.zone[color.index()].into_iter();
            squares
                .fold(0_u16, |ranks, square| ranks | 1 << rules.relative_rank(color, square.rank()))
        };
        goal.kinds[0] != goal.kinds[1]
            || ranks(Color::White) != ranks(Color::Black) && !is_a_race(rules)
    });
    goal_differs
        || rules.passing[0] != rules.passing[1]
        || rules.endings.extinctions.iter().any(|rule| rule.groups[0] != rule.groups[1])
}

/// A network judges both wings alike.
fn is_mirrored(zone: Bitboard, rules: &Rules) -> bool {
    zone.into_iter().all(|at| zone.contains(Square::new(rules.files - 1 - at.file(), at.rank())))
}

/// A network takes a pawn's rank for its progress, and does not tell left from right.
fn advances(pawn: &PieceRules) -> bool {
    let has_twin = |step: &Step| {
        let twin = ((-step.vector.0, step.vector.1), step.quiet, step.capture);
        pawn.usual_steps().any(|other| (other.vector, other.quiet, other.capture) == twin)
    };
    pawn.usual_steps().any(|step| step.vector.1 > 0) && pawn.usual_steps().all(has_twin)
}

/// Whether pawns first promote on one whole rank of the far half.
fn promotes_on_far_ranks(rules: &Rules) -> bool {
    let line = rules.promotion.zone[0].into_iter().map(Square::rank).min().unwrap_or(rules.ranks);
    let is_usual = |color: Color| {
        let progress = |square: Square| rules.relative_rank(color, square.rank());
        let zone = &rules.promotion.zone[color.index()];
        let mut up_to_the_line = rules.squares.into_iter().filter(|&at| progress(at) <= line);
        up_to_the_line.all(|at| zone.contains(at) == (progress(at) == line))
    };
    2 * line >= rules.ranks && Color::BOTH.into_iter().all(is_usual)
}
