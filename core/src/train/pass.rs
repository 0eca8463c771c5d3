//! Runs the model over a stretch, and works the error back to a gradient.
//!
//! Every neuron's input is a running sum of rows. The way forward notes each row on a tape, and the
//! way back credits it with the slopes of all the positions that it was then a part of.

use super::layout::Floats;
use super::model::Model;
use super::samples::{SCALE, expected_score};
use super::source::Source;
use super::stretch::{Event, Stretch};
use crate::board::{Color, Piece, Square};
use crate::eval::network::offsets::{CLASSES, ELSEWHERE, OffsetKey};
use crate::eval::network::{PHASES, WIDTH, phase_step};

/// A row that is added to a sum, so many times.
#[derive(Clone, Copy, Default)]
struct Term {
    sum: u32,
    row: u32,
    times: f32,
}

#[derive(Clone, Copy)]
struct Present {
    piece: usize,
    /// `None` for a token.
    square: Option<Square>,
    offset_key: OffsetKey,
    sum: u32,
}

/// A piece in a judged position. It holds its neurons' values, and then the error's slopes.
struct Judged {
    piece: usize,
    sum: usize,
    neurons: Floats,
}

/// The memory for one thread's work.
pub(super) struct Pass {
    pub(super) gradient: Vec<Floats>,
    present: Vec<Present>,
    /// By piece: how many there are, and how many the sums have been told of.
    counts: [(i32, i32); Piece::COUNT],
    /// First, by piece, what all such pieces see at any offset. Then one for each arrival.
    sums: Vec<Floats>,
    tape: Vec<Term>,
    judged: Vec<Judged>,
    /// For each position, the lengths that `tape` and `judged` had then.
    marks: Vec<(usize, usize)>,
    /// By piece: the output weights in this position, and their slopes.
    outputs: Vec<(Floats, Floats)>,
}

impl Pass {
    pub(super) fn new(model: &Model) -> Self {
        Self {
            gradient: vec![Floats::ZERO; model.weights.len()],
            present: Vec::new(),
            counts: [(0, 0); Piece::COUNT],
            sums: Vec::new(),
            tape: Vec::new(),
            judged: Vec::new(),
            marks: Vec::new(),
            outputs: Vec::new(),
        }
    }

    /// The sum of the squared errors. If it `LEARNS`, their slopes are added to the gradient.
    #[inline(always)]
    pub(super) fn run<const LEARNS: bool>(
        &mut self,
        model: &Model,
        source: &Source,
        stretch: &Stretch,
    ) -> f32 {
        self.present.clear();
        self.tape.clear();
        self.judged.clear();
        self.sums.clear();
        self.sums.resize(source.pieces.len(), Floats::ZERO);
        for (piece, sum) in source.pieces.iter().zip(0..) {
            self.tape.extend(piece.traits.iter().map(|&(row, times)| Term { sum, row, times }));
        }
        (self.counts, self.marks) = ([(0, 0); Piece::COUNT], vec![(0, 0)]);
        let mut squared_error = 0.0;
        for &event in &stretch.events {
            match event {
                Event::Arrive(piece, square) => self.arrive(source, piece.index(), Some(square)),
                Event::Leave(square) => self.leave(source, |it| it.square == Some(square)),
                Event::Gain(token) => self.arrive(source, token.index(), None),
                Event::Lose(token) => self.leave(source, |it| it.piece == token.index()),
                Event::Judge(side, target) => {
                    self.catch_up(model, source);
                    let first = self.judged.len();
                    let expected = expected_score(SCALE * self.evaluate(model, source, side));
                    let error = expected - f32::from(target) / f32::from(u16::MAX);
                    squared_error += error * error;
                    if LEARNS {
                        let slope = error * expected * (1.0 - expected);
                        self.blame(model, source, side, first, slope);
                    }
                    self.marks.push((self.tape.len(), self.judged.len()));
                }
            }
        }
        if LEARNS {
            self.rewind();
        }
        squared_error
    }

