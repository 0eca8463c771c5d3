//! Drops from the hand.

use super::super::Sink;
use super::Generator;
use crate::board::{Bits, Kind, Piece};
use crate::position::Move;
use crate::variant::{DropMate, Drops};

impl<const N: usize> Generator<'_, N> {
    /// The drops on the squares of `wanted`.
    #[inline(always)]
    pub(super) fn drops(&mut self, wanted: Bits<N>) {
        let (position, us) = (self.position, self.position.side);
        let rules = position.rules();
        let Some(drops) = rules.drops.as_ref().filter(|drops| drops.are_moves) else { return };
        for (held, _) in position.hand(us) {
            let open = self.empty & wanted & self.open_squares(drops, held.kind());
            let turned = rules.piece(held.kind()).turns_into.filter(|_| drops.may_be_turned);
            for kind in [held.kind()].into_iter().chain(turned) {
                let terms = &drops.terms[kind.index()];
                let (mut targets, mut risky) = (open & terms.zone[us.index()].narrow(), self.risky);
                match rules.royalty.kinds[us.index()].contains(kind) {
                    true => risky = Bits::ALL,
                    false => targets &= self.evasion_mask,
                }
                if !drops.may_check
                    || !rules.royalty.allows_checks
                    || terms.mate == DropMate::IsIllegal
                {
                    risky |= position.may_check_by_drop(&position.checks(), kind);
                }
                for to in targets & risky {
                    if !position.is_allowed::<N>(Move::drop(kind, to)) {
                        targets ^= Bits::of(to);
                    }
                }
                self.sink.begin_kind(kind);
                self.sink.add_drops(kind, targets);
            }
        }
    }

    /// What the rules on files and shades leave open to a kind.
    #[inline(always)]
    fn open_squares(&self, drops: &Drops, kind: Kind) -> Bits<N> {
        let (position, us, mut open) = (self.position, self.position.side, Bits::ALL);
        let rules = position.rules();
        if let Some(limit) = drops.terms[kind.index()].file_limit {
            let own = position.pieces_of::<N>(us, rules.piece(kind).family);
            for file in (0..rules.files).map(Bits::file) {
                if (own & file).count() >= limit {
                    open &= !file;
                }
            }
        }
        for (piece, terms) in rules.pieces.iter().zip(&drops.terms) {
            if terms.needs_both_shades && piece.base == piece.kind {
                open &= self.keeping_shades(
                    Piece::new(us, piece.kind),
                    terms.zone[us.index()].narrow(),
                    kind,
                );
            }
        }
        open
    }

    /// Where a drop of `dropped` still lets the likes of `bishop` be shared out between the shades.
    #[inline(never)]
    fn keeping_shades(&self, bishop: Piece, zone: Bits<N>, dropped: Kind) -> Bits<N> {
        let family = self.position.rules().piece(bishop.kind()).family;
        let placed = self.position.pieces_of::<N>(bishop.color(), family);
        let all = placed.count() + u32::from(self.position.in_hand(bishop));
        let (places, mut open) = (placed | zone & self.empty, Bits::ALL);
        for shade in [Bits::DARK, !Bits::DARK] {
            let room = (places & shade).count();
            if dropped == bishop.kind() {
                if (placed & shade).count() >= all.div_ceil(2) {
                    open &= !shade;
                }
            } else if room < all / 2 {
                open = Bits::EMPTY;
            } else if room == all / 2 {
                open &= !(zone & shade);
            }
        }
        open
    }
}
