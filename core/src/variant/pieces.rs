//! The rules of one kind of piece.

use super::betza::{self, Path, Step, UNLIMITED, moves_like};
use super::forms::Form;
use super::layout::{Layout, Shape};
use super::reach::{PlacedStep, Reach, ReachBuilder};
use super::settings::Settings;
use super::{Displacement, Effect, Paralysis};
use crate::board::{Bitboard, Color, Kind, KindSet, Square};

/// A pawn near enough to the orthodox one that all of its kind can be moved by shifting a set.
#[derive(Clone, Copy, Debug)]
pub struct SetwisePawn {
    pub(crate) double_step: bool,
    /// The Super Pawn's step to an empty square.
    pub diagonal_step: bool,
}

/// Which of a pawn's moves start the fifty-move count afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClockReset {
    Always,
    /// Only a move that it could not make in reverse.
    OneWay,
    Never,
}

impl ClockReset {
    fn parse(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "true" => Ok(Self::Always),
            "one-way" => Ok(Self::OneWay),
            "false" => Ok(Self::Never),
            _ => Err(format!("\"{text}\" is not allowed")),
        }
    }
}

/// The pieces of chess, other than the pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orthodox {
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Orthodox {
    fn moving_like(steps: &[Step]) -> Option<Self> {
        [
            ("N", Self::Knight),
            ("B", Self::Bishop),
            ("R", Self::Rook),
            ("Q", Self::Queen),
            ("K", Self::King),
        ]
        .into_iter()
        .find_map(|(pattern, piece)| moves_like(steps, pattern).then_some(piece))
    }
}

/// Tables by colour.
pub struct Movement {
    pub quiet: [Reach; 2],
    pub capture: [Reach; 2],
}

/// Moves that a piece has only at first.
pub struct FirstMoves {
    pub movement: Movement,
    /// Where each colour's piece must stand.
    pub zone: [Bitboard; 2],
    /// The piece must never have moved; otherwise standing in the zone is enough.
    pub needs_unmoved: bool,
    pub(crate) captures: bool,
    /// It cannot be used in check, nor to pass over attacked squares.
    pub needs_safety: bool,
    /// It can be used in check, unless it needs safety.
    pub in_check: bool,
    /// It is lost once an enemy of these kinds moves onto the piece's rank or file.
    pub lost_to: KindSet,
}

pub struct PieceRules {
    pub kind: Kind,
    /// Upper case. A promoted form has a sign beside it.
    pub letter: char,
    pub form: Form,
    /// The kind that has `letter` and no sign.
    pub base: Kind,
    /// The kind with no sign that it moves and counts as.
    pub model: Kind,
    /// All the kinds with that model.
    pub family: KindSet,
    /// What it promotes or demotes to, in the manner of shogi.
    pub turns_into: Option<Kind>,
    pub name: String,
    pub steps: Vec<Step>,
    /// Further steps, from one square of the palaces' diagonals to another.
    pub palace_steps: Vec<Step>,
    /// The chess piece that it moves like, first moves aside.
    pub orthodox: Option<Orthodox>,
    pub movement: Movement,
    pub first_moves: Option<FirstMoves>,
    /// By colour: where it may also go three squares forward. `movement` has that step.
    pub triple_zone: [Bitboard; 2],
    /// By colour: the squares that it may go to.
    pub zone: [Bitboard; 2],
    /// Its attacks cannot be found by looking back from their target, and are tested one by one.
    pub(crate) is_tested: bool,
    /// It is the king. [`Royalty`](super::Royalty) says when, and what else is royal.
    pub royal: bool,
    /// It promotes, resets the fifty-move clock and can be captured en passant.
    pub pawn: bool,
    pub setwise_pawn: Option<SetwisePawn>,
    pub(super) clock_reset: ClockReset,
    pub captures_en_passant: bool,
    /// White's moves of this piece that open it to capture en passant.
    pub passing_moves: Vec<(i8, i8)>,
    pub displacement: Option<Displacement>,
    pub paralysis: Option<Paralysis>,
    /// A value in centipawns to use in place of the one derived from its moves.
    pub value: Option<i32>,
    /// What it counts for where points decide a game.
    pub points: u32,
    pub(crate) captures_as_it_moves: bool,
    /// It has no promotion, en passant or first-move capture, and moves no other piece.
    pub(crate) is_noisy_only_by_capture: bool,
    /// It captures as a rook does, perhaps among other ways.
    pub(crate) rook_like: bool,
    /// It captures as a bishop does, perhaps among other ways.
    pub(crate) bishop_like: bool,
}

