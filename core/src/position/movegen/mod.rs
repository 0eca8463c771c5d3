//! Legal moves, from check and pin masks. Only the rare kinds are tested one by one.

mod castling;
mod completion;
mod general;
mod outlet;
mod pawns;
mod pieces;

pub(super) use general::Part;

use super::{Checks, Move, Position};
use crate::board::cpu::{Cpu, Portable};
use crate::board::{Bits, Kind, Square, lines};
use crate::variant::PieceRules;

/// Which moves to generate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Captures and promotions.
    Noisy,
    Quiet,
    All,
}

impl Stage {
    #[inline(always)]
    fn includes(self, noisy: bool) -> bool {
        self != if noisy { Self::Quiet } else { Self::Noisy }
    }
}

/// Receives moves. They come in sets where they can, so that counting them is cheap.
pub(crate) trait Sink {
    fn add(&mut self, mv: Move);

    /// The count that it keeps, if that is all that it does with moves.
    #[inline(always)]
    fn tally(&mut self) -> Option<&mut u64> {
        None
    }

    /// The moves that follow are of this kind of piece.
    #[inline(always)]
    fn begin_kind(&mut self, _: Kind) {}

    /// Plain moves of one piece.
    #[inline(always)]
    fn add_from<const N: usize>(&mut self, from: Square, targets: Bits<N>) {
        for to in targets {
            self.add(Move::new(from, to));
        }
    }

    /// Drops of one kind.
    #[inline(always)]
    fn add_drops<const N: usize>(&mut self, kind: Kind, targets: Bits<N>) {
        for to in targets {
            self.add(Move::drop(kind, to));
        }
    }

    /// Plain moves of pawns, that each add `shift` to the square's number.
    #[inline(always)]
    fn add_shifted<const N: usize>(&mut self, shift: i8, targets: Bits<N>) {
        for to in targets {
            self.add(Move::new(shifted_back(to, shift), to));
        }
    }
}

#[inline(always)]
pub(crate) fn shifted_back(to: Square, shift: i8) -> Square {
    Square::from_index((to.index() as u8).wrapping_add_signed(-shift))
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.push(mv);
    }
}

/// Counts moves.
pub(crate) struct Count(pub(crate) u64);

impl Sink for Count {
    #[inline(always)]
    fn tally(&mut self) -> Option<&mut u64> {
        Some(&mut self.0)
    }

    #[inline(always)]
    fn add(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn add_from<const N: usize>(&mut self, _: Square, targets: Bits<N>) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn add_drops<const N: usize>(&mut self, _: Kind, targets: Bits<N>) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn add_shifted<const N: usize>(&mut self, _: i8, targets: Bits<N>) {
        self.0 += u64::from(targets.count());
    }
}

/// Looks for one move.
struct Find {
    wanted: Move,
    found: bool,
}

impl Sink for Find {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.found |= mv == self.wanted;
    }
}

/// The sets that every piece's moves are cut down by.
struct Masks<const N: usize> {
    stage: Stage,
    blockers: Bits<N>,
    empty: Bits<N>,
    enemies: Bits<N>,
    /// Where a piece other than the king must go to evade a check; everywhere if there is none.
    evasion_mask: Bits<N>,
    /// Pieces whose moves the masks cannot vouch for.
    suspects: Bits<N>,
}

impl Position {
    #[inline(always)]
    fn masks<const N: usize>(&self, stage: Stage) -> Masks<N> {
        let (rules, blockers) = (self.rules(), self.blockers());
        let checkers = self.state.checkers.narrow::<N>();
        let (mut evasion_mask, mut suspects) = (Bits::ALL, self.pinned());
        if checkers.any() {
            if !rules.traits.checks_follow_lines {
                suspects = Bits::ALL;
            } else if checkers.has_several() {
                evasion_mask = Bits::EMPTY;
            } else {
                evasion_mask = lines::between(self.king(self.side), checkers.lowest()) | checkers;
            }
        }
        let empty = rules.squares.narrow() & !blockers;
        Masks { stage, blockers, empty, enemies: self.colored(!self.side), evasion_mask, suspects }
    }

    /// Gives `sink` the legal moves of one stage, without their walls.
    #[inline(always)]
    pub(crate) fn generate<const N: usize>(&self, stage: Stage, sink: &mut impl Sink) {
        if self.rules().traits.general {
            return self.generate_general(stage, Part::All, sink);
        }
        self.generate_fast::<N>(stage, sink);
    }

    /// Adds every legal move to `moves`, without its wall. Its callers share one copy of the generator.
    #[inline(always)]
    pub(crate) fn list_moves<const N: usize, C: Cpu>(&self, cpu: C, moves: &mut Vec<Move>) {
        cpu.run(
            #[inline(always)]
            || self.generate::<N>(Stage::All, moves),
        );
    }

    /// The number of those moves, likewise.
    #[inline(always)]
    pub(crate) fn count_moves<const N: usize, C: Cpu>(&self, cpu: C) -> u64 {
        match self.rules().traits.general {
            true => self.count_general(Part::All),
            false => self.count_fast::<N, C>(cpu),
        }
    }

    #[inline(always)]
    pub(super) fn count_fast<const N: usize, C: Cpu>(&self, cpu: C) -> u64 {
        cpu.run(
            #[inline(always)]
            move || {
                let mut count = Count(0);
                self.generate_fast::<N>(Stage::All, &mut count);
                count.0
            },
        )
    }

