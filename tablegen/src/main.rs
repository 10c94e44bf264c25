//! The `tablegen` command: builds, merges, describes and checks opening books, strategies and Crab tables.

mod build;
mod crab;
mod export;
mod info;
mod merge;
mod needs;
mod output;
mod part;
mod resumable;
mod solve;
mod strategy;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use fourfold_terminal::exit;

const EXAMPLES: &str = "\
Examples:
  tablegen build --from 4453661122 --plies 13 --out small.book   A small book, in seconds
  tablegen build --plies 12 --out full.book                      A long job; run it again to resume
  tablegen build --size 6x5 --plies 6 --out 6x5.book             For another board
  tablegen build --size 5x4 --connect 3 --plies 4 --out 3.book   For lines of three
  tablegen build --plies 12 --shard 1/8 --out 1.part             One of eight independent jobs
  tablegen build --plies 13 --likeliest 1000000 --book full.book --out hard.book
                                                                 Hard positions just past a book
  tablegen merge --out full.book *.part
  tablegen verify full.book --sample 1000
  tablegen strategy --from 44444432 --out small.strategy         A whole win as moves and plans
  tablegen verify small.strategy                                 Its proof, by the rules alone
  tablegen crab --crabs 4 --work four                            \
  Connect Crab with four crabs a side, in seconds
  tablegen crab --work six --out crab.table --memory 16GiB       The real game; a long job";

/// Builds and checks Connect Four opening books and strategies, and Connect Crab tables
#[derive(Parser)]
#[command(name = "tablegen", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Solve every position up to a number of discs; run again, it resumes
    Build(build::Args),
    /// Join shards into the book that one run would have written
    Merge(merge::Args),
    /// Find a whole win with as few moves and plans as it can; run again, it resumes
    Strategy(strategy::make::Args),
    /// Describe a book, a strategy or a Crab table
    Info(info::Args),
    /// Check a book or a Crab table, partly by search, or prove a strategy by the rules alone
    Verify(verify::Args),
    /// Print a book as MOVES SCORE lines, or a strategy as JSON lines; one for each mirror pair
    Export(export::Args),
    /// Solve Connect Crab backwards and write its table; run again, it resumes
    Crab(crab::Args),
    /// Cut an opening table with the coach's lines from a full Crab table
    Cut(crab::cut::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Some(Command::Build(args)) => build::run(&args),
        Some(Command::Merge(args)) => merge::run(&args),
        Some(Command::Strategy(args)) => strategy::make::run(&args),
        Some(Command::Info(args)) => info::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Crab(args)) => crab::run(&args),
        Some(Command::Cut(args)) => crab::cut::run(&args),
        None => Cli::command().print_help().map_err(Into::into),
    };
    exit::report(result.map(|()| ExitCode::SUCCESS))
}
