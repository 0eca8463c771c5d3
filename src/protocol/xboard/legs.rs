//! Moves that XBoard would show wrongly if it were sent only their two squares.
//!
//! It removes the piece at the turning point of a two-leg move. That is all that an unusual en
//! passant capture needs. A push takes two more half-moves: a drop, to put the piece down where it
//! belongs, and a pass. A sling, a pull and a swap are shown as a push is.

use super::piece_table::usual_pawn;
use gorgon_core::board::{Piece, Square};
use gorgon_core::position::{Move, Position};
use gorgon_core::variant::Rules;

/// One of the half-moves that finish a push.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LaterLeg {
    Drop(Piece, Square),
    Pass,
}

impl LaterLeg {
    /// A drop takes the colour of the side to move, and that decides their order.
    pub(super) fn of(position: &Position, mv: Move) -> Option<[Self; 2]> {
        let push = position.displaced_by(mv)?;
        let drop = Self::Drop(push.becomes, push.to);
        let own = push.piece.color() == position.side_to_move();
        Some(if own { [Self::Pass, drop] } else { [drop, Self::Pass] })
    }

    pub(super) fn text(self, rules: &Rules) -> String {
        match self {
            Self::Drop(piece, at) => {
                format!("{}@{}", rules.piece(piece.kind()).letter, rules.cecp_square(at))
            }
            Self::Pass => "@@@@".to_owned(),
        }
    }
}

/// Where the first leg ends, if the move needs two.
pub(super) fn turning_point(position: &Position, mv: Move) -> Option<Square> {
    // The second leg of such a move places the wall.
    if mv.wall().is_some() {
        return None;
    }
    if mv.is_castling() {
        let king_move_says_it = position.written_target(mv) == landing(position, mv);
        let is_long = mv.from().distance(landing(position, mv)) > 1;
        let needs_no_leg = position.rules().is_chess960() || king_move_says_it && is_long;
        return (!needs_no_leg).then_some(mv.to());
    }
    let victim = position.change_of(mv).captured.filter(|_| mv.is_en_passant()).map(|v| v.1);
    let unusual = victim.filter(|&victim| !is_usual_en_passant(position, mv, victim));
    // A swap's one leg ends on the other piece, and so removes it.
    position.displaced_by(mv).map(|push| push.from).filter(|&at| at != mv.to()).or(unusual)
}

fn is_usual_en_passant(position: &Position, mv: Move, victim: Square) -> bool {
    let (rules, side) = (position.rules(), position.side_to_move());
    let is_usual = |square| Some(position.piece_on(square).kind()) == usual_pawn(rules);
    let in_far_half = 2 * rules.relative_rank(side, mv.from().rank()) >= rules.ranks;
    let just_behind = victim.offset((0, side.forward())) == Some(mv.to());
    is_usual(mv.from()) && is_usual(victim) && in_far_half && just_behind
}

/// The square on which a person puts the piece down.
pub(super) fn landing(position: &Position, mv: Move) -> Square {
    match mv.is_castling() && !position.rules().is_chess960() {
        true => position.castling_landing(mv).0,
        false => mv.to(),
    }
}

/// Whether the mover chooses what the pawn that it pushes becomes.
pub(super) fn promotes_pushed_pawn(position: &Position, mv: Move) -> bool {
    let changes = position.displaced_by(mv).is_some_and(|push| push.becomes != push.piece);
    changes && mv.promotion().is_some()
}

/// What turns the moving piece into another. XBoard has no sign for a demotion, but takes a letter.
pub(super) fn suffix(position: &Position, mv: Move) -> Option<char> {
    if mv.turns() {
        let letter = position.rules().piece(position.mover(mv).kind()).letter.to_ascii_lowercase();
        return position.suffix(mv).map(|sign| if sign == '-' { letter } else { sign });
    }
    let kind = mv.promotion().filter(|_| !promotes_pushed_pawn(position, mv))?;
    Some(position.rules().piece(kind).letter.to_ascii_lowercase())
}

/// The move's first half-move. Both legs share a line, because XBoard answers each line that came
/// too late with an `undo`.
pub(super) fn write(position: &Position, mv: Move) -> String {
    let Some(turn) = turning_point(position, mv) else {
        let text = position.cecp(mv);
        let demotion = text.strip_suffix('-').zip(suffix(position, mv));
        return demotion
            .map_or_else(|| text.clone(), |(squares, letter)| format!("{squares}{letter}"));
    };
    let [from, turn, to] =
        [mv.from(), turn, landing(position, mv)].map(|at| position.rules().cecp_square(at));
    let mut text = format!("{from}{turn},{turn}{to}");
    text.extend(suffix(position, mv));
    text
}

/// The legal moves that a two-leg text fits: several if it leaves a pushed pawn's promotion open.
pub(super) fn read(position: &Position, text: &str) -> Vec<Move> {
    let Some((from, turn, to, letter)) = squares(&position.rules().with_usual_ranks(text)) else {
        return Vec::new();
    };
    let fits = |&mv: &Move| {
        (mv.from(), landing(position, mv), suffix(position, mv)) == (from, to, letter)
            && turning_point(position, mv) == Some(turn)
    };
    position.legal_moves().into_iter().filter(fits).collect()
}

fn squares(text: &str) -> Option<(Square, Square, Square, Option<char>)> {
    let (first, second) = text.split_once(',')?;
    let (from, first_end) = Square::parse_prefix(first)?;
    let (first_end, (second_start, rest)) =
        (Square::parse(first_end)?, Square::parse_prefix(second)?);
    if first_end != second_start {
        // XBoard writes a turn on one's own piece as it would castling: the move, then that piece's.
        return Some((from, second_start, first_end, None));
    }
    let (to, letter) = Square::parse_prefix(rest)?;
    Some((from, first_end, to, letter.chars().next()))
}
