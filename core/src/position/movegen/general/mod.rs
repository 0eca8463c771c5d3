//! Legal moves under any rules. Masks pick out the moves that are surely legal, and the others are
//! tested against the position that they would leave.
//!
//! It is built once for each board size and CPU level, whoever receives the moves.

mod drops;
mod pieces;
mod promotion;

use super::outlet::{AnySink, Outlet};
use super::{Sink, Stage};
use crate::board::cpu::{self, Cpu, Specialised};
use crate::board::{Bits, lines};
use crate::position::{Move, Position};
use crate::variant::Passing;

/// Which of a stage's moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::position) enum Part {
    All,
    Captures,
    Drops,
    AllButPass,
    /// Those that have this move's squares, and perhaps more.
    Like(Move),
}

struct Request<'a> {
    position: &'a Position,
    stage: Stage,
    part: Part,
    receiver: Option<&'a mut dyn AnySink>,
}

impl Specialised for Request<'_> {
    /// The number of moves, if there is no receiver.
    type Output = u64;

    #[inline(always)]
    fn run<const N: usize, C: Cpu>(self, cpu: C) -> u64 {
        cpu.run(
            #[inline(always)]
            move || {
                let mut generator = Generator::<N>::new(self.position, self.stage, self.receiver);
                generator.generate(self.part);
                generator.sink.count
            },
        )
    }
}

impl Position {
    #[inline(always)]
    pub(in crate::position) fn generate_general(
        &self,
        stage: Stage,
        part: Part,
        sink: &mut impl Sink,
    ) {
        match sink.tally() {
            Some(tally) => *tally += serve(Request { position: self, stage, part, receiver: None }),
            None => _ = serve(Request { position: self, stage, part, receiver: Some(sink) }),
        }
    }
}

#[cold]
#[inline(never)]
fn serve(request: Request<'_>) -> u64 {
    match request.position.state.general.decided {
        None => cpu::dispatch(request.position.rules().ranks, request),
        Some(_) => 0,
    }
}

struct Generator<'a, const N: usize> {
    position: &'a Position,
    stage: Stage,
    sink: Outlet<'a>,
    blockers: Bits<N>,
    empty: Bits<N>,
    enemies: Bits<N>,
    /// The mover's pieces of royal kinds, and those that may be shielding one.
    suspects: Bits<N>,
    /// Where any other piece must go to evade a check; everywhere if there is none.
    evasion_mask: Bits<N>,
    /// The squares to which any move may be illegal.
    risky: Bits<N>,
}

impl<'a, const N: usize> Generator<'a, N> {
    #[inline(always)]
    fn new(position: &'a Position, stage: Stage, receiver: Option<&'a mut dyn AnySink>) -> Self {
        let sink = Outlet::new(position, stage, receiver);
        let (rules, us) = (position.rules(), position.side);
        let (blockers, enemies) = (position.blockers(), position.colored(!us));
        let kings = position.pieces_of::<N>(us, rules.royalty.kinds[us.index()]);
        let blasts = if rules.captures.explode && kings.any() { enemies } else { Bits::EMPTY };
        let screens = if rules.traits.has_hoppers { position.pinned() } else { Bits::EMPTY };
        let (mut evasion_mask, mut risky) = (Bits::ALL, blasts | screens);
        if position.in_check() {
            (evasion_mask, risky) = (blasts, Bits::ALL);
            for checker in position.state.checkers.narrow::<N>() {
                let is_tested = rules.piece(position.piece_on(checker).kind()).is_tested;
                for king in kings {
                    let is_straight = !is_tested && lines::through::<N>(king, checker).any();
                    evasion_mask |= match is_straight {
                        true => lines::between(king, checker) | Bits::of(checker),
                        false => lines::rectangle(king, checker),
                    };
                }
            }
        }
        // The pins know nothing of a king that is not royal, but may not face the other.
        let minds_facing = !rules.royalty.allows_facing_kings
            && !rules.royalty.kinds[us.index()].contains(rules.king);
        if rules.traits.has_dependent_attacks {
            evasion_mask = Bits::ALL;
        }
        if minds_facing
            || rules.traits.has_dependent_attacks && position.has_latent_attacks::<N>(us)
            || position.is_bikjang()
            || rules.walls.as_ref().is_some_and(|walls| !walls.always_fit)
        {
            risky = Bits::ALL;
        }
        let (empty, suspects) = (rules.squares.narrow() & !blockers, kings | position.pinned());
        Self { position, stage, sink, blockers, empty, enemies, suspects, evasion_mask, risky }
    }

    #[inline(always)]
    fn generate(&mut self, part: Part) {
        let position = self.position;
        let (rules, us) = (position.rules(), position.side);
        let (movers, wanted) = match part {
            Part::Like(mv)
                if !rules.squares.contains(mv.from()) || !rules.squares.contains(mv.to()) =>
            {
                return;
            }
            Part::Like(mv) => (Bits::of(mv.from()), Bits::of(mv.to())),
            _ => (Bits::ALL, Bits::ALL),
        };
        let movers = movers & !position.paralysed(us).narrow();
        let only_captures = position.state.general.must_capture || part == Part::Captures;
        self.sink.only_captures = only_captures;
        let only_drops = !only_captures
            && (part == Part::Drops
                || rules.drops.as_ref().is_some_and(|drops| drops.are_forced)
                    && position.has_any(Part::Drops));
        if !only_drops {
            self.piece_moves(movers, wanted, only_captures);
            if rules.promotion.in_place.is_some() && !only_captures && self.stage.includes(true) {
                self.promotions_in_place(movers);
            }
        }
        if only_captures || !self.stage.includes(false) {
            return;
        }
        let is_wanted = |test: fn(Move) -> bool| !matches!(part, Part::Like(mv) if !test(mv));
        if is_wanted(Move::stays) {
            self.drops(wanted);
        }
        if !only_drops && position.state.castling_rights != 0 && is_wanted(Move::is_castling) {
            position.for_each_castling_pair::<N>(
                #[inline(always)]
                |king, rook| self.sink.castle::<N>(king, rook),
            );
        }
        let passing = rules.passing[us.index()];
        if passing != Passing::Never
            && !only_drops
            && part != Part::AllButPass
            && is_wanted(Move::is_pass)
        {
            let own = position.colored::<N>(us);
            if own.any()
                && (!position.in_check() || position.state.general.is_bikjang)
                && (passing == Passing::Always || !position.has_any(Part::AllButPass))
            {
                self.sink.add(Move::pass(position.king_if_any(us).unwrap_or(own.lowest())));
            }
        }
    }
}