const TRIPLE_STEP: Step = Step {
    vector: (0, 3),
    range: 1,
    quiet: true,
    capture: false,
    en_passant: false,
    first_move: true,
    blockable: true,
    path: Path::Direct,
};

impl PieceRules {
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        (kind, letter): (Kind, char),
        layout: &Layout,
        tables: &mut ReachBuilder<'_>,
    ) -> Self {
        let prefix = format!("pieces.{letter}.");
        let key = |name: &str| format!("{prefix}{name}");
        let hint = "write Betza notation, such as \"BN\" for a bishop and knight in one";
        if settings.text(&key("moves")).is_none() {
            settings.problems.extend(settings.definition.lack_of_moves(letter));
        }
        let steps = settings.parsed(&key("moves"), hint, betza::parse).unwrap_or_default();
        let pawn = settings.switch(&key("pawn")).unwrap_or(false);
        let zone = settings.zones(&prefix, "zone", Bitboard::ALL, &layout.shape);
        let palace = (
            palace_steps(settings, &key("palace-moves")),
            palace_diagonals(settings, &layout.shape),
        );
        let all_steps = || steps.iter().chain(&palace.0);
        let is_tested = zone != [layout.shape.squares; 2] || all_steps().any(Step::is_one_way);
        let displacement =
            Displacement::compile(settings, &prefix, &[&steps[..], &palace.0].concat());
        let triple_zone = settings.zones(&prefix, "triple-step", Bitboard::EMPTY, &layout.shape);
        let triple_step = triple_zone.iter().any(|zone| zone.any());

        let (first, usual): (Vec<Step>, Vec<Step>) = steps.iter().partition(|step| step.first_move);
        let needs_safety = settings.switch(&key("safe-first-move")).unwrap_or(false);
        let (first_zone, needs_unmoved) = first_move_zone(settings, &prefix, letter, layout);
        let first_moves = (!first.is_empty()).then(|| FirstMoves {
            movement: movement(&first, Default::default(), &Default::default(), zone, tables),
            zone: first_zone,
            needs_safety,
            in_check: settings.switch(&key("first-move-in-check")).unwrap_or(true),
            lost_to: KindSet::default(),
            needs_unmoved,
            captures: first.iter().any(|step| step.capture),
        });
        let captures_along = |directions: [(i8, i8); 4]| {
            let rides = |s: &Step, vector| s.vector == vector && s.capture && s.range == UNLIMITED;
            !is_tested
                && directions.iter().all(|&vector| usual.iter().any(|step| rides(step, vector)))
        };
        let captures_en_passant = (settings.switch(&key("en-passant")))
            .unwrap_or_else(|| steps.iter().any(|step| step.en_passant));
        let passing = first.iter().chain(triple_step.then_some(&TRIPLE_STEP)).filter(|_| pawn);
        let has_only_its_steps = !triple_step && !is_tested && palace.0.is_empty();
        Self {
            kind,
            letter,
            form: Form::Unpromoted,
            base: kind,
            model: kind,
            family: KindSet::from_iter([kind]),
            turns_into: None,
            zone,
            is_tested,
            name: settings.text(&key("name")).map_or_else(|| letter.to_string(), str::to_owned),
            orthodox: Orthodox::moving_like(&usual).filter(|_| has_only_its_steps),
            movement: movement(&usual, triple_zone, &palace, zone, tables),
            first_moves,
            triple_zone,
            royal: false,
            pawn,
            setwise_pawn: setwise_pawn(&steps)
                .filter(|_| pawn && has_only_its_steps && displacement.is_none()),
            clock_reset: clock_reset(settings, &key("resets-clock"), pawn),
            captures_en_passant,
            is_noisy_only_by_capture: !(pawn
                || captures_en_passant
                || displacement.is_some()
                || first.iter().any(|step| step.capture)),
            passing_moves: passing_moves(passing, &usual),
            displacement,
            paralysis: Paralysis::compile(
                settings,
                &key("paralyses"),
                layout.shape.squares,
                tables,
            ),
            value: settings.number(&key("value"), 1..=5000).map(|value| value as i32),
            points: settings.number(&key("points"), 0..=1000).unwrap_or(0),
            captures_as_it_moves: !triple_step && all_steps().all(|s| s.quiet && s.capture),
            rook_like: captures_along([(0, 1), (1, 0), (0, -1), (-1, 0)]),
            bishop_like: captures_along([(1, 1), (1, -1), (-1, 1), (-1, -1)]),
            steps,
            palace_steps: palace.0,
        }
    }

    /// Whether this move of a pawn of this kind starts the fifty-move count afresh.
    #[inline(always)]
    pub(crate) fn resets_clock(&self, color: Color, from: Square, to: Square) -> bool {
        self.clock_reset == ClockReset::Always
            || self.clock_reset == ClockReset::OneWay && !self.can_step(color, to, from)
    }

    #[inline(never)]
    fn can_step(&self, color: Color, from: Square, to: Square) -> bool {
        self.movement.quiet[color.index()].targets(from, Bitboard::EMPTY).contains(to)
    }

    /// The squares that it reaches from any of `squares` in one move, in some position.
    pub(crate) fn reach_from(&self, color: Color, squares: Bitboard) -> Bitboard {
        let (side, mut reached) = (color.index(), Bitboard::EMPTY);
        for from in squares {
            let first = self.first_moves.as_ref().filter(|first| first.zone[side].contains(from));
            for moves in first.map(|first| &first.movement).into_iter().chain([&self.movement]) {
                reached |= *moves.quiet[side].bounds(from) | *moves.capture[side].bounds(from);
            }
        }
        reached
    }

    /// Whether it can attack `to` from `from` only by hopping, since no leap takes it there.
    #[inline(always)]
    pub(crate) fn hops_to(&self, color: Color, from: Square, to: Square) -> bool {
        !self.movement.capture[color.index()].leaps::<4>(from).contains(to)
    }

    pub fn usual_steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| !step.first_move)
    }

    /// The steps that it has wherever it stands, and those that it has in a palace.
    pub(super) fn lasting_steps(&self) -> impl Iterator<Item = &Step> {
        self.usual_steps().chain(&self.palace_steps)
    }

    /// Its displacement, if that is the Stheno's push.
    #[inline(always)]
    pub fn push(&self) -> Option<Displacement> {
        self.displacement.filter(|displacement| displacement.effect == Effect::Push)
    }

    #[inline(always)]
    pub fn slings(&self) -> bool {
        matches!(self.displacement, Some(Displacement { effect: Effect::Sling(_), .. }))
    }

    /// Whether it may become another piece.
    pub(crate) fn can_change(&self) -> bool {
        self.pawn || self.turns_into.is_some()
    }

    pub fn can_capture(&self) -> bool {
        self.steps.iter().chain(&self.palace_steps).any(|step| step.capture)
    }

    /// Whether it has captures that are neither leaps nor a full rook's or bishop's slides.
    pub(super) fn has_irregular_captures(&self) -> bool {
        self.lasting_steps().filter(|step| step.capture).any(|step| {
            let straight = step.vector.0 == 0 || step.vector.1 == 0;
            let covered = if straight { self.rook_like } else { self.bishop_like };
            !(step.is_leap() || covered && (step.length() == 1 || step.blockable))
        })
    }
}

