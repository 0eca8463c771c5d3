//! Checks a definition and turns it into rules.

use super::layout::Layout;
use super::problem::{Origin, Problem, VariantError, unless_any};
use super::reach::ReachBuilder;
use super::rules::{Promotion, Traits};
use super::settings::Settings;
use super::{Castling, Definition, PieceRules, Rules, Wing};
use crate::board::{Bitboard, Color, Kind, Square};

pub(super) fn compile(definition: &Definition) -> Result<Rules, VariantError> {
    let start = Start::read(definition)?;
    let (layout, shape) = (&start.layout, &start.layout.shape);
    let mut settings = Settings { definition, problems: Vec::new() };

    let mut tables = ReachBuilder::new(shape);
    let pieces: Vec<PieceRules> = (definition.piece_letters().into_iter().enumerate())
        .map(|(index, letter)| {
            PieceRules::compile(
                &mut settings,
                (Kind::from_index(index), letter),
                layout,
                &mut tables,
            )
        })
        .collect();
    settings.problems.extend(start.undefined_letters(&pieces));
    let promotion = promotion(&mut settings, &pieces, layout);
    let (king, king_home) = match find_kings(&pieces, &start) {
        Ok(kings) => kings,
        Err(problem) => {
            settings.problems.push(problem);
            return Err(VariantError { problems: settings.problems });
        }
    };
    let castling = settings.switch("castling.enabled").unwrap_or(false).then(|| {
        let partners = kinds(&mut settings, "castling.pieces", &pieces).unwrap_or_else(|| {
            pieces.iter().filter(|piece| piece.letter == 'R').map(|piece| piece.kind).collect()
        });
        let partners: Vec<_> = partners.iter().map(|&k| (k, pieces[k.index()].letter)).collect();
        Castling::compile(&mut settings, layout, king_home, &partners)
    });
    let or_never = |limit: u32| if limit == 0 { u32::MAX } else { limit };
    let rules = Rules {
        shape: shape.clone(),
        start_fen: start.fen(castling.as_ref()),
        king,
        en_passant_zone: settings.zones("en-passant.", "zone", shape.squares, shape),
        clock_limit: or_never(2 * settings.number("draws.move-limit", 0..=10_000).unwrap_or(50)),
        repetition_limit: or_never(settings.number("draws.repetitions", 0..=100).unwrap_or(3)),
        pawn_squares: Color::BOTH.map(|color| pawn_squares(color, &pieces, &promotion, layout)),
        traits: Traits::of(&pieces),
        promotion,
        castling,
        pieces,
    };
    if rules.repetition_limit == 1 {
        settings.report(
            "draws.repetitions",
            "every game would be drawn at once",
            "write 2 or more",
        );
    }
    unless_any(settings.problems, rules)
}

/// The `start` setting: a FEN, or a diagram with one line a rank.
struct Start<'a> {
    layout: Layout,
    /// The FEN's fields after the first, if it has any.
    state: Vec<&'a str>,
    origin: &'a Origin,
    is_diagram: bool,
}

impl<'a> Start<'a> {
    fn read(definition: &'a Definition) -> Result<Self, Problem> {
        let setting = definition.get("start").ok_or_else(|| {
            (definition.origin.problem("the game has no start position"))
                .hint("set start to a FEN or a diagram, or inherit from another game")
        })?;
        let text = setting.value.trim();
        let is_diagram = text.contains('\n');
        let mut fields = text.split_whitespace();
        let (rows, state): (Vec<_>, _) = match is_diagram {
            true => (text.lines().collect(), Vec::new()),
            false => (fields.next().unwrap_or_default().split('/').collect(), fields.collect()),
        };
        let layout = Layout::parse(&rows).map_err(|error| {
            row_origin(&setting.origin, is_diagram, error.row)
                .problem(format!("start: {}", error.message))
                .hint("write a letter for a piece, . or a number for empty squares, * for a missing one")
        })?;
        Ok(Self { layout, state, origin: &setting.origin, is_diagram })
    }

    fn undefined_letters(&self, pieces: &[PieceRules]) -> Vec<Problem> {
        let mut known: Vec<char> = pieces.iter().map(|piece| piece.letter).collect();
        let mut problems = Vec::new();
        for &(square, letter) in self.layout.letters.iter().rev() {
            let letter = letter.to_ascii_uppercase();
            if !known.contains(&letter) {
                known.push(letter);
                let row = usize::from(self.layout.shape.ranks - 1 - square.rank());
                problems.push(
                    row_origin(self.origin, self.is_diagram, row)
                        .problem(format!("start: the piece {letter} on {square} is never defined"))
                        .hint(format!("add [pieces.{letter}] with its moves")),
                );
            }
        }
        problems
    }

