//! How `tune` and `train` end: with a verdict, and what to do next.

use std::path::Path;

use super::game_args::CatalogArgs;
use crate::arena::words;
use gorgon_core::catalog::Catalog;
use gorgon_core::train::data::Header;
use gorgon_core::train::verdict::Verdict;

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
        Verdict::Better(_) => {
            let advice = match header.rules.trim().is_empty() {
                true => match_advice(out, &header.variant, catalog),
                false => by_hand("the data's --rules in a variant file", out),
            };
            format!("only games show strength. {advice}")
        }
    };
    format!("Verdict: {verdict}.\nNext: {next}")
}

/// The path of `--variants` that defines the game, and whether it does so without the others.
fn source<'a>(variant: &str, catalog: &'a CatalogArgs) -> Option<(&'a Path, bool)> {
    // Later paths replace the games of earlier ones.
    catalog.variants.iter().rev().find_map(|path| {
        let mut alone = Catalog::default();
        alone.load(path);
        alone.user_game(variant).map(|game| (path.as_path(), game.variant.is_ok()))
    })
}

fn match_advice(out: &Path, variant: &str, catalog: &CatalogArgs) -> String {
    let quoted = |path: &Path| words::quote(&path.display().to_string());
    let (referee, engines) = match source(variant, catalog) {
        None => Default::default(),
        Some((path, true)) => (
            format!(" -variants {}", quoted(path)),
            format!(" option.VariantPath={}", quoted(path)),
        ),
        // The engines' option takes one path.
        Some((_, false)) => return by_hand("the game's files in one folder", out),
    };
    format!(
        "Play it against the evaluation that the game has now:\n  \
         gorgon match -variant {variant}{referee} -engine name=New option.EvalFile={} -engine name=Old \
         -each cmd=gorgon nodes=5000{engines} -rounds 200 -games 2 -repeat\n\
         If New wins, give the file to EvalFile or --eval-file, or name it as `network` in the game's file.",
        quoted(out)
    )
}

fn by_hand(preparation: &str, out: &Path) -> String {
    format!(
        "Put {preparation}, and let `gorgon match` play it with and without option.EvalFile={}.",
        out.display()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_match_is_given_the_file_that_defines_its_game() {
        let folder = tempfile::tempdir().unwrap();
        let write = |(name, parent)| {
            let path = folder.path().join(format!("{name}.toml"));
            std::fs::write(&path, format!("format = 1\ninherits = \"{parent}\"\n")).unwrap();
            path
        };
        let files = [("first", "chess"), ("second", "golden"), ("heir", "first")];
        let catalog = CatalogArgs { variants: files.map(write).into() };
        let advice = |game| match_advice(Path::new("new.nnue"), game, &catalog);

        let first = advice("first");
        assert_eq!((first.matches("first.toml").count(), first.matches(".toml").count()), (2, 2));
        assert!(advice("chess").contains("gorgon match -variant chess -engine"));
        assert!(!advice("chess").contains(".toml"));
        assert!(advice("heir").starts_with("Put the game's files in one folder"));
    }
}
