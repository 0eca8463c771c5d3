//! Pieces in hand: captures, drops and gating.

use super::board::{At, Board, Form, Man};
use super::moves::Turn;
use super::rules::Rules;

impl Rules {
    /// The value of `drops.captured`.
    pub(crate) fn captured(&self) -> &str {
        let default = if self.is_on("drops.enabled") { "demoted" } else { "lost" };
        self.settings.text("drops.captured").unwrap_or(default)
    }

    /// Hands a piece that has left the board to its owner's opponent.
    pub(crate) fn pocket(&self, board: &mut Board, man: Man) {
        let letter = match (self.captured(), man.form) {
            ("lost", _) => return,
            ("unchanged", _) => self.role(man),
            (_, Form::Marked) => 'P',
            _ => man.letter,
        };
        self.saw("demotion to hand", man.form != Form::Unpromoted && letter != self.role(man));
        board.add_to_hand(Man::new(1 - man.side, letter));
    }

    fn kinds_in_hand(&self, board: &Board) -> Vec<Man> {
        let mut held = Vec::from_iter(board.hand(board.side));
        held.dedup();
        held
    }

    fn may_enter(&self, man: Man, at: At) -> bool {
        let (held, side) = (&self.kinds[&man.letter], man.side);
        let is_an_end = self.own_rank(side, at) == 0 || self.promotion.zone[side].has(at);
        held.drop_zone[side].map_or(!(held.is_pawn && is_an_end), |zone| zone.has(at))
            && self.drop_zone[side].has(at)
            && self.kind(man).zone[side].has(at)
            && (self.may_rest(man, at)
                || held.drop_zone[side].is_some() && !self.is_dead_end(man, at))
    }

    fn is_file_full(&self, board: &Board, held: Man, file: i32) -> bool {
        let is_alike = |&(at, man): &(At, Man)| at.0 == file && self.role(man) == held.letter;
        let limit = self.settings.number(&format!("pieces.{}.file-limit", held.letter));
        let is_full = limit.is_some_and(|n| board.own(held.side).filter(is_alike).count() >= n);
        self.saw("file limit", is_full)
    }

    /// Whether a drop leaves some kind unable to share itself out between the two shades.
    fn upsets_shades(&self, board: &Board, dropped: Man, to: At) -> bool {
        let (side, shade) = (board.side, |at: At| (at.0 + at.1) % 2);
        let is_upset = |&letter: &char| {
            let man = Man::new(side, letter);
            let placed = |wanted: i32| {
                board
                    .own(side)
                    .filter(|&(at, m)| self.role(m) == letter && shade(at) == wanted)
                    .count()
            };
            let all = placed(0) + placed(1) + board.hand(side).filter(|&held| held == man).count();
            let is_open = |at: At| at != to && board.get(at).is_none() && self.may_enter(man, at);
            let room = |wanted| {
                self.squares.iter().filter(|&at| shade(at) == wanted && is_open(at)).count()
            };
            match dropped.letter == letter {
                true => placed(shade(to)) >= all.div_ceil(2),
                false => (0..2).any(|wanted| placed(wanted) + room(wanted) < all / 2),
            }
        };
        let is_shared =
            |letter: &&char| self.is_on(&format!("pieces.{letter}.drop-on-both-shades"));
        self.saw("both shades", self.kinds.keys().filter(is_shared).any(is_upset))
    }

    pub(crate) fn drops(&self, board: &Board) -> Vec<Turn> {
        let mut turns = Vec::new();
        for held in self.kinds_in_hand(board).into_iter().filter(|_| self.is_on("drops.enabled")) {
            let can_turn = self.is_on("drops.promoted") && self.kind(held).promotes_to.is_some();
            for man in
                [held].into_iter().chain(can_turn.then_some(Man { form: Form::Turned, ..held }))
            {
                for at in self.squares.iter().filter(|&at| self.is_empty(board, at)) {
                    if !self.may_enter(man, at)
                        || self.is_file_full(board, held, at.0)
                        || self.upsets_shades(board, man, at)
                    {
                        continue;
                    }
                    let mut turn = Turn::new(board, at, at, "drop");
                    turn.after.take_from_hand(held);
                    self.enter(&mut turn.after, at, man);
                    self.frighten(&mut turn.after, at);
                    if self.is_on("castling.dropped") {
                        self.grant_castling(&mut turn.after, man.side, Some(at));
                    }
                    turn.traits.extend((man != held).then_some("turned drop"));
                    turn.resets_clock = true;
                    turns.push(turn);
                }
            }
        }
        turns
    }

    /// The `drop-mate` of the piece that `turn` drops.
    pub(crate) fn drop_mate(&self, turn: &Turn) -> &str {
        let dropped =
            turn.after.get(turn.to).filter(|man| turn.is("drop") && man.form == Form::Unpromoted);
        let key = dropped.map(|man| format!("pieces.{}.drop-mate", man.letter));
        key.and_then(|key| self.settings.text(&key)).unwrap_or("true")
    }

    pub(crate) fn is_barred_drop(&self, turn: &Turn) -> bool {
        let checks = || self.is_in_check(&turn.after, turn.after.side);
        let mates = || {
            let mut after = turn.after.clone();
            after.checks_given[1 - after.side] += 1;
            checks() && self.decision(&after).is_none() && self.moves(&after).is_empty()
        };
        turn.is("drop")
            && (self.saw("drop may not check", self.is_off("drops.check") && checks())
                || self.saw("drop may not mate", self.drop_mate(turn) == "false" && mates()))
    }

    /// `turn` with each piece that may follow it onto `gate`.
    pub(crate) fn gatings(&self, board: &Board, turn: &Turn, gate: At) -> Vec<Turn> {
        let is_open = board.gates.has(gate) && turn.after.get(gate).is_none();
        if !is_open || turn.suffix.is_some() || turn.is("en passant") || !self.is_legal(board, turn)
        {
            return Vec::new();
        }
        let gated = |man: Man| {
            let mut turn = turn.clone();
            turn.after.take_from_hand(man);
            self.enter(&mut turn.after, gate, man);
            turn.suffix = Some(man.letter);
            turn.traits.push(if turn.is("castling") { "gating by castling" } else { "gating" });
            turn
        };
        self.kinds_in_hand(board)
            .into_iter()
            .filter(|&man| self.may_enter(man, gate))
            .map(gated)
            .collect()
    }
}
