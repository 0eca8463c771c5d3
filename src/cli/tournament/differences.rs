//! Warnings for a command line that cutechess-cli or fastchess would take to mean something else.

use super::flags::Flags;
use crate::arena::play::schedule::Format;
use crate::arena::settings::Settings;

/// Flags that show a command to have been written for fastchess.
const OF_FASTCHESS: [&str; 7] = [
    "-log",
    "-report",
    "-use-affinity",
    "-output",
    "-scoreinterval",
    "-autosaveinterval",
    "-force-concurrency",
];

/// Fields that add to those before them, so that neither wins.
const ADDITIVE: [&str; 3] = ["arg", "args", "initstr"];

pub(super) fn warnings(flags: &Flags, settings: &Settings) -> Vec<String> {
    let has = |name: &str| flags.all(name).next().is_some();
    let has_word =
        |name: &str, start: &str| flags.all(name).flatten().any(|w| w.starts_with(start));
    let is_for_fastchess = OF_FASTCHESS.into_iter().any(has)
        || has_word("-pgnout", "file=")
        || has_word("-sprt", "model=");
    let is_chess = matches!(settings.variant.name(), "chess" | "chess960");
    let cases = [
        (
            !has("-games") && (has("-repeat") || is_for_fastchess),
            "a round is one game, as in cutechess-cli, where fastchess would play two; -games says which",
        ),
        (
            is_for_fastchess && !has("-repeat"),
            "each game has its own opening, where fastchess would play each twice; -repeat does that",
        ),
        (
            is_for_fastchess && has("-sprt") && !has_word("-sprt", "model="),
            "-sprt is in logistic Elo, where fastchess would use model=normalized; model= says which",
        ),
        (
            is_chess && settings.book.is_none(),
            "with no -openings, games begin with random moves, where cutechess-cli and fastchess \
             would begin at the start position",
        ),
        (
            settings.adjudication.draw.is_some() && has_word("-draw", "movenumber=0"),
            "-draw movenumber=0 holds from the first move, where cutechess-cli would never draw",
        ),
        (
            has("-seeds")
                && matches!(settings.schedule.format, Format::RoundRobin | Format::Pyramid),
            "-seeds has an effect only on a gauntlet or a knockout",
        ),
    ];
    let general = cases.into_iter().filter(|case| case.0).map(|case| case.1.to_owned());
    overridden(flags).into_iter().chain(general).collect()
}

/// The engines' own fields that beat one of `-each`.
fn overridden(flags: &Flags) -> Vec<String> {
    // What a field sets, whichever of its names it goes by.
    let subject = |field: &str| match field.split('=').next().unwrap_or(field) {
        "st" => "tc".to_owned(),
        "plies" => "depth".to_owned(),
        key => key.to_lowercase(),
    };
    let mut warnings = Vec::new();
    for (fields, number) in flags.all("-engine").zip(1..) {
        for own in fields.iter().filter(|own| !ADDITIVE.contains(&subject(own).as_str())) {
            let common =
                flags.all("-each").flatten().filter(|field| subject(field) == subject(own));
            // `tc=inf` only says that there is no clock, which leaves room for `st=`.
            let conflicts =
                |common: &&&str| *common != own && (**common != "tc=inf" || own.starts_with("tc="));
            warnings.extend(common.last().filter(conflicts).map(|common| {
                format!("-engine {number} keeps its own {own}, where cutechess-cli would give it {common} from -each")
            }));
        }
    }
    warnings
}
