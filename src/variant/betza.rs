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

/// Reads a piece's moves. The empty string is a piece that cannot move.
pub(crate) fn parse(text: &str) -> Result<Vec<Step>, String> {
    if text.len() > MAX_LENGTH {
        return Err(format!("the moves are longer than {MAX_LENGTH} characters"));
    }
    let mut steps = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (modifiers, tail) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
        let Some(atom) = tail.chars().next() else {
            return Err(format!("\"{modifiers}\" is not followed by a capital such as W or N"));
        };
        let (leaps, mut range) = atom_leaps(atom)?;
        rest = &tail[1..];
        if let Some(tail) = rest.strip_prefix(atom).filter(|_| range == 1) {
            (range, rest) = (UNLIMITED, tail);
        }
        let (digits, tail) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if !digits.is_empty() {
            range = digits.parse().ok().filter(|n| (1..UNLIMITED).contains(n)).unwrap_or(UNLIMITED);
        }
        rest = tail.trim_start();
        for &leap in leaps {
            add_steps(&mut steps, modifiers, leap, range)?;
        }
    }
    Ok(steps)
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
        return Err("blockable leaps ('n') are supported only in a straight line".to_owned());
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

/// Groups direction letters: `fs` and `fh` are one direction each, and a lone `f` means `ff`.
fn direction_pairs(modifiers: &str, orthogonal: bool) -> Result<Vec<(char, char)>, String> {
    let is_vertical = |letter| "fbv".contains(letter);
    let mut letters = modifiers.chars().filter(|&c| "fblrsvh".contains(c)).peekable();
    let mut pairs = Vec::new();
    while let Some(first) = letters.next() {
        if first == 'h' {
            return Err("'h' is supported only after f, b, l or r".to_owned());
        }
        let second = letters.next_if(|&next| {
            next == first || next == 'h' || !orthogonal && is_vertical(first) != is_vertical(next)
        });
        pairs.push((first, second.unwrap_or(first)));
    }
    Ok(pairs)
}

/// The first letter picks a half of the board, the second the way the longer leg points.
fn selects((half, main): (char, char), (files, ranks): (i8, i8)) -> bool {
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
        for (text, cause) in [("mRcpR", "hoppers"), ("nN", "straight"), ("fm", "fm"), ("é", "é")]
        {
            assert!(parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
