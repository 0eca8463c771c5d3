use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Variant;

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<PgnGame, String>> {
    let chess = Variant::built_in("chess").unwrap();
    let parse =
        |record: Record| record.parse(&chess, &Variant::built_in).map_err(|e| e.to_string());
    Records::new(bytes.as_ref()).map(|record| parse(record.map_err(|e| e.to_string())?)).collect()
}

fn one(bytes: impl AsRef<[u8]>) -> PgnGame {
    let [game] = read(bytes).try_into().unwrap();
    game.unwrap()
}

fn moves(game: &PgnGame) -> String {
    game.start.coordinate_line(game.game().moves()).join(" ")
}

/// Each game's moves, or its error.
fn outline(text: &str) -> Vec<String> {
    read(text).into_iter().map(|game| game.map_or_else(|error| error, |g| moves(&g))).collect()
}

fn move_text(game: &PgnGame) -> String {
    game.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn every_encoding_and_line_end_gives_the_same_game() {
    let text = "[White \"Réti\"]\n\n1. Nf3 {très\nbien} d5 ; sûr\n2. c4 1-0\n";
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let marked = format!("\u{FEFF}{text}");
    for bytes in [
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("{marked}\x1a").into(),
        latin,
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        let game = one(bytes);
        assert_eq!(game.tags.get("white"), Some("Réti"));
        assert_eq!(move_text(&game), "1. Nf3 {très bien} 1... d5 {sûr} 2. c4 1-0");
    }
    assert_eq!(one(b"[White \"\x8Aahovi\xE6\x92s\"] *").tags.get("White"), Some("Šahović’s"));
}

#[test]
fn moves_are_read_as_people_type_them() {
    for text in [
        "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. Nf3 Bxd6 5. Bb5+ c6 6. O-O O-O",
        "1.e4 1...Nf6 2.e5 2. ... d5 3.exd6 e.p. e6 4.Nf3 Bxd6 5.Bb5+! c6?! 6.0-0 0-0 +/- *",
        "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 g1f3 f8d6 f1b5+ c7c6 e1g1 e8g8",
        "1 e2-e4 Ng8-f6 2 e5$1 d5 3 ed6 e6 4 ♘f3 ♝×d6 5 Bb5 + 5…c6 6 O–O o-o ½–½",
        "% escaped\n1. e4(1. d4)Nf6{x}2. e5 d5 3. exd6e.p. e6 4. Nf3 Bxd6 5. Bb5 c6 6. O-O O-O*",
    ] {
        let expected = "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 g1f3 f8d6 f1b5 c7c6 e1g1 e8g8";
        assert_eq!(outline(text), [expected], "{text}");
    }
}

#[test]
fn annotations_are_kept() {
    let game = one("{Hello} 1. e4!? $14 {a} {b} (1. d4 d5 (1... Nf6 += {c}) 1-0) (1. c4) e5?? 0-1");
    let text = "{Hello} 1. e4 $5 $14 {a} {b} (1. d4 d5 (1... Nf6 $14 {c})) (1. c4) 1... e5 $4 0-1";
    assert_eq!(move_text(&game), text);
}

#[test]
fn a_variation_that_cannot_be_played_becomes_a_comment() {
    let game = one("(aside) 1. e4 (1. d4 -- 2. c4 (2. e4) {idea}) e5 *");
    assert_eq!(move_text(&game), "{(aside)} 1. e4 (1. d4 {-- c4 ( e4 ) idea}) 1... e5 *");
    assert_eq!(move_text(&one("1. e4 Z0 2. d4 1-0")), "1. e4 {Z0 d4} 1-0");
    let deep = format!("1. e4 {}{} e5 *", "(1. d4 ".repeat(50_000), ")".repeat(50_000));
    assert_eq!(outline(&deep), ["e2e4 e7e5"]);
}

#[test]
fn tags_are_read_with_or_without_their_escapes() {
    for (tag, value) in [
        (r#"[Site "a \"b\" \\ c"]"#, r#"a "b" \ c"#),
        (r#"[Site "a "b" c"]"#, r#"a "b" c"#),
        (r#"[Site "C:\games\"]"#, r"C:\games\"),
        (r#"[Event "x"][ site  "a [b]" ]"#, "a [b]"),
        ("[Site Oslo]", "Oslo"),
        ("[Site \"Oslo\"", "Oslo"),
    ] {
        let game = one(format!("{tag}\n1. e4"));
        assert_eq!(game.tags.get("Site"), Some(value));
        assert_eq!(one(game.to_string()).tags.get("Site"), Some(value));
    }
}

#[test]
fn games_are_told_apart_without_tags_results_or_blank_lines() {
    assert_eq!(outline("1. e4 1-0 1. d4 0-1\n{end}"), ["e2e4", "d2d4"]);
    assert_eq!(outline("[White \"a\"]\n1. e4\n[White \"b\"]\n1. d4"), ["e2e4", "d2d4"]);
    assert_eq!(outline("[Event \"a\"]\n\n[Event \"b\"]\n\n[Site \"c\"]\n\n1. d4"), ["", "d2d4"]);
    assert_eq!(outline("Games of 2024\n\n[Event \"a\"]\n1. e4 *\n-----\n"), ["e2e4"]);
    assert_eq!(outline("Games of 2024\n\n1. e4 e5 *"), ["e2e4 e7e5"]);
    assert_eq!(outline("1. e4 {\n[%clk 0:01:00]\n\n[Site \"x\"] 1-0} e5"), ["e2e4 e7e5"]);
}

#[test]
fn a_bad_game_gives_its_number_and_line_and_the_next_is_read() {
    for (bad, error) in [
        ("\n1. e4 e5\n2. Ke3 *", "line 5: illegal move \"Ke3\" at move 2."),
        ("\n1. e4 what *", "line 4: unreadable move \"what\" at move 1..."),
        ("\n1. e4 {lost\ne5 *", "line 4: a comment has no closing \"}\""),
        ("\n1. e4 (1. d4\ne5 *", "line 4: a variation has no closing \")\""),
        ("\n1. e4 ) *", "line 4: \")\" closes no variation"),
        ("[FEN \"8/8 w\"]\n*", "line 3: bad FEN"),
        ("[Variant \"hexagon\"]\n*", "line 3: unknown variant \"hexagon\""),
    ] {
        let games = outline(&format!("1. a3 *\n[Event \"bad\"]\n{bad}\n[Event \"good\"]\n1. d4 *"));
        assert!(games[1].starts_with(&format!("game 2, {error}")), "{games:?}");
        assert_eq!(games[2..], ["d2d4"]);
    }
}

#[test]
fn a_variant_is_found_by_the_names_that_others_give_it() {
    for (tag, name) in [
        ("STHENO", "stheno"),
        ("Golden Chess", "golden"),
        ("Standard", "chess"),
        ("normal", "chess"),
        ("From Position", "chess"),
        ("Fischer Random", "fischerandom"),
        ("FRC", "chess960"),
        ("Chess 960", "chess960"),
        ("Capablanca960", "caparandom"),
        ("Three-check", "3check"),
        ("King of the Hill", "kingofthehill"),
        ("Anti-Chess", "antichess"),
        ("Atomic Chess", "atomic"),
        ("Capablanca Random Chess", "caparandom"),
    ] {
        assert_eq!(one(format!("[variant \"{tag}\"] *")).start.variant().name(), name);
    }
}

#[test]
fn a_fen_that_can_only_be_shuffled_is_read_as_that() {
    for (tags, fen, name, castling) in [
        ("", "rk5r/8/8/8/8/8/8/RK5R w KQkq", "chess960", "b1h1"),
        ("", "1r2k1r1/6p1/8/8/8/8/8/1R2K1R1 w KQkq", "chess960", "e1g1"),
        ("[Variant \"Standard\"]", "rk5r/8/8/8/8/8/8/RK5R w HAha", "chess960", "b1h1"),
        ("[Variant \"Capablanca\"]", "rk7r/10/10/10/10/10/10/RK7R w JAja", "caparandom", "b1j1"),
        ("", "r3k2r/8/8/8/8/8/8/R3K2R w HAha", "chess", "e1g1"),
    ] {
        let game = one(format!("{tags} [FEN \"{fen}\"] 1. O-O *"));
        assert_eq!((game.start.variant().name(), moves(&game).as_str()), (name, castling), "{fen}");
    }
}

#[test]
fn xboards_two_legs_and_ranks_from_zero_are_read() {
    let game = |variant: &str, fen: &str, moves: &str| {
        let tags = format!("[Variant \"{variant}\"] [VariantMen \"K:K\"] [FEN \"{fen}\"]");
        outline(&format!("{tags} {moves} *")).remove(0)
    };
    let star = "11k/12/12/12/12/12/12/12/3p8/12/4S7/5K6 w - - 0 1";
    assert_eq!(game("star", star, "1. Se4 d4xe4-e3"), "e2e4 d4e3");
    let tall = "11k/12/12/3Ps7/12/12/12/12/12/12/12/5K6 w - e: 0 1";
    assert_eq!(game("star", tall, "1. d9xe9-e10"), "d9e10");
    let diamond = "9k/1S8/10/3Ss5/10/10/10/10/10/5K4 w - e7 0 1";
    assert_eq!(game("diamond", diamond, "1. Sxe6-e7 Kj8 2. Sb9=Q"), "d7e8 j10j9 b9b10q");

    let stheno = "5k4/*8*/*8*/*2n5*/*8*/*8*/*8*/3S1K4[-] w - - 0 1";
    assert_eq!(game("stheno", stheno, "1. Sxd5-d3 N@d8 2. -- Ne6"), "d1d3 d8e6");
    assert_eq!(game("stheno", stheno, "1. Sxd5-d3 N@d8"), "d1d3");
    for wrong in ["1. Sxd5-d3 N@d7 2. --", "1. Sxd5-d3 Kg8", "1. Sc1 --"] {
        assert!(game("stheno", stheno, wrong).starts_with("game 1, line 1: "), "{wrong}");
    }
}

#[test]
fn ten_ranks_count_from_one_unless_the_moves_say_otherwise() {
    for moves in ["1. Na3 Na8", "1. Na2 Na7"] {
        assert_eq!(outline(&format!("[Variant \"diamond\"] {moves} *")), ["b1a3 b10a8"]);
    }
    let error = outline("[Variant \"diamond\"] 1. Na2 Na7 2. Nb9 *").remove(0);
    assert!(error.ends_with("illegal move \"Nb9\" at move 2."), "{error}");
}

#[test]
fn the_rules_tag_changes_the_game() {
    let tags = format!("[Variant \"stheno\"] [{RULES_TAG} \"pieces.S.moves=mQ3\"]");
    assert_eq!(outline(&format!("{tags} 1. b3 e5 2. Sd4 *")), ["b2b3 e7e5 a1d4"]);
}

#[test]
fn the_writer_gives_the_seven_tags_first_and_the_set_up() {
    let fen = "5k4/*8*/*8*/*2n5*/*8*/*8*/*8*/3S1K4 b - - 0 7";
    let game = one(format!("[FEN \"{fen}\"] [Black \"B\"] [Variant \"Stheno\"] Kg8 Sd3 1/2-1/2"));
    let expected = format!(
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n\
         [Black \"B\"]\n[Result \"1/2-1/2\"]\n[Variant \"stheno\"]\n[SetUp \"1\"]\n\
         [FEN \"{fen}\"]\n\n7... Kg8 8. Sd3 1/2-1/2\n\n"
    );
    assert_eq!(game.to_string(), expected);
}

#[test]
fn lines_are_wrapped_between_short_comments_and_inside_long_ones() {
    let short = "Nf3 {+0.31/12 0.52s} Nf6 {+0.31/12 0.52s} Ng1 Ng8 ".repeat(9);
    let text = one(format!("{short} {{{}}} *", "word ".repeat(50))).to_string();
    assert!(text.lines().all(|line| line.len() < 80), "{text}");
    assert_eq!(text.matches("{+0.31/12 0.52s}").count(), 18);
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(8);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn the_name_written_is_one_that_the_other_program_reads() {
    for (given, written) in [
        ("Chess960", "fischerandom"),
        ("three-check", "Three-check"),
        ("3check", "3check"),
        ("Crazyhouse", "crazyhouse"),
    ] {
        let text = one(format!("[Variant \"{given}\"] *")).to_string();
        assert!(text.contains(&format!("[Variant \"{written}\"]")), "{text}");
    }
}

const TURNING: &str = "pieces.N.promotes-to=R; pieces.R.promotes-to=B; promotion.zone=*5 *6 *7 *8";

#[test]
fn a_plus_is_a_check_or_a_promotion() {
    let start = format!("[VariantRules \"{TURNING}\"]\n[FEN \"4k3/8/8/8/4N3/8/8/4K3 w\"]\n");
    for (text, meant) in [
        ("Nf6=+N", "e4f6+"),
        ("Nf6+", "e4f6"),
        ("Nc5+", "e4c5+"),
        ("e4c5+", "e4c5+"),
        ("Nc5=", "e4c5"),
        ("Nf6+ Ke7 +Nf1", "e4f6+ e8e7 f6f1"),
    ] {
        assert_eq!(outline(&format!("{start}{text} *")), [meant], "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_written_game_reads_back(
        (name, settings) in prop::sample::select(&[
            ("chess", ""),
            ("chess960", ""),
            ("stheno", ""),
            ("diamond", ""),
            ("star14", ""),
            ("seirawan", ""),
            ("atomic", "moves.pass=true; castling.distance=2 1"),
            ("crazyhouse", TURNING),
            ("stheno", "drops.enabled=true"),
        ][..]),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 0..150),
        comment in "[a-zé%;()\\[\\]\"]{1,6}( [a-z%;\\[\"]{1,6}){0,30}",
    ) {
        let variant = Variant::built_in(name).unwrap().with_rules(settings).unwrap();
        let mut game = Game::new(Position::start(&variant));
        for choice in choices {
            let legal = game.position().legal_moves();
            if !legal.is_empty() {
                game.play(*choice.get(&legal)).unwrap();
            }
        }
        let mut written = PgnGame::new(&game);
        written.tags.set(RULES_TAG, settings);
        written.mainline.add_comment(comment);
        let read = one(written.to_string());
        prop_assert_eq!(&read.mainline, &written.mainline);
        prop_assert_eq!(read.to_string(), written.to_string());
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_is_read_can_be_written_and_read_again(
        text in "(e4|e5|Nf3|e2e4,|N@c3|--|[0-9]|[ \n.()\\[\\]{}\";%$*!?+=é…\\\\-]|1-0|FEN|\\[Event \"){0,30}",
    ) {
        for game in read(&text).into_iter().flatten() {
            prop_assert_eq!(one(game.to_string()).game().moves().len(), game.mainline.plies.len());
        }
    }
}
