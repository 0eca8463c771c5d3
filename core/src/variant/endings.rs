//! The ways in which a game ends, each a condition and a result.

use super::layout::Shape;
use super::settings::Settings;
use super::{Captures, Chase, Counting, PieceRules, Royalty};
use crate::board::{Bitboard, Color, KindSet, Piece};

/// The rule of a variant that ended a game, where chess has no such rule or another result.
///
/// ```
/// # use gorgon_core::*;
/// let arrived = Position::from_fen(&Variant::built_in("kingofthehill")?, "k7/8/8/8/4K3/8/8/8 b")?;
/// let outcome = Game::new(arrived).outcome();
/// assert!(matches!(outcome, Some(Outcome::ByRule { cause: Cause::Goal, .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A mate that does not win.
    Checkmate,
    /// A stalemate that does not draw.
    Stalemate,
    /// A repetition that does not draw.
    Repetition,
    /// A repetition during which a side gave check with every move.
    PerpetualCheck,
    /// A side has given the number of checks that wins.
    Checks,
    /// A piece has reached the goal.
    Goal,
    /// A side has too few left of some kind of piece.
    Extinction,
    /// A side has only one piece left.
    BareKing,
    /// A royal piece was blown up.
    Explosion,
    /// A mate by a drop that may not mate.
    DropMate,
    /// Both sides have passed.
    Passes,
    /// A repetition during which a side chased one piece with every move, as xiangqi forbids.
    Chase,
    /// A side has moved one piece to and fro too often, as modern janggi forbids.
    MoveRepetition,
    /// A side has passed while the kings faced each other: janggi's bikjang.
    FacingKings,
    /// The moves that makruk's counting allows have run out.
    Counting,
    /// The pieces that are left decide what would be a draw.
    Points,
    /// One colour wins what would be a draw.
    DrawOdds,
}

/// A result, for the side that something happens to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Win,
    Loss,
    Draw,
    /// This colour wins, whichever side it happens to.
    WinFor(Color),
    FewerPiecesWin,
    MorePiecesWin,
    /// By the `points` of the pieces on the board.
    MorePointsWin,
}

const FATES: [(&str, Fate); 8] = [
    ("win", Fate::Win),
    ("loss", Fate::Loss),
    ("draw", Fate::Draw),
    ("white-wins", Fate::WinFor(Color::White)),
    ("black-wins", Fate::WinFor(Color::Black)),
    ("fewer-pieces-win", Fate::FewerPiecesWin),
    ("more-pieces-win", Fate::MorePiecesWin),
    ("points", Fate::MorePointsWin),
];

impl Fate {
    pub(super) fn read(settings: &mut Settings<'_>, key: &str) -> Option<Self> {
        settings.choice(key, &FATES)
    }

    /// As a variant file writes it.
    pub(crate) fn name(self) -> &'static str {
        FATES.iter().find(|entry| entry.1 == self).map_or("", |entry| entry.0)
    }
}

/// The game ends once a side has too few pieces, on the board and in hand.
pub struct Extinction {
    /// By colour: kinds that count together, and the number that is too few.
    pub groups: [Vec<(KindSet, u32)>; 2],
    /// The opponent must have at least so many of the group.
    pub opponent_count: u32,
    /// The opponent needs one more while the extinct side can still reply.
    pub allows_reply: bool,
    pub fate: Fate,
    pub cause: Cause,
}

/// When a piece in the goal wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    AtOnce,
    /// Black, who began a move later, may still draw level.
    Race,
    /// It is still there after the reply.
    Survive,
    /// It is not attacked.
    Safe,
    SafeOrSurvive,
}

const ARRIVALS: [(&str, Arrival); 5] = [
    ("arrive", Arrival::AtOnce),
    ("race", Arrival::Race),
    ("survive", Arrival::Survive),
    ("safe", Arrival::Safe),
    ("safe-or-survive", Arrival::SafeOrSurvive),
];

impl Arrival {
    /// As a variant file writes it.
    pub(crate) fn name(self) -> &'static str {
        ARRIVALS.iter().find(|entry| entry.1 == self).map_or("", |entry| entry.0)
    }
}

