//! Checks a definition and turns it into rules.

use super::forms::add_forms;
use super::problem::{VariantError, unless_any};
use super::reach::ReachBuilder;
use super::settings::Settings;
use super::start::Start;
use super::traits::Traits;
use super::{
    Captured, Captures, Castling, Definition, Drops, Effect, EndingRules, Passing, PieceRules,
    Promotion, Royalty, Rules, Walls, pieces, promotion,
};
use crate::board::{Bitboard, Color, Kind, Piece, Square};

pub(super) fn compile(definition: &Definition) -> Result<Rules, VariantError> {
    let start = Start::read(definition)?;
    let (layout, shape) = (&start.layout, &start.layout.shape);
    let settings = &mut Settings { definition, problems: Vec::new() };

    let mut tables = ReachBuilder::new(shape);
    let mut pieces: Vec<PieceRules> = (definition.piece_letters().into_iter().enumerate())
        .map(|(index, letter)| {
            PieceRules::compile(settings, (Kind::from_index(index), letter), layout, &mut tables)
        })
        .collect();
    let (choices, captured) = (promotion::choices(settings, &pieces), Captured::read(settings));
    let has_pawns = pieces.iter().any(|piece| piece.pawn);
    let promoted = choices.iter().flatten().copied().filter(|_| has_pawns);
    let marked = promoted.clone().filter(|_| captured == Captured::Demoted).collect();
    let lettered = pieces.len();
    add_forms(settings, &mut pieces, marked, layout, &mut tables);
    pieces::add_first_move_foes(settings, &mut pieces);

    let (placed, held) = start.pieces(&pieces, settings);
    let men = Vec::from_iter(placed.iter().map(|entry| entry.1).chain(held.iter().copied()));
    let forms = pieces[lettered..].iter().map(|piece| piece.kind);
    let gained = promoted.chain(forms).chain(held.iter().map(|piece| piece.kind())).collect();
    let royalty = Royalty::compile(settings, &mut pieces, &men, gained);
    let captures = Captures::compile(settings, &pieces);
    let promotion = Promotion::compile(settings, shape, &pieces, choices);
    let or_never = |limit: u32| if limit == 0 { u32::MAX } else { limit };
    let mut rules = Rules {
        shape: shape.clone(),
        king: pieces.iter().find(|piece| piece.royal).map(|king| king.kind).unwrap_or_default(),
        castling: Castling::compile(settings, shape, &pieces, &placed),
        en_passant_zone: settings.zones("en-passant.", "zone", shape.squares, shape),
        clock_limit: or_never(2 * settings.number("draws.move-limit", 0..=10_000).unwrap_or(50)),
        repetition_limit: or_never(settings.number("draws.repetitions", 0..=100).unwrap_or(3)),
        endings: EndingRules::compile(settings, shape, &pieces, (&royalty, &captures), &men),
        drops: Drops::compile(settings, shape, &pieces, &promotion, captured),
        passing: Passing::compile(settings),
        walls: Walls::compile(settings, shape),
        palace_diagonals: pieces::palace_diagonals(settings, shape),
        start_fen: String::new(),
        pawn_squares: Default::default(),
        traits: Traits::default(),
        royalty,
        captures,
        promotion,
        pieces,
    };
    rules.start_fen = start.fen(&rules, &placed);
    rules.pawn_squares = Color::each(|color| pawn_squares(&rules, &placed, color));
    rules.traits = Traits::of(&rules);
    report_conflicts(settings, &rules, &start, &men);
    unless_any(std::mem::take(&mut settings.problems), rules)
}

