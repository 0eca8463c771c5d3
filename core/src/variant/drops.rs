//! Pieces in hand: how they get there, and where they may enter the board.

use super::layout::Shape;
use super::settings::Settings;
use super::{Form, PieceRules, Promotion};
use crate::board::{Bitboard, Color, Kind};

/// What becomes of a captured piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Captured {
    Lost,
    /// It goes to the capturer's hand as it was before any promotion.
    Demoted,
    Unchanged,
}

impl Captured {
    pub(super) fn read(settings: &mut Settings<'_>) -> Self {
        let options =
            [("demoted", Self::Demoted), ("unchanged", Self::Unchanged), ("lost", Self::Lost)];
        let has_drops = settings.switch("drops.enabled").unwrap_or(false);
        let default = if has_drops { Self::Demoted } else { Self::Lost };
        settings.choice("drops.captured", &options).unwrap_or(default)
    }
}

/// What comes of a drop that mates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropMate {
    Wins,
    IsIllegal,
    Loses,
}

pub struct Drops {
    /// A drop is a move of its own.
    pub are_moves: bool,
    /// A piece may enter where another leaves its start square, as in Seirawan Chess.
    pub has_gating: bool,
    pub captured: Captured,
    pub are_forced: bool,
    pub may_check: bool,
    /// A piece may be dropped turned over.
    pub may_be_turned: bool,
    /// By kind.
    pub terms: Vec<DropTerms>,
}

/// What the hand means to one kind of piece.
pub struct DropTerms {
    /// The kind that it is in hand, once captured.
    pub returns_as: Kind,
    /// By colour: where it may enter.
    pub zone: [Bitboard; 2],
    /// It is not dropped on a file where its side has so many.
    pub file_limit: Option<u32>,
    pub mate: DropMate,
    /// Its side's pieces of this kind are shared out between light and dark squares.
    pub needs_both_shades: bool,
}

impl Drops {
    /// `None` for a game with no pieces in hand.
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        shape: &Shape,
        pieces: &[PieceRules],
        promotion: &Promotion,
        captured: Captured,
    ) -> Option<Self> {
        let zone = settings.zones("drops.", "zone", Bitboard::ALL, shape);
        let pawns = || pieces.iter().filter(|piece| piece.pawn && piece.form == Form::Unpromoted);
        let pawn = pawns().find(|pawn| pawn.letter == 'P').or(pawns().next());
        let mates =
            [("true", DropMate::Wins), ("false", DropMate::IsIllegal), ("loss", DropMate::Loses)];
        let terms = pieces.iter().map(|piece| {
            let (base, prefix) = (&pieces[piece.base.index()], format!("pieces.{}.", piece.letter));
            let key = |name: &str| format!("{prefix}{name}");
            let named = settings.zones(&prefix, "drop-zone", Bitboard::ALL, shape);
            let zone = Color::each(|color| {
                let side = color.index();
                let is_named = settings.text(&key("drop-zone")).is_some()
                    || color == Color::Black && settings.text(&key("black-drop-zone")).is_some();
                let first_rank = Bitboard::rank([0, shape.ranks - 1][side]);
                let ends =
                    (first_rank | promotion.turning_zone[side]) & Bitboard::all_if(base.pawn);
                let terms = &promotion.terms[piece.kind.index()];
                let own = match is_named {
                    true => named[side] & terms.alive[side],
                    false => !ends & terms.resting[side],
                };
                own & zone[side] & piece.zone[side]
            });
            let mate = settings.choice(&key("drop-mate"), &mates);
            DropTerms {
                returns_as: match (captured, piece.form, pawn) {
                    (Captured::Unchanged, ..) => piece.model,
                    (_, Form::Marked, Some(pawn)) => pawn.kind,
                    _ => piece.base,
                },
                zone,
                file_limit: settings.number(&key("file-limit"), 0..=16),
                mate: mate.filter(|_| piece.form == Form::Unpromoted).unwrap_or(DropMate::Wins),
                needs_both_shades: settings.switch(&key("drop-on-both-shades")).unwrap_or(false),
            }
        });
        let drops = Self {
            terms: terms.collect(),
            are_moves: settings.switch("drops.enabled").unwrap_or(false),
            has_gating: settings.switch("drops.gating").unwrap_or(false),
            captured,
            are_forced: settings.switch("drops.forced").unwrap_or(false),
            may_check: settings.switch("drops.check").unwrap_or(true),
            may_be_turned: settings.switch("drops.promoted").unwrap_or(false),
        };
        (drops.are_moves || drops.has_gating || captured != Captured::Lost).then_some(drops)
    }
}
