//! How a game is drawn, or decided in place of a draw, in words.

use std::cmp::Reverse;

use super::endings::{stalemate, verdict};
use super::phrases::{a, listed, name, names};
use gorgon_core::board::KindSet;
use gorgon_core::order::OrderBy;
use gorgon_core::variant::{Counting, CountingRule, Fate, Form, Passing, Rules};

pub(super) fn in_words(rules: &Rules) -> Vec<String> {
    // A limit that is switched off is beyond any game's length.
    let limit = |count: u32| Some(count).filter(|&count| count < 1 << 20);
    let endings = &rules.endings;
    let when = |condition: bool, words: &str| condition.then(|| words.to_owned());
    let progress = match rules.drops.as_ref().is_some_and(|drops| drops.are_moves) {
        true => "capture, drop",
        false => "capture",
    };
    let pawns = if rules.pieces.iter().any(|piece| piece.pawn) { " or pawn move" } else { "" };
    let dearth = if rules.traits.only_mate_wins { "for a mate" } else { "for a win" };
    let can_die = endings.goal.is_none() && endings.draw_winner.is_none() && rules.walls.is_none();
    let ways = [
        when(
            endings.stalemate == Fate::Draw,
            &format!("when the side to move {}", stalemate(rules)),
        ),
        (limit(rules.repetition_limit).filter(|_| endings.repetition == Fate::Draw))
            .map(|times| format!("when a position occurs {times} times")),
        limit(rules.clock_limit)
            .map(|plies| format!("after {} moves each with no {progress}{pawns}", plies / 2)),
        when(!rules.passing.contains(&Passing::Never), "after two passes in a row"),
        when(rules.royalty.has_bikjang, "when a side passes while the kings face each other"),
        when(endings.counting.is_some(), "when the count passes its limit"),
        when(can_die, &format!("when too few pieces are left {dearth}")),
    ];
    let mut ways: Vec<String> = ways.into_iter().flatten().collect();
    if let [_, .., last] = &mut ways[..] {
        last.insert_str(0, "and ");
    }
    let ways = ways.join("; ");
    let mut sentences = match endings.draw_winner {
        _ if ways.is_empty() => Vec::new(),
        None => vec![format!("The game is drawn {ways}.")],
        Some(fate) => vec![format!("The game ends {ways}."), format!("Then {}.", verdict(fate))],
    };
    sentences.extend(points(rules));
    sentences
}

fn points(rules: &Rules) -> Option<String> {
    let counted = rules.pieces.iter().filter(|p| p.form == Form::Unpromoted && p.points > 0);
    let mut pieces = Vec::from_iter(counted);
    pieces.order_by(|piece| Reverse(piece.points));
    let each = pieces.iter().map(|p| format!("{} for {}", p.points, a(&name(rules, p.kind))));
    let bonus = match rules.endings.black_half_points {
        0 => String::new(),
        halves => format!(" Black gets {} more.", f64::from(halves) / 2.0),
    };
    (!pieces.is_empty()).then(|| format!("The points are {}.{bonus}", listed(each, "and")))
}

pub(super) fn counting(rules: &Rules) -> Vec<String> {
    let Some(Counting { rule, limits }) = &rules.endings.counting else { return Vec::new() };
    let rows = limits.iter().filter(|row| !row.0.is_empty()).map(|&(kinds, count, moves)| {
        match (kinds, count) {
            (KindSet::ALL, _) => format!("{moves} against anything less"),
            (_, 1) => format!("{moves} against {}", a(&names(rules, kinds))),
            _ => format!("{moves} against {count} {}s", names(rules, kinds)),
        }
    });
    let (start, otherwise) = match rule {
        CountingRule::Makruk => (
            "the number of pieces on the board",
            Some("With no pawn left and no bare king, the count is to 64."),
        ),
        CountingRule::Cambodian => (
            "the number of pieces on the board",
            Some("A side with two or three pieces left counts to 63."),
        ),
        CountingRule::Asean => ("zero", None),
    };
    let bare = format!(
        "Once no pawn is left, a bare king counts its moves from {start}. The limit is {}.",
        listed(rows, "and")
    );
    [bare].into_iter().chain(otherwise.map(str::to_owned)).collect()
}
