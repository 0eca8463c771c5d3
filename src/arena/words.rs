//! Command lines as the system's shell reads them. On Windows a backslash belongs to a path.

/// `None` if a quotation mark is left open, which Windows allows.
pub(crate) fn split(line: &str) -> Option<Vec<String>> {
    #[cfg(windows)]
    return Some(winsplit::split(line));
    #[cfg(not(windows))]
    shlex::split(line)
}

/// One word, for a command that the user will paste.
pub(crate) fn quote(word: &str) -> String {
    let needs_no_quotes = |c: char| c.is_alphanumeric() || r"\/:._-".contains(c);
    match cfg!(windows) {
        true if word.chars().all(needs_no_quotes) => word.to_owned(),
        true => format!("\"{word}\""),
        false => shlex::try_quote(word).map_or(word.to_owned(), String::from),
    }
}
