//! Check under any rule of royalty, in a position or after a move that has not been made.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Bits, Color, KindSet, Piece, Square, lines};
use crate::position::make::Occupant;
use crate::position::{Change, Position};

/// A position as some change would leave it.
pub(in crate::position) struct Lookahead<'a, const N: usize> {
    pub(super) position: &'a Position,
    vacated: Bits<N>,
    arrivals: ArrayVec<Occupant, 3>,
    /// The arrival that comes from the hand, and so has its first move.
    entry: Option<Square>,
    pub(super) blockers: Bits<N>,
}

impl<'a, const N: usize> Lookahead<'a, N> {
    #[inline(always)]
    pub(in crate::position) fn now(position: &'a Position) -> Self {
        let (arrivals, blockers) = (ArrayVec::new(), position.blockers());
        Self { position, vacated: Bits::EMPTY, arrivals, entry: None, blockers }
    }

    #[inline(always)]
    pub(in crate::position) fn after(position: &'a Position, change: &Change) -> Self {
        let mut lookahead = Self::now(position);
        change.for_each_removed(|_, square| lookahead.vacated |= Bits::of(square));
        lookahead.blockers &= !lookahead.vacated;
        change.for_each_added(|piece, square| {
            lookahead.arrivals.push((piece, square));
            lookahead.blockers |= Bits::of(square);
        });
        lookahead.entry = change.entering.map(|entering| entering.1);
        lookahead
    }

    /// With a square seen as empty.
    #[inline(always)]
    pub(in crate::position) fn without(self, square: Square) -> Self {
        Self { blockers: self.blockers & !Bits::of(square), ..self }
    }

    pub(super) fn piece_at(&self, square: Square) -> Option<Piece> {
        let arrival = self.arrivals.iter().find(|arrival| arrival.1 == square);
        let stayed = self.position.piece_at(square).filter(|_| !self.vacated.contains(square));
        arrival.map(|arrival| arrival.0).or(stayed).filter(|_| self.blockers.contains(square))
    }

    #[inline(always)]
    pub(super) fn pieces(&self, color: Color, kinds: KindSet) -> Bits<N> {
        let mut pieces = self.position.pieces_of(color, kinds) & !self.vacated;
        for &(piece, square) in &self.arrivals {
            if piece.color() == color && kinds.contains(piece.kind()) {
                pieces |= Bits::of(square);
            }
        }
        pieces
    }

    /// The pieces that `color` may not leave attacked.
    #[inline(always)]
    pub(in crate::position) fn royals(&self, color: Color) -> Bits<N> {
        let mut royals = Bits::EMPTY;
        for royal in &self.position.rules().royalty.royals[color.index()] {
            let pieces = self.pieces(color, royal.kinds);
            if !pieces.has_several() || pieces.count() <= royal.most {
                royals |= pieces;
            }
        }
        royals
    }

    /// The enemies that give check to a piece of `color`'s on `square`, if that is royal.
    #[inline(always)]
    pub(in crate::position) fn threats_to(&self, square: Square, color: Color) -> Bits<N> {
        let position = self.position;
        let mut threats = position.attackers(square, !color, self.blockers) & !self.vacated;
        for &(piece, at) in &self.arrivals {
            let is_unmoved = self.entry == Some(at);
            if piece.color() != color
                && position.attacks_from((piece, at), is_unmoved, square, self.blockers)
            {
                threats |= Bits::of(at);
            }
        }
        if !position.rules().traits.has_usual_exchanges {
            if !position.rules().traits.slingers.is_empty() {
                threats |= self.sling_threats(square, color);
            }
            if threats.any() {
                threats &= !self.barred(square, color);
            }
        }
        threats
    }

    /// The enemies that may not capture on `square`, though they attack it.
    #[inline(never)]
    fn barred(&self, square: Square, color: Color) -> Bits<N> {
        let rules = self.position.rules();
        let in_the_blast =
            self.pieces(!color, rules.captures.bystanders) & Bits::of(square).with_neighbours();
        if (in_the_blast & self.royals(!color)).any() {
            return Bits::ALL;
        }
        let mut barred =
            self.pieces(!color, rules.captures.exploding_capturers) & self.royals(!color);
        barred |= self.screened(square, !color);
        if !rules.traits.paralysers.is_empty() {
            barred |= self.paralysed(!color);
        }
        // Any other square is one that the king would cross.
        let is_crossed = !self.pieces(color, rules.royalty.kinds[color.index()]).contains(square);
        for family in
            rules.captures.mutually_immune.into_iter().map(|kind| rules.piece(kind).family)
        {
            let is_alike = match is_crossed {
                true => family.contains(rules.king),
                false => self.pieces(color, family).contains(square),
            };
            if is_alike {
                barred |= self.pieces(!color, family);
            }
        }
        barred
    }

