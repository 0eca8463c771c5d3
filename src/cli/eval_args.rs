//! The flag that chooses an evaluation, shared by the subcommands.

use std::path::PathBuf;

use anyhow::anyhow;

use gorgon_core::eval::EvalChoice;
use gorgon_core::variant::Variant;

#[derive(clap::Args, Default)]
pub(super) struct EvalArgs {
    /// A network from `gorgon train`, or weights from `gorgon tune` [default: the network that the
    /// game's file names, or else the built-in evaluation]
    #[arg(long, value_name = "FILE")]
    pub(super) eval_file: Option<PathBuf>,
}

impl EvalArgs {
    /// For a command that meets several games, and asks [`EvalChoice::refusal`] of each.
    pub(super) fn choice(&self) -> anyhow::Result<EvalChoice> {
        let mut choice = EvalChoice::default();
        choice.set_file(self.eval_file.as_deref()).map_err(|cause| anyhow!(cause))?;
        Ok(choice)
    }

    /// Fails where `variant` would get another evaluation than the one asked for.
    pub(super) fn choice_for(&self, variant: &Variant) -> anyhow::Result<EvalChoice> {
        let choice = self.choice()?;
        choice.refusal(variant).map_or(Ok(choice), |cause| Err(anyhow!(cause)))
    }
}