    /// For a game that is known not to take the general path.
    #[inline(always)]
    fn generate_fast<const N: usize>(&self, stage: Stage, sink: &mut impl Sink) {
        let masks = self.masks::<N>(stage);
        for piece in &self.rules().pieces {
            self.kind_moves(piece, self.pieces(self.side, piece.kind), Bits::ALL, &masks, sink);
        }
        if self.state.castling_rights != 0 && stage.includes(false) {
            self.castling_moves::<N>(sink);
        }
    }

    /// Gives `sink` every legal quiet move that checks or pushes, and on the fast path few others.
    #[inline(always)]
    pub(crate) fn generate_forcing<const N: usize>(
        &self,
        checks: &Checks<N>,
        sink: &mut impl Sink,
    ) {
        if self.rules().traits.general {
            return self.generate_general(Stage::Quiet, Part::All, sink);
        }
        let masks = self.masks::<N>(Stage::Quiet);
        for piece in &self.rules().pieces {
            let mut pieces = self.pieces::<N>(self.side, piece.kind);
            let mut wanted = self.may_check_on(checks, piece.kind);
            if piece.displacement.is_some() {
                wanted |= self.pushing_squares(piece, pieces, &masks);
            } else if (wanted & masks.empty).is_empty() {
                continue;
            } else if piece.first_moves.is_none() {
                let wanted = wanted & masks.empty;
                let reach = &piece.movement.quiet[self.side.index()];
                for from in pieces {
                    if !reach.has_rides()
                        && ((reach.leaps(from) | reach.slides(from)) & wanted).is_empty()
                    {
                        pieces ^= Bits::of(from);
                    }
                }
            }
            self.kind_moves(piece, pieces, wanted, &masks, sink);
        }
        if self.state.castling_rights != 0 {
            self.castling_moves::<N>(sink);
        }
    }

    /// Where a quiet move of one of `pushers` may push something.
    #[inline(always)]
    fn pushing_squares<const N: usize>(
        &self,
        piece: &PieceRules,
        pushers: Bits<N>,
        masks: &Masks<N>,
    ) -> Bits<N> {
        if piece.first_moves.is_some() {
            return Bits::ALL;
        }
        let mut squares = Bits::EMPTY;
        for from in pushers {
            for to in
                piece.movement.quiet[self.side.index()].targets(from, masks.blockers) & masks.empty
            {
                if self.push_following(Move::new(from, to)).is_some() {
                    squares |= Bits::of(to);
                }
            }
        }
        squares
    }

    /// The legal moves of `pieces`, all of one kind, that end in `wanted`.
    #[inline(always)]
    fn kind_moves<const N: usize>(
        &self,
        piece: &PieceRules,
        mut pieces: Bits<N>,
        wanted: Bits<N>,
        masks: &Masks<N>,
        sink: &mut impl Sink,
    ) {
        if pieces.is_empty() {
            return;
        }
        sink.begin_kind(piece.kind);
        if let Some(pawn) = piece.setwise_pawn {
            let mut apart = masks.suspects;
            if self.may_capture_en_passant(piece) {
                apart |= self.state.en_passant.narrow().forward(!self.side).beside();
            }
            let narrowed = Masks { evasion_mask: masks.evasion_mask & wanted, ..*masks };
            self.setwise_pawn_moves(piece, pawn, pieces & !apart, &narrowed, sink);
            pieces &= apart;
        }
        for from in pieces {
            self.piece_moves(piece, from, wanted, masks, sink);
        }
    }

    /// Whether `mv` is legal here. It may be any bits at all, as after a hash collision.
    #[inline(always)]
    pub(crate) fn is_legal<const N: usize>(&self, mv: Move) -> bool {
        self.is_generated::<N>(mv.without_wall()) && self.has_legal_wall(mv)
    }

    /// Whether [`Self::generate`] gives `mv`.
    #[inline(always)]
    pub(crate) fn is_generated<const N: usize>(&self, mv: Move) -> bool {
        if self.rules().traits.general {
            return self.is_general_legal(mv);
        }
        let Some(piece) = self.piece_at(mv.from()).filter(|piece| piece.color() == self.side)
        else {
            return false;
        };
        let mut find = Find { wanted: mv, found: false };
        if mv.is_castling() {
            self.castling_moves::<N>(&mut find);
        } else {
            let (piece, masks) = (self.rules().piece(piece.kind()), self.masks::<N>(Stage::All));
            self.piece_moves(piece, mv.from(), Bits::of(mv.to()), &masks, &mut find);
        }
        find.found
    }

    #[cold]
    #[inline(never)]
    fn is_general_legal(&self, mv: Move) -> bool {
        let mut find = Find { wanted: mv, found: false };
        self.generate_general(Stage::All, Part::Like(mv), &mut find);
        find.found
    }

    /// Whether `mv` captures, or promotes one of the mover's pawns.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_noisy(&self, mv: Move) -> bool {
        match mv.is_plain() {
            true => self.piece_at(mv.to()).is_some(),
            false => self.captured_by(mv).is_some() || mv.promotion().is_some(),
        }
    }

    /// Whether there is a legal move of some sort, on the general path.
    pub(super) fn has_any(&self, part: Part) -> bool {
        self.count_general(part) > 0
    }

    #[inline(never)]
    pub(super) fn count_general(&self, part: Part) -> u64 {
        let mut count = Count(0);
        self.generate_general(Stage::All, part, &mut count);
        count.0
    }

    /// Whether the mover has to capture, and has no choice of how.
    #[inline(always)]
    pub(crate) fn has_one_forced_capture(&self) -> bool {
        self.state.general.must_capture && self.count_general(Part::All) == 1
    }

    #[inline(never)]
    #[doc(hidden)]
    pub fn has_legal_move(&self) -> bool {
        self.count_moves::<4, _>(Portable) > 0
    }
}
