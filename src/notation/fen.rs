//! Forsyth-Edwards Notation, as Fairy-Stockfish writes it, with a seventh field for moved pieces.

use std::fmt;

use super::excerpt;
use crate::board::{Bitboard, Color, Piece, Square, file_from_letter, file_letter};
use crate::position::Position;
use crate::position::setup::{CastlingRight, Setup, SetupError};
use crate::variant::layout::Layout;
use crate::variant::{Rules, Variant, Wing};

/// Why a text is not a legal position of the variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN: {cause}")]
pub struct FenError {
    pub(crate) cause: String,
}

impl From<SetupError> for FenError {
    fn from(error: SetupError) -> Self {
        Self { cause: error.to_string() }
    }
}

impl Position {
    /// The variant's start position.
    pub fn start(variant: &Variant) -> Self {
        Self::from_fen(variant, variant.start_fen()).expect("checked when the variant was loaded")
    }

    /// Reads and checks a FEN. Fields after the side to move may be left out.
    pub fn from_fen(variant: &Variant, fen: &str) -> Result<Self, FenError> {
        let setup = Setup::from_fen(variant.rules(), fen)?;
        Ok(Self::from_setup(variant, &setup)?)
    }

    /// Writes the position as a FEN.
    pub fn fen(&self) -> String {
        let rules = self.rules();
        let mut fen = format!(
            "{} {} {} {} {} {}",
            rules.placement(|square| self.piece_at(square).map(|piece| rules.letter_of(piece))),
            ["w", "b"][self.side_to_move().index()],
            self.castling_field(),
            self.en_passant_field(),
            self.halfmove_clock(),
            self.fullmove_number(),
        );
        let mut moved: Vec<Square> = self.moved_pieces().into_iter().collect();
        moved.sort_by_key(|square| (square.file(), square.rank()));
        for (index, square) in moved.iter().enumerate() {
            fen += &format!("{}{square}", if index == 0 { ' ' } else { ',' });
        }
        fen
    }

    fn castling_field(&self) -> String {
        let mut field = String::new();
        for color in Color::BOTH {
            for wing in Wing::BOTH {
                let Some(rook) = self.castling_rook(color, wing) else { continue };
                let wing_names_it = self.rook_for(color, CastlingRight::Wing(wing)) == Ok(rook);
                // The k-file's letter would be read as "kingside".
                let file = file_letter(rook.file());
                let by_wing = wing_names_it && (!self.rules().is_chess960() || file == 'k');
                let letter = if by_wing { ['k', 'q'][wing.index()] } else { file };
                field.push(if color == Color::White {
                    letter.to_ascii_uppercase()
                } else {
                    letter
                });
            }
        }
        if field.is_empty() { "-".to_owned() } else { field }
    }

    /// The pawn's own square is added only if it did not come straight up its file.
    fn en_passant_field(&self) -> String {
        let Some((en_passant_pawn, mut squares)) = self.en_passant() else { return "-".to_owned() };
        squares.toggle_if(en_passant_pawn, squares.lowest().file() != en_passant_pawn.file());
        squares.into_iter().map(|square| square.to_string()).collect()
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.variant().name(), self.fen())
    }
}

impl Setup {
    /// Reads a FEN's fields without asking whether the position is legal.
    pub(crate) fn from_fen(rules: &Rules, fen: &str) -> Result<Self, FenError> {
        read_fields(rules, fen).map_err(|cause| FenError { cause })
    }
}

fn read_fields(rules: &Rules, fen: &str) -> Result<Setup, String> {
    // Word processors turn a lone hyphen into a dash.
    let fen = fen.replace(['–', '—', '−'], "-");
    let mut fields = fen.split_whitespace();
    let pieces = read_pieces(rules, fields.next().ok_or("it is empty")?)?;
    let side = match fields.next().ok_or("it does not say whose move it is")? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(format!("the side to move is \"{}\", not w or b", excerpt(other))),
    };
    let setup = Setup {
        pieces,
        side,
        castling: read_castling(fields.next().unwrap_or("-"))?,
        en_passant: read_squares(fields.next(), "the en passant field")?,
        halfmove_clock: read_number(fields.next(), "the half-move clock")?,
        fullmove_number: read_number(fields.next(), "the move number")?,
        moved: read_squares(fields.next(), "the list of moved pieces")?,
    };
    match fields.next() {
        Some(extra) => Err(format!("\"{}\" follows the last field", excerpt(extra))),
        None => Ok(setup),
    }
}

fn read_pieces(rules: &Rules, field: &str) -> Result<Vec<(Square, Piece)>, String> {
    let rows: Vec<&str> = field.split('/').collect();
    let Layout { shape, letters } = Layout::parse(&rows).map_err(|error| error.message)?;
    if (shape.files, shape.ranks) != (rules.files, rules.ranks) {
        return Err(format!(
            "its board is {}x{}, but this game's is {}x{}",
            shape.files, shape.ranks, rules.files, rules.ranks
        ));
    }
    if let Some(square) = (shape.holes ^ rules.holes).into_iter().next() {
        return Err(match rules.holes.contains(square) {
            true => format!("{square} is missing from this game's board, so write * there"),
            false => format!("{square} is marked *, but this game's board has it"),
        });
    }
    let piece = |(square, letter): (Square, char)| match rules.kind_of(letter) {
        Some(kind) => Ok((square, Piece::new(color_of(letter), kind))),
        None => Err(format!("this game has no piece '{letter}'")),
    };
    letters.into_iter().map(piece).collect()
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn read_castling(field: &str) -> Result<Vec<(Color, CastlingRight)>, String> {
    let right = |letter: char| {
        let right = match letter.to_ascii_lowercase() {
            'k' => Some(CastlingRight::Wing(Wing::Kingside)),
            'q' => Some(CastlingRight::Wing(Wing::Queenside)),
            file => file_from_letter(file).map(CastlingRight::RookOnFile),
        };
        Ok((color_of(letter), right.ok_or_else(|| format!("{letter:?} is not a castling right"))?))
    };
    field.chars().filter(|&letter| letter != '-').map(right).collect()
}

fn read_number(field: Option<&str>, what: &str) -> Result<u32, String> {
    let Some(text) = field.filter(|&text| text != "-") else { return Ok(0) };
    text.parse().map_err(|_| format!("{what} \"{}\" is not a number in range", excerpt(text)))
}

/// Squares with or without commas between them.
fn read_squares(field: Option<&str>, what: &str) -> Result<Bitboard, String> {
    let text = field.filter(|&text| text != "-").unwrap_or_default();
    let (mut squares, mut rest) = (Bitboard::EMPTY, text);
    while !rest.is_empty() {
        let (square, tail) = Square::parse_prefix(rest)
            .ok_or_else(|| format!("{what} \"{}\" does not name squares", excerpt(text)))?;
        squares |= Bitboard::of(square);
        rest = tail.strip_prefix(',').unwrap_or(tail);
    }
    Ok(squares)
}
