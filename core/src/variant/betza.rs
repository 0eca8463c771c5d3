//! Betza notation, which says how a piece moves: `N`, `mQ2`, `fmWfceFifmnD`, `mRcpR`, `[F?R]`.

use crate::board::MAX_SIDE;

/// As many repeats as any board has room for.
pub const UNLIMITED: u8 = MAX_SIDE - 1;

const MAX_LENGTH: usize = 200;

/// How a piece gets to where its step takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    Direct,
    /// Over exactly one piece, as the cannon captures.
    Hop,
    /// To the square just beyond the first piece.
    Grasshop,
    /// By this leap to an empty square, and by the step from there.
    Bent((i8, i8)),
}

/// One direction of movement, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Files to the right and ranks forward.
    pub vector: (i8, i8),
    /// How often the step may be repeated over empty squares.
    pub range: u8,
    pub quiet: bool,
    pub capture: bool,
    pub en_passant: bool,
    pub first_move: bool,
    /// A leap that needs the squares on its way to be empty.
    pub blockable: bool,
    pub path: Path,
}

impl Step {
    /// Whether it goes along a rank, file or diagonal.
    pub fn is_on_a_line(&self) -> bool {
        let (files, ranks) = self.vector;
        files == 0 || ranks == 0 || files.abs() == ranks.abs()
    }

    pub(crate) fn is_leap(&self) -> bool {
        self.path == Path::Direct && self.range == 1 && !self.blockable
    }

    /// Whether the same step backwards passes over other squares, or treats them otherwise.
    pub(crate) fn is_one_way(&self) -> bool {
        self.path != Path::Direct || self.blockable && !self.is_on_a_line()
    }

    pub fn length(&self) -> u8 {
        self.vector.0.unsigned_abs().max(self.vector.1.unsigned_abs())
    }
}

/// One capital with what stands around it, such as `mfW3`.
pub(super) struct Term<'a> {
    pub(super) modifiers: &'a str,
    /// The capital, or an opening bracket.
    pub(super) atom: char,
    /// The rest of the bracket, and the repeated capital or the number that makes it a rider.
    pub(super) suffix: &'a str,
}

/// Reads a piece's moves. The empty string is a piece that cannot move.
pub fn parse(text: &str) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    for term in terms(text)? {
        for step in if term.atom == '[' { bent_steps(&term)? } else { steps_of(&term)? } {
            if !steps.contains(&step) {
                steps.push(step);
            }
        }
    }
    Ok(steps)
}

fn steps_of(term: &Term<'_>) -> Result<Vec<Step>, String> {
    let (leaps, range, suffix) = match term.suffix.split_once(')') {
        Some((sides, suffix)) if term.atom == '(' => (vec![numbered_leap(sides)?], 1, suffix),
        _ => atom_leaps(term.atom).map(|(leaps, range)| (leaps.to_vec(), range, term.suffix))?,
    };
    let range = match suffix.trim_start_matches(term.atom) {
        _ if suffix.is_empty() => range,
        digits => digits.parse().ok().filter(|n| (1..UNLIMITED).contains(n)).unwrap_or(UNLIMITED),
    };
    let mut steps = Vec::new();
    for leap in leaps {
        // A long ride is cut to the largest board, so that its vectors stay small.
        let room = if leap.1 > 3 { UNLIMITED / leap.1 as u8 } else { UNLIMITED };
        add_steps(&mut steps, term.modifiers, leap, range.min(room))?;
    }
    Ok(steps)
}

/// The inside of `(4,1)`.
fn numbered_leap(sides: &str) -> Result<(i8, i8), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|n| (0..MAX_SIDE as i8).contains(n));
    (sides.split_once(',').and_then(|(a, b)| side(a).zip(side(b))))
        .map(|(a, b): (i8, i8)| (a.min(b), a.max(b)))
        .filter(|leap| leap.1 > 0)
        .ok_or_else(|| format!("({sides}) is not a leap such as (4,1), of up to {UNLIMITED}"))
}

/// A bent rider: a leap, and then a move in the directions nearest to the leap's.
fn bent_steps(term: &Term<'_>) -> Result<Vec<Step>, String> {
    let inside = term.suffix.trim_end_matches(']');
    let legs = inside.replace(['?', '-'], " ");
    let refusal = || format!("[{inside}] is not a leap and a second move, such as [F?R]");
    let [leap, onward] = &terms(&legs)?[..] else { return Err(refusal()) };
    let modifiers = &term.modifiers.replace('t', "");
    let (leaps, onwards) = (steps_of(&Term { modifiers, ..*leap })?, steps_of(onward)?);
    if !leap.modifiers.is_empty() || !onward.modifiers.is_empty() {
        return Err(format!(
            "a bent rider's modifiers stand before the bracket, not in [{inside}]"
        ));
    }
    if !leaps.iter().all(Step::is_leap) {
        return Err(refusal());
    }
    let mut steps = if inside.contains('-') { Vec::new() } else { leaps.clone() };
    for leap in leaps {
        let alignment = |step: &Step| {
            let [a, b, x, y] =
                [leap.vector.0, leap.vector.1, step.vector.0, step.vector.1].map(i32::from);
            let product = a * x + b * y;
            1000 * product * product.abs() / (x * x + y * y)
        };
        let nearest = onwards.iter().map(alignment).max();
        steps.extend(onwards.iter().filter(|step| Some(alignment(step)) == nearest).map(|step| {
            Step { vector: step.vector, range: step.range, path: Path::Bent(leap.vector), ..leap }
        }));
    }
    Ok(steps)
}

