//! The engine's text protocols: lines in, calls on the facade, lines out.

mod lines;
mod session;
mod uci;
mod xboard;

use std::{io, iter};

use lines::{Input, Output};

/// Speaks to a GUI on standard input and output until it says `quit` or the input ends. Its first
/// command picks the protocol.
pub(crate) fn run() -> io::Result<()> {
    let Some(first) = Input::stdin().next().transpose()? else { return Ok(()) };
    let is_xboard = matches!(first.text.split_whitespace().next(), Some("xboard" | "protover"));
    let input = || iter::once(Ok(first)).chain(Input::stdin());
    if is_xboard { xboard::run(input, Output) } else { uci::run(input(), Output) }
}
