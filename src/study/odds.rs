//! Games with unequal material, and the piece values that their results show.
//!
//! Each game starts with pieces taken at random from both sides. The chance to win is then fitted
//! to every balance of material that the game settles at, so each game informs every value.

use fastrand::Rng;

use super::play::TO_THE_END;
use super::regression::{Fit, Sample};
use super::report::{PieceValue, Values};
use super::statistics::Estimate;
use gorgon_core::board::{Color, Kind, Piece, Square};
use gorgon_core::order::OrderBy;
use gorgon_core::position::{Game, Position};
use gorgon_core::self_play::Player;
use gorgon_core::self_play::adjudication::{Adjudication, ResignRule};
use gorgon_core::self_play::openings::sound_opening;
use gorgon_core::variant::betza::moves_like;
use gorgon_core::variant::{Form, PieceRules, Rules};

/// Each piece is taken away with a chance that is drawn from this range for each game.
const REMOVAL: [f64; 2] = [0.1, 0.5];

/// A start that looks more lopsided than this, in centipawns, would teach little.
const MAX_ADVANTAGE: i32 = 500;
const MAX_TRIES: usize = 30;
const OPENING_PLIES: usize = 2;

/// Material counts once it has stood this long with no capture, promotion or check.
const SETTLED_PLIES: usize = 4;

/// Far beyond the start's advantage, so that the engine's own idea of the values decides little.
const RESIGNATION: ResignRule = ResignRule { move_count: 3, score: 1000, two_sided: true };

pub(super) struct Odds<'a> {
    rules: &'a Rules,
    /// The kinds that can be on the board and are not royal, the unit first.
    kinds: Vec<Kind>,
    /// The kinds that only a promotion brings.
    absent: Vec<Kind>,
}

impl<'a> Odds<'a> {
    pub(super) fn new(start: &'a Position) -> Self {
        let rules = start.rules();
        let count = |kind| -> u32 {
            Color::BOTH.into_iter().map(|color| holding(start, color, kind)).sum()
        };
        let has_pawns = rules.pieces.iter().any(|piece| piece.pawn && count(piece.kind) > 0);
        let is_promotion = |kind| {
            let mut choices = rules.promotion.choices.iter().flatten();
            has_pawns && choices.any(|&choice| rules.piece(choice).model == kind)
        };
        let is_turned_into =
            |kind| rules.pieces.iter().any(|p| p.form == Form::Turned && p.model == kind);
        let unpromoted = rules.pieces.iter().filter(|piece| piece.form == Form::Unpromoted);
        let mut kinds: Vec<Kind> = (unpromoted.map(|piece| piece.kind))
            .filter(|&kind| count(kind) > 0 || is_promotion(kind) || is_turned_into(kind))
            .filter(|&kind| !rules.royalty.kinds.iter().any(|royals| royals.contains(kind)))
            .collect();
        // The unit is the simplest pawn, or failing that the commonest piece.
        kinds.order_by(|&kind| {
            let piece = rules.piece(kind);
            let is_foot_soldier = piece.pawn || moves_like(&piece.steps, "fW");
            (!is_orthodox_pawn(piece), !is_foot_soldier, std::cmp::Reverse(count(kind)))
        });
        let absent = kinds.iter().copied().filter(|&k| count(k) == 0 && is_promotion(k)).collect();
        Self { rules, kinds, absent }
    }

    pub(super) fn play(&self, player: &mut Player, start: &Position, chance: &mut Rng) -> Sample {
        let start = self.contested_start(player, start, chance);
        let opening = sound_opening(start, OPENING_PLIES, player, chance);
        let finished =
            player.finish(opening, Adjudication { resign: Some(RESIGNATION), ..TO_THE_END });
        Sample { balances: self.balances(&finished.game), score: finished.white_score() }
    }

    /// The start alone would give the opening's values, in which a pawn counts for little.
    fn balances(&self, game: &Game) -> Vec<Vec<f64>> {
        let (mut position, mut quiet_plies) = (game.start().clone(), 0);
        let (mut balances, mut is_new) = (Vec::new(), true);
        for &mv in game.moves() {
            let changes = position.is_noisy(mv);
            is_new |= changes;
            quiet_plies = if changes || position.in_check() { 0 } else { quiet_plies + 1 };
            if quiet_plies == SETTLED_PLIES && std::mem::take(&mut is_new) {
                let count = |color, kind| f64::from(holding(&position, color, kind));
                let surplus = |&kind: &Kind| count(Color::White, kind) - count(Color::Black, kind);
                balances.push(self.kinds.iter().map(surplus).collect());
            }
            position = position.after(mv);
        }
        balances
    }

