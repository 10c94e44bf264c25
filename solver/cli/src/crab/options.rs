//! The flags that the Connect Crab commands share.

use std::time::Duration;

use anyhow::Context;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourfold::crab::{Board, Colour, Move, Replay, Search, Solver};
use fourfold::play::History;
use fourfold::{Cancel, parse_time};
use fourfold_terminal::flags::{CrabTableFlag, Resources, time_argument, time_limits};
use fourfold_terminal::note;

use crate::play::options::crab_depth;
use crate::working::Reminder;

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
        let given = self.board.as_deref().map(|text| Board::parse(text, self.turn)).transpose();
        let start = given.context("bad --board")?.unwrap_or_else(|| Board::start().with_turn(self.turn));
        Ok((start, start.replay(self.moves.as_deref().unwrap_or_default()).context("bad --moves")?))
    }

    /// The game so far, which must not go on past a draw by repetition.
    pub(crate) fn history(&self) -> anyhow::Result<History<Board>> {
        let (start, replay) = self.read()?;
        History::replay(start, replay.moves).context("bad --moves")
    }

    /// The flags that bring back `game`, whose start must be numbered in reading order.
    pub(crate) fn flags(game: &History<Board>) -> impl Iterator<Item = String> + use<> {
        let start = game.start();
        let board = (start != Board::start()).then(|| format!("--board {start} --turn {}", start.to_move()));
        let moves = (!game.moves().is_empty()).then(|| format!("--moves \"{}\"", Move::list(game.moves())));
        [board, moves].into_iter().flatten()
    }
}

/// What a Connect Crab solver is made of.
#[derive(Args, Clone)]
pub(crate) struct CrabSolverOptions {
    #[command(flatten)]
    table: CrabTableFlag,
    /// Leave out the built-in opening table
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    resources: Resources,
}

impl CrabSolverOptions {
    /// For a command that has these flags for both games, and one thread for each Connect Crab search.
    pub(crate) fn shared(table: &CrabTableFlag, no_book: bool, memory: Option<u64>) -> Self {
        Self { table: table.clone(), no_book, resources: Resources { threads: Some(1), memory } }
    }

    pub(crate) fn memory(&self) -> Option<u64> {
        self.resources.memory
    }

    /// The same with only a share of the memory.
    pub(crate) fn with_memory(&self, memory: Option<u64>) -> Self {
        Self { resources: Resources { memory, ..self.resources }, ..self.clone() }
    }

    /// For searches to `depth`, if one is given.
    pub(crate) fn solver(&self, depth: Option<usize>) -> anyhow::Result<Solver> {
        let solver =
            self.resources.crab_solver(self.table.open((!self.no_book).then_some(fourfold_tables::CRAB))?)?;
        if depth.is_some() && self.table.path.is_some() {
            note("a search to --depth uses no table, so --crab-table has no effect");
        }
        Ok(solver)
    }

    /// The flags that give the same solver again.
    pub(crate) fn flags(&self) -> impl Iterator<Item = String> {
        let no_book = self.no_book.then(|| "--no-book".to_owned());
        [self.table.flag(), no_book].into_iter().flatten().chain(self.resources.flags())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchOptions {
    /// Stop searching after this long, such as 250ms or 2s [default: 1s, or none with --depth]
    #[arg(long, value_name = "TIME", value_parser = parse_time, alias = "move-time")]
    time_limit: Option<Duration>,
    /// Search this many plies (moves of either side), 1 to 100, and use no table. The answer is then the same
    /// every time
    #[arg(long, value_name = "PLIES", value_parser = crab_depth())]
    depth: Option<usize>,
    #[command(flatten)]
    solver: CrabSolverOptions,
}

impl SearchOptions {
    pub(crate) fn solver(&self) -> anyhow::Result<Solver> {
        self.solver.solver(self.depth)
    }

    /// For a search to a depth, which has no time limit by default.
    pub(crate) fn reminder(&self) -> Option<Reminder> {
        (self.depth.is_some() && self.time_limit.is_none()).then_some(Reminder::TimeLimit)
    }

    /// The clock starts now.
    pub(crate) fn search<'a>(&self, solver: &'a Solver, cancel: Cancel) -> Search<'a> {
        let time = self.time_limit.or(self.depth.is_none().then_some(Solver::DEFAULT_TIME));
        let search = solver.search(time_limits(time).with_cancel(cancel));
        if let Some(plies) = self.depth { search.depth(plies) } else { search }
    }

    /// The flags that give these options again.
    pub(crate) fn flags(&self) -> impl Iterator<Item = String> {
        let flags = [
            self.time_limit.map(|time| format!("--time-limit {}", time_argument(time))),
            self.depth.map(|plies| format!("--depth {plies}")),
        ];
        flags.into_iter().flatten().chain(self.solver.flags())
    }
}
