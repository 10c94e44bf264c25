//! The `benchmark` command: times the solver on sets of positions with known scores.

mod measure;
mod peer;
mod report;
mod sets;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use bytesize::ByteSize;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use fourfold::connect4::{Book, Kernel, SetupError, Solver};

use crate::measure::Task;
use crate::peer::{Peer, PeerCommand};
use crate::report::{Row, Setup};

const EXAMPLES: &str = "\
Examples:
  benchmark                                  The project's six sets
  benchmark --no-book --limit 50             The search alone
  benchmark Test_L2_R2 Test_L1_R1            Pascal Pons's files
  benchmark --peer 'python3 scripts/bitbully_peer.py --book'";

/// Times the Connect Four solver on sets of positions, and checks its scores
#[derive(Parser)]
#[command(name = "benchmark", version, after_help = EXAMPLES)]
struct Cli {
    /// Files of MOVES SCORE lines, or folders of them [default: the project's own six sets]
    #[arg(value_name = "FILE|FOLDER")]
    paths: Vec<PathBuf>,
    /// Use this opening book instead of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Search every position, even those in the book
    #[arg(long)]
    no_book: bool,
    /// How many threads work on each position
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of the search table, which is cleared before each set
    #[arg(long, value_name = "SIZE", default_value = "64MiB")]
    memory: ByteSize,
    /// The instruction set to search with
    #[arg(long, default_value = "auto", value_name = "auto|portable|avx2|avx512")]
    kernel: Kernel,
    /// Take only the first N positions of each set
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<usize>>,
    /// Find the scores of all seven columns, not just the position's
    #[arg(long)]
    all: bool,
    /// Take turns with this program, which reads MOVES lines and answers MOVES SCORE NODES MICROSECONDS
    #[arg(long, value_name = "COMMAND")]
    peer: Option<PeerCommand>,
    /// Give up on a peer that takes this long over one position
    #[arg(long, value_name = "TIME", default_value = "10min", value_parser = humantime::parse_duration)]
    peer_timeout: Duration,
    /// Print a JSON list with an object for each set
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    match run(&Cli::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error)
            if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Returns whether every score was right.
fn run(cli: &Cli) -> anyhow::Result<bool> {
    let mut solver = solver(cli)?;
    let sets = sets::load(&cli.paths, cli.limit.map_or(usize::MAX, NonZero::get))?;
    let setup = Setup::of(&solver, cli.memory);
    let task = if cli.all { Task::AllColumns } else { Task::Score };
    let table = report::Table::new(&sets, cli.peer.is_some());

    let mut out = io::stdout().lock();
    if !cli.json {
        writeln!(out, "{setup}\n\n{}", table.heading())?;
    }
    let mut rows = Vec::new();
    for set in &sets {
        solver.clear();
        let peer = cli.peer.as_ref().map(|command| Peer::start(command, cli.peer_timeout)).transpose()?;
        let (ours, theirs) = measure::set(set, &solver, task, peer)?;
        let row = Row::new(set, &setup, &ours, theirs.as_ref());
        if !cli.json {
            writeln!(out, "{}", table.line(&row))?;
        }
        rows.push(row);
    }
    if cli.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)?;
    } else if let Some(ratio) = report::mean_ratio(&rows) {
        writeln!(out, "\nThe peer takes {ratio:.2} times as long (geometric mean).")?;
    }
    Ok(rows.iter().all(Row::is_clean))
}

fn solver(cli: &Cli) -> anyhow::Result<Solver> {
    let mut builder = Solver::builder().threads(cli.threads).memory(cli.memory.0).kernel(cli.kernel);
    if !cli.no_book {
        let built_in = || Book::from_static(fourfold_tables::CONNECT4);
        let book = cli.book.as_ref().map_or_else(built_in, Book::open)?;
        // As a peer loads its book before the clock starts.
        book.verify_checksums()?;
        builder = builder.book(book);
    }
    builder.build().map_err(|error| match error {
        SetupError::MemoryUnavailable { .. } => error.into(),
        _ => Cli::command().error(ErrorKind::ValueValidation, error).exit(),
    })
}
