//! Finds the rules of a game that can never apply, and the pawns that can be stranded.

use crate::board::{Bitboard, Color, Kind, KindSet, Piece};
use crate::position::Position;
use crate::variant::problem::Problem;
use crate::variant::{Form, PieceRules, Rules, Variant, Wing};

/// Keys that do nothing without another rule. `X` stands for a piece's letter.
type Dependents = (&'static [&'static str], fn(&Rules) -> bool, &'static str, &'static str);

const DEPENDENTS: [Dependents; 7] = [
    (
        &[
            "drops.forced",
            "drops.check",
            "drops.promoted",
            "castling.dropped",
            "pieces.X.file-limit",
            "pieces.X.drop-mate",
            "pieces.X.drop-on-both-shades",
        ],
        |rules| rules.drops.as_ref().is_some_and(|drops| drops.are_moves),
        "the game has no drops",
        "set drops.enabled = true",
    ),
    (
        &["drops.captured", "drops.zone", "pieces.X.drop-zone"],
        |rules| rules.drops.as_ref().is_some_and(|drops| drops.are_moves || drops.has_gating),
        "no piece ever leaves the hand",
        "set drops.enabled = true",
    ),
    (
        &["pieces.X.explodes"],
        |rules| rules.captures.explode,
        "nothing explodes",
        "set captures.explode = true",
    ),
    (
        &["goal.pieces", "goal.count", "goal.blocked", "goal.when"],
        |rules| rules.endings.goal.is_some(),
        "the game has no goal",
        "set goal.zone",
    ),
    (
        &["extinction.result", "extinction.count", "extinction.reply", "endings.bare-king-reply"],
        |rules| !rules.endings.extinctions.is_empty(),
        "no pieces are counted",
        "set extinction.pieces or endings.bare-king",
    ),
    (
        &["promotion.on-capture", "promotion.demotion", "pieces.X.must-promote"],
        |rules| rules.pieces.iter().any(|piece| piece.form == Form::Turned),
        "no piece turns over",
        "give a piece promotes-to",
    ),
    (
        &["endings.repetition", "endings.perpetual-check"],
        |rules| rules.repetition_limit != u32::MAX,
        "repetitions do not end the game",
        "set draws.repetitions",
    ),
];

const RULES_OF_CHECK: [&str; 4] =
    ["endings.checks", "endings.checkmate", "endings.perpetual-check", "check.all-royals"];

pub(super) fn of(variant: &Variant) -> Vec<Problem> {
    let start = Position::start(variant);
    let reachable = reachable(&start);
    let mut audit = Audit { variant, rules: variant.rules(), reachable, warnings: Vec::new() };
    audit.dependent_keys();
    audit.checks();
    audit.castling(&start);
    audit.goal();
    audit.promotion();
    audit.pieces();
    audit.start(&start);
    audit.warnings
}

struct Audit<'a> {
    variant: &'a Variant,
    rules: &'a Rules,
    /// By colour and kind: the squares that such a piece could ever stand on.
    reachable: [Vec<Bitboard>; 2],
    warnings: Vec<Problem>,
}

