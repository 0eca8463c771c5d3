//! Puts into words what is wrong with a move.

use super::judgement::Fault;
use super::material::{Material, OVER_A_PAWN};
use gorgon_core::board::{Color, Piece};
use gorgon_core::engine::Score;
use gorgon_core::position::{Game, Move, Position};

/// A line is shown this far, and on to the end of any exchange or mate up to the longer.
const SHOWN_PLIES: [usize; 2] = [5, 11];

/// A bad move. The scores are the mover's.
pub(super) struct Error<'a> {
    pub(super) fault: Fault,
    /// The game before it.
    pub(super) game: &'a Game,
    pub(super) played: (Move, Score),
    /// The best move and the play expected after it, which is never empty.
    pub(super) best: (&'a [Move], Score),
    /// The play expected after it.
    pub(super) refutation: &'a [Move],
}

impl Error<'_> {
    /// "Blunder. g6 was best. Nf6 allows mate in 1: 4. Qxf7#."
    pub(super) fn in_words(&self) -> String {
        let position = self.game.position();
        let verdict = was_best(self.fault, &position.san(self.best.0[0]));
        match self.consequence() {
            Some(words) => format!("{verdict} {} {words}.", position.san(self.played.0)),
            None => verdict,
        }
    }

    fn consequence(&self) -> Option<String> {
        let (position, mut game) = (self.game.position(), self.game.clone());
        game.play(self.played.0).ok()?;
        if let Some(outcome) = game.outcome() {
            return Some(format!("ends the game: {}", game.position().outcome_in_words(outcome)));
        }
        let mate = if position.rules().traits.only_mate_wins { "mate" } else { "a win" };
        let line =
            shown(game.position(), self.refutation, matches!(self.played.1, Score::Mate(..0)));
        let text = game.position().line_for_people(line);
        Some(match (self.best.1, self.played.1) {
            (_, Score::Mate(moves @ ..0)) if !line.is_empty() => {
                format!("allows {mate} in {}: {text}", -moves)
            }
            (Score::Mate(moves @ 1..), _) if line.is_empty() || self.fault == Fault::Inaccuracy => {
                format!("misses {mate} in {moves}")
            }
            (Score::Mate(moves @ 1..), _) => format!("misses {mate} in {moves}, and allows {text}"),
            _ if line.is_empty() => return None,
            _ => match self.cost_in_material(line) {
                Some(Cost::Lost(what)) => format!("loses {what}: {text}"),
                Some(Cost::Missed(what)) => format!("misses winning {what}, and allows {text}"),
                None => format!("allows {text}"),
            },
        })
    }

    /// The greater of what the move loses and what the best would have won, if the scores bear it
    /// out.
    fn cost_in_material(&self, refutation: &[Move]) -> Option<Cost> {
        let (position, side) = (self.game.position(), self.game.position().side_to_move());
        let material = Material::of(position.variant())?;
        let lost = spoil(&material, position, &[&[self.played.0], refutation].concat(), !side);
        let missed = spoil(&material, position, shown(position, self.best.0, false), side);
        let lost = lost.map(|(worth, what)| (worth, Cost::Lost(what)));
        let missed = missed.map(|(worth, what)| (worth, Cost::Missed(what)));
        let (worth, cost) = missed.into_iter().chain(lost).max_by_key(|cost| cost.0)?;
        (2 * (self.best.1.centipawns() - self.played.1.centipawns()) >= worth).then_some(cost)
    }
}

enum Cost {
    Lost(String),
    Missed(String),
}

/// As much of a line as is worth showing.
fn shown<'a>(start: &Position, line: &'a [Move], is_mate: bool) -> &'a [Move] {
    let [least, most] = SHOWN_PLIES;
    let goes_on = |(ply, (position, mv)): &(usize, (Position, Move))| {
        *ply < least || *ply < most && (is_mate || position.change_of(*mv).captured.is_some())
    };
    &line[..start.along(line).enumerate().take_while(goes_on).count()]
}

/// What `side` wins by a line, in centipawns and in words: "the queen for a pawn".
fn spoil(
    material: &Material,
    start: &Position,
    line: &[Move],
    side: Color,
) -> Option<(i32, String)> {
    // A line may end just before a recapture.
    let (before_last, last) = start.along(line).last()?;
    let gain = material.exchange(&before_last, last).max(0);
    let gain = if before_last.side_to_move() == side { gain } else { -gain };
    let worth = material.balance(&before_last, side) + gain - material.balance(start, side);

    let (mut won, mut given) = (Vec::new(), Vec::new());
    for piece in
        start.along(line).filter_map(|(position, mv)| Some(position.change_of(mv).captured?.0))
    {
        let (own, others) =
            if piece.color() == side { (&mut given, &mut won) } else { (&mut won, &mut given) };
        match others.iter().position(|other: &Piece| other.kind() == piece.kind()) {
            Some(traded) => drop(others.remove(traded)),
            None => own.push(piece),
        }
    }
    let value = |pieces: &[Piece]| pieces.iter().map(|&piece| material.value(piece)).sum::<i32>();
    if 2 * worth < won.iter().map(|&piece| material.value(piece)).min()?.min(OVER_A_PAWN) {
        return None;
    }
    let name = |piece: Piece| {
        let name = start.rules().name_in_a_sentence(piece);
        match start.all_pieces().filter(|&(_, other)| other == piece).count() {
            1 => format!("the {name}"),
            _ if name.to_lowercase().starts_with(['a', 'e', 'i', 'o']) => format!("an {name}"),
            _ => format!("a {name}"),
        }
    };
    // A promotion or an explosion is more than its captures. One that goes to the hand counts twice.
    let is_all = [1, 2].iter().any(|times| times * (value(&won) - value(&given)) == worth);
    let words = match (&won[..], &given[..]) {
        ([won], []) if is_all => name(*won),
        ([won], [given]) if is_all => format!("{} for {}", name(*won), name(*given)),
        _ => "material".to_owned(),
    };
    Some((worth, words))
}

/// How a bad move's note begins.
pub(super) fn was_best(fault: Fault, best: &str) -> String {
    format!("{}. {best} was best.", fault.name())
}
