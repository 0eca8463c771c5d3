//! Whether the pieces at hand can be placed so that a king is mated.
//!
//! The search starts from the king and one piece that checks it. While there is an evasion, it adds
//! in turn each piece that would stop that evasion. Every mate is reached in this way, or a part of
//! it that is mate already. Whether the pieces could get there in a game is hardly asked, so it may
//! find a mate that cannot come about, but it misses none.

use std::cmp::Reverse;

use crate::board::{Bitboard, Color, Kind, Piece, Square, lines};
use crate::order::OrderBy;
use crate::position::{Move, Position};
use crate::variant::betza::Path;
use crate::variant::{Fate, PieceRules, Rules};

/// A search that takes more positions than this counts as having found a mate.
const MOST_POSITIONS: u32 = 300_000;

/// Pieces that are alike in what they can become, and where.
struct Spares {
    color: Color,
    places: Vec<(Kind, Bitboard)>,
    count: usize,
}

/// What keeps a position from being a mate that could come about, by the ways to mend it.
struct Flaw {
    /// A piece of either side here would be in the way.
    blocks: Bitboard,
    /// The empty square that the king flees to, and whether an attacker there would stop it.
    target: Option<(Square, bool)>,
    /// Where the king stands after the evasion, and what then stops a slide.
    king_after: Option<(Square, Bitboard)>,
}

struct Search {
    /// The pieces placed so far, with the defender to move.
    position: Position,
    spares: Vec<Spares>,
    /// The attacker gives a double check only by uncovering one.
    discovers_only: bool,
    positions_left: u32,
    /// By square: how often stopping a flight there has led to no mate. The hardest is tried first.
    failures: [u32; Square::COUNT],
}

impl Position {
    /// Whether it is certain that `color` wins only by mate, and that no placing of the pieces is one.
    pub(super) fn lacks_mating_net(&self, color: Color) -> bool {
        self.mate_search(color).is_some_and(|mut search| !search.finds_mate())
    }

    /// `None` under rules for which the search could miss a win.
    fn mate_search(&self, attacker: Color) -> Option<Search> {
        let rules = self.rules();
        let king = self.king_if_any(!attacker).filter(|_| wins_only_by_mate(rules, attacker))?;
        if self.piece_on(king).kind() != rules.king || rules.piece(rules.king).can_change() {
            return None;
        }
        let mut spares = Vec::<Spares>::new();
        for (square, piece) in self.all_pieces().filter(|&(square, _)| square != king) {
            let (color, places) = (piece.color(), self.places_of(square));
            match spares.iter_mut().find(|alike| alike.color == color && alike.places == places) {
                Some(alike) => alike.count += 1,
                None => spares.push(Spares { color, places, count: 1 }),
            }
        }
        let any = |color: Color, test: &dyn Fn(&PieceRules) -> bool| {
            let own = spares.iter().filter(|spares| spares.color == color);
            own.flat_map(|spares| &spares.places).any(|&(kind, _)| test(rules.piece(kind)))
        };
        // With these, one more piece on the board can do more than stand in the way or attack.
        let hops = |piece: &PieceRules| {
            piece.steps.iter().any(|step| matches!(step.path, Path::Hop | Path::Grasshop))
        };
        let complicates_defence = |piece: &PieceRules| {
            piece.displacement.is_some()
                || rules.royalty.kinds[(!attacker).index()].contains(piece.kind)
                || piece.can_change() && !rules.promotion.is_usual
        };
        if any(attacker, &|piece| piece.displacement.is_some() || hops(piece))
            || any(!attacker, &complicates_defence)
            || rules.piece(rules.king).displacement.is_some()
        {
            return None;
        }
        let discovers_only = !self.can_castle_later(attacker)
            && !any(attacker, &|piece| {
                piece.can_change() || piece.first_moves.is_some() || piece.captures_en_passant
            });
        let position = Self::empty(&self.variant, !attacker);
        let (positions_left, failures) = (MOST_POSITIONS, [0; Square::COUNT]);
        Some(Search { position, spares, discovers_only, positions_left, failures })
    }

