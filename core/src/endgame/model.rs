//! What the tables need to know of a game, worked out once.

use std::sync::OnceLock;

use super::ending::Man;
use super::geometry::{Geometry, Mirrors};
use super::solver::{Barred, Mover};
use super::{Unsolved, symmetry};
use crate::board::{Piece, Square};
use crate::variant::betza::Path;
use crate::variant::{Fate, Orthodox, Passing, PieceRules, Rules, Variant};

pub(super) struct Model {
    pub(super) variant: Variant,
    pub(super) geometry: Geometry,
    /// One table serves for both colours.
    pub(super) is_fair: bool,
    /// By kind: its place among the kinds, the weakest first.
    pub(super) strengths: Vec<u8>,
    /// By kind: it is a pawn that only ever advances.
    pub(super) advances: Vec<bool>,
    /// By piece, and whether it is unmoved.
    mirrors: Vec<[OnceLock<Mirrors>; 2]>,
    /// By piece, and which of its moves are barred.
    movers: Vec<[OnceLock<Mover>; Barred::COUNT]>,
}

impl Model {
    pub(super) fn new(variant: &Variant) -> Self {
        let (rules, geometry) = (variant.rules(), Geometry::new(variant.rules()));
        let middle = geometry.squares[geometry.size() / 2];
        let middle = Some(Square::new(rules.files / 2, middle.rank()))
            .filter(|&square| rules.squares.contains(square))
            .unwrap_or(middle);
        let strength = |piece: &PieceRules| {
            let attacked = piece.movement.capture[0].bounds(middle).count();
            (piece.royal, !piece.pawn, piece.rook_like, attacked, piece.kind.index())
        };
        let weaker = |piece| rules.pieces.iter().filter(|p| strength(p) < strength(piece)).count();
        let advances = |piece: &PieceRules| {
            piece.pawn
                && piece.steps.iter().all(|s| s.vector.1 > 0 && !matches!(s.path, Path::Bent(_)))
                && (piece.turns_into.is_none() || !rules.promotion.has_demotion)
        };
        Self {
            variant: variant.clone(),
            is_fair: symmetry::is_fair(rules, &geometry),
            geometry,
            strengths: rules.pieces.iter().map(|piece| weaker(piece) as u8).collect(),
            advances: rules.pieces.iter().map(advances).collect(),
            mirrors: (0..Piece::COUNT).map(|_| Default::default()).collect(),
            movers: (0..Piece::COUNT).map(|_| Default::default()).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn rules(&self) -> &Rules {
        self.variant.rules()
    }

    #[inline(always)]
    pub(super) fn kind(&self, piece: Piece) -> &PieceRules {
        self.rules().piece(piece.kind())
    }

    /// Refuses a game in which the board and the move count are not the whole state, or whose moves
    /// the solver cannot take back.
    pub(super) fn check_rules(&self) -> Result<(), Unsolved> {
        let (rules, endings) = (self.rules(), &self.rules().endings);
        let first_moves = || rules.pieces.iter().filter_map(|piece| piece.first_moves.as_ref());
        let beyond = [
            (rules.captures_go_to_hand(), "pieces in hand"),
            (endings.checks > 0, "a count of checks"),
            (rules.passing != [Passing::Never; 2], "passing"),
            (endings.repetition != Fate::Draw, "a repetition that does not draw"),
            (endings.perpetual_check.is_some(), "a rule on perpetual check"),
            (rules.promotion.has_demotion, "demotion"),
            (endings.chase.is_some(), "a chase rule"),
            (endings.move_repetition.is_some(), "a rule on repeated moves"),
            (endings.draw_winner.is_some(), "draws that one side wins"),
            (endings.counting.is_some(), "counting"),
            (rules.walls.is_some(), "walls or a duck"),
            (rules.royalty.has_bikjang, "bikjang"),
            (!rules.royalty.king_flees, "a king that may not flee"),
            (rules.pieces.iter().any(|piece| !piece.palace_steps.is_empty()), "palace diagonals"),
            (!rules.captures.no_screens.is_empty(), "hoppers that are no screen for their like"),
            (rules.promotion.in_place.is_some(), "promotion in place"),
            (first_moves().any(|first| !first.in_check), "a first move that check forbids"),
            (rules.traits.can_spoil_first_moves, "a first move that an enemy takes away"),
            (!rules.traits.paralysers.is_empty(), "paralysis"),
            (rules.traits.displaces_otherwise, "slinging, pulling or swapping"),
            (
                rules.castling.as_ref().is_some_and(|rule| rule.outlasts_displacement),
                "castling after a displacement",
            ),
        ];
        beyond.into_iter().find(|rule| rule.0).map_or(Ok(()), |rule| Err(Unsolved::Rule(rule.1)))
    }

    /// The mirrors that make no difference to an ending of these men.
    pub(super) fn mirrors(&self, men: &[Man]) -> Mirrors {
        men.iter().fold(Mirrors::ALL, |all, man| {
            let of_man =
                self.mirrors[man.piece.index()][usize::from(man.is_unmoved)].get_or_init(|| {
                    let piece = (man.piece.color(), man.piece.kind());
                    symmetry::mirrors_of((self.rules(), &self.geometry), piece, man.is_unmoved)
                });
            all.and(if man.castles() { Mirrors::NONE } else { *of_man })
        })
    }

    pub(super) fn mover(&self, piece: Piece, barred: Barred) -> &Mover {
        self.movers[piece.index()][barred.index()].get_or_init(|| Mover::new(piece, barred))
    }

    /// Whether it steps as the king of chess does, and does nothing else once it has moved.
    pub(super) fn steps_like_a_king(&self, piece: Piece) -> bool {
        let kind = self.kind(piece);
        kind.orthodox == Some(Orthodox::King)
            && kind.displacement.is_none()
            && kind.first_moves.as_ref().is_none_or(|first| first.needs_unmoved)
            && !kind.pawn
            && self.is_simple(piece)
    }

    /// Whether others can only ever block it, and only a pawn's promotion changes it.
    pub(super) fn is_simple(&self, piece: Piece) -> bool {
        let kind = self.kind(piece);
        let resting = self.rules().promotion.terms[kind.kind.index()].resting;
        !kind.steps.iter().any(|step| matches!(step.path, Path::Hop | Path::Grasshop))
            && kind.turns_into.is_none()
            && kind
                .first_moves
                .as_ref()
                .is_none_or(|first| !first.needs_safety || first.needs_unmoved)
            && (kind.pawn || resting[piece.color().index()] == self.rules().squares)
    }

    /// Whether these men can be surveyed a set of squares at a time: the rules are those of chess.
    pub(super) fn is_ordinary(&self, men: &[Man]) -> bool {
        let kings = || men.iter().filter(|man| self.kind(man.piece).royal);
        let needs_safety =
            |man: &Man| self.kind(man.piece).first_moves.as_ref().is_some_and(|p| p.needs_safety);
        self.rules().traits.has_usual_endings
            && kings().count() == 2
            && kings().all(|king| !king.is_fixed && self.steps_like_a_king(king.piece))
            && men
                .iter()
                .all(|man| self.is_simple(man.piece) && !(man.is_unmoved && needs_safety(man)))
    }

    /// Names the rules, whatever the game and its pieces are called.
    pub(super) fn fingerprint_of(variant: &Variant) -> u64 {
        let is_a_rule = |key: &str| {
            !matches!(key, "title" | "description")
                && !key.ends_with(".name")
                && !key.ends_with(".value")
        };
        let settings = variant.definition().settings().filter(|&(key, _)| is_a_rule(key));
        let text = settings.flat_map(|(key, value)| [key, "\0", value, "\0"]).flat_map(str::bytes);
        // FNV-1a, which unlike the standard library's hash is the same in every release.
        text.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    }
}
