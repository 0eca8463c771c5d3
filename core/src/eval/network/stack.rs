//! The accumulators: the neurons' inputs for each position of the line being searched.
//!
//! A move is only noted. Its position is worked out from the one before when it, or one after it,
//! is evaluated.

use std::sync::Arc;

use super::inputs::Token;
use super::lanes::{Arithmetic, RowTotals};
use super::tables::{Material, Placed, Tables};
use super::{ONE, OUTPUT_GRAIN, PHASES, Row, phase_step};
#[cfg(target_arch = "x86_64")]
use crate::board::cpu::Avx512;
use crate::board::cpu::Cpu;
use crate::board::{Color, Piece, Square};
use crate::eval::EVAL_LIMIT;
use crate::position::{Change, Position};

/// What the output's sum is divided by to give centipawns.
const OUTPUT_SCALE: i32 = (ONE as i32 * ONE as i32 * OUTPUT_GRAIN) >> 15;

/// One position: its pieces in no order, and their neurons' inputs.
struct Layer {
    /// The move that led here. It is no `Option`, which would be copied in parts that stall the CPU.
    change: Change,
    /// The rest has yet to be brought up to date.
    is_pending: bool,
    count: usize,
    material: Material,
    /// By occupied square: the piece's place in `pieces` and `inputs`.
    slots: [u8; Square::COUNT],
    /// By piece: the tokens in `pieces`. They are brought up to date only to be evaluated.
    tokens: [u8; Piece::COUNT],
    pieces: Vec<Placed>,
    inputs: Vec<Row>,
}

impl Layer {
    fn with_room(room: usize) -> Self {
        Self {
            change: Change::NONE,
            is_pending: false,
            count: 0,
            material: Material::default(),
            slots: [0; Square::COUNT],
            tokens: [0; Piece::COUNT],
            pieces: vec![Placed::default(); room],
            inputs: vec![Row::default(); room],
        }
    }

    #[inline(always)]
    fn count_material(&mut self, tables: &Tables, piece: u8, sign: i32) {
        let Material { lead, phase } = tables.material[usize::from(piece) % Piece::COUNT];
        self.material.lead[0] += sign * lead[0];
        self.material.lead[1] += sign * lead[1];
        self.material.phase += sign * phase;
    }

    #[inline(always)]
    fn fill_slot(&mut self, slot: usize, placed: Placed, inputs: Row) {
        (self.pieces[slot], self.inputs[slot]) = (placed, inputs);
        if let Some(entry) = self.slots.get_mut(usize::from(placed.square)) {
            *entry = slot as u8;
        }
    }

    /// Drops a piece from the list, whose last piece takes its slot.
    #[inline(always)]
    fn free_slot(&mut self, tables: &Tables, slot: usize) {
        self.count_material(tables, self.pieces[slot].piece, -1);
        self.count -= 1;
        if slot < self.count {
            self.fill_slot(slot, self.pieces[self.count], self.inputs[self.count]);
        }
    }

    #[inline(always)]
    fn add(&mut self, cpu: impl Cpu, tables: &Tables, piece: Piece, square: Square) {
        let (new, &(mut own)) = tables.place(piece.index(), square);
        let (seeing, seen) = (tables.seeing(new), tables.seen_by(new));
        for (other, inputs) in self.pieces[..self.count].iter().zip(&mut self.inputs) {
            *inputs = cpu.add(*inputs, seeing.with(other));
            own = cpu.add(own, seen.with(other));
        }
        self.fill_slot(self.count, new, own);
        self.count += 1;
        self.count_material(tables, new.piece, 1);
    }

    #[inline(always)]
    fn remove(&mut self, cpu: impl Cpu, tables: &Tables, slot: usize) {
        let seeing = tables.seeing(self.pieces[slot]);
        self.free_slot(tables, slot);
        for (other, inputs) in self.pieces[..self.count].iter().zip(&mut self.inputs) {
            *inputs = cpu.subtract(*inputs, seeing.with(other));
        }
    }

    #[inline(always)]
    fn update_tokens(&mut self, cpu: impl Cpu, tables: &Tables, position: &Position) {
        Token::count(
            &tables.tokens,
            position,
            #[inline(always)]
            |token, wanted| {
                let present = std::mem::replace(&mut self.tokens[token.index()], wanted);
                for _ in present..wanted {
                    self.add(cpu, tables, token, Square::default());
                }
                for _ in wanted..present {
                    let is_it = |placed: &Placed| usize::from(placed.piece) == token.index();
                    let slot = self.pieces[..self.count].iter().position(is_it);
                    self.remove(cpu, tables, slot.expect("the tokens are counted"));
                }
            },
        );
    }

    /// Works out this position from the one before it.
    #[inline(always)]
    fn follow(&mut self, cpu: impl Cpu, tables: &Tables, before: &Self) {
        (self.count, self.material, self.slots) = (before.count, before.material, before.slots);
        self.pieces[..before.count].copy_from_slice(&before.pieces[..before.count]);
        if !tables.tokens.is_empty() {
            self.tokens = before.tokens;
        }
        self.is_pending = false;
        let change = &self.change;
        let squares = (change.mover.from.1, change.mover.to.1);
        match (change.is_plain, change.captured.is_some()) {
            (true, false) => self.shift::<false>(cpu, tables, before, squares),
            (true, true) => self.shift::<true>(cpu, tables, before, squares),
            (false, _) => cpu.run(
                #[inline(always)]
                || {
                    let change = self.change;
                    self.inputs[..before.count].copy_from_slice(&before.inputs[..before.count]);
                    change.for_each_removed(
                        #[inline(always)]
                        |_, square| self.remove(cpu, tables, self.slots[square.index()].into()),
                    );
                    change.for_each_added(
                        #[inline(always)]
                        |piece, square| self.add(cpu, tables, piece, square),
                    );
                },
            ),
        }
    }

