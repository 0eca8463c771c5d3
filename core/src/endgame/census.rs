//! An ending as a whole: how often it is won, and its longest win.

use std::collections::HashMap;

use rayon::ThreadPool;

use super::Unsolved;
use super::ending::{Ending, Man, Metric, Scene};
use super::geometry::Mirror;
use super::material::Material;
use super::pace::{Halt, Pace};
use super::probe::Probe;
use super::tables::Tables;
use super::value::Value;
use crate::board::{Color, Piece};
use crate::position::{Game, Move, Position};

/// The legal positions with one side to move and a fresh count, and how they end for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub positions: u64,
    pub won: u64,
    pub lost: u64,
    /// Those of the draws that would be won or lost with no move limit.
    pub drawn_by_limit: u64,
    /// In half-moves.
    pub longest_without_limit: Option<u32>,
}

impl Tally {
    pub fn drawn(&self) -> u64 {
        self.positions.saturating_sub(self.won + self.lost)
    }
}

/// A side's longest win of those that the move limit allows.
pub struct Longest {
    pub position: Position,
    pub moves: u32,
    pub line: Vec<Move>,
}

/// By the side to move.
pub struct Census {
    pub tallies: [Tally; 2],
    pub longest: [Option<Longest>; 2],
}

/// The half-moves of the longest win so far, and where it is.
type Record = Option<(u32, Scene)>;

impl Tables {
    /// Solves an ending with its pawns on every square. `goes_on` is told the share that is done.
    pub fn census(
        &mut self,
        material: &Material,
        helpers: Option<&ThreadPool>,
        goes_on: &dyn Fn(f64) -> bool,
    ) -> Result<Census, Unsolved> {
        let scene = material.scene()?;
        self.admit(&scene, true)?;
        // Each table, in the order found, and for how many placings it stands.
        let (mut endings, mut placings, mut is_swapped) =
            (Vec::new(), HashMap::<Ending, u64>::new(), false);
        for spot in
            scene.placings(&self.model, false).iter().map(|placing| placing.spot(&self.model))
        {
            is_swapped = spot.side != scene.side;
            let count = placings.entry(spot.ending.clone()).or_default();
            endings.extend((*count == 0).then_some(spot.ending));
            *count += 1;
        }
        let mut unsolved = endings.clone();
        self.insist((&scene, true), helpers, goes_on, &mut |tables, pace| {
            while let Some(ending) = unsolved.last() {
                tables.answer(&material.0, pace, &|probe| probe.results(ending).map(drop))?;
                unsolved.pop();
            }
            tables.save(pace)
        })?;

        let (mut tallies, mut records) = ([Tally::default(); 2], [None, None]);
        let pace = Pace { allows: &|_| true, helpers };
        let refusal =
            |halt| if let Halt::Refused(cause) = halt { cause } else { Unsolved::Stopped };
        for ending in &endings {
            self.answer(&material.0, pace, &|probe| probe.results(ending).map(drop))
                .map_err(refusal)?;
            for (side, (tally, record)) in
                Color::BOTH.into_iter().zip(tallies.iter_mut().zip(&mut records))
            {
                let side = if is_swapped { !side } else { side };
                self.probe()
                    .count((ending, side), placings[ending], tally, record)
                    .map_err(refusal)?;
            }
        }
        let longest = records.map(|record| self.longest(record?, is_swapped, pace));
        self.save(pace).map_err(refusal)?;
        Ok(Census { tallies, longest })
    }

    fn longest(
        &mut self,
        (plies, mut scene): (u32, Scene),
        is_swapped: bool,
        pace: Pace<'_>,
    ) -> Option<Longest> {
        if is_swapped {
            let swapped = |man: &Man| Man {
                piece: Piece::new(!man.piece.color(), man.piece.kind()),
                at: self.model.geometry.image(Mirror::RANKS, man.at),
                ..*man
            };
            scene = Scene { men: scene.men.iter().map(swapped).collect(), side: !scene.side };
        }
        let game = Game::new(scene.position(&self.model)?);
        let verdicts = self.judge(&game, &game.position().legal_moves(), true, pace).ok()?;
        let line =
            verdicts.first().map(|&best| self.line(&game, best, true, pace)).unwrap_or_default();
        Some(Longest { position: game.position().clone(), moves: plies.div_ceil(2), line })
    }
}

impl Probe<'_> {
    /// Adds one table's positions, so many `times` over.
    fn count(
        self,
        (ending, side): (&Ending, Color),
        times: u64,
        tally: &mut Tally,
        record: &mut Record,
    ) -> Result<(), Halt> {
        let (mates, geometry) = (self.whole(ending, Metric::Mate)?, &self.model.geometry);
        let results = self.results(ending)?;
        tally.positions += times * mates.summary.legal[side.index()];
        for (plane, cells) in mates.planes[side.index()].iter().enumerate() {
            let in_time = results.map(|table| &table.planes[side.index()][plane]);
            let (mut won, mut lost, mut late, mut longest, mut farthest) = (0, 0, 0, None, None);
            for cell in
                (0..cells.low.len()).filter(|&cell| cells.low[cell] != 0 || !cells.high.is_empty())
            {
                let mate = cells.get(cell);
                let result =
                    in_time.map_or(Value::DRAW, |cells| cells.get(cell).within(self.limit()));
                (won, lost) =
                    (won + u64::from(result.is_win()), lost + u64::from(result.merit() < 0));
                late += u64::from(result.is_draw() && !mate.is_draw());
                if mate.is_win() {
                    farthest = farthest.max(Some(mate.plies()));
                    if result.is_win() && longest.is_none_or(|(plies, _)| mate.plies() > plies) {
                        longest = Some((mate.plies(), cell));
                    }
                }
            }
            let weight = times * mates.layout.weight(plane);
            tally.won += weight * won;
            tally.lost += weight * lost;
            tally.drawn_by_limit += weight * late;
            tally.longest_without_limit = tally.longest_without_limit.max(farthest);
            if let Some((plies, cell)) =
                longest.filter(|new| record.as_ref().is_none_or(|old| new.0 > old.0))
            {
                let (mut squares, size) = (mates.layout.squares(geometry, plane), geometry.size());
                mates.layout.place(
                    &mut squares,
                    geometry.squares[cell / size],
                    geometry.squares[cell % size],
                );
                *record = Some((plies, ending.scene(&squares, side)));
            }
        }
        Ok(())
    }
}
