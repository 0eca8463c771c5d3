//! What a piece may be when it arrives.

use super::board::{At, Board, Form, Man, Squares};
use super::moves::Turn;
use super::rules::Rules;
use super::settings::Settings;

pub(crate) struct Promotion {
    pub(crate) zone: [Squares; 2],
    forced: [Squares; 2],
    choices: [Vec<char>; 2],
}

impl Promotion {
    pub(crate) fn read(settings: &Settings) -> Self {
        let letters = |text: Option<&str>| text.unwrap_or_default().chars().collect();
        Self {
            zone: settings.zones("promotion.zone", &format!("*{}", settings.size().1)),
            forced: settings.zones("promotion.forced", "-"),
            choices: settings.texts("promotion.pieces").map(letters),
        }
    }
}

impl Rules {
    fn is_at_limit(&self, board: &Board, man: Man) -> bool {
        let role = self.role(man);
        let limit = self.settings.number(&format!("pieces.{role}.limit"));
        self.saw("limit", limit.is_some_and(|limit| self.count(board, man.side, role) >= limit))
    }

    /// Whether `man` is a pawn that may promote by arriving on `to`.
    pub(crate) fn promotes_on(&self, man: Man, to: At) -> bool {
        self.kind(man).is_pawn
            && self.promotion.zone[man.side].has(to)
            && !self.is_on("promotion.in-place")
    }

    /// What `man` may promote to by arriving on `to`.
    pub(crate) fn pawn_promotions(&self, board: &Board, man: Man, to: At) -> Vec<Man> {
        if self.promotes_on(man, to) { self.choices(board, man, to) } else { Vec::new() }
    }

    /// Sittuyin's promotions. The new piece stays or makes one of its moves, and attacks nothing.
    pub(crate) fn promotions_in_place(&self, board: &Board) -> Vec<Turn> {
        let pawns =
            Vec::from_iter(board.own(board.side).filter(|&(_, man)| self.kind(man).is_pawn));
        let mut turns = Vec::new();
        for &(from, pawn) in pawns.iter().filter(|_| self.is_on("promotion.in-place")) {
            let may = (pawns.len() == 1 || self.promotion.zone[pawn.side].has(from))
                && !self.is_paralysed(board, from);
            for new in self.choices(board, pawn, from).into_iter().filter(|_| may) {
                let captures = |board: &Board, at: At| -> Vec<At> {
                    let terms = self.terms(board, at, new).filter(|t| t.captures && !t.is_first);
                    terms.flat_map(|term| self.reach(board, at, new, term)).collect()
                };
                let steps =
                    captures(board, from).into_iter().filter(|&to| self.is_empty(board, to));
                for to in Squares::from_iter(steps.chain([from])).iter() {
                    let mut turn = Turn::new(board, from, to, "promotion in place");
                    self.lift(&mut turn.after, from);
                    turn.after.put(to, new);
                    (turn.suffix, turn.resets_clock) = (Some(new.letter), true);
                    turn.traits.push("promotion");
                    let is_enemy = |at: At| board.get(at).is_some_and(|man| man.side != new.side);
                    if !captures(&turn.after, to).into_iter().any(is_enemy) {
                        turns.push(turn);
                    }
                }
            }
        }
        turns
    }

    fn choices(&self, board: &Board, man: Man, to: At) -> Vec<Man> {
        let form = if self.captured() == "demoted" { Form::Marked } else { Form::Unpromoted };
        let is_open = |&new: &Man| {
            !self.saw("promotion zone", !self.kind(new).promotion_zone[man.side].has(to))
                && !self.is_at_limit(board, new)
        };
        let choices = self.promotion.choices[man.side].iter();
        choices.map(|&letter| Man { letter, form, ..man }).filter(is_open).collect()
    }

    /// Whether `man` is a pawn that may not stay one on `to`.
    pub(crate) fn must_promote(&self, man: Man, to: At) -> bool {
        let Promotion { forced, choices, .. } = &self.promotion;
        self.kind(man).is_pawn
            && match self.is_on("promotion.optional") {
                true => self.saw("forced promotion", forced[man.side].has(to)),
                false => self.promotes_on(man, to) && !choices[man.side].is_empty(),
            }
    }

    /// Whether `man` may arrive on `to` as it is.
    pub(crate) fn may_rest(&self, man: Man, to: At) -> bool {
        !self.must_promote(man, to) && !self.is_dead_end(man, to)
    }

    pub(crate) fn is_dead_end(&self, man: Man, at: At) -> bool {
        self.saw("dead end", self.is_off("moves.dead-ends") && !self.has_way_on(man, at))
    }

    /// The other face of `man`, if this move may turn it over.
    pub(crate) fn turned(&self, board: &Board, man: Man, (from, to): (At, At)) -> Option<Man> {
        let zone = &self.promotion.zone[man.side];
        if !zone.has(from) && !zone.has(to)
            || self.is_on("promotion.on-capture") && board.get(to).is_none()
        {
            return None;
        }
        match man.form {
            Form::Unpromoted if self.kind(man).promotes_to.is_some() => {
                Some(Man { form: Form::Turned, ..man }).filter(|&new| !self.is_at_limit(board, new))
            }
            Form::Turned if self.is_on("promotion.demotion") => {
                Some(Man::new(man.side, man.letter))
            }
            _ => None,
        }
    }
}