    /// What the piece on `square` can become, each with the squares that it could then stand on.
    pub(super) fn places_of(&self, square: Square) -> Vec<(Kind, Bitboard)> {
        let (rules, piece) = (self.rules(), self.piece_on(square));
        let (color, first) = (piece.color(), rules.piece(piece.kind()));
        if !first.can_change() && !self.can_castle_later(color) {
            let (mut reached, mut new) = (Bitboard::EMPTY, Bitboard::of(square));
            while new.any() {
                reached |= new;
                new = first.reach_from(color, new) & !reached;
            }
            return vec![(first.kind, reached)];
        }
        let (mut kinds, mut next) = (vec![first.kind], 0);
        while let Some(form) = kinds.get(next).map(|&kind| rules.piece(kind)) {
            let choices = rules.promotion.choices[color.index()].iter().filter(|_| form.pawn);
            for &kind in choices.chain(&form.turns_into) {
                kinds.extend((!kinds.contains(&kind)).then_some(kind));
            }
            next += 1;
        }
        let squares = |kind| match rules.piece(kind).pawn {
            true => rules.pawn_squares[color.index()],
            false => rules.squares,
        };
        kinds.into_iter().map(|kind| (kind, squares(kind))).collect()
    }
}

fn wins_only_by_mate(rules: &Rules, color: Color) -> bool {
    let (endings, royalty) = (&rules.endings, &rules.royalty);
    // A king is never captured, so no group that has it dies out.
    let spares_the_enemy = endings.extinctions.iter().all(|rule| {
        let mut groups = rule.groups[(!color).index()].iter();
        rule.fate == Fate::Loss
            && groups.all(|&(kinds, too_few)| kinds.contains(rules.king) && too_few == 0)
    });
    endings.have_usual_results()
        && endings.checks == 0
        && endings.goal.is_none()
        && spares_the_enemy
        && royalty.allows_checks
        && royalty.allows_facing_kings
        && !royalty.has_bikjang
        && royalty.king_flees
        && rules.walls.is_none()
        && !rules.traits.has_dependent_attacks
        && rules.captures.are_usual()
        && rules.drops.is_none()
}

impl Search {
    fn finds_mate(&mut self) -> bool {
        let rules = self.position.rules();
        let piece = Piece::new(self.position.side, rules.king);
        // A king with few neighbours is the soonest mated.
        let mut squares = Vec::from_iter(rules.squares);
        squares.order_by(|&at| (Bitboard::of(at).with_neighbours() & rules.squares).count());
        squares.into_iter().any(|square| {
            self.position.land(square, piece);
            self.failures.fill(0);
            let king_after = Some((square, self.position.blockers()));
            let is_found = self.mends(&Flaw { blocks: Bitboard::EMPTY, target: None, king_after });
            self.position.lift(square);
            is_found
        })
    }

    /// Whether the pieces placed so far are part of a mate.
    fn completes(&mut self) -> bool {
        if self.positions_left == 0 {
            return true;
        }
        self.positions_left -= 1;
        self.position.find_checks();
        if !self.position.in_check() {
            return false;
        }
        let evasions = self.position.legal_moves();
        let king = self.position.king(self.position.side);
        // With no attacker left, it takes a defender to fill each square next to the king.
        let steps = evasions.iter().filter(|mv| mv.from() == king && king.distance(mv.to()) == 1);
        let steps = steps.filter(|mv| self.way(king, mv.to()).is_empty());
        let can_hem_in = self.spare_count(!self.position.side) > 0
            || steps.count() <= self.spare_count(self.position.side);
        can_hem_in && self.worst_flaw(&evasions).is_none_or(|flaw| self.mends(&flaw))
    }

    fn spare_count(&self, color: Color) -> usize {
        self.spares.iter().filter(|spares| spares.color == color).map(|spares| spares.count).sum()
    }

    /// Whether some piece that mends `flaw` leads on to a mate.
    fn mends(&mut self, flaw: &Flaw) -> bool {
        for index in 0..self.spares.len() {
            if self.spares[index].count == 0 {
                continue;
            }
            self.spares[index].count -= 1;
            for form in 0..self.spares[index].places.len() {
                let (kind, places) = self.spares[index].places[form];
                let piece = Piece::new(self.spares[index].color, kind);
                // A pawn need not be spent on what a piece that is at hand can be.
                let is_promoted = form > 0 && !self.position.rules().piece(kind).pawn;
                let places = places & !(self.places_at_hand(piece) & Bitboard::all_if(is_promoted));
                for square in self.mending_squares(flaw, piece, places) {
                    // An attacker keeps any first move, and a defender has lost it.
                    self.position.land(square, piece);
                    if piece.color() != self.position.side {
                        self.position.state.moved &= !Bitboard::of(square);
                    }
                    if self.completes() {
                        return true;
                    }
                    self.position.lift(square);
                }
            }
            self.spares[index].count += 1;
        }
        if let Some((flight, _)) = flaw.target {
            self.failures[flight.index()] += 1;
        }
        false
    }

