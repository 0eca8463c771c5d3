//! Fairy-Stockfish's Betza notation, which differs from the usual one in a few corners.

use super::misreading::is_misread;
use crate::variant::betza::{self, Term, direction_pairs};

/// The pairs of direction letters that Fairy-Stockfish knows on a move that is not orthogonal.
const KNOWN_PAIRS: &str = "fl fr fs fh bl br bs bh lf lb lv lh rf rb rv rh hl hr";

/// The same moves in Gorgon's notation.
pub(super) fn translate(text: &str) -> Result<String, String> {
    let as_written = |moves: &str| {
        format!("moves that Fairy-Stockfish does not play as written ({moves}) are not supported")
    };
    if text.contains(['(', '[']) {
        return Err(as_written(text));
    }
    let mut terms = Vec::new();
    for term in betza::terms(text)? {
        let Term { modifiers, atom, suffix } = term;
        // Who captures en passant is a setting of its own.
        let mut modifiers = modifiers.replace('e', "");
        betza::parse(&format!("{modifiers}{atom}{suffix}"))?;
        if !means_the_same(&term)? {
            return Err(as_written(&format!("{}{atom}{suffix}", term.modifiers)));
        }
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
    // Slides and straight leaps that it misreads only earn a warning, as such files have loaded.
    let is_fairy = |t: &Term<'_>| {
        t.modifiers.contains(['p', 'g']) || t.modifiers.contains('n') && !"DA".contains(t.atom)
    };
    if betza::terms(text)?.iter().any(is_fairy) && is_misread(text) {
        return Err(as_written(text));
    }
    Ok(terms.join(" "))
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
