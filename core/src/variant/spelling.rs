//! How the keys of settings are spelt.

/// Letter case, spaces, `-` and `_` make no difference to a key.
pub(super) fn fold_key(key: &str) -> String {
    key.chars()
        .filter(|c| !c.is_whitespace() && !"-_".contains(*c))
        .collect::<String>()
        .to_lowercase()
}

/// The keys in a list of words. A trailing `+` stands for the key alone, with `White` and with
/// `Black`. Each comes with what follows its `=`, if anything does.
pub(super) fn listed_keys(
    list: &'static str,
) -> impl Iterator<Item = (String, Option<&'static str>)> {
    list.split_whitespace().flat_map(|word| {
        let (word, value) = word.split_once('=').map_or((word, None), |(w, v)| (w, Some(v)));
        let endings: &[_] = if word.ends_with('+') { &["", "White", "Black"] } else { &[""] };
        endings.iter().map(move |ending| (format!("{}{ending}", word.trim_end_matches('+')), value))
    })
}
