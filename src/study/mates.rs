//! Which pieces, and which pairs of the rest, can force mate on a bare king, from exact tables.

use std::fmt;
use std::time::Duration;

use rayon::ThreadPool;
use serde::Serialize;

use gorgon_core::board::{Color, Kind, Piece};
use gorgon_core::endgame::{Folders, Material, Tables, Unsolved};
use gorgon_core::files::text::printable;
use gorgon_core::search::memory_for_tables;
use gorgon_core::variant::{Form, Variant};

/// What all the endings together may be reckoned to take on one core.
const TIME: Duration = Duration::from_secs(90);

#[derive(Serialize)]
pub(crate) struct Mates {
    endings: Vec<Mate>,
    /// Those that would take too long, or too much memory.
    unsolved: Vec<String>,
    /// Why the game has no such tables.
    refusal: Option<String>,
}

/// With the stronger side to move.
#[derive(Serialize)]
struct Mate {
    ending: String,
    /// The shares of the positions that are won, and that only the move limit draws.
    won: f64,
    drawn_by_limit: f64,
    /// In moves, with no limit.
    longest: Option<u32>,
}

impl Mate {
    /// Chance positions of mate in one are no way to force it. Two bishops win half of theirs.
    fn is_forced(&self) -> bool {
        self.won + self.drawn_by_limit > 0.4
    }
}

impl Mates {
    /// `goes_on` is told each ending as it is worked on. If it says no, the rest are left unsolved.
    pub(crate) fn of(
        variant: &Variant,
        helpers: Option<&ThreadPool>,
        goes_on: &dyn Fn(&str) -> bool,
    ) -> Self {
        let (rules, mut time_left) = (variant.rules(), TIME);
        let mut mates = Self { endings: Vec::new(), unsolved: Vec::new(), refusal: None };
        if !rules.royalty.is_one_king {
            mates.refusal = Some("the sides do not have one king each".to_owned());
            return mates;
        }
        let mut cannot_mate = |kinds: &[Kind]| {
            let white = [rules.king].into_iter().chain(kinds.iter().copied());
            let men = white.map(|kind| Piece::new(Color::White, kind));
            let material = Material(men.chain([Piece::new(Color::Black, rules.king)]).collect());
            let ending = material.name(rules);
            let mut tables = Tables::new(variant, &Folders::default(), memory_for_tables());
            let census = material.scene().and_then(|scene| {
                let time = tables.time_to_solve(&scene)?;
                time_left = time_left
                    .checked_sub(time)
                    .filter(|_| goes_on(&ending))
                    .ok_or(Unsolved::Stopped)?;
                tables.census(&material, helpers, &|_| goes_on(&ending))
            });
            match census.map(|census| census.tallies[Color::White.index()]) {
                Ok(tally) => {
                    let share = |count: u64| count as f64 / tally.positions.max(1) as f64;
                    let (won, drawn_by_limit) = (share(tally.won), share(tally.drawn_by_limit));
                    let longest = tally.longest_without_limit.map(|plies| plies.div_ceil(2));
                    mates.endings.push(Mate { ending, won, drawn_by_limit, longest });
                    return mates.endings.last().is_some_and(|mate| !mate.is_forced());
                }
                Err(cause @ Unsolved::Rule(_)) => mates.refusal = Some(cause.to_string()),
                Err(_) => mates.unsolved.push(ending),
            }
            false
        };
        let officers =
            rules.pieces.iter().filter(|p| !p.royal && !p.pawn && p.form == Form::Unpromoted);
        let minors = Vec::from_iter(officers.filter(|piece| cannot_mate(&[piece.kind])));
        for (place, one) in minors.iter().enumerate() {
            for other in
                minors[place..].iter().filter(|other| one.can_capture() || other.can_capture())
            {
                cannot_mate(&[one.kind, other.kind]);
            }
        }
        mates
    }
}

impl fmt::Display for Mates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cause) = &self.refusal {
            return writeln!(f, "Which pieces can force mate is not known: {cause}");
        }
        writeln!(f, "What forces a win against a bare king, from exact tables")?;
        for Mate { ending, won, drawn_by_limit, longest } in
            self.endings.iter().filter(|m| m.is_forced())
        {
            // Only all is 100%.
            let won = if *won < 1.0 { won.min(0.999) } else { 1.0 } * 100.0;
            write!(
                f,
                "  {:18} {won:6.1} % won, in up to {} moves",
                printable(ending),
                longest.unwrap_or(0)
            )?;
            if *drawn_by_limit > 0.0 {
                write!(f, "; the move limit draws {:.1} %", (100.0 * drawn_by_limit).max(0.1))?;
            }
            writeln!(f)?;
        }
        let others = Vec::from_iter(
            self.endings.iter().filter(|m| !m.is_forced()).map(|m| m.ending.clone()),
        );
        for (label, names) in
            [("Mostly not won", &others), ("Left to `gorgon endgame`", &self.unsolved)]
        {
            if !names.is_empty() {
                writeln!(f, "  {label}: {}", printable(&names.join(", ")))?;
            }
        }
        Ok(())
    }
}
