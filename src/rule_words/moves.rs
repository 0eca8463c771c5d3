//! How a piece moves, in words.

use std::collections::BTreeMap;

use super::displacement;
use super::phrases::{a, holding, listed, name, names, region, zones};
use gorgon_core::board::Color;
use gorgon_core::order::OrderBy;
use gorgon_core::variant::betza::{Path, Step, UNLIMITED};
use gorgon_core::variant::{PieceRules, Rules};

/// Steps that differ only in direction. Those along a line are alike if they are equally long.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Manner {
    first_move: bool,
    /// Whether it cannot capture, and whether it can only capture.
    limits: (bool, bool),
    /// The long leg and, for a bent leap, the short one.
    legs: (u8, Option<u8>),
    range: u8,
    blockable: bool,
    /// A bent rider's first leap is given by its short leg and its long one.
    path: Path,
}

impl Manner {
    fn of(step: &Step) -> Self {
        let short = step.vector.0.unsigned_abs().min(step.vector.1.unsigned_abs());
        Self {
            first_move: step.first_move,
            limits: (!step.capture, !step.quiet),
            legs: (step.length(), (!step.is_on_a_line()).then_some(short)),
            range: step.range,
            blockable: step.blockable,
            path: match step.path {
                Path::Bent((files, ranks)) => {
                    Path::Bent((files.abs().min(ranks.abs()), files.abs().max(ranks.abs())))
                }
                path => path,
            },
        }
    }
}

/// The directions of each manner of step, in the order of their telling.
fn grouped(steps: &[Step]) -> Vec<(Manner, Vec<(i8, i8)>)> {
    let mut groups: BTreeMap<Manner, Vec<(i8, i8)>> = BTreeMap::new();
    for step in steps {
        groups.entry(Manner::of(step)).or_default().push(step.vector);
    }
    let mut groups = Vec::from_iter(groups);
    groups.order_by(|(manner, _)| (manner.first_move, manner.limits.1, manner.path));
    groups
}

/// How a piece moves, and all else that holds for its kind alone.
pub(crate) fn of_piece(rules: &Rules, piece: &PieceRules) -> Vec<String> {
    let mut sentences: Vec<String> = (grouped(&piece.steps).iter().enumerate())
        .map(|(index, (manner, vectors))| {
            let opening = match piece.first_moves.as_ref().filter(|_| manner.first_move) {
                Some(first) if first.needs_unmoved => "On its first move it also".to_owned(),
                Some(first) if first.zone == [rules.squares; 2] => "It also".to_owned(),
                Some(first) if rules.river_bank(Color::Black) == Some(first.zone[0]) => {
                    "Once across the river, it also".to_owned()
                }
                Some(first) => {
                    let zone = region(rules, first.zone[Color::White.index()]);
                    format!("While {zone}, counted from its own side, it also")
                }
                None if index > 0 && !manner.limits.1 => "It also".to_owned(),
                None => "It".to_owned(),
            };
            format!("{opening} {}.", phrase(manner, vectors, piece.can_capture()))
        })
        .collect();
    if piece.triple_zone.iter().any(|zone| zone.any()) {
        let place = zones(rules, piece.triple_zone).unwrap_or_else(|| "on the board".to_owned());
        sentences.push(format!(
            "While {place}, it also moves three squares forward over empty squares, without capturing."
        ));
    }
    sentences.extend(grouped(&piece.palace_steps).iter().map(|(manner, vectors)| {
        let phrase = phrase(manner, vectors, piece.can_capture());
        format!("Along the diagonals of a palace it also {phrase}.")
    }));
    if sentences.is_empty() {
        sentences.push("It cannot move.".to_owned());
    } else if !rules.pieces.iter().any(|any| any.can_capture() || any.slings()) {
        sentences.push("It never captures.".to_owned());
    } else if !piece.can_capture() && !piece.slings() {
        sentences.push("It never captures or gives check, but it can be captured.".to_owned());
    }
    sentences.extend(piece.paralysis.iter().map(|paralysis| {
        let ways = grouped(&paralysis.steps).into_iter().map(|(manner, all)| way(&manner, &all));
        format!(
            "Its gaze reaches {}. An enemy in it is paralysed, and cannot move, castle, capture \
             or give check.",
            listed(ways, "and")
        )
    }));
    sentences.extend(displacement::in_words(rules, piece));
    sentences.extend(terms(rules, piece));
    sentences
}

