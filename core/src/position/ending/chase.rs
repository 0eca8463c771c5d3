//! Which side chased a piece throughout a repetition, by the rules of the Asian Xiangqi Federation as
//! Fairy-Stockfish reads them. Nothing is worked out until a position repeats.

use crate::board::{Bitboard, Color, Square, lines};
use crate::position::placement::Placement;
use crate::position::{Change, Position};
use crate::variant::{Chase, Role, Rules};

impl Position {
    /// Whether the last mover, and whether the other side, has chased one piece with each move since
    /// the same position stood `plies` ago.
    pub(super) fn chasers(&self, chase: &Chase, plies: usize) -> [bool; 2] {
        let mut board = Board { rules: self.rules(), chase, placement: self.placement.clone() };
        let mut chased = [Bitboard::ALL; 2];
        for back in 0..=plies {
            let Some(change) = self.move_back(back) else { break };
            let (own, other) = (back % 2, 1 - back % 2);
            let before = board.before(change);
            if chased[own].any() {
                chased[own] &= board.chased_by(change, &before);
            }
            // A chased piece is followed back to where it stood.
            let (from, to) = (change.mover.from.1, change.mover.to.1);
            if chased[other].contains(to) {
                chased[other] = chased[other] & !Bitboard::of(to) | Bitboard::of(from);
            }
            if chased == [Bitboard::EMPTY; 2] {
                break;
            }
            board = before;
        }
        chased.map(|pieces| pieces.any() && self.record.len() >= plies)
    }
}

/// The pieces at some point of the repetition.
struct Board<'a> {
    rules: &'a Rules,
    chase: &'a Chase,
    placement: Placement,
}

