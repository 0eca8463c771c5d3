//! Fairy-Stockfish's Betza notation, which differs from the usual one in a few corners.

use super::misreading::as_played;
use crate::variant::betza::{self, Term, direction_pairs};

/// The pairs of direction letters that Fairy-Stockfish knows on a move that is not orthogonal.
const KNOWN_PAIRS: &str = "fl fr fs fh bl br bs bh lf lb lv lh rf rb rv rh hl hr";

/// The moves that Fairy-Stockfish plays, in Gorgon's notation.
pub(super) fn translate(text: &str) -> Result<String, String> {
    let played = as_played(&with_usual_hops(text)?).ok_or_else(|| refusal(text))?;
    let mut terms = Vec::new();
    for Term { modifiers, atom, suffix } in betza::terms(&played)? {
        // Who captures en passant is a setting of its own.
        let mut modifiers = modifiers.replace('e', "");
        // A first move never captures there.
        if modifiers.contains('i') {
            if modifiers.contains('c') && !modifiers.contains('m') {
                continue;
            }
            modifiers = modifiers.replace('c', "m");
            if !modifiers.contains('m') {
                modifiers.push('m');
            }
        }
        terms.push(format!("{modifiers}{atom}{suffix}"));
    }
    Ok(terms.join(" "))
}

/// What `text` comes to, where Fairy-Stockfish does not play it as written.
pub(super) fn surprise_in(text: &str) -> Option<String> {
    as_played(&with_usual_hops(text).ok()?).filter(|played| played != text.trim())
}

fn refusal(moves: &str) -> String {
    format!("moves that Fairy-Stockfish does not play as written ({moves}) are not supported")
}

/// Checks each term alone, and respells the hoppers. There, a hopper always rides, and is a
/// grasshopper exactly if its range is given as 1, or is not given after `g`.
fn with_usual_hops(text: &str) -> Result<String, String> {
    if text.contains(['(', '[']) {
        return Err(refusal(text));
    }
    let (mut respelt, mut rest) = (String::new(), text.trim());
    for term @ Term { modifiers, atom, suffix } in betza::terms(text)? {
        let written = format!("{modifiers}{atom}{suffix}");
        let (space, tail) = rest.split_once(&written).unwrap_or_default();
        if !means_the_same(&term)? {
            return Err(refusal(&written));
        }
        let hop = match (suffix, modifiers.contains('g')) {
            _ if !modifiers.contains(['p', 'g']) => None,
            ("1", _) => Some(("g", "0")),
            (_, true) if suffix.parse::<u8>().is_err() => Some(("g", suffix)),
            _ => Some(("p", suffix)),
        };
        let own = hop.map_or(written, |(letter, range)| {
            let is_step = range.is_empty() && "WFK".contains(atom);
            let others = |part: &str| part.replace(['p', 'g'], "");
            let (before, after) = modifiers.split_once(['p', 'g']).unwrap_or_default();
            format!("{before}{letter}{}{atom}{}", others(after), if is_step { "0" } else { range })
        });
        betza::parse(&own.replace('e', ""))?;
        respelt += &format!("{space}{own}");
        rest = tail;
    }
    Ok(respelt)
}

fn means_the_same(&Term { modifiers, atom, suffix }: &Term<'_>) -> Result<bool, String> {
    let rides_well = suffix.is_empty() || suffix.len() == 1 && "WFNKRBQ".contains(atom);
    let blocks_well = !modifiers.contains('n') || "DANZJ".contains(atom);
    let hops_well = !modifiers.contains(['p', 'g']) || "WFKRBQ".contains(atom);
    let pairs = direction_pairs(modifiers, "WDHR".contains(atom))?;
    let aims_well = pairs.iter().all(|&(first, second)| {
        first == second || !"KQ".contains(atom) && KNOWN_PAIRS.contains(&format!("{first}{second}"))
    });
    Ok(rides_well && blocks_well && hops_well && aims_well)
}
