//! The `gorgon` command.

fn main() -> std::process::ExitCode {
    gorgon_chess::cli::main()
}
