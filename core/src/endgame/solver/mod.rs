//! Solves one table, in steps.
//!
//! A *survey* first finds which positions are legal, and what their exits are worth. All that the
//! rules say is spent there. What is left is geometry: for each distance in turn, a position is
//! lost once every quiet move leads to a won one, and won once some quiet move leads to a lost one.

mod by_moves;
mod by_sets;
mod mover;
mod passes;
mod plane;
mod strike;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub(super) use mover::{Barred, Mover};

use super::ending::{Ending, Key, Man, Metric};
use super::layout::Layout;
use super::model::Model;
use super::pace::{Halt, Pace, Sweep};
use super::probe::{Draft, Probe, Shelf};
use super::table::{Summary, Table};
use crate::board::{Bitboard, Color, Square};
use crate::order::inserted;
use plane::Plane;
use strike::{Goal, Strike};

// What a step costs at most.
const PER_PLANE_KEPT: u64 = 400;
const PER_POSITION_BY_SETS: u64 = 50;
const PER_POSITION_BY_MOVES: u64 = 2000;
const PER_POSITION_STRUCK: u64 = 3;
const PER_POSITION_STRUCK_SINGLY: u64 = 40;
const PER_POSITION_WALKED: u64 = 300;

/// What stays the same while a table is solved.
struct Setting<'a> {
    model: &'a Model,
    ending: &'a Ending,
    metric: Metric,
    layout: &'a Layout,
    probe: Probe<'a>,
    /// For each free man.
    movers: Vec<&'a Mover>,
    is_ordinary: bool,
    has_king_column: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Survey,
    Stalemates,
    /// At this distance: losses if it is false, and then wins.
    Find(u32, bool),
    Tidy,
}

/// What the threads of a sweep report.
#[derive(Default)]
struct Notes {
    has_found: AtomicBool,
    converts: AtomicBool,
    reads_draft: AtomicBool,
    /// The phases in which an exit decides something, each with the side to move.
    due: Mutex<BTreeSet<(Phase, usize)>>,
}

pub(super) struct Solver {
    key: Key,
    layout: Layout,
    /// By side to move.
    planes: [Vec<Plane>; 2],
    last_draft: Option<Table>,
    /// The phases yet to do, each with the side to move. Finding something adds to them.
    agenda: BTreeSet<(Phase, usize)>,
    /// Those in which something was found.
    fruitful: BTreeSet<(Phase, usize)>,
    sweep: Sweep,
    notes: Notes,
}

impl Solver {
    pub(super) fn new(key: Key, layout: Layout) -> Self {
        let (planes, last_draft, agenda, fruitful, sweep, notes) = Default::default();
        Self { key, layout, planes, last_draft, agenda, fruitful, sweep, notes }
    }

    pub(super) fn positions(&self) -> u64 {
        self.layout.positions()
    }

    /// A guess, since the longest distance is not known until the end.
    pub(super) fn share_done(&self) -> f64 {
        match self.agenda.first() {
            None => 0.0,
            Some(&(Phase::Survey, side)) => 0.15 * (side as f64 + self.sweep.share()),
            Some((Phase::Stalemates, _)) => 0.3,
            Some(&(Phase::Find(plies, _), _)) => 1.0 - 0.7 * 40.0 / (40.0 + f64::from(plies)),
            Some((Phase::Tidy, _)) => 1.0,
        }
    }

    /// Goes on until the table is solved or the work is halted.
    pub(super) fn advance(
        &mut self,
        model: &Model,
        shelf: &Shelf,
        pace: Pace<'_>,
    ) -> Result<Table, Halt> {
        let upkeep = 2 * self.layout.planes() as u64 * PER_PLANE_KEPT;
        loop {
            if self.planes[0].is_empty() {
                pace.step(upkeep)?;
                self.planes =
                    [(); 2].map(|()| (0..self.layout.planes()).map(|_| Plane::default()).collect());
                let phases = [Phase::Survey, Phase::Stalemates, Phase::Find(0, false), Phase::Tidy];
                self.agenda =
                    inserted(phases.into_iter().flat_map(|phase| [(phase, 0), (phase, 1)]));
                (self.fruitful, self.notes) = Default::default();
            }
            while let Some(&(phase, side)) = self.agenda.first() {
                self.run(model, shelf, (phase, Color::BOTH[side]), pace)?;
                self.conclude(model, phase, side);
            }
            pace.step(upkeep + self.last_draft.as_ref().map_or(0, |draft| draft.bytes / 8))?;
            let has_changed = self.fruitful.iter().any(|&(phase, _)| phase == Phase::Tidy);
            let table = self.take_table(model);
            if !self.notes.reads_draft.load(Relaxed) || !has_changed {
                return Ok(table);
            }
            self.last_draft = Some(table);
        }
    }

