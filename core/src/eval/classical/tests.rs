use super::*;
use crate::position::setup::Setup;

/// Games that only mate wins, whose sides are alike.
const USUAL: &[&str] = &[
    "chess",
    "stheno",
    "golden",
    "golden10",
    "golden14",
    "diamond",
    "diamond12",
    "diamond14",
    "star",
    "star14",
    "capablanca",
    "gustav3",
    "chancellor",
    "amazon",
    "losalamos",
    "berolina",
    "grand",
    "shako",
    "grasshopper",
];
/// Games with terms of their own, whose sides are alike.
const WON_OTHERWISE: &[&str] = &[
    "3check",
    "kingofthehill",
    "antichess",
    "atomic",
    "crazyhouse",
    "seirawan",
    "extinction",
    "shatranj",
];

fn evaluate(evaluator: &Evaluator, position: &Position) -> i32 {
    evaluate_with(evaluator, position, &mut PawnCache::default())
}

#[inline(never)]
fn evaluate_with(evaluator: &Evaluator, position: &Position, cache: &mut PawnCache) -> i32 {
    evaluator.evaluate::<4>(position, evaluator.standing(position), cache).score
}

#[test]
fn more_pieces_are_a_small_lead_where_only_being_mated_wins() {
    let variant = Variant::built_in("misere").unwrap();
    let position = Position::from_fen(&variant, "4k3/pp6/8/8/8/8/PPPPPPPP/RNBQKBNR w").unwrap();
    let score = evaluate(&Evaluator::new(&variant, Weights::default()), &position);
    assert!((50..400).contains(&score), "{score}");
    assert!(crate::eval::network::Network::built_in_for(&variant).is_none());
}

/// Positions from a seeded random game of each variant, with its evaluator.
fn for_random_positions(names: &[&str], mut check: impl FnMut(&Evaluator, &Position)) {
    let mut rng = fastrand::Rng::with_seed(7);
    for name in names {
        let variant = Variant::built_in(name).unwrap();
        let evaluator = Evaluator::new(&variant, Weights::default());
        let mut position = Position::start(&variant);
        for _ in 0..300 {
            let Some(mv) = rng.choice(position.legal_moves()) else { break };
            let expected =
                evaluator.standing(&position) + evaluator.difference(&position.change_of(mv));
            position.play(mv).unwrap();
            assert_eq!(evaluator.standing(&position), expected, "{mv:?} to {position:?}");
            check(&evaluator, &position);
        }
    }
}

pub(in crate::eval) fn with_colours_swapped(position: &Position) -> Position {
    let (rules, setup) = (position.rules(), position.to_setup());
    let flip = |(square, piece): (crate::board::Square, Piece)| {
        let square = rules.mirror(crate::board::Bitboard::of(square)).lowest();
        (square, Piece::new(!piece.color(), piece.kind()))
    };
    let flipped = Setup {
        pieces: setup.pieces.iter().copied().map(flip).collect(),
        in_hand: setup
            .in_hand
            .iter()
            .map(|piece| Piece::new(!piece.color(), piece.kind()))
            .collect(),
        checks_left: setup.checks_left.map(|[white, black]| [black, white]),
        side: !setup.side,
        castling: setup.castling.iter().map(|&(color, right)| (!color, right)).collect(),
        en_passant: rules.mirror(setup.en_passant),
        moved: rules.mirror(setup.moved),
        walls: rules.mirror(setup.walls),
        ..setup
    };
    Position::from_setup(position.variant(), &flipped).unwrap()
}

#[test]
fn colours_are_judged_alike() {
    for_random_positions(&[USUAL, WON_OTHERWISE].concat(), |evaluator, position| {
        let swapped = with_colours_swapped(position);
        assert_eq!(evaluate(evaluator, position), evaluate(evaluator, &swapped), "{position:?}");
    });
}

#[test]
fn the_trace_adds_up_to_the_evaluation() {
    let mut compared = 0;
    for_random_positions(USUAL, |evaluator, position| {
        if Color::BOTH.iter().any(|&color| !position.colored::<4>(color).has_several()) {
            return;
        }
        let trace = evaluator.trace(position).expect("only a bare king is judged without terms");
        compared += 1;
        let weigh = |(index, count): (usize, &f32)| {
            let weight = evaluator.weights.get(index);
            count * (weight.middle() as f32 * trace.blend[0] + weight.end() as f32 * trace.blend[1])
        };
        let traced: f32 = trace.counts.iter().enumerate().map(weigh).sum();
        let actual = evaluate(evaluator, position) * i32::from(position.side_to_move().forward());
        assert!((traced - actual as f32).abs() < 3.0, "{traced} {actual} {position:?}");
    });
    assert!(compared > 3000, "{compared}");
}

#[test]
fn a_new_piece_is_valued_by_its_moves() {
    let rules = "pieces.A.moves=BN; pieces.M.moves=QN; pieces.W.moves=W; pieces.V.moves=W; pieces.V.value=777";
    let variant = Variant::built_in("chess").unwrap().with_rules(rules).unwrap();
    let evaluator = Evaluator::new(&variant, Weights::default());
    let value = |letter| {
        evaluator.value(Piece::new(Color::White, variant.rules().kind_of(letter).unwrap()))
    };
    assert!("PWNRAQM".chars().map(value).is_sorted());
    assert!((776..=777).contains(&value('V')));
}

#[test]
fn weights_survive_their_text_and_damage_is_named() {
    let text = Weights::default().to_string();
    assert_eq!(Weights::parse(&text), Ok(Weights::default()));
    assert!(Weights::parse("material 1,2").unwrap_err().contains("first line"));
    assert!(Weights::parse(&format!("{text}tempo 1,2")).unwrap_err().contains("TEMPO has 2"));
    assert!(Weights::parse(&format!("{text}luck 1,2")).unwrap_err().contains("unknown term luck"));
}

#[test]
fn the_pawn_cache_changes_nothing() {
    let (mut cache, mut variant) = (PawnCache::default(), String::new());
    for_random_positions(USUAL, |evaluator, position| {
        if variant != position.variant().name() {
            (cache, variant) = (PawnCache::default(), position.variant().name().to_owned());
        }
        let cached = evaluate_with(evaluator, position, &mut cache);
        assert_eq!(cached, evaluate(evaluator, position), "{position:?}");
    });
}
