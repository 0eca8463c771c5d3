//! What engines are told, and what is made of their answers.

use crate::table::{SCRIPTED, Table};

/// All that the engines hear in one game.
fn heard(fields: &str) -> String {
    let table = Table::new();
    table.run(&format!("match {SCRIPTED} -each {fields} -engine -engine"));
    assert_eq!(table.tags("White"), ["Script"]);
    assert_eq!(table.tags("Black"), ["Script #2"]);
    assert!(table.read("games.pgn").contains("1. Nf3 {+0.25/3 "));
    table.read("heard")
}

#[test]
fn limits_and_options_reach_the_engine() {
    for (fields, command) in [
        ("tc=40/1:30+0.5", "go wtime 90000 btime 90000 winc 500 binc 500 movestogo 40\n"),
        ("st=30.5 depth=4", "go movetime 30500 depth 4\n"),
        ("tc=inf nodes=500", "position startpos moves g1f3 g8f6\ngo nodes 500\n"),
        ("depth=1 option.hash=4", "setoption name Hash value 4\n"),
        ("proto=xboard tc=40/1:30+0.5", "level 40 1:30 0.5\n"),
        ("proto=xboard tc=90", "time 9000\notim 9000\ngo\n"),
        ("proto=xboard depth=1", "usermove g1f3\ngo\nusermove g8f6\nusermove f3g1\n"),
        ("proto=xboard st=30 depth=4", "st 30\nsd 4\n"),
        ("proto=xboard depth=1 option.Hash=4", "memory 4\n"),
        ("proto=xboard depth=1", "result 1/2-1/2 {Draw by repetition}\n"),
    ] {
        let heard = heard(fields);
        assert!(heard.contains(command), "{fields}: {heard}");
    }
}

#[test]
fn debug_shows_both_directions() {
    let output = Table::new()
        .run(&format!("match {SCRIPTED} -each depth=1 -engine name=A -engine name=B -debug"));
    assert!(output.contains(" >A(2): go depth 1\n") && output.contains(" <B(3): bestmove g8f6\n"));
}

#[test]
fn scores_end_a_game_as_the_flags_say() {
    let table = Table::new();
    let draw = "-draw movenumber=3 movecount=1 score=25 -resign movecount=1 score=26";
    table.run(&format!("match {SCRIPTED} -each depth=1 -engine -engine {draw}"));
    assert_eq!(table.tags("PlyCount"), ["6"]);
    assert_eq!(table.tags("Termination"), ["adjudication"]);
}

#[test]
fn a_gauntlet_pairs_the_first_engine_with_the_rest() {
    let table = Table::new();
    let engines = "-each depth=1 -engine name=A arg=illegal -engine name=B -engine name=C";
    let output = table.run(&format!("match {SCRIPTED} {engines} -tournament gauntlet -games 2"));
    assert_eq!(table.tags("White"), ["A", "B", "C", "A"]);
    let crosstable = "\
Rank  Name    Elo    +/-   LOS  Games  Score   Draws      1    2      3
   1  B     190.8    n/a   n/a      2  75.0%   50.0%      -    -  1.5/2
   2  C       0.0    n/a   n/a      2  50.0%  100.0%      -    -    1/2
   3  A     -88.7  136.3  7.9%      4  37.5%   75.0%  0.5/2  1/2      -
";
    assert!(output.contains(crosstable), "{output}");
}