pub struct Goal {
    /// By colour.
    pub zone: [Bitboard; 2],
    pub kinds: [KindSet; 2],
    pub count: u32,
    /// One piece is enough in a zone with no empty square.
    pub may_be_blocked: bool,
    pub when: Arrival,
}

/// When a side may pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Never,
    Always,
    InStalemate,
}

impl Passing {
    pub(super) fn compile(settings: &mut Settings<'_>) -> [Self; 2] {
        let options =
            [("true", Self::Always), ("false", Self::Never), ("stalemate", Self::InStalemate)];
        (settings.by_color("moves.", "pass", |s, key| s.choice(key, &options)))
            .map(|passing| passing.unwrap_or(Self::Never))
    }
}

pub struct EndingRules {
    /// For the side that has no move.
    pub checkmate: Fate,
    pub stalemate: Fate,
    /// For the side that made the last repetition.
    pub repetition: Fate,
    /// For the side that gave the checks.
    pub perpetual_check: Option<Fate>,
    pub chase: Option<Chase>,
    /// For the side that moved a piece to and fro.
    pub move_repetition: Option<Fate>,
    /// It takes the place of a draw by stalemate, repetition, the move limit or passing.
    pub draw_winner: Option<Fate>,
    /// What Black has beside its pieces' points.
    pub black_half_points: u32,
    pub counting: Option<Counting>,
    /// The checks that win, or 0.
    pub checks: u8,
    pub extinctions: Vec<Extinction>,
    pub goal: Option<Goal>,
}

impl EndingRules {
    /// `men` are on the board or in hand at the start.
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        shape: &Shape,
        pieces: &[PieceRules],
        (royalty, captures): (&Royalty, &Captures),
        men: &[Piece],
    ) -> Self {
        let explosion = captures.explode.then(|| explosion(royalty, men));
        let extinctions = [explosion, extinction(settings, pieces), bare_king(settings)];
        let is_possible = |rule: &Extinction| rule.groups.iter().any(|groups| !groups.is_empty());
        Self {
            checkmate: settings.choice("endings.checkmate", &FATES).unwrap_or(Fate::Loss),
            stalemate: settings.choice("endings.stalemate", &FATES).unwrap_or(Fate::Draw),
            repetition: settings.choice("endings.repetition", &FATES).unwrap_or(Fate::Draw),
            perpetual_check: settings.choice("endings.perpetual-check", &FATES),
            chase: Chase::compile(settings, shape, pieces),
            move_repetition: settings.choice("endings.move-repetition", &FATES),
            // A draw happens to neither side, so it cannot be that side's win or loss.
            draw_winner: (settings.choice("draws.winner", &FATES[2..]))
                .filter(|&fate| fate != Fate::Draw),
            black_half_points: half_points(settings, "draws.black-points").unwrap_or(0),
            counting: Counting::compile(settings, pieces),
            checks: settings.number("endings.checks", 0..=99).unwrap_or(0) as u8,
            extinctions: extinctions.into_iter().flatten().filter(is_possible).collect(),
            goal: goal(settings, shape, pieces),
        }
    }

    /// Whether a game is won by mate, and in no other way.
    pub(crate) fn are_usual(&self) -> bool {
        self.have_usual_results() && self.has_no_other_aim()
    }

    /// Whether neither counted checks, an extinction nor a goal ends a game.
    pub(crate) fn has_no_other_aim(&self) -> bool {
        self.checks == 0 && self.extinctions.is_empty() && self.goal.is_none()
    }

    /// Those that lose for the side that they happen to.
    pub(crate) fn fatal_extinctions(&self) -> impl Iterator<Item = &Extinction> {
        self.extinctions.iter().filter(|rule| rule.fate == Fate::Loss)
    }

    /// Whether it wins to lose pieces. To force one's own mate, it is still good to have more.
    pub fn is_misere(&self) -> bool {
        self.extinctions.iter().any(|rule| rule.fate == Fate::Win)
    }

    /// Whether it wins to be mated, though not to lose pieces.
    pub(crate) fn is_selfmate(&self) -> bool {
        self.checkmate == Fate::Win && !self.is_misere()
    }

    /// Whether mate, stalemate and repetition have the results that they have in chess.
    pub(crate) fn have_usual_results(&self) -> bool {
        (self.checkmate, self.stalemate, self.repetition) == (Fate::Loss, Fate::Draw, Fate::Draw)
            && !self.can_be_won_by_repeating()
    }

    /// Whether a side can win while no position occurs that would itself be a win.
    pub(crate) fn can_be_won_by_repeating(&self) -> bool {
        self.repetition != Fate::Draw
            || self.perpetual_check.is_some()
            || self.draw_winner.is_some()
            || self.needs_record()
    }

    /// Whether some ending depends on the moves played, and not only on the positions.
    #[inline(always)]
    pub(crate) fn needs_record(&self) -> bool {
        self.chase.is_some() || self.move_repetition.is_some()
    }
}

