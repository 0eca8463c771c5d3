//! The position editor: between a FEN and pieces on squares, whether or not they can be played.

use std::collections::{BTreeMap, HashMap};

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::GameText;
use super::menu::entry;
use super::view::{WALL, color_name, pieces_view};
use super::{Posted, Refusal, Shared};
use gorgon_core::board::{Bitboard, Color, Square};
use gorgon_core::order::OrderBy;
use gorgon_core::position::Position;
use gorgon_core::position::setup::{CastlingRight, Setup, SetupError};
use gorgon_core::variant::{Variant, Wing, gate_letter};

const CASTLING_RIGHTS: [(char, Color, Wing); 4] = [
    ('K', Color::White, Wing::Kingside),
    ('Q', Color::White, Wing::Queenside),
    ('k', Color::Black, Wing::Kingside),
    ('q', Color::Black, Wing::Queenside),
];

#[derive(Deserialize)]
pub(super) struct SetupRequest {
    /// Its FEN is the one being edited. All that it says is kept, where it still fits the pieces.
    game: GameText,
    /// Symbols by square.
    pieces: HashMap<String, String>,
    /// Numbers by letter.
    #[serde(default)]
    hands: BTreeMap<char, u8>,
    #[serde(default, rename = "checksLeft")]
    checks_left: Option<ChecksLeft>,
    turn: Turn,
    /// The rights wanted. Those that the pieces do not allow are left out.
    castling: String,
}

#[derive(Deserialize)]
struct ChecksLeft {
    white: u8,
    black: u8,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Turn {
    White,
    Black,
}

/// What a FEN says, and the position if that is a legal one.
struct Draft {
    variant: Variant,
    setup: Setup,
    position: Result<Position, SetupError>,
}

impl Draft {
    fn read(variant: &Variant, fen: Option<&str>) -> Result<Self, Refusal> {
        let setup = Setup::from_fen(variant.rules(), fen.unwrap_or(variant.start_fen()))?;
        let position = Position::from_setup(variant, &setup);
        Ok(Self { variant: variant.clone(), setup, position })
    }

    fn symbol_at(&self, square: Square) -> Option<String> {
        let found = self.setup.pieces.iter().find(|(at, _)| *at == square);
        let wall = self.setup.walls.contains(square).then(|| WALL.to_owned());
        found.map(|&(_, piece)| self.variant.rules().symbol_of(piece)).or(wall)
    }

    fn is_listed(&self, color: Color, right: CastlingRight) -> bool {
        self.setup.castling.contains(&(color, right))
    }

    /// The rook of a right to castle that names its file, as in Chess960.
    fn named_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let rules = self.variant.rules();
        if let Ok(position) = &self.position {
            return position.castling_rook(color, wing).filter(|_| rules.is_chess960());
        }
        let kind = rules.castling.as_ref().filter(|_| !rules.has_gating())?.king;
        let mut pieces = self.setup.pieces.iter();
        let &(king, _) =
            pieces.find(|(_, piece)| (piece.color(), piece.kind()) == (color, kind))?;
        (0..rules.files)
            .filter(|&file| self.is_listed(color, CastlingRight::RookOnFile(file)))
            .map(|file| Square::new(file, king.rank()))
            .find(|&rook| Wing::of(king, rook) == wing)
    }

    fn may_castle(&self, color: Color, wing: Wing) -> bool {
        self.is_listed(color, CastlingRight::Wing(wing))
            || self.named_rook(color, wing).is_some()
            || self.position.as_ref().is_ok_and(|legal| legal.castling_rook(color, wing).is_some())
    }

    fn has_gate(&self, color: Color, square: Square) -> bool {
        match &self.position {
            Ok(position) => gates_of(position, color).contains(square),
            Err(_) => self.is_listed(color, CastlingRight::RookOnFile(square.file())),
        }
    }
}

