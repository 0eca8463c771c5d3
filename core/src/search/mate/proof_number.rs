//! Depth-first proof-number search (df-pn), for deep wins of any kind.
//!
//! It goes on with the line that leaves the defender the least choice, however long that is. What it
//! proves is true, though there may be a shorter win. Its failures prove nothing, since it gives up
//! a line that repeats, and remembers that whatever the path.

use super::numbers::{INFINITE, MOVE_COST, Numbers, threshold_beside};
use super::table::ProofTable;
use crate::board::cpu::Cpu;
use crate::board::{Bits, Color};
use crate::position::{Move, Outcome, Past, Undo};
use crate::search::worker::Worker;

/// The nodes beyond its turn that it may take to read a proof back from the table.
const TRACING_NODES: u64 = 100_000;

#[derive(Clone, Copy)]
struct Child {
    mv: Move,
    numbers: Numbers,
}

/// One turn of the search.
pub(super) struct ProofSearch<'w, 'a, const N: usize, C> {
    worker: &'w mut Worker<'a, N, C>,
    table: &'w mut ProofTable,
    attacker: Color,
    /// The count of the worker's nodes at which the turn ends.
    deadline: u64,
    /// The positions that would end the game by occurring once more, and then those of the line.
    barred: Vec<u64>,
    /// Keeps apart what holds only for one attacker, or while those positions are barred.
    salt: u64,
    /// Stacks, with a part for each node of the line.
    children: Vec<Child>,
    moves: Vec<Move>,
}

impl<'w, 'a, const N: usize, C: Cpu> ProofSearch<'w, 'a, N, C> {
    pub(super) fn new(
        worker: &'w mut Worker<'a, N, C>,
        table: &'w mut ProofTable,
        nodes: u64,
    ) -> Self {
        let (position, mut past) = (&worker.position, worker.keys.clone());
        past.sort_unstable();
        let is_last = |same: &&[u64]| same.len() + 1 >= position.rules().repetition_limit as usize;
        let barred = Vec::from_iter(past.chunk_by(u64::eq).filter(is_last).map(|same| same[0]));
        let attacker = position.side_to_move();
        let salt = barred.iter().fold(attacker.index() as u64, |salt, key| salt ^ key.swap_bytes());
        let deadline = worker.nodes.saturating_add(nodes);
        let (children, moves) = Default::default();
        Self { worker, table, attacker, deadline, barred, salt, children, moves }
    }

    /// A win in at most `plies`, by the longest defence that the proof has.
    pub(super) fn prove(&mut self, plies: u8) -> Option<Vec<Move>> {
        let root = self.search(plies, (INFINITE, INFINITE), true)?.numbers;
        let mut line = Vec::new();
        self.deadline = self.deadline.max(self.worker.nodes + TRACING_NODES);
        root.is_proved().then(|| self.trace(root.plies, &mut line))??;
        Some(line)
    }

    /// Adds the main line of a win that is proved in `plies`, and returns its length. Parts of the
    /// proof may have been shortened since, and then another defence may be the longest.
    fn trace(&mut self, mut plies: u8, line: &mut Vec<Move>) -> Option<u8> {
        let before = line.len();
        while plies > 0 {
            let best = self.search(plies, (INFINITE, INFINITE), before == 0);
            let Child { mv, numbers } = best.filter(|best| best.numbers.is_proved())?;
            line.truncate(before);
            line.push(mv);
            plies = numbers.plies;
            let undo = self.make(mv)?;
            let rest = self.trace(plies - 1, line);
            self.unmake(&undo);
            if rest? == plies - 1 {
                break;
            }
        }
        Some(plies)
    }

    /// Searches a position that has moves, until one of its numbers reaches its threshold or the turn
    /// ends. Gives those numbers and the best move, or `None` if the whole search was aborted.
    fn search(&mut self, plies: u8, thresholds: (u32, u32), is_root: bool) -> Option<Child> {
        let (key, began, first) =
            (self.worker.position.key(), self.worker.nodes, self.children.len());
        self.barred.push(key);
        let best = self.expand(plies, is_root).and_then(|()| self.deepen(first, plies, thresholds));
        self.barred.pop();
        self.children.truncate(first);
        let numbers = best?.numbers;
        let record = self.table.update(key ^ self.salt, self.worker.nodes - began);
        if numbers.is_proved() {
            if record.won_in == 0 || numbers.plies < record.won_in {
                record.won_in = numbers.plies;
            }
        } else if !numbers.is_disproved() {
            record.open = (numbers.proof, numbers.disproof);
        } else if !is_root {
            record.safe_for = record.safe_for.max(plies);
        }
        best
    }

