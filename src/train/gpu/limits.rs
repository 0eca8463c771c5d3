//! The rules that the GPU's player knows.

use super::rays;
use crate::board::{Color, Square};
use crate::position::Position;
use crate::variant::betza::Step;
use crate::variant::{Castling, PieceRules, Rules, Variant, Wing};

pub(super) const MAX_MEN: usize = 96;
pub(super) const MAX_KINDS: usize = 16;
/// Of one piece, and of all the kinds of one colour.
const MAX_STEPS: usize = 32;
const MAX_SIDES_STEPS: usize = 256;
/// It keeps the fifty-move clock in a byte.
const MAX_CLOCK: u32 = 200;

/// The error names a rule of the game that the player lacks.
pub(super) fn admit(variant: &Variant) -> Result<(), String> {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let any = |test: &dyn Fn(&PieceRules) -> bool| rules.pieces.iter().any(test);
    let any_step = |test: fn(&Step) -> bool| any(&|piece| piece.steps.iter().any(test));
    let lacks = [
        (
            !rules.traits.has_usual_endings,
            "drops, or ways of winning or capturing that chess lacks",
        ),
        (!rules.promotion.is_usual || rules.promotion.optional, "promotion unlike that of chess"),
        (any(&|piece| piece.zone != [rules.squares; 2]), "pieces that keep to zones"),
        (any(&|piece| piece.pawn && !is_usual_pawn(piece)), "pawns that turn back or stride far"),
        (!has_usual_en_passant(rules), "en passant unlike that of chess"),
        (rules.castling.as_ref().is_some_and(|it| !is_usual_castling(it, rules)), "such castling"),
        (
            any(&|piece| piece.privilege.as_ref().is_some_and(|first| first.needs_safety)),
            "first moves that must be safe",
        ),
        (
            any(&|p| p.repulsion.is_some() && !p.steps.iter().all(rays::is_a_slide)),
            "pushes after a leap",
        ),
        (any_step(|step| !rays::can_follow(step)), "long or repeated leaps that can be blocked"),
        (rules.clock_limit > MAX_CLOCK, "a move limit of over 100 moves"),
        (start.all_pieces().count() > MAX_MEN, "over 96 pieces"),
        (rules.pieces.len() > MAX_KINDS, "over 16 kinds of piece"),
        (
            any(&|piece| piece.steps.len() > MAX_STEPS)
                || rules.pieces.iter().map(|p| p.steps.len()).sum::<usize>() > MAX_SIDES_STEPS,
            "so many directions of movement",
        ),
    ];
    match lacks.iter().find(|rule| rule.0) {
        Some((_, rule)) => Err(format!("the GPU's player does not know {rule}")),
        None => Ok(()),
    }
}

fn is_usual_pawn(pawn: &PieceRules) -> bool {
    pawn.steps.iter().all(|step| step.vector.1 > 0)
        && pawn.resets_clock(Color::White, Square::default(), Square::default())
        && pawn.passing_moves.iter().all(|&leap| leap == (0, 2))
}

fn has_usual_en_passant(rules: &Rules) -> bool {
    let mut capturers = rules.pieces.iter().filter(|piece| piece.captures_en_passant);
    rules.pieces.iter().all(|piece| piece.passing_moves.is_empty())
        || capturers.all(|piece| piece.plain_pawn.is_some())
            && rules.en_passant_zone.iter().all(|&zone| zone & rules.squares == rules.squares)
}

/// King and rook land between their homes. The player has one flag for a right to castle and a
/// right to a first move.
fn is_usual_castling(castling: &Castling, rules: &Rules) -> bool {
    let lands_between = |color: Color, wing: Wing| {
        let king = castling.king_home[color.index()];
        let rook = castling.rook_home[color.index()][wing.index()];
        rook.zip(castling.landing(color, wing))
            .is_none_or(|(rook, (king_to, _))| king.min(rook) < king_to && king_to < king.max(rook))
    };
    let mut kinds = castling.partners.iter().flatten().chain([&castling.king]);
    castling.king == rules.king
        && !castling.chess960
        && !castling.has_choices()
        && kinds.all(|&kind| rules.piece(kind).privilege.is_none())
        && Color::BOTH
            .iter()
            .all(|&color| Wing::BOTH.iter().all(|&wing| lands_between(color, wing)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_that_the_player_lacks_is_named() {
        let admitted = |name| admit(&Variant::built_in(name).unwrap());
        for name in ["chess", "stheno", "golden", "diamond", "star14", "capablanca"] {
            assert_eq!(admitted(name), Ok(()), "{name}");
        }
        for (name, rule) in [
            ("crazyhouse", "drops"),
            ("atomic", "ways of winning"),
            ("grand", "promotion"),
            ("fischerandom", "castling"),
            ("omega", "pawns"),
        ] {
            assert!(admitted(name).is_err_and(|cause| cause.contains(rule)), "{name}");
        }
    }
}