impl Board<'_> {
    fn before(&self, change: &Change) -> Self {
        let mut placement = self.placement.clone();
        change.for_each_added(|_, square| _ = placement.take(self.rules, square));
        change.for_each_removed(|piece, square| placement.put(self.rules, square, piece));
        Self { placement, ..*self }
    }

    fn of(&self, color: Color) -> Bitboard {
        self.placement.by_color[color.index()]
    }

    fn occupied(&self) -> Bitboard {
        self.of(Color::White) | self.of(Color::Black) | self.rules.holes
    }

    fn role(&self, at: Square) -> Role {
        self.chase.roles[self.placement.piece_on(at).kind().index()]
    }

    fn with_roles(&self, pieces: Bitboard, roles: &[Role]) -> Bitboard {
        pieces.into_iter().filter(|&at| roles.contains(&self.role(at))).collect()
    }

    fn general(&self, color: Color) -> Option<Square> {
        self.with_roles(self.of(color), &[Role::General]).into_iter().next()
    }

    fn attacks(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let piece = self.placement.piece_on(from);
        let (kind, side) = (self.rules.piece(piece.kind()), piece.color().index());
        let across = kind.first_moves.as_ref().filter(|first| first.zone[side].contains(from));
        let movements = across.map(|first| &first.movement).into_iter().chain([&kind.movement]);
        movements.flat_map(|movement| movement.capture[side].targets(from, occupied)).collect()
    }

    /// Its attacks if no palace or river held it back.
    fn unconfined_attacks(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let piece = self.placement.piece_on(from);
        self.chase.unconfined[piece.kind().index()][piece.color().index()].targets(from, occupied)
    }

    fn attackers(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let pieces = self.of(by).into_iter();
        pieces.filter(|&from| self.attacks(from, occupied).contains(square)).collect()
    }

    /// The pieces of either side that alone keep an enemy from checking `color`'s general.
    fn shields(&self, color: Color) -> Bitboard {
        let (mut shields, occupied) = (Bitboard::EMPTY, self.occupied());
        let Some(general) = self.general(color) else { return shields };
        for from in self.of(!color) {
            let reach = &self.chase.unconfined[self.placement.piece_on(from).kind().index()];
            let checks = |occupied| self.unconfined_attacks(from, occupied).contains(general);
            if reach[(!color).index()].bounds(from).contains(general) && !checks(occupied) {
                let ends = Bitboard::of(from) | Bitboard::of(general);
                for at in lines::rectangle(from, general) & occupied & !ends & !self.rules.holes {
                    shields |=
                        Bitboard::of(at) & Bitboard::all_if(checks(occupied ^ Bitboard::of(at)));
                }
            }
        }
        shields
    }

    /// The pieces that can be chased: all but the general, and soldiers short of the river.
    fn quarry(&self, color: Color) -> Bitboard {
        let is_exempt = |at: Square| match self.role(at) {
            Role::Soldier => {
                let across =
                    self.rules.piece(self.placement.piece_on(at).kind()).first_moves.as_ref();
                across.is_some_and(|first| !first.zone[color.index()].contains(at))
            }
            role => role == Role::General,
        };
        self.of(color).into_iter().filter(|&at| !is_exempt(at)).collect()
    }

    /// The pieces that the move which led here has begun to chase.
    fn chased_by(&self, change: &Change, before: &Self) -> Bitboard {
        let ((mover, from), (_, to)) = (change.mover.from, change.mover.to);
        let (us, them, occupied) = (mover.color(), !mover.color(), self.occupied());
        let shields = self.shields(them);
        let pinned = shields | self.between_generals(them);
        let mut chased = Bitboard::EMPTY;

        // New attacks by the piece that moved. One along the line of its move is not new.
        if self.of(us).contains(to) && !matches!(self.role(to), Role::General | Role::Soldier) {
            let is_rider = matches!(self.role(to), Role::Chariot | Role::Cannon) && from != to;
            let old = lines::through(from, to) & Bitboard::all_if(is_rider);
            chased |= self.threatened(to, self.attacks(to, occupied) & !old, pinned);
        }

        // Attacks that the move has uncovered, or given a screen.
        let riders = [Role::Chariot, Role::Cannon, Role::Horse, Role::Elephant];
        for at in self.with_roles(self.of(us), &riders) {
            let is_affected = match self.role(at) {
                Role::Horse => {
                    at.distance(from) == 1 && lines::straight_lines::<4>(from).contains(at)
                }
                Role::Elephant => {
                    at.distance(from) == 1 && lines::diagonal_lines::<4>(from).contains(at)
                }
                Role::Cannon if lines::straight_lines::<4>(to).contains(at) => true,
                _ => lines::straight_lines::<4>(from).contains(at),
            };
            if is_affected {
                let new = self.unconfined_attacks(at, occupied)
                    & !self.unconfined_attacks(at, before.occupied());
                chased |= self.threatened(at, new, pinned);
            }
        }

        let new_shields = shields & !before.shields(them);
        // An enemy that has just been pinned no longer guards anything.
        for guard in new_shields & self.of(them) {
            let free = !self.shields(us);
            for at in self.unconfined_attacks(guard, occupied) & self.quarry(them) {
                let is_attacked = (self.attackers(at, us, occupied) & free).any();
                chased |= Bitboard::of(at) & Bitboard::all_if(is_attacked);
            }
        }
        // A piece that would now capture with a discovered check can be retaken only by the general.
        let Some(general) = self.general(them) else { return chased };
        for hunter in new_shields & self.of(us) {
            let moved = occupied ^ Bitboard::of(hunter) ^ Bitboard::of(general);
            for at in self.attacks(hunter, occupied) & self.of(them) {
                let is_safe = !self.attacks(general, occupied).contains(at)
                    || (self.attackers(at, us, moved) & !Bitboard::of(hunter)).any();
                chased |= Bitboard::of(at) & Bitboard::all_if(is_safe);
            }
        }
        chased
    }

    /// The one other piece of `color`'s on the file of both generals, which counts as pinned.
    fn between_generals(&self, color: Color) -> Bitboard {
        let (Some(own), Some(enemy)) = (self.general(color), self.general(!color)) else {
            return Bitboard::EMPTY;
        };
        let others = self.of(color) & Bitboard::file(enemy.file()) & !Bitboard::of(own);
        let is_pinned = !self.rules.royalty.allows_facing_kings
            && own.file() == enemy.file()
            && !others.has_several();
        others & Bitboard::all_if(is_pinned)
    }

    /// Those of the enemies that `hunter` attacks which it would gain by taking.
    fn threatened(&self, hunter: Square, attacks: Bitboard, pinned: Bitboard) -> Bitboard {
        let (piece, occupied) = (self.placement.piece_on(hunter), self.occupied());
        let (role, them) = (self.role(hunter), !piece.color());
        let targets = attacks & self.quarry(them);
        let dearer: &[Role] = match role {
            Role::Horse | Role::Cannon => &[Role::Chariot],
            Role::Elephant | Role::Adviser => &[Role::Chariot, Role::Cannon, Role::Horse],
            _ => &[],
        };
        let has_a_leg_blocked = role == Role::Horse
            && (Bitboard::of(hunter).with_neighbours() & lines::diagonal_lines(hunter) & occupied)
                .any();
        // An attack on its like is an offer to exchange, unless that piece cannot capture first.
        let is_offer = |at: Square| {
            self.rules.piece(piece.kind()).family.contains(self.placement.piece_on(at).kind())
                && match has_a_leg_blocked {
                    true => self.unconfined_attacks(at, occupied).contains(hunter),
                    false => !pinned.contains(at),
                }
        };
        let is_unguarded = |at: Square| {
            let after = occupied ^ Bitboard::of(hunter);
            let guards = self.attackers(at, them, after) & !pinned;
            let would_face = |general| lines::straight_view(general, after).contains(at);
            guards.is_empty()
                || !self.rules.royalty.allows_facing_kings
                    && self.general(them).map(Bitboard::of) == Some(guards)
                    && self.general(!them).is_some_and(would_face)
        };
        self.with_roles(targets, dearer)
            | targets.into_iter().filter(|&at| !is_offer(at) && is_unguarded(at)).collect()
    }
}
