//! Pictures of pushes, slings, pulls and swaps. Each is a legal move found on the game's own board,
//! so it cannot be untrue.

use serde_json::{Value, json};

use crate::rule_words::displacement_cases;
use crate::web::move_view::move_view;
use gorgon_core::board::{Color, Piece, Square};
use gorgon_core::position::{Move, Position};
use gorgon_core::variant::betza::Step;
use gorgon_core::variant::{Displacement, Effect, Form, Partners, PieceRules, Variant};

/// For each sentence of `displacement_cases` that has a picture, the sentence and the picture.
pub(super) fn examples(variant: &Variant, pusher: &PieceRules) -> Vec<Value> {
    let rules = variant.rules();
    let Some(Displacement { effect, range, .. }) = pusher.displacement else { return Vec::new() };
    let others = || {
        rules
            .pieces
            .iter()
            .filter(|p| p.form == Form::Unpromoted && !p.royal && p.kind != pusher.kind)
    };
    let pawn = others().find(|piece| piece.pawn);
    let officer = others().rfind(|piece| !piece.pawn).or(pawn);
    let cases = match effect {
        Effect::Push => vec![
            (Color::Black, officer, 2, false),
            (Color::White, pawn, 1, false),
            (Color::Black, pawn, 2, true),
        ],
        Effect::Swap(Partners::Friends) | Effect::Sling(_) => {
            vec![(Color::White, officer, 1, false)]
        }
        Effect::Swap(_) | Effect::Pull => vec![(Color::Black, officer, 1, false)],
    };
    let cases = displacement_cases(rules, pusher).into_iter().zip(cases);
    let pictures = cases.filter_map(|(words, (color, victim, gap, promotes))| {
        let (victim, gap) = (Piece::new(color, victim?.kind), range.min(gap) as i8);
        let (position, mv) = Example { variant, pusher, effect, victim, gap, promotes }.find()?;
        let pushed = rules.letter_of(victim);
        Some(json!({ "words": words, "pushed": pushed, "move": move_view(&position, mv) }))
    });
    pictures.collect()
}

/// A displacement to look for.
struct Example<'a> {
    variant: &'a Variant,
    pusher: &'a PieceRules,
    effect: Effect,
    victim: Piece,
    /// From the nearer end of the move to the victim.
    gap: i8,
    promotes: bool,
}

impl Example<'_> {
    /// Prefers one along a file, of a length that is easy to see.
    fn find(&self) -> Option<(Position, Move)> {
        let rules = self.variant.rules();
        // In steps from the mover: where it stops and where the victim stands. Then how far that goes.
        let layout = |step: &Step| match (self.effect, step.range.min(2) as i8) {
            (Effect::Push, _) => (1, 1 + self.gap, 2),
            (Effect::Sling(_), _) => (1, -self.gap, 4),
            (Effect::Pull, stride) => (stride, -self.gap, 2),
            (Effect::Swap(_), _) => (1, 1, 1),
        };
        let steps = Vec::from_iter(self.pusher.usual_steps().filter(|step| step.quiet));
        let lines =
            rules.squares.into_iter().flat_map(|from| steps.iter().map(move |&s| (from, s)));
        let found = lines.filter_map(|(from, step)| {
            let (stride, gap, slide) = layout(step);
            let [to, at] = [stride, gap].map(|times| {
                let square = from.offset((step.vector.0 * times, step.vector.1 * times));
                square.filter(|&square| rules.squares.contains(square))
            });
            let (to, at) = (to?, at?);
            // The move may put one of the two ends of the board under attack.
            let (position, mv) = Color::BOTH.into_iter().find_map(|lower_king| {
                let position = self.position(from, at, lower_king)?;
                position.parse_move(&format!("{from}{to}")).ok().map(|mv| (position, mv))
            })?;
            let change = position.change_of(mv);
            let other = change.other.filter(|way| way.from.1 == at && change.captured.is_none())?;
            let off_centre = (2 * from.file() + 1).abs_diff(rules.files);
            let rank =
                (from.file() != to.file(), other.to.1.distance(at).abs_diff(slide), off_centre);
            ((other.to.0 != other.from.0) == self.promotes).then_some((rank, position, mv))
        });
        found.min_by_key(|example| example.0).map(|(_, position, mv)| (position, mv))
    }

    /// The pusher and the victim, with the kings in the corners, where no picture shows them.
    fn position(
        &self,
        pusher_at: Square,
        victim_at: Square,
        lower_king: Color,
    ) -> Option<Position> {
        let rules = self.variant.rules();
        let king = |color| Piece::new(color, rules.king);
        let pieces = [
            (pusher_at, Piece::new(Color::White, self.pusher.kind)),
            (victim_at, self.victim),
            (rules.squares.into_iter().next()?, king(lower_king)),
            (rules.squares.into_iter().last()?, king(!lower_king)),
        ];
        let placement = rules.placement(|square| {
            pieces.iter().find(|entry| entry.0 == square).map(|entry| rules.letter_of(entry.1))
        });
        Position::from_fen(self.variant, &format!("{placement} w")).ok()
    }
}
