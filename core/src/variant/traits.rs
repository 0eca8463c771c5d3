//! What is worked out once from a game's rules, so that a game pays only for those that it has.

use super::betza::Path;
use super::{DropMate, Passing, PieceRules, Rules};
use crate::board::{Bitboard, Color, Kind, KindSet, Square};

#[derive(Default)]
pub struct Traits {
    /// The game has a rule that the fast path lacks, and takes the general path.
    pub general: bool,
    /// Nothing but mate wins.
    pub only_mate_wins: bool,
    /// A move is legal if it leaves the one king unattacked.
    pub(crate) has_usual_checks: bool,
    /// Endings with few pieces are won and drawn as in chess.
    pub(crate) has_usual_endings: bool,
    /// A capture is worth the piece that it takes, and may be declined.
    pub(crate) has_usual_exchanges: bool,
    /// No rule can forbid the capture of an attacked piece, and no first move adds one.
    pub(crate) every_attack_captures: bool,
    /// What a piece becomes has no bearing on whether its move is legal.
    pub(crate) promotions_are_harmless: bool,
    /// A game can end though there are legal moves, otherwise than by repetition or the move limit.
    pub(crate) has_further_draws: bool,
    /// The loss of one piece that is not royal can lose the game, while others are left.
    pub(crate) has_vital_pieces: bool,
    /// A move can cost an enemy piece its first move.
    pub(crate) can_spoil_first_moves: bool,
    pub(crate) slingers: KindSet,
    pub(crate) paralysers: KindSet,
    /// Some piece slings, pulls or swaps.
    pub(crate) displaces_otherwise: bool,
    /// What a piece attacks depends on more than which squares are occupied.
    pub(crate) has_dependent_attacks: bool,
    /// Some kind is irregular or tested.
    pub(crate) has_odd_attackers: bool,
    /// A piece that arrives on a square can let another attack past it.
    pub(crate) has_hoppers: bool,
    /// Kinds whose attacks are tested one by one. They are in none of the next three lists.
    pub(crate) tested: Vec<Kind>,
    /// Kinds that capture by a leap.
    pub(crate) leapers: Vec<Kind>,
    /// By colour and square, for each of `leapers`: the squares from which it captures there.
    leaps_to: Vec<Bitboard>,
    /// Kinds that capture by a limited slide, a blockable leap or a long-stepped ride.
    pub(crate) irregular: Vec<Kind>,
    /// Kinds that can capture with a first move.
    pub(crate) first_move_capturers: Vec<Kind>,
    /// Kinds that can give check on arrival otherwise than by a leap or a full slide.
    pub(crate) unusual_checkers: Vec<Kind>,
    /// By kind, for those and the tested ones; then by square and colour.
    origins: Vec<Vec<[Bitboard; 2]>>,
    /// A check along a line can always be blocked on it, and no other check can be blocked.
    pub(crate) checks_follow_lines: bool,
    /// No position can recur after a pawn move.
    pub(crate) pawn_moves_are_final: bool,
}