    /// The first random start that looks open to either side, or else the closest to it.
    fn contested_start(&self, player: &mut Player, start: &Position, chance: &mut Rng) -> Position {
        let mut closest = (i32::MAX, Game::new(start.clone()));
        for _ in 0..MAX_TRIES {
            let Some(game) = self.thinned(start, chance).map(Game::new) else {
                continue;
            };
            if game.outcome().is_some() {
                continue;
            }
            let advantage = player.search(&game).score.centipawns().abs();
            if advantage <= MAX_ADVANTAGE {
                return game.start().clone();
            } else if advantage < closest.0 {
                closest = (advantage, game);
            }
        }
        closest.1.start().clone()
    }

    /// `None` if taking the pieces away leaves a king that can be captured.
    fn thinned(&self, start: &Position, chance: &mut Rng) -> Option<Position> {
        let removal = REMOVAL[0] + chance.f64() * (REMOVAL[1] - REMOVAL[0]);
        let mut setup = start.to_setup();
        let stays = |piece: Piece, chance: &mut Rng| {
            !self.kinds.contains(&self.rules.piece(piece.kind()).model) || chance.f64() >= removal
        };
        setup.in_hand.retain(|&piece| stays(piece, chance));
        let whole = std::mem::take(&mut setup.pieces);
        for &(square, piece) in &whole {
            if stays(piece, chance) {
                setup.pieces.push((square, piece));
            } else if !self.rules.piece(piece.kind()).pawn && chance.u8(..3) == 0 {
                let stand_in = chance.choice(&self.absent);
                setup
                    .pieces
                    .extend(stand_in.map(|&kind| (square, Piece::new(piece.color(), kind))));
            }
        }
        (setup.en_passant, setup.moved) = Default::default();
        setup.castling.retain(|&(color, right)| {
            let is_left = |at: Square| setup.pieces.contains(&(at, start.piece_on(at)));
            match start.rook_for(color, right) {
                Ok(rook) => is_left(rook) && start.castling_king(color).is_some_and(is_left),
                // It is a gate.
                Err(_) => true,
            }
        });
        Position::from_setup(start.variant(), &setup).ok()
    }

    /// Each kind's value in units, where the games show one.
    fn values(&self, samples: &[Sample]) -> Vec<(&PieceRules, Option<Estimate>)> {
        let fit = Fit::of(samples);
        let value = |index| fit.as_ref().and_then(|fit| fit.ratio_to_first(index));
        self.kinds.iter().enumerate().map(|(i, &kind)| (self.rules.piece(kind), value(i))).collect()
    }

    /// Settings that make the engine play by the values found so far. It only guesses the value of
    /// a piece that chess does not have, and trades made on a bad guess would sway the results.
    pub(super) fn values_as_rules(&self, samples: &[Sample]) -> String {
        let values = self.values(samples);
        let setting = |&(piece, value): &(&PieceRules, Option<Estimate>)| {
            let is_new = piece.orthodox.is_none() && !is_orthodox_pawn(piece);
            let value = value.filter(|v| is_new && v.margin < (v.value / 3.0).max(1.0))?.value;
            Some(format!(
                "pieces.{}.value={:.0};",
                piece.letter,
                (100.0 * value).clamp(10.0, 5000.0)
            ))
        };
        match values.first() {
            Some((unit, _)) if is_orthodox_pawn(unit) && !unit_is_a_burden(samples) => {
                values.iter().filter_map(setting).collect()
            }
            _ => String::new(),
        }
    }

    pub(super) fn report(&self, samples: &[Sample]) -> Option<Values> {
        let unit = self.rules.piece(*self.kinds.first()?).letter;
        let describe = |(piece, value): (&PieceRules, _)| PieceValue {
            letter: piece.letter,
            name: piece.name.clone(),
            value,
        };
        let mut pieces: Vec<_> = self.values(samples).into_iter().map(describe).collect();
        let worth = |piece: &PieceValue| piece.value.map_or(f64::MAX, |estimate| estimate.value);
        pieces[1..].sort_by(|one, other| worth(one).total_cmp(&worth(other)));
        let (games, unit_is_a_burden) = (samples.len(), unit_is_a_burden(samples));
        (games > 0).then_some(Values { games, unit, unit_is_a_burden, pieces })
    }
}

/// A side's pieces that count as this kind: promoted ones and those in hand too.
fn holding(position: &Position, color: Color, kind: Kind) -> u32 {
    position.count_with_hand::<4>(color, position.rules().piece(kind).family)
}

fn unit_is_a_burden(samples: &[Sample]) -> bool {
    Fit::of(samples).is_some_and(|fit| fit.first_is_a_burden())
}

fn is_orthodox_pawn(piece: &PieceRules) -> bool {
    piece.setwise_pawn.is_some_and(|pawn| !pawn.diagonal_step)
}
