//! Looking at a board: its squares, what stands on them, and pictures of it.

use std::fmt;
use std::str::FromStr;

use super::Piece;
use crate::board::{self, Color, MAX_SIDE, Square};
use crate::notation::excerpt;
use crate::position::{Move, Position};
use crate::variant::Variant;

/// The text is not a square's name.
///
/// ```
/// # use gorgon_core::*;
/// let error = "z9".parse::<Square>().unwrap_err();
/// assert_eq!(error.to_string(), "\"z9\" is not a square from a1 to p16");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a square from a1 to p16")]
pub struct SquareError(String);

impl Square {
    /// The square on a file and a rank that count from 0, if both are under 16.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Square::from_file_rank(4, 1), Some("e2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_file_rank(file: u8, rank: u8) -> Option<Self> {
        (file < MAX_SIDE && rank < MAX_SIDE).then(|| Self::new(file, rank))
    }
}

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Self, SquareError> {
        Self::parse(&text.to_ascii_lowercase()).ok_or_else(|| SquareError(excerpt(text)))
    }
}

impl Variant {
    /// The board's squares, rank by rank from White's side. A board need not be a rectangle.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let stheno = Variant::built_in("stheno")?;
    /// assert_eq!((stheno.files(), stheno.ranks(), stheno.squares().count()), (10, 8, 68));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.rules().squares.into_iter()
    }

    /// What this game calls a piece, such as "Stheno"; `None` if it has no such piece.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let grand = Variant::built_in("grand")?;
    /// let piece = Position::start(&grand).piece("f2".parse()?).unwrap();
    /// assert_eq!(grand.piece_name(piece), Some("Marshal"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece_name(&self, piece: Piece) -> Option<&str> {
        let rules = self.rules();
        let kind = rules
            .pieces
            .iter()
            .find(|kind| Piece::of(board::Piece::new(piece.color(), kind.kind), rules) == piece);
        kind.map(|kind| kind.name.as_str())
    }
}

impl Position {
    /// The piece on a square; `None` if that is empty or not on this board.
    ///
    /// ```
    /// # use gorgon_core::*;
    ///
    /// let stheno = Variant::built_in("stheno")?;
    /// let piece = Position::start(&stheno).piece("j8".parse()?).unwrap();
    /// assert_eq!((piece.color(), piece.letter()), (Color::Black, 'S'));
    /// assert_eq!(stheno.piece_name(piece), Some("Stheno"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.piece_at(square).map(|piece| Piece::of(piece, self.rules()))
    }

    /// Every piece on the board with its square, rank by rank from White's side.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.piece_map().filter(|(_, piece)| piece.letter() == 'P').count(), 16);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece_map(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.all_pieces().map(|(square, piece)| (square, Piece::of(piece, self.rules())))
    }

    /// Each kind of piece that a side has in hand, with its number. A game without drops has none.
    ///
    /// ```
    /// # use gorgon_core::*;
    ///
    /// let house = Variant::built_in("chess")?.with_rules("drops.enabled=true")?;
    /// let position = Position::from_fen(&house, "k7/8/8/8/8/8/8/K7[NNp] w")?;
    /// let (piece, count) = position.pocket(Color::White).next().unwrap();
    /// assert_eq!((piece.letter(), count), ('N', 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pocket(&self, color: Color) -> impl Iterator<Item = (Piece, u32)> {
        self.hand(color).map(|(piece, count)| (Piece::of(piece, self.rules()), count.into()))
    }

    /// The squares that the duck or walls block. Missing squares are not among them.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let mut position = Position::start(&Variant::built_in("duck")?);
    /// position.play(position.parse_move("e4,d5")?)?;
    /// assert_eq!(Vec::from_iter(position.walled_squares()), ["d5".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walled_squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.walls().into_iter()
    }

    /// The half-moves counted and their limit, while a count runs as in makruk. One more than the
    /// limit draws.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let makruk = Variant::built_in("makruk")?;
    /// let position = Position::from_fen(&makruk, "k7/8/8/8/8/8/8/K6R w - 32 7 60")?;
    /// assert_eq!(position.counting(), Some((7, 32)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn counting(&self) -> Option<(u32, u32)> {
        self.count().map(|count| (count.plies.into(), count.limit.into()))
    }

    /// A standalone SVG image from White's side, with arrows for a move and what it would push.
    /// A move that is not legal here gets none.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert!(position.to_svg(Some(position.parse_move("e4")?)).contains("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self, arrow: Option<Move>) -> String {
        self.svg(arrow.filter(|&mv| self.allows(mv)))
    }
}

/// The board in plain text, with its coordinates.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagram())
    }
}
