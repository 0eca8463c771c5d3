//! What XBoard saves that is not standard PGN.
//!
//! One of its plies cannot move two pieces, so a push takes three: the pusher captures the pushed
//! piece in passing (`Sxc5-c3`), a drop puts that back (`N@c8`), and a pass (`--`) restores the
//! turn. A Super Pawn's en passant is such a capture in passing too.

use crate::board::{Square, file_letter};
use crate::position::{Move, Position};

/// The tag that lists the pieces' moves. It marks a game as XBoard's.
pub(super) const MEN_TAG: &str = "VariantMen";

/// Whether a comment is the picture of the start position that follows XBoard's FEN tag.
pub(super) fn is_diagram(comment: &str) -> bool {
    comment.starts_with("-------------- ") && comment.ends_with(" to play --------------")
}

/// Reads a move in two legs. Given the two words after it, returns it and how many it took.
pub(super) fn two_legs(position: &Position, text: &str, next: &[&str]) -> Option<(Move, usize)> {
    let (origin, legs) = text.split_once('x')?;
    let (passed, rest) = Square::parse_prefix(legs)?;
    let (to, suffix) = Square::parse_prefix(rest.strip_prefix(['-', 'x'])?)?;
    let fits = |&mv: &Move| mv.to() == to && names_origin(position, origin, mv);
    let mut moves = position.legal_moves().into_iter().filter(fits);
    moves.find_map(|mv| match position.displaced_by(mv) {
        None => {
            let victim = position.change_of(mv).captured.filter(|_| mv.is_en_passant());
            let captures = victim.is_some_and(|(_, at)| at == passed);
            (captures && promotes_to(position, mv, suffix)).then_some((mv, 0))
        }
        Some(push) if push.from == passed => {
            // A game may be saved, or lost on time, in the middle of a push.
            let is_known = next.len() == 2 || promotes_to(position, mv, suffix);
            (are_later_legs(position, mv, next) && is_known).then_some((mv, next.len()))
        }
        Some(_) => None,
    })
}

/// Whether `words` are the drop and the pass that finish `mv`, or the first of those.
pub(super) fn are_later_legs(position: &Position, mv: Move, words: &[&str]) -> bool {
    position.displaced_by(mv).is_some_and(|push| {
        let drop = format!("{}@{}", position.rules().piece(push.becomes.kind()).letter, push.to);
        let is_enemy = push.piece.color() != position.side_to_move();
        if is_enemy { [&drop, "--"] } else { ["--", &drop] }.starts_with(words)
    })
}

/// Reads castling written as the king's move, as it is where the king lands on an unusual file.
pub(super) fn castling(position: &Position, text: &str) -> Option<Move> {
    position.legal_moves().into_iter().filter(|mv| mv.is_castling()).find(|&mv| {
        let origin = text.strip_suffix(&position.castling_landing(mv).0.to_string());
        origin.is_some_and(|origin| names_origin(position, origin, mv))
    })
}

/// Whether `origin` is the mover's letter with any part of its square: `S`, `Sc`, `S1` or `Sc1`.
fn names_origin(position: &Position, origin: &str, mv: Move) -> bool {
    let from = mv.from();
    let letter = position.rules().piece(position.mover(mv).kind()).letter;
    let Some(place) = origin.strip_prefix(letter).or((letter == 'P').then_some(origin)) else {
        return false;
    };
    let rank = place.strip_prefix(file_letter(from.file())).unwrap_or(place);
    rank.is_empty() || rank.parse() == Ok(from.rank() + 1)
}

fn promotes_to(position: &Position, mv: Move, suffix: &str) -> bool {
    let written = suffix.trim_start_matches('=').chars().next();
    mv.promotion() == written.and_then(|letter| position.rules().kind_of(letter))
}
