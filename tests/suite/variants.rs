//! Loading and checking a user's variant files, through the real binary.

use std::fs;

use crate::common::{error_of, perft, run, stdout_of};
use tempfile::TempDir;

const PEERS: &str = "engine-config/variants.ini";

/// A folder with a space in its path.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("my games ").tempdir().unwrap())
    }

    fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let file = self.0.path().join(name);
        fs::write(&file, content).unwrap();
        file.to_str().unwrap().to_owned()
    }
}

/// All that `gorgon check` says of a file that it must refuse.
fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    let output = run(&["check", &folder.write(name, content)]);
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(1), "{report}");
    report
}

#[test]
fn the_peers_games_have_the_reference_counts() {
    for (name, leaves) in [("golden", 1256320), ("golden10", 433910), ("near-diamond", 374716)] {
        assert_eq!(perft(&["--variants", PEERS, "--variant", name, "4"]), leaves, "{name}");
    }
}

/// Fairy-Stockfish gave the counts, and plays the parents by its own definitions.
#[test]
fn ini_games_have_the_counts_that_fairy_stockfish_gives() {
    let folder = Folder::new();
    for row in crate::common::rows(include_str!("../data/variants/perft.tsv")) {
        let [file, name, leaves] = row[..] else { panic!("{row:?}") };
        let file = match file {
            "parent" => folder.write("child.ini", format!("[{name}:{name}]")),
            _ => format!("tests/data/variants/{file}"),
        };
        let counted = perft(&["--variants", &file, "--variant", name, "4"]);
        assert_eq!(counted.to_string(), leaves, "{name}");
        if row[0] == "parent" {
            assert_eq!(perft(&["--variant", name, "4"]), counted, "the built-in {name}");
        }
    }
}

#[test]
fn a_folder_loads_in_any_order_and_a_refusal_spares_the_other_games() {
    let folder = Folder::new();
    folder.write("A Child.toml", "inherits = 'base'\ncastling.distance = 3");
    folder.write("b.ini", "[base:root]\n[house:chess]\ntwoBoards = true\n");
    folder.write("c.INI", "[root:capablanca]\n");
    folder.write("notes.txt", "not a game");
    let output = run(&["variants", "--variants", folder.path()]);
    let list = String::from_utf8(output.stdout).unwrap();
    let names: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.ends_with(&["a-child", "base", "root"]), "{list}");
    let cause = "b.ini:3: twoBoards: games on two boards are not supported";
    assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    assert!(
        error_of(&["perft", "--variants", folder.path(), "--variant", "house", "1"])
            .contains(cause)
    );
    assert_eq!(perft(&["--variants", folder.path(), "--variant", "A-Child", "1"]), 28);
}

#[test]
fn the_manifest_in_engine_config_is_not_taken_for_a_game() {
    assert_eq!(stdout_of(&["check", "engine-config"]), stdout_of(&["check", PEERS]));
}

#[test]
fn a_game_replaces_its_namesake_and_a_refused_one_does_not_fall_back_on_it() {
    let folder = Folder::new();
    let file = folder.write("golden.toml", "inherits = 'golden'\npieces.N.moves = 'W'");
    assert_eq!(perft(&["--variants", &file, "1"]), 24);
    folder.write("golden.toml", "inherits = 'golden'\npieces.N.moves = 'jD'");
    folder.write("other.toml", "inherits = 'chess'");
    let error = error_of(&["perft", "--variants", folder.path(), "--variant", "golden", "1"]);
    assert!(error.contains("modifier 'j'"), "{error}");
}

