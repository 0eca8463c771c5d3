//! Extended Position Description: a position and operations such as `bm Nf3;`, one to a line.

use std::fmt;
use std::io::{self, BufRead};

use super::FenError;
use crate::board::Square;
use crate::files::text::Lines;
use crate::position::Position;
use crate::variant::Variant;

/// The operations that stand for a FEN's last three fields, and what their absence means.
/// `moved` is Gorgon's own.
const FEN_OPERATIONS: [(&str, &str); 3] = [("hmvc", "0"), ("fmvn", "1"), ("moved", "-")];

/// A code and its operands.
type Operation = (String, Vec<String>);

/// One line of EPD. A plain FEN is one too. `Display` writes it, with no line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// Pieces, side to move, castling rights, en passant square and any count of checks.
    fields: Vec<String>,
    operations: Vec<Operation>,
}

/// The entries of an EPD stream with their line numbers. Blank lines and comments are skipped.
pub fn read<'a>(
    input: Box<dyn BufRead + 'a>,
) -> Box<dyn Iterator<Item = io::Result<(usize, Epd)>> + 'a> {
    let entry = |(number, line): (usize, String)| {
        let line = line.trim();
        let is_comment = line.starts_with(['#', ';', '%']) || line.starts_with("//");
        (!line.is_empty() && !is_comment).then(|| (number, Epd::parse(line)))
    };
    Box::new(Lines::new(input).filter_map(move |line| line.map(entry).transpose()))
}

/// Whether a position comes before any PGN tag in the first bytes of a file.
pub fn looks_like_epd(beginning: &[u8]) -> bool {
    let verdict = |(_, epd): (usize, Epd)| match epd.fields.first()? {
        first if first.starts_with(['[', '{']) => Some(false),
        first => (first.matches('/').count() >= 3 && !first.contains(':')).then_some(true),
    };
    read(Box::new(beginning)).map_while(Result::ok).find_map(verdict).unwrap_or(false)
}

impl Epd {
    pub fn of(position: &Position) -> Self {
        let mut epd = Self::parse(&position.fen());
        epd.operations.retain(|(code, operands)| !FEN_OPERATIONS.contains(&(code, &operands[0])));
        epd
    }

    /// With one more operation.
    pub fn with(mut self, code: &str, operand: String) -> Self {
        self.operations.push((code.to_owned(), vec![operand]));
        self
    }

    /// Never fails: what is wrong with the position shows when it is [set up](Self::position).
    pub(crate) fn parse(line: &str) -> Self {
        let line = line.replace(['–', '—', '−'], "-").replace(['“', '”'], "\"");
        let mut groups = split_operations(&line).into_iter();
        let mut words = groups.next().unwrap_or_default();
        let checks = take_checks(&mut words);
        let mut words = words.into_iter().peekable();
        let mut fields: Vec<String> = words.by_ref().take(2).collect();
        let is_operation = |word: &String| ["bm", "am", "dm", "id"].contains(&word.as_str());
        // Shogi's FENs go straight on to the clocks.
        fields.extend(words.next_if(|word| !is_operation(word) && word.parse::<u32>().is_err()));
        fields.extend(words.next_if(|word| word == "-" || Square::parse_prefix(word).is_some()));
        if let Some(checks) = checks {
            fields.resize(4, "-".to_owned());
            fields.push(checks);
        }

        let mut operations = Vec::new();
        for (code, _) in FEN_OPERATIONS {
            let fits = |word: &String| match code {
                // `c1` is also the code of a comment, but that has an operand.
                "moved" => Square::parse_prefix(word).is_some() && words.len() == 1,
                _ => word.bytes().all(|byte| byte.is_ascii_digit()) || word == "-",
            };
            if !words.clone().next().is_some_and(|word| fits(&word)) {
                break;
            }
            operations.push((code.to_owned(), words.next().into_iter().collect()));
        }
        for mut words in [words.collect()].into_iter().chain(groups).map(Vec::into_iter) {
            operations.extend(words.next().map(|code| (code, words.collect())));
        }
        Self { fields, operations: operations.into_iter().flat_map(with_mate_apart).collect() }
    }