    /// Lists the position's moves with their first numbers, up to one that settles the matter.
    fn expand(&mut self, plies: u8, is_root: bool) -> Option<()> {
        let (first, is_attacking) = (self.moves.len(), self.is_attacking());
        match is_root {
            true => self.moves.extend(&self.worker.shared.root_moves),
            false => self.generate(),
        }
        for place in first..self.moves.len() {
            let mv = self.moves[place];
            let is_capture = self.worker.position.captured_by(mv).is_some();
            let undo = self.make(mv)?;
            // A pass that follows a pass ends the game, which the key does not show.
            let numbers = match is_attacking && mv.is_pass() {
                true => Some(Numbers::DISPROVED),
                false => self.estimate(plies - 1, is_capture),
            };
            self.unmake(&undo);
            let numbers = numbers?;
            self.children.push(Child { mv, numbers });
            let wins_at_once = numbers.is_proved() && numbers.plies == 0;
            if if is_attacking { wins_at_once } else { numbers.is_disproved() } {
                break;
            }
        }
        self.moves.truncate(first);
        Some(())
    }

    /// Searches the most promising of the children from `first` on, again and again.
    fn deepen(&mut self, first: usize, plies: u8, (proof, disproof): (u32, u32)) -> Option<Child> {
        let is_attacking = self.is_attacking();
        loop {
            let (place, numbers, second) = combine(&self.children[first..], is_attacking);
            let Child { mv, numbers: own } = self.children[first + place];
            if numbers.proof >= proof
                || numbers.disproof >= disproof
                || self.worker.nodes >= self.deadline
            {
                return Some(Child { mv, numbers });
            }
            let switch = threshold_beside(second);
            let thresholds = match is_attacking {
                true => (switch.min(proof - MOVE_COST), disproof - numbers.disproof + own.disproof),
                false => (proof - numbers.proof + own.proof, switch.min(disproof)),
            };
            let undo = self.make(mv)?;
            let reply = self.search(plies - 1, thresholds, false);
            self.unmake(&undo);
            self.children[first + place].numbers = reply?.numbers;
        }
    }

    /// The numbers of the position just reached, with `plies` left to win in.
    fn estimate(&mut self, plies: u8, was_capture: bool) -> Option<Numbers> {
        let position = &self.worker.position;
        if self.barred.contains(&position.key()) {
            return Some(Numbers::DISPROVED);
        }
        if let Some(outcome) = self.outcome_by_rule() {
            return Some(self.ended(outcome));
        }
        if let Some(numbers) = self.recall(plies) {
            return Some(numbers);
        }
        let only_mate_wins = position.rules().traits.only_mate_wins;
        let (moves, is_attacking) = (self.count(), self.is_attacking());
        Some(if moves == 0 {
            self.ended(position.outcome_without_moves())
        } else if is_attacking && plies > 0 && self.wins_at_once()? {
            Numbers::won_in(1)
        } else if plies == 0 || only_mate_wins && plies <= 1 + u8::from(is_attacking) {
            Numbers::DISPROVED
        } else if is_attacking {
            Numbers::attacking(moves, was_capture)
        } else {
            Numbers::defending(moves, self.flights())
        })
    }

    fn recall(&self, plies: u8) -> Option<Numbers> {
        let position = &self.worker.position;
        let record = self.table.get(position.key() ^ self.salt)?;
        // The proof may have been found with less on the fifty-move clock.
        let time = position.plies_to_draw();
        if (1..=time.min(plies.into())).contains(&record.won_in.into()) {
            Some(Numbers::won_in(record.won_in))
        } else if plies == 0 {
            None
        } else if record.safe_for >= plies {
            Some(Numbers::DISPROVED)
        } else {
            Some(Numbers::open(record.open.0, record.open.1)).filter(|open| !open.is_proved())
        }
    }

