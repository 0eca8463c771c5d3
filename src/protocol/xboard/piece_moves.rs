//! A piece's moves in XBoard's Betza notation, which is strict about the order of the modifiers and
//! also covers castling.

use gorgon_core::board::{Color, Square};
use gorgon_core::variant::betza::{self, Path, Step, UNLIMITED};
use gorgon_core::variant::{PieceRules, Rules, Wing};

const ATOMS: [&str; 9] = ["W", "F", "D", "N", "A", "H", "C", "Z", "G"];

/// The second legs of the gryphon and the aanca, as we and as XBoard write them.
const BENT_RIDES: [(&str, &str); 2] = [("[F-R]", "yafsF"), ("[W-B]", "yafsW")];

/// From all directions down to single ones. XBoard reads these as our own files do.
const DIRECTIONS: [&str; 15] =
    ["", "f", "b", "fs", "bs", "l", "r", "fl", "fr", "bl", "br", "lf", "rf", "lb", "rb"];

/// Leaves out what XBoard has no words for. It then takes such a move on trust, unless it tests
/// legality.
pub(super) fn describe(rules: &Rules, piece: &PieceRules, color: Color) -> String {
    let with_en_passant =
        |step: &Step| Step { en_passant: step.capture && piece.captures_en_passant, ..*step };
    let mut steps: Vec<Step> = piece.steps.iter().map(with_en_passant).collect();
    let mut text = String::new();
    for (ours, theirs) in BENT_RIDES {
        if betza::parse(ours).is_ok_and(|rides| rides.iter().all(|ride| steps.contains(ride))) {
            text += theirs;
        }
    }
    steps.retain(|step| !matches!(step.path, Path::Bent(_)));
    while let Some(&model) = steps.first() {
        let Some((directions, atom, vectors)) = widest_group(&model, &steps) else {
            steps.remove(0);
            continue;
        };
        text += &term(&model, directions, atom);
        steps.retain(|step| !vectors.iter().any(|&vector| *step == Step { vector, ..model }));
    }
    if rules.castling.as_ref().is_some_and(|castling| castling.king == piece.kind) {
        text += &castling(rules, color);
    }
    // XBoard takes no empty description, but a null step goes nowhere.
    if text.is_empty() { "mO".to_owned() } else { text }
}

/// Directions and an atom, and the steps that they name.
type Group = (&'static str, &'static str, Vec<(i8, i8)>);

/// The most of `steps` that one term can name along with `model`.
fn widest_group(model: &Step, steps: &[Step]) -> Option<Group> {
    let mut groups = DIRECTIONS.into_iter().flat_map(|directions| {
        ATOMS.into_iter().map(move |atom| {
            let named = betza::parse(&format!("{directions}{atom}")).unwrap_or_default();
            (directions, atom, named.iter().map(|step| step.vector).collect::<Vec<_>>())
        })
    });
    groups.find(|(.., vectors)| {
        vectors.contains(&model.vector)
            && vectors.iter().all(|&vector| steps.contains(&Step { vector, ..*model }))
    })
}

fn term(step: &Step, directions: &str, atom: &str) -> String {
    let when = |condition: bool, letter| if condition { letter } else { "" };
    let needs_mode = step.quiet != step.capture || step.en_passant;
    let reach = match (atom, step.range) {
        (_, 1) => atom.to_owned(),
        ("W", UNLIMITED) => "R".to_owned(),
        ("F", UNLIMITED) => "B".to_owned(),
        (_, UNLIMITED) => format!("{atom}0"),
        (_, range) => format!("{atom}{range}"),
    };
    [
        when(step.first_move, "i"),
        directions,
        when(needs_mode && step.quiet, "m"),
        when(needs_mode && step.capture, "c"),
        when(step.en_passant, "e"),
        when(step.path == Path::Hop, "p"),
        when(step.path == Path::Grasshop, "g"),
        when(step.blockable, "n"),
        &reach,
    ]
    .concat()
}

/// `O` takes the king's stride, and one `j` for each file between the rook and the edge.
fn castling(rules: &Rules, color: Color) -> String {
    let Some(castling) = rules.castling.as_ref().filter(|castling| !castling.chess960) else {
        return String::new();
    };
    let [kingside, queenside] = Wing::BOTH.map(|wing| {
        let rook = castling.rook_home[color.index()][wing.index()]?;
        let from_edge = [rules.files - 1 - rook.file(), rook.file()][wing.index()];
        let way = |&(landing, _): &(Square, Square)| {
            let stride = castling.king_home[color.index()].distance(landing).max(1);
            format!("{}O{stride}", "j".repeat(from_edge.into()))
        };
        Some(Vec::from_iter(castling.landings(color, wing).iter().map(way)))
    });
    // Left and right are the player's own.
    let (right, left) =
        if color == Color::White { (kingside, queenside) } else { (queenside, kingside) };
    let terms = |side: &str, ways: Option<Vec<String>>| -> String {
        ways.iter().flatten().flat_map(|way| ["i", side, way]).collect()
    };
    if right == left { terms("s", right) } else { terms("r", right) + &terms("l", left) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use gorgon_core::variant::Variant;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(4),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_description_names_the_same_moves(
            moves in "(m?c?i?([fblrsv]{1,2}|[fblr]h)?[WFDNAHCZGKRBQ][023]?){1,3}"
        ) {
            let steps = betza::parse(&moves).unwrap();
            prop_assume!(!steps.is_empty());
            let chess = Variant::built_in("chess").unwrap();
            let variant = chess.with_rules(&format!("pieces.X.moves={moves}")).unwrap();
            let rules = variant.rules();
            let text = describe(rules, rules.piece(rules.kind_of('X').unwrap()), Color::White);
            prop_assert!(betza::moves_like(&steps, &text), "{text}");
        }
    }
}
