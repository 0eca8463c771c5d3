//! Ending a game early on the engines' own scores, at the same move as cutechess-cli would.

use crate::board::Color;
use crate::engine::Score;
use crate::position::Game;

#[derive(Clone, Copy)]
pub struct DrawRule {
    pub after_moves: usize,
    pub move_count: usize,
    pub score: i32,
}

#[derive(Clone, Copy)]
pub struct ResignRule {
    pub move_count: usize,
    pub score: i32,
    pub two_sided: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    pub max_moves: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Win(Color),
    Draw,
    TooLong,
}

impl Ruling {
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner) => Some(winner),
            Self::Draw | Self::TooLong => None,
        }
    }
}

/// Follows one game, counting the scores in a row that meet each rule.
#[derive(Default)]
pub struct Adjudicator {
    rules: Adjudication,
    /// The opening's length, if moves are counted as fastchess counts them.
    book_plies: Option<usize>,
    level_plies: usize,
    losing_moves: [usize; 2],
    winning_moves: [usize; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// A draw goes by the position's move number, and the limit on moves leaves out the opening's.
    pub fn counting_as_fastchess(rules: Adjudication, opening: &Game) -> Self {
        Self { book_plies: Some(opening.moves().len()), ..Self::new(rules) }
    }

    /// Takes the score that came with the last move of `game`.
    pub fn after_move(&mut self, game: &Game, score: Option<Score>) -> Option<Ruling> {
        let score = score.map(|score| match score {
            Score::Centipawns(centipawns) => i64::from(centipawns),
            Score::Mate(moves) if moves > 0 => i64::MAX,
            Score::Mate(_) => -i64::MAX,
        });
        let plies = game.moves().len() - self.book_plies.unwrap_or(0);
        let is_too_long = self.rules.max_moves.is_some_and(|max| plies / 2 >= max);
        (self.draw(game, score))
            .or(self.resignation(!game.position().side_to_move(), score))
            .or(is_too_long.then_some(Ruling::TooLong))
    }

    fn resignation(&mut self, mover: Color, score: Option<i64>) -> Option<Ruling> {
        let rule = self.rules.resign?;
        let limit = i64::from(rule.score);
        count(&mut self.losing_moves[mover.index()], score.is_some_and(|s| s <= -limit));
        count(&mut self.winning_moves[mover.index()], score.is_some_and(|s| s >= limit));
        // A side resigns only on its own move.
        let has_lost = self.losing_moves[mover.index()] >= rule.move_count
            && (!rule.two_sided || self.winning_moves[(!mover).index()] >= rule.move_count);
        has_lost.then_some(Ruling::Win(!mover))
    }

    fn draw(&mut self, game: &Game, score: Option<i64>) -> Option<Ruling> {
        let rule = self.rules.draw?;
        let is_level = score.is_some_and(|score| score.abs() <= i64::from(rule.score));
        // A capture or pawn move is the first of a new count.
        if game.position().halfmove_clock() == 0 {
            self.level_plies = 0;
        }
        count(&mut self.level_plies, is_level);
        let moves = match self.book_plies {
            Some(_) => game.position().fullmove_number().saturating_sub(1),
            None => game.moves().len() as u64 / 2,
        };
        (moves >= rule.after_moves as u64 && self.level_plies / 2 >= rule.move_count)
            .then_some(Ruling::Draw)
    }
}

fn count(streak: &mut usize, goes_on: bool) {
    *streak = if goes_on { *streak + 1 } else { 0 };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Position, Variant};

    /// The first ruling, and the half-move that brought it, when each side holds to its score.
    fn ruling(rules: Adjudication, scores: [Option<i32>; 2]) -> Option<(usize, Ruling)> {
        let mut game = Game::new(Position::start(&Variant::built_in("chess").unwrap()));
        let mut adjudicator = Adjudicator::new(rules);
        "Nf3 Nf6 e3 Nc6 Nc3 Rb8 Rb1 Rg8 Rg1 Ra8".split(' ').zip(1..).find_map(|(san, ply)| {
            game.play(game.position().parse_move(san).unwrap()).unwrap();
            let score = scores[(ply - 1) % 2].map(Score::Centipawns);
            Some((ply, adjudicator.after_move(&game, score)?))
        })
    }

    #[test]
    fn a_draw_needs_level_scores_since_the_last_pawn_move() {
        let rules = |after_moves| Adjudication {
            draw: Some(DrawRule { after_moves, move_count: 2, score: 10 }),
            ..Adjudication::default()
        };
        assert_eq!(ruling(rules(0), [Some(10), Some(-10)]), Some((6, Ruling::Draw)));
        assert_eq!(ruling(rules(5), [Some(0), Some(0)]), Some((10, Ruling::Draw)));
        assert_eq!(ruling(rules(0), [Some(0), Some(-11)]), None);
        assert_eq!(ruling(rules(0), [Some(0), None]), None);
    }

    #[test]
    fn a_two_sided_resignation_needs_the_winner_to_agree() {
        let rules = |two_sided| Adjudication {
            resign: Some(ResignRule { move_count: 3, score: 500, two_sided }),
            ..Adjudication::default()
        };
        let black_wins = Ruling::Win(Color::Black);
        assert_eq!(ruling(rules(false), [Some(-500), Some(0)]), Some((5, black_wins)));
        assert_eq!(ruling(rules(true), [Some(-500), Some(499)]), None);
        assert_eq!(ruling(rules(true), [Some(-500), Some(500)]), Some((7, black_wins)));
    }
}