    #[inline(always)]
    fn arrive(&mut self, source: &Source, piece: usize, square: Option<Square>) {
        let (offset_key, rows) = source.pieces[piece].squares[square.unwrap_or_default().index()];
        let new = Present { piece, square, offset_key, sum: self.sums.len() as u32 };
        self.sums.push(Floats::ZERO);
        self.tape.extend(rows.map(|row| Term { sum: new.sum, row, times: 1.0 }));
        let traits = square.and_then(|at| source.pieces[piece].place_traits.get(at.index()));
        let terms = traits.into_iter().flatten();
        self.tape.extend(terms.map(|&(row, times)| Term { sum: new.sum, row, times }));
        self.note_sights(source, 1.0, |other| (new, other));
        self.note_sights(source, 1.0, |other| (other, new));
        self.present.push(new);
        self.counts[piece].0 += 1;
    }

    #[inline(always)]
    fn leave(&mut self, source: &Source, is_it: impl Fn(&Present) -> bool) {
        let place = self.present.iter().position(is_it);
        let old = self.present.swap_remove(place.expect("the moves were checked"));
        self.note_sights(source, -1.0, |other| (other, old));
        self.counts[old.piece].0 -= 1;
    }

    /// Notes a row for each piece present, which `pair` turns into the viewer and the seen.
    #[inline(always)]
    fn note_sights(
        &mut self,
        source: &Source,
        times: f32,
        pair: impl Fn(Present) -> (Present, Present),
    ) {
        let mut end = self.tape.len();
        self.tape.resize(end + self.present.len(), Term::default());
        for &other in &self.present {
            let (viewer, seen) = pair(other);
            let class = source.offsets.class(viewer.offset_key, seen.offset_key);
            let row = source.pieces[viewer.piece].pairs[seen.piece] + class as u32;
            // Written in any case, since a branch here could not be predicted.
            self.tape[end] = Term { sum: viewer.sum, row, times };
            end += usize::from(class != ELSEWHERE && class != CLASSES + ELSEWHERE);
        }
        self.tape.truncate(end);
        if !source.likenesses.is_empty() {
            self.note_attacks(source, times, pair);
        }
    }

    /// As [`Self::note_sights`], for the attacks that model pieces would not have, or would.
    #[inline(always)]
    fn note_attacks(
        &mut self,
        source: &Source,
        times: f32,
        pair: impl Fn(Present) -> (Present, Present),
    ) {
        for &other in &self.present {
            let (viewer, seen) = pair(other);
            let class = source.offsets.class(viewer.offset_key, seen.offset_key);
            let (side, class) = (class / CLASSES, class % CLASSES);
            let odds = [
                source.likenesses[viewer.piece / 2].attacks[class],
                source.likenesses[seen.piece / 2].attacks_back[side][class],
            ];
            if odds != [0.0; 2] {
                let pair = source.pieces[viewer.piece].pairs[seen.piece] as usize / CLASSES + side;
                let rows = odds.into_iter().zip((source.attack_rows + 2 * pair) as u32..);
                self.tape.extend(rows.map(|(odds, row)| Term {
                    sum: viewer.sum,
                    row,
                    times: times * odds,
                }));
            }
        }
    }

    /// Brings the sums up to date.
    #[inline(always)]
    fn catch_up(&mut self, model: &Model, source: &Source) {
        for (seen, (count, told)) in self.counts[..source.pieces.len()].iter_mut().enumerate() {
            if count != told {
                let color = source.pieces[seen].color;
                let times = (*count - std::mem::replace(told, *count)) as f32;
                self.tape.extend(source.pieces.iter().zip(0..).map(|(viewer, sum)| Term {
                    sum,
                    row: viewer.pairs[seen]
                        + (usize::from(viewer.color != color) * CLASSES + ELSEWHERE) as u32,
                    times,
                }));
            }
        }
        for term in &self.tape[self.marks[self.marks.len() - 1].0..] {
            self.sums[term.sum as usize].add(&model.weights[term.row as usize], term.times);
        }
    }