impl Traits {
    pub(super) fn of(rules: &Rules) -> Self {
        let pieces = &rules.pieces;
        let kinds = |test: fn(&PieceRules) -> bool| -> Vec<Kind> {
            pieces.iter().filter(|piece| test(piece)).map(|piece| piece.kind).collect()
        };
        let captures = || {
            let steps = pieces.iter().flat_map(|p| p.steps.iter().chain(&p.palace_steps));
            steps.filter(|step| step.capture)
        };
        let has_rides = captures().any(|step| step.length() > 1 && step.range > 1);
        let leaps_on_a_line =
            captures().any(|s| s.length() > 1 && s.is_on_a_line() && !s.blockable);
        let leapers: Vec<Kind> =
            kinds(|p| !p.is_tested && p.lasting_steps().any(|s| s.capture && s.is_leap()));
        let mut leaps_to = Vec::new();
        for inverse in Color::each(|by| (!by).index()) {
            for square in Bitboard::ALL {
                let reach = |kind: &Kind| &pieces[kind.index()].movement.capture[inverse];
                leaps_to.extend(leapers.iter().map(|kind| reach(kind).leaps(square)));
            }
        }
        let irregular = kinds(|p| !p.is_tested && p.has_irregular_captures());
        let tested = kinds(|p| p.is_tested);
        let slingers = KindSet::from_iter(kinds(PieceRules::slings));
        let paralysers = KindSet::from_iter(kinds(|p| p.paralysis.is_some()));
        let has_dependent_attacks = !slingers.is_empty() || !paralysers.is_empty();
        let displaces_otherwise =
            pieces.iter().any(|p| p.displacement.is_some() && p.push().is_none());
        let unusual_checkers = kinds(|p| {
            p.is_tested
                || p.has_irregular_captures()
                || p.first_moves
                    .as_ref()
                    .is_some_and(|first| first.captures && !first.needs_unmoved)
        });
        let mut drop_terms = rules.drops.iter().flat_map(|drops| &drops.terms);
        let only_mate_wins =
            rules.endings.are_usual() && drop_terms.all(|terms| terms.mate != DropMate::Loses);
        let has_usual_checks = rules.royalty.is_usual()
            && rules.captures.are_usual()
            && rules.walls.is_none()
            && !has_dependent_attacks;
        let has_usual_endings = only_mate_wins
            && has_usual_checks
            && rules.drops.is_none()
            && rules.passing == [Passing::Never; 2];
        let castles_as_usual = rules.castling.as_ref().is_none_or(|castling| {
            castling.king == rules.king
                && !castling.has_choices()
                && !castling.outlasts_displacement
        });
        let turned = pieces.iter().filter_map(|piece| piece.turns_into);
        let mut promoted = rules.promotion.choices.iter().flatten().copied().chain(turned);
        let is_royal = |kind| rules.royalty.kinds.iter().any(|kinds| kinds.contains(kind));
        let mut first_moves = pieces.iter().filter_map(|piece| piece.first_moves.as_ref());
        Self {
            general: !(has_usual_endings
                && castles_as_usual
                && rules.promotion.is_usual
                && tested.is_empty()
                && !displaces_otherwise
                && rules.endings.counting.is_none()
                && pieces.iter().all(|piece| piece.palace_steps.is_empty())
                && first_moves.all(|f| !f.needs_safety && f.in_check && f.lost_to.is_empty())),
            has_further_draws: rules.endings.counting.is_some()
                || rules.endings.move_repetition.is_some()
                || rules.endings.draw_winner.is_some()
                || rules.promotion.in_place.is_some(),
            only_mate_wins,
            has_usual_checks,
            has_usual_endings,
            has_usual_exchanges: rules.captures.are_usual()
                && !has_dependent_attacks
                && rules.endings.extinctions.is_empty(),
            every_attack_captures: rules.royalty.has_no_royals()
                && rules.royalty.allows_facing_kings
                && rules.captures.mutually_immune.is_empty()
                && rules.captures.no_screens.is_empty()
                && !has_dependent_attacks
                && rules.walls.as_ref().is_none_or(|walls| walls.always_fit)
                && rules.promotion.is_usual
                && captures().all(|step| !step.first_move),
            promotions_are_harmless: rules.royalty.allows_checks
                && !has_dependent_attacks
                && !promoted.any(is_royal),
            has_vital_pieces: has_vital_pieces(rules),
            can_spoil_first_moves: (pieces.iter().filter_map(|piece| piece.first_moves.as_ref()))
                .any(|first| !first.lost_to.is_empty()),
            has_odd_attackers: !irregular.is_empty() || !tested.is_empty(),
            has_hoppers: captures().any(|step| matches!(step.path, Path::Hop | Path::Grasshop)),
            slingers,
            paralysers,
            displaces_otherwise,
            has_dependent_attacks,
            tested,
            leapers,
            leaps_to,
            irregular,
            first_move_capturers: kinds(|p| {
                !p.is_tested && p.first_moves.as_ref().is_some_and(|first| first.captures)
            }),
            origins: pieces
                .iter()
                .map(|p| origins(p, unusual_checkers.contains(&p.kind)))
                .collect(),
            unusual_checkers,
            checks_follow_lines: !has_rides && !leaps_on_a_line,
            pawn_moves_are_final: !rules.captures_go_to_hand()
                && !rules.promotion.has_demotion
                && pieces.iter().all(|piece| {
                    let advances =
                        piece.steps.iter().chain(&piece.palace_steps).all(|step| step.vector.1 > 0);
                    piece.displacement.is_none() && (advances || !piece.pawn)
                }),
        }
    }

    /// The squares from which an unusual checker could attack `square` in some position.
    #[inline(always)]
    pub(crate) fn origins(&self, kind: Kind, square: Square, by: Color) -> &Bitboard {
        &self.origins[kind.index()][square.index()][by.index()]
    }

    #[inline(always)]
    pub(crate) fn leaps_to(&self, square: Square, by: Color) -> &[Bitboard] {
        let count = self.leapers.len();
        &self.leaps_to[(by.index() * Square::COUNT + square.index()) * count..][..count]
    }
}

fn has_vital_pieces(rules: &Rules) -> bool {
    let fatal = rules.endings.fatal_extinctions();
    fatal.flat_map(|rule| rule.groups.iter().zip(rules.royalty.kinds)).any(|(groups, royal)| {
        let is_common = |kinds: KindSet| !kinds.into_iter().any(|kind| royal.contains(kind));
        groups.iter().any(|&(kinds, _)| kinds != KindSet::ALL && is_common(kinds))
    })
}

fn origins(piece: &PieceRules, is_needed: bool) -> Vec<[Bitboard; 2]> {
    let mut origins = vec![[Bitboard::EMPTY; 2]; Square::COUNT * usize::from(is_needed)];
    for (side, from) in (0..2)
        .filter(|_| is_needed)
        .flat_map(|side| Bitboard::ALL.into_iter().map(move |from| (side, from)))
    {
        let first = piece.first_moves.as_ref().filter(|first| first.zone[side].contains(from));
        for movement in first.map(|first| &first.movement).into_iter().chain([&piece.movement]) {
            for to in *movement.capture[side].bounds(from) {
                origins[to.index()][side] |= Bitboard::of(from);
            }
        }
    }
    origins
}
