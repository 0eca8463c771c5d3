//! What a network is told of a game: its kinds of piece, its tokens, and how it is won.
//!
//! A token stands for a piece in hand or a check given. It has neurons as a piece has, but no
//! square, so every other piece sees it at the same offset.

use std::collections::BTreeSet;

use super::offsets::{OffsetKey, folded};
use crate::board::{Color, Kind, KindSet, Piece, Square};
use crate::position::Position;
use crate::variant::betza::Path;
use crate::variant::{Effect, Form, Partners, PieceRules, Rules, Throw};

/// The last so many checks of a game that counts them are told apart.
const CHECKS: u8 = 3;

/// Begins the signature of every token.
const TOKEN: &str = "token";
const ROYAL: &str = "royal";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    InHand(Kind),
    Check,
}

impl Token {
    /// A game's tokens, which are numbered as kinds after its own.
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let at_start = rules.start_fen.split(['[', ']']).nth(1).unwrap_or_default().to_uppercase();
        let can_be_held = |piece: &&PieceRules| {
            let is_captured =
                rules.captures_go_to_hand() && !(piece.royal && rules.royalty.is_one_king);
            piece.form == Form::Unpromoted && (is_captured || at_start.contains(piece.letter))
        };
        let held = rules.pieces.iter().filter(can_be_held).map(|piece| Self::InHand(piece.kind));
        let tokens = (rules.endings.checks > 0).then_some(Self::Check).into_iter().chain(held);
        tokens.take(Kind::COUNT - rules.pieces.len()).collect()
    }

    /// Visits each of `tokens` for each side: as a piece, and how many there are.
    #[inline(always)]
    pub(crate) fn count(tokens: &[Self], position: &Position, mut visit: impl FnMut(Piece, u8)) {
        for (token, index) in tokens.iter().zip(position.rules().pieces.len()..) {
            for color in Color::BOTH {
                let count = match *token {
                    Self::InHand(kind) => position.in_hand(Piece::new(color, kind)),
                    Self::Check => {
                        position.checks_left(color).map_or(0, |left| CHECKS - left.clamp(1, CHECKS))
                    }
                };
                visit(Piece::new(color, Kind::from_index(index)), count);
            }
        }
    }
}

/// A kind of piece or a token.
pub(crate) struct Input {
    pub(crate) name: String,
    /// What it does, in one spelling.
    pub(crate) signature: String,
    /// The kind of piece that it is, on the board or in hand.
    pub(crate) kind: Option<Kind>,
    is_king: bool,
    pub(crate) is_token: bool,
}

impl Input {
    pub(crate) fn all(rules: &Rules) -> Vec<Self> {
        let tokens = Token::all(rules).into_iter().map(|token| Self::of_token(token, rules));
        rules.pieces.iter().map(|piece| Self::of_piece(piece, rules)).chain(tokens).collect()
    }

    fn of_piece(piece: &PieceRules, rules: &Rules) -> Self {
        Self {
            name: piece.name.clone(),
            signature: signature(piece, rules),
            kind: Some(piece.kind),
            is_king: piece.royal,
            is_token: false,
        }
    }

    pub(super) fn of_token(token: Token, rules: &Rules) -> Self {
        let (name, signature, kind) = match token {
            Token::Check => ("check".to_owned(), "check".to_owned(), None),
            Token::InHand(kind) => {
                let piece = Self::of_piece(rules.piece(kind), rules);
                (format!("{} in hand", piece.name), piece.signature, piece.kind)
            }
        };
        Self {
            name,
            signature: format!("{TOKEN} {signature}"),
            kind,
            is_king: false,
            is_token: true,
        }
    }

    /// How it stands on a square, and that square folded.
    pub(crate) fn standing(
        &self,
        rules: &Rules,
        color: Color,
        square: Square,
    ) -> (OffsetKey, (usize, usize)) {
        match self.is_token {
            true => (OffsetKey::of_token(color), (0, 0)),
            false => {
                (OffsetKey::new(rules, color, self.is_king, square), folded(rules, color, square))
            }
        }
    }
}

pub(crate) fn is_token(signature: &str) -> bool {
    signature.starts_with(TOKEN)
}

pub(super) fn is_king(signature: &str) -> bool {
    signature.split(' ').any(|word| word == ROYAL)
}

