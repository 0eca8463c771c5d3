//! Static exchange evaluation: what a move wins once all captures on its square are played out.

use crate::board::{Bits, Color, Piece, Square, lines};
use crate::eval::Evaluator;
use crate::position::{Move, Position};

/// What `mv` wins at once, by capture and promotion.
#[inline(always)]
pub(super) fn immediate_gain(position: &Position, evaluator: &Evaluator, mv: Move) -> i32 {
    match mv.is_plain() && position.rules().traits.has_usual_exchanges {
        true => position.piece_at(mv.to()).map_or(0, |victim| evaluator.value(victim)),
        false => gain_of_any_move(position, evaluator, mv),
    }
}

#[inline(never)]
fn gain_of_any_move(position: &Position, evaluator: &Evaluator, mv: Move) -> i32 {
    let captured = match position.captured_by(mv) {
        None => 0,
        Some(victim) if position.rules().traits.has_usual_exchanges => evaluator.value(victim),
        Some(_) => balance_of_losses(position, evaluator, mv),
    };
    let promoted = mv.promotion().map(|kind| Piece::new(position.side_to_move(), kind));
    captured + promoted.map_or(0, |piece| evaluator.value(piece) - PAWN)
}

const PAWN: i32 = 100;
/// The worth of a piece whose loss loses the game.
const VITAL: i32 = 5000;

/// The most that `mv` can be expected to add to the evaluation at once.
#[inline(always)]
pub(super) fn best_case(position: &Position, evaluator: &Evaluator, mv: Move) -> i32 {
    immediate_gain(position, evaluator, mv) << u8::from(position.rules().captures_go_to_hand())
}

/// What a capture takes off the board from the enemy, less what it takes from the mover.
#[cold]
#[inline(never)]
fn balance_of_losses(position: &Position, evaluator: &Evaluator, mv: Move) -> i32 {
    let mut balance = 0;
    position.change_of(mv).for_each_lost(|piece, _| {
        let value = if position.is_vital(piece) { VITAL } else { evaluator.value(piece) };
        balance += if piece.color() == position.side_to_move() { -value } else { value };
    });
    balance.clamp(-VITAL, VITAL)
}

/// The worth of `mv` in a game where no series of captures is freely played out on one square.
#[cold]
#[inline(never)]
fn worth_without_exchanges(position: &Position, evaluator: &Evaluator, mv: Move) -> Option<i32> {
    let (captures, them) = (&position.rules().captures, !position.side_to_move());
    if captures.are_forced {
        return Some(i32::MAX);
    }
    if position.rules().has_duck() {
        // The duck shuts out one taker that comes from afar.
        let blockers = position.blockers::<4>() & !position.walls() & !Bits::of(mv.from());
        let takers = position.attackers(mv.to(), them, blockers);
        if takers.count() == 1 && lines::between::<4>(takers.lowest(), mv.to()).any() {
            return Some(immediate_gain(position, evaluator, mv));
        }
    }
    if let Some(push) =
        position.push_of(mv).filter(|push| position.capture_square(mv) == Some(push.to))
        && position.is_noisy(mv)
    {
        // It is the slung piece that can be retaken, if it is the mover's.
        let blockers = position.blockers::<4>() & !Bits::of(push.from);
        let is_lost =
            push.piece.color() != them && position.attackers(push.to, them, blockers).any();
        return Some(
            immediate_gain(position, evaluator, mv)
                - evaluator.value(push.piece) * i32::from(is_lost),
        );
    }
    captures.explode.then(|| match position.is_noisy(mv) {
        true => immediate_gain(position, evaluator, mv),
        // The piece may be taken at the cost of the taker.
        false => {
            let blockers = position.blockers::<4>() & !Bits::of(mv.from());
            let takers =
                position.attackers(mv.to(), them, blockers) & !Bits::of(position.king(them));
            let taker = cheapest(position, evaluator, takers, them);
            taker.map_or(0, |(_, value)| (value - evaluator.value(position.mover(mv))).min(0))
        }
    })
}