impl Audit<'_> {
    /// The warning stands at `key`'s line if the game's own file has that, else at the game's.
    fn warn(&mut self, key: &str, message: String, hint: &str) {
        let definition = self.variant.definition();
        let own = definition.get(key).filter(|s| s.origin.source == definition.origin.source);
        let origin = own.map_or(&definition.origin, |setting| &setting.origin);
        self.warnings.push(origin.problem(message).hint(hint));
    }

    fn never(&mut self, key: &str, cause: &str, hint: &str) {
        self.warn(key, format!("{key} can never apply: {cause}"), hint);
    }

    /// Those of `keys` that the game's own file sets.
    fn own_keys(&self, keys: &[&str]) -> Vec<String> {
        let definition = self.variant.definition();
        let letters = definition.piece_letters();
        let spelt =
            keys.iter().flat_map(|key| letters.iter().map(|l| key.replace('X', &l.to_string())));
        let mut keys: Vec<String> = spelt.collect();
        keys.dedup();
        let is_off = |value: &str| ["0", "lost"].contains(&value);
        keys.retain(|key| {
            definition
                .get(key)
                .is_some_and(|s| s.origin.source == definition.origin.source && !is_off(&s.value))
        });
        keys
    }

    fn squares(&self, color: Color, kinds: KindSet) -> Bitboard {
        let own = self.rules.pieces.iter().filter(|piece| kinds.contains(piece.kind));
        own.fold(Bitboard::EMPTY, |all, piece| all | self.reachable_by(color, piece.kind))
    }

    fn reachable_by(&self, color: Color, kind: Kind) -> Bitboard {
        self.reachable[color.index()][kind.index()]
    }

    fn dependent_keys(&mut self) {
        for (keys, is_met, cause, hint) in DEPENDENTS {
            if !is_met(self.rules) {
                self.own_keys(keys).iter().for_each(|key| self.never(key, cause, hint));
            }
        }
    }

    fn checks(&mut self) {
        let royalty = &self.rules.royalty;
        let has_royals = |&color: &Color| self.squares(color, royalty.kinds[color.index()]).any();
        let (cause, hint) = match (Color::BOTH.iter().any(has_royals), royalty.allows_checks) {
            (false, _) => ("no piece is royal", "give a piece royal = true"),
            (_, false) => ("no move may give check", "set check.allowed = true"),
            _ => return,
        };
        self.own_keys(&RULES_OF_CHECK).iter().for_each(|key| self.never(key, cause, hint));
    }

    fn castling(&mut self, start: &Position) {
        if self
            .variant
            .definition()
            .value("castling.enabled")
            .is_none_or(|on| !on.eq_ignore_ascii_case("true"))
        {
            return;
        }
        let has_right = |color| Wing::BOTH.iter().any(|&w| start.castling_rook(color, w).is_some());
        let after_drops = self.rules.castling.as_ref().is_some_and(|castling| castling.after_drops);
        if !after_drops && !Color::BOTH.into_iter().any(has_right) {
            let message =
                "castling can never happen: no king starts with a right and a piece to castle with";
            let hint = "name that piece in castling.pieces, or set castling.enabled = false";
            self.warn("castling.enabled", message.to_owned(), hint);
        }
    }

    fn goal(&mut self) {
        let Some(goal) = &self.rules.endings.goal else { return };
        for color in Color::BOTH.into_iter().filter(|color| goal.zone[color.index()].any()) {
            let open = goal.zone[color.index()] & self.squares(color, goal.kinds[color.index()]);
            if open.is_empty() || open.count() < goal.count && !goal.may_be_blocked {
                let message = format!(
                    "{color} can never win by the goal: it needs {} there, and its pieces reach {} of its squares",
                    goal.count,
                    open.count()
                );
                self.warn("goal.zone", message, "change the goal's squares, pieces or count");
            }
        }
    }

    fn promotion(&mut self) {
        let rules = self.rules;
        for piece in rules.pieces.iter().filter(|piece| piece.form == Form::Unpromoted) {
            let exists =
                |kind| Color::BOTH.iter().any(|&color| self.reachable_by(color, kind).any());
            let never_turns = exists(piece.kind) && piece.turns_into.is_some_and(|to| !exists(to));
            if never_turns {
                let key = format!("pieces.{}.promotes-to", piece.letter);
                self.never(&key, "the piece cannot reach the promotion zone", "change that zone");
            }
            let is_gained = |other: &PieceRules| {
                other.model == piece.kind
                    && (other.form == Form::Turned
                        || rules.promotion.choices.iter().flatten().any(|&kind| kind == other.kind))
            };
            if !rules.pieces.iter().any(is_gained) {
                let keys =
                    ["limit", "promotion-zone"].map(|k| format!("pieces.{}.{k}", piece.letter));
                for key in self.own_keys(&[&keys[0], &keys[1]]) {
                    self.never(
                        &key,
                        "nothing promotes to this piece",
                        "add it to promotion.pieces",
                    );
                }
            }
        }
    }

    fn pieces(&mut self) {
        let rules = self.rules;
        for piece in
            rules.pieces.iter().filter(|piece| piece.pawn && piece.form == Form::Unpromoted)
        {
            let stranded =
                Color::BOTH.into_iter().map(|color| (color, self.dead_ends(piece, color)));
            let Some((color, squares)) = stranded.into_iter().find(|entry| entry.1.any()) else {
                continue;
            };
            let (letter, place) = (piece.letter, rules.region_words(squares).join(", "));
            let message = format!(
                "{color}'s pawn {letter} can be stranded, with no move ever again, on {place}"
            );
            self.warn("promotion.zone", message, "have it promote there, or before it gets there");
        }
    }

    /// The squares from which a pawn cannot go on, in a game that its arrival does not end.
    fn dead_ends(&self, pawn: &PieceRules, color: Color) -> Bitboard {
        let goal = self.rules.endings.goal.as_ref();
        let goal = goal.filter(|goal| goal.kinds[color.index()].contains(pawn.kind));
        let squares = self.reachable_by(color, pawn.kind)
            & !goal.map_or(Bitboard::EMPTY, |g| g.zone[color.index()]);
        let promotion = &self.rules.promotion;
        let mut open = promotion.terms[pawn.kind.index()].resting[color.index()]
            | promotion.zone[color.index()];
        open |= promotion.turning_zone[color.index()] & Bitboard::all_if(pawn.turns_into.is_some());
        squares
            .into_iter()
            .filter(|&from| (pawn.reach_from(color, Bitboard::of(from)) & open).is_empty())
            .collect()
    }

    fn start(&mut self, start: &Position) {
        if start.legal_moves().is_empty() {
            let message = "the game is over before its first move".to_owned();
            self.warn("start", message, "change the start position, or the rule that ends it");
        }
        let held = |piece: &PieceRules| {
            Color::BOTH.iter().any(|&c| start.in_hand(Piece::new(c, piece.kind)) > 0)
        };
        if self.rules.drops.is_some()
            && !self.rules.captures_go_to_hand()
            && !self.rules.pieces.iter().any(held)
        {
            let message = "no piece ever comes to hand".to_owned();
            self.warn(
                "drops.captured",
                message,
                "start with some in hand, or let captures go there",
            );
        }
    }
}

