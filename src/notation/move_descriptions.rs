//! Moves and endings written for people to read.

use crate::board::{Color, KindSet, Piece};
use crate::position::{Move, Outcome, Position};
use crate::variant::{Cause, Form, Rules};

impl Rules {
    /// The chess pieces are common nouns; a variant's own keep their capitals.
    pub(crate) fn name_in_a_sentence(&self, piece: Piece) -> String {
        let piece = self.piece(piece.kind());
        if piece.form == Form::Turned {
            return format!(
                "promoted {}",
                self.name_in_a_sentence(Piece::new(Color::White, piece.base))
            );
        }
        let name = &piece.name;
        let is_common = ["King", "Queen", "Rook", "Bishop", "Knight", "Pawn"].contains(&&**name);
        if is_common { name.to_lowercase() } else { name.clone() }
    }
}

impl Position {
    /// The number that goes before the next move: `12.` for White, `12...` for Black.
    pub(crate) fn move_label(&self) -> String {
        format!("{}{}", self.fullmove_number(), [".", "..."][self.side_to_move().index()])
    }

    /// What the legal move `mv` pushes, since SAN does not say: "pushes the black rook from d5 to d8".
    pub(crate) fn push_in_words(&self, mv: Move) -> Option<String> {
        let push = self.push_of(mv)?;
        let owner = ["white", "black"][push.piece.color().index()];
        let name = self.rules().name_in_a_sentence(push.piece);
        let mut words = format!("pushes the {owner} {name} from {} to {}", push.from, push.to);
        if push.becomes != push.piece {
            words +=
                &format!(", promoting it to {}", self.rules().name_in_a_sentence(push.becomes));
        }
        Some(words)
    }

    /// How the game has ended here, with the fact behind it where the rule's name is not enough.
    pub(crate) fn outcome_in_words(&self, outcome: Outcome) -> String {
        let fact = match outcome {
            Outcome::ByRule { cause: Cause::Stalemate, .. } => {
                Some(format!("{} has no move", self.side_to_move()))
            }
            Outcome::ByRule { cause: Cause::Extinction, .. } => self.what_is_extinct(),
            _ => None,
        };
        fact.map_or_else(|| outcome.to_string(), |fact| format!("{outcome}: {fact}"))
    }

    fn what_is_extinct(&self) -> Option<String> {
        let rules = self.rules();
        let rule = rules.endings.extinctions.iter().find(|rule| rule.cause == Cause::Extinction)?;
        [!self.side_to_move(), self.side_to_move()].into_iter().find_map(|color| {
            let count = |kinds| self.count_with_hand::<4>(color, kinds);
            let mut groups = rule.groups[color.index()].iter();
            let &(kinds, _) = groups.find(|&&(kinds, too_few)| count(kinds) <= too_few)?;
            let name = match kinds {
                KindSet::ALL => "piece".to_owned(),
                _ => rules.name_in_a_sentence(Piece::new(color, kinds.into_iter().next()?)),
            };
            Some(match count(kinds) {
                0 => format!("{color} has no {name} left"),
                1 => format!("{color} has only one {name} left"),
                left => format!("{color} has only {left} {name}s left"),
            })
        })
    }

    /// Each move of a legal line, with the position that it is played in.
    pub(crate) fn along(&self, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
        let mut position = self.clone();
        moves.iter().map_while(move |&mv| {
            let before = position.clone();
            position.play(mv).ok().map(|()| (before, mv))
        })
    }

    /// A line in numbered SAN, with each push after its move: `7... Sd3 (Rd2>d1) 8. e4`.
    pub(crate) fn line_for_people(&self, moves: &[Move]) -> String {
        let mut words = Vec::new();
        for (position, mv) in self.along(moves) {
            if words.is_empty() || position.side_to_move() == Color::White {
                words.push(position.move_label());
            }
            words.push(position.san(mv));
            words.extend(position.push_of(mv).map(|push| {
                let symbol = self.rules().symbol_of(push.piece).to_uppercase();
                format!("({symbol}{}>{})", push.from, push.to)
            }));
        }
        words.join(" ")
    }
}

#[cfg(test)]
mod tests {
    use crate::{Game, Position, Variant};

    #[test]
    fn an_ending_says_who_lacks_what() {
        for (name, fen, words) in [
            ("horde", "4k3/8/8/8/8/8/8/8 w", "Black wins by extinction: White has no piece left"),
            ("antichess", "8/8/8/8/p7/P7/8/8 w", "White wins by stalemate: White has no move"),
            ("kingofthehill", "4k3/8/8/8/4K3/8/8/8 b", "White wins by reaching the goal"),
        ] {
            let position = Position::from_fen(&Variant::built_in(name).unwrap(), fen).unwrap();
            let outcome = Game::new(position.clone()).outcome().unwrap();
            assert_eq!(position.outcome_in_words(outcome), words);
        }
    }

    #[test]
    fn a_push_is_spelt_out() {
        let stheno = Variant::built_in("stheno").unwrap();
        for (fen, mv, words, line) in [
            ("5k4/*8*/*8*/*2n5*/*8*/*8*/*8*/3S1K4 w", "Sc1", None, "1. Sc1"),
            (
                "5k4/*2s5*/*8*/*2S5*/*8*/*8*/*8*/5K4 b",
                "Sd6",
                Some("pushes the white Stheno from d5 to d1"),
                "1... Sd6 (Sd5>d1)",
            ),
            (
                "10/*8*/*6k1*/*8*/*2P5*/*8*/*8*/3S1K4 w",
                "Sd3=R",
                Some("pushes the white pawn from d4 to d8, promoting it to rook"),
                "1. Sd3=R (Pd4>d8)",
            ),
        ] {
            let position = Position::from_fen(&stheno, fen).unwrap();
            let mv = position.parse_move(mv).unwrap();
            assert_eq!(position.push_in_words(mv).as_deref(), words);
            assert_eq!(position.line_for_people(&[mv]), line);
        }
    }
}
