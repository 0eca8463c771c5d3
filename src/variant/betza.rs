//! Betza notation, which says how a piece moves: `N`, `mQ2`, `fmWfceFifmnD`.

use crate::board::MAX_SIDE;

/// As many repeats as any board has room for.
pub(crate) const UNLIMITED: u8 = MAX_SIDE - 1;

const MAX_LENGTH: usize = 200;

/// One direction of movement, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Files to the right and ranks forward.
    pub(crate) vector: (i8, i8),
    /// How often the step may be repeated over empty squares.
    pub(crate) range: u8,
    pub(crate) quiet: bool,
    pub(crate) capture: bool,
    pub(crate) en_passant: bool,
    pub(crate) first_move: bool,
    /// A straight leap that needs the squares on its way to be empty.
    pub(crate) blockable: bool,
}

impl Step {
    /// Whether it goes along a rank, file or diagonal.
    pub(crate) fn is_on_a_line(&self) -> bool {
        let (files, ranks) = self.vector;
        files == 0 || ranks == 0 || files.abs() == ranks.abs()
    }

    pub(crate) fn length(&self) -> u8 {
        self.vector.0.unsigned_abs().max(self.vector.1.unsigned_abs())
    }
}

/// One capital with what stands around it, such as `mfW3`.
pub(super) struct Term<'a> {
    pub(super) modifiers: &'a str,
    pub(super) atom: char,
    /// The repeated capital or the number that makes it a rider.
    pub(super) suffix: &'a str,
}

/// Reads a piece's moves. The empty string is a piece that cannot move.
pub(crate) fn parse(text: &str) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    for term in terms(text)? {
        let (leaps, range) = atom_leaps(term.atom)?;
        let range = match term.suffix.trim_start_matches(term.atom) {
            _ if term.suffix.is_empty() => range,
            digits => {
                digits.parse().ok().filter(|n| (1..UNLIMITED).contains(n)).unwrap_or(UNLIMITED)
            }
        };
        for &leap in leaps {
            add_steps(&mut steps, term.modifiers, leap, range)?;
        }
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
        let (_, range) = atom_leaps(atom)?;
        let tail = &tail[1..];
        let doubled = usize::from(range == 1 && tail.starts_with(atom));
        let digits = tail.bytes().skip(doubled).take_while(u8::is_ascii_digit).count();
        let (suffix, tail) = tail.split_at(doubled + digits);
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
    if let Some(unknown) = modifiers.chars().find(|&c| !"mceinfblrsvh".contains(c)) {
        return Err(match unknown {
            'p' | 'g' | 'j' => format!("hoppers ('{unknown}') are not supported"),
            _ => format!("the modifier '{unknown}' is not supported"),
        });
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
    };
    if template.blockable && !template.is_on_a_line() {
        return Err("bent blockable leaps ('n') are not supported".to_owned());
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
pub(crate) fn moves_like(steps: &[Step], pattern: &str) -> bool {
    let modes = |steps: &[Step]| {
        let mut modes: Vec<_> = (steps.iter())
            .flat_map(|s| [(s, s.quiet, false), (s, s.capture, true)])
            .filter(|&(_, present, _)| present)
            .map(|(s, _, capture)| (s.vector, s.range, s.first_move, s.blockable, capture))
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
    fn ranges_come_from_doubling_or_a_number() {
        for (text, range) in [("N", 1), ("NN", UNLIMITED), ("N0", UNLIMITED), ("Q2", 2), ("R", 15)]
        {
            assert!(parse(text).unwrap().iter().all(|step| step.range == range), "{text}");
        }
        assert!(moves_like(&parse("WWFF").unwrap(), "mQcQ"));
    }

    #[test]
    fn what_is_not_supported_is_refused_by_name() {
        for (text, cause) in [("mRcpR", "hoppers"), ("nN", "bent"), ("fm", "fm"), ("é", "é")] {
            assert!(parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