    /// Where a spare that is `piece` already, and stays so, can stand.
    fn places_at_hand(&self, piece: Piece) -> Bitboard {
        let own = self.spares.iter().filter(|s| s.color == piece.color() && s.count > 0);
        own.fold(Bitboard::EMPTY, |all, spares| match spares.places[..] {
            [(kind, places)] if kind == piece.kind() => all | places,
            _ => all,
        })
    }

    fn mending_squares(&self, flaw: &Flaw, piece: Piece, places: Bitboard) -> Bitboard {
        let (position, rules) = (&self.position, self.position.rules());
        let is_attacker = piece.color() != position.side;
        let mut free = places & !position.blockers();
        let mut squares = flaw.blocks;
        if let Some((target, is_stopped)) = flaw.target {
            squares.toggle_if(target, is_stopped || !is_attacker);
        }
        if let Some((king, blockers)) = flaw.king_after.filter(|_| is_attacker) {
            let attacks = |&at: &Square| position.attacks_from((piece, at), true, king, blockers);
            squares |= (free & !blockers).into_iter().filter(attacks).collect();
        }
        // Of the checks to the attacker's king, only a leap of the other king is sure to stay one.
        if is_attacker && rules.royalty.is_one_king && piece.kind() == rules.king {
            let reach = &rules.piece(rules.king).movement.capture[position.side.index()];
            free &= !reach.leaps(position.king(position.side));
        }
        squares & free
    }

    /// The flaw with the fewest ways to mend it, roughly. `None` if this is mate.
    fn worst_flaw(&self, evasions: &[Move]) -> Option<Flaw> {
        let position = &self.position;
        let (king, defender) = (position.king(position.side), position.side);
        let has_attackers = self.spare_count(!defender) > 0;
        let flaws = evasions.iter().map(|mv| {
            let (from, to) = (mv.from(), mv.to());
            let mover = position.rules().piece(position.piece_on(from).kind());
            let blockers = position.blockers() & !Bitboard::of(from) | Bitboard::of(to);
            // A piece on the square of an interposition would end the check.
            let target = (from == king && position.piece_at(to).is_none()).then_some(to);
            let flaw = Flaw {
                blocks: self.way(from, to),
                target: target.map(|to| (to, !mover.captures_as_it_moves)),
                king_after: Some((if from == king { to } else { king }, blockers)),
            };
            let is_mendable = has_attackers || flaw.blocks.any() || target.is_some();
            let failures = Reverse(target.map_or(0, |at| self.failures[at.index()]));
            ((is_mendable, from != king, flaw.blocks.count(), target.is_some(), failures), flaw)
        });
        let worst = flaws.min_by_key(|entry| entry.0).map(|entry| entry.1);
        worst.or_else(|| self.impossible_double_check())
    }

    /// Two checks that no one move can have given.
    fn impossible_double_check(&self) -> Option<Flaw> {
        let position = &self.position;
        let (king, checkers) = (position.king(position.side), position.state.checkers);
        let came_from = |checker: Square, squares: Bitboard| {
            let piece = position.rules().piece(position.piece_on(checker).kind());
            piece.reach_from(!position.side, squares).contains(checker)
        };
        let mut pairs = (checkers.into_iter().filter(|_| self.discovers_only))
            .flat_map(|one| checkers.into_iter().map(move |other| (one, other)))
            .filter(|(one, other)| one < other);
        pairs.find_map(|(one, other)| {
            let ways = (self.way(one, king), self.way(other, king));
            let is_possible =
                came_from(one, ways.1) || came_from(other, ways.0) || (ways.0 & ways.1).any();
            let flaw = Flaw { blocks: ways.0 | ways.1, target: None, king_after: None };
            (!is_possible).then_some(flaw)
        })
    }

    /// The empty squares on which a piece might stop the one on `from` from going to `to`.
    fn way(&self, from: Square, to: Square) -> Bitboard {
        let (rules, mover) = (self.position.rules(), self.position.piece_on(from));
        let piece = rules.piece(mover.kind());
        let captures = self.position.piece_at(to).is_some();
        let reach = if captures { &piece.movement.capture } else { &piece.movement.quiet };
        let way = if reach[mover.color().index()].leaps::<4>(from).contains(to) {
            Bitboard::EMPTY
        } else if !piece.is_tested && lines::through::<4>(from, to).any() {
            lines::between(from, to)
        } else {
            lines::rectangle(from, to)
        };
        way & rules.squares & !self.position.blockers() & !Bitboard::of(to)
    }
}
