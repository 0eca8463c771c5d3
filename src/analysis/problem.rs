//! Solves a mate problem: its keys, and after each the threat, the defences and their answers.
//!
//! Any win counts as a mate.

use std::collections::VecDeque;
use std::io;

use super::finding::{Finding, Search};
use super::material::with_other_side_to_move;
use gorgon_core::engine::{Limits, Line, MULTI_PV, Score};
use gorgon_core::order::OrderBy;
use gorgon_core::position::{Game, Move};

/// What a position costs the tree's budget besides its search. It bounds the tree's size.
const NODES_PER_POSITION: u64 = 4000;

/// A move that forces mate.
#[derive(Clone)]
pub(crate) struct Key {
    /// The moves to mate, this one among them, against the best defence.
    pub(crate) moves: u32,
    /// It, and the play after that defence.
    pub(crate) line: Vec<Move>,
}

pub(crate) struct Keys {
    /// The shortest first.
    pub(crate) found: Vec<Key>,
    /// It is proved that there is no other.
    pub(crate) is_complete: bool,
    nodes: u64,
}

impl Keys {
    /// Every move that mates within `limits.mate` moves.
    pub(crate) async fn find(
        engine: &mut impl Search,
        game: &Game,
        limits: Limits,
    ) -> io::Result<Self> {
        Ok(Self::of(&engine.find(game, limits, *MULTI_PV.end()).await?))
    }

    /// Those that a search for mate with all its lines has found.
    pub(super) fn of(finding: &Finding) -> Self {
        let within = finding.mate.map(|(moves, _)| moves);
        let key = |line: &Line| match line.score {
            Score::Mate(moves @ 1..) if Some(moves.unsigned_abs()) <= within => {
                Some(Key { moves: moves.unsigned_abs(), line: line.moves.clone() })
            }
            _ => None,
        };
        Self {
            found: finding.lines.iter().filter_map(key).collect(),
            is_complete: finding.result.has_every_key || finding.result.best.is_none(),
            nodes: finding.result.nodes,
        }
    }
}

/// A key, or a later move of the attacker's.
pub(super) struct Attack {
    pub(super) key: Key,
    /// `None` if it mates at once, is a dual, or lies beyond the budget.
    pub(super) play: Option<Play>,
}

/// What follows an attacking move.
#[derive(Default)]
pub(super) struct Play {
    /// The quickest mates if the defender could pass.
    pub(super) threats: Vec<Key>,
    /// Every reply that parries the threats.
    pub(super) defences: Vec<Defence>,
}

pub(super) struct Defence {
    pub(super) mv: Move,
    /// The quickest mates, as places in [`Solution::attacks`]. All but the first are duals.
    pub(super) answers: Vec<usize>,
}

pub(super) struct Solution {
    pub(super) keys: Keys,
    /// The keys come first.
    pub(super) attacks: Vec<Attack>,
    /// No line was left unexplored for want of time.
    pub(super) is_whole: bool,
}

impl Solution {
    /// Explores the play after the keys a move at a time, so that a budget cuts only its far ends.
    /// `limits` are those of each search.
    pub(super) async fn explore(
        engine: &mut impl Search,
        game: &Game,
        keys: Keys,
        limits: &Limits,
    ) -> io::Result<Self> {
        const LEAST_BUDGET: u64 = 10_000_000;
        let budget = LEAST_BUDGET.max(3 * keys.nodes);
        let mut explorer = Explorer { engine, limits, budget };
        let attack = |key: &Key| Attack { key: key.clone(), play: None };
        let mut attacks = Vec::from_iter(keys.found.iter().map(attack));
        let mut waiting =
            VecDeque::from_iter((0..attacks.len()).map(|place| (place, game.clone())));
        while let Some((place, game)) = waiting.pop_front() {
            let Key { moves, line } = attacks[place].key.clone();
            if moves == 1 {
                continue;
            }
            let game = after(&game, line[0]);
            let Some((mut play, answers)) = explorer.play(&game, moves - 1).await? else {
                return Ok(Self { keys, attacks, is_whole: false });
            };
            for (mv, answers) in answers {
                let first = attacks.len();
                attacks.extend(answers.iter().map(attack));
                if first < attacks.len() {
                    waiting.push_back((first, after(&game, mv)));
                }
                play.defences.push(Defence { mv, answers: (first..attacks.len()).collect() });
            }
            attacks[place].play = Some(play);
        }
        Ok(Self { keys, attacks, is_whole: true })
    }
}

struct Explorer<'a, S> {
    engine: &'a mut S,
    limits: &'a Limits,
    /// In nodes.
    budget: u64,
}

impl<S: Search> Explorer<'_, S> {
    /// The threats, and each defence's answers, where the defender is to move and is mated within
    /// `moves`. `None` if a limit was reached.
    async fn play(
        &mut self,
        game: &Game,
        moves: u32,
    ) -> io::Result<Option<(Play, Vec<(Move, Vec<Key>)>)>> {
        let (mut play, mut defences) = (Play::default(), Vec::new());
        if let Some(passed) = with_other_side_to_move(game.position()) {
            let Some(threats) = self.quickest(&Game::new(passed), moves).await? else {
                return Ok(None);
            };
            play.threats = threats;
        }
        for mv in game.position().legal_moves() {
            let Some(answers) = self.quickest(&after(game, mv), moves).await? else {
                return Ok(None);
            };
            let is_threat = |key: &Key| {
                let is_same =
                    |threat: &Key| (threat.line[0], threat.moves) == (key.line[0], key.moves);
                play.threats.iter().any(is_same)
            };
            // A reply that allows a quicker mate than the threat is no defence either.
            let is_quicker = |key: &Key| play.threats.first().is_some_and(|t| key.moves < t.moves);
            if !answers.iter().any(|key| is_threat(key) || is_quicker(key)) {
                defences.push((mv, answers));
            }
        }
        // The main line is the most stubborn.
        defences.order_by(|(_, answers)| std::cmp::Reverse(answers.first().map(|key| key.moves)));
        Ok(Some((play, defences)))
    }

    /// All the quickest mates within `most` moves, or `None` if a limit was reached.
    async fn quickest(&mut self, game: &Game, most: u32) -> io::Result<Option<Vec<Key>>> {
        let Some(budget) = self.budget.checked_sub(NODES_PER_POSITION) else { return Ok(None) };
        self.budget = budget;
        if game.outcome().is_some() {
            return Ok(Some(Vec::new()));
        }
        for moves in 1..=most {
            let nodes = self.limits.nodes.unwrap_or(u64::MAX).min(self.budget.max(1));
            let mut limits = Limits::mate(moves);
            (limits.nodes, limits.move_time) = (Some(nodes), self.limits.move_time);
            let keys = Keys::find(self.engine, game, limits).await?;
            self.budget = self.budget.saturating_sub(keys.nodes);
            if !keys.is_complete || !keys.found.is_empty() {
                return Ok(keys.is_complete.then_some(keys.found));
            }
        }
        Ok(Some(Vec::new()))
    }
}

fn after(game: &Game, mv: Move) -> Game {
    let mut game = game.clone();
    game.play(mv).expect("the move was generated here");
    game
}
