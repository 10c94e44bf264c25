//! The `solver` command.

mod analyze;
mod arena;
mod best;
mod board;
mod convert;
mod crab;
mod exit;
mod options;
mod play;
mod position;
mod prompt;
mod review;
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
    /// Play a game in the terminal, against an engine or another person
    Play(play::connect4::Play),
    /// Grade every move of a game
    Review(review::Review),
    /// Play engines against each other, or against a program of yours
    Arena(arena::Arena),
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
        Command::Play(command) => command.run(),
        Command::Review(command) => command.run(),
        Command::Arena(command) => command.run(),
        Command::Convert(command) => command.run(),
    }
}
