//! The engine's text protocols: lines in, calls on the facade, lines out.

mod lines;
mod session;
mod uci;
mod xboard;

use std::{env, io};

use lines::{Input, InputLine, Output};
pub(crate) use xboard::{is_known_to_xboard, misleading_part, xboard_can_judge};

/// Sets `VariantPath` before the GUI has asked which games there are.
pub(crate) const VARIANTS_VARIABLE: &str = "GORGON_VARIANTS";

/// Speaks to a GUI on standard input and output until it says `quit` or the input ends. Its first
/// command picks the protocol.
pub(crate) fn run() -> io::Result<()> {
    let Some(first) = Input::stdin().next().transpose()? else { return Ok(()) };
    let is_xboard = matches!(first.text.split_whitespace().next(), Some("xboard" | "protover"));
    let preset = env::var(VARIANTS_VARIABLE).ok().map(|path| match is_xboard {
        true => format!("option VariantPath={path}"),
        false => format!("setoption name VariantPath value {path}"),
    });
    let preset = preset.map(|text| InputLine { text, is_cut: false });
    let input = || preset.into_iter().chain([first]).map(Ok).chain(Input::stdin());
    if is_xboard { xboard::run(input, Output) } else { uci::run(input(), Output) }
}
