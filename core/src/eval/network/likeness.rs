//! Describes any piece by the model piece that it is most like, and by how it differs from that.

use once_cell::sync::Lazy;

use super::inputs::{Input, Token};
use super::offsets::{CLASSES, fine_offset};
use super::{Scope, features};
use crate::board::{Color, Kind, KindSet, Piece, Square};
use crate::eval::Evaluator;
use crate::position::Position;
use crate::variant::betza::{Path, Step};
use crate::variant::{PieceRules, Rules, Variant};

/// The game that a general network's ordinary weights are for. It has a piece of every role.
pub(crate) static MODEL: Lazy<Position> = Lazy::new(|| {
    let additions = "pieces.S.name=Super Pawn; pieces.S.moves=fmWfF; pieces.S.pawn=true; \
        pieces.T.name=Stheno; pieces.T.moves=mQ2; pieces.T.push=true; \
        start=rtnbbqkbbntr/sppppppppppp/12/12/12/12/SPPPPPPPPPPP/RTNBBQKBBNTR";
    let model = Variant::built_in("golden").ok().and_then(|game| game.with_rules(additions).ok());
    Position::start(&model.expect("the model game is tested"))
});

/// The traits of a kind in any general network, and those that a wide one adds.
pub(super) const TRAITS: usize = 9;
pub(super) const FURTHER_TRAITS: usize = 13;
/// The place among them of the piece's derived value.
pub(crate) const STRENGTH: usize = 0;

/// The same for the traits of a square.
pub(super) const PLACE_TRAITS: usize = 4;
pub(super) const FURTHER_PLACE_TRAITS: usize = 5;

/// The odds that a square on a piece's way is empty.
const EMPTY: f32 = 0.7;

/// Stored networks depend on the order and meanings of the traits.
pub(crate) struct Likeness {
    /// The model's place among the network's kinds.
    pub(crate) model: usize,
    /// How it, its board and its rules differ from the model's.
    pub(crate) traits: Vec<f32>,
    /// By class of offset: how much likelier than the model it is to attack a piece there.
    pub(crate) attacks: [f32; CLASSES],
    /// The same for a friend, and for an enemy, that sees it at that offset.
    pub(crate) attacks_back: [[f32; CLASSES]; 2],
    /// By rank from home and file from the nearer edge.
    pub(crate) places: Vec<Vec<Place>>,
}

#[derive(Clone, Default)]
pub(crate) struct Place {
    /// The model's nearest square, folded.
    pub(crate) model: (usize, usize),
    /// What that leaves out.
    pub(crate) traits: Vec<f32>,
}

/// A game, as one general network sees it.
struct Comparison<'a> {
    scope: &'a Scope,
    start: &'a Position,
    evaluator: &'a Evaluator,
}

impl Likeness {
    /// For each of a game's inputs that the general network has a model for.
    pub(crate) fn of_all(
        scope: &Scope,
        start: &Position,
        evaluator: &Evaluator,
    ) -> Vec<(Input, Self)> {
        let (rules, game) = (start.rules(), Comparison { scope, start, evaluator });
        let of_model = Evaluator::new(MODEL.variant(), Default::default());
        let model_of = |kind: Kind| {
            let mut models = MODEL.rules().pieces.iter();
            let model = models.find(|model| of_model.role(model.kind) == evaluator.role(kind));
            model.expect("the model game has every role")
        };
        let own = features::of_game(start);
        let has = |name| own.contains(name) && !scope.family.needs.contains(name);
        let of_rules = Vec::from_iter(scope.family.knows.iter().map(|name| f32::from(has(name))));
        let of_input = |input: Input| {
            let mut likeness = match input.kind {
                Some(kind) => game.likeness(rules.piece(kind), model_of(kind)),
                None => Self {
                    model: 0,
                    traits: vec![0.0; scope.traits() - of_rules.len()],
                    attacks: [0.0; CLASSES],
                    attacks_back: [[0.0; CLASSES]; 2],
                    places: Vec::new(),
                },
            };
            likeness.traits.extend(&of_rules);
            if input.is_token {
                let token = input.kind.map_or(Token::Check, |k| Token::InHand(model_of(k).kind));
                likeness.model =
                    scope.kind_moving(&Input::of_token(token, MODEL.rules()).signature)?;
                let rank = vec![Place::default(); rules.files.div_ceil(2).into()];
                likeness.places = vec![rank; rules.ranks.into()];
            }
            Some((input, likeness))
        };
        Input::all(rules).into_iter().filter_map(of_input).collect()
    }
}