/// Whether `mv` wins at least `threshold`. Pins are ignored.
#[inline(always)]
pub(super) fn wins_at_least<const N: usize>(
    position: &Position,
    evaluator: &Evaluator,
    mv: Move,
    threshold: i32,
) -> bool {
    if !position.rules().traits.has_usual_exchanges
        && let Some(worth) = worth_without_exchanges(position, evaluator, mv)
    {
        return worth >= threshold;
    }
    let (us, to) = (position.side_to_move(), mv.to());
    let mut balance = immediate_gain(position, evaluator, mv) - threshold;
    if balance < 0 || mv.is_castling() {
        return balance >= 0;
    }
    let promoted = mv.promotion().filter(|_| !mv.is_push()).map(|kind| Piece::new(us, kind));
    balance -= evaluator.value(promoted.unwrap_or(position.mover(mv)));
    if balance >= 0 {
        return true;
    }

    let mut blockers = position.blockers::<N>() ^ Bits::of(mv.from());
    if !mv.is_plain() {
        let gone = position.push_of(mv).map(|push| push.from).or(position.capture_square(mv));
        blockers &= !Bits::of(gone.unwrap_or(to));
    }
    // They stay in the way of others, but take no part.
    let idle = match position.rules().traits.has_usual_exchanges {
        true => Bits::EMPTY,
        false => position.idle_attackers::<N>(to, position.mover(mv)),
    };
    let mut attackers = position.non_sliding_attackers(to, !us, blockers);
    let (rook_like, bishop_like) = position.sliders();
    let in_line = lines::straight_lines(to) & rook_like | lines::diagonal_lines(to) & bishop_like;
    let enemies = blockers & position.colored(!us) & !idle;
    if ((attackers | in_line) & enemies).is_empty() {
        return true;
    }
    attackers |= sliding_attackers(position, to, blockers);
    if (attackers & enemies).is_empty() {
        return true;
    }
    attackers |= position.non_sliding_attackers(to, us, blockers);

    // `side` is to capture, and loses the exchange if it cannot.
    let mut side = !us;
    while let Some((from, value)) =
        cheapest(position, evaluator, attackers & blockers & !idle, side)
    {
        blockers ^= Bits::of(from);
        if (in_line & blockers & !attackers).any() {
            attackers |= sliding_attackers(position, to, blockers);
        }
        if from == position.king(side) && (attackers & blockers & position.colored(!side)).any() {
            break;
        }
        side = !side;
        balance = -balance - 1 - value;
        if balance >= 0 {
            break;
        }
    }
    side != us
}

#[inline(always)]
fn sliding_attackers<const N: usize>(
    position: &Position,
    to: Square,
    blockers: Bits<N>,
) -> Bits<N> {
    let (rook_like, bishop_like) = position.sliders();
    lines::straight_view(to, blockers) & rook_like
        | lines::diagonal_view(to, blockers) & bishop_like
}

/// The square and value of `side`'s least valuable attacker. The king comes last.
#[inline(always)]
fn cheapest<const N: usize>(
    position: &Position,
    evaluator: &Evaluator,
    attackers: Bits<N>,
    side: Color,
) -> Option<(Square, i32)> {
    let (mut cheapest, mut lowest) = (None, i32::MAX);
    for from in attackers & position.colored(side) {
        let value = evaluator.value(position.piece_on(from));
        let rank = if from == position.king(side) { i32::MAX - 1 } else { value };
        if rank < lowest {
            (cheapest, lowest) = (Some((from, value)), rank);
        }
    }
    cheapest
}