#[test]
fn each_mistake_has_its_file_line_and_a_hint() {
    let diagram = "inherits = 'chess'\nstart = '''\nk . . .\n. . . .\n. . .\n. . . K\n'''";
    for (name, text, place, cause, hint) in [
        (
            "a.toml",
            "inherits = 'chess'\n[castling]\ndistnace = 3",
            3,
            "unknown setting",
            "castling.distance",
        ),
        ("a.toml", "inherit = 'chess'", 1, "unknown setting", "\"inherits\""),
        (
            "a.toml",
            "inherits = 'chess'\n[castling]\ntitle = 'A'",
            3,
            "unknown setting",
            "above the first",
        ),
        (
            "a.toml",
            "inherits = 'chess'\n\nstart = 'k3/4/1X2/3K'",
            3,
            "X on b2 is never defined",
            "[pieces.X]",
        ),
        ("a.toml", diagram, 5, "rank 2 has 3 squares", "a letter for a piece"),
        ("a.toml", "\ninherits = 'a'", 2, "inheritance loop: a -> a", "another game"),
        ("a.toml", "inherits = 'goldne'", 1, "unknown parent", "\"golden\""),
        ("a.toml", "inherits = chess", 1, "chess needs quotes", "inherits = \"chess\""),
        ("a.toml", "[pieces.W]\nmoves = NC # new", 2, "NC needs quotes", "moves = \"NC\""),
        ("a.toml", "pieces.W = { moves = mW cF }", 1, "needs quotes", "moves = \"mW cF\""),
        ("a.toml", "title = 'A'\ntitle = 'B'", 2, "not valid TOML", "each key once"),
        ("a.toml", "[piece.W]\nname = 'A'", 2, "unknown setting", "[pieces.W]"),
        ("a.toml", "[w]\nmoves = 'N'", 2, "unknown setting", "[pieces.W]"),
        ("a.toml", "inherits = 'chess'\n[pieces.W]\nname = 'A'", 2, "W has no moves", "W.moves"),
        ("a.toml", "inherits = 'chess'\nstart = 'kW1K'\n[pieces.W]", 3, "no moves", "W.moves"),
        ("a.toml", "inherits = 'chess'\nname = 'a b'", 2, "cannot be a game's name", "one word"),
        ("a.toml", "", 1, "no start position", "inherit"),
        ("a.ini", "[a:chess]\ndoubleStpe = false", 2, "unknown setting", "\"doubleStep\""),
        ("a.ini", "[a:chess]\ndoubleStep = no", 2, "\"no\" is not allowed", "true or false"),
        (
            "a.ini",
            "[a:chess]\n\npromotionPieceTypes = qx",
            3,
            "x is never defined",
            "customPiece1 = x:",
        ),
        (
            "a.ini",
            "[a:gardner]\nstartFen = k4/5/2X2/5/4K w",
            2,
            "x on c3 is never defined",
            "customPiece1",
        ),
        ("a.ini", "[a:gardner]\nstartFen = k4/5/4/5/4K w", 2, "rank 3 has 4 squares", "a letter"),
        ("a.ini", "[a:chess]\nstartFen = k4/5/5/5/4K w", 2, "it is 5x5", "maxFile = 5"),
        ("a.ini", "[a:b]\n[b:c]\n[c:a]", 1, "inheritance loop: a -> b -> c -> a", "another game"),
        ("a.ini", "[a:chess]\n[a:gothic]", 2, "already defined", "a name of its own"),
        ("a.ini", "[a:stheno]", 1, "not an INI game", "inherits = \"stheno\""),
        ("a.ini", "castling = false\n[a:chess]", 1, "before the first game", "[name:parent]"),
        ("a.ini", "[a:chess\ncastling = false", 1, "does not end with ]", "[name:parent]"),
    ] {
        let report = refusal(name, text);
        let mut lines = report.lines().skip_while(|line| !line.contains(cause));
        assert!(lines.next().is_some_and(|l| l.contains(&format!("{name}:{place}: "))), "{report}");
        assert!(lines.next().is_some_and(|l| l.contains("hint: ") && l.contains(hint)), "{report}");
    }
}

#[test]
fn mistakes_of_spelling_and_of_value_are_reported_together() {
    let report = refusal("a.toml", "inherits = 'chess'\ntitel = 'A'\npieces.N.moves = 'X'");
    assert!(report.contains("a.toml:2: ") && report.contains("a.toml:3: "), "{report}");
}