    /// Strikes a phase off the agenda, and adds those that it calls for.
    fn conclude(&mut self, model: &Model, phase: Phase, side: usize) {
        self.agenda.remove(&(phase, side));
        self.agenda.extend(std::mem::take(
            self.notes.due.get_mut().unwrap_or_else(PoisonError::into_inner),
        ));
        if !self.notes.has_found.swap(false, Relaxed) {
            return;
        }
        self.fruitful.insert((phase, side));
        if let Phase::Find(plies, wins) = phase
            && (self.key.metric == Metric::Mate || plies < model.rules().clock_limit)
        {
            self.agenda.insert((Phase::Find(plies + 1, !wins), 1 - side));
        }
    }

    fn take_table(&mut self, model: &Model) -> Table {
        let distance = |&(phase, _): &(Phase, usize)| {
            if let Phase::Find(plies, _) = phase { Some(plies) } else { None }
        };
        let has_free_pawn =
            self.key.ending.men.iter().any(|m| !m.is_fixed && model.kind(m.piece).pawn);
        let count = |of: fn(&Plane) -> u32| {
            let weighted = |(index, plane)| u64::from(of(plane)) * self.layout.weight(index);
            self.planes.each_ref().map(|planes| planes.iter().enumerate().map(weighted).sum())
        };
        let summary = Summary {
            legal: count(|plane| plane.legal_count),
            lost: count(|plane| plane.lost_count),
            longest: self.fruitful.iter().filter_map(distance).max(),
            converts: has_free_pawn || self.notes.converts.load(Relaxed),
        };
        let cells = |planes: &mut Vec<Plane>| {
            planes.iter_mut().map(|p| std::mem::take(&mut p.cells)).collect()
        };
        let cells = std::mem::take(&mut self.planes).each_mut().map(cells);
        Table::new(self.layout.clone(), cells, summary)
    }

    fn run(
        &mut self,
        model: &Model,
        shelf: &Shelf,
        (phase, side): (Phase, Color),
        pace: Pace<'_>,
    ) -> Result<(), Halt> {
        let Self { key, layout, notes, last_draft, .. } = self;
        let draft = Draft { key, last: last_draft.as_ref(), is_read: &notes.reads_draft };
        let setting = &Setting::new(key, layout, Probe { model, shelf, draft: Some(&draft) });
        let [white, black] = &mut self.planes;
        let (own, others) = if side == Color::White { (white, &*black) } else { (black, &*white) };
        let strike = |goal| Strike { setting, side, others, goal };
        let cost = (layout.size * layout.size) as u64 * setting.cost_of_striking(side);
        let has_new_losses = |plies: u32| {
            plies > 0 && self.fruitful.contains(&(Phase::Find(plies - 1, false), (!side).index()))
        };
        self.sweep.run(pace, own, &|index, plane| {
            if phase == Phase::Survey {
                return setting.survey((index, plane), side, notes, pace);
            }
            pace.step(cost)?;
            let has_found =
                match phase {
                    Phase::Stalemates if setting.is_ordinary => {
                        strike(Goal::Unwon).spare_stalemates(index, plane)
                    }
                    Phase::Find(plies, false) => {
                        strike(Goal::Unwon).find_losses(index, plane, plies)
                    }
                    Phase::Find(plies, true) => strike(Goal::Lost(plies.saturating_sub(1)))
                        .find_wins(index, plane, plies, has_new_losses(plies)),
                    Phase::Tidy => {
                        let Plane { cells, legal_count, lost_count, .. } = std::mem::take(plane);
                        *plane = Plane { cells, legal_count, lost_count, ..Plane::default() };
                        let last = draft.last.map(|table| &table.planes[side.index()][index]);
                        last.map_or(!plane.cells.low.is_empty(), |last| *last != plane.cells)
                    }
                    _ => false,
                };
            if has_found && !notes.has_found.load(Relaxed) {
                notes.has_found.store(true, Relaxed);
            }
            Ok(())
        })
    }
}