pub(super) fn palace_diagonals(settings: &mut Settings<'_>, shape: &Shape) -> Bitboard {
    let [white, black] = settings.zones("palace.", "diagonals", Bitboard::EMPTY, shape);
    white | black
}

fn palace_steps(settings: &mut Settings<'_>, key: &str) -> Vec<Step> {
    let steps = settings.parsed(key, "write Betza notation, such as \"F\"", |text| {
        let steps = betza::parse(text)?;
        match steps.iter().any(|step| step.first_move || step.en_passant) {
            true => Err("a first move or en passant is not supported here".to_owned()),
            false => Ok(steps),
        }
    });
    steps.unwrap_or_default()
}

/// Reads `first-move-lost-to`, which can be done only once every kind is known.
pub(super) fn add_first_move_foes(settings: &mut Settings<'_>, pieces: &mut [PieceRules]) {
    for index in 0..pieces.len() {
        let key =
            format!("pieces.{}.first-move-lost-to", pieces[pieces[index].model.index()].letter);
        let Some(foes) = settings.families(&key, pieces) else { continue };
        match pieces[index].first_moves.as_mut().filter(|first| first.needs_unmoved) {
            Some(first) => first.lost_to = foes.into_iter().flatten().collect(),
            None => {
                let hint = "give it a move with i, and first-move = \"unmoved\"";
                settings.report(&key, "the piece has no first move to lose", hint);
            }
        }
    }
}

