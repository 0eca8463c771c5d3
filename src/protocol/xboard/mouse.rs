//! Guides a person's move: marks the squares that a lifted piece can go to.

use super::legs::{landing, promotes_pushed_pawn, suffix, turning_point};
use super::record::Record;
use super::setup;
use gorgon_core::board::{Color, Square};
use gorgon_core::position::{Move, Position};

// XBoard's colours. The last two also tell it what a click there means.
const YELLOW: char = 'Y';
const RED: char = 'R';
const PROMOTION: char = 'M';
const TURNING_POINT: char = 'C';

/// What the person has done towards the next move.
#[derive(Default)]
pub(super) struct Mouse {
    lifted: Option<Square>,
    put: Option<Square>,
    /// The answer to the question of what a pushed pawn becomes.
    pub(super) promotion: Option<char>,
}

impl Mouse {
    pub(super) fn has_put_a_piece(&self) -> bool {
        self.put.is_some()
    }

    /// Returns the lines that answer `put`.
    pub(super) fn put(&mut self, record: &Record, square: Square) -> Vec<String> {
        self.put = Some(square);
        let position = record.position();
        let mut moves = self.lifted.map_or_else(Vec::new, |from| moves_from(record, from));
        moves.retain(|&mv| landing(position, mv) == square);
        choice(position, &moves).into_iter().collect()
    }

    /// Returns the lines that answer `lift`. A click on a turning point puts and lifts at once.
    pub(super) fn lift(&mut self, record: &Record, square: Square) -> Vec<String> {
        let position = record.position();
        let turn = |mv: Move| turning_point(position, mv).filter(|_| record.uses_legs);
        let carried = self.lifted.filter(|_| self.put.take() == Some(square));
        let mut moves = carried.map_or_else(Vec::new, |from| moves_from(record, from));
        moves.retain(|&mv| turn(mv) == Some(square));
        let is_second_leg = !moves.is_empty();
        if !is_second_leg {
            *self = Self { lifted: Some(square), ..Self::default() };
            moves = moves_from(record, square);
        }
        let mark = |&mv: &Move| match turn(mv).filter(|_| !is_second_leg) {
            Some(turn) => (turn, TURNING_POINT),
            // The rook takes the king in castling, to gate a piece on its own square.
            None if mv.is_castling() && mv.to() == square && !is_second_leg => (mv.from(), YELLOW),
            None => (landing(position, mv), colour(position, mv)),
        };
        let mut lines = vec![highlight(position, &moves.iter().map(mark).collect::<Vec<_>>())];
        lines.extend(choice(position, &moves));
        lines.extend(question(position, &moves).filter(|_| is_second_leg));
        lines
    }
}

/// The answer to `lift`, if `place` is in a hand. Those stand two files beyond the board's edges.
pub(super) fn lift_from_hand(position: &Position, place: &str) -> Option<String> {
    let rules = position.rules();
    let place = rules.with_usual_ranks(place);
    let (file, rank) = (*place.as_bytes().first()?, place.get(1..)?.parse::<usize>().ok()?);
    let files = [b'a' + rules.files + 1, b'a' - 2];
    let owner = Color::BOTH.into_iter().find(|color| files[color.index()] == file)?;
    let holdings = setup::table(position.variant()).holdings;
    let height = holdings.len().max(rules.ranks.into());
    let number = [rank.checked_sub(1), height.checked_sub(rank)][owner.index()];
    let held = number.and_then(|number| holdings.get(number).copied());
    let drops =
        position.legal_moves().into_iter().filter(|mv| held.is_some() && mv.dropped() == held);
    let marks: Vec<_> = drops.map(|mv| (mv.to(), YELLOW)).collect();
    rules.drops.is_some().then(|| highlight(position, &marks))
}

fn moves_from(record: &Record, square: Square) -> Vec<Move> {
    let mut moves = record.position().legal_moves();
    let starts_there = |mv: Move| !mv.stays() && record.position().written_squares(mv).0 == square;
    moves.retain(|&mv| starts_there(mv) && !record.is_mid_push());
    moves
}

fn colour(position: &Position, mv: Move) -> char {
    match (suffix(position, mv), position.change_of(mv).captured) {
        (Some(_), _) => PROMOTION,
        (None, Some(_)) => RED,
        (None, None) => YELLOW,
    }
}

/// A turning point wins a square that is a target too, since a second click there ends the move.
fn highlight(position: &Position, marks: &[(Square, char)]) -> String {
    let colour_of = |square| {
        let colours = marks.iter().filter(|mark| mark.0 == square).map(|mark| mark.1);
        colours.max_by_key(|&colour| (colour == TURNING_POINT, colour == PROMOTION))
    };
    // XBoard cannot read the sign for a missing square here.
    let mut shape = position.rules().shape.clone();
    shape.holes = Default::default();
    format!("highlight {}", shape.placement(colour_of))
}

/// Narrows XBoard's promotion pieces, which otherwise are all that the game has.
fn choice(position: &Position, moves: &[Move]) -> Option<String> {
    let letters = promotion_letters(position, moves, |mv| suffix(position, mv).is_some());
    // A pawn that may stay one is offered as itself.
    let stays = |mv: &&Move| {
        let is_twin = |other: &Move| other.to() == mv.to() && other.promotion().is_some();
        mv.promotion().is_none() && moves.iter().any(is_twin)
    };
    let pawn = moves
        .iter()
        .find(stays)
        .map(|&mv| position.rules().piece(position.mover(mv).kind()).letter);
    (!letters.is_empty()).then(|| format!("choice {letters}{}", String::from_iter(pawn)))
}

/// XBoard's own way of choosing would promote the piece that pushes.
fn question(position: &Position, moves: &[Move]) -> Option<String> {
    let letters = promotion_letters(position, moves, |mv| promotes_pushed_pawn(position, mv));
    let default = letters.chars().next().filter(|_| letters.len() > 1)?;
    Some(format!(
        "askuser promote Promote the pawn to which of {letters}? The default is {default}."
    ))
}

fn promotion_letters(position: &Position, moves: &[Move], test: impl Fn(Move) -> bool) -> String {
    let rules = position.rules();
    let choices = rules.promotion.choices[position.side_to_move().index()].iter();
    let offered =
        choices.filter(|&&kind| moves.iter().any(|&mv| mv.promotion() == Some(kind) && test(mv)));
    offered.map(|&kind| rules.piece(kind).letter).collect()
}