fn half_points(settings: &mut Settings<'_>, key: &str) -> Option<u32> {
    settings.parsed(key, "write a number from 0 to 1000, which may end in .5", |text| {
        let halves = text.parse().map(|points: f64| 2.0 * points).ok();
        let halves = halves.filter(|n| (0.0..=2000.0).contains(n) && n.fract() == 0.0);
        halves.map(|n| n as u32).ok_or_else(|| format!("\"{text}\" is not allowed"))
    })
}

/// A side loses with the first of its royal pieces that is blown up.
fn explosion(royalty: &Royalty, men: &[Piece]) -> Extinction {
    let groups = Color::each(|color| {
        let groups = royalty.royals[color.index()].iter().filter_map(|royal| {
            let own = men.iter().filter(|m| m.color() == color && royal.kinds.contains(m.kind()));
            Some((royal.kinds, royal.most.min(own.count() as u32).checked_sub(1)?))
        });
        groups.collect()
    });
    let (fate, cause) = (Fate::Loss, Cause::Explosion);
    Extinction { groups, opponent_count: 0, allows_reply: false, fate, cause }
}

fn extinction(settings: &mut Settings<'_>, pieces: &[PieceRules]) -> Option<Extinction> {
    let count = settings.number("extinction.count", 0..=255).unwrap_or(0);
    let groups = settings.by_color("extinction.", "pieces", |s, key| s.families(key, pieces));
    Some(Extinction {
        groups: groups.map(|all| all.into_iter().flatten().map(|kinds| (kinds, count)).collect()),
        opponent_count: settings.number("extinction.opponent-count", 0..=255).unwrap_or(0),
        allows_reply: settings.switch("extinction.reply").unwrap_or(false),
        fate: settings.choice("extinction.result", &FATES).unwrap_or(Fate::Loss),
        cause: Cause::Extinction,
    })
}

fn bare_king(settings: &mut Settings<'_>) -> Option<Extinction> {
    let allows_reply = settings.switch("endings.bare-king-reply").unwrap_or(false);
    Some(Extinction {
        groups: [vec![(KindSet::ALL, 1)], vec![(KindSet::ALL, 1)]],
        opponent_count: if allows_reply { 2 } else { 0 },
        allows_reply,
        fate: settings.choice("endings.bare-king", &FATES)?,
        cause: Cause::BareKing,
    })
}

fn goal(settings: &mut Settings<'_>, shape: &Shape, pieces: &[PieceRules]) -> Option<Goal> {
    let king = pieces.iter().find(|piece| piece.royal).map_or(KindSet::ALL, |king| king.family);
    let kinds = settings.by_color("goal.", "pieces", |s, key| s.families(key, pieces));
    let goal = Goal {
        zone: settings.zones("goal.", "zone", Bitboard::EMPTY, shape),
        kinds: kinds.map(|all| all.map_or(king, |all| all.into_iter().flatten().collect())),
        count: settings.number("goal.count", 1..=255).unwrap_or(1),
        may_be_blocked: settings.switch("goal.blocked").unwrap_or(false),
        when: settings.choice("goal.when", &ARRIVALS).unwrap_or(Arrival::AtOnce),
    };
    goal.zone.iter().any(|zone| zone.any()).then_some(goal)
}
