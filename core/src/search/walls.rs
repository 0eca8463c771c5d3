//! Chooses the duck's square, or the wall's, for a move that the picker gives without one.
//!
//! The opponent must move the duck again, so its square matters only if it stops the reply. Once a
//! reply has refuted a move, only the squares that stop that reply are tried, and of those only the
//! ones that also stop the next. A move so costs two or three searches, and not thirty.

use super::score::INFINITE;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::board::{Bitboard, Piece, Square, lines};
use crate::position::{Move, Position};
use crate::variant::Rules;

/// From this depth the duck is also tried on the square to which the reply would take it.
const THOROUGH_DEPTH: i32 = 2;

/// The best wall found for a move in a position, for which the hash table has no room.
pub(super) struct WallMemory(Vec<u32>);

impl WallMemory {
    pub(super) fn new(rules: &Rules) -> Self {
        Self(vec![0; if rules.walls.is_some() { 1 << 18 } else { 0 }])
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// A slot, and the tag that stands in it above the square.
    fn slot(&mut self, position: &Position, mv: Move) -> (&mut u32, u32) {
        let key = position.key() ^ u64::from(mv.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = (key >> 32) as usize % self.0.len();
        (&mut self.0[index], key as u32 & !0xff)
    }

    fn recall(&mut self, position: &Position, mv: Move) -> Option<Square> {
        let (slot, tag) = self.slot(position, mv);
        (*slot & !0xff == tag).then(|| Square::from_index(*slot as u8))
    }

    fn note(&mut self, position: &Position, mv: Move, wall: Square) {
        let (slot, tag) = self.slot(position, mv);
        *slot = tag | wall.index() as u32;
    }
}

/// The squares on which a duck may stop `reply`. It is given by its squares alone.
fn obstructions(position: &Position, reply: Move) -> Bitboard {
    let (from, to) = (reply.from(), reply.to());
    let is_bent = |piece: Piece| position.rules().piece(piece.kind()).is_tested;
    match position.piece_at(from) {
        _ if reply == Move::NONE => Bitboard::EMPTY,
        Some(piece) if is_bent(piece) => lines::rectangle(from, to),
        _ => lines::between(from, to) | Bitboard::of(to),
    }
}

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    /// Makes `mv` with each wall that could matter, and returns the best and its score, with its line at
    /// `ply + 1`. `search` scores the move once it is made, given the score to beat.
    #[cold]
    #[inline(never)]
    pub(super) fn search_walls(
        &mut self,
        mv: Move,
        (alpha, beta): (i32, i32),
        (depth, ply): (i32, usize),
        search: &mut dyn FnMut(&mut Self, i32) -> i32,
    ) -> (Move, i32) {
        let is_duck = self.position.rules().has_duck();
        let mut open = self.open_walls(mv, ply);
        let mut remembered = self.wall_memory.recall(&self.position, mv);
        let (mut best, mut best_score, mut line) = (mv, -INFINITE, None);
        while open.any() {
            // What refuted the last move is likely to refute this one.
            let stopping = open & obstructions(&self.position, self.replies[ply + 1]);
            let guess = if stopping.any() { stopping } else { open }.lowest();
            let wall = remembered.take().filter(|&wall| open.contains(wall)).unwrap_or(guess);
            self.lines[ply + 1].clear();
            let older_reply = std::mem::replace(&mut self.replies[ply + 1], Move::NONE);
            let change = self.make_out_of_line(mv.with_wall(wall), ply, None);
            let score = search(self, alpha.max(best_score));
            let reply = self.reply_found(ply + 1);
            open.toggle(wall);
            if is_duck {
                let wanted = reply.wall().filter(|_| depth >= THOROUGH_DEPTH);
                open &= obstructions(&self.position, reply) | wanted.into_iter().collect();
            }
            self.replies[ply + 1] = if reply == Move::NONE { older_reply } else { reply };
            self.unmake(&change, ply);
            if score > best_score {
                (best, best_score) = (mv.with_wall(wall), score);
                line = (beta - alpha > 1).then(|| self.lines[ply + 1].clone());
            }
            // A wall that stays can matter on any square, and quiescence has no time for all.
            if self.aborted || score >= beta || !is_duck && depth <= 0 {
                break;
            }
        }
        if let Some(line) = line {
            self.lines[ply + 1] = line;
        }
        if let Some(wall) = best.wall() {
            self.wall_memory.note(&self.position, mv, wall);
        }
        if best_score > alpha {
            self.replies[ply] = best;
        }
        (best, best_score)
    }

    /// The walls that may follow `mv`. At the root they may have been named.
    fn open_walls(&self, mv: Move, ply: usize) -> Bitboard {
        let all = self.position.wall_squares(&self.position.change_of(mv));
        let named = self.shared.limits.search_moves.iter().take_while(|_| ply == 0);
        let named =
            named.filter(|whole| whole.without_wall() == mv).filter_map(|whole| whole.wall());
        Some(all & named.collect()).filter(|named| named.any()).unwrap_or(all)
    }

    /// The best move of the node just searched, which may have been settled by the hash table.
    fn reply_found(&self, ply: usize) -> Move {
        match self.replies[ply] {
            Move::NONE => self.table.probe(self.position.key(), ply).map_or(Move::NONE, |e| e.mv),
            reply => reply,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Engine, Game, Limits, Position, Score, Variant};

    fn game(name: &str, fen: &str) -> Game {
        Game::new(Position::from_fen(&Variant::built_in(name).unwrap(), fen).unwrap())
    }

    #[test]
    fn the_duck_shields_the_piece_that_has_captured() {
        let game = game("duck", "3r2k1/5ppp/8/3n4/8/8/5PPP/3Q2K1 w");
        let best = Engine::new().search(&game, &Limits::depth(3)).best.unwrap();
        let text = game.position().coordinates(best);
        assert!(["d1d5,d5d6", "d1d5,d5d7"].contains(&text.as_str()), "{text}");
    }

    #[test]
    fn a_named_wall_is_kept_to() {
        let game = game("duck", "3r2k1/5ppp/8/3n4/8/8/5PPP/3Q2K1 w");
        let named = game.position().parse_move("d1d5,d5a1").unwrap();
        let result =
            Engine::new().search(&game, &Limits { search_moves: vec![named], ..Limits::depth(3) });
        assert_eq!(result.best, Some(named));
        assert!(matches!(result.score, Score::Centipawns(..0) | Score::Mate(..0)), "{result:?}");
    }

    #[test]
    fn every_line_is_legal_under_each_rule() {
        for name in ["duck", "isolation", "amazons", "joust"] {
            let game = Game::new(Position::start(&Variant::built_in(name).unwrap()));
            let (mut engine, (sender, events)) = (Engine::new(), std::sync::mpsc::channel());
            engine.go(&game, Limits::nodes(6000), move |event| drop(sender.send(event)));
            let mut moves = 0;
            for event in events {
                let crate::Event::Line(line) = event else { continue };
                let mut position = game.position().clone();
                line.moves.iter().for_each(|&mv| position.play(mv).unwrap());
                moves += line.moves.len();
            }
            assert!(moves > 1, "{name}");
        }
    }
}