impl Comparison<'_> {
    fn value(&self, kind: Kind) -> f32 {
        self.evaluator.value(Piece::new(Color::White, kind)) as f32
    }

    fn likeness(&self, piece: &PieceRules, model: &PieceRules) -> Likeness {
        let rules = self.start.rules();
        let strength = match piece.pawn {
            // A pawn is as strong as what it becomes.
            true => {
                let values = rules.promotion.choices[0].iter().map(|&kind| self.value(kind));
                values.fold(0.0, f32::max) / 1000.0
            }
            false if piece.royal => 1.0,
            false => self.evaluator.strength(piece.kind),
        };
        let surplus = |measure: fn(&PieceRules) -> f32| measure(piece) - measure(model);
        let attacks = |forward: i32| {
            std::array::from_fn(|class| {
                fine_offset(class).map_or(0.0, |(aside, ranks)| {
                    let offset = (aside, forward * ranks);
                    attack_odds(piece, offset) - attack_odds(model, offset)
                })
            })
        };
        let is_unlike = attacks(1).iter().any(|&odds| odds != 0.0);
        let traits: [f32; TRAITS] = [
            strength - 1.0,
            (f32::from(rules.files) - f32::from(MODEL.rules().files)) / 4.0,
            (f32::from(way(piece, rules, None)) - f32::from(MODEL.rules().ranks)) / 4.0,
            is_unlike.into(),
            surplus(|piece| captures(piece, |step| step.range == 1 && step.length() == 1)),
            surplus(|piece| captures(piece, |step| step.length() == 2)),
            surplus(|piece| captures(piece, |step| step.length() > 2)),
            surplus(|piece| captures(piece, |step| step.path != Path::Direct)),
            surplus(|piece| is_colourbound(piece).into()),
        ];
        let further = self.scope.is_wide().then(|| self.further_traits(piece, model, strength));
        Likeness {
            model: model.kind.index(),
            traits: traits.into_iter().chain(further.into_iter().flatten()).collect(),
            attacks: attacks(1),
            attacks_back: [attacks(-1), attacks(1)],
            places: self.places(piece),
        }
    }

    /// What tells short-range pieces apart, and what the rules of the wider families make of a piece.
    fn further_traits(
        &self,
        piece: &PieceRules,
        model: &PieceRules,
        strength: f32,
    ) -> [f32; FURTHER_TRAITS] {
        let (rules, kind) = (self.start.rules(), piece.kind);
        let surplus = |is_such| captures(piece, is_such) - captures(model, is_such);
        let gain = |other: Kind| ((self.value(other) - self.value(kind)) / 400.0).clamp(-2.0, 2.0);
        let terms = rules.drops.as_ref().map(|drops| &drops.terms[kind.index()]);
        let area = rules.squares.count() as f32;
        [
            2.0 / (1.0 + strength) - 1.0,
            2.0 * surplus(|step| step.vector.1 > 0),
            2.0 * surplus(|step| step.vector.1 < 0),
            2.0 * surplus(|step| step.vector.0 == 0 || step.vector.1 == 0),
            piece.turns_into.map_or(0.0, gain),
            terms.filter(|_| rules.captures_go_to_hand()).map_or(0.0, |it| gain(it.returns_as)),
            terms.is_some_and(|terms| terms.file_limit.is_some()).into(),
            self.scarcity(kind),
            self.is_runner(kind).into(),
            1.0 - piece.zone[0].count() as f32 / area,
            (piece.pawn && !piece.steps.iter().any(|step| step.first_move)).into(),
            2.0 * self.start.piece_count() as f32 / area - 1.0,
            (64.0 / area).sqrt().min(3.0) - 1.0,
        ]
    }

    /// The share of the way to extinction that losing one such piece is, at the start.
    fn scarcity(&self, kind: Kind) -> f32 {
        let rules = self.start.rules();
        let groups = rules.endings.extinctions.iter().flat_map(|rule| rule.groups[0].clone());
        let royals = rules.royalty.royals[0].iter().filter(|_| !rules.royalty.is_one_king);
        let share = |(kinds, too_few): (KindSet, u32)| {
            let count = self.start.count_with_hand::<4>(Color::White, kinds);
            f32::from(kinds.contains(kind) && kinds != KindSet::ALL)
                / count.saturating_sub(too_few).max(1) as f32
        };
        groups.chain(royals.map(|royal| (royal.kinds, 0))).map(share).fold(0.0, f32::max)
    }

    fn is_runner(&self, kind: Kind) -> bool {
        self.start.rules().endings.goal.as_ref().is_some_and(|goal| goal.kinds[0].contains(kind))
    }

    /// A square's traits are the piece's reach there against its mean, how far it has come and how
    /// far inward, and whether it is at home.
    fn places(&self, piece: &PieceRules) -> Vec<Vec<Place>> {
        let rules = self.start.rules();
        let reach_at = |square: Square| reach(piece, rules, square);
        let mean =
            rules.squares.into_iter().map(reach_at).sum::<f32>() / rules.squares.count() as f32;
        let white = self.start.all_pieces().filter(|(_, piece)| piece.color() == Color::White);
        let front = white.map(|(square, _)| square.rank()).max().unwrap_or(0);
        let at = |file: u8, rank: u8| {
            let across = |file| reach_at(Square::new(file, rank));
            let both = across(file) + across(rules.files - 1 - file);
            let ranks = way(piece, rules, Some(file).filter(|_| self.scope.is_wide()));
            let traits: [f32; PLACE_TRAITS] = [
                both / (2.0 * mean).max(1.0) - 1.0,
                2.0 * f32::from(rank) / f32::from(ranks.max(2) - 1) - 1.0,
                4.0 * f32::from(file) / f32::from(rules.files.max(2) - 1) - 1.0,
                (rank <= front).into(),
            ];
            let further = || self.further_place_traits(piece, Square::new(file, rank));
            let further = self.scope.is_wide().then(further).into_iter().flatten();
            Place {
                model: self.scope.games[0].nearest((file.into(), rank.into()), ranks.into()),
                traits: traits.into_iter().chain(further).collect(),
            }
        };
        let of_rank = |rank| (0..rules.files.div_ceil(2)).map(|file| at(file, rank)).collect();
        (0..rules.ranks).map(of_rank).collect()
    }

    /// How near it is to its goal, whether it stands in the enemy's, and whether it can turn.
    fn further_place_traits(&self, piece: &PieceRules, at: Square) -> [f32; FURTHER_PLACE_TRAITS] {
        let rules = self.start.rules();
        let runner = Piece::new(Color::White, piece.kind);
        let moves = self.is_runner(piece.kind).then(|| self.evaluator.moves_to_goal(runner, at));
        [
            moves.map_or(0.0, |moves| 1.0 - f32::from(moves.min(8)) / 4.0),
            moves.is_some_and(|moves| moves <= 1).into(),
            moves.is_some_and(|moves| moves <= 2).into(),
            rules.endings.goal.as_ref().is_some_and(|goal| goal.zone[1].contains(at)).into(),
            (piece.turns_into.is_some() && rules.promotion.turning_zone[0].contains(at)).into(),
        ]
    }
}

