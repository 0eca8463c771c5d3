//! The endings that leave no legal move: extinction, a goal reached, the last check, two passes.

use crate::board::{Bits, Color};
use crate::position::movegen::Part;
use crate::position::{Move, Outcome, Position};
use crate::variant::{Arrival, Cause, Extinction, Fate, Goal, PieceRules};

impl Position {
    /// Works out whether a rule has ended the game, and if not, whether a capture is due. `by_passing`
    /// is the ending that the last move brought about, if it was a pass.
    #[inline(always)]
    pub(in crate::position) fn decide<const N: usize>(&mut self, by_passing: Option<Cause>) {
        (self.state.general.decided, self.state.general.must_capture) = (None, false);
        self.state.general.must_capture =
            self.rules().captures.are_forced && self.has_capture::<N>();
        let drawn = by_passing.map(|cause| self.settle(Outcome::ByRule { cause, winner: None }));
        self.state.general.decided = self.decision::<N>().or(drawn);
    }

    #[inline(always)]
    fn has_capture<const N: usize>(&self) -> bool {
        let (rules, us) = (self.rules(), self.side);
        if !rules.traits.every_attack_captures || self.state.en_passant_pawn.is_some() {
            return self.has_any(Part::Captures);
        }
        let (blockers, mut attacked) = (self.blockers::<N>(), Bits::EMPTY);
        for piece in &rules.pieces {
            let pieces = self.pieces::<N>(us, piece.kind);
            if piece.setwise_pawn.is_some() {
                attacked |= pieces.forward(us).beside();
                continue;
            }
            for from in pieces {
                attacked |= piece.movement.capture[us.index()].targets(from, blockers);
            }
        }
        (attacked & self.colored(!us)).any()
    }

    #[inline(always)]
    pub(in crate::position) fn decision<const N: usize>(&self) -> Option<Outcome> {
        let (endings, mover) = (&self.rules().endings, !self.side);
        for rule in &endings.extinctions {
            for color in [mover, !mover] {
                if self.is_extinct::<N>(rule, color) {
                    return Some(self.outcome_of(rule.cause, rule.fate, color));
                }
            }
        }
        if let Some(goal) = &endings.goal
            && let Some(winner) = self.goal_result::<N>(goal)
        {
            return Some(Outcome::ByRule { cause: Cause::Goal, winner });
        }
        let winner =
            [mover, !mover].into_iter().find(|&color| self.checks_left(color) == Some(0))?;
        Some(Outcome::ByRule { cause: Cause::Checks, winner: Some(winner) })
    }

    #[inline(always)]
    fn is_extinct<const N: usize>(&self, rule: &Extinction, color: Color) -> bool {
        let needed = rule.opponent_count + u32::from(rule.allows_reply && color == self.side);
        rule.groups[color.index()].iter().any(|&(kinds, too_few)| {
            self.count_with_hand::<N>(color, kinds) <= too_few
                && self.count_with_hand::<N>(!color, kinds) >= needed
        })
    }

    /// The winner or none, if the goal has ended the game.
    #[inline(always)]
    fn goal_result<const N: usize>(&self, goal: &Goal) -> Option<Option<Color>> {
        let (us, them) = (self.side, !self.side);
        let inside = |color: Color| {
            self.pieces_of::<N>(color, goal.kinds[color.index()])
                & goal.zone[color.index()].narrow()
        };
        let has_arrived = |color: Color| {
            let is_full = || (goal.zone[color.index()].narrow() & !self.blockers::<N>()).is_empty();
            inside(color).any()
                && (inside(color).count() >= goal.count || goal.may_be_blocked && is_full())
        };
        let is_safe = |color: Color| {
            let is_attacked = |square| self.attackers::<N>(square, !color, self.blockers()).any();
            inside(color).count() != goal.count || !inside(color).into_iter().any(is_attacked)
        };
        let (ours, theirs) = (has_arrived(us), has_arrived(them));
        let (ours, theirs, may_tie) = match goal.when {
            _ if !ours && !theirs => return None,
            // A push can put the enemy there. A zone that the enemy fills wins only after a move.
            Arrival::AtOnce => (inside(us).count() >= goal.count && !theirs, theirs, false),
            Arrival::Race if !ours && us == Color::Black && self.can_reach_goal() => return None,
            Arrival::Race => (ours, theirs, true),
            Arrival::Survive => (ours, false, false),
            Arrival::Safe => (ours && is_safe(us), theirs && is_safe(them), true),
            Arrival::SafeOrSurvive => (ours, theirs && is_safe(them), false),
        };
        match (ours, theirs) {
            (true, true) if may_tie => Some(None),
            (true, _) => Some(Some(us)),
            (_, true) => Some(Some(them)),
            _ => None,
        }
    }

    /// Whether the legal move `mv` takes a piece that can win there into the goal.
    #[inline(never)]
    pub(crate) fn enters_goal(&self, mv: Move) -> bool {
        let side = self.side.index();
        self.rules().endings.goal.as_ref().is_some_and(|goal| {
            goal.zone[side].contains(mv.to())
                && goal.kinds[side].contains(self.change_of(mv).mover.to.0.kind())
        })
    }

    #[inline(never)]
    fn can_reach_goal(&self) -> bool {
        self.legal_moves().into_iter().any(|mv| self.enters_goal(mv))
    }

    /// The ending in which `cause` brings `fate` upon `side`.
    pub(in crate::position) fn outcome_of(&self, cause: Cause, fate: Fate, side: Color) -> Outcome {
        let winner = self.winner_by(fate, side);
        match (cause, winner) {
            (Cause::Checkmate, Some(winner)) if winner != side => Outcome::Checkmate { winner },
            (Cause::Stalemate, None) => self.settle(Outcome::Stalemate),
            (Cause::Repetition, None) => self.settle(Outcome::Repetition),
            _ => Outcome::ByRule { cause, winner },
        }
    }

    fn winner_by(&self, fate: Fate, side: Color) -> Option<Color> {
        let leader = |tally: &dyn Fn(Color) -> u32| {
            Color::BOTH.into_iter().find(|&color| tally(color) > tally(!color))
        };
        let pieces = |color| self.colored::<4>(color).count();
        match fate {
            Fate::Win => Some(side),
            Fate::Loss => Some(!side),
            Fate::Draw => None,
            Fate::WinFor(color) => Some(color),
            Fate::FewerPiecesWin => leader(&pieces).map(|color| !color),
            Fate::MorePiecesWin => leader(&pieces),
            Fate::MorePointsWin => leader(&|color| self.points(color)),
        }
    }

    /// `draw`, unless the game gives its draws to one side.
    #[inline(never)]
    pub(in crate::position) fn settle(&self, draw: Outcome) -> Outcome {
        let Some(fate) = self.rules().endings.draw_winner else { return draw };
        let cause = if let Fate::WinFor(_) = fate { Cause::DrawOdds } else { Cause::Points };
        let winner = self.winner_by(fate, self.side);
        if winner.is_some() { Outcome::ByRule { cause, winner } } else { draw }
    }

    /// A side's points on the board, in halves, with what Black is given.
    #[doc(hidden)]
    pub fn points(&self, color: Color) -> u32 {
        let rules = self.rules();
        let of_kind =
            |piece: &PieceRules| piece.points * self.pieces::<4>(color, piece.kind).count();
        2 * rules.pieces.iter().map(of_kind).sum::<u32>()
            + rules.endings.black_half_points * u32::from(color == Color::Black)
    }
}
