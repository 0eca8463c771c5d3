use super::attacks::Lookahead;
use super::movegen::Stage;
use super::*;
use crate::variant::Cause;

/// Rules that reach the generator's general paths, which the built-in games hardly use.
const UNUSUAL: [&str; 6] = [
    "pieces.N.moves=NicA; pieces.N.first-move=*3 *4 *5; pieces.B.moves=mRcB; pieces.R.moves=mNNcR",
    "pieces.N.moves=NN; pieces.B.moves=B3D; pieces.R.moves=fRnDnH; pieces.K.moves=KN",
    "pieces.P.moves=mfFcfWifmnA; pieces.B.moves=DDifcR; promotion.optional=true",
    "pieces.N.push=true; pieces.R.push=true; pieces.K.push=true; pieces.P.push=true",
    "pieces.P.triple-step=*2; pieces.Q.en-passant=true; promotion.zone=*6 *7 *8",
    "start=rnbqkbnr/pppppppp/8/2*5/5*2/8/PPPPPPPP/RNBQKBNR; pieces.Q.moves=AAGR2; pieces.K.moves=Q2",
];

/// Rules that take the general path, laid over chess.
pub(crate) const GENERAL: [&str; 25] = [
    "pieces.R.moves=mRcpR; pieces.N.moves=nN; pieces.Q.moves=[F?R]; pieces.B.moves=gQW; pieces.N.push=true",
    "pieces.K.zone=*1 *2 *3; pieces.B.moves=[W?B]; pieces.N.moves=NicpR; check.facing-kings=false",
    "captures.explode=true; pieces.B.push=true; pieces.R.explodes=false",
    "captures.explode=true; drops.enabled=true; pieces.N.captures-own-kind=false",
    "captures.forced=true; pieces.K.royal=false; endings.stalemate=win; promotion.pieces=QK; moves.pass=stalemate",
    "drops.enabled=true; pieces.Q.push=true; pieces.P.drop-mate=false; pieces.N.moves=NicA; endings.checks=9",
    "drops.enabled=true; drops.check=false; pieces.R.moves=mRcpR; pieces.P.file-limit=1; moves.pass=true",
    "drops.gating=true; drops.start=QNqn; pieces.N.push=true; pieces.B.moves=BpB",
    "drops.gating=true; drops.enabled=true; drops.start=Nn; castling.chess960=true",
    "pieces.N.promotes-to=Q; pieces.B.promotes-to=R; promotion.zone=*6 *7 *8; promotion.optional=true; \
     moves.dead-ends=false; promotion.demotion=true; pieces.Q.limit=2; drops.enabled=true; drops.promoted=true",
    "start=rnbkkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR; pieces.K.royal=last; check.all-royals=true; \
     pieces.Q.royal=true; promotion.pieces=QKR; pieces.R.push=true",
    "check.allowed=false; goal.zone=*5; goal.when=race; castling.distance=1 2; pieces.N.push=true",
    "start=8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn]; drops.enabled=true; drops.captured=lost; \
     drops.forced=true; drops.zone=*1; pieces.B.drop-on-both-shades=true; castling.dropped=true; \
     castling.from=e1; castling.rooks=a1 h1",
    "pieces.K.moves=KimDimN; pieces.K.safe-first-move=true; extinction.pieces=QR; endings.bare-king=loss",
    "palace.diagonals=c1 e1 d2 c3 e3 f4; pieces.R.palace-moves=B; pieces.P.palace-moves=fF; pieces.B.moves=pQ; \
     pieces.B.hops-own-kind=false; pieces.N.moves=nZ; pieces.N.palace-moves=pB; pieces.Q.push=true",
    "check.facing-kings=bikjang; moves.pass=true; draws.winner=more-pieces-win; endings.move-repetition=loss; \
     endings.chase=loss; pieces.B.moves=pR; pieces.B.hops-own-kind=false; pieces.B.captures-own-kind=false",
    "check.king-flees=false; promotion.in-place=true; promotion.zone=*4 *5; pieces.Q.limit=2; \
     pieces.K.moves=KimfsN; pieces.K.first-move-in-check=false; pieces.K.first-move-lost-to=R",
    "pieces.Q.paralyses=Q; pieces.N.paralyses=K; pieces.B.push=true; pieces.R.moves=mRcpR; drops.enabled=true",
    "pieces.B.moves=mK; pieces.B.sling=far; pieces.R.sling=near; pieces.P.sling=near; pieces.P.sling-range=1; \
     pieces.N.paralyses=W; castling.displaced=true",
    "pieces.Q.sling=far; pieces.R.pull=true; pieces.N.pull=true; captures.forced=true; drops.enabled=true; \
     pieces.B.zone=*1 *2 *3 *4 *5",
    "pieces.N.swap=any; pieces.B.moves=mB; pieces.B.swap=enemies; pieces.P.swap=friends; pieces.K.pull=true; \
     castling.displaced=true; castling.distance=2 3; castling.fixed-rook=true",
    "drops.gating=true; drops.start=QNqn; pieces.N.swap=friends; pieces.B.pull=true; pieces.Q.sling=near",
    "walls.rule=duck; pieces.K.royal=false; extinction.pieces=K; pieces.N.push=true; pieces.B.sling=far",
    "walls.rule=edge; walls.zone=*1 *2 *3 *4 *5; pieces.K.royal=false; extinction.pieces=K; captures.explode=true",
    "draws.counting=cambodian; start=4k3/1p4r1/8/8/8/8/1P6/RN2K2R; pieces.N.paralyses=K",
];

