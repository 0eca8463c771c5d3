use super::*;
use crate::board::Piece;
use crate::eval::Weights;
use crate::position::setup::Setup;
use crate::variant::Variant;

fn variant(name: &str, rules: &str) -> Variant {
    Variant::built_in(name).unwrap().with_rules(rules).unwrap()
}

#[test]
fn king_and_pawn_win_as_often_in_chess_as_the_published_tables_say() {
    let chess = variant("chess", "");
    let (rules, endings) = (chess.rules(), Endings::new(chess.rules()));
    let (bitbase, ending) =
        endings.bitbase(rules, Color::White, rules.kind_of('P').unwrap()).unwrap();
    let mut won = [0, 0];
    for pawn in rules.squares & !Bitboard::rank(0) & !Bitboard::rank(7) {
        for king in rules.squares & !Bitboard::of(pawn) {
            let free = rules.squares & !Bitboard::of(king).with_neighbours() & !Bitboard::of(pawn);
            let unchecked = free & !Bitboard::of(pawn).forward(Color::White).beside();
            won[0] += (bitbase.losses(ending, (king, pawn), false) & unchecked).count();
            won[1] += (bitbase.losses(ending, (king, pawn), true) & free).count();
        }
    }
    assert_eq!(won, [124_960, 97_604]);
}

/// Whether `strong`, with at most one piece beside its king, wins by the tables.
fn wins(endings: &Endings, position: &Position, strong: Color) -> bool {
    let men = position.colored::<4>(strong) & !Bitboard::of(position.king(strong));
    men.any() && endings.wins_alone(position, men.lowest()).unwrap()
}

#[test]
fn every_answer_follows_from_those_after_the_legal_moves() {
    let mut chance = fastrand::Rng::with_seed(5);
    for (name, rules, letter) in [
        ("chess", "", 'P'),
        ("stheno", "", 'P'),
        ("stheno", "", 'N'),
        ("golden10", "promotion.zone=*7 *8; promotion.optional=true", 'P'),
        ("diamond", "pieces.S.first-move=*2", 'S'),
        ("losalamos", "pieces.P.moves=fmFfcWsmW", 'P'),
    ] {
        let variant = variant(name, rules);
        let (rules, endings) = (variant.rules(), Endings::new(variant.rules()));
        let (squares, mut checked) = (Vec::from_iter(rules.squares), 0);
        for _ in 0..2000 {
            let [strong, side] = [(); 2].map(|()| Color::BOTH[chance.usize(..2)]);
            let men = [
                (strong, rules.king),
                (!strong, rules.king),
                (strong, rules.kind_of(letter).unwrap()),
            ];
            let mut places = squares.clone();
            chance.shuffle(&mut places);
            let pieces =
                places.into_iter().zip(men.map(|(color, kind)| Piece::new(color, kind))).collect();
            let setup = Setup {
                pieces,
                side,
                castling: Vec::new(),
                ..Position::start(&variant).to_setup()
            };
            let Ok(position) = Position::from_setup(&variant, &setup) else { continue };
            let mut after = position
                .legal_moves()
                .into_iter()
                .map(|mv| wins(&endings, &position.after(mv), strong));
            let expected = match side == strong {
                true => after.any(|wins| wins),
                false if after.len() == 0 => position.in_check(),
                false => after.all(|wins| wins),
            };
            assert_eq!(wins(&endings, &position, strong), expected, "{position:?}");
            checked += 1;
        }
        assert!(checked > 500, "{name}: {checked}");
    }
}

#[test]
fn mating_material_is_judged_by_how_it_moves() {
    for (moves, men, force) in [
        ("K", "X2", Force::Mates),
        ("BN", "X2", Force::Mates),
        ("WD", "X2", Force::Mates),
        ("W", "X2", Force::TooWeak),
        ("WA", "X2", Force::TooWeak),
        ("NN", "X2", Force::TooWeak),
        ("C", "X1B", Force::TooWeak),
        ("F", "XX1", Force::TooWeak),
        ("Z", "XN1", Force::TooWeak),
        ("N", "XB1", Force::Mates),
        ("B", "XB1", Force::Mates),
        ("B", "X1B", Force::TooWeak),
        ("N", "XNN", Force::Mates),
    ] {
        let variant = variant("chess", &format!("pieces.X.moves={moves}"));
        let position = Position::from_fen(&variant, &format!("5k2/8/8/8/8/8/8/{men}K4 w")).unwrap();
        let evaluator = Evaluator::new(&variant, Weights::default());
        assert_eq!(evaluator.endings.force(&position, Color::White), force, "{moves} {men}");
        assert_eq!(
            evaluator.judge_ending(&position, 300) == 0,
            force == Force::TooWeak,
            "{moves} {men}"
        );
    }
}
