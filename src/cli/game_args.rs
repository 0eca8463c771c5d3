//! The flags that choose a game, shared by the subcommands.

use std::io::{self, Write};
use std::path::PathBuf;

use gorgon_core::catalog::{Catalog, DEFAULT_VARIANT, Loaded};
use gorgon_core::position::Position;
use gorgon_core::variant::Variant;

/// Which games are on offer.
#[derive(clap::Args, Default)]
pub(super) struct CatalogArgs {
    /// A file or folder of your own games, in TOML or Fairy-Stockfish's INI; may be repeated
    #[arg(long, value_name = "PATH")]
    pub(super) variants: Vec<PathBuf>,
}

impl CatalogArgs {
    /// Fails if a path gives no game at all, and warns if it gives only some.
    pub(super) fn catalog(&self) -> anyhow::Result<Catalog> {
        let (catalog, loaded) = self.load();
        require_games(&loaded)?;
        self.warn_of_refusals(&loaded);
        Ok(catalog)
    }

    pub(super) fn load(&self) -> (Catalog, Vec<Loaded>) {
        let mut catalog = Catalog::default();
        let loaded = self.variants.iter().map(|path| catalog.load_games(path)).collect();
        (catalog, loaded)
    }

    fn warn_of_refusals(&self, loaded: &[Loaded]) {
        for (path, loaded) in self.variants.iter().zip(loaded) {
            let warning = match &loaded.errors()[..] {
                [] => continue,
                [error] => error.to_string(),
                errors => format!(
                    "{}: {} games or files were refused; `gorgon check` says why",
                    path.display(),
                    errors.len()
                ),
            };
            // A warning that cannot be shown is no reason to stop.
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
    }
}

fn require_games(loaded: &[Loaded]) -> anyhow::Result<()> {
    let barren = loaded.iter().filter(|one| one.games.iter().all(|game| game.variant.is_err()));
    barren.flat_map(Loaded::errors).next().map_or(Ok(()), |error| Err(error.into()))
}

/// One game.
#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The game; `gorgon variants` lists them [default: chess, or the one game in --variants]
    #[arg(long, value_name = "NAME")]
    pub(super) variant: Option<String>,

    /// Settings that override the game's own, such as "castling.distance=3"
    #[arg(long, value_name = "SETTINGS", default_value = "", hide_default_value = true)]
    pub(super) rules: String,

    #[command(flatten)]
    pub(super) catalog: CatalogArgs,
}

impl GameArgs {
    pub(super) fn variant(&self) -> anyhow::Result<Variant> {
        let (catalog, loaded) = self.catalog.load();
        let mut games = loaded.iter().flat_map(|one| &one.games);
        let only = games.next().filter(|_| games.next().is_none()).map(|game| game.name.as_str());
        let name = self.variant.as_deref().or(only).unwrap_or(DEFAULT_VARIANT);
        if catalog.user_game(name).is_none() {
            require_games(&loaded)?;
        }
        let variant = catalog.get(name)?.with_rules(&self.rules)?;
        self.catalog.warn_of_refusals(&loaded);
        Ok(variant)
    }

    /// The position `fen`, or the game's start position.
    pub(super) fn position(&self, fen: Option<&str>) -> anyhow::Result<Position> {
        let variant = self.variant()?;
        Ok(Position::from_fen(&variant, fen.unwrap_or(variant.start_fen()))?)
    }
}

/// One game, whose name may also stand by itself.
#[derive(clap::Args)]
pub(super) struct NamedGameArgs {
    /// The game, as for --variant
    #[arg(value_name = "GAME", conflicts_with = "variant")]
    name: Option<String>,

    #[command(flatten)]
    flags: GameArgs,
}

impl NamedGameArgs {
    pub(super) fn merged(self) -> GameArgs {
        GameArgs { variant: self.name.or(self.flags.variant), ..self.flags }
    }
}