/// Where a piece may go, and what promotion means to it.
fn terms(rules: &Rules, piece: &PieceRules) -> Vec<String> {
    let terms = &rules.promotion.terms[piece.kind.index()];
    let first = piece.first_moves.as_ref();
    let is_wary = first.is_some_and(|first| first.needs_safety);
    let mut sentences = holding([
        (is_wary, "That first move cannot be made in check, or over attacked squares."),
        (
            !is_wary && first.is_some_and(|first| !first.in_check),
            "That first move cannot be made in check.",
        ),
        (
            !piece.pawn && terms.resting != [rules.squares; 2],
            "It may not arrive, unpromoted, where it could never move again.",
        ),
    ]);
    sentences.extend(first.filter(|first| !first.lost_to.is_empty()).map(|first| {
        let enemy = names(rules, first.lost_to);
        format!("It loses that move once an enemy {enemy} moves onto its rank or file.")
    }));
    sentences.extend(zones(rules, piece.zone).map(|place| format!("It must stay {place}.")));
    sentences
        .extend(zones(rules, terms.zone).map(|place| format!("A pawn becomes one only {place}.")));
    sentences
        .extend(terms.limit.map(|most| format!("No pawn becomes one while its side has {most}.")));
    sentences.extend(piece.turns_into.map(|turned| {
        let (verb, model) =
            (if terms.must_turn { "must" } else { "may" }, rules.piece(turned).model);
        format!(
            "It {verb} promote to +{}, which moves as {}.",
            piece.letter,
            a(&name(rules, model))
        )
    }));
    sentences
}

fn phrase(manner: &Manner, vectors: &[(i8, i8)], can_capture: bool) -> String {
    let leaps = manner.legs.0 > 1 && !manner.blockable;
    let verb = match (manner.limits.1, leaps) {
        (true, true) => "captures by a leap of",
        (true, false) => "captures",
        (false, true) => "leaps",
        (false, false) => "moves",
    };
    let mode = if manner.limits.0 && can_capture { ", without capturing" } else { "" };
    format!("{verb} {}{mode}", way(manner, vectors))
}

fn way(manner: &Manner, vectors: &[(i8, i8)]) -> String {
    let (long, short) = manner.legs;
    let way = match (short, manner.range) {
        (Some(short), _) => bent(long, short, vectors),
        (None, UNLIMITED) if long == 1 => format!("any distance {}", directions(vectors)),
        (None, 2) if long == 1 => format!("one or two squares {}", directions(vectors)),
        (None, 3..) if long == 1 => {
            format!("up to {} {}", squares(manner.range), directions(vectors))
        }
        (None, _) => format!("{} {}", squares(long), directions(vectors)),
    };
    let repeats = match manner.range {
        _ if long == 1 || manner.range == 1 => String::new(),
        UNLIMITED => ", and may go on by such leaps in a line".to_owned(),
        times => format!(", up to {} times in a line", number(times)),
    };
    let path = match manner.path {
        Path::Hop => " over exactly one piece",
        Path::Grasshop => " to the square just beyond the first piece",
        _ if manner.blockable && short.is_some() => {
            ", unless it is blocked on its way, straight first"
        }
        _ if manner.blockable => " over empty squares",
        _ => "",
    };
    let Path::Bent((short, long)) = manner.path else {
        return format!("{way}{path}{repeats}");
    };
    let (short, long) = (short.unsigned_abs(), long.unsigned_abs());
    let leap = match short {
        0 => format!("{} straight", squares(long)),
        _ if short == long => format!("{} diagonally", squares(long)),
        _ => format!("{} straight and {} to the side", squares(long), number(short)),
    };
    format!("by a bent path: {leap}, and if that is empty goes on outwards, {way}{repeats}")
}

