//! Where castling starts and ends in a game.

use super::PieceRules;
use super::layout::Shape;
use super::settings::Settings;
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square, file_from_letter};

/// The side of the board to castle to. The kingside has the later files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    Kingside,
    Queenside,
}

impl Wing {
    pub const BOTH: [Self; 2] = [Self::Kingside, Self::Queenside];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub fn of(king: Square, rook: Square) -> Self {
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

pub struct Castling {
    /// The kind that castles, which need not be royal.
    pub king: Kind,
    /// By colour: the kinds that it can castle with.
    pub partners: [Vec<Kind>; 2],
    /// King and rooks may start anywhere on their rank, and castling is written king takes rook.
    pub chess960: bool,
    /// A king and a rook that are dropped on their start squares may castle.
    pub after_drops: bool,
    /// King and rook may land where they could not otherwise go.
    pub(crate) ignores_zones: bool,
    /// Wherever the king chooses to go, the rook lands as it does for the first choice.
    pub(crate) has_fixed_rook: bool,
    /// A king or rook that another piece moves can castle again once it is back.
    pub outlasts_displacement: bool,
    /// The king's start square, by colour.
    pub king_home: [Square; 2],
    /// The castling rook's start square, by colour and wing.
    pub rook_home: [[Option<Square>; 2]; 2],
    /// Where king and rook may land, by colour and wing.
    landings: [[Vec<(Square, Square)>; 2]; 2],
}

/// How far the king goes on one wing.
enum Stride {
    Distances(Vec<i8>),
    ToFiles(Vec<u8>),
}

impl Castling {
    /// `None` if the game has none. `placed` are the pieces of the start position.
    pub(super) fn compile(
        settings: &mut Settings<'_>,
        shape: &Shape,
        pieces: &[PieceRules],
        placed: &[(Square, Piece)],
    ) -> Option<Self> {
        if !settings.switch("castling.enabled")? {
            return None;
        }
        let lettered = |letter| pieces.iter().find(|piece| piece.letter == letter);
        let usual_partners = Vec::from_iter(lettered('R').map(|piece| piece.kind));
        let partners = settings.by_color("castling.", "pieces", |s, key| s.kinds(key, pieces));
        let partners = partners.map(|kinds| kinds.unwrap_or_else(|| usual_partners.clone()));
        let is_partner = |piece: &PieceRules| partners.iter().any(|all| all.contains(&piece.kind));
        let royal = pieces.iter().find(|piece| piece.royal).filter(|piece| !is_partner(piece));
        let named_king = settings.kinds("castling.king", pieces).and_then(|k| k.first().copied());
        let king = named_king.or(royal.or(lettered('K')).map(|piece| piece.kind))?;
        let mut castling = Self {
            king,
            partners,
            chess960: settings.switch("castling.chess960").unwrap_or(false),
            after_drops: settings.switch("castling.dropped").unwrap_or(false),
            ignores_zones: settings.switch("castling.ignores-zones").unwrap_or(false),
            has_fixed_rook: settings.switch("castling.fixed-rook").unwrap_or(false),
            outlasts_displacement: settings.switch("castling.displaced").unwrap_or(false),
            king_home: Default::default(),
            rook_home: Default::default(),
            landings: Default::default(),
        };
        let named_homes = settings.zones("castling.", "from", Bitboard::EMPTY, shape);
        let named_rooks = settings.squares("castling.rooks", shape);
        for color in Color::BOTH {
            let squares_of = |kinds: &[Kind]| -> Bitboard {
                let is_one = |piece: Piece| piece.color() == color && kinds.contains(&piece.kind());
                placed.iter().filter(|entry| is_one(entry.1)).map(|entry| entry.0).collect()
            };
            let named = named_homes[color.index()];
            let homes = if named.any() { named } else { squares_of(&[king]) };
            let off_centre = |home: &Square| (2 * home.file()).abs_diff(shape.files);
            let Some(home) = homes.into_iter().min_by_key(off_centre) else { continue };
            let rooks = match castling.after_drops && named_rooks.is_some() {
                true => Bitboard::rank(home.rank()),
                false => squares_of(&castling.partners[color.index()]),
            };
            let rooks = match named_rooks {
                Some(named) if (rooks & named).any() => rooks & named,
                Some(named) => rooks & shape.mirror(named),
                None => rooks,
            };
            castling.king_home[color.index()] = home;
            for wing in Wing::BOTH {
                castling.add_wing(settings, shape, (color, wing), wing.outermost(home, rooks));
            }
        }
        Some(castling)
    }

    fn add_wing(
        &mut self,
        settings: &mut Settings<'_>,
        shape: &Shape,
        (color, wing): (Color, Wing),
        rook: Option<Square>,
    ) {
        let (king, outward) = (self.king_home[color.index()], [1, -1][wing.index()]);
        let (key, stride) = stride(settings, color, wing);
        let targets: Vec<Square> = match stride {
            Stride::ToFiles(files) => files.iter().map(|&f| Square::new(f, king.rank())).collect(),
            Stride::Distances(all) => {
                all.iter().flat_map(|d| king.offset((d * outward, 0))).collect()
            }
        };
        let landings = &mut self.landings[color.index()][wing.index()];
        for king_to in targets.into_iter().filter(|&to| shape.squares.contains(to)) {
            let beside = king_to.offset((-outward, 0)).filter(|&to| shape.squares.contains(to));
            let fixed = landings.first().filter(|_| self.has_fixed_rook).map(|first| first.1);
            let landing = fixed
                .or(beside)
                .filter(|&rook_to| rook_to != king_to)
                .map(|rook_to| (king_to, rook_to));
            landings.extend(landing.filter(|landing| !landings.contains(landing)));
        }
        self.rook_home[color.index()][wing.index()] = rook.filter(|_| !landings.is_empty());
        if (color == Color::White || key.contains("black")) && rook.is_some() && landings.is_empty()
        {
            let hint = "castle less far, or set castling.enabled = false";
            settings.report(&key, "castling would leave the board", hint);
        }
    }

    /// Where the king and the rook may end up. It is empty if the board has no room.
    #[inline(always)]
    pub fn landings(&self, color: Color, wing: Wing) -> &[(Square, Square)] {
        &self.landings[color.index()][wing.index()]
    }

    /// The first of [`Self::landings`].
    pub fn landing(&self, color: Color, wing: Wing) -> Option<(Square, Square)> {
        self.landings(color, wing).first().copied()
    }

    /// The king's kind, and those that `color` can castle it with.
    pub(crate) fn kinds(&self, color: Color) -> KindSet {
        self.partners[color.index()].iter().copied().chain([self.king]).collect()
    }

    /// Whether a player chooses how far to go.
    pub(crate) fn has_choices(&self) -> bool {
        self.landings.as_flattened().iter().any(|landings| landings.len() > 1)
    }
}

/// How far a king goes, and the key that says so.
fn stride(settings: &mut Settings<'_>, color: Color, wing: Wing) -> (String, Stride) {
    fn list<T>(text: &str, what: &str, read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, String> {
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let items: Option<Vec<T>> = words.map(|word| read(&word.to_lowercase())).collect();
        items.filter(|items| !items.is_empty()).ok_or_else(|| format!("\"{text}\" is not {what}"))
    }
    for side in ["black-", ""].into_iter().skip(usize::from(color == Color::White)) {
        let (distance_key, file_key) = (
            format!("castling.{side}distance"),
            format!("castling.{side}{}", ["kingside", "queenside"][wing.index()]),
        );
        let distances =
            settings.parsed(&distance_key, "write a whole number from 1 to 14", |text| {
                list(text, "allowed", |word| word.parse().ok().filter(|n| (1..=14).contains(n)))
            });
        let files = settings.parsed(
            &file_key,
            "write the letter of the file where the king lands",
            |text| list(text, "a file", |word| word.parse().ok().and_then(file_from_letter)),
        );
        match (files, distances) {
            (Some(files), _) => return (file_key, Stride::ToFiles(files)),
            (_, Some(distances)) => return (distance_key, Stride::Distances(distances)),
            _ => {}
        }
    }
    ("castling.distance".to_owned(), Stride::Distances(vec![2]))
}
