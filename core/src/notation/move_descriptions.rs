//! Moves and endings written for people to read.

use crate::board::{Color, KindSet, Piece};
use crate::position::{Move, Outcome, Position, Push};
use crate::variant::{Cause, Effect, Form, Rules};

impl Rules {
    /// The chess pieces are common nouns; a variant's own keep their capitals.
    pub fn name_in_a_sentence(&self, piece: Piece) -> String {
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
    #[doc(hidden)]
    pub fn move_label(&self) -> String {
        format!("{}{}", self.fullmove_number(), [".", "..."][self.side_to_move().index()])
    }

    /// The piece that the legal move `mv` pushes, slings, pulls or swaps, as its change has it.
    #[doc(hidden)]
    pub fn displaced_by(&self, mv: Move) -> Option<Push> {
        let other = self.change_of(mv).other.filter(|_| !mv.is_castling())?;
        let ((piece, from), (becomes, to)) = (other.from, other.to);
        Some(Push { from, to, piece, becomes })
    }

    /// Whether the piece that makes the legal move `mv` captures, and not one that it slings.
    pub(crate) fn mover_captures(&self, mv: Move) -> bool {
        let change = self.change_of(mv);
        change.captured.is_some_and(|(_, at)| at == change.mover.to.1 || mv.is_en_passant())
    }

    /// What the legal move `mv` does to another piece, since SAN does not say: "pushes the black
    /// rook from d5 to d8".
    #[doc(hidden)]
    pub fn push_in_words(&self, mv: Move) -> Option<String> {
        let (rules, Push { from, to, piece, becomes }) = (self.rules(), self.displaced_by(mv)?);
        let named = |piece: Piece| {
            let owner = ["white", "black"][piece.color().index()];
            format!("the {owner} {}", rules.name_in_a_sentence(piece))
        };
        let verb = match rules.piece(self.mover(mv).kind()).displacement?.effect {
            Effect::Push => "pushes",
            Effect::Sling(_) => "slings",
            Effect::Pull => "pulls",
            Effect::Swap(_) => "swaps",
        };
        let mut words = format!("{verb} {} from {from} to {to}", named(piece));
        if let Some((victim, _)) = self.change_of(mv).captured.filter(|_| !self.mover_captures(mv))
        {
            words += &format!(", capturing {}", named(victim));
        }
        if becomes != piece {
            words += &format!(", promoting it to {}", rules.name_in_a_sentence(becomes));
        }
        Some(words)
    }

    /// How the game has ended here, with the fact behind it where the rule's name is not enough.
    #[doc(hidden)]
    pub fn outcome_in_words(&self, outcome: Outcome) -> String {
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
    #[doc(hidden)]
    pub fn along(&self, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
        let mut position = self.clone();
        moves.iter().map_while(move |&mv| {
            let before = position.clone();
            position.play(mv).ok().map(|()| (before, mv))
        })
    }

    /// A line in numbered SAN, with each push after its move: `7... Sd3 (Rd2>d1) 8. e4`.
    #[doc(hidden)]
    pub fn line_for_people(&self, moves: &[Move]) -> String {
        let mut words = Vec::new();
        for (position, mv) in self.along(moves) {
            if words.is_empty() || position.side_to_move() == Color::White {
                words.push(position.move_label());
            }
            words.push(position.san(mv));
            words.extend(position.displaced_by(mv).map(|push| {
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
    fn a_sling_says_what_it_hits() {
        let chess = Variant::built_in("chess").unwrap();
        let siege = chess.with_rules("pieces.B.moves=mK; pieces.B.sling=far").unwrap();
        let position = Position::from_fen(&siege, "7k/8/8/8/8/8/RB4q1/4K3 w").unwrap();
        let mv = position.parse_move("b2c2").unwrap();
        assert_eq!(position.line_for_people(&[mv]), "1. Bc2 (Ra2>g2)");
        let words = "slings the white rook from a2 to g2, capturing the black queen";
        assert_eq!(position.push_in_words(mv).unwrap(), words);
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