    /// The operands of the operation with this code, if there is one.
    pub fn operands(&self, code: &str) -> Option<&[String]> {
        let operation = self.operations.iter().find(|op| op.0.eq_ignore_ascii_case(code));
        operation.map(|operation| operation.1.as_slice())
    }

    /// The operation that has taken `code` for an operand, as happens when a semicolon is lost.
    pub fn swallower_of(&self, code: &str) -> Option<&str> {
        let is_comment = |op: &str| matches!(op.as_bytes(), [b'c', b'0'..=b'9']);
        let mut operations = self.operations.iter().filter(|op| !is_comment(&op.0));
        operations.find(|op| op.1.iter().any(|word| word == code)).map(|op| op.0.as_str())
    }

    pub fn position(&self, variant: &Variant) -> Result<Position, FenError> {
        let mut fields: Vec<&str> = self.fields.iter().map(String::as_str).collect();
        if fields.len() >= 2 {
            fields.resize(fields.len().max(4), "-");
            fields.extend(FEN_OPERATIONS.map(|(code, default)| {
                self.operands(code).and_then(<[String]>::first).map_or(default, String::as_str)
            }));
        }
        Position::from_fen(variant, &fields.join(" "))
    }
}

/// Takes out `3+3`, or lichess's `+0+0`, which follows the clocks.
fn take_checks(words: &mut Vec<String>) -> Option<String> {
    let is_numeric = |word: &&String| word.chars().all(|c| c.is_ascii_digit() || "+-".contains(c));
    let place = words.iter().skip(4).take_while(is_numeric).position(|word| word.contains('+'))?;
    Some(words.remove(4 + place))
}

/// Mate suites write `bm #3` for `dm 3`, alone or after the moves.
fn with_mate_apart((code, mut operands): Operation) -> impl Iterator<Item = Operation> {
    let is_mate = |word: &mut String| {
        code.eq_ignore_ascii_case("bm") && word.len() > 1 && word.starts_with('#')
    };
    let mate = operands.pop_if(is_mate).map(|word| ("dm".to_owned(), vec![word[1..].to_owned()]));
    let rest = (mate.is_none() || !operands.is_empty()).then_some((code, operands));
    rest.into_iter().chain(mate)
}