/// The pieces of a game's FEN, and why they cannot be played.
pub(super) async fn read(
    State(app): Shared,
    Posted(game): Posted<GameText>,
) -> Result<Json<Value>, Refusal> {
    let variant = app.variants.of(&game)?;
    let (rules, draft) = (variant.rules(), Draft::read(&variant, game.fen.as_deref())?);
    let setup = &draft.setup;
    let mut hands = BTreeMap::<_, usize>::new();
    for &piece in &setup.in_hand {
        *hands.entry(rules.symbol_of(piece)).or_default() += 1;
    }
    let checks = rules.endings.checks;
    let checks_left = (checks > 0).then(|| setup.checks_left.unwrap_or([checks; 2]));
    let rights = CASTLING_RIGHTS.iter().filter(|right| draft.may_castle(right.1, right.2));
    Ok(Json(json!({
        "fen": game.fen.as_deref().unwrap_or(variant.start_fen()),
        "pieces": pieces_view(rules, setup.pieces.iter().copied(), setup.walls),
        "hands": hands,
        "checksLeft": checks_left.map(|[white, black]| json!({ "white": white, "black": black })),
        "turn": color_name(setup.side),
        "castling": rights.map(|right| right.0).collect::<String>(),
        "problem": draft.position.as_ref().err().map(SetupError::to_string),
    })))
}

/// The FEN of some pieces, the rights to castle that they allow, and why they cannot be played.
pub(super) async fn write(
    State(app): Shared,
    Posted(request): Posted<SetupRequest>,
) -> Result<Json<Value>, Refusal> {
    let variant = app.variants.of(&request.game)?;
    let (rules, base) = (variant.rules(), Draft::read(&variant, request.game.fen.as_deref())?);
    let symbol_at = |square: Square| request.pieces.get(&square.to_string());
    let stays = |square| symbol_at(square) == base.symbol_at(square).as_ref();
    let mut placement = rules.placement(symbol_at);
    if rules.drops.is_some() {
        let held =
            request.hands.iter().map(|(letter, &count)| letter.to_string().repeat(count.into()));
        placement += &format!("[{}]", held.collect::<String>());
    }
    let turn = ["w", "b"][request.turn as usize];
    let checks = (request.checks_left.as_ref())
        .map_or_else(String::new, |left| format!(" {}+{}", left.white, left.black));
    // A count takes the fields of en passant and the half-move clock.
    let count = base.setup.count;
    let clock = count.map_or(base.setup.halfmove_clock, |count| count.plies.into());
    let counters = format!("{clock} {}", base.setup.fullmove_number.max(1));
    let fen = |rights: &str, en_passant: Bitboard, moved: Bitboard| {
        let [en_passant, moved] = [(en_passant, ""), (moved, ",")].map(|(squares, comma)| {
            Vec::from_iter(squares.into_iter().map(|square| square.to_string())).join(comma)
        });
        let en_passant = count.map_or(en_passant, |count| count.limit.to_string());
        let [rights, en_passant] =
            [rights, &en_passant].map(|field| if field.is_empty() { "-" } else { field });
        let fen = format!("{placement} {turn} {rights} {en_passant}{checks} {counters} {moved}");
        fen.trim_end().to_owned()
    };

    let (mut possible, mut rights) = (String::new(), String::new());
    for (letter, color, wing) in CASTLING_RIGHTS {
        let rook = base.named_rook(color, wing).filter(|&rook| stays(rook));
        let file = rook.map(|rook| gate_letter(rook.file())).filter(|&file| file != 'x');
        let named = file.map(|file| [file.to_ascii_uppercase(), file][color.index()]);
        let allows = |right: &char| {
            let fen = fen(&right.to_string(), Bitboard::EMPTY, Bitboard::EMPTY);
            Draft::read(&variant, Some(&fen)).is_ok_and(|draft| match draft.position {
                Ok(position) => position.castling_rook(color, wing).is_some(),
                // Some other fault may hide this one's, so only a right that is wanted stays.
                Err(error) => {
                    !matches!(error, SetupError::Castling(..)) && request.castling.contains(letter)
                }
            })
        };
        let Some(right) = named.into_iter().chain([letter]).find(allows) else { continue };
        possible.push(letter);
        rights.extend(request.castling.contains(letter).then_some(right));
    }
    rights += &gates(&base, &request.pieces);

    let (mut en_passant, mut moved) = (base.setup.en_passant, base.setup.moved);
    for square in base.setup.moved.into_iter().filter(|&square| !stays(square)) {
        moved.toggle(square);
    }
    let (fen, problem) = loop {
        let fen = fen(&rights, en_passant, moved);
        match Draft::read(&variant, Some(&fen))?.position {
            Ok(position) => break (position.fen(), None),
            Err(SetupError::EnPassant(_)) => en_passant = Bitboard::EMPTY,
            Err(SetupError::Moved(square)) => moved.toggle(square),
            Err(error) => break (fen, Some(error.to_string())),
        }
    };
    Ok(Json(json!({ "fen": fen, "castling": possible, "problem": problem })))
}