/// A piece's letter, first moves and en passant are left out.
fn signature(piece: &PieceRules, rules: &Rules) -> String {
    let mut words = BTreeSet::new();
    for step in piece.usual_steps() {
        let manner = match step.path {
            Path::Direct if step.blockable && step.length() > 1 => "n".to_owned(),
            Path::Direct => String::new(),
            Path::Hop => "p".to_owned(),
            Path::Grasshop => "g".to_owned(),
            Path::Bent((files, ranks)) => format!("{files},{ranks}t"),
        };
        let ((files, ranks), range) = (step.vector, step.range);
        let modes = [(step.quiet, 'm'), (step.capture, 'c')].into_iter().filter(|mode| mode.0);
        words.extend(modes.map(|(_, mode)| format!("{mode}{manner}{files},{ranks}x{range}")));
    }
    let marks = [
        (piece.royal, ROYAL),
        (piece.pawn, "pawn"),
        (piece.turns_into.is_some(), "turns"),
        (piece.zone != [rules.squares; 2], "zone"),
        (!piece.palace_steps.is_empty(), "palace"),
    ];
    words.extend(marks.iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned()));
    let gaze = piece.paralysis.iter().flat_map(|paralysis| &paralysis.steps);
    words
        .extend(gaze.map(|step| format!("gaze{},{}x{}", step.vector.0, step.vector.1, step.range)));
    words.extend(piece.displacement.map(|it| {
        let effect = match it.effect {
            Effect::Push => "push",
            Effect::Sling(Throw::Far) => "sling",
            Effect::Sling(Throw::Near) => "toss",
            Effect::Pull => "pull",
            Effect::Swap(Partners::Enemies) => "swap-enemy",
            Effect::Swap(Partners::Friends) => "swap-friend",
            Effect::Swap(Partners::Any) => "swap",
        };
        format!("{effect}{}{}", it.range, if it.moves_king { "k" } else { "" })
    }));
    Vec::from_iter(words).join(" ")
}

/// The rules of winning, as a network file spells them; nothing for those of chess.
pub(super) fn way_of_winning(rules: &Rules) -> String {
    let (endings, royalty, captures) = (&rules.endings, &rules.royalty, &rules.captures);
    let letters = |kinds: KindSet| {
        let unpromoted = rules
            .pieces
            .iter()
            .filter(|piece| piece.form == Form::Unpromoted && kinds.contains(piece.kind));
        if kinds == KindSet::ALL {
            "*".to_owned()
        } else {
            unpromoted.map(|piece| piece.letter).collect()
        }
    };
    let mut words = Vec::new();
    let mut add = |applies: bool, word: String| words.extend(applies.then_some(word));
    let results = [endings.checkmate, endings.stalemate, endings.repetition]
        .into_iter()
        .chain(endings.perpetual_check);
    add(
        !endings.have_usual_results(),
        format!("results={}", Vec::from_iter(results.map(|fate| fate.name())).join(",")),
    );
    add(endings.checks > 0, format!("checks={}", endings.checks));
    for (side, color) in ["white", "black"].into_iter().zip(0..) {
        for royal in &royalty.royals[color] {
            add(
                !royalty.is_one_king,
                format!("{side}-royal={},{}", letters(royal.kinds), royal.most.min(256)),
            );
        }
        for rule in &endings.extinctions {
            for &(kinds, too_few) in &rule.groups[color] {
                let word =
                    format!("{side}-extinct={},{too_few},{}", letters(kinds), rule.fate.name());
                add(true, word);
            }
        }
        if let Some(goal) = &endings.goal {
            let zone =
                String::from_iter(goal.zone[color].into_iter().map(|square| square.to_string()));
            add(
                true,
                format!(
                    "{side}-goal={},{zone},{},{}",
                    letters(goal.kinds[color]),
                    goal.count,
                    goal.when.name()
                ),
            );
        }
    }
    add(!royalty.allows_checks, "no-checks".to_owned());
    add(!royalty.allows_facing_kings, "no-facing".to_owned());
    add(royalty.has_duple_check, "duple-check".to_owned());
    add(captures.are_forced, "forced-captures".to_owned());
    add(
        captures.explode,
        format!(
            "explosions={},{}",
            letters(captures.exploding_capturers),
            letters(captures.bystanders)
        ),
    );
    add(rules.captures_go_to_hand(), "captures-to-hand".to_owned());
    add(rules.drops.as_ref().is_some_and(|drops| drops.are_moves), "drops".to_owned());
    add(rules.has_gating(), "gating".to_owned());
    add(rules.walls.is_some(), if rules.has_duck() { "duck" } else { "walls" }.to_owned());
    // An explosion implies an extinction that a file may spell out too.
    words.dedup();
    words.join(" ")
}