    /// Tries the attacker's checks, and where more than mate wins, its captures.
    fn wins_at_once(&mut self) -> Option<bool> {
        let first = self.moves.len();
        self.generate();
        let position = &self.worker.position;
        let rules = position.rules();
        let tries_captures = !rules.traits.only_mate_wins && !rules.captures.are_forced;
        let (moves, mut end) = (&mut self.moves, first);
        self.worker.cpu.run(
            #[inline(always)]
            || {
                let checks = position.checks::<N>();
                for place in first..moves.len() {
                    let mv = moves[place];
                    if position.gives_check(&checks, mv) || tries_captures && position.is_noisy(mv)
                    {
                        moves[end] = mv;
                        end += 1;
                    }
                }
            },
        );
        let mut wins = false;
        while !wins && end > first {
            end -= 1;
            let undo = self.make(self.moves[end])?;
            let position = &self.worker.position;
            let stuck = || (self.count() == 0).then(|| position.outcome_without_moves());
            wins = self.outcome_by_rule().or_else(stuck).is_some_and(|o| self.ended(o).is_proved());
            self.unmake(&undo);
        }
        self.moves.truncate(first);
        Some(wins)
    }

    /// The squares beside the defender's king that it could go to, if it moves as a king does.
    fn flights(&self) -> u32 {
        let position = &self.worker.position;
        self.worker.cpu.run(
            #[inline(always)]
            || {
                let Some(king) = position.king_if_any(!self.attacker) else { return 0 };
                let blockers = position.blockers::<N>() & !Bits::of(king);
                let free = position.rules().squares.narrow() & !position.colored(!self.attacker);
                let mut flights = 0;
                for square in Bits::<N>::of(king).with_neighbours() & free {
                    flights +=
                        u32::from(position.attackers(square, self.attacker, blockers).is_empty());
                }
                flights
            },
        )
    }

    fn is_attacking(&self) -> bool {
        self.worker.position.side_to_move() == self.attacker
    }

    fn ended(&self, outcome: Outcome) -> Numbers {
        // A key does not show how a position came about, so such a win cannot be stored.
        match outcome.winner() == Some(self.attacker) && !outcome.depends_on_the_past() {
            true => Numbers::won_in(0),
            false => Numbers::DISPROVED,
        }
    }

    /// Repetition is left out, since `barred` handles it.
    fn outcome_by_rule(&self) -> Option<Outcome> {
        self.worker.position.outcome_by_rule(Past { keys: &[], searched: usize::MAX })
    }

    fn generate(&mut self) {
        self.worker.position.list_moves::<N, C>(self.worker.cpu, &mut self.moves);
    }

    fn count(&self) -> u32 {
        self.worker.position.count_moves::<N, C>(self.worker.cpu) as u32
    }

    /// `None` once the search is aborted.
    fn make(&mut self, mv: Move) -> Option<Undo> {
        if self.worker.must_abort() {
            return None;
        }
        self.worker.nodes += 1;
        Some(self.worker.position.make::<N, C>(self.worker.cpu, mv))
    }

    fn unmake(&mut self, undo: &Undo) {
        self.worker.position.unmake(undo);
    }
}

/// The place of the best child, the parent's numbers, and the second best child's number. The mover
/// needs one child to go its way, and the other side needs all.
fn combine(children: &[Child], is_attacking: bool) -> (usize, Numbers, u32) {
    let (mut place, mut least, mut second, mut sum) = (0, (u32::MAX, 0), INFINITE, 0);
    for (at, Child { numbers, .. }) in children.iter().enumerate() {
        // Of proved moves the attacker takes the shortest, and the defender the longest.
        let (own, other) = match is_attacking {
            true => ((numbers.proof, numbers.plies), numbers.disproof),
            false => ((numbers.disproof, u8::MAX - numbers.plies), numbers.proof),
        };
        second = second.min(own.max(least).0);
        if own < least {
            (place, least) = (at, own);
        }
        sum = (sum + other).min(INFINITE - 1);
    }
    let best = children[place].numbers;
    let numbers = if best.is_proved() {
        Numbers::won_in(best.plies + 1)
    } else if best.is_disproved() {
        Numbers::DISPROVED
    } else if is_attacking {
        Numbers::open((best.proof + MOVE_COST).min(INFINITE - 1), sum)
    } else {
        Numbers::open(sum, best.disproof)
    };
    (place, numbers, second)
}
