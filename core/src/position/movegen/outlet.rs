//! Where moves go from the code that is not built again for each receiver.

use super::{Sink, Stage};
use crate::board::{Bitboard, Bits, Kind, Square};
use crate::position::{Move, Position};

/// A [`Sink`] that can stand behind a reference.
pub(super) trait AnySink {
    fn one(&mut self, mv: Move);
    fn kind(&mut self, kind: Kind);
    fn plain(&mut self, from: Square, targets: &Bitboard);
    fn shifted(&mut self, shift: i8, targets: &Bitboard);
    fn drops(&mut self, kind: Kind, targets: &Bitboard);
}

impl<S: Sink> AnySink for S {
    fn one(&mut self, mv: Move) {
        self.add(mv);
    }

    fn kind(&mut self, kind: Kind) {
        self.begin_kind(kind);
    }

    fn plain(&mut self, from: Square, targets: &Bitboard) {
        self.add_from(from, *targets);
    }

    fn shifted(&mut self, shift: i8, targets: &Bitboard) {
        self.add_shifted(shift, *targets);
    }

    fn drops(&mut self, kind: Kind, targets: &Bitboard) {
        self.add_drops(kind, *targets);
    }
}

/// Passes a position's moves on to a receiver, or with none counts them.
pub(super) struct Outlet<'a> {
    pub(super) position: &'a Position,
    /// It and `only_captures` say which of the moves that it completes are wanted.
    pub(super) stage: Stage,
    pub(super) only_captures: bool,
    /// The generator's masks show that the move being completed leaves no royal piece attacked.
    pub(super) is_safe: bool,
    pub(super) receiver: Option<&'a mut dyn AnySink>,
    pub(super) count: u64,
}

impl<'a> Outlet<'a> {
    #[inline(always)]
    pub(super) fn new(
        position: &'a Position,
        stage: Stage,
        receiver: Option<&'a mut dyn AnySink>,
    ) -> Self {
        Self { position, stage, only_captures: false, is_safe: false, receiver, count: 0 }
    }

    #[inline(always)]
    fn add_set<const N: usize>(
        &mut self,
        set: Bits<N>,
        pass_on: impl FnOnce(&mut dyn AnySink, &Bitboard),
    ) {
        match &mut self.receiver {
            None => self.count += u64::from(set.count()),
            Some(receiver) if set.any() => pass_on(*receiver, &set.widen()),
            Some(_) => {}
        }
    }
}

impl Sink for Outlet<'_> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        match &mut self.receiver {
            None => self.count += 1,
            Some(receiver) => receiver.one(mv),
        }
    }

    #[inline(always)]
    fn begin_kind(&mut self, kind: Kind) {
        if let Some(receiver) = &mut self.receiver {
            receiver.kind(kind);
        }
    }

    #[inline(always)]
    fn add_from<const N: usize>(&mut self, from: Square, targets: Bits<N>) {
        self.add_set(targets, |receiver, targets| receiver.plain(from, targets));
    }

    #[inline(always)]
    fn add_shifted<const N: usize>(&mut self, shift: i8, targets: Bits<N>) {
        self.add_set(targets, |receiver, targets| receiver.shifted(shift, targets));
    }

    #[inline(always)]
    fn add_drops<const N: usize>(&mut self, kind: Kind, targets: Bits<N>) {
        self.add_set(targets, |receiver, targets| receiver.drops(kind, targets));
    }
}
