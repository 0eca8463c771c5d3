//! Terms for the other ways to win, and for pieces in hand. They are rules of thumb in centipawns,
//! which `gorgon tune` does not fit.

use super::survey::Survey;
use crate::board::{Bitboard, Bits, Color, KindSet, Piece, Square};
use crate::variant::{Arrival, Fate, Goal, PieceRules, Rules};

/// More moves than a way to the goal is counted in.
const FAR: u8 = 16;

/// Only the stronger side can force its own mate, but it seldom does, so a lead counts for so much less.
const SELFMATE_DISCOUNT: i32 = 16;

pub(super) struct Goals {
    /// By piece and square: the moves to the goal on an empty board.
    distances: Vec<[u8; Square::COUNT]>,
    is_misere: bool,
}

impl Goals {
    pub(super) fn new(rules: &Rules) -> Self {
        let endings = &rules.endings;
        let pieces = rules.pieces.iter().flat_map(|piece| Color::each(|color| (piece, color)));
        let tables = endings.goal.as_ref().map(|goal| {
            pieces.map(|(piece, color)| distances(rules, piece, color, goal.zone[color.index()]))
        });
        Self { distances: tables.into_iter().flatten().collect(), is_misere: endings.is_misere() }
    }

    /// The game must have a goal.
    pub(super) fn distance(&self, piece: Piece, square: Square) -> u8 {
        self.distances[piece.index()][square.index()]
    }
}

fn distances(
    rules: &Rules,
    piece: &PieceRules,
    color: Color,
    goal: Bitboard,
) -> [u8; Square::COUNT] {
    let (reach, mut table) = (&piece.movement.quiet[color.index()], [FAR; Square::COUNT]);
    let (mut ring, mut rest) = (goal, rules.squares & !goal);
    for distance in 0..FAR {
        ring.into_iter().for_each(|square| table[square.index()] = distance);
        ring = rest.into_iter().filter(|&from| (*reach.bounds(from) & ring).any()).collect();
        rest &= !ring;
    }
    table
}

impl<const N: usize> Survey<'_, N> {
    /// White's score, given what the terms of chess make of it.
    #[inline(never)]
    pub(super) fn with_goals(&self, goals: &Goals, usual: i32) -> i32 {
        let for_side = |us: Color| {
            let goal = self.position.rules().endings.goal.as_ref();
            let play =
                if goals.is_misere { self.freedom(us) } else { self.hand(us) + self.kings(us) };
            play + self.extinction(us) + goal.map_or(0, |goal| self.progress(us, goal, goals))
        };
        let usual = if goals.is_misere { 0 } else { usual };
        let score = for_side(Color::White) - for_side(Color::Black) + usual;
        if self.position.rules().endings.is_selfmate() { score / SELFMATE_DISCOUNT } else { score }
    }

    /// In a losing game it is good to have moves to choose from, and nothing to capture.
    fn freedom(&self, us: Color) -> i32 {
        let (own, enemy) = self.sides(us);
        4 * (own.guards() & self.empty).count() as i32
            - 25 * (own.guards() & enemy.pieces).count() as i32
    }

    /// How hard `us` presses on the squares around the enemy king.
    fn pressure(&self, us: Color) -> i32 {
        let (own, enemy) = self.sides(us);
        let (attacked, unguarded) =
            (enemy.king_attacks & own.attacks, enemy.king_attacks & !enemy.attacks);
        (2 * (unguarded & self.empty).count()
            + 5 * attacked.count()
            + 7 * (attacked & unguarded).count()) as i32
    }

    fn hand(&self, us: Color) -> i32 {
        let rules = self.position.rules();
        let (mut worth, mut force) = (0, 0);
        for (piece, count) in self.position.hand(us) {
            let (value, count) = (self.evaluator.value(piece), i32::from(count));
            worth += count * value;
            force += count * (1 + value / 300);
        }
        match rules.captures_go_to_hand() {
            true => worth + 10 * force + (2 + force.min(12)) * self.pressure(us),
            // A piece that only waits to enter is worth less than one in play.
            false => worth * 15 / 16,
        }
    }

    fn kings(&self, us: Color) -> i32 {
        let (position, (own, enemy)) = (self.position, self.sides(us));
        let rules = position.rules();
        // The usual terms give a king no value.
        let king = rules.piece(rules.king);
        let kings = if king.royal { position.count_with_hand::<N>(us, king.family) } else { 0 };
        let mut score = 280 * kings.saturating_sub(1) as i32;
        if let Some(left) = position.checks_left(us) {
            score += (750 + 6 * self.pressure(us)) / i32::from(left).max(1);
        }
        if rules.captures.explode {
            let near = |king| Bits::<N>::of(king).with_neighbours();
            let fuses = near(enemy.king) & enemy.pieces & !Bits::of(enemy.king) & !near(own.king);
            score += 12 * fuses.count() as i32 + 150 * (fuses & own.attacks).count() as i32;
        }
        if enemy.pieces == Bits::of(enemy.king)
            && own.pieces.has_several()
            && rules.royalty.is_one_king
            && position.king_if_any(us).zip(position.king_if_any(!us)).is_some()
        {
            score += 200 + self.evaluator.endings.drive_to_mate(position, us) / 2;
        }
        score
    }

    /// Counts for more with each piece nearer to the end.
    fn extinction(&self, us: Color) -> i32 {
        let mut score = 0;
        for rule in &self.position.rules().endings.extinctions {
            for &(kinds, too_few) in &rule.groups[us.index()] {
                let left =
                    self.position.count_with_hand::<N>(us, kinds).saturating_sub(too_few).max(1)
                        as i32;
                let is_threatened = left == 1
                    && kinds != KindSet::ALL
                    && (self.position.pieces_of::<N>(us, kinds) & self.sides(us).1.guards()).any();
                score += match rule.fate {
                    Fate::Loss => -400 / (left * left) - 60 * i32::from(is_threatened),
                    Fate::Win => 300 / left - 20 * left,
                    _ => 0,
                };
            }
        }
        score
    }

    fn progress(&self, us: Color, goal: &Goal, goals: &Goals) -> i32 {
        let runners = self.position.pieces_of::<N>(us, goal.kinds[us.index()]);
        let distance = |at: Square| i32::from(goals.distance(self.position.piece_on(at), at));
        let distances = runners.into_iter().map(distance);
        if goal.count > 1 {
            return distances.map(|distance| 25 * (i32::from(FAR) - distance)).sum();
        }
        let Some(nearest) = distances.min() else { return 0 };
        let open =
            goal.zone[us.index()].narrow() & !self.sides(us).1.guards() & !self.sides(us).0.pieces;
        let lure = if open.any() { 1500 } else { 600 } / ((1 + nearest) * (1 + nearest));
        lure - if goal.when == Arrival::Race { 220 * nearest } else { 0 }
    }
}