#[test]
fn a_rule_out_of_scope_is_refused_by_name() {
    for (lines, cause) in [
        ("[a:bughouse]", "the parent bughouse: games on two boards"),
        ("[a:manchu]\nchasingRule = axf", "a.ini:2: chasingRule: chases among other pieces"),
        ("[a:makruk]\ncustomPiece1 = n:N", "other pawns, rooks, knights or khons"),
        ("[a:janggi]\nflyingGeneral = true", "both rules on facing kings"),
        ("[a:cambodian]\ncastling = true", "the leaps of ouk"),
        ("[a:chess]\nconnectN = 4", "connectN: lines of N"),
        ("[a:chess]\nwallingRule = duck", "wallingRule: walls beside royal pieces"),
        ("[a:duck]\nwallOrMove = true", "wallOrMove: walls in place of a move"),
        ("[a:chess]\nblastOnCapture = true", "explosions beside the slot of the king"),
        ("[a:chess]\npromotionPieceTypes = qk", "several kings a side"),
        ("[a:coregal]\ncheckCounting = true", "tell the king from other royal pieces"),
        ("[a:shogi]\npromotedPieceType = g:r", "promoted pieces that promote again"),
        ("[a:chess]\ncustomPiece1 = n:fRbpR", "does not play as written (fRbpR)"),
        ("[a:chess]\ncustomPiece1 = n:[F?R]", "does not play as written ([F?R])"),
        ("[a:chess]\ncustomPiece1 = n:nC", "does not play as written (nC)"),
        ("[a:chess]\ncustomPiece1 = n:DD", "does not play as written (DD)"),
        ("[a:chess]\ncustomPiece1 = n:NiD", "en passant captures of a piece that is not a pawn"),
        (
            "[a:coregal]\nking = -\ncommoner = k\nextinctionPieceTypes = k\npromotedPieceType = k:n\npawn = -\n\
             pieceDemotion = true\nstartFen = 7k/8/8/8/8/8/8/K7 w",
            "pseudo-royal pieces that come or go by turning",
        ),
        ("[a:coregal]\nextinctionPieceTypes = r", "castling moves with a royal rook"),
        ("[a:chess]\npieceDemotion = true", "demotions beside pawns that promote"),
        ("[a:atomic]\npromotionPieceTypes = qk", "spare pseudo-royal pieces that explode"),
        ("[a:chess]\npromotionRank = 6", "en passant captures that end in the promotion zone"),
    ] {
        let report = refusal("a.ini", lines);
        assert!(report.contains(cause) && report.contains("not supported"), "{report}");
    }
    assert!(refusal("a.toml", "inherits = 'chess'\nconnect-n = 4").contains("lines of N are not"));
    assert!(refusal("a.toml", "inherits = 'ataxx'").contains("ataxx: flipped pieces are not"));
}

#[test]
fn a_child_may_turn_off_the_rule_that_its_parent_was_refused_for() {
    let folder = Folder::new();
    let file = folder.write("a.ini", "[a:chess]\nconnectN = 4\n[b:a]\nconnectN = 0");
    assert_eq!(perft(&["--variants", &file, "--variant", "b", "3"]), 8902);
}

#[test]
fn a_rule_may_be_turned_off_in_any_of_the_usual_words() {
    let folder = Folder::new();
    let keys = "mustCapture pieceDrops flagRegion promotionLimit promotedPieceType dropNoDoubled \
                extinctionValue extinctionPieceTypes extinctionPieceCount mobilityRegionWhiteKnight pass";
    for off in ["false", "None", "0", "-", ""] {
        let lines: String = keys.split_whitespace().map(|key| format!("{key} = {off}\n")).collect();
        let file = folder.write("a.ini", format!("[a:chess]\n{lines}"));
        assert_eq!(perft(&["--variants", &file, "3"]), 8902, "{off}");
    }
}