pub(super) fn terms(text: &str) -> Result<Vec<Term<'_>>, String> {
    if text.len() > MAX_LENGTH {
        return Err(format!("the moves are longer than {MAX_LENGTH} characters"));
    }
    let mut terms = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (modifiers, tail) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
        let Some(atom) = tail.chars().next() else {
            return Err(format!("\"{modifiers}\" is not followed by a capital such as W or N"));
        };
        let closed_by = |end| tail.find(end).ok_or(format!("{atom} is not closed by {end}"));
        let head = match atom {
            '(' => closed_by(')')?,
            '[' => closed_by(']')?,
            _ => usize::from(atom_leaps(atom)?.1 == 1 && tail[1..].starts_with(atom)),
        };
        let tail = &tail[1..];
        let digits = tail.bytes().skip(head).take_while(u8::is_ascii_digit).count();
        if atom == '[' && digits > 0 {
            return Err("a bent rider's range stands inside the bracket".to_owned());
        }
        let (suffix, tail) = tail.split_at(head + digits);
        terms.push(Term { modifiers, atom, suffix });
        rest = tail.trim_start();
    }
    Ok(terms)
}

type Leaps = &'static [(i8, i8)];

fn atom_leaps(atom: char) -> Result<(Leaps, u8), String> {
    Ok(match atom {
        'W' => (&[(0, 1)], 1),
        'F' => (&[(1, 1)], 1),
        'D' => (&[(0, 2)], 1),
        'N' => (&[(1, 2)], 1),
        'A' => (&[(2, 2)], 1),
        'H' => (&[(0, 3)], 1),
        'C' | 'L' => (&[(1, 3)], 1),
        'Z' | 'J' => (&[(2, 3)], 1),
        'G' => (&[(3, 3)], 1),
        'K' => (&[(0, 1), (1, 1)], 1),
        'R' => (&[(0, 1)], UNLIMITED),
        'B' => (&[(1, 1)], UNLIMITED),
        'Q' => (&[(0, 1), (1, 1)], UNLIMITED),
        _ => return Err(format!("{atom:?} is not one of the moves W F D N A H C Z G K R B Q")),
    })
}

fn add_steps(
    steps: &mut Vec<Step>,
    modifiers: &str,
    (short, long): (i8, i8),
    range: u8,
) -> Result<(), String> {
    if let Some(unknown) = modifiers.chars().find(|&c| !"mceinpgfblrsvh".contains(c)) {
        return Err(format!("the modifier '{unknown}' is not supported"));
    }
    let has = |modifier| modifiers.contains(modifier);
    let any_mode = has('m') || has('c');
    if has('e') && !has('c') {
        return Err("en passant ('e') is supported only beside a capture ('c')".to_owned());
    }
    let template = Step {
        vector: (short, long),
        range,
        quiet: has('m') || !any_mode,
        capture: has('c') || !any_mode,
        en_passant: has('e'),
        first_move: has('i'),
        blockable: has('n') && long > 1,
        path: match (has('p'), has('g')) {
            (true, true) => return Err("a move is a hop ('p') or a grasshop ('g')".to_owned()),
            (true, _) => Path::Hop,
            (_, true) => Path::Grasshop,
            _ => Path::Direct,
        },
    };
    if template.path != Path::Direct && range == 1 {
        return Err("only a rider such as R or NN can hop ('p', 'g')".to_owned());
    }
    if template.blockable && range > 1 {
        return Err("blockable riders ('n' with a range) are not supported".to_owned());
    }
    let directions = direction_pairs(modifiers, short == 0)?;
    for (files, ranks) in [(short, long), (long, short)] {
        for vector in [(files, ranks), (-files, ranks), (files, -ranks), (-files, -ranks)] {
            let wanted = directions.is_empty() || directions.iter().any(|&d| selects(d, vector));
            let step = Step { vector, ..template };
            if wanted && !steps.contains(&step) {
                steps.push(step);
            }
        }
    }
    Ok(())
}

