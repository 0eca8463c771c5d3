//! The `start` setting: a FEN, or a diagram with one line a rank.

use super::forms::piece_written;
use super::layout::Layout;
use super::problem::{Origin, Problem};
use super::settings::Settings;
use super::{Definition, Form, PieceRules, Rules, Wing};
use crate::board::{Bitboard, Color, Piece, Square, file_letter};

pub(super) struct Start<'a> {
    pub(super) layout: Layout,
    /// The letters of the pieces in hand.
    pub(super) hands: String,
    /// The FEN's fields after the first, if it has any.
    state: Vec<&'a str>,
    pub(super) origin: &'a Origin,
    is_diagram: bool,
    has_brackets: bool,
}

impl<'a> Start<'a> {
    pub(super) fn read(definition: &'a Definition) -> Result<Self, Problem> {
        let setting = definition.get("start").ok_or_else(|| {
            (definition.origin.problem("the game has no start position"))
                .hint("set start to a FEN or a diagram, or inherit from another game")
        })?;
        let text = setting.value.trim();
        let is_diagram = text.contains('\n');
        let mut fields = text.split_whitespace();
        let first = fields.next().unwrap_or_default();
        let (board, hands) = first.split_once('[').unwrap_or((first, ""));
        let (rows, state): (Vec<_>, _) = match is_diagram {
            true => (text.lines().collect(), Vec::new()),
            false => (board.split('/').collect(), fields.collect()),
        };
        let layout = Layout::parse(&rows).map_err(|error| {
            row_origin(&setting.origin, is_diagram, error.row)
                .problem(format!("start: {}", error.message))
                .hint("write a letter for a piece, . or a number for empty squares, * for a missing one")
        })?;
        let hands = definition.value("drops.start").unwrap_or(hands).replace([']', '-', ' '], "");
        let has_brackets = first.contains('[');
        Ok(Self { layout, hands, state, origin: &setting.origin, is_diagram, has_brackets })
    }

    /// Whether it goes on as shogi's SFEN does, with hands and a number after the side to move.
    pub(super) fn looks_like_sfen(&self) -> bool {
        let is_number = |field: &str| field.parse::<u32>().is_ok();
        !self.has_brackets
            && matches!(self.state[..], [_, hands, ply] if !is_number(hands) && is_number(ply))
    }

    /// The pieces on the board and those in hand. One that the game lacks is reported.
    pub(super) fn pieces(
        &self,
        pieces: &[PieceRules],
        Settings { definition, problems }: &mut Settings<'_>,
    ) -> (Vec<(Square, Piece)>, Vec<Piece>) {
        let mut reported = Vec::new();
        let mut find = |letter: char, square: Option<Square>| {
            let form = square.map_or(Form::Unpromoted, |square| self.layout.form_at(square));
            let (piece, upper) = (piece_written(pieces, letter, form), letter.to_ascii_uppercase());
            if piece.is_none() && !reported.contains(&upper) {
                reported.push(upper);
                let row = square.map_or(0, |at| self.layout.shape.ranks - 1 - at.rank());
                let place = square.map_or("in hand".to_owned(), |square| format!("on {square}"));
                let symbol = form.write(upper);
                let undefined = row_origin(self.origin, self.is_diagram, row.into())
                    .problem(format!("start: the piece {symbol} {place} is never defined"));
                problems.push(match (form, definition.lack_of_moves(upper)) {
                    (Form::Turned, _) => undefined.hint(format!("set pieces.{upper}.promotes-to")),
                    (_, Some(lack)) => lack,
                    _ => undefined.hint(format!("add [pieces.{upper}] with its moves")),
                });
            }
            piece
        };
        let letters = self.layout.letters.iter().rev();
        let placed = letters.filter_map(|&(at, letter)| Some((at, find(letter, Some(at))?)));
        (placed.collect(), self.hands.chars().filter_map(|letter| find(letter, None)).collect())
    }

    /// Fields that were not given are White to move, every castling right and gate, all the checks
    /// to give, and fresh clocks.
    pub(super) fn fen(&self, rules: &Rules, placed: &[(Square, Piece)]) -> String {
        let mut placement = rules.placement(|square| {
            placed.iter().find(|entry| entry.0 == square).map(|entry| rules.symbol_of(entry.1))
        });
        if rules.drops.is_some() {
            placement += &format!("[{}]", self.hands);
        }
        let rights = Color::each(|color| rights(rules, placed, color)).concat();
        let checks = format!("{0}+{0}", rules.endings.checks);
        let mut fields = self.state.clone();
        let is_number = |field: &&str| field.starts_with(|c: char| c.is_ascii_digit());
        // Shogi's FENs go straight on to the clocks.
        for place in [1, 2] {
            if fields.get(place).is_some_and(is_number) {
                fields.insert(place, "-");
            }
        }
        let defaults = ["w", if rights.is_empty() { "-" } else { &rights }, "-"];
        fields.extend(defaults.iter().skip(fields.len()));
        if rules.endings.checks > 0 && !fields.iter().any(|field| field.contains('+')) {
            fields.insert(3, &checks);
        }
        let clocks = 3 + usize::from(fields.get(3).is_some_and(|field| field.contains('+')));
        fields.extend(["0", "1"].iter().skip(fields.len() - clocks));
        if rules.castling.is_none() && !rules.has_gating() && !rules.lists_unmoved() {
            fields[1] = "-";
        }
        format!("{placement} {}", fields.join(" "))
    }
}

/// All of a side's castling rights and gates, as a FEN lists them.
fn rights(rules: &Rules, placed: &[(Square, Piece)], color: Color) -> String {
    let own = || placed.iter().filter(|entry| entry.1.color() == color).map(|entry| entry.0);
    let (mut letters, mut implied) = (String::new(), Vec::new());
    for (castling, wing) in rules.castling.iter().flat_map(|c| Wing::BOTH.map(|wing| (c, wing))) {
        let Some(rook) = castling.rook_home[color.index()][wing.index()] else { continue };
        let homes = [castling.king_home[color.index()], rook];
        if homes.iter().all(|home| own().any(|square| square == *home)) {
            letters.push(['k', 'q'][wing.index()]);
            implied.extend(homes);
        }
    }
    let is_gate = |at: &Square| rules.relative_rank(color, at.rank()) == 0 && !implied.contains(at);
    let gates = own().rev().filter(is_gate).filter(|_| rules.has_gating());
    letters.extend(gates.map(|gate| gate_letter(gate.file())));
    if rules.lists_unmoved() {
        let first_moves = rules.pieces.iter().filter_map(|piece| piece.first_moves.as_ref());
        let zones = first_moves.filter(|first| first.needs_unmoved).map(|f| f.zone[color.index()]);
        letters.extend(
            Bitboard::from_iter(zones.flatten()).into_iter().map(|at| gate_letter(at.file())),
        );
    }
    if color == Color::White { letters.to_ascii_uppercase() } else { letters }
}

/// A file's letter in a FEN's castling field. The k-file's own would be read as "kingside".
pub fn gate_letter(file: u8) -> char {
    Some(file_letter(file)).filter(|&letter| letter != 'k').unwrap_or('x')
}

/// A diagram's rows start on the line after its key.
fn row_origin(origin: &Origin, is_diagram: bool, row: usize) -> Origin {
    match origin.line {
        Some(line) if is_diagram => origin.at_line(line + 1 + row),
        _ => origin.clone(),
    }
}
