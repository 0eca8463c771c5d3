//! Terms of Betza notation that Fairy-Stockfish plays as written one by one, but not together. A
//! later term there replaces an earlier one that goes the same way, which can be followed. The
//! squares of one term can also be reached in the manner of another, which cannot.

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
#[derive(Clone, Copy, PartialEq, Eq)]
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

    /// The letters that pick this direction and no other.
    fn direction(&self) -> String {
        let (files, ranks) = self.unit;
        let side = [("l", files < 0), ("r", files > 0)].map(|(l, is)| l.repeat(is.into())).concat();
        let end = [("b", ranks < 0), ("f", ranks > 0)].map(|(l, is)| l.repeat(is.into())).concat();
        if ranks.abs() > files.abs() { side + &end } else { end + &side }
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

/// Moves that go where Fairy-Stockfish lets the piece go, if there is a way to write them. They are
/// `text` itself unless its terms interfere.
pub(super) fn as_played(text: &str) -> Option<String> {
    let terms = betza::terms(text).ok()?;
    let mut read = Vec::<(usize, Way)>::new();
    let mut rest = text.trim();
    let mut swallowed = false;
    for (index, term) in terms.iter().enumerate() {
        rest = &rest.trim_start()[term.modifiers.len() + 1 + term.suffix.len()..];
        // A capital that is repeated is one term there, even if it rides already.
        let is_swallowed = swallowed;
        swallowed = !is_swallowed && term.suffix.is_empty() && rest.starts_with(term.atom);
        for way in ways_of(term).into_iter().filter(|_| !is_swallowed) {
            read.retain(|(_, earlier)| earlier.mode != way.mode || !way.replaces(earlier));
            read.push((index, way));
        }
    }
    let rewritten = terms.iter().enumerate().flat_map(|(index, term)| {
        what_is_left(term, &Vec::from_iter(read.iter().filter(|e| e.0 == index).map(|e| e.1)))
    });
    let rewritten = Vec::from_iter(rewritten).join(" ");
    let read = Vec::from_iter(read.iter().map(|entry| entry.1));
    [text.to_owned(), rewritten].into_iter().find(|text| {
        betza::terms(text)
            .is_ok_and(|terms| !differ(&Vec::from_iter(terms.iter().flat_map(ways_of)), &read))
    })
}

/// Terms for those of a term's ways that no later one has replaced.
fn what_is_left(term: &Term<'_>, ways: &[Way]) -> Vec<String> {
    let Term { modifiers, atom, suffix } = *term;
    if ways.len() == ways_of(term).len() {
        return vec![format!("{modifiers}{atom}{suffix}")];
    }
    let manner = modifiers.replace(|letter| !"inpg".contains(letter), "");
    let write = |way: &Way| {
        let has_twin = ways.contains(&Way { mode: (!way.mode.0, way.mode.1), ..*way });
        let mode = match (way.mode.0, has_twin) {
            (true, true) => return None,
            (false, true) => "",
            (true, false) => "c",
            (false, false) => "m",
        };
        let is_straight = usize::from(way.unit.0 * way.unit.1 == 0);
        let part = match atom {
            'K' => ['F', 'W'][is_straight],
            'Q' => ['B', 'R'][is_straight],
            other => other,
        };
        let suffix = suffix.replace(atom, &part.to_string());
        Some(format!("{mode}{manner}{}{part}{suffix}", way.direction()))
    };
    ways.iter().filter_map(write).collect()
}

/// Whether some square is reached by the ways as `written` and not as `read` there, or the reverse.
fn differ(written: &[Way], read: &[Way]) -> bool {
    written.iter().chain(read).any(|&Way { unit, mode, .. }| {
        let in_mode = |ways: &[Way]| ways.iter().filter(|w| w.mode == mode).copied().collect();
        let (written, read): (Vec<Way>, Vec<Way>) = (in_mode(written), in_mode(read));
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

fn ways_of(&Term { modifiers, atom, suffix }: &Term<'_>) -> Vec<Way> {
    let kept = modifiers.replace(['e', 'n', 'p', 'g'], "");
    let mut ways = Vec::new();
    for step in betza::parse(&format!("{kept}{atom}{suffix}")).unwrap_or_default() {
        let stride = if step.is_on_a_line() { step.length() } else { 1 };
        let unit = (step.vector.0 / stride as i8, step.vector.1 / stride as i8);
        let rides = !suffix.is_empty() || "RBQ".contains(atom);
        let (manner, range) = match (modifiers.contains('g'), modifiers.contains('p')) {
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
    use super::as_played;

    #[test]
    fn terms_that_interfere_are_rewritten_or_refused() {
        for (text, played) in [
            ("fRR", Some("fR")),
            ("RfW2", Some("bR rR lR fW2")),
            ("DnD", Some("nD")),
            ("NnN", Some("nN")),
            ("RmW1", Some("cfR cbR crR clR mW1")),
            ("fRbpR", None),
            ("mR2mpR", None),
            ("fNNnN", None),
        ] {
            assert_eq!(as_played(text).as_deref(), played, "{text}");
        }
        for text in
            ["RR", "fR R", "fW2R", "nD D", "RW", "mRcpR", "mRpRmFpB2", "RcpRnN", "mKmgQ", "QNN"]
        {
            assert_eq!(as_played(text).as_deref(), Some(text));
        }
    }
}