#[test]
fn what_can_never_apply_or_plays_otherwise_than_it_reads_is_a_warning() {
    let folder = Folder::new();
    let ini = [
        ("rook = -\ncustomPiece1 = r:RmF", 1, "rights KQkq have no piece to castle with"),
        ("customPiece1 = a:fRR", 2, "fRR plays as fR,"),
        ("customPiece1 = a:gQ3", 2, "gQ3 plays as pQ3,"),
        ("doubleStepRank = 3\ndoubleStepRankMin = 3", 3, "doubleStepRankMin: it has no effect"),
        ("castling =", 2, "no value has no effect"),
        ("capturesToHand = true", 2, "can never be played"),
        ("extinctionPieceTypes = q", 2, "has no result"),
        ("promotionRegionWhite = a8", 2, "White's pawn P can be stranded"),
    ];
    let toml = [
        ("start = '4k3/8/8/8/8/8/8/1N2K3'", 1, "castling can never happen"),
        ("promotion.optional = true", 1, "stranded, with no move ever again, on rank 8"),
        ("drops.forced = true", 2, "drops.forced can never apply"),
        ("pieces.Q.explodes = false", 2, "nothing explodes"),
        ("check.allowed = false\nendings.checks = 3", 3, "no move may give check"),
        ("goal.zone = 'a1'\ngoal.pieces = 'P'", 2, "White can never win by the goal"),
        ("goal.zone = 'a5'\ngoal.count = 2", 2, "it needs 2 there"),
        ("pieces.K.limit = 1", 2, "nothing promotes to this piece"),
        ("drops.enabled = true\ndrops.captured = 'lost'", 3, "no piece ever comes to hand"),
        ("extinction.pieces = 'Q'\nextinction.count = 1", 1, "over before its first move"),
    ];
    for (name, head, cases) in
        [("a.ini", "[a:chess]", &ini[..]), ("a.toml", "inherits = 'chess'", &toml)]
    {
        for (lines, line, message) in cases {
            let report = stdout_of(&["check", &folder.write(name, format!("{head}\n{lines}"))]);
            let (_, warnings) = report.split_once("a: warning\n").expect(lines);
            let warning = warnings.lines().find(|line| line.contains(message)).expect(warnings);
            assert!(warning.contains(&format!("{name}:{line}: ")), "{warning}");
        }
    }
}

#[test]
fn the_built_in_files_earn_no_warning() {
    let report = stdout_of(&["check", "engine-config/variants"]);
    assert_eq!(report.split_once(": warning\n").map(|parts| parts.1), None);
}

#[test]
fn a_good_file_is_drawn() {
    let folder = Folder::new();
    let text = "inherits = 'gardner'\npieces.N = { name = 'Scout', moves = 'mWcFfD' }";
    let report = stdout_of(&["check", &folder.write("a.toml", text)]);
    let start = " 5  r n b q k\n 4  p p p p p\n 3  . . . . .\n";
    let scout = "N (Scout): mWcFfD\n 5  . . * . .\n 4  . x o x .\n 3  . o N o .\n 2  . x o x .\n";
    assert!(report.contains(start) && report.contains(scout), "{report}");
}

