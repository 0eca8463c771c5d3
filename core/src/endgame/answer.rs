//! The exact worth of each move in a game, and the line that best play takes.

use std::cmp::Reverse;

use super::ending::Metric;
use super::pace::{Halt, Pace};
use super::probe::Probe;
use super::tables::Tables;
use super::value::Value;
use crate::order::OrderBy;
use crate::position::{Game, Move, Outcome, Position};

/// The cost of judging the moves of one position.
const TO_JUDGE: u64 = 50_000;

/// For the side that makes the move.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub(crate) mv: Move,
    /// The distance to mate, or a draw if the move limit or a repetition comes first.
    pub(crate) value: Value,
    /// The distance to mate if neither did.
    pub(crate) unlimited: Value,
}

/// Whether a position has occurred twice since the last move that cannot be undone.
pub(crate) fn has_repeated(game: &Game) -> bool {
    let keys = [game.repeatable_keys(), &[game.position().key()]].concat();
    (1..keys.len()).any(|later| keys[..later].contains(&keys[later]))
}

/// Whether `mv` draws by repetition, or, if `looks_on`, lets the opponent.
fn repeats(game: &mut Game, mv: Move, looks_on: bool) -> bool {
    game.play(mv).is_ok() && {
        let is_drawn = game.outcome() == Some(Outcome::Repetition)
            || looks_on
                && game.position().legal_moves().into_iter().any(|mv| repeats(game, mv, false));
        game.undo();
        is_drawn
    }
}

impl Probe<'_> {
    /// Best first, as if there were no move limit.
    fn verdicts_without_limit(
        self,
        position: &Position,
        moves: &[Move],
    ) -> Result<Vec<Verdict>, Halt> {
        let mut verdicts = Vec::new();
        for &mv in moves {
            let value = self.value_of_move(position, mv, Metric::Mate)?;
            verdicts.push(Verdict { mv, value, unlimited: value });
        }
        // Of equals, a winner takes one that resets the count, and a loser one that does not.
        verdicts.order_by(|verdict| {
            let resets = position.after(verdict.mv).halfmove_clock() == 0;
            (Reverse(verdict.value.merit()), resets != (verdict.value.merit() >= 0))
        });
        Ok(verdicts)
    }

    /// Best first. If `only_best` is wanted, the rest may be left out.
    fn verdicts(self, game: &Game, moves: &[Move], only_best: bool) -> Result<Vec<Verdict>, Halt> {
        let position = game.position();
        // A mate in one needs no table.
        let wins_at_once = |&&mv: &&Move| {
            let after = position.after(mv);
            !after.has_legal_move() && Self::final_value(&after).before().is_win()
        };
        if let Some(&mv) = moves.iter().filter(|_| only_best).find(wins_at_once) {
            let value = Value::new(true, 1);
            return Ok(vec![Verdict { mv, value, unlimited: value }]);
        }
        let mut verdicts = self.verdicts_without_limit(position, moves)?;
        let may_repeat = position.rules().repetition_limit == 2 || has_repeated(game);
        let mut trial = may_repeat.then(|| game.clone());
        for (place, verdict) in verdicts.iter_mut().enumerate().filter(|(_, v)| !v.value.is_draw())
        {
            verdict.value = self.outcome(&position.after(verdict.mv))?.before();
            if trial
                .as_mut()
                .is_some_and(|trial| repeats(trial, verdict.mv, verdict.value.is_win()))
            {
                verdict.value = Value::DRAW;
            }
            if only_best && place == 0 && verdict.value.is_win() && !may_repeat {
                return Ok(vec![*verdict]);
            }
        }
        // Of the draws, that leaves first the one nearest to a win.
        verdicts.order_by(|verdict| Reverse(verdict.value.merit()));

        // Where the move limit bars the quickest mate, the next quickest can lead round in a circle.
        let wins = verdicts.iter().take_while(|verdict| verdict.value.is_win()).count();
        let left = self.limit().saturating_sub(position.halfmove_clock());
        if may_repeat && wins > 0 && verdicts[0].value.plies() > left {
            let mut distances = Vec::new();
            for verdict in &verdicts[..wins] {
                distances.push(self.value_of_move(position, verdict.mv, Metric::Zeroing)?.merit());
            }
            let surest = (0..wins).min_by_key(|&place| Reverse(distances[place])).unwrap_or(0);
            verdicts[..=surest].rotate_right(1);
        }
        Ok(verdicts)
    }
}

impl Tables {
    /// The verdicts on `moves`, best first, from the tables that are there.
    pub(crate) fn verdicts(
        &self,
        game: &Game,
        moves: &[Move],
        only_best: bool,
    ) -> Option<Vec<Verdict>> {
        self.model.check_rules().ok()?;
        self.probe().verdicts(game, moves, only_best).ok()
    }

    /// Those of `moves` that would be best with no move limit, if even that is known.
    pub(crate) fn quickest(&self, position: &Position, moves: &[Move]) -> Option<Vec<Move>> {
        self.model.check_rules().ok()?;
        let verdicts = self.probe().verdicts_without_limit(position, moves).ok()?;
        let best = verdicts.iter().take_while(|verdict| verdict.value == verdicts[0].value);
        Some(best.map(|verdict| verdict.mv).collect())
    }

    /// As [`Self::verdicts`], but solves what is missing.
    pub(crate) fn judge(
        &mut self,
        game: &Game,
        moves: &[Move],
        only_best: bool,
        pace: Pace<'_>,
    ) -> Result<Vec<Verdict>, Halt> {
        self.model.check_rules()?;
        let mut pieces = Vec::from_iter(game.position().all_pieces().map(|(_, piece)| piece));
        pieces.order_by(|piece| piece.index());
        self.answer(&pieces, pace, &|probe| probe.verdicts(game, moves, only_best))
    }

    /// Best play from `first` on: to the end of the game, or for a draw the reply. It stops short
    /// where `pace` does, or where a table is missing that it `may_solve` not.
    pub(crate) fn line(
        &mut self,
        game: &Game,
        first: Verdict,
        may_solve: bool,
        pace: Pace<'_>,
    ) -> Vec<Move> {
        let (mut game, mut line, mut next) = (game.clone(), Vec::new(), Some(first.mv));
        // A side that can reset the count at will could be led on for ever.
        let longest = 2 + 4 * first.value.plies() as usize;
        while let Some(mv) = next.take().filter(|&mv| game.play(mv).is_ok()) {
            line.push(mv);
            if line.len() < longest && game.outcome().is_none() && pace.step(TO_JUDGE).is_ok() {
                let moves = game.position().legal_moves();
                let verdicts = match may_solve {
                    true => self.judge(&game, &moves, true, pace).ok(),
                    false => self.verdicts(&game, &moves, true),
                };
                next = verdicts.and_then(|verdicts| Some(verdicts.first()?.mv));
            }
        }
        line
    }
}