    /// A plain move, in one pass over the pieces.
    #[inline(always)]
    fn shift<const CAPTURES: bool>(
        &mut self,
        cpu: impl Cpu,
        tables: &Tables,
        before: &Self,
        (from, to): (Square, Square),
    ) {
        let slot = usize::from(before.slots[from.index()]);
        let victim_slot = if CAPTURES { usize::from(before.slots[to.index()]) } else { slot };
        let (old, victim) = (before.pieces[slot], before.pieces[victim_slot]);
        let (new, own) = tables.place(old.piece.into(), to);
        let (came, went, fell) = (tables.seeing(new), tables.seeing(old), tables.seeing(victim));
        let seen = tables.seen_by(new);
        // The pass meets the mover on its old square. The victim, on the new one, weighs nothing.
        let mut own = cpu.subtract(*own, seen.with(&old));
        let others = before.pieces[..before.count].iter().zip(&before.inputs);
        for ((other, earlier), inputs) in others.zip(&mut self.inputs) {
            let mut row = cpu.add(*earlier, came.with(other));
            row = cpu.subtract(row, went.with(other));
            if CAPTURES {
                row = cpu.subtract(row, fell.with(other));
            }
            *inputs = row;
            own = cpu.add(own, seen.with(other));
        }
        self.fill_slot(slot, new, own);
        if CAPTURES {
            self.free_slot(tables, victim_slot);
        }
    }

    #[inline(always)]
    fn score(&self, cpu: impl Cpu, tables: &Tables, side: Color) -> i32 {
        let phase = phase_step(self.material.phase, tables.full_phase);
        let (outputs, mut totals) = (tables.outputs(phase, side), RowTotals::default());
        for (placed, inputs) in self.pieces[..self.count].iter().zip(&self.inputs) {
            let weights = &outputs[usize::from(placed.piece) % Piece::COUNT];
            totals = cpu.add_squares(totals, inputs, weights, ONE);
        }
        let [middle, end] = self.material.lead;
        let lead = (middle * phase + end * (PHASES - phase)) / PHASES * i32::from(side.forward());
        let sum = totals.as_flattened().iter().copied().fold(0, i32::wrapping_add);
        (lead + sum / OUTPUT_SCALE).clamp(-EVAL_LIMIT, EVAL_LIMIT)
    }
}

/// One layer for each move of the line. A pass needs none.
pub(crate) struct Stack {
    tables: Arc<Tables>,
    layers: Vec<Layer>,
    top: usize,
    #[cfg(target_arch = "x86_64")]
    avx512: Option<Avx512>,
}

impl Stack {
    pub(crate) fn new(tables: Arc<Tables>) -> Self {
        Self {
            tables,
            layers: Vec::new(),
            top: 0,
            #[cfg(target_arch = "x86_64")]
            avx512: Avx512::detect(),
        }
    }

    /// The most that a layer can come to hold. Tokens are told late of a drop or a capture, so a
    /// piece may be there twice.
    fn room(position: &Position) -> usize {
        let copies = 1 + u32::from(position.rules().drops.is_some());
        let checks = if position.checks_left(Color::White).is_some() { 4 } else { 0 };
        (copies * position.piece_count() + checks) as usize
    }

    /// Whether a byte can number the slots.
    pub(crate) fn has_room_for(position: &Position) -> bool {
        Self::room(position) <= 256
    }

    /// Begins a line at `position`.
    #[inline(always)]
    pub(crate) fn reset(&mut self, cpu: impl Cpu, position: &Position) {
        let room = Self::room(position);
        if self.layers.first().is_none_or(|root| root.pieces.len() < room) {
            self.layers = vec![Layer::with_room(room)];
        }
        let root = &mut self.layers[0];
        (self.top, root.count, root.material) = (0, 0, Material::default());
        root.tokens.fill(0);
        for (square, piece) in position.all_pieces() {
            root.add(cpu, &self.tables, piece, square);
        }
    }

    /// Notes a move.
    #[inline(always)]
    pub(crate) fn push(&mut self, change: &Change) {
        self.top += 1;
        if self.top == self.layers.len() {
            self.grow();
        }
        let top = &mut self.layers[self.top];
        top.is_pending = true;
        // A plain one is built in place, since to copy what was just written stalls the CPU too.
        match change.as_plain() {
            Some(plain) => top.change = plain,
            None => top.change = *change,
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.layers.push(Layer::with_room(self.layers[0].pieces.len()));
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.top -= 1;
    }

    /// The worth of `position`, which is the line's last, to the side to move, in centipawns.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let (Some(_), Some(cpu)) = (cpu.avx2(), self.avx512) {
            return self.evaluate_on(cpu, position);
        }
        self.evaluate_on(cpu, position)
    }

    /// [`Self::evaluate`] at exactly this level of CPU.
    #[inline(always)]
    pub(super) fn evaluate_on(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        cpu.run(
            #[inline(always)]
            || self.catch_up_and_score(cpu, position),
        )
    }

    #[inline(always)]
    fn catch_up_and_score(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        let (tables, mut known) = (&*self.tables, self.top);
        while self.layers[known].is_pending {
            known -= 1;
        }
        for before in known..self.top {
            let (earlier, later) = self.layers.split_at_mut(before + 1);
            later[0].follow(cpu, tables, &earlier[before]);
        }
        let top = &mut self.layers[self.top];
        if !tables.tokens.is_empty() {
            cpu.run(
                #[inline(always)]
                || top.update_tokens(cpu, tables, position),
            );
        }
        top.score(cpu, tables, position.side_to_move())
    }
}
