//! The flags that the Connect Crab commands share.

use std::time::Duration;

use anyhow::Context;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourfold::Limits;
use fourfold::crab::{Board, Colour, Replay, Search, SetupError, Solver, SolverBuilder};

use crate::exit::WrongCall;
use crate::options::{duration_argument, parse_duration, parse_size, thread_count};
use crate::play::options::crab_depth;

#[derive(Args)]
pub(crate) struct GameOptions {
    /// Six rows from the top, joined by /, of R (red), B (blue) and . [default: the start]
    #[arg(long, value_name = "BOARD")]
    board: Option<String>,
    /// Who is to move on that board
    #[arg(long, value_name = "SIDE", default_value = "red", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["red", "blue"]).try_map(|name| name.parse::<Colour>()))]
    turn: Colour,
    /// Moves played from there, such as "1D 4R". Crabs are numbered in reading order on that board
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
}

impl GameOptions {
    /// The board given, and the moves played on it.
    pub(crate) fn read(&self) -> anyhow::Result<(Board, Replay)> {
        let text = self.board.clone().unwrap_or_else(|| Board::start().to_string());
        let start = Board::parse(&text, self.turn).context("bad --board")?;
        Ok((start, start.replay(self.moves.as_deref().unwrap_or_default()).context("bad --moves")?))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchOptions {
    /// Stop searching after this long, such as 250ms or 2s [default: 1s, or none with --depth]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, alias = "move-time")]
    time_limit: Option<Duration>,
    /// Search this many plies (moves of either side), 1 to 100. The answer is then the same every time
    #[arg(long, value_name = "PLIES", value_parser = crab_depth())]
    depth: Option<usize>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// The size of the search table [default: 64MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
}

impl SearchOptions {
    pub(crate) fn solver(&self) -> anyhow::Result<Solver> {
        solver(self.threads, self.memory.unwrap_or(SolverBuilder::DEFAULT_MEMORY))
    }

    /// The clock starts now.
    pub(crate) fn search<'a>(&self, solver: &'a Solver, limits: Limits) -> Search<'a> {
        let time = self.time_limit.or(self.depth.is_none().then_some(Solver::DEFAULT_TIME));
        let search = solver.search(time.into_iter().fold(limits, Limits::with_time));
        search.depth(self.depth.unwrap_or(Solver::MAX_DEPTH))
    }

    /// The flags that give these options again.
    pub(crate) fn flags(&self) -> impl Iterator<Item = String> {
        let flags = [
            self.time_limit.map(|time| format!("--time-limit {}", duration_argument(time))),
            self.depth.map(|plies| format!("--depth {plies}")),
            self.threads.map(|threads| format!("--threads {threads}")),
            self.memory.map(|bytes| format!("--memory {bytes}")),
        ];
        flags.into_iter().flatten()
    }
}

/// A solver from `--threads` and `--memory`.
pub(crate) fn solver(threads: Option<usize>, memory: u64) -> anyhow::Result<Solver> {
    let builder = Solver::builder().memory(memory);
    threads.map_or(builder, |threads| builder.threads(threads)).build().map_err(|error| match error {
        SetupError::MemoryUnavailable(_) => anyhow::anyhow!("{error} with --memory"),
        _ => WrongCall(error.to_string()).into(),
    })
}