    /// The shares of the middlegame's weights and of the endgame's.
    #[inline(always)]
    fn blend(&self, source: &Source) -> [f32; 2] {
        let phases = source.pieces.iter().zip(&self.counts).map(|(piece, n)| piece.phase * n.0);
        let middle = phase_step(phases.sum(), source.full_phase) as f32 / PHASES as f32;
        [middle, 1.0 - middle]
    }

    #[inline(always)]
    fn evaluate(&mut self, model: &Model, source: &Source, side: Color) -> f32 {
        let (blend, mut material) = (self.blend(source), 0.0);
        self.outputs.clear();
        for (piece, &(count, _)) in source.pieces.iter().zip(&self.counts) {
            let sign = if piece.color == side { 1.0 } else { -1.0 };
            let (row, mut output) = (model.layout.output(piece.kind, sign > 0.0), Floats::ZERO);
            for (stage, share) in blend.into_iter().enumerate() {
                output.add(&model.weights[row + stage], sign * share);
                if count == 0 {
                    continue;
                }
                for &(part, times) in &piece.material {
                    material += sign * share * times * count as f32 * model.weights[part].0[stage];
                }
            }
            self.outputs.push((output, Floats::ZERO));
        }
        let mut totals = [0.0; WIDTH];
        for &Present { piece, sum, .. } in &self.present {
            let (mut neurons, output) = (self.sums[sum as usize], &self.outputs[piece].0);
            neurons.add(&self.sums[piece], 1.0);
            for ((neuron, total), weight) in neurons.0.iter_mut().zip(&mut totals).zip(output.0) {
                *neuron = neuron.clamp(0.0, 1.0);
                *total += weight * *neuron * *neuron;
            }
            self.judged.push(Judged { piece, sum: sum as usize, neurons });
        }
        material + totals.iter().sum::<f32>()
    }

    /// Shares out the `slope` of the error in the position whose pieces begin at `first`.
    #[inline(always)]
    fn blame(&mut self, model: &Model, source: &Source, side: Color, first: usize, slope: f32) {
        for Judged { piece, neurons, .. } in &mut self.judged[first..] {
            let (weights, mut squares) = self.outputs[*piece];
            for ((neuron, square), weight) in
                neurons.0.iter_mut().zip(&mut squares.0).zip(weights.0)
            {
                *square += *neuron * *neuron;
                *neuron = if *neuron < 1.0 { 2.0 * slope * weight * *neuron } else { 0.0 };
            }
            self.outputs[*piece].1 = squares;
        }
        let blend = self.blend(source);
        for ((piece, count), output) in source.pieces.iter().zip(&self.counts).zip(&self.outputs) {
            let slope = if piece.color == side { slope } else { -slope };
            let row = model.layout.output(piece.kind, piece.color == side);
            for (stage, share) in blend.into_iter().enumerate() {
                self.gradient[row + stage].add(&output.1, slope * share);
                if count.0 == 0 {
                    continue;
                }
                for &(part, times) in &piece.material {
                    self.gradient[part].0[stage] += slope * share * times * count.0 as f32;
                }
            }
        }
    }

    #[inline(always)]
    fn rewind(&mut self) {
        // From here on they hold the slopes of the positions passed on the way back.
        self.sums.fill(Floats::ZERO);
        for marks in self.marks.windows(2).rev() {
            for judged in &self.judged[marks[0].1..marks[1].1] {
                self.sums[judged.sum].add(&judged.neurons, 1.0);
                self.sums[judged.piece].add(&judged.neurons, 1.0);
            }
            for term in &self.tape[marks[0].0..marks[1].0] {
                self.gradient[term.row as usize].add(&self.sums[term.sum as usize], term.times);
            }
        }
    }
}
