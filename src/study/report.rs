//! A study's findings, as text and as JSON.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::play::EvenGame;
use super::statistics::Estimate;
use super::{Mates, Study};
use gorgon_core::board::Color;
use gorgon_core::files::text::printable;
use gorgon_core::position::Outcome;
use gorgon_core::variant::Variant;

/// The version of the JSON.
const FORMAT: u32 = 1;

#[derive(Serialize)]
pub(crate) struct Report {
    format: u32,
    variant: String,
    nodes: u64,
    seed: u64,
    evaluation: String,
    play: Option<Play>,
    values: Option<Values>,
    pub(crate) mates: Option<Mates>,
}

/// The games from the start position.
#[derive(Serialize)]
struct Play {
    games: usize,
    white_score: Estimate,
    draw_rate: Estimate,
    /// In moves of both sides.
    length: Estimate,
    /// Legal moves in a position.
    branching: Estimate,
    endings: Vec<Ending>,
}

#[derive(Serialize)]
struct Ending {
    name: &'static str,
    share: Estimate,
}

/// The games with unequal material.
#[derive(Serialize)]
pub(super) struct Values {
    pub(super) games: usize,
    /// The letter of the piece that counts as 1.
    pub(super) unit: char,
    /// Having one more of the unit makes a win less likely, as in antichess.
    pub(super) unit_is_a_burden: bool,
    /// The unit first.
    pub(super) pieces: Vec<PieceValue>,
}

#[derive(Serialize)]
pub(super) struct PieceValue {
    pub(super) letter: char,
    pub(super) name: String,
    pub(super) value: Option<Estimate>,
}

/// These are always reported, and any others if they occur.
const USUAL_ENDINGS: [Option<Outcome>; 6] = [
    Some(Outcome::Checkmate { winner: Color::White }),
    Some(Outcome::Stalemate),
    Some(Outcome::Repetition),
    Some(Outcome::FiftyMoves),
    Some(Outcome::DeadPosition),
    None,
];

fn ending(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("unfinished", Outcome::name)
}

impl Report {
    pub(super) fn new(
        study: &Study<'_>,
        variant: &Variant,
        games: &[EvenGame],
        values: Option<Values>,
    ) -> Self {
        Self {
            format: FORMAT,
            variant: variant.name().to_owned(),
            nodes: study.nodes,
            seed: study.seed,
            evaluation: study.evaluation.describe(variant),
            play: (games.len() > 1).then(|| Play::of(games)),
            values,
            mates: None,
        }
    }
}

impl Play {
    fn of(games: &[EvenGame]) -> Self {
        let share = |test: &dyn Fn(&EvenGame) -> bool| {
            Estimate::share(games.iter().map(|game| f64::from(test(game))))
        };
        let choices: Vec<_> = games.iter().map(|g| (g.choices as f64, g.plies as f64)).collect();
        let mut others = BTreeSet::from_iter(games.iter().map(|game| ending(game.outcome)));
        let usual = USUAL_ENDINGS.map(ending);
        others.retain(|name| !usual.contains(name));
        let endings = (usual.into_iter().chain(others))
            .map(|name| Ending { name, share: share(&|g| ending(g.outcome) == name) });
        Self {
            games: games.len(),
            white_score: Estimate::share(games.iter().map(|game| game.white_score)),
            draw_rate: share(&|game| game.white_score == 0.5),
            length: Estimate::mean(games.iter().map(|game| game.plies as f64 / 2.0)),
            branching: Estimate::ratio(&choices),
            endings: endings.collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variant, nodes, seed, .. } = self;
        writeln!(
            f,
            "{variant} at {nodes} nodes a move, seed {seed}. Margins are for 95% confidence."
        )?;
        writeln!(f, "Evaluation: {}", printable(&self.evaluation))?;
        self.play.iter().try_for_each(|play| write!(f, "\n{play}"))?;
        self.values.iter().try_for_each(|values| write!(f, "\n{values}"))?;
        self.mates.iter().try_for_each(|mates| write!(f, "\n{mates}"))
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |e: Estimate| Estimate { value: 100.0 * e.value, margin: 100.0 * e.margin };
        writeln!(f, "{} games from the start position", self.games)?;
        row(f, "White's score", percent(self.white_score), 1, " %")?;
        row(f, "Draws", percent(self.draw_rate), 1, " %")?;
        row(f, "Length", self.length, 1, " moves")?;
        row(f, "Branching", self.branching, 1, " legal moves")?;
        writeln!(f, "\nHow they ended")?;
        (self.endings.iter().filter(|ending| ending.share.value > 0.0))
            .try_for_each(|ending| row(f, ending.name, percent(ending.share), 1, " %"))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, unit) = (self.games, self.unit);
        writeln!(f, "Piece values from {games} games with unequal material, with {unit} as 1")?;
        if self.unit_is_a_burden {
            writeln!(
                f,
                "One more {unit} makes a win less likely, so a larger value is a larger burden"
            )?;
        }
        for PieceValue { letter, name, value } in self.pieces.iter().skip(1) {
            let name = if *name == letter.to_string() { "" } else { name };
            let label = printable(&format!("{letter} {name}"));
            match value {
                Some(value) => row(f, &label, *value, 2, "")?,
                None => writeln!(f, "  {label:18} the games do not show it; raise --odds-games")?,
            }
        }
        Ok(())
    }
}

fn row(
    f: &mut fmt::Formatter<'_>,
    label: &str,
    e: Estimate,
    digits: usize,
    unit: &str,
) -> fmt::Result {
    writeln!(f, "  {label:18} {:6.digits$} ± {:.digits$}{unit}", e.value, e.margin)
}