#[test]
fn hoppers_zones_and_the_other_rules_are_told_as_they_are() {
    let folder = Folder::new();
    for (parent, parts) in [
        (
            "minixiangqi",
            &[
                " 4  + + o C o + +\n",
                "White's palace is c1–e3.",
                "It must stay in its palace.",
                "unless it is blocked on its way",
                "may not see each other",
            ][..],
        ),
        ("grasshopper", &[" 4  ^ ^ . G . ^ ^ ^\n"]),
        ("atomic", &["loses when its king is blown up", "A blast beside it spares a pawn"]),
        ("spartan", &["like any piece while its side has more than 1", "while its side has 2"]),
        ("racingkings", &["a king on rank 8, but Black draws", "No move may give check"]),
        (
            "shogi",
            &[
                "may promote to +P, which moves as a Gold",
                "gives mate by dropping a Shogi pawn loses",
                "as what it was before any promotion",
            ],
        ),
        ("wildebeest", &["f1-h1 with k1-g1, f1-i1 with k1-h1", "loses when it has no move"]),
    ] {
        let report =
            stdout_of(&["check", &folder.write("a.toml", format!("inherits = '{parent}'"))]);
        parts.iter().for_each(|part| assert!(report.contains(part), "no {part:?} in {report}"));
    }
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let toml = "# Caf\u{e9}\ninherits = 'stheno'\nstart = '''\ns k . .\n. . . .\n. . K S\n'''\n\
                [castling]\nenabled = false\n[pieces.P]\nfirst-move = '*1'\n";
    let ini = format!("# Caf\u{e9}\n{}", fs::read_to_string(PEERS).unwrap());
    let keys_in_capitals = |line: &str| match line.split_once('=') {
        Some((key, value)) => {
            format!("\t{}=  {value}\n", key.trim().to_uppercase().replace('-', "_"))
        }
        None => format!("{line}\n"),
    };
    let folder = Folder::new();
    for (name, text) in [("a.toml", toml), ("a.ini", &ini), ("a.txt", toml), ("a.txt", &ini)] {
        let clean = stdout_of(&["check", &folder.write(name, text)]);
        let marked = format!("\u{feff}{text}");
        for saved in [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.clone().into_bytes(),
            text.chars().map(|latin| latin as u8).collect(),
            text.replace('\n', " \r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.lines().map(keys_in_capitals).collect::<String>().into_bytes(),
        ] {
            assert_eq!(stdout_of(&["check", &folder.write(name, saved)]), clean, "{name}");
        }
    }
}

#[test]
fn control_codes_in_a_games_text_never_reach_the_terminal() {
    let folder = Folder::new();
    let file = folder.write(
        "loud.toml",
        r#"inherits = "stheno"
           title = "Big\u001b[2J\n\r Game"
           description = "One\u0007\u009b\nTwo"
           pieces.K.name = "Ki\u001b]0;\nng""#,
    );
    let push = "1R8/*1p1p4*/*8*/*2k5*/*8*/*2S3B1*/*8*/5K4 w";
    for (args, part) in [
        (&["variants", "--variants", &file][..], "Big [2J Game\n"),
        (&["check", &file], "K (Ki ]0; ng)"),
        (&["analyse", "--variants", &file, "--fen", push, "--depth=2"], "black Ki ]0; ng from"),
    ] {
        let printed = stdout_of(args);
        assert!(printed.contains(part), "{printed}");
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
    }
    assert!(!refusal("a.toml", r#""\u001b[2J".title = "x""#).contains('\x1b'));
}

#[test]
fn a_stray_character_is_not_taken_for_an_undefined_piece() {
    let report = refusal("a.ini", "[a:chess]\npawnTypes = p.");
    assert!(report.contains("a.ini:2: pawnTypes: \".\" is not a piece letter"), "{report}");
}

#[test]
fn the_limits_are_kept() {
    let games = |count, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    for (name, text, cause) in [
        ("a.ini", "#".repeat((1 << 20) + 1), "larger than 1 MiB"),
        ("a.ini", games(501, |n| format!("[g{n}:chess]\n")), "more than 500 games"),
        ("a.ini", games(40, |n| format!("[g{n}:g{}]\n", n + 1)), "more than 32 ancestors"),
        ("a.ini", format!("[a:chess]\n{}", "oops = 1\n".repeat(100_000)), "100 mistakes"),
        ("a.toml", format!("a = {}", "{ a = ".repeat(100_000)), "not valid TOML"),
        ("a.toml", format!("{}a = 1", "a.".repeat(100_000)), "not valid TOML"),
        ("a.toml", format!("start = '{}'", "8/".repeat(16) + "8"), "1 to 16"),
        ("a.toml", format!("inherits = 'chess'\npieces.N.moves = '{}'", "N".repeat(201)), "200"),
        ("a.toml", "\0\0\0".to_owned(), "zero byte"),
    ] {
        let report = refusal(name, text);
        assert!(report.contains(cause) && report.len() < 30_000, "{cause}: {report}");
    }
}

#[test]
fn a_path_without_a_game_is_an_error() {
    assert!(
        error_of(&["variants", "--variants", "no such.ini"])
            .contains("no such.ini: it does not exist")
    );
    assert!(error_of(&["check", Folder::new().path()]).contains("holds no game"));
}

#[test]
fn a_pawn_resets_the_clock_as_its_game_says() {
    let chess = gorgon_chess::Variant::built_in("chess").unwrap();
    for (rule, clocks) in [("true", "0 0"), ("one-way", "0 1"), ("false", "1 2")] {
        let rules = format!("pieces.P.moves = fsmWfcF; pieces.P.resets-clock = {rule}");
        let variant = chess.with_rules(&rules).unwrap();
        let mut position =
            gorgon_chess::Position::from_fen(&variant, "k7/4p3/8/8/8/8/4P3/K7 w").unwrap();
        let seen = ["e2e3", "e7d7"].map(|name| {
            position.play(position.parse_move(name).unwrap()).unwrap();
            position.fen().split(' ').nth(4).unwrap().to_owned()
        });
        assert_eq!(seen.join(" "), clocks, "{rule}");
    }
}

#[test]
fn a_pawns_pass_and_a_goal_that_the_enemy_fills_count_as_in_fairy_stockfish() {
    let after = |rules: &str, fen: &str, name: &str| {
        let variant =
            gorgon_chess::Variant::built_in("antichess").unwrap().with_rules(rules).unwrap();
        let mut position = gorgon_chess::Position::from_fen(&variant, fen).unwrap();
        position.play(position.parse_move(name).unwrap()).unwrap();
        (position.halfmove_clock(), position.legal_moves().is_empty())
    };
    assert_eq!(after("moves.pass = true", "7n/8/8/8/8/8/P6N/8 w - - 5 9", "a2a2"), (0, false));
    assert_eq!(after("moves.pass = true", "7n/8/8/8/8/8/N6P/8 w - - 5 9", "a2a2"), (6, false));
    let goal = "goal.zone = a8 b8; goal.pieces = *; goal.count = 2; goal.blocked = true";
    assert_eq!(after(goal, "7n/8/8/8/8/2N5/8/n7 w", "c3b1"), (1, false));
    assert_eq!(after(goal, "7n/8/8/8/8/8/8/nN6 b", "h8g6"), (1, true));
}

#[test]
fn an_inherited_setting_that_no_longer_fits_is_reported_in_the_users_own_file() {
    for (name, text, message) in [
        (
            "a.toml",
            "inherits = 'chess'\nstart = 'rnbkr/5/5/RNBKR'",
            "a.toml:2: the inherited castl",
        ),
        ("a.toml", "inherits = 'chess'\npieces.Q = false", "a.toml:1: the inherited promotion"),
        ("a.toml", "inherits = 'shogi'\nstart = 'k2/3/2K'", "a.toml:2: the inherited promotion"),
        ("a.ini", "\n[a:chess]\nmaxRank = 7", "a.ini:2: the inherited startFen"),
    ] {
        let report = refusal(name, text);
        assert!(report.contains(message), "{report}");
        assert!(!report.contains("chess.toml") && !report.contains("parents.ini"), "{report}");
    }
    let error = error_of(&["perft", "--rules", "start=rnbkr/5/5/RNBKR", "1"]);
    assert!(error.contains("rules: the inherited castling.distance"), "{error}");
}

/// Fairy-Stockfish gave the moves.
#[test]
fn a_line_that_fairy_stockfish_reads_in_its_own_way_is_played_so() {
    const HOPPER: &str = "startFen = 7k/8/8/8/8/8/P7/H6K w - - 0 1\ncustomPiece1 = h:";
    const CENTRE: &str = "startFen = 7k/8/8/8/8/3P4/3H4/7K w - - 0 1\ncustomPiece1 = h:";
    const PAWNS: &str = "startFen = 7k/8/8/8/8/1P6/P7/7K w - - 0 1\n";
    for (head, tail, moves) in [
        (HOPPER, "pgW2", "a1a3 a2a3 a2a4"),
        (HOPPER, "gR3", "a1a3 a1a4 a2a3 a2a4"),
        (HOPPER, "pR1", "a1a3 a2a3 a2a4"),
        (CENTRE, "bRR", "d2d1 d3d4"),
        (CENTRE, "sRrW1lW2", "d2b2 d2c2 d2e2 d3d4"),
        (CENTRE, "DnD", "d2b2 d2f2 d3d4"),
        (PAWNS, "doubleStepRank = 3\ndoubleStepRankMin = 3", "a2a3 a2a4 b3b4 b3b5"),
        (PAWNS, "doubleStepRegionWhite =", "a2a3 a2a4 b3b4"),
    ] {
        let variant =
            gorgon_chess::Variant::from_text(&format!("[a:chess]\n{head}{tail}")).unwrap();
        let start = gorgon_chess::Position::start(&variant);
        let mut found = Vec::from_iter(start.legal_moves().iter().map(|&mv| start.coordinates(mv)));
        found.sort();
        assert_eq!(found.join(" "), format!("{moves} h1g1 h1g2 h1h2"), "{tail}");
    }
    for region in ["*", "d4,e4", "d4 - e4"] {
        let report = refusal("a.ini", format!("[a:chess]\nflagRegion = {region}"));
        assert!(report.contains("Fairy-Stockfish does not read"), "{report}");
    }
}
