//! Terms of Betza notation that Fairy-Stockfish plays as written one by one, but not together. A
//! later term there replaces an earlier one that goes the same way, and the squares of one term
//! can be reached in the manner of another.

use crate::board::MAX_SIDE;
use crate::variant::betza::{self, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Leap,
    Lame,
    Slide,
    Hop,
    Grasshop,
}

/// What stands between a piece and a square.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Between {
    Nothing,
    OnePieceAtTheEnd,
    OnePieceEarlier,
    More,
}

/// One direction of one term, for either quiet moves or captures.
#[derive(Clone, Copy)]
struct Way {
    /// The shortest step in this direction, and how many of them one leap is.
    unit: (i8, i8),
    stride: u8,
    range: u8,
    manner: Manner,
    /// Whether it captures, and whether it is a first move.
    mode: (bool, bool),
}

impl Way {
    fn covers(&self, unit: (i8, i8), distance: u8) -> bool {
        self.unit == unit
            && distance.is_multiple_of(self.stride)
            && distance / self.stride <= self.range
    }

    fn passes(&self, distance: u8, between: Between) -> bool {
        match self.manner {
            Manner::Leap => true,
            Manner::Lame => between == Between::Nothing,
            Manner::Slide => distance == 1 || between == Between::Nothing,
            Manner::Hop => distance > 1 && ![Between::Nothing, Between::More].contains(&between),
            Manner::Grasshop => distance > 1 && between == Between::OnePieceAtTheEnd,
        }
    }

    fn replaces(&self, other: &Self) -> bool {
        let table = |way: &Self| match way.manner {
            Manner::Leap | Manner::Lame => 0,
            Manner::Slide => 1,
            Manner::Hop | Manner::Grasshop => 2,
        };
        (self.unit, self.stride, table(self)) == (other.unit, other.stride, table(other))
    }

    /// Whether its manner is lent to this square: along its axis, or on any like leap.
    fn is_lent_to(&self, unit: (i8, i8), distance: u8) -> bool {
        let axis = |(files, ranks): (i8, i8)| (files.abs(), ranks.abs());
        let (own, other) = (axis(self.unit), axis(unit));
        let is_like = own == other || own == (other.1, other.0);
        match self.manner {
            Manner::Leap => self.covers(unit, distance),
            Manner::Lame => is_like && distance == self.stride,
            _ => own == other || is_like && own.0 * own.1 != 0,
        }
    }
}

/// Whether Fairy-Stockfish lets the piece reach other squares than `text` says.
pub(super) fn is_misread(text: &str) -> bool {
    let (mut written, mut read) = (Vec::new(), Vec::<Way>::new());
    let mut swallowed = None;
    for term in betza::terms(text).unwrap_or_default() {
        let ways = ways_of(&term, false);
        written.extend(ways);
        // A capital that is repeated is one term there, even if it rides already.
        if term.modifiers.is_empty() && swallowed.take() == Some(term.atom) {
            continue;
        }
        let doubled = format!("{}{1}{1}", term.modifiers, term.atom);
        swallowed = (term.suffix.is_empty() && text.contains(&doubled)).then_some(term.atom);
        for way in ways_of(&term, true) {
            read.retain(|earlier| earlier.mode != way.mode || !way.replaces(earlier));
            read.push(way);
        }
    }
    written.iter().any(|&Way { unit, mode, .. }| {
        let in_mode = |ways: &[Way]| ways.iter().filter(|w| w.mode == mode).copied().collect();
        let (written, read): (Vec<Way>, Vec<Way>) = (in_mode(&written), in_mode(&read));
        (1..MAX_SIDE).any(|distance| {
            let cases = [
                Between::Nothing,
                Between::OnePieceAtTheEnd,
                Between::OnePieceEarlier,
                Between::More,
            ];
            cases.into_iter().take(if distance > 2 { 4 } else { 2 }).any(|between| {
                let ours =
                    written.iter().any(|w| w.covers(unit, distance) && w.passes(distance, between));
                let theirs = read.iter().any(|w| w.covers(unit, distance))
                    && read
                        .iter()
                        .any(|w| w.is_lent_to(unit, distance) && w.passes(distance, between));
                ours != theirs
            })
        })
    })
}

fn ways_of(&Term { modifiers, atom, suffix }: &Term<'_>, as_read: bool) -> Vec<Way> {
    let plain = modifiers.replace(['e', 'n', 'p', 'g'], "");
    let mut ways = Vec::new();
    for step in betza::parse(&format!("{plain}{atom}{suffix}")).unwrap_or_default() {
        let stride = if step.is_on_a_line() { step.length() } else { 1 };
        let unit = (step.vector.0 / stride as i8, step.vector.1 / stride as i8);
        let rides = !suffix.is_empty() || "RBQ".contains(atom);
        // There, a hopper is a grasshopper exactly if its range is given as 1, or not given after g.
        let (manner, range) = match (modifiers.contains('g'), modifiers.contains('p')) {
            (true, _) | (_, true) if as_read && suffix == "1" => (Manner::Grasshop, MAX_SIDE),
            (true, _) if as_read && suffix.parse::<u8>().is_ok() => (Manner::Hop, step.range),
            (true, _) => (Manner::Grasshop, step.range),
            (_, true) => (Manner::Hop, step.range),
            _ if rides => (Manner::Slide, step.range),
            _ if modifiers.contains('n') => (Manner::Lame, 1),
            _ => (Manner::Leap, 1),
        };
        let modes = [(step.quiet, false), (step.capture && !step.first_move, true)];
        for (_, captures) in modes.into_iter().filter(|mode| mode.0) {
            ways.push(Way { unit, stride, range, manner, mode: (captures, step.first_move) });
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::is_misread;

    #[test]
    fn terms_that_interfere_are_found() {
        for text in ["fRR", "RfW2", "DnD", "fRbpR", "mR2mpR", "pR1", "gQ3", "NnN", "fNNnN"] {
            assert!(is_misread(text), "{text}");
        }
        for text in
            ["RR", "fR R", "fW2R", "nD D", "RW", "mRcpR", "mRpRmFpB2", "RcpRnN", "mKmgQ", "QNN"]
        {
            assert!(!is_misread(text), "{text}");
        }
    }
}