/// Groups direction letters that stand side by side: `fs` and `fh` are one direction each, and a
/// lone `f` means `ff`.
pub(super) fn direction_pairs(
    modifiers: &str,
    orthogonal: bool,
) -> Result<Vec<(char, char)>, String> {
    let is_direction = |letter| "fblrsvh".contains(letter);
    let is_vertical = |letter| "fbv".contains(letter);
    let mut letters = modifiers.chars().peekable();
    let mut pairs = Vec::new();
    while let Some(first) = letters.find(|&letter| is_direction(letter)) {
        let second = letters.next_if(|&next| match first {
            'h' => !orthogonal && "lr".contains(next),
            _ if next == first || next == 'h' => true,
            _ => !orthogonal && is_direction(next) && is_vertical(first) != is_vertical(next),
        });
        if first == 'h' && second.is_none() {
            return Err("'h' stands after f, b, l or r, or before l or r on a bent leap".to_owned());
        }
        pairs.push((first, second.unwrap_or(first)));
    }
    Ok(pairs)
}

/// The first letter picks a half of the board, the second the way the longer leg points.
fn selects((half, main): (char, char), (files, ranks): (i8, i8)) -> bool {
    if half == 'h' {
        // Chiral moves: the long leg, then a turn to the right or to the left.
        let rightward = files.signum() * ranks.signum() * (ranks.abs() - files.abs());
        return if main == 'r' { rightward >= 0 } else { rightward <= 0 };
    }
    let progress = |letter| match letter {
        'f' => ranks,
        'b' => -ranks,
        'v' => ranks.abs(),
        'r' => files,
        'l' => -files,
        _ => files.abs(),
    };
    progress(half) > 0 && (main == 'h' || progress(main) == files.abs().max(ranks.abs()))
}

/// Whether `steps` go to the same squares in the same modes as the notation `pattern`.
pub fn moves_like(steps: &[Step], pattern: &str) -> bool {
    let modes = |steps: &[Step]| {
        let mut modes: Vec<_> = (steps.iter())
            .flat_map(|s| [(s, s.quiet, false), (s, s.capture, true)])
            .filter(|&(_, present, _)| present)
            .map(|(s, _, capture)| (s.vector, s.range, s.first_move, s.blockable, s.path, capture))
            .collect();
        modes.sort_unstable();
        modes.dedup();
        modes
    };
    parse(pattern).is_ok_and(|pattern| modes(&pattern) == modes(steps))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vectors(text: &str) -> Vec<(i8, i8)> {
        let mut vectors: Vec<_> = parse(text).unwrap().iter().map(|step| step.vector).collect();
        vectors.sort_unstable();
        vectors
    }

    #[test]
    fn directions_pick_the_usual_squares() {
        assert_eq!(vectors("fC"), [(-1, 3), (1, 3)]);
        assert_eq!(vectors("fsN"), [(-2, 1), (2, 1)]);
        assert_eq!(vectors("fhN"), [(-2, 1), (-1, 2), (1, 2), (2, 1)]);
        assert_eq!(vectors("hrN"), [(-2, 1), (-1, -2), (1, 2), (2, -1)]);
        assert_eq!(vectors("rfN"), [(1, 2)]);
        assert_eq!(vectors("fsW"), [(-1, 0), (0, 1), (1, 0)]);
        assert_eq!(vectors("flF"), [(-1, 1)]);
        assert_eq!(vectors("bF"), [(-1, -1), (1, -1)]);
    }

    #[test]
    fn a_leap_may_be_given_by_numbers() {
        assert!(moves_like(&parse("(2,1)0 m(0,3)").unwrap(), "NNmH"));
        assert_eq!(vectors("f(1,4)"), [(-1, 4), (1, 4)]);
    }

    #[test]
    fn a_bent_rider_turns_as_little_as_it_can() {
        assert_eq!(vectors("fr[F-R]"), [(0, 1), (1, 0)]);
        assert_eq!(vectors("f[W?B]"), [(-1, 1), (0, 1), (1, 1)]);
        assert_eq!(vectors("rf[N-B]"), [(1, 1)]);
        assert_eq!(parse("t[FR]"), parse("[F?R]"));
    }

    #[test]
    fn ranges_come_from_doubling_or_a_number() {
        for (text, range) in [("N", 1), ("NN", UNLIMITED), ("N0", UNLIMITED), ("Q2", 2), ("R", 15)]
        {
            assert!(parse(text).unwrap().iter().all(|step| step.range == range), "{text}");
        }
        assert!(moves_like(&parse("WWFF").unwrap(), "mQcQ"));
    }

    #[test]
    fn what_is_not_supported_is_refused_by_name() {
        for (text, cause) in [
            ("jD", "'j'"),
            ("pN", "rider"),
            ("nNN", "blockable"),
            ("(0,0)", "leap"),
            ("(4,1", "closed"),
            ("[R?B]", "leap"),
            ("[F?R", "closed"),
            ("fm", "fm"),
            ("é", "é"),
        ] {
            assert!(parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
