//! Forsyth-Edwards Notation, as Fairy-Stockfish writes it, with a seventh field for moved pieces.

use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

use super::{excerpt, sfen};
use crate::board::{Bitboard, Color, Piece, Square, file_from_letter, file_letter};
use crate::order::OrderBy;
use crate::position::setup::{CastlingRight, Setup, SetupError};
use crate::position::{Count, Position};
use crate::variant::betza::moves_like;
use crate::variant::layout::Layout;
use crate::variant::{Form, Rules, Variant, Wing, gate_letter};

/// Why a text is not a legal position of the variant.
///
/// ```
/// # use gorgon_core::*;
/// let error = Position::from_fen(&Variant::built_in("chess")?, "k7/8/8/8/8/8/8/8 w").unwrap_err();
/// assert_eq!(error.to_string(), "bad FEN: White has 0 kings, not one");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN: {cause}")]
pub struct FenError {
    #[doc(hidden)]
    pub cause: String,
}

impl From<SetupError> for FenError {
    fn from(error: SetupError) -> Self {
        Self { cause: error.to_string() }
    }
}

impl Position {
    /// The variant's start position.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.legal_moves().len(), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(variant: &Variant) -> Self {
        Self::from_fen(variant, variant.start_fen()).expect("checked when the variant was loaded")
    }

    /// Reads and checks a FEN. Fields after the side to move may be left out. In shogi and the games
    /// like it, an SFEN is read too.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let position = Position::from_fen(&Variant::built_in("chess")?, "k7/8/8/8/8/8/8/R6K b")?;
    /// assert!(position.in_check());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fen(variant: &Variant, fen: &str) -> Result<Self, FenError> {
        let setup = Setup::from_fen(variant.rules(), fen)?;
        Ok(Self::from_setup(variant, &setup)?)
    }

    /// Writes the position as a FEN.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let position = Position::start(&Variant::built_in("gardner")?);
    /// assert_eq!(position.fen(), "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fen(&self) -> String {
        let rules = self.rules();
        let symbol = |square| match self.piece_at(square) {
            Some(piece) => Some(rules.symbol_of(piece)),
            None => self.walls().contains(square).then(|| "*".to_owned()),
        };
        let mut fen = format!(
            "{}{} {} {} {}{} {} {}",
            rules.placement(symbol),
            rules.drops.as_ref().map_or(String::new(), |_| format!("[{}]", self.hands_field())),
            ["w", "b"][self.side_to_move().index()],
            self.castling_field(),
            self.count().map_or_else(|| self.en_passant_field(), |count| count.limit.to_string()),
            match Color::each(|color| self.checks_left(color)) {
                [Some(white), Some(black)] => format!(" {white}+{black}"),
                _ => String::new(),
            },
            self.count().map_or(self.halfmove_clock(), |count| count.plies.into()),
            self.fullmove_number(),
        );
        let mut moved: Vec<Square> = self.moved_pieces().into_iter().collect();
        moved.order_by(|square| (square.file(), square.rank()));
        for (index, square) in moved.iter().enumerate() {
            fen += &format!("{}{square}", if index == 0 { ' ' } else { ',' });
        }
        fen
    }

    /// The letters of the pieces in hand, White's first and the pieces of chess last.
    #[doc(hidden)]
    pub fn hands_field(&self) -> String {
        let mut pieces = Vec::from_iter(Color::BOTH.into_iter().flat_map(|color| self.hand(color)));
        let letter = |piece: Piece| self.rules().piece(piece.kind()).letter;
        pieces.order_by(|&(piece, _)| (piece.color().index(), "KQRBNP".find(letter(piece))));
        let letters =
            |(piece, count): (Piece, u8)| repeat_n(self.rules().letter_of(piece), count.into());
        pieces.into_iter().flat_map(letters).collect()
    }

    fn castling_field(&self) -> String {
        let field = Color::each(|color| self.rights_of(color));
        let field = field[0].to_ascii_uppercase() + &field[1];
        if field.is_empty() { "-".to_owned() } else { field }
    }

    /// A side's castling rights, and then the gates that those do not imply.
    fn rights_of(&self, color: Color) -> String {
        let (mut letters, mut gates) = (String::new(), self.gates(color));
        if self.rules().lists_unmoved() {
            gates |= self.unmoved(color);
        }
        for wing in Wing::BOTH {
            let Some(rook) = self.castling_rook(color, wing) else { continue };
            let wing_names_it = self.rook_for(color, CastlingRight::Wing(wing)) == Ok(rook);
            let prefers_wing = !self.rules().is_chess960()
                || file_letter(rook.file()) == 'k'
                || self.needs_wing(rook, color);
            let by_wing = wing_names_it && prefers_wing;
            letters.push(if by_wing { ['k', 'q'][wing.index()] } else { gate_letter(rook.file()) });
            let king = self.castling_king(color).filter(|_| by_wing).unwrap_or(rook);
            gates &= !(Bitboard::of(rook) | Bitboard::of(king));
        }
        for gate in gates {
            letters.push(gate_letter(gate.file()));
            letters.extend(self.gates_without_castling(color).contains(gate).then_some('~'));
        }
        letters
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

impl Rules {
    /// The piece with this letter. Where none has it, `H` is the horse and `E` the elephant of
    /// xiangqi and janggi, as XBoard and many others call them.
    pub(super) fn piece_meant(&self, letter: char, form: Form) -> Option<Piece> {
        self.piece_written(letter, form).or_else(|| {
            let (usual, moves): (char, &[&str]) = match letter.to_ascii_uppercase() {
                'H' => ('N', &["nN"]),
                'E' => ('B', &["nA", "nZ"]),
                _ => return None,
            };
            let kind = self.piece_written(usual, form)?.kind();
            let fits = moves.iter().any(|moves| moves_like(&self.piece(kind).steps, moves));
            fits.then(|| Piece::new(color_of(letter), kind))
        })
    }
}

impl Setup {
    /// Reads a FEN's fields without asking whether the position is legal.
    pub fn from_fen(rules: &Rules, fen: &str) -> Result<Self, FenError> {
        read_fields(rules, fen).map_err(|cause| FenError { cause })
    }
}

fn read_fields(rules: &Rules, fen: &str) -> Result<Setup, String> {
    // Word processors turn a lone hyphen into a dash.
    let fen = fen.replace(['–', '—', '−'], "-");
    let fen = sfen::as_fen(rules, &Vec::from_iter(fen.split_whitespace()))?.unwrap_or(fen);
    let mut fields = Vec::from_iter(fen.split_whitespace());
    let checks_left = take_checks(rules, &mut fields)?;
    // Shogi's FENs go straight on to the clocks.
    let is_number = |field: &&str| field.starts_with(|c: char| c.is_ascii_digit());
    for place in [2, 3] {
        // So does a count's limit, in a FEN of four fields.
        let is_limit = rules.endings.counting.is_some() && (place, fields.len()) == (3, 4);
        if fields.get(place).is_some_and(is_number) && fields.len() <= 5 && !is_limit {
            fields.insert(place, "-");
        }
    }
    let count = take_count(rules, &mut fields)?;
    let mut fields = fields.into_iter();
    let (board, hands) = split_hands(rules, fields.next().ok_or("it is empty")?)?;
    let layout = read_layout(rules, board)?;
    let piece = |&(at, letter): &(Square, char)| {
        Ok::<_, String>((at, read_piece(rules, letter, layout.form_at(at))?))
    };
    let side = match fields.next().ok_or("it does not say whose move it is")? {
        "w" | "W" => Color::White,
        // Red, as xiangqi's programs may call the first player.
        "r" if rules.endings.chase.is_some() => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(format!("the side to move is \"{}\", not w or b", excerpt(other))),
    };
    let setup = Setup {
        pieces: layout.letters.iter().map(piece).collect::<Result<_, _>>()?,
        walls: layout.shape.holes & !rules.holes,
        count,
        in_hand: hands
            .chars()
            .map(|letter| read_piece(rules, letter, Form::Unpromoted))
            .collect::<Result<_, _>>()?,
        checks_left,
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

/// Takes out the checks left, `3+3`, or lichess's checks given, `+0+0`.
fn take_checks(rules: &Rules, fields: &mut Vec<&str>) -> Result<Option<[u8; 2]>, String> {
    let place = fields.iter().skip(2).position(|field| field.contains('+'));
    let (Some(place), checks @ 1..) = (place, rules.endings.checks) else { return Ok(None) };
    let field = fields.remove(2 + place);
    let given = field.strip_prefix('+');
    let left = |text: &str| {
        let number = text.parse::<u8>().ok()?;
        Some(if given.is_some() { checks.saturating_sub(number) } else { number })
    };
    let sides = given.unwrap_or(field).split_once('+');
    match sides.and_then(|(white, black)| Some([left(white)?, left(black)?])) {
        None => Err(format!("\"{}\" is not a count of checks, such as 3+3", excerpt(field))),
        left => Ok(left),
    }
}

/// Takes out a count. Its limit stands in the en passant field, and its half-moves in the clock's.
fn take_count(rules: &Rules, fields: &mut [&str]) -> Result<Option<Count>, String> {
    let is_limit = |field: &&str| field.starts_with(|c: char| c.is_ascii_digit());
    if rules.endings.counting.is_none() || !fields.get(3).is_some_and(is_limit) {
        return Ok(None);
    }
    let mut take = |place: usize, what| {
        read_number(fields.get_mut(place).map(|field| std::mem::replace(field, "-")), what)
    };
    match take(3, "the count's limit")? {
        0 => Ok(None),
        limit => Ok(Some(Count { limit, plies: take(4, "the count")? })),
    }
}

/// The board's rows, and the letters in hand: those in brackets, or in lichess's further row.
fn split_hands<'a>(rules: &Rules, field: &'a str) -> Result<(&'a str, String), String> {
    let has_further_row =
        rules.drops.is_some() && field.split('/').count() == usize::from(rules.ranks) + 1;
    let parts = field.split_once('[').or(field.rsplit_once('/').filter(|_| has_further_row));
    let (board, hands) = parts.unwrap_or((field, ""));
    let hands = hands.replace([']', '-'], "");
    match rules.drops.is_some() || hands.is_empty() {
        true => Ok((board, hands)),
        false => Err("it has pieces in hand, but this game has no drops".to_owned()),
    }
}

fn read_piece(rules: &Rules, letter: char, form: Form) -> Result<Piece, String> {
    let symbol = || excerpt(&form.write(letter));
    rules.piece_meant(letter, form).ok_or_else(|| format!("this game has no piece '{}'", symbol()))
}

fn read_layout(rules: &Rules, field: &str) -> Result<Layout, String> {
    let rows: Vec<&str> = field.split('/').collect();
    let layout = Layout::parse(&rows).map_err(|error| error.message)?;
    let shape = &layout.shape;
    if (shape.files, shape.ranks) != (rules.files, rules.ranks) {
        return Err(format!(
            "its board is {}x{}, but this game's is {}x{}",
            shape.files, shape.ranks, rules.files, rules.ranks
        ));
    }
    let walls = shape.holes & !rules.holes & Bitboard::all_if(rules.walls.is_some());
    if let Some(square) = (shape.holes ^ rules.holes ^ walls).into_iter().next() {
        return Err(match rules.holes.contains(square) {
            true => format!("{square} is missing from this game's board, so write * there"),
            false => format!("{square} is marked *, but this game's board has it"),
        });
    }
    Ok(layout)
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn read_castling(field: &str) -> Result<Vec<(Color, CastlingRight)>, String> {
    let (mut letters, mut rights) = (field.chars().filter(|&c| c != '-').peekable(), Vec::new());
    while let Some(letter) = letters.next() {
        let right = match letter.to_ascii_lowercase() {
            'k' => Some(CastlingRight::Wing(Wing::Kingside)),
            'q' => Some(CastlingRight::Wing(Wing::Queenside)),
            file => file_from_letter(if file == 'x' { 'k' } else { file }).map(
                match letters.next_if_eq(&'~') {
                    Some(_) => CastlingRight::GateOnly,
                    None => CastlingRight::RookOnFile,
                },
            ),
        };
        let right = right.ok_or_else(|| format!("{letter:?} is not a castling right"))?;
        rights.push((color_of(letter), right));
    }
    Ok(rights)
}

fn read_number<T: FromStr + Default>(field: Option<&str>, what: &str) -> Result<T, String> {
    let Some(text) = field.filter(|&text| text != "-") else { return Ok(T::default()) };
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