fn clock_reset(settings: &mut Settings<'_>, key: &str, pawn: bool) -> ClockReset {
    let reset = settings.parsed(key, "write true, false or \"one-way\"", ClockReset::parse);
    if !pawn && reset.is_some_and(|reset| reset != ClockReset::Never) {
        settings.report(key, "only a pawn's moves can reset the clock", "set pawn = true");
    }
    reset.unwrap_or(if pawn { ClockReset::Always } else { ClockReset::Never })
}

fn first_move_zone(
    settings: &mut Settings<'_>,
    prefix: &str,
    letter: char,
    layout: &Layout,
) -> ([Bitboard; 2], bool) {
    let rule = settings.text(&format!("{prefix}first-move"));
    if rule.is_some_and(|rule| !rule.eq_ignore_ascii_case("unmoved")) {
        return (settings.zones(prefix, "first-move", Bitboard::EMPTY, &layout.shape), false);
    }
    let black = format!("{prefix}black-first-move");
    if settings.text(&black).is_some() {
        settings.report(&black, "White's rule is \"unmoved\"", "list squares in first-move too");
    }
    ([letter, letter.to_ascii_lowercase()].map(|letter| layout.squares_of(letter)), true)
}

fn movement(
    steps: &[Step],
    triple_zone: [Bitboard; 2],
    (palace_steps, diagonals): &(Vec<Step>, Bitboard),
    zone: [Bitboard; 2],
    tables: &mut ReachBuilder<'_>,
) -> Movement {
    let placed = |color: Color, wanted: fn(&Step) -> bool| {
        let place = move |step: &Step| wanted(step).then(|| PlacedStep::new(step, color.forward()));
        let in_palace = palace_steps.iter().filter_map(place).map(|step| step.within(*diagonals));
        steps.iter().filter_map(place).chain(in_palace)
    };
    let quiet = Color::each(|color| {
        let from = triple_zone[color.index()];
        let triple = PlacedStep::new(&TRIPLE_STEP, color.forward()).only_from(from);
        tables.build(
            placed(color, |step| step.quiet).chain(from.any().then_some(triple)),
            zone[color.index()],
        )
    });
    let capture =
        Color::each(|color| tables.build(placed(color, |step| step.capture), zone[color.index()]));
    Movement { quiet, capture }
}

fn setwise_pawn(steps: &[Step]) -> Option<SetwisePawn> {
    [
        ("fmWfcF", false, false),
        ("fmWfcFifmnD", true, false),
        ("fmWfF", false, true),
        ("fmWfFifmnD", true, true),
    ]
    .into_iter()
    .find(|(pattern, ..)| moves_like(steps, pattern))
    .map(|(_, double_step, diagonal_step)| SetwisePawn { double_step, diagonal_step })
}

/// The first moves that pass over a square, unless the piece could always go there.
fn passing_moves<'a>(first: impl Iterator<Item = &'a Step>, usual: &[Step]) -> Vec<(i8, i8)> {
    let ends = |step: &Step| {
        let (files, ranks) = step.vector;
        (1..=step.range as i8).map(move |times| (files * times, ranks * times))
    };
    let always: Vec<_> = usual.iter().filter(|step| step.quiet).flat_map(ends).collect();
    (first.filter(|step| step.quiet && step.is_on_a_line() && !step.is_one_way()).flat_map(ends))
        .filter(|end| end.0.abs().max(end.1.abs()) > 1 && !always.contains(end))
        .collect()
}
