//! Where and to what pawns promote, and where other pieces turn over.

use super::betza::Path;
use super::layout::Shape;
use super::settings::Settings;
use super::{Form, PieceRules};
use crate::board::{Bitboard, Color, Kind, Square};

pub struct Promotion {
    /// By colour: where pawns promote.
    pub zone: [Bitboard; 2],
    /// By colour. A pawn that the enemy pushes into the zone becomes the first that is open.
    pub choices: [Vec<Kind>; 2],
    /// A pawn may also stay a pawn.
    pub optional: bool,
    /// By colour: where a pawn may promote as a move of its own, as in sittuyin. So may a side's
    /// last pawn anywhere, and `zone` is empty.
    pub in_place: Option<[Bitboard; 2]>,
    /// By colour: a piece may turn over on a move from or to these squares.
    pub turning_zone: [Bitboard; 2],
    pub turns_only_on_capture: bool,
    pub has_demotion: bool,
    /// By kind.
    pub terms: Vec<Terms>,
    /// Nothing above but `zone`, `choices` and `optional` makes a difference.
    pub(crate) is_usual: bool,
}

/// What promotion means to one kind of piece.
pub struct Terms {
    /// Nothing is promoted to it while its side has so many.
    pub limit: Option<u32>,
    /// By colour: where a pawn may become it.
    pub zone: [Bitboard; 2],
    /// By colour: where it may arrive as it is.
    pub resting: [Bitboard; 2],
    /// By colour: where no rule against dead ends keeps it out.
    pub(crate) alive: [Bitboard; 2],
    /// It turns over whenever it can.
    pub must_turn: bool,
}

/// What each colour's pawns may become, as kinds with no sign.
pub(super) fn choices(settings: &mut Settings<'_>, pieces: &[PieceRules]) -> [Vec<Kind>; 2] {
    let choices = settings.by_color("promotion.", "pieces", |settings, key| {
        let kinds = settings.kinds(key, pieces)?;
        if kinds.iter().any(|kind| pieces[kind.index()].pawn) {
            let hint = "set promotion.optional = true to let a pawn stay one";
            settings.report(key, "promotion to a pawn is not supported", hint);
        }
        Some(kinds)
    });
    choices.map(Option::unwrap_or_default)
}

impl Promotion {
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        shape: &Shape,
        pieces: &[PieceRules],
        choices: [Vec<Kind>; 2],
    ) -> Self {
        let marked = |kind: Kind| {
            let twin = pieces.iter().find(|p| p.form == Form::Marked && p.model == kind);
            twin.map_or(kind, |twin| twin.kind)
        };
        let choices = choices.map(|choices| Vec::from_iter(choices.into_iter().map(marked)));
        let last_rank = Bitboard::rank(shape.ranks - 1);
        let turning_zone = settings.zones("promotion.", "zone", last_rank, shape);
        let in_place =
            (settings.switch("promotion.in-place") == Some(true)).then_some(turning_zone);
        let on_arrival = |side: usize| !choices[side].is_empty() && in_place.is_none();
        let zone = [0, 1].map(|side| turning_zone[side] & Bitboard::all_if(on_arrival(side)));
        let optional = settings.switch("promotion.optional").unwrap_or(false);
        let forced = settings.zones("promotion.", "forced", Bitboard::EMPTY, shape);
        let has_dead_ends = settings.switch("moves.dead-ends").unwrap_or(true);

        let mut is_usual = has_dead_ends && forced == [Bitboard::EMPTY; 2] && in_place.is_none();
        let mut terms = Vec::new();
        for piece in pieces {
            let prefix = format!("pieces.{}.", pieces[piece.model.index()].letter);
            let limit = settings.number(&format!("{prefix}limit"), 1..=255);
            let becoming = settings.zones(&prefix, "promotion-zone", Bitboard::ALL, shape);
            let must_turn = settings.switch(&format!("pieces.{}.must-promote", piece.letter));
            let alive = (Color::BOTH).map(|color| {
                if has_dead_ends { shape.squares } else { way_on(piece, color, shape) }
            });
            let resting = [0, 1].map(|side| {
                let barred = if optional { forced[side] } else { forced[side] | zone[side] };
                alive[side] & !(barred & Bitboard::all_if(piece.pawn))
            });
            is_usual &=
                limit.is_none() && becoming == [shape.squares; 2] && piece.turns_into.is_none();
            terms.push(Terms {
                limit,
                zone: becoming,
                resting,
                alive,
                must_turn: must_turn == Some(true),
            });
        }
        Self {
            zone,
            choices,
            optional,
            in_place,
            turning_zone,
            turns_only_on_capture: settings.switch("promotion.on-capture").unwrap_or(false),
            has_demotion: settings.switch("promotion.demotion").unwrap_or(false),
            terms,
            is_usual,
        }
    }
}

/// The squares from which a piece has a quiet step that stays on the board.
fn way_on(piece: &PieceRules, color: Color, shape: &Shape) -> Bitboard {
    let forward = color.forward();
    let leads_on = |from: &Square| {
        piece.usual_steps().filter(|step| step.quiet).any(|step| {
            let next = |at: Square, (files, ranks): (i8, i8)| {
                at.offset((files * forward, ranks * forward))
                    .filter(|&to| shape.squares.contains(to))
            };
            let start =
                if let Path::Bent(leap) = step.path { next(*from, leap) } else { Some(*from) };
            start.and_then(|at| next(at, step.vector)).is_some()
        })
    };
    shape.squares.into_iter().filter(leads_on).collect()
}
