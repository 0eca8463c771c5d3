//! The flags that choose a game, shared by the subcommands.

use crate::catalog::{Catalog, DEFAULT_VARIANT};
use crate::position::Position;
use crate::variant::Variant;

/// Which games are on offer.
#[derive(clap::Args, Default)]
pub(super) struct CatalogArgs {}

impl CatalogArgs {
    pub(super) fn catalog(&self) -> anyhow::Result<Catalog> {
        Ok(Catalog::default())
    }
}

/// One game.
#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The game; `gorgon variants` lists them [default: chess]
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
        let name = self.variant.as_deref().unwrap_or(DEFAULT_VARIANT);
        Ok(self.catalog.catalog()?.get(name)?.with_rules(&self.rules)?)
    }

    /// The position `fen`, or the game's start position.
    pub(super) fn position(&self, fen: Option<&str>) -> anyhow::Result<Position> {
        let variant = self.variant()?;
        Ok(Position::from_fen(&variant, fen.unwrap_or(variant.start_fen()))?)
    }
}
