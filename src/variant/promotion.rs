//! Where and to what pawns promote, and where other pieces turn over.

use super::betza::Path;
use super::layout::Shape;
use super::settings::Settings;
use super::{Form, PieceRules};
use crate::board::{Bitboard, Color, Kind, Square};

pub(crate) struct Promotion {
    /// By colour: where pawns promote.
    pub(crate) zone: [Bitboard; 2],
    /// By colour. A pawn that the enemy pushes into the zone becomes the first that is open.
    pub(crate) choices: [Vec<Kind>; 2],
    /// A pawn may also stay a pawn.
    pub(crate) optional: bool,
    /// By colour: a piece may turn over on a move from or to these squares.
    pub(crate) turning_zone: [Bitboard; 2],
    pub(crate) turns_only_on_capture: bool,
    pub(crate) has_demotion: bool,
    /// By kind.
    pub(crate) terms: Vec<Terms>,
    /// Nothing above but `zone`, `choices` and `optional` makes a difference.
    pub(crate) is_usual: bool,
}

/// What promotion means to one kind of piece.
pub(crate) struct Terms {
    /// Nothing is promoted to it while its side has so many.
    pub(crate) limit: Option<u32>,
    /// By colour: where a pawn may become it.
    pub(crate) zone: [Bitboard; 2],
    /// By colour: where it may arrive as it is.
    pub(crate) resting: [Bitboard; 2],
    /// It turns over whenever it can.
    pub(crate) must_turn: bool,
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
        let zone = [0, 1].map(|c| turning_zone[c] & Bitboard::all_if(!choices[c].is_empty()));
        let optional = settings.switch("promotion.optional").unwrap_or(false);
        let forced = settings.zones("promotion.", "forced", Bitboard::EMPTY, shape);
        let has_dead_ends = settings.switch("moves.dead-ends").unwrap_or(true);

        let mut is_usual = has_dead_ends && forced == [Bitboard::EMPTY; 2];
        let mut terms = Vec::new();
        for piece in pieces {
            let prefix = format!("pieces.{}.", pieces[piece.model.index()].letter);
            let limit = settings.number(&format!("{prefix}limit"), 1..=255);
            let becoming = settings.zones(&prefix, "promotion-zone", Bitboard::ALL, shape);
            let must_turn = settings.switch(&format!("pieces.{}.must-promote", piece.letter));
            let resting = Color::BOTH.map(|color| {
                let side = color.index();
                let barred = if optional { forced[side] } else { forced[side] | zone[side] };
                let squares = shape.squares & !(barred & Bitboard::all_if(piece.pawn));
                if has_dead_ends { squares } else { squares & way_on(piece, color, shape) }
            });
            is_usual &=
                limit.is_none() && becoming == [shape.squares; 2] && piece.turns_into.is_none();
            terms.push(Terms {
                limit,
                zone: becoming,
                resting,
                must_turn: must_turn == Some(true),
            });
        }
        Self {
            zone,
            choices,
            optional,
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
