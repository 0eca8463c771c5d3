use super::*;
use crate::endgame::{Folders, Pace, Tables};
use crate::eval::Weights;
use crate::variant::Variant;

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
        let variant = Variant::built_in("chess").unwrap();
        let variant = variant.with_rules(&format!("pieces.X.moves={moves}")).unwrap();
        let position = Position::from_fen(&variant, &format!("5k2/8/8/8/8/8/8/{men}K4 w")).unwrap();
        let evaluator = Evaluator::new(&variant, Weights::default());
        let mut tables = Tables::new(&variant, &Folders::default(), 0);
        tables.solve_small(&position, Pace { allows: &|_| true, helpers: None }).unwrap();
        let (known, is_too_weak) = (tables.known(&position, true), force == Force::TooWeak);
        assert_eq!(evaluator.endings.force(&position, Color::White, known), force, "{moves} {men}");
        assert_eq!(
            evaluator.judge_ending(&position, 300, known) == 0,
            is_too_weak,
            "{moves} {men}"
        );
        // Until the tables are solved, no piece that can mate is written off.
        assert!(
            is_too_weak || evaluator.judge_ending(&position, 300, Known::default()) > 0,
            "{moves}"
        );
    }
}

#[test]
fn a_makruk_pawn_counts_as_the_met_that_it_will_be() {
    let makruk = Variant::built_in("makruk").unwrap();
    let evaluator = Evaluator::new(&makruk, Weights::default());
    // The pawn promotes on the sixth rank, and mets of one shade cannot mate.
    for (men, is_won) in [
        ("P7/8/M7", false),
        ("1P6/8/M1M5", false),
        ("P7/8/M1M5", true),
        ("P7/8/S7", true),
        ("8/8/S7", false),
    ] {
        let position = Position::from_fen(&makruk, &format!("5k2/8/8/8/7K/{men} w")).unwrap();
        let mut tables = Tables::new(&makruk, &Folders::default(), 0);
        tables.solve_small(&position, Pace { allows: &|_| true, helpers: None }).unwrap();
        let score = evaluator.judge_ending(&position, 300, tables.known(&position, true));
        assert!(if is_won { score > 300 } else { score == 0 }, "{men}: {score}");
    }
}

#[test]
fn a_winning_side_with_no_pawns_gains_by_cornering_the_king() {
    let chess = Variant::built_in("chess").unwrap();
    let evaluator = Evaluator::new(&chess, Weights::default());
    let judge = |fen: &str, score| {
        evaluator.judge_ending(&Position::from_fen(&chess, fen).unwrap(), score, Known::default())
    };
    let (cornered, central) = ("k7/8/2K5/8/8/7r/8/1Q6", "8/8/8/4k3/8/7r/8/KQ6");
    for (side, sign) in [("w", 1), ("b", -1)] {
        let worth = |board, lead| sign * judge(&format!("{board} {side}"), sign * lead);
        assert!(worth(cornered, 500) > worth(central, 500) + 100 && worth(central, 500) >= 250);
        // A small lead promises no mate.
        assert_eq!([worth(cornered, 100), worth(central, 100)], [100; 2]);
    }
}