/// Reports the settings that are each allowed, but make no game together.
fn report_conflicts(settings: &mut Settings<'_>, rules: &Rules, start: &Start<'_>, men: &[Piece]) {
    if rules.repetition_limit == 1 {
        settings.report("draws.repetitions", "every game would end at once", "write 2 or more");
    }
    if rules.has_gating() && rules.castling.as_ref().is_some_and(Castling::has_choices) {
        let message = "gating with a choice of how far to castle is not supported";
        settings.report("drops.gating", message, "give castling one distance");
    }
    report_displacement_conflicts(settings, rules);
    if let Some(conflict) = Walls::conflict(rules) {
        let message = format!("walls in a game with {conflict} are not supported");
        settings.report("walls.rule", &message, "remove one of the two");
    }
    if rules.drops.is_none() && !start.hands.is_empty() {
        let problem = start.origin.problem("start: there are pieces in hand, but no drops");
        settings.problems.push(problem.hint("set drops.enabled = true"));
    }
    if rules.is_like_shogi() && start.looks_like_sfen() {
        let problem = start.origin.problem("start: it is written as an SFEN, not as a FEN");
        settings
            .problems
            .push(problem.hint("write w for the first player, and hands as BOARD[Gpp]"));
    }
    for color in Color::BOTH {
        let royal = rules.royalty.kinds[color.index()];
        let has_king = men.iter().any(|man| man.color() == color && royal.contains(man.kind()));
        if rules.pieces.is_empty() || rules.endings.are_usual() && !has_king {
            let hint = "give it a piece with royal = true, or give the game another ending";
            let problem = start.origin.problem(format!("start: {color} has no king"));
            return settings.problems.push(problem.hint(hint));
        }
    }
}

fn report_displacement_conflicts(settings: &mut Settings<'_>, rules: &Rules) {
    let mut refuse = |key: &str, what: &str| {
        settings.report(key, &format!("{what} is not supported"), "remove one of the two");
    };
    for piece in &rules.pieces {
        let key = |name: &str| format!("pieces.{}.{name}", rules.piece(piece.model).letter);
        let castles = rules.castling.as_ref().is_some_and(|castling| castling.king == piece.kind);
        match piece.displacement.map(|displacement| displacement.effect) {
            Some(Effect::Sling(_)) if rules.captures.explode => {
                refuse(&key("sling"), "slinging with captures that explode");
            }
            // Both would be written as the king's move onto its rook.
            Some(Effect::Swap(_)) if castles => {
                refuse(&key("swap"), "swapping by a king that castles")
            }
            _ => {}
        }
    }
    // A FEN's seventh field lists such a king or rook, and so cannot also say that it has moved.
    if let Some(castling) = rules.castling.as_ref().filter(|rule| rule.outlasts_displacement) {
        let mut kinds = Color::BOTH.into_iter().flat_map(|color| castling.kinds(color));
        if rules.has_gating() || kinds.any(|kind| rules.piece(kind).first_moves.is_some()) {
            refuse(
                "castling.displaced",
                "this with gating, or with first moves of a king or rook,",
            );
        }
    }
}

fn pawn_squares(rules: &Rules, placed: &[(Square, Piece)], color: Color) -> Bitboard {
    let (side, pawns) = (color.index(), || rules.pieces.iter().filter(|piece| piece.pawn));
    let is_pawn = |piece: Piece| piece.color() == color && rules.piece(piece.kind()).pawn;
    let mut entries: Bitboard = placed.iter().filter(|e| is_pawn(e.1)).map(|e| e.0).collect();
    for (drops, pawn) in rules.drops.iter().flat_map(|drops| pawns().map(move |p| (drops, p))) {
        entries |= drops.terms[pawn.kind.index()].zone[side];
    }
    let first_rank = Bitboard::rank(rules.relative_rank(color, 0));
    let retreats = pawns().flat_map(|pawn| &pawn.steps).any(|step| step.vector.1 < 0);
    let mut squares = rules.squares;
    if !retreats && (entries & first_rank).is_empty() && rules.promotion.is_usual {
        squares &= !first_rank;
    }
    // Where promotions can run out, a push can leave a pawn in its zone.
    if !rules.promotion.optional && rules.promotion.is_usual {
        squares &= !rules.promotion.zone[side];
    }
    squares | entries
}
