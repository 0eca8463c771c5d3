//! The words of move text, as people type them.

/// The annotations that people type, and their numbers.
const GLYPHS: [(&str, u8); 38] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("+−", 18),
    ("-+", 19),
    ("−+", 19),
    ("+--", 20),
    ("-++", 21),
    ("⨀", 22),
    ("⊙", 22),
    ("↑", 36),
    ("→", 40),
    ("=∞", 44),
    ("=/∞", 44),
    ("⇆", 132),
    ("⇄", 132),
    ("∆", 140),
    ("⌓", 142),
    ("N", 146),
    ("TN", 146),
];

/// How a scoresheet says that a game ended.
const CLOSING_WORDS: &str = "white black resigns resigned mate checkmate stalemate draw drawn agreed \
    wins won loses lost on by time forfeit";

const EN_PASSANT_MARKS: [&str; 3] = ["e.p.", "e.p", "ep"];

pub(super) fn nag(word: &str) -> Option<u8> {
    let typed = || GLYPHS.iter().find(|glyph| glyph.0 == word).map(|glyph| glyph.1);
    word.strip_prefix('$').map_or_else(typed, |number| number.parse().ok())
}

pub(super) fn is_annotation(word: &str) -> bool {
    let bare = word.trim_end_matches(|c| "!?+#†‡,".contains(c));
    word.starts_with('$')
        || nag(word).is_some()
        || ["", "e.", "p.", "ch"].contains(&bare)
        || EN_PASSANT_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(bare))
}

/// A word of "Black resigns" or "mate".
pub(super) fn is_closing_word(word: &str) -> bool {
    let word = word.trim_end_matches(['.', '!']);
    CLOSING_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// A sign with no number in PGN, such as `⊥`, or one that a file's encoding has disguised.
pub(super) fn is_unknown_sign(word: &str) -> bool {
    let is_sign = |c: char| !c.is_ascii();
    word.chars().count() == 1 && word.starts_with(is_sign) && ascii_letters(word) == word
}

/// Whether a word has the look of a move, in any game.
pub(super) fn looks_like_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'p', b'0'..=b'9']);
    word.len() <= 8 && word.as_bytes().windows(2).any(is_square)
}

/// A move without its check sign, and the annotation typed after it.
pub(super) fn split_glyph(word: &str) -> (&str, &str) {
    let bare = word.trim_end_matches(|c| "+#†‡!?=/-±∓⩲⩱∞".contains(c));
    let suffix = &word[bare.len()..];
    let glyph =
        if nag(suffix).is_some() { suffix } else { suffix.trim_matches(['+', '#', '†', '‡']) };
    if bare.is_empty() { (word.trim_end_matches(['+', '#']), "") } else { (bare, glyph) }
}

/// Undoes a typesetter's figurines and dashes, and drops a mark of en passant or check.
pub(super) fn ascii_letters(text: &str) -> String {
    let ascii = |c: char| match c {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        '–' | '—' | '−' | '‑' => '-',
        '×' => 'x',
        _ => c,
    };
    let text: String = text.chars().map(ascii).collect();
    let without = |mark: &str| {
        let (bare, end) = text.split_at_checked(text.len().checked_sub(mark.len())?)?;
        let bare = bare.trim_end_matches(['+', '#']);
        let follows_a_square = bare.ends_with(|c: char| c.is_ascii_digit());
        (follows_a_square && end.eq_ignore_ascii_case(mark)).then(|| bare.to_owned())
    };
    match text.as_str() {
        "OO" => "O-O".to_owned(),
        "OOO" => "O-O-O".to_owned(),
        _ => EN_PASSANT_MARKS.into_iter().chain(["e.", "ch"]).find_map(without).unwrap_or(text),
    }
}
