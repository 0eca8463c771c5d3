//! How `tune` and `train` end: with a verdict, and what to do next.

use std::path::Path;

use super::game_args::CatalogArgs;
use crate::arena::words;
use crate::train::data::Header;
use crate::train::verdict::Verdict;

const MORE_GAMES: &str = "add games with `gorgon datagen --games`";

/// `header` is that of the first data file.
pub(super) fn conclusion(
    verdict: Verdict,
    out: &Path,
    header: &Header,
    catalog: &CatalogArgs,
) -> String {
    let next = match verdict {
        Verdict::TooFewPositions(_) => format!("{MORE_GAMES}, and run this again."),
        Verdict::NoBetter => format!("{MORE_GAMES}, or make new data with more --nodes."),
        Verdict::Overfitted(epochs) => {
            format!("{MORE_GAMES}, or run this again with --epochs {epochs}.")
        }
        Verdict::Better(_) if !header.rules.trim().is_empty() => format!(
            "only games show strength. Put the data's --rules in a variant file, and let `gorgon match` \
             play it with and without option.EvalFile={}.",
            out.display()
        ),
        Verdict::Better(_) => format!(
            "only games show strength. Play it against the evaluation that the game has now:\n  {}\n\
             If New wins, give the file to EvalFile or --eval-file, or name it as `network` in the game's file.",
            match_command(out, &header.variant, catalog)
        ),
    };
    format!("Verdict: {verdict}.\nNext: {next}")
}

fn match_command(out: &Path, variant: &str, catalog: &CatalogArgs) -> String {
    let quoted = |path: &Path| words::quote(&path.display().to_string());
    let (mut referee, mut engines) = (String::new(), String::new());
    for path in catalog.variants.iter().map(|path| quoted(path)) {
        referee += &format!(" -variants {path}");
        // The option takes one path, and later paths replace the games of earlier ones.
        engines = format!(" option.VariantPath={path}");
    }
    format!(
        "gorgon match -variant {variant}{referee} -engine name=New option.EvalFile={} -engine name=Old \
         -each cmd=gorgon nodes=5000{engines} -rounds 200 -games 2 -repeat",
        quoted(out)
    )
}
