//! Which pieces may not be left attacked, and the rules of check.

use super::settings::Settings;
use super::{Form, PieceRules};
use crate::board::{Color, Kind, KindSet, Piece};

/// Pieces that count together, and are royal while a side has at most so many on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Royal {
    pub kinds: KindSet,
    pub most: u32,
}

pub struct Royalty {
    /// By colour.
    pub royals: [Vec<Royal>; 2],
    /// By colour: all the kinds in `royals`.
    pub kinds: [KindSet; 2],
    /// Each side has one royal piece, of one kind, from the first move to the last. Only a blast
    /// or a shogi problem leaves a side without it.
    pub is_one_king: bool,
    /// It is also check when every piece of a royal kind is attacked.
    pub has_duple_check: bool,
    pub allows_checks: bool,
    pub allows_facing_kings: bool,
    /// When the kings face each other, the mover must part them or pass, which ends the game.
    pub has_bikjang: bool,
    /// If not, a king in check moves only to capture a lone checker.
    pub king_flees: bool,
}

impl Royalty {
    /// Whether neither side has a royal kind of piece.
    #[inline(always)]
    pub fn has_no_royals(&self) -> bool {
        self.kinds.iter().all(|kinds| kinds.is_empty())
    }

    /// Also marks the king among `pieces`. `men` are on the board or in hand at the start, and
    /// `gained` are the kinds that a side can come by later.
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        pieces: &mut [PieceRules],
        men: &[Piece],
        gained: KindSet,
    ) -> Self {
        let mut royals = [Vec::new(), Vec::new()];
        let mut king: Option<(char, KindSet)> = None;
        for piece in pieces.iter().filter(|piece| piece.form == Form::Unpromoted) {
            let key = |name: &str| format!("pieces.{}.{name}", piece.letter);
            let last = settings.number(&key("royal-count"), 1..=256).unwrap_or(1);
            let options = [("true", u32::MAX), ("false", 0), ("last", last)];
            let most = settings.by_color(&key(""), "royal", |s, key| s.choice(key, &options));
            let most = most.map(|most| most.unwrap_or(0));
            for (royals, most) in royals.iter_mut().zip(most).filter(|(_, most)| *most > 0) {
                royals.push(Royal { kinds: piece.family, most });
                if king.is_none() || piece.letter == 'K' {
                    king = Some((piece.letter, piece.family));
                }
            }
            if piece.pawn && most != [0, 0] {
                let hint = "remove one of the two";
                settings.report(&key("pawn"), "a royal pawn is not supported", hint);
            }
        }
        let kings = king.map(|king| king.1).unwrap_or_default();
        kings.into_iter().for_each(|kind| pieces[kind.index()].royal = true);
        let is_for_good =
            |kind: Kind| !gained.contains(kind) && pieces[kind.index()].turns_into.is_none();
        let has_one = |color: Color| {
            let own = men.iter().filter(|man| man.color() == color && kings.contains(man.kind()));
            royals[color.index()].len() == 1
                && royals[color.index()][0].kinds == kings
                && own.count() == 1
        };
        let options =
            [("true", (true, false)), ("false", (false, false)), ("bikjang", (true, true))];
        let (allows_facing_kings, has_bikjang) =
            settings.choice("check.facing-kings", &options).unwrap_or((true, false));
        Self {
            is_one_king: Color::BOTH.into_iter().all(has_one) && kings.into_iter().all(is_for_good),
            kinds: royals.each_ref().map(|all| all.iter().flat_map(|royal| royal.kinds).collect()),
            royals,
            has_duple_check: settings.switch("check.all-royals").unwrap_or(false),
            allows_checks: settings.switch("check.allowed").unwrap_or(true),
            allows_facing_kings,
            has_bikjang,
            king_flees: settings.switch("check.king-flees").unwrap_or(true),
        }
    }

    /// Whether check is as in chess.
    pub(super) fn is_usual(&self) -> bool {
        self.is_one_king
            && self.allows_checks
            && self.allows_facing_kings
            && !self.has_bikjang
            && self.king_flees
    }
}
