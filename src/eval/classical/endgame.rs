//! Endings that a sum of terms misjudges: a lead too small to win with, and the bare king.

use super::roles::{MINOR_PHASE, Role};
use super::survey::Survey;
use crate::board::{Bits, Color, Square, lines};

pub(super) const FULL_CHANCES: i32 = 64;

/// Makes any won ending against a bare king better than the position it was traded down from.
const WON_ENDING: i32 = 2500;

impl<const N: usize> Survey<'_, N> {
    /// How much of a lead, White's if `lead` is positive, can be expected to count.
    #[inline(always)]
    pub(super) fn winning_chances(&self, lead: i32) -> i32 {
        let (strong, weak) = self.sides(if lead > 0 { Color::White } else { Color::Black });
        let pawns = strong.pawns.count() as i32;
        if strong.officers - weak.officers > MINOR_PHASE && self.can_force_mate(lead > 0) {
            FULL_CHANCES
        } else if pawns > 0 {
            (40 + 6 * pawns).min(FULL_CHANCES)
        } else if strong.officers <= 2 * MINOR_PHASE {
            4
        } else {
            20
        }
    }

    /// Whether a side's officers can mate a bare king. Knights alone need to be three.
    #[inline(always)]
    fn can_force_mate(&self, white: bool) -> bool {
        let side = &self.sides[usize::from(!white)];
        let (bishops, knights) = (side.by(Role::Bishop), side.by(Role::Knight));
        let both_colors = (bishops & Bits::DARK).any() && (bishops & !Bits::DARK).any();
        (side.by(Role::Rook) | side.by(Role::Queen)).any()
            || both_colors
            || knights.any() && (bishops.any() || side.officers >= 3 * MINOR_PHASE)
    }

    /// For White, if one side has only its king and the other can mate it.
    #[inline(always)]
    pub(super) fn bare_king_score(&self) -> Option<i32> {
        for strong in Color::BOTH {
            if !self.sides(strong).1.pieces.has_several()
                && self.can_force_mate(strong == Color::White)
            {
                return Some(self.drive_to_mate(strong) * i32::from(strong.forward()));
            }
        }
        None
    }

    /// Rewards a small cage, an edge, and the kings' closeness.
    #[inline(never)]
    fn drive_to_mate(&self, strong: Color) -> i32 {
        let (own, bare) = self.sides(strong);
        let (position, rules) = (self.position, self.position.rules());
        let free = rules.squares.narrow()
            & !(own.guards() | own.pieces | self.rays_through(bare.king, strong));
        let (mut cage, mut grown) = (Bits::EMPTY, Bits::of(bare.king));
        while cage != grown {
            cage = grown;
            grown |= cage.with_neighbours() & free;
        }
        if position.side_to_move() != strong && !position.in_check() && !position.has_legal_move() {
            return 0;
        }

        let mut material = 0;
        for square in own.pieces {
            material += self.evaluator.value(position.piece_on(square));
            if own.pawns.contains(square) {
                material += 10 * i32::from(rules.relative_rank(strong, square.rank()));
            }
        }
        let (files, ranks) = own.king.vector_to(bare.king);
        let apart = i32::from(files.abs() + ranks.abs()) + i32::from(own.king.distance(bare.king));
        let inset = |place: u8, side: u8| i32::from(place.min(side - 1 - place));
        let (across, up) =
            (inset(bare.king.file(), rules.files), inset(bare.king.rank(), rules.ranks));
        WON_ENDING + material
            - 2 * cage.count() as i32
            - 12 * apart
            - 14 * (across + up)
            - 20 * across.min(up)
            - 30 * self.wrong_corner_distance(strong)
    }

    /// The squares behind a checked king, which look free only because it stands in the way.
    fn rays_through(&self, king: Square, strong: Color) -> Bits<N> {
        if !self.position.in_check() {
            return Bits::EMPTY;
        }
        let checkers = self.position.attackers::<N>(king, strong, self.blockers);
        checkers.into_iter().fold(Bits::EMPTY, |all, checker| all | lines::through(checker, king))
    }

    /// With minor pieces and bishops of one colour, mate is forced only in a corner of that colour.
    fn wrong_corner_distance(&self, strong: Color) -> i32 {
        let (own, bare) = self.sides(strong);
        let bishops = own.by(Role::Bishop);
        let dark = (bishops & Bits::DARK).any();
        if dark == (bishops & !Bits::DARK).any() || (own.by(Role::Rook) | own.by(Role::Queen)).any()
        {
            return 0;
        }
        let (file, rank) = (self.position.rules().files - 1, self.position.rules().ranks - 1);
        let corners = [(0, 0), (file, 0), (0, rank), (file, rank)].map(|(f, r)| Square::new(f, r));
        let distances =
            corners.into_iter().filter(|corner| corner.is_dark() == dark).map(|corner| {
                let (files, ranks) = bare.king.vector_to(corner);
                i32::from(files.abs() + ranks.abs())
            });
        distances.min().unwrap_or(0)
    }
}