fn for_random_positions(mut check: impl FnMut(&Position, &mut fastrand::Rng)) {
    let catalog = crate::catalog::Catalog::default();
    let built_in = catalog.names().into_iter().map(|name| catalog.get(name).unwrap());
    let over_chess = |rules: &&str| catalog.get("chess").unwrap().with_rules(rules).unwrap();
    let unusual = Vec::from_iter(UNUSUAL.iter().chain(&GENERAL).map(over_chess));
    let mut chance = fastrand::Rng::with_seed(3);
    for variant in built_in.chain(unusual.iter().cycle().take(6 * unusual.len()).cloned()) {
        let mut position = Position::start(&variant);
        for _ in 0..250 {
            let Some(mv) = chance.choice(position.legal_moves()) else { break };
            position.play(mv).unwrap();
            check(&position, &mut chance);
        }
    }
}

/// Every legal move, but each with only one of its walls.
fn some_moves(position: &Position, chance: &mut fastrand::Rng) -> Vec<Move> {
    let moves = position.legal_moves();
    let alike = moves.chunk_by(|a, b| a.without_wall() == b.without_wall());
    alike
        .map(|walls| walls[if walls.len() > 1 { chance.usize(..walls.len()) } else { 0 }])
        .collect()
}

#[test]
fn incremental_state_equals_recomputed_state() {
    for_random_positions(|position, _| {
        let fresh = Position::from_fen(position.variant(), &position.fen()).unwrap();
        assert_eq!(fresh.state.keys, position.state.keys, "{position:?}");
        let copy = Position::from_setup(position.variant(), &position.to_setup()).unwrap();
        assert_eq!(copy.state.keys, position.state.keys, "{position:?}");
        assert_eq!(fresh.state.checkers, position.state.checkers, "{position:?}");
    });
}

#[test]
fn no_move_leaves_a_check_and_each_can_be_taken_back() {
    for_random_positions(|position, chance| {
        let (mut scratch, us) = (position.clone(), position.side);
        for mv in some_moves(position, chance) {
            let undo = scratch.make_out_of_line(mv);
            let is_blown_up = matches!(
                scratch.state.general.decided,
                Some(Outcome::ByRule { cause: Cause::Explosion, .. })
            );
            let is_bikjang = mv.is_pass() && position.is_bikjang();
            assert!(
                Lookahead::<4>::now(&scratch).is_safe_for(us) || is_blown_up || is_bikjang,
                "{mv:?} in {position:?}"
            );
            scratch.unmake(&undo);
        }
        assert_eq!(scratch.walls(), position.walls());
        assert_eq!((scratch.fen(), scratch.key()), (position.fen(), position.key()));
    });
}

#[test]
fn the_stages_split_the_moves_by_noise() {
    for_random_positions(|position, _| {
        for (stage, noisy) in [(Stage::Noisy, true), (Stage::Quiet, false)] {
            let (mut staged, mut expected) = (Vec::<Move>::new(), position.legal_moves());
            position.generate::<4>(stage, &mut staged);
            position.add_walls(&mut staged, 0);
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
        let mut moves = Vec::<Move>::new();
        position.list_moves::<4, _>(Portable, &mut moves);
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
        for mv in some_moves(position, chance) {
            assert!(position.allows(mv), "{mv:?} in {position:?}");
            let mut damaged = Move::from_bits(mv.to_bits() ^ 1 << chance.u32(..Move::BITS));
            if let Some(wall) = mv.wall() {
                let elsewhere = mv.with_wall(Square::from_index(chance.u8(..)));
                damaged = if chance.bool() { damaged.with_wall(wall) } else { elsewhere };
            }
            assert_eq!(position.allows(damaged), moves.contains(&damaged), "{damaged:?}");
        }
    });
}

#[test]
fn moves_are_read_back_as_they_are_written() {
    for_random_positions(|position, chance| {
        let moves = position.legal_moves();
        let is_rare =
            |mv: &&Move| mv.is_castling() || mv.is_pass() || position.suffix(**mv).is_some();
        for &mv in chance
            .choice(&moves)
            .into_iter()
            .chain(chance.choice(Vec::from_iter(moves.iter().filter(is_rare))))
        {
            for text in [position.coordinates(mv), position.san(mv)] {
                assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position:?}");
            }
        }
    });
}