fn number(count: u8) -> String {
    let words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(usize::from(count)).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn squares(count: u8) -> String {
    format!("{} square{}", number(count), if count == 1 { "" } else { "s" })
}

fn bent(long: u8, short: u8, vectors: &[(i8, i8)]) -> String {
    let is_forward =
        vectors.len() == 2 && vectors.iter().all(|v| v.1.unsigned_abs() == long && v.1 > 0);
    let (long, short) = (squares(long), number(short));
    match vectors.len() {
        8 => format!("{long} in a straight line and {short} to the side"),
        _ if is_forward => format!("{long} forward and {short} to the side"),
        _ => format!("{long} in a straight line and {short} to the side, as pictured"),
    }
}

/// Names the directions of steps along lines, with as few words as will do.
fn directions(vectors: &[(i8, i8)]) -> String {
    const NAMES: [(&str, &[(i8, i8)]); 14] = [
        (
            "in any direction",
            &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)],
        ),
        ("along a rank or file", &[(0, 1), (0, -1), (1, 0), (-1, 0)]),
        ("forward", &[(0, 1)]),
        ("backward", &[(0, -1)]),
        ("sideways", &[(1, 0), (-1, 0)]),
        ("to the right", &[(1, 0)]),
        ("to the left", &[(-1, 0)]),
        ("diagonally", &[(1, 1), (-1, 1), (1, -1), (-1, -1)]),
        ("diagonally forward", &[(1, 1), (-1, 1)]),
        ("diagonally backward", &[(1, -1), (-1, -1)]),
        ("forward to the right", &[(1, 1)]),
        ("forward to the left", &[(-1, 1)]),
        ("backward to the right", &[(1, -1)]),
        ("backward to the left", &[(-1, -1)]),
    ];
    let mut unnamed: Vec<_> = vectors.iter().map(|v| (v.0.signum(), v.1.signum())).collect();
    let mut words = Vec::new();
    for (name, members) in NAMES {
        if members.iter().all(|member| unnamed.contains(member)) {
            unnamed.retain(|direction| !members.contains(direction));
            words.push(name.to_owned());
        }
    }
    listed(words, "or")
}

#[cfg(test)]
mod tests {
    use super::*;
    use gorgon_core::variant::Variant;

    fn words(variant: &str, settings: &str, letter: char) -> String {
        let variant = Variant::built_in(variant).unwrap().with_rules(settings).unwrap();
        let rules = variant.rules();
        of_piece(rules, rules.piece(rules.kind_of(letter).unwrap())).join(" ")
    }

    #[test]
    fn moves_are_told_in_plain_words() {
        for (moves, told) in [
            ("Q", "It moves any distance in any direction."),
            ("R4", "It moves up to four squares along a rank or file."),
            ("fsW", "It moves one square forward or sideways."),
            ("A", "It leaps two squares diagonally."),
            ("", "It cannot move."),
            (
                "BNN",
                "It moves any distance diagonally. It also leaps two squares in a straight line \
                 and one to the side, and may go on by such leaps in a line.",
            ),
        ] {
            assert_eq!(words("chess", &format!("pieces.Q.moves={moves}"), 'Q'), told);
        }
        assert_eq!(
            words("chess", "", 'P'),
            "It moves one square forward, without capturing. It captures one square diagonally \
             forward. On its first move it also moves two squares forward over empty squares, \
             without capturing."
        );
        assert!(
            words("star", "", 'N').ends_with("leaps three squares forward and one to the side.")
        );
    }
}
