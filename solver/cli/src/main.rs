//! The `solver` command.

mod analyze;
mod best;
mod board;
mod convert;
mod crab;
mod exit;
mod options;
mod position;
mod prompt;
mod working;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Perfect play for Connect Four, and a coach for Connect Crab
#[derive(Parser)]
#[command(name = "solver", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print one best column
    Best(best::Best),
    /// Show the board, who wins, and the score of every column
    #[command(alias = "analyse")]
    Analyze(analyze::Analyze),
    /// Connect Crab, the mini-game of Lost in Play: beat the seagull
    #[command(subcommand)]
    Crab(crab::Crab),
    /// Write a position in another notation
    Convert(convert::Convert),
}

fn main() -> ExitCode {
    exit::report(run(Cli::parse().command))
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Best(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Crab(command) => command.run(),
        Command::Convert(command) => command.run(),
    }
}
