//! Dead positions in games that are won otherwise than chess. They are known only for the pieces of
//! chess on a full board, and a live one is never called dead.

use crate::board::{Bitboard, Color, KindSet};
use crate::position::Position;
use crate::variant::{Cause, DropMate, Fate, Form, Orthodox, PieceRules};

/// The chess piece that it is, if it can do nothing else.
fn as_in_chess(piece: &PieceRules) -> Option<Orthodox> {
    let is_more = piece.can_change() || piece.first_moves.is_some() || piece.displacement.is_some();
    piece.orthodox.filter(|_| !is_more && piece.form == Form::Unpromoted)
}

impl Position {
    pub(super) fn is_dead_by_other_rules(&self) -> bool {
        Color::BOTH.into_iter().all(|color| self.is_powerless(color))
    }

    /// Whether it is certain that `color` cannot win.
    pub(super) fn is_powerless(&self, color: Color) -> bool {
        let (rules, endings) = (self.rules(), &self.rules().endings);
        if endings.goal.is_some()
            || endings.repetition != Fate::Draw
            || endings.draw_winner.is_some()
            || endings.needs_record()
            || rules.walls.is_some()
            || rules.traits.has_dependent_attacks && self.has_paralyser_or_slinger()
            || !rules.royalty.king_flees && self.piece_count() > 2
            || endings.checkmate != Fate::Loss
            || rules.holes.any()
            || rules.files.min(rules.ranks) < 4
            || self.awaits_extinction()
        {
            return false;
        }
        if rules.royalty.has_no_royals() {
            return self.can_never_meet();
        }
        if !rules.royalty.is_one_king
            || as_in_chess(rules.piece(rules.king)) != Some(Orthodox::King)
        {
            return false;
        }
        let men = |color| {
            self.count_with_hand::<4>(color, KindSet::ALL)
                - self.pieces::<4>(color, rules.king).count()
        };
        let only_kings_explode =
            endings.extinctions.iter().all(|rule| rule.cause == Cause::Explosion);
        if men(color) + men(!color) == 0 {
            // Two bare kings cannot check each other, nor can either be hemmed in by the other.
            return rules.royalty.allows_facing_kings || endings.stalemate == Fate::Draw;
        }
        if endings.stalemate != Fate::Draw
            || endings.perpetual_check.is_some()
            || !only_kings_explode
            || !rules.royalty.allows_facing_kings
        {
            return false;
        }
        let count = |color, wanted| self.count_with_hand::<4>(color, self.kinds_like(wanted));
        let both = |wanted| count(color, wanted) + count(!color, wanted);
        let (knights, bishops) = (both(Orthodox::Knight), both(Orthodox::Bishop));
        let all = men(color) + men(!color);
        if rules.captures_go_to_hand() {
            return all == 1 && knights + bishops == 1 && endings.checks == 0;
        }
        if men(color) == 0 {
            let mut terms = rules.drops.iter().flat_map(|drops| &drops.terms);
            return terms.all(|terms| terms.mate != DropMate::Loses)
                && self
                    .all_pieces()
                    .all(|(_, man)| rules.piece(man.kind()).displacement.is_none());
        }
        let is_atomic = rules.captures.bystanders.contains(rules.king)
            && rules.captures.exploding_capturers.contains(rules.king);
        if !is_atomic || endings.checks > 0 || rules.drops.is_some() {
            return false;
        }
        match men(!color) {
            0 => {
                all == 1 && knights + bishops + both(Orthodox::Rook) == 1
                    || all == 2 && knights == 2
            }
            // A king guards nothing, so it takes two of the enemy's own to wall its king in.
            1 => all == bishops && self.keep_to_other_shades(self.kinds_like(Orthodox::Bishop)),
            _ => false,
        }
    }

    /// Or a piece that might become one.
    fn has_paralyser_or_slinger(&self) -> bool {
        let traits = &self.rules().traits;
        let count = |color| {
            [traits.paralysers, traits.slingers]
                .map(|kinds| self.count_with_hand::<4>(color, kinds))
        };
        self.pawn_key() != 0 || self.rules().has_turning() || Color::each(count) != [[0; 2]; 2]
    }

    /// Whether a side has too few pieces already, and has only been left a reply.
    fn awaits_extinction(&self) -> bool {
        let mut rules = self.rules().endings.extinctions.iter().filter(|rule| rule.allows_reply);
        rules.any(|rule| {
            rule.groups[self.side.index()].iter().any(|&(kinds, too_few)| {
                self.count_with_hand::<4>(self.side, kinds) <= too_few
                    && self.count_with_hand::<4>(!self.side, kinds) >= rule.opponent_count
            })
        })
    }

    /// Whether there are only bishops, which can neither capture nor block the enemy's.
    fn can_never_meet(&self) -> bool {
        let bishops = self.kinds_like(Orthodox::Bishop);
        // Pieces of one shade may still be too many to have a move.
        let is_few_bishops = |color| {
            let own = self.colored::<4>(color);
            self.pieces_of(color, bishops) == own
                && (1..self.rules().squares.count() / 2).contains(&own.count())
        };
        self.rules().drops.is_none()
            && Color::BOTH.into_iter().all(is_few_bishops)
            && self.keep_to_other_shades(bishops)
    }

    /// Whether one side's pieces of `kinds` are all on dark squares, and the other's on light ones.
    fn keep_to_other_shades(&self, kinds: KindSet) -> bool {
        let [white, black] = Color::each(|color| self.pieces_of::<4>(color, kinds));
        let mut shades = [Bitboard::DARK, !Bitboard::DARK].into_iter();
        shades.any(|shade| (white & shade | black & !shade).is_empty())
            && self.state.castling_rights == 0
    }

    fn kinds_like(&self, wanted: Orthodox) -> KindSet {
        let alike = self.rules().pieces.iter().filter(|piece| as_in_chess(piece) == Some(wanted));
        alike.map(|piece| piece.kind).collect()
    }
}
