//! The command line, one file a subcommand. It is public only for the binary's sake.

mod analyse;
mod bench;
mod book;
mod check;
mod completions;
mod data_files;
mod datagen;
mod endgame;
mod eval_args;
mod game_args;
mod help;
mod next_step;
mod perft;
mod ratings;
mod rules;
mod serve;
mod site;
mod study;
mod tournament;
mod train;
mod train_network;
mod tune;
mod variants;
mod xboard;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{FromArgMatches, Parser};

use gorgon_core::files::text::printable;

/// A chess-variant engine. With no subcommand it speaks UCI or XBoard on standard input.
#[derive(Parser)]
#[command(name = "gorgon", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    Analyse(analyse::Args),
    Serve(serve::Args),
    Site(site::Args),
    Xboard(xboard::Args),
    Match(tournament::Args),
    Book(book::Args),
    Ratings(ratings::Args),
    Variants(variants::Args),
    Rules(rules::Args),
    Check(check::Args),
    Study(study::Args),
    Endgame(endgame::Args),
    Datagen(datagen::Args),
    Tune(tune::Args),
    Train(train::Args),
    TrainNetwork(train_network::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // Windows's shells leave `*.pgn` to the program.
    exit_code_of(wild::args_os()).into()
}

/// Runs the command inside another program's process, which `launcher` starts.
#[cfg(feature = "python")]
pub(crate) fn main_within(launcher: PathBuf, arguments: Vec<OsString>) -> u8 {
    LAUNCHER.get_or_init(|| launcher);
    exit_code_of(arguments)
}

static LAUNCHER: OnceLock<PathBuf> = OnceLock::new();

fn exit_code_of(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // A host may run more than one command.
    let _ = env_logger::try_init();
    let matches = help::command().try_get_matches_from(arguments);
    let result = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => with_a_deep_stack(|| run(cli.command)),
        Err(error) if error.use_stderr() => return fail(&one_line(&error.to_string()), 2),
        Err(help) => help.print().map_err(Into::into),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => fail(&format!("error: {error:#}"), 1),
        _ => 0,
    }
}

/// Some subcommands search on the thread that calls them, and Windows gives the first only 1 MB.
fn with_a_deep_stack(work: impl FnOnce() -> anyhow::Result<()> + Send) -> anyhow::Result<()> {
    if !cfg!(windows) {
        return work();
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(gorgon_core::search::THREAD_STACK);
        builder.spawn_scoped(scope, work)?.join().unwrap_or_else(|e| std::panic::resume_unwind(e))
    })
}

/// The program that runs as `gorgon`, for a GUI or a referee to start.
fn own_program() -> io::Result<PathBuf> {
    LAUNCHER.get().cloned().map_or_else(std::env::current_exe, Ok)
}

fn run(command: Option<Command>) -> anyhow::Result<()> {
    match command {
        None => Ok(crate::protocol::run()?),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Site(args)) => site::run(args),
        Some(Command::Xboard(args)) => xboard::run(args),
        Some(Command::Match(args)) => tournament::run(args),
        Some(Command::Book(args)) => book::run(args),
        Some(Command::Ratings(args)) => ratings::run(args),
        Some(Command::Variants(args)) => variants::run(args),
        Some(Command::Rules(args)) => rules::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Study(args)) => study::run(args),
        Some(Command::Endgame(args)) => endgame::run(args),
        Some(Command::Datagen(args)) => datagen::run(args),
        Some(Command::Tune(args)) => tune::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::TrainNetwork(args)) => train_network::run(args),
        Some(Command::Perft(args)) => perft::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Completions(args)) => completions::run(args),
    }
}

/// A usage error's first paragraph, which holds its cause.
fn one_line(usage_error: &str) -> String {
    let cause = usage_error.lines().map(str::trim).take_while(|line| !line.is_empty());
    cause.collect::<Vec<_>>().join(" ") + " (see --help)"
}

fn fail(message: &str, code: u8) -> u8 {
    let message = message.lines().map(printable).collect::<Vec<_>>().join("\n");
    // With standard error closed too, the exit code is all that can be said.
    let _ = writeln!(io::stderr(), "{message}");
    code
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
