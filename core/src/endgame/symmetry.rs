//! Which mirrors leave a game's rules as they are.

use super::geometry::{Geometry, Mirror, Mirrors};
use crate::board::{Bitboard, Color, Kind};
use crate::variant::betza::{Path, Step};
use crate::variant::{Arrival, Fate, PieceRules, Rules};

/// Compares the rules for one colour with those for the same or the other, seen in a mirror.
#[derive(Clone, Copy)]
struct Comparison<'a> {
    rules: &'a Rules,
    geometry: &'a Geometry,
    mirror: Mirror,
    colors: (Color, Color),
}

impl Comparison<'_> {
    fn sets_match(self, ours: Bitboard, theirs: Bitboard) -> bool {
        let board = self.rules.squares;
        self.geometry.preimage(self.mirror, theirs & board) == ours & board
    }

    fn zones_match(self, zones: &[Bitboard; 2]) -> bool {
        self.sets_match(zones[self.colors.0.index()], zones[self.colors.1.index()])
    }

    fn has_image(self, piece: &PieceRules, step: &Step) -> bool {
        // Black's steps are White's turned half round.
        let turn = self.colors.0.forward() * self.colors.1.forward();
        let image = |(files, ranks): (i8, i8)| self.mirror.vector((files * turn, ranks * turn));
        let path =
            if let Path::Bent(leap) = step.path { Path::Bent(image(leap)) } else { step.path };
        piece.steps.contains(&Step { vector: image(step.vector), path, ..*step })
    }

    /// For a piece of `kind` as it stands, whatever it may become.
    fn moves_match(self, kind: Kind, is_unmoved: bool) -> bool {
        let (piece, promotion) = (self.rules.piece(kind), &self.rules.promotion);
        let first = piece.first_moves.as_ref().filter(|first| is_unmoved || !first.needs_unmoved);
        let mut steps = piece.steps.iter().filter(|step| first.is_some() || !step.first_move);
        // A triple step is in none of the steps, and shows only here.
        let reaches_match = |from| {
            let [ours, theirs] =
                [self.colors.0, self.colors.1].map(|c| &piece.movement.quiet[c.index()]);
            self.sets_match(
                *ours.bounds(from),
                *theirs.bounds(self.geometry.image(self.mirror, from)),
            )
        };
        steps.all(|step| self.has_image(piece, step))
            && self.zones_match(&piece.zone)
            && self.zones_match(&promotion.terms[kind.index()].resting)
            && first.is_none_or(|first| self.zones_match(&first.zone))
            && (piece.turns_into.is_none() || self.zones_match(&promotion.turning_zone))
            && (piece.captures_as_it_moves || self.rules.squares.into_iter().all(reaches_match))
    }

    fn career_matches(self, kind: Kind, is_unmoved: bool) -> bool {
        let (rules, promotion) = (self.rules, &self.rules.promotion);
        let turned = rules.piece(kind).turns_into;
        let promotes_alike = || {
            self.zones_match(&promotion.zone)
                && self.zones_match(&rules.en_passant_zone)
                && self.zones_match(&rules.pawn_squares)
                // A push stops a pawn short of its first rank, so ranks must stay ranks.
                && self.mirror.vector((0, self.colors.0.forward())) == (0, self.colors.1.forward())
                && promotion.choices[self.colors.0.index()].iter().all(|&choice| {
                    self.zones_match(&promotion.terms[choice.index()].zone)
                        && self.moves_match(choice, false)
                        && rules.piece(choice).turns_into.is_none_or(|k| self.moves_match(k, false))
                })
        };
        let mut forms = [Some(kind), turned].into_iter().flatten();
        self.moves_match(kind, is_unmoved)
            && turned.is_none_or(|turned| self.moves_match(turned, false))
            && (!forms.any(|form| rules.piece(form).pawn) || promotes_alike())
            && rules.endings.goal.as_ref().is_none_or(|goal| self.zones_match(&goal.zone))
    }
}

/// The mirrors that make no difference to a piece, nor to any that it may become.
pub(super) fn mirrors_of(
    (rules, geometry): (&Rules, &Geometry),
    (color, kind): (Color, Kind),
    is_unmoved: bool,
) -> Mirrors {
    geometry.mirrors.filter(|mirror| {
        Comparison { rules, geometry, mirror, colors: (color, color) }
            .career_matches(kind, is_unmoved)
    })
}

/// Whether the game is the same with the colours and the ranks reversed, castling aside.
pub(super) fn is_fair(rules: &Rules, geometry: &Geometry) -> bool {
    fn is_alike<T: PartialEq>([white, black]: &[T; 2]) -> bool {
        white == black
    }
    let (endings, mirror) = (&rules.endings, Mirror::RANKS);
    let comparison = Comparison { rules, geometry, mirror, colors: (Color::White, Color::Black) };
    let fates = endings.extinctions.iter().map(|rule| rule.fate);
    geometry.mirrors.iter().any(|other| other == mirror)
        && !fates
            .chain([endings.checkmate, endings.stalemate])
            .any(|f| matches!(f, Fate::WinFor(_)))
        && endings.extinctions.iter().all(|rule| is_alike(&rule.groups))
        && endings.goal.as_ref().is_none_or(|g| g.when != Arrival::Race && is_alike(&g.kinds))
        && is_alike(&rules.royalty.royals)
        && is_alike(&rules.promotion.choices)
        && rules.pieces.iter().all(|piece| comparison.career_matches(piece.kind, true))
}
