//! The game as the GUI counts it, where a push may take three half-moves.

use super::legs::{self, LaterLeg};
use gorgon_core::board::{Color, Piece, Square};
use gorgon_core::notation::xboard_fen;
use gorgon_core::order::OrderBy;
use gorgon_core::position::{Game, Move, Position};

#[derive(Clone)]
pub(super) struct Record {
    /// The play since the last null move.
    game: Game,
    /// The play before each null move, oldest first.
    earlier: Vec<Game>,
    /// The next move, while the GUI shows only a part of it.
    unfinished: Option<Unfinished>,
    /// The GUI is sent two-leg moves, drops and passes, and sends them itself.
    pub(super) uses_legs: bool,
}

#[derive(Clone, Copy)]
struct Unfinished {
    push: Move,
    legs_shown: usize,
}

/// Why a move is refused.
pub(super) enum Refusal {
    Illegal,
    /// It is legal, but the GUI's board would be wrong after it.
    NeedsLegs,
}

impl Record {
    pub(super) fn new(start: Position, uses_legs: bool) -> Self {
        Self { game: Game::new(start), earlier: Vec::new(), unfinished: None, uses_legs }
    }

    /// The game without any unfinished push.
    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(super) fn is_mid_push(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Whose turn the GUI thinks it is.
    pub(super) fn side_to_move(&self) -> Color {
        let side = self.position().side_to_move();
        if self.unfinished.is_some_and(|next| next.legs_shown == 0) { !side } else { side }
    }

    /// The half-moves that the GUI has counted.
    pub(super) fn plies(&self) -> usize {
        self.moves().count() + self.earlier.len() + self.extra_plies()
    }

    fn moves(&self) -> impl Iterator<Item = &Move> {
        self.earlier.iter().chain([&self.game]).flat_map(Game::moves)
    }

    /// The half-moves that only show pushes.
    fn extra_plies(&self) -> usize {
        let pushes = self.moves().filter(|mv| self.uses_legs && mv.is_push()).count();
        2 * pushes + self.unfinished.map_or(0, |next| next.legs_shown + 1)
    }

    /// Gives the turn to the other side, as analysis may in any game.
    pub(super) fn play_null_move(&mut self) -> Result<(), Refusal> {
        if let Some(pass) = self.position().legal_pass() {
            self.begin(pass);
            return Ok(());
        }
        let after = self.position().after_null_move().ok_or(Refusal::Illegal)?;
        self.earlier.push(std::mem::replace(&mut self.game, Game::new(after)));
        Ok(())
    }

    /// Plays a legal move, and returns the half-moves that show it.
    pub(super) fn play(&mut self, mv: Move) -> Vec<String> {
        let write = if self.uses_legs { legs::write } else { Position::cecp };
        let mut plies = vec![write(self.position(), mv)];
        self.begin(mv);
        plies.extend(self.finish_push());
        plies
    }

    /// Returns the half-moves that an unfinished push lacked.
    pub(super) fn finish_push(&mut self) -> Vec<String> {
        let mut plies = Vec::new();
        while let Some(leg) = self.unfinished.and_then(|next| self.awaited(next)) {
            plies.push(leg.text(self.position().rules()));
            self.advance();
        }
        plies
    }

    /// Takes in a half-move. A pushed pawn becomes `promotion` if it can, until a drop says otherwise.
    pub(super) fn receive(&mut self, text: &str, promotion: Option<char>) -> Result<(), Refusal> {
        match self.unfinished {
            Some(next) => self.receive_later_leg(next, text),
            None => self.read(text, promotion).map(|mv| self.begin(mv)),
        }
    }

    fn read(&self, text: &str, promotion: Option<char>) -> Result<Move, Refusal> {
        let position = self.position();
        if self.uses_legs && text.contains(',') && position.rules().walls.is_none() {
            let (rules, fitting) = (position.rules(), legs::read(position, text));
            let wanted = promotion.and_then(|letter| rules.kind_of(letter));
            let chosen = fitting.iter().find(|mv| mv.promotion() == wanted);
            return chosen.or(fitting.first()).copied().ok_or(Refusal::Illegal);
        }
        let demotion = || {
            let mut moves = position.legal_moves().into_iter();
            moves.find(|&mv| mv.turns() && legs::write(position, mv) == text)
        };
        let mv = position.parse_cecp(text).ok().or_else(demotion).ok_or(Refusal::Illegal)?;
        let needs_legs = self.uses_legs && legs::turning_point(position, mv).is_some();
        if needs_legs { Err(Refusal::NeedsLegs) } else { Ok(mv) }
    }

    fn receive_later_leg(&mut self, next: Unfinished, text: &str) -> Result<(), Refusal> {
        let position = self.position();
        let same_squares = |mv: &Move| (mv.from(), mv.to()) == (next.push.from(), next.push.to());
        let others = position.legal_moves().into_iter().filter(same_squares);
        let mut pushes =
            [next.push].into_iter().chain(others).map(|push| Unfinished { push, ..next });
        let fits = |next: &Unfinished| {
            self.awaited(*next).is_some_and(|leg| leg.text(position.rules()) == text)
        };
        self.unfinished = Some(pushes.find(fits).ok_or(Refusal::Illegal)?);
        self.advance();
        Ok(())
    }

    /// XBoard sends a pass as the position after it, and steps back over one by sending an earlier
    /// position. Follows it in either case, and so keeps what a FEN cannot hold.
    pub(super) fn recognise(&mut self, fen: &str) -> bool {
        let pass = self.position().legal_pass().filter(|_| self.uses_legs && !self.is_mid_push());
        let has_passes =
            self.extra_plies() > 0 || pass.is_some() || self.moves().any(|mv| mv.is_pass());
        let setup = xboard_fen::without_en_passant(self.position().rules(), fen).ok();
        let Some(setup) = setup.filter(|_| has_passes) else { return false };
        let mut pieces = setup.pieces;
        pieces.order_by(|&(square, _)| square);
        let wanted_ply = ply_number(setup.fullmove_number.into(), setup.side);
        let start = self.earlier.first().unwrap_or(&self.game).start();
        let first_ply = ply_number(start.fullmove_number(), start.side_to_move());

        let mut record = self.clone();
        let passes = self.unfinished.and_then(|next| self.awaited(next)) == Some(LaterLeg::Pass);
        if passes {
            record.advance();
        } else if let Some(pass) = pass {
            record.begin(pass);
        }
        while first_ply + record.plies() as u64 > wanted_ply && record.undo() {}
        // Where XBoard shows no hands, it does not mark a promoted pawn either.
        let looks = |(at, piece): (Square, Piece)| {
            (at, piece.color(), self.position().rules().piece(piece.kind()).model)
        };
        let found = record.side_to_move() == setup.side
            && record.shown_pieces().into_iter().map(looks).eq(pieces.into_iter().map(looks));
        if found {
            *self = record;
        }
        found
    }

    /// Takes back one of the GUI's half-moves, if there is one.
    pub(super) fn undo(&mut self) -> bool {
        self.unfinished = match self.unfinished {
            Some(next) => {
                let earlier = next.legs_shown.checked_sub(1);
                earlier.map(|legs_shown| Unfinished { legs_shown, ..next })
            }
            None => {
                let Some(mv) = self.game.undo() else {
                    return self.earlier.pop().map(|game| self.game = game).is_some();
                };
                (self.uses_legs && mv.is_push()).then_some(Unfinished { push: mv, legs_shown: 1 })
            }
        };
        true
    }

    fn begin(&mut self, mv: Move) {
        if self.uses_legs && mv.is_push() {
            self.unfinished = Some(Unfinished { push: mv, legs_shown: 0 });
        } else {
            self.game.play(mv).expect("only legal moves are begun");
        }
    }

    fn advance(&mut self) {
        match self.unfinished.take() {
            Some(next) if next.legs_shown == 0 => {
                self.unfinished = Some(Unfinished { legs_shown: 1, ..next });
            }
            Some(next) => self.game.play(next.push).expect("only legal moves are begun"),
            None => {}
        }
    }

    fn awaited(&self, next: Unfinished) -> Option<LaterLeg> {
        LaterLeg::of(self.position(), next.push).map(|later_legs| later_legs[next.legs_shown])
    }

    /// What the GUI's board holds, lowest square first.
    fn shown_pieces(&self) -> Vec<(Square, Piece)> {
        let position = self.position();
        let Some(next) = self.unfinished else { return position.all_pieces().collect() };
        let to_come = LaterLeg::of(position, next.push).into_iter().flatten().skip(next.legs_shown);
        let to_come: Vec<LaterLeg> = to_come.collect();
        // Until the drop, its square still has the piece that a sling hits, if any.
        let victim = position.change_of(next.push).captured;
        let shown = |(at, piece)| match to_come.contains(&LaterLeg::Drop(piece, at)) {
            true => victim.filter(|victim| victim.1 == at).map(|(victim, _)| (at, victim)),
            false => Some((at, piece)),
        };
        position.after(next.push).all_pieces().filter_map(shown).collect()
    }
}

fn ply_number(fullmove_number: u64, side: Color) -> u64 {
    2 * fullmove_number.max(1) + side.index() as u64
}