impl<'a> Setting<'a> {
    fn new(key: &'a Key, layout: &'a Layout, probe: Probe<'a>) -> Self {
        let (model, men) = (probe.model, &key.ending.men);
        let mover = |man: &Man| {
            let is_pawn = model.kind(man.piece).pawn;
            let mut enemies = men.iter().filter(|other| other.piece.color() != man.piece.color());
            let passing =
                is_pawn && enemies.any(|enemy| model.kind(enemy.piece).captures_en_passant);
            model.mover(
                man.piece,
                Barred { zeroing: is_pawn && key.metric == Metric::Zeroing, passing },
            )
        };
        let free = &men[..layout.free];
        Self {
            model,
            ending: &key.ending,
            metric: key.metric,
            layout,
            probe,
            movers: free.iter().map(mover).collect(),
            is_ordinary: model.is_ordinary(men),
            has_king_column: free.last().is_some_and(|man| model.steps_like_a_king(man.piece)),
        }
    }

    /// For each position.
    fn cost_of_striking(&self, side: Color) -> u64 {
        let cost = |(man, mover): (usize, &&Mover)| {
            let (kind, is_column) = (self.model.kind(mover.piece), man + 1 == self.layout.free);
            let pushes = kind.displacement.is_some();
            match kind.movement.quiet[side.index()].has_rides() || pushes && is_column {
                true => PER_POSITION_WALKED,
                false if pushes || is_column && !self.has_king_column => PER_POSITION_STRUCK_SINGLY,
                false => PER_POSITION_STRUCK,
            }
        };
        let own = self.movers.iter().enumerate().filter(|(_, mover)| mover.piece.color() == side);
        own.map(cost).max().unwrap_or(PER_POSITION_STRUCK)
    }

    /// Whether the push of `man` to a square stays within the table.
    fn stays_when_pushed(&self, man: &Man, to: Square) -> bool {
        let zone = &self.model.rules().promotion.zone[man.piece.color().index()];
        !(man.is_fixed || self.model.kind(man.piece).pawn && zone.contains(to))
    }

    fn survey(
        &self,
        (index, plane): (usize, &mut Plane),
        side: Color,
        notes: &Notes,
        pace: Pace<'_>,
    ) -> Result<(), Halt> {
        let (geometry, free) = (&self.model.geometry, self.layout.free);
        let mut squares = self.layout.squares(geometry, index);
        let rows = &geometry.squares[..if free >= 2 { geometry.size() } else { 1 }];
        let step = |per_position| pace.step(geometry.size() as u64 * per_position);
        while let Some(&row) = rows.get(plane.rows_surveyed) {
            step(PER_POSITION_BY_SETS)?;
            self.layout.place(&mut squares, row, row);
            let standing = (0..self.ending.men.len()).filter(|&man| man + 1 != free);
            let occupied = Bitboard::from_iter(standing.clone().map(|man| squares[man]));
            if occupied.count() as usize == standing.count() {
                let scene = self.is_ordinary.then(|| self.ending.scene(&squares, side));
                let found =
                    match scene.map(|scene| self.survey_by_sets(&scene)).transpose()?.flatten() {
                        Some(found) => found,
                        None => {
                            step(PER_POSITION_BY_MOVES)?;
                            let empty = self.model.rules().squares & !occupied;
                            self.survey_by_moves(
                                squares,
                                side,
                                if free > 0 { empty } else { Bitboard::of(row) },
                            )?
                        }
                    };
                plane.add_row(geometry, row, &found);
                if found.converts && !notes.converts.load(Relaxed) {
                    notes.converts.store(true, Relaxed);
                }
            }
            plane.rows_surveyed += 1;
        }
        let losses = plane.losses.close().map(|plies| Phase::Find(plies, false));
        let due = losses.chain(plane.wins.close().map(|plies| Phase::Find(plies, true)));
        notes
            .due
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(due.map(|phase| (phase, side.index())));
        Ok(())
    }
}
