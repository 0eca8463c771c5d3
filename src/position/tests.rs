use super::movegen::Stage;
use super::*;

/// Rules that reach the generator's general paths, which the built-in games hardly use.
const UNUSUAL: [&str; 6] = [
    "pieces.N.moves=NicA; pieces.N.first-move=*3 *4 *5; pieces.B.moves=mRcB; pieces.R.moves=mNNcR",
    "pieces.N.moves=NN; pieces.B.moves=B3D; pieces.R.moves=fRnDnH; pieces.K.moves=KN",
    "pieces.P.moves=mfFcfWifmnA; pieces.B.moves=DDifcR; promotion.optional=true",
    "pieces.N.push=true; pieces.R.push=true; pieces.K.push=true; pieces.P.push=true",
    "pieces.P.triple-step=*2; pieces.Q.en-passant=true; promotion.zone=*6 *7 *8",
    "start=rnbqkbnr/pppppppp/8/2*5/5*2/8/PPPPPPPP/RNBQKBNR; pieces.Q.moves=AAGR2; pieces.K.moves=Q2",
];

fn for_random_positions(mut check: impl FnMut(&Position, &mut fastrand::Rng)) {
    let catalog = crate::catalog::Catalog::default();
    let built_in = catalog.names().into_iter().map(|name| catalog.get(name).unwrap());
    let unusual = UNUSUAL.map(|rules| catalog.get("chess").unwrap().with_rules(rules).unwrap());
    let mut chance = fastrand::Rng::with_seed(3);
    for variant in built_in.chain(unusual.iter().cycle().take(8 * UNUSUAL.len()).cloned()) {
        let mut position = Position::start(&variant);
        for _ in 0..250 {
            let Some(mv) = chance.choice(position.legal_moves()) else { break };
            position.play(mv).unwrap();
            check(&position, &mut chance);
        }
    }
}

#[test]
fn incremental_state_equals_recomputed_state() {
    for_random_positions(|position, _| {
        let fresh = Position::from_fen(position.variant(), &position.fen()).unwrap();
        assert_eq!(fresh.state.keys, position.state.keys, "{position:?}");
        assert_eq!(fresh.state.checkers, position.state.checkers, "{position:?}");
    });
}

#[test]
fn no_move_leaves_the_king_attacked_and_each_can_be_taken_back() {
    for_random_positions(|position, _| {
        let (mut scratch, us) = (position.clone(), position.side);
        for mv in position.legal_moves() {
            let undo = scratch.make::<4>(mv);
            let attackers = scratch.attackers::<4>(scratch.king(us), !us, scratch.blockers());
            assert!(attackers.is_empty(), "{mv:?} in {position:?}");
            scratch.unmake(&undo);
        }
        assert_eq!((scratch.fen(), scratch.key()), (position.fen(), position.key()));
    });
}

#[test]
fn the_stages_split_the_moves_by_noise() {
    for_random_positions(|position, _| {
        for (stage, noisy) in [(Stage::Noisy, true), (Stage::Quiet, false)] {
            let (mut staged, mut expected) = (Vec::<Move>::new(), position.legal_moves());
            position.generate::<4>(stage, &mut staged);
            expected.retain(|&mv| position.is_noisy(mv) == noisy);
            staged.sort_by_key(|mv| mv.to_bits());
            expected.sort_by_key(|mv| mv.to_bits());
            assert_eq!(staged, expected, "{position:?}");
        }
    });
}

#[test]
fn checks_are_foreseen_and_all_quiet_ones_are_generated() {
    let mut found = 0;
    for_random_positions(|position, _| {
        let (checks, mut forcing) = (position.checks::<4>(), Vec::<Move>::new());
        position.generate_forcing(&checks, &mut forcing);
        let moves = position.legal_moves();
        assert!(forcing.iter().all(|&mv| moves.contains(&mv) && !position.is_noisy(mv)));
        for mv in moves {
            let is_check = position.after(mv).in_check();
            assert_eq!(position.gives_check(&checks, mv), is_check, "{mv:?} in {position:?}");
            if (is_check || mv.is_push()) && !position.is_noisy(mv) {
                assert!(forcing.contains(&mv), "{mv:?} in {position:?}");
                found += 1;
            }
        }
    });
    assert!(found > 10_000, "{found}");
}

#[test]
fn only_generated_moves_pass_as_legal() {
    for_random_positions(|position, chance| {
        let moves = position.legal_moves();
        for &mv in &moves {
            assert!(position.is_legal::<4>(mv), "{mv:?} in {position:?}");
            let damaged = Move::from_bits(mv.to_bits() ^ 1 << chance.u32(..Move::BITS));
            assert_eq!(position.is_legal::<4>(damaged), moves.contains(&damaged), "{damaged:?}");
        }
    });
}

#[test]
fn a_side_can_mate_unless_its_material_rules_that_out() {
    for (name, fen, white, black) in [
        ("chess", "4k3/8/8/8/8/8/8/Q3K3 w", true, false),
        ("chess", "4k3/7p/8/8/8/8/8/N3K3 w", true, true),
        ("chess", "3qk3/8/8/8/8/8/8/N3K3 w", false, true),
        ("chess", "3rk3/8/8/8/8/8/8/N3K3 w", true, true),
        ("chess", "3rk3/8/8/8/8/8/8/B3K3 w", false, true),
        ("chess", "2b1k3/8/8/8/8/8/8/B3K3 w", true, true),
        ("chess", "4k3/8/8/8/8/8/8/N3K3 w", false, false),
        ("stheno", "3r1k4/*8*/*8*/*8*/*8*/*8*/*8*/S4K4 w", false, true),
    ] {
        let position = Position::from_fen(&Variant::built_in(name).unwrap(), fen).unwrap();
        assert_eq!(Color::BOTH.map(|side| position.can_ever_mate(side)), [white, black], "{fen}");
    }
}
