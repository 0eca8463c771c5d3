//! The engine's text protocols: lines in, calls on the facade, lines out.

mod lines;
mod session;
mod uci;

use std::io;

use lines::{Input, Output};

/// Speaks to a GUI on standard input and output until it says `quit` or the input ends.
pub(crate) fn run() -> io::Result<()> {
    uci::run(Input::stdin(), Output)
}
