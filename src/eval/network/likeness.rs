//! Describes any piece by the model piece that it is most like, and by how it differs from that.

use once_cell::sync::Lazy;

use super::offsets::{CLASSES, fine_offset};
use crate::board::{Color, Piece, Square};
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

/// The numbers in [`Likeness::traits`].
pub(crate) const TRAITS: usize = 9;
/// The place among them of the piece's derived value.
pub(crate) const STRENGTH: usize = 0;

/// The numbers in [`Likeness::place_traits`].
pub(crate) const PLACE_TRAITS: usize = 4;

/// The odds that a square on a piece's way is empty.
const EMPTY: f32 = 0.7;

pub(crate) struct Likeness {
    /// The model piece's kind.
    pub(crate) model: usize,
    /// How it and its board differ from the model's. Stored networks depend on their meanings.
    pub(crate) traits: [f32; TRAITS],
    /// By class of offset: how much likelier than the model it is to attack a piece there.
    pub(crate) attacks: [f32; CLASSES],
    /// The same for a friend, and for an enemy, that sees it at that offset.
    pub(crate) attacks_back: [[f32; CLASSES]; 2],
    /// The ranks that it has to go over. A pawn's end where it promotes.
    pub(crate) ranks: usize,
    /// By rank from home and file from the nearer edge: what the model's nearest square leaves out.
    pub(crate) place_traits: Vec<Vec<[f32; PLACE_TRAITS]>>,
}

impl Likeness {
    /// By kind. `evaluator` is the game's.
    pub(crate) fn of_all(start: &Position, evaluator: &Evaluator) -> Vec<Self> {
        let of_model = Evaluator::new(MODEL.variant(), Default::default());
        let of_piece = |piece: &PieceRules| {
            let mut models = MODEL.rules().pieces.iter();
            let model =
                models.find(|model| of_model.role(model.kind) == evaluator.role(piece.kind));
            Self::of(piece, model.expect("the model game has every role"), start, evaluator)
        };
        start.rules().pieces.iter().map(of_piece).collect()
    }

    fn of(piece: &PieceRules, model: &PieceRules, start: &Position, evaluator: &Evaluator) -> Self {
        let rules = start.rules();
        let promotion_rank = rules.promotion.zone[0].into_iter().map(|square| square.rank()).min();
        let ranks = promotion_rank.filter(|_| piece.pawn).map_or(rules.ranks, |rank| rank + 1);
        let value = |&kind: &_| evaluator.value(Piece::new(Color::White, kind)) as f32;
        let strength = match piece.pawn {
            // A pawn is as strong as what it becomes.
            true => rules.promotion.choices[0].iter().map(value).fold(0.0, f32::max) / 1000.0,
            false if piece.royal => 1.0,
            false => evaluator.strength(piece.kind),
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
        Self {
            model: model.kind.index(),
            traits: [
                strength - 1.0,
                (f32::from(rules.files) - f32::from(MODEL.rules().files)) / 4.0,
                (f32::from(ranks) - f32::from(MODEL.rules().ranks)) / 4.0,
                is_unlike.into(),
                surplus(|piece| captures(piece, |step| step.range == 1 && step.length() == 1)),
                surplus(|piece| captures(piece, |step| step.length() == 2)),
                surplus(|piece| captures(piece, |step| step.length() > 2)),
                surplus(|piece| captures(piece, |step| step.path != Path::Direct)),
                surplus(|piece| is_colourbound(piece).into()),
            ],
            attacks: attacks(1),
            attacks_back: [attacks(-1), attacks(1)],
            ranks: ranks.into(),
            place_traits: place_traits(piece, start, ranks),
        }
    }
}

/// Its reach against its mean, how far it has come and how far inward, and whether it is at home.
fn place_traits(piece: &PieceRules, start: &Position, ranks: u8) -> Vec<Vec<[f32; PLACE_TRAITS]>> {
    let rules = start.rules();
    let reach_at = |square: Square| reach(piece, rules, square);
    let mean = rules.squares.into_iter().map(reach_at).sum::<f32>() / rules.squares.count() as f32;
    let white = start.all_pieces().filter(|(_, piece)| piece.color() == Color::White);
    let front = white.map(|(square, _)| square.rank()).max().unwrap_or(0);
    let at = |file: u8, rank: u8| {
        let across = |file| reach_at(Square::new(file, rank));
        let both = across(file) + across(rules.files - 1 - file);
        [
            both / (2.0 * mean).max(1.0) - 1.0,
            2.0 * f32::from(rank) / f32::from(ranks.max(2) - 1) - 1.0,
            4.0 * f32::from(file) / f32::from(rules.files.max(2) - 1) - 1.0,
            (rank <= front).into(),
        ]
    };
    let of_rank = |rank| (0..rules.files.div_ceil(2)).map(|file| at(file, rank)).collect();
    (0..rules.ranks).map(of_rank).collect()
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