/// Whether a move that may give no check and capture nothing is still to be looked at closely.
#[inline(always)]
pub(super) fn is_tactical<const N: usize>(
    position: &Position,
    evaluator: &Evaluator,
    mv: Move,
) -> bool {
    let traits = &position.rules().traits;
    !mv.is_plain() && mv.is_push() && is_tactical_push::<N>(position, evaluator, mv)
        || traits.general
            && (position.enters_goal(mv)
                || traits.has_vital_pieces && position.threatens_vital_piece::<N>(mv))
}

/// Whether the push `mv` gives check, leaves an enemy piece hanging, or brings a friendly pawn
/// to the brink of promotion.
#[inline(never)]
fn is_tactical_push<const N: usize>(position: &Position, evaluator: &Evaluator, mv: Move) -> bool {
    let (Some(push), us) = (position.push_of(mv), position.side_to_move()) else { return false };
    if push.piece.color() == us {
        let zone = &position.rules().promotion.zone[us.index()];
        return push.to.offset((0, us.forward())).is_some_and(|next| zone.contains(next));
    }
    let blockers =
        position.blockers::<N>() & !Bits::of(mv.from()) & !Bits::of(push.from) | Bits::of(mv.to());
    let attackers = position.attackers(push.to, us, blockers);
    cheapest(position, evaluator, attackers, us).is_some_and(|(from, value)| {
        push.from == position.king(!us)
            || value < evaluator.value(push.becomes) && from != position.king(us)
            || (position.attackers(push.to, !us, blockers) & !Bits::of(push.from)).is_empty()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Weights;
    use crate::variant::Variant;

    fn judge(
        name: &str,
        fen: &str,
        mv: &str,
        test: fn(&Position, &Evaluator, Move) -> bool,
    ) -> bool {
        let variant = Variant::built_in(name).unwrap();
        let position = Position::from_fen(&variant, fen).unwrap();
        test(
            &position,
            &Evaluator::new(&variant, Weights::default()),
            position.parse_move(mv).unwrap(),
        )
    }

    #[test]
    fn exchanges_count_guards_and_pieces_behind_pieces() {
        for (fen, wins) in [
            ("4k3/8/8/3p4/8/8/3R4/4K3 w", true),
            ("3rk3/8/8/3p4/8/8/3R4/4K3 w", false),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", true),
            ("8/8/4k3/3p4/8/8/3R4/4K3 w", false),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w", true),
        ] {
            assert_eq!(
                judge("chess", fen, "Rxd5", |p, e, mv| wins_at_least::<2>(p, e, mv, 1)),
                wins,
                "{fen}"
            );
        }
    }

    #[test]
    fn a_threat_to_win_by_a_capture_is_tactical() {
        for (name, fen, mv, tactical) in [
            ("threekings", "kkk5/8/8/8/8/8/7R/KKK5 w", "h2h8", true),
            ("threekings", "kkk5/8/8/8/8/8/7R/KKK5 w", "h2h7", false),
            ("nocheckatomic", "k7/1p6/8/8/8/8/7R/K7 w", "h2h7", true),
            ("nocheckatomic", "k7/2p5/8/8/8/8/7R/K7 w", "h2h7", false),
            ("kinglet", "k7/1p6/8/8/8/8/P6R/K7 w", "h2h7", true),
            ("kinglet", "k7/pp6/8/8/8/8/P6R/K7 w", "h2h7", false),
        ] {
            assert_eq!(judge(name, fen, mv, is_tactical::<2>), tactical, "{name} {fen}");
        }
    }

    #[test]
    fn a_push_is_tactical_if_it_checks_or_leaves_a_piece_hanging() {
        for (fen, tactical) in [
            ("1R8/*8*/*8*/*2k5*/*8*/*8*/*8*/3S1K4 w", true),
            ("1R8/*8*/*6k1*/*2n5*/*8*/*8*/*8*/3S1K4 w", true),
            ("10/*8*/*6k1*/*2n5*/*8*/*8*/*8*/3S1K4 w", false),
        ] {
            assert_eq!(judge("stheno", fen, "d1d2", is_tactical_push::<2>), tactical, "{fen}");
        }
    }
}