    /// The hoppers of `by`'s that would have to pass their like to reach `square`, and may not.
    #[inline(always)]
    pub(super) fn screened(&self, square: Square, by: Color) -> Bits<N> {
        let (rules, mut screened) = (self.position.rules(), Bits::EMPTY);
        for piece in rules.captures.no_screens.into_iter().map(|kind| rules.piece(kind)) {
            let hoppers = self.pieces(by, piece.family);
            let alike = hoppers | self.pieces(!by, piece.family);
            for from in hoppers {
                if (lines::between(from, square) & alike).any() && piece.hops_to(by, from, square) {
                    screened |= Bits::of(from);
                }
            }
        }
        screened
    }

    /// A short cut to [`Self::checkers`] on the fast path, where a side's one royal piece is its king.
    #[inline(always)]
    pub(in crate::position) fn attacks_king(&self, color: Color) -> bool {
        let king = Piece::new(color, self.position.rules().king);
        let moved = self.arrivals.iter().find(|arrival| arrival.0 == king);
        self.threats_to(moved.map_or(self.position.king(color), |king| king.1), color).any()
    }

    /// The enemies that have `color` in check.
    #[inline(always)]
    pub(in crate::position) fn checkers(&self, color: Color) -> Bits<N> {
        let (royalty, mut checkers) = (&self.position.rules().royalty, Bits::EMPTY);
        for royal in self.royals(color) {
            checkers |= self.threats_to(royal, color);
        }
        if royalty.has_duple_check {
            checkers |= self.duple_checkers(color);
        }
        checkers
    }

    #[inline(never)]
    fn duple_checkers(&self, color: Color) -> Bits<N> {
        let kings = self.pieces(color, self.position.rules().royalty.kinds[color.index()]);
        let mut threats = kings.into_iter().map(|king| self.threats_to(king, color));
        threats
            .try_fold(Bits::EMPTY, |all, some| some.any().then_some(all | some))
            .unwrap_or_default()
    }

    /// Whether a king of `color`'s on `square` would see the other along a rank or file, in a game
    /// that forbids it.
    #[inline(always)]
    pub(in crate::position) fn faces_king(&self, square: Square, color: Color) -> bool {
        !self.position.rules().royalty.allows_facing_kings && self.sees_king(square, !color)
    }

    #[inline(always)]
    fn sees_king(&self, square: Square, owner: Color) -> bool {
        (lines::straight_view(square, self.blockers) & self.kings(owner)).any()
    }

    /// Whether the kings see each other along a rank or file.
    #[inline(always)]
    pub(in crate::position) fn have_facing_kings(&self) -> bool {
        self.kings(Color::White).into_iter().any(|king| self.sees_king(king, Color::Black))
    }

    #[inline(always)]
    fn kings(&self, color: Color) -> Bits<N> {
        let king = self.position.rules().piece(self.position.rules().king);
        if king.royal { self.pieces(color, king.family) } else { Bits::EMPTY }
    }

    /// Whether it is legal for `color` to have moved into this.
    #[inline(always)]
    pub(in crate::position) fn is_safe_for(&self, color: Color) -> bool {
        self.checkers(color).is_empty()
            && (self.position.rules().royalty.allows_facing_kings || !self.have_facing_kings())
    }
}

impl Position {
    /// The pieces that `color` may not leave attacked.
    pub(crate) fn royals(&self, color: Color) -> Bitboard {
        Lookahead::<4>::now(self).royals(color)
    }

    /// The pieces of the side to move that are in check.
    #[doc(hidden)]
    pub fn checked_royals(&self) -> Bitboard {
        let (lookahead, us) = (Lookahead::<4>::now(self), self.side);
        let is_attacked = |at: &Square| lookahead.threats_to(*at, us).any();
        let checked = Bitboard::from_iter(lookahead.royals(us).into_iter().filter(is_attacked));
        // Any other check is of all the royal kinds at once.
        let all = self.pieces_of(us, self.rules().royalty.kinds[us.index()]);
        if checked.any() { checked } else { all & Bitboard::all_if(self.in_check()) }
    }

    /// The general path's [`Self::update_checks`].
    #[inline(always)]
    pub(in crate::position) fn update_general_checks<const N: usize>(&mut self) {
        let (us, royalty) = (self.side, &self.rules().royalty);
        let mut shields = Bits::<N>::EMPTY;
        for king in self.pieces_of::<N>(us, royalty.kinds[us.index()]) {
            shields |= self.x_rays_to(king, us).1;
            if !royalty.allows_facing_kings {
                let enemies = Lookahead::<N>::now(self).kings(!us) & lines::straight_lines(king);
                for enemy in enemies {
                    shields |= lines::between(king, enemy);
                }
            }
        }
        let now = Lookahead::<N>::now(self);
        let (checkers, is_bikjang) =
            (now.checkers(us), royalty.has_bikjang && now.have_facing_kings());
        (self.state.checkers, self.state.general.is_bikjang) = (checkers.widen(), is_bikjang);
        self.state.pinned = shields.widen();
    }
}
