//! `gorgon check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::game_args::CatalogArgs;
use crate::rule_words::rules_summary;
use gorgon_core::catalog::Loaded;
use gorgon_core::eval::EvalChoice;
use gorgon_core::variant::Variant;
use gorgon_core::variant::problem::Problem;

/// Report the mistakes and idle rules in a variant file, and draw its games' boards and pieces
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon check my-game.toml")]
pub(super) struct Args {
    /// A TOML file, an INI file, or a folder of them; or the name of a built-in game
    file: PathBuf,

    /// Check only this game of the file
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,

    #[command(flatten)]
    catalog: CatalogArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut catalog = args.catalog.catalog()?;
    let (evaluation, mut out) = (EvalChoice::default(), io::stdout().lock());
    // A plain word that names no file is a game.
    let name = args.file.to_string_lossy();
    if !args.file.exists() && !name.contains(|c| c == '.' || std::path::is_separator(c)) {
        let variant = catalog.get(&name).with_context(|| format!("there is no file {name}"))?;
        return Ok(write_game(&mut out, &variant, &evaluation)?);
    }
    let Loaded { mut games, file_errors } = catalog.load_games(&args.file);
    if let ([], [error]) = (&games[..], &file_errors[..]) {
        return Err(error.clone().into());
    }
    if let Some(name) = &args.variant {
        games.retain(|game| game.name.eq_ignore_ascii_case(name.trim()));
        anyhow::ensure!(!games.is_empty(), "{} has no game {name:?}", args.file.display());
    }

    for game in &mut games {
        let Ok(variant) = &game.variant else { continue };
        if let Some(cause) = evaluation.refusal(variant).or_else(|| evaluation.own_misfit(variant))
        {
            let problem = variant.definition().origin.problem(format!("network: {cause}"));
            let hint = "name a network that `gorgon train` made for this game, or remove the line";
            game.variant = Err(problem.hint(hint).into());
        }
    }

    // Warnings and mistakes come last, where they are still on the screen.
    for variant in games.iter().filter_map(|game| game.variant.as_ref().ok()) {
        write_game(&mut out, variant, &evaluation)?;
    }
    for game in &games {
        let warnings = game.warnings();
        if !warnings.is_empty() {
            writeln!(out, "{}: warning", game.name)?;
            write_problems(&mut out, &warnings)?;
        }
    }
    let mut refused = 0;
    for game in &games {
        if let Err(error) = &game.variant {
            refused += 1;
            writeln!(out, "{}: refused", game.name)?;
            write_problems(&mut out, &error.problems)?;
        }
    }
    file_errors.iter().try_for_each(|error| write_problems(&mut out, &error.problems))?;

    let file = args.file.display();
    match (refused, games.len()) {
        (0, _) if file_errors.is_empty() => Ok(()),
        (0, _) => anyhow::bail!("{file} has mistakes outside its games"),
        (_, 1) => anyhow::bail!("{file}: the game is refused"),
        (_, all) => anyhow::bail!("{file}: {refused} of {all} games are refused"),
    }
}

fn write_game(out: &mut impl Write, variant: &Variant, evaluation: &EvalChoice) -> io::Result<()> {
    let (name, used) = (variant.name(), evaluation.describe(variant));
    writeln!(out, "{name}: ok\n{}\n\nEvaluation: {used}\n", rules_summary(variant))
}

fn write_problems(out: &mut impl Write, problems: &[Problem]) -> io::Result<()> {
    for problem in problems {
        writeln!(out, "{}", problem.without_hint())?;
        problem.hint.iter().try_for_each(|hint| writeln!(out, "    hint: {hint}"))?;
    }
    Ok(())
}
