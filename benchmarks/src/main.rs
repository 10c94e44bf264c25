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

use clap::Parser;
use fourfold::connect4::sized::{Book, SolverBuilder};
use fourfold::parse_time;
use fourfold_terminal::exit;
use fourfold_terminal::flags::{Books, KernelFlag, Resources};
use fourfold_terminal::input::{FileFlags, FormFlags};
use fourfold_terminal::process::CommandLine;

use crate::measure::Task;
use crate::peer::Peer;
use crate::report::{Row, Setup};
use crate::sets::ReadOptions;

const EXAMPLES: &str = "\
Examples:
  benchmark                                  The project's six sets
  benchmark --no-book --limit 50             The search alone
  benchmark Test_L2_R2 Test_L1_R1            Pascal Pons's files
  benchmark --size 9x5 --zero-based 9x5/     Sets for another board
  benchmark --connect 5 fives.txt            A set for lines of five
  benchmark --peer 'python3 scripts/bitbully_peer.py --book'";

/// Times the Connect Four solver on sets of positions, and checks its scores
#[derive(Parser)]
#[command(name = "benchmark", version, after_help = EXAMPLES)]
#[command(mut_arg("threads", |arg| arg.help("How many threads work on each position").default_value("1")))]
#[command(mut_arg("memory", |arg| arg.help(
    "The size of the search table, which is cleared before each set [default: 64MiB]"
)))]
#[command(mut_arg("zero_based", |arg| {
    arg.help("Columns are numbered from 0, in the sets and for the peer").requires("paths")
}))]
struct Cli {
    /// Files of MOVES SCORE lines, or folders of them [default: the project's own six sets]
    #[arg(value_name = "FILE|FOLDER")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    form: FormFlags,

    #[command(flatten)]
    layout: FileFlags,

    #[command(flatten)]
    books: Books,

    #[command(flatten)]
    resources: Resources,

    #[command(flatten)]
    kernel: KernelFlag,

    /// Take only the first N positions of each set. Without it, a set has at most a million
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<usize>>,
    /// Find the scores of all columns, not just the position's
    #[arg(long)]
    all: bool,
    /// Give up on a position after this long, and check only what was proven by then
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with = "peer")]
    time_limit: Option<Duration>,
    /// Take turns with this program, which reads MOVES lines and answers MOVES SCORE NODES MICROSECONDS
    #[arg(long, value_name = "COMMAND")]
    peer: Option<CommandLine>,
    /// Give up on a peer that takes this long over one position
    #[arg(long, value_name = "TIME", default_value = "10min", value_parser = parse_time)]
    peer_timeout: Duration,
    /// Print a JSON list with an object for each set
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    exit::report(run(&Cli::parse()))
}

fn run(cli: &Cli) -> anyhow::Result<ExitCode> {
    let form = cli.form.get()?;
    let (rules, numbering) = (form.rules(), form.numbering);
    let books = cli.books.open(rules, fourfold_tables::BOOKS)?;
    // As a peer loads its book before the clock starts.
    books.iter().try_for_each(Book::verify_checksums)?;
    let mut solver = cli.resources.solver(rules, cli.kernel, books)?;
    let sets = sets::load(&cli.paths, ReadOptions { form, layout: &cli.layout, limit: cli.limit })?;
    let setup = Setup::of(&solver, rules, cli.resources.memory.unwrap_or(SolverBuilder::DEFAULT_MEMORY));
    let task = Task { all_columns: cli.all, time_limit: cli.time_limit };
    let table = report::Table::new(&sets, cli.peer.is_some(), cli.time_limit.is_some());

    let mut out = io::stdout().lock();
    if !cli.json {
        writeln!(out, "{setup}\n\n{}", table.heading())?;
    }
    let mut rows = Vec::new();
    for set in &sets {
        solver.clear_for(rules);
        let peer =
            cli.peer.as_ref().map(|command| Peer::start(command, cli.peer_timeout, numbering)).transpose()?;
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
    Ok(if rows.iter().all(Row::is_clean) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