/// The squares whose files stand in a FEN's castling field: gates, or pieces with a first move.
fn gates_of(position: &Position, color: Color) -> Bitboard {
    if position.rules().lists_unmoved() { position.unmoved(color) } else { position.gates(color) }
}

/// A piece that stays keeps its gate or the lack of one, and one that is put on its start square
/// gets one. A castling rook's goes with the right to castle.
fn gates(base: &Draft, pieces: &HashMap<String, String>) -> String {
    let (rules, start) = (base.variant.rules(), Position::start(&base.variant));
    let letters = Color::BOTH.map(|color| {
        let has_gate = |&square: &Square| {
            let Some(symbol) = pieces.get(&square.to_string()) else { return false };
            let is_rook_of = |position: &Position| {
                Wing::BOTH.iter().any(|&wing| position.castling_rook(color, wing) == Some(square))
            };
            if Some(symbol) == base.symbol_at(square).as_ref() {
                return base.has_gate(color, square)
                    && !base.position.as_ref().is_ok_and(is_rook_of);
            }
            gates_of(&start, color).contains(square)
                && *symbol == rules.symbol_of(start.piece_on(square))
                && !is_rook_of(&start)
        };
        let rank = rules.squares & Bitboard::rank(rules.relative_rank(color, 0));
        let gates = rank
            .into_iter()
            .filter(|_| rules.has_gating() || rules.lists_unmoved())
            .filter(has_gate);
        String::from_iter(gates.map(|at| gate_letter(at.file())))
    });
    letters[0].to_uppercase() + &letters[1]
}

#[derive(Deserialize)]
pub(super) struct FenRequest {
    fen: String,
}

/// The games in which a FEN can be played, the likeliest first.
pub(super) async fn games_of(
    State(app): Shared,
    Posted(request): Posted<FenRequest>,
) -> Json<Value> {
    let catalog = &app.variants.catalog;
    let board_of = |fen: &str| fen.split_whitespace().next().map(str::to_owned);
    let mut found = Vec::from_iter(catalog.names().into_iter().filter_map(|name| {
        let variant = catalog.get(name).ok()?;
        let written = Position::from_fen(&variant, &request.fen).ok()?.fen();
        let board = board_of(&written);
        // A game that writes the FEN otherwise has hands or checks that the FEN lacks.
        let is_alike = board == board_of(&request.fen)
            && written.matches('+').count() <= request.fen.matches('+').count();
        let is_start = board == board_of(&Position::start(&variant).fen());
        Some(((!is_alike, !is_start), entry(&variant, &app.variants)))
    }));
    found.order_by(|(unlikeness, _)| *unlikeness);
    Json(found.into_iter().map(|(_, entry)| entry).collect())
}
