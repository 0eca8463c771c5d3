//! Where castling starts and ends in a game.

use super::layout::Layout;
use super::settings::Settings;
use crate::board::{Bitboard, Color, Kind, Square, file_from_letter};

/// The side of the board to castle to. The kingside has the later files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wing {
    Kingside,
    Queenside,
}

impl Wing {
    pub(crate) const BOTH: [Self; 2] = [Self::Kingside, Self::Queenside];

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub(crate) fn of(king: Square, rook: Square) -> Self {
        if rook.file() > king.file() { Self::Kingside } else { Self::Queenside }
    }

    /// The square of `rooks`, on the king's rank, that is furthest out on this wing.
    pub(crate) fn outermost(self, king: Square, rooks: Bitboard) -> Option<Square> {
        (rooks & Bitboard::rank(king.rank()))
            .into_iter()
            .filter(|&rook| Self::of(king, rook) == self)
            .max_by_key(|&rook| king.distance(rook))
    }
}

pub(crate) struct Castling {
    /// The kinds that the king can castle with.
    pub(crate) partners: Vec<Kind>,
    /// King and rooks may start anywhere on their rank, and castling is written king takes rook.
    pub(crate) chess960: bool,
    /// The king's start square, by colour.
    pub(crate) king_home: [Square; 2],
    /// The castling rook's start square, by colour and wing.
    pub(crate) rook_home: [[Option<Square>; 2]; 2],
    /// Where king and rook land, by colour and wing.
    landing: [[Option<(Square, Square)>; 2]; 2],
}

impl Castling {
    /// `partners` are the kinds and letters that castle with the king.
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        layout: &Layout,
        king_home: [Square; 2],
        partners: &[(Kind, char)],
    ) -> Self {
        let shape = &layout.shape;
        let distance = settings.number("castling.distance", 1..=14).unwrap_or(2) as i8;
        let keys = ["castling.kingside", "castling.queenside"];
        let named_files = keys.map(|key| {
            settings.parsed(key, "write the letter of the file where the king lands", |text| {
                let file = text.to_lowercase().parse().ok().and_then(file_from_letter);
                file.ok_or_else(|| format!("\"{text}\" is not a file"))
            })
        });
        let named_rooks = settings.squares("castling.rooks", shape);
        let mut castling = Self {
            partners: partners.iter().map(|&(kind, _)| kind).collect(),
            chess960: settings.switch("castling.chess960").unwrap_or(false),
            king_home,
            rook_home: Default::default(),
            landing: Default::default(),
        };
        for color in Color::BOTH {
            let king = king_home[color.index()];
            let rooks = partners.iter().fold(Bitboard::EMPTY, |all, &(_, letter)| {
                let white = color == Color::White;
                all | layout.squares_of(if white { letter } else { letter.to_ascii_lowercase() })
            });
            let rooks = match named_rooks {
                Some(named) if (rooks & named).any() => rooks & named,
                Some(named) => rooks & shape.mirror(named),
                None => rooks,
            };
            for (wing, outward) in [(Wing::Kingside, 1), (Wing::Queenside, -1)] {
                let king_to = match named_files[wing.index()] {
                    Some(file) => Some(Square::new(file, king.rank())),
                    None => king.offset((distance * outward, 0)),
                };
                let exists = |square: &Square| shape.squares.contains(*square);
                let king_to = king_to.filter(exists);
                let rook_to = king_to.and_then(|to| to.offset((-outward, 0))).filter(exists);
                let (landing, rook) = (king_to.zip(rook_to), wing.outermost(king, rooks));
                castling.landing[color.index()][wing.index()] = landing;
                castling.rook_home[color.index()][wing.index()] = landing.and(rook);
                let named = named_files[wing.index()].is_some();
                let key = if named { keys[wing.index()] } else { "castling.distance" };
                if color == Color::White && rook.is_some() && landing.is_none() {
                    let hint = "castle less far, or set castling.enabled = false";
                    settings.report(key, "castling would leave the board", hint);
                }
            }
        }
        castling
    }

    /// Where the king and the rook end up, if the board has room for it.
    #[inline(always)]
    pub(crate) fn landing(&self, color: Color, wing: Wing) -> Option<(Square, Square)> {
        self.landing[color.index()][wing.index()]
    }
}
