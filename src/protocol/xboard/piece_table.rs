//! XBoard's table of pieces. A slot decides the picture, and some slots have rules of their own.

use gorgon_core::board::{Color, Kind, KindSet};
use gorgon_core::position::Position;
use gorgon_core::variant::betza::{Step, moves_like};
use gorgon_core::variant::{Form, Orthodox, PieceRules, Rules, Variant};

const PAWN: usize = 0;
const ARCHBISHOP: usize = 7;
/// The only other slot that promotes as a pawn does.
const LANCE: usize = 18;
const COBRA: usize = 19;
const SLOTS: usize = 32;
/// Each of the first so many slots has its promoted form so many further on.
const PAIRED: usize = 11;

/// The slots whose pictures suggest a way of moving.
const PICTURES: [(&str, usize); 19] = [
    ("N", 1),
    ("nN", 1),
    ("fN", 1),
    ("B", 2),
    ("R", 3),
    ("Q", 4),
    ("F", 5),
    ("A", 6),
    ("FA", 6),
    ("BN", ARCHBISHOP),
    ("RN", 8),
    ("W", 9),
    ("K", 10),
    ("mRcpR", 11),
    ("NN", 12),
    ("gQ", 15),
    ("Z", 23),
    ("C", 24),
    ("QN", 29),
];

pub(super) struct PieceTable {
    /// White's letters by slot. The king's comes last, however long the table is.
    pub(super) letters: String,
    /// The kinds that have a place in a hand, from the player's own edge of the board.
    pub(super) holdings: Vec<Kind>,
    /// Every promoted form has a slot.
    pub(super) has_room: bool,
}

impl PieceTable {
    /// `is_spartan` says that the game borrows the rules of XBoard's Spartan Chess.
    pub(super) fn new(variant: &Variant, shows_hands: bool, is_spartan: bool) -> Self {
        let (rules, start) = (variant.rules(), Position::start(variant));
        let is_paired =
            |p: &&PieceRules| p.form == Form::Turned || p.form == Form::Marked && shows_hands;
        let forms: Vec<&PieceRules> = rules.pieces.iter().filter(is_paired).collect();
        let king = king(rules);
        let others = rules.pieces.iter().filter(|piece| Some(piece.kind) != king);
        let others = others.filter(|piece| piece.form == Form::Unpromoted && occurs(&start, piece));

        let mut slots: [Option<Kind>; SLOTS] = [None; SLOTS];
        if is_spartan {
            // There Black's promotions default to this slot.
            slots[ARCHBISHOP] = rules.promotion.choices[Color::Black.index()].first().copied();
        }
        let is_open = |slot: usize| forms.is_empty() || slot < PAIRED;
        let mut homeless = Vec::new();
        for piece in others {
            match fitting_slot(rules, piece).filter(|&slot| is_open(slot) && slots[slot].is_none())
            {
                Some(slot) => slots[slot] = Some(piece.kind),
                None => homeless.push(piece.kind),
            }
        }
        let spare = (5..SLOTS).filter(|&slot| slot != LANCE && is_open(slot));
        let spare = spare.chain(1..5).chain((2 * PAIRED..SLOTS).filter(|&slot| !is_open(slot)));
        let free: Vec<usize> = spare.filter(|&slot| slots[slot].is_none()).collect();
        for (slot, kind) in free.into_iter().zip(homeless) {
            slots[slot] = Some(kind);
        }

        let letter = |kind: Option<Kind>| kind.map_or('.', |kind| rules.piece(kind).letter);
        let (mut letters, mut has_room) = (slots.map(letter), true);
        for form in forms {
            let sign = if form.form == Form::Turned { '+' } else { '~' };
            match slots[..PAIRED].iter().position(|&kind| kind == Some(form.base)) {
                Some(slot) if letters[slot + PAIRED] == '.' => letters[slot + PAIRED] = sign,
                _ => has_room = false,
            }
        }
        let is_held =
            |&king: &Kind| Color::BOTH.iter().any(|&c| start.hand(c).any(|h| h.0.kind() == king));
        let holdings = slots.into_iter().flatten().chain(king.filter(is_held));
        // XBoard ignores a table with fewer slots than chess has.
        let used = String::from_iter(letters);
        Self {
            letters: format!("{:.<5}{}", used.trim_end_matches('.'), letter(king)),
            holdings: holdings.filter(|_| shows_hands).collect(),
            has_room,
        }
    }
}

/// The kind that XBoard castles with, and draws as a king.
fn king(rules: &Rules) -> Option<Kind> {
    let royal = Some(rules.king).filter(|&king| rules.piece(king).royal);
    let commoner = rules.kind_of('K').filter(|&kind| {
        rules.piece(kind).orthodox == Some(Orthodox::King) && !rules.captures_go_to_hand()
    });
    rules.castling.as_ref().map(|castling| castling.king).or(royal).or(commoner)
}

/// Shogi's dragon, for one, is there only to say how a promoted rook moves.
fn occurs(start: &Position, piece: &PieceRules) -> bool {
    let rules = start.rules();
    let forms = rules.pieces.iter().filter(|form| form.base == piece.kind).map(|form| form.kind);
    let forms = KindSet::from_iter(forms);
    !rules.pieces.iter().any(|other| other.form == Form::Turned && other.model == piece.kind)
        || Color::BOTH.into_iter().any(|color| start.count_with_hand::<4>(color, forms) > 0)
        || rules.promotion.choices.iter().flatten().any(|&choice| forms.contains(choice))
}

/// The kind that XBoard may treat as a chess pawn. It takes that piece's diagonal step to an empty
/// square for en passant, and deletes whatever stands behind the square.
pub(super) fn usual_pawn(rules: &Rules) -> Option<Kind> {
    let goes_straight = |step: &Step| !step.quiet || step.vector.0 == 0;
    let pawn = rules.pieces.iter().find(|p| p.pawn && p.steps.iter().all(goes_straight));
    let soldier = || rules.pieces.iter().find(|piece| moves_like(&piece.steps, "fW"));
    pawn.or_else(soldier).map(|pawn| pawn.kind)
}

pub(super) fn other_pawn(rules: &Rules) -> Option<Kind> {
    let is_other =
        |p: &&PieceRules| p.form == Form::Unpromoted && Some(p.kind) != usual_pawn(rules);
    rules.pieces.iter().filter(is_other).find(|piece| piece.pawn).map(|pawn| pawn.kind)
}

fn fitting_slot(rules: &Rules, piece: &PieceRules) -> Option<usize> {
    let usual_steps: Vec<Step> = piece.usual_steps().copied().collect();
    let pictured = PICTURES.iter().find(|(moves, _)| moves_like(&usual_steps, moves));
    match Some(piece.kind) {
        kind if kind == usual_pawn(rules) => Some(PAWN),
        kind if kind == other_pawn(rules) => Some(LANCE),
        _ if piece.push().is_some() => Some(COBRA),
        _ => pictured.map(|&(_, slot)| slot),
    }
}