/// The words between semicolons. A quoted string is one word.
fn split_operations(line: &str) -> Vec<Vec<String>> {
    let (mut groups, mut words) = (Vec::new(), Vec::new());
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let (word, tail) = if let Some(tail) = rest.strip_prefix(';') {
            groups.push(std::mem::take(&mut words));
            (None, tail)
        } else if let Some(quoted) = rest.strip_prefix('"') {
            let closes = |&(at, _): &(usize, &str)| {
                let after = quoted[at + 1..].chars().next();
                after.is_none_or(|c| c == ';' || c.is_whitespace())
            };
            let end = quoted.match_indices('"').find(closes).map(|(at, _)| at);
            let (text, tail) = end.map_or((quoted, ""), |at| (&quoted[..at], &quoted[at + 1..]));
            (Some(text), tail)
        } else {
            let end = rest.find(|c: char| c == ';' || c.is_whitespace()).unwrap_or(rest.len());
            (Some(&rest[..end]), &rest[end..])
        };
        words.extend(word.map(str::to_owned));
        rest = tail.trim_start();
    }
    groups.push(words);
    groups
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fields.join(" "))?;
        for (code, operands) in &self.operations {
            write!(f, " {code}")?;
            for operand in operands {
                let quoted = operand.is_empty() || operand.contains([' ', '\t', ';']);
                if quoted { write!(f, " \"{operand}\"")? } else { write!(f, " {operand}")? }
            }
            f.write_str(";")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const KINGS: &str = "4k3/8/8/8/8/8/8/4K3";

    #[test]
    fn clocks_may_be_fields_operations_or_missing() {
        let chess = Variant::built_in("chess").unwrap();
        for (rest, clocks) in [
            ("b - - bm Kd8;", "0 1"),
            ("b bm Kd8", "0 1"),
            ("b – — id “a; b”; bm Kd8", "0 1"),
            ("b - - 3 20 bm Kd8;", "3 20"),
            ("b - - 3 20; bm Kd8", "3 20"),
            ("b\t-\t-\tbm Kd8;hmvc 3;;fmvn 20;", "3 20"),
            ("b - - 3 20 c1 \"a comment\"; BM Kd8", "3 20"),
        ] {
            let epd = Epd::parse(&format!("{KINGS} {rest}"));
            assert_eq!(epd.position(&chess).unwrap().fen(), format!("{KINGS} b - - {clocks}"));
            assert_eq!(epd.operands("bm").unwrap(), ["Kd8"], "{rest}");
        }
    }

    #[test]
    fn a_quoted_operand_may_hold_semicolons_and_quotes() {
        let epd = Epd::parse(&format!("{KINGS} w - - id \"a; \"b\"c\"; am Kd1 Kf1;"));
        assert_eq!(epd.operands("id").unwrap(), ["a; \"b\"c"]);
        assert_eq!(epd.operands("am").unwrap(), ["Kd1", "Kf1"]);
    }

    #[test]
    fn a_best_move_that_is_a_number_is_a_mate() {
        for (written, meant) in
            [("bm #3;", "dm 3;"), ("bm #-2", "dm -2;"), ("bm Kd1# #1;", "bm Kd1#; dm 1;")]
        {
            let epd = Epd::parse(&format!("{KINGS} w - - {written}"));
            assert_eq!(epd.to_string(), format!("{KINGS} w - - {meant}"));
        }
    }

    #[test]
    fn a_position_keeps_its_clocks_and_moved_pieces() {
        let diamond = Variant::built_in("diamond").unwrap();
        let board = "5k4/10/10/10/10/10/10/2PP6/10/5K4 w - -";
        for (fields, operations) in [("0 1", ""), ("2 9 c3,d3", " hmvc 2; fmvn 9; moved c3,d3;")] {
            let fen = format!("{board} {fields}");
            let text = Epd::of(&Position::from_fen(&diamond, &fen).unwrap()).to_string();
            assert_eq!(text, format!("{board}{operations}"));
            assert_eq!(Epd::parse(&text).position(&diamond).unwrap().fen(), fen);
        }
    }

    #[test]
    fn checks_and_hands_belong_to_the_position() {
        for (name, written, fen) in [
            ("3check", " w - - 2+1 bm Kd1;", " w - - 2+1 0 1"),
            ("3check", " w - - 4 9 +1+2 bm Kd1;", " w - - 2+1 4 9"),
            ("3check", " w - - bm Kd1;", " w - - 3+3 0 1"),
            ("crazyhouse", "[Np] w - - bm Kd1;", "[Np] w - - 0 1"),
            ("crazyhouse", "/Np w 4 9 bm Kd1;", "[Np] w - - 4 9"),
        ] {
            let variant = Variant::built_in(name).unwrap();
            let epd = Epd::parse(&format!("{KINGS}{written}"));
            let position = epd.position(&variant).unwrap();
            assert_eq!(position.fen(), format!("{KINGS}{fen}"));
            assert_eq!(epd.operands("bm").unwrap(), ["Kd1"]);
            let again = Epd::parse(&Epd::of(&position).to_string()).position(&variant).unwrap();
            assert_eq!(again.fen(), position.fen());
        }
    }

    #[test]
    fn epd_is_told_from_pgn() {
        assert!(looks_like_epd(format!("\u{FEFF}# a/b/c/d\nA title\n{KINGS} w - -").as_bytes()));
        assert!(!looks_like_epd(format!("[Event \"x\"]\n{{\n{KINGS} w - -}}").as_bytes()));
        assert!(!looks_like_epd(b"https://example.org/a/b\n1. e4 e5\n1/2-1/2"));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(8),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_operations_change_the_pieces(rest in "( |;|\"|-|é|1|e3|bm|hmvc|moved){0,16}") {
            let epd = Epd::parse(&format!("{KINGS} w {rest}"));
            if let Ok(position) = epd.position(&Variant::built_in("chess").unwrap()) {
                prop_assert!(position.fen().starts_with(KINGS));
            }
        }
    }
}
