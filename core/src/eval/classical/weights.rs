//! The evaluation's weights, and their text format.
//!
//! After the header, a line holds a term's name and its weights as `middlegame,endgame` in
//! thousandths of a pawn. A long term goes on over several lines, each with its name.
//! A term that is left out weighs nothing.

use std::fmt;

use once_cell::sync::Lazy;

use super::terms::{self, Phased, WEIGHT_COUNT};
use crate::files::version::Format;
use crate::notation::excerpt;

pub(in crate::eval) const FORMAT: Format = Format { name: "gorgon-weights", version: 1 };
/// Units of weight in a centipawn. A term that counts dozens of squares needs the finer grain.
pub(crate) const GRAIN: i32 = 10;
const LIMIT: i32 = 3000 * GRAIN;

/// A power of two, so that a mask replaces the bounds check.
const CAPACITY: usize = WEIGHT_COUNT.next_power_of_two();

static BUILT_IN: Lazy<Weights> = Lazy::new(|| {
    let text = gorgon_config::WEIGHTS;
    Weights::parse(text).expect("the embedded weights are tested")
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Box<[Phased; CAPACITY]>);

impl Default for Weights {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Weights {
    #[inline(always)]
    pub(crate) fn get(&self, weight: usize) -> Phased {
        self.0[weight % CAPACITY]
    }

    pub(crate) fn set(&mut self, weight: usize, middle: i32, end: i32) {
        self.0[weight] = Phased::new(middle.clamp(-LIMIT, LIMIT), end.clamp(-LIMIT, LIMIT));
    }

    /// A term that the text does not name weighs nothing, so older files go on working.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut lines = text.lines().zip(1..).skip_while(|(line, _)| line.trim().is_empty());
        let header = lines.next().map_or("", |(line, _)| line);
        FORMAT.read(header.as_bytes()).map_err(|error| error.to_string())?;
        let mut weights = Self(Box::new([Phased::ZERO; CAPACITY]));
        let mut filled = vec![0; terms::ALL.len()];
        for (line, number) in lines {
            let mut words = line.split_whitespace();
            let Some(name) = words.next() else { continue };
            let place = terms::ALL.iter().position(|term| term.name.eq_ignore_ascii_case(name));
            let place =
                place.ok_or_else(|| format!("line {number}: unknown term {}", excerpt(name)))?;
            let (term, filled) = (terms::ALL[place], &mut filled[place]);
            for word in words {
                let pair =
                    word.split_once(',').and_then(|(m, e)| m.parse().ok().zip(e.parse().ok()));
                let (middle, end) =
                    pair.ok_or_else(|| format!("line {number}: bad weight {}", excerpt(word)))?;
                if *filled < term.len {
                    weights.set(term.at(*filled), middle, end);
                }
                *filled += 1;
            }
        }
        match terms::ALL.iter().zip(filled).find(|(term, filled)| ![0, term.len].contains(filled)) {
            Some((term, filled)) => {
                Err(format!("{} has {filled} weights, not {}", term.name, term.len))
            }
            None => Ok(weights),
        }
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FORMAT.fmt(f)?;
        for term in terms::ALL {
            for index in 0..term.len {
                if index % 8 == 0 {
                    write!(f, "\n{}", term.name.to_lowercase())?;
                }
                let weight = self.get(term.at(index));
                write!(f, " {},{}", weight.middle(), weight.end())?;
            }
        }
        writeln!(f)
    }
}
