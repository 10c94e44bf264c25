//! The `solver` command.

mod exit;
mod options;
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
enum Command {}

fn main() -> ExitCode {
    exit::report(run(Cli::parse().command))
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {}
}