    /// Fields that were not given are White to move, every castling right, and fresh clocks.
    fn fen(&self, castling: Option<&Castling>) -> String {
        let letters = &self.layout.letters;
        let placement = (self.layout.shape).placement(|square| {
            letters.iter().find(|entry| entry.0 == square).map(|entry| entry.1)
        });
        let homes = Color::BOTH.map(|color| {
            Wing::BOTH.map(|wing| castling.and_then(|c| c.rook_home[color.index()][wing.index()]))
        });
        let rights: String = (homes.as_flattened().iter().zip("KQkq".chars()))
            .filter_map(|(home, letter)| home.map(|_| letter))
            .collect();
        let defaults = ["w", if rights.is_empty() { "-" } else { &rights }, "-", "0", "1"];
        let mut fields = self.state.clone();
        fields.extend(defaults.iter().skip(fields.len()));
        if castling.is_none() {
            fields[1] = "-";
        }
        format!("{placement} {}", fields.join(" "))
    }
}

/// A diagram's rows start on the line after its key.
fn row_origin(origin: &Origin, is_diagram: bool, row: usize) -> Origin {
    match origin.line {
        Some(line) if is_diagram => origin.at_line(line + 1 + row),
        _ => origin.clone(),
    }
}

fn find_kings(pieces: &[PieceRules], start: &Start<'_>) -> Result<(Kind, [Square; 2]), Problem> {
    let royals: Vec<_> = pieces.iter().filter(|piece| piece.royal).collect();
    let [king] = royals[..] else {
        return Err((start.origin.problem(format!("{} kinds of piece are royal", royals.len())))
            .hint("a game needs exactly one kind with royal = true"));
    };
    let home = |color: Color, letter: char| {
        let squares = start.layout.squares_of(letter);
        match squares.count() {
            1 => Ok(squares.lowest()),
            count => Err((start.origin.problem(format!("start: {color} has {count} kings")))
                .hint(format!("each side needs exactly one {}", king.letter))),
        }
    };
    let black = king.letter.to_ascii_lowercase();
    Ok((king.kind, [home(Color::White, king.letter)?, home(Color::Black, black)?]))
}

/// A list of piece letters, none of them the king's.
fn kinds(settings: &mut Settings<'_>, key: &str, pieces: &[PieceRules]) -> Option<Vec<Kind>> {
    settings.parsed(key, "list the letters of pieces other than the king, as in \"QRBN\"", |text| {
        let mut kinds = Vec::new();
        for letter in text.chars().filter(|&c| !c.is_whitespace() && !",-".contains(c)) {
            match pieces.iter().find(|piece| piece.letter == letter.to_ascii_uppercase()) {
                None => return Err(format!("the piece {letter} is never defined")),
                Some(piece) if piece.royal => return Err(format!("{letter} is the king")),
                Some(piece) if kinds.contains(&piece.kind) => {}
                Some(piece) => kinds.push(piece.kind),
            }
        }
        Ok(kinds)
    })
}

fn promotion(settings: &mut Settings<'_>, pieces: &[PieceRules], layout: &Layout) -> Promotion {
    let shape = &layout.shape;
    let mut choices = |key| {
        let kinds = kinds(settings, key, pieces)?;
        if kinds.iter().any(|kind| pieces[kind.index()].pawn) {
            let hint = "set promotion.optional = true to let a pawn stay one";
            settings.report(key, "promotion to a pawn is not supported", hint);
        }
        Some(kinds)
    };
    let white = choices("promotion.pieces").unwrap_or_default();
    let black = choices("promotion.black-pieces").unwrap_or_else(|| white.clone());
    let choices = [white, black];
    let mut zone = settings.zones("promotion.", "zone", Bitboard::rank(shape.ranks - 1), shape);
    for (zone, _) in zone.iter_mut().zip(&choices).filter(|(_, choices)| choices.is_empty()) {
        *zone = Bitboard::EMPTY;
    }
    Promotion { zone, choices, optional: settings.switch("promotion.optional").unwrap_or(false) }
}

fn pawn_squares(
    color: Color,
    pieces: &[PieceRules],
    promotion: &Promotion,
    layout: &Layout,
) -> Bitboard {
    let pawns = || pieces.iter().filter(|piece| piece.pawn);
    let (first_rank, case): (u8, fn(&char) -> char) = match color {
        Color::White => (0, char::to_ascii_uppercase),
        Color::Black => (layout.shape.ranks - 1, char::to_ascii_lowercase),
    };
    let start = pawns().fold(Bitboard::EMPTY, |all, p| all | layout.squares_of(case(&p.letter)));
    let retreats = pawns().flat_map(|pawn| &pawn.steps).any(|step| step.vector.1 < 0);
    let mut squares = layout.shape.squares;
    if !retreats && (start & Bitboard::rank(first_rank)).is_empty() {
        squares &= !Bitboard::rank(first_rank);
    }
    if !promotion.optional {
        squares &= !promotion.zone[color.index()];
    }
    squares | start
}