/// By colour and kind: where such a piece could ever stand, were nothing in its way.
fn reachable(start: &Position) -> [Vec<Bitboard>; 2] {
    let rules = start.rules();
    let mut reachable = [0, 1].map(|_| vec![Bitboard::EMPTY; rules.pieces.len()]);
    for (square, piece) in
        rules.squares.into_iter().filter_map(|at| Some((at, start.piece_at(at)?)))
    {
        reachable[piece.color().index()][piece.kind().index()] |= Bitboard::of(square);
    }
    loop {
        let before = reachable.clone();
        for (color, piece) in
            Color::BOTH.into_iter().flat_map(|c| rules.pieces.iter().map(move |p| (c, p)))
        {
            for (kind, squares) in successors(start, &before, color, piece) {
                reachable[color.index()][kind.index()] |= squares;
            }
        }
        if reachable == before {
            return reachable;
        }
    }
}

/// Where one more move, promotion or drop of this piece can put which kinds.
fn successors(
    start: &Position,
    reachable: &[Vec<Bitboard>; 2],
    color: Color,
    piece: &PieceRules,
) -> Vec<(Kind, Bitboard)> {
    let (rules, side) = (start.rules(), color.index());
    let (promotion, from) = (&rules.promotion, reachable[side][piece.kind.index()]);
    let terms = &promotion.terms[piece.kind.index()];
    let is_pushed = from.any() && rules.pieces.iter().any(|piece| piece.displacement.is_some());
    let to = piece.reach_from(color, from)
        | piece.zone[side] & Bitboard::all_if(is_pushed && !piece.pawn);
    let zone = promotion.turning_zone[side];
    let turning = to & zone | piece.reach_from(color, from & zone);
    let must_turn =
        piece.turns_into.is_some() && terms.must_turn && !promotion.turns_only_on_capture;
    let mut found =
        vec![(piece.kind, to & terms.resting[side] & !(zone & Bitboard::all_if(must_turn)))];
    found.extend(piece.turns_into.map(|kind| (kind, turning)));
    let choices = promotion.choices[side].iter().filter(|_| piece.pawn);
    found.extend(choices.map(|&kind| (kind, to & promotion.zone[side])));
    if let Some(drops) = &rules.drops {
        let is_taken = rules.captures_go_to_hand() && reachable[1 - side][piece.kind.index()].any();
        let taken = Some(drops.terms[piece.kind.index()].returns_as).filter(|_| is_taken);
        let held = Some(piece.kind).filter(|&kind| start.in_hand(Piece::new(color, kind)) > 0);
        for kind in taken.into_iter().chain(held) {
            let turned = rules.piece(kind).turns_into.filter(|_| drops.may_be_turned);
            found.extend(
                turned.into_iter().chain([kind]).map(|k| (k, drops.terms[k.index()].zone[side])),
            );
        }
    }
    found
}