/// The ranks that a piece has to go over. A pawn's end where it promotes, on its `file` if that is given.
fn way(piece: &PieceRules, rules: &Rules, file: Option<u8>) -> u8 {
    let zone = rules.promotion.zone[0].into_iter().filter(|_| piece.pawn);
    let line = zone.filter(|at| file.is_none_or(|file| at.file() == file)).map(Square::rank).min();
    line.map_or(rules.ranks, |rank| rank + 1)
}

/// The squares that a white piece can expect to reach from one.
fn reach(piece: &PieceRules, rules: &Rules, from: Square) -> f32 {
    let of_step = |step: &Step| {
        let is_on_board = |&times: &i32| {
            let (files, ranks) = landing(step, times);
            let end = |at: u8, by: i32, side: u8| {
                u8::try_from(i32::from(at) + by).ok().filter(|&end| end < side)
            };
            let file = end(from.file(), files, rules.files);
            let rank = end(from.rank(), ranks, rules.ranks);
            file.zip(rank)
                .is_some_and(|(file, rank)| rules.squares.contains(Square::new(file, rank)))
        };
        (1..=i32::from(step.range))
            .take_while(is_on_board)
            .map(|times| odds(step, times))
            .sum::<f32>()
    };
    piece.usual_steps().map(of_step).sum()
}

/// The files and ranks that a step covers when it is taken so many times.
fn landing(step: &Step, times: i32) -> (i32, i32) {
    let bend = if let Path::Bent(leap) = step.path { leap } else { (0, 0) };
    let end = |first: i8, by: i8| i32::from(first) + times * i32::from(by);
    (end(bend.0, step.vector.0), end(bend.1, step.vector.1))
}

/// The odds that the way allows a step to be taken so many times.
fn odds(step: &Step, times: i32) -> f32 {
    let lame = if step.blockable { i32::from(step.length()) - 1 } else { 0 };
    let passed = times - 1 + lame + i32::from(matches!(step.path, Path::Bent(_)));
    let hurdles = match step.path {
        Path::Hop => (times - 1) as f32 * (1.0 - EMPTY) / EMPTY,
        Path::Grasshop => f32::from(times > 1) * (1.0 - EMPTY) / EMPTY,
        Path::Direct | Path::Bent(_) => 1.0,
    };
    (0..passed).fold(hurdles, |odds, _| odds * EMPTY)
}

/// The directions in which it captures in such a way, in eights.
fn captures(piece: &PieceRules, is_such: fn(&Step) -> bool) -> f32 {
    piece.usual_steps().filter(|step| step.capture && is_such(step)).count().min(16) as f32 / 8.0
}

fn is_colourbound(piece: &PieceRules) -> bool {
    let keeps_colour = |(files, ranks): (i8, i8)| (files + ranks) % 2 == 0;
    piece.usual_steps().all(|step| {
        keeps_colour(step.vector) && !matches!(step.path, Path::Bent(leap) if !keeps_colour(leap))
    })
}

/// The odds that it can capture so many files to either side and ranks ahead.
fn attack_odds(piece: &PieceRules, (aside, ahead): (i32, i32)) -> f32 {
    let of_step = |step: &Step| {
        let lands = |&times: &i32| {
            let (files, ranks) = landing(step, times);
            (files.abs(), ranks) == (aside.abs(), ahead)
        };
        (1..=i32::from(step.range)).find(lands).map(|times| odds(step, times))
    };
    piece.usual_steps().filter(|step| step.capture).filter_map(of_step).fold(0.0, f32::max)
}
