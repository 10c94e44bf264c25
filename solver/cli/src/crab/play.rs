//! `solver crab play`: Connect Crab in the terminal.

use std::process::ExitCode;

use anyhow::{Context, anyhow};
use clap::Args;
use fourfold::crab::{Board, Colour, Move, MoveError, Solver};
use fourfold::play::{CrabOracle, History};
use fourfold::{Limits, Player};

use super::board::Drawing;
use super::options::{GameOptions, solver};
use super::words::refusal;
use crate::options::{DEFAULT_MEMORY, parse_size, resource_flags, thread_count};
use crate::play::options::{ENGINES, PlayerOptions, crab_depth};
use crate::play::{self, HELP, Table};

#[derive(Args)]
#[command(after_help = format!("{ENGINES}\n\n{HELP}\n
Examples:
  solver crab play --engine greedy
  solver crab play --second --move-time 250ms
  solver crab play --moves \"1D 4R\" --two-players"))]
pub(crate) struct Play {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    players: PlayerOptions,
    /// Give perfect, and hints, this many plies instead of a time
    #[arg(long, value_name = "PLIES", value_parser = crab_depth())]
    depth: Option<usize>,
    /// How many threads the proof search uses [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// The size of its table
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY, value_parser = parse_size)]
    memory: u64,
}

impl Play {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let (board, replay) = self.game.read()?;
        let start = replayed(board, &replay.moves).context("bad --moves")?;
        let solver = solver(self.threads, self.memory)?;
        let table = CrabTable { solver: &solver, options: self };
        play::play(&table, &start, &self.players, CrabOracle::new(&solver), self.depth)
    }
}

/// The game of `moves`, which are legal but for repetition.
pub(crate) fn replayed(start: Board, moves: &[Move]) -> anyhow::Result<History<Board>> {
    let mut game = History::new(start);
    match moves.iter().position(|&chosen| game.play(chosen).is_err()) {
        Some(index) => {
            Err(anyhow!("move {} comes after a draw by repetition; end the list before it", index + 1))
        }
        None => Ok(game),
    }
}

struct CrabTable<'a> {
    solver: &'a Solver,
    options: &'a Play,
}

fn move_list(game: &History<Board>) -> String {
    game.moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

impl Table for CrabTable<'_> {
    type Game = Board;

    fn instructions(&self) -> String {
        "a crab and a direction, such as 4 L".to_owned()
    }

    fn side(&self, player: Player) -> String {
        let colour = Colour::from(player);
        format!("{colour} ({})", colour.symbol())
    }

    fn draw(&self, game: &History<Board>) -> String {
        Drawing { board: game.position(), slide: game.last_slide() }.to_string()
    }

    fn read_move(&self, board: Board, line: &str) -> Result<Move, String> {
        let unnamed =
            line.strip_prefix(|first| Colour::from_char(first) == Some(board.to_move()) && !first.is_ascii());
        let chosen = unnamed.unwrap_or(line).parse().map_err(|error| match error {
            MoveError::Form => {
                format!("\"{line}\" is not a move or a command. Type {}, or help.", self.instructions())
            }
            _ => format!("\"{line}\" is not a move: {error}."),
        })?;
        board.slide(chosen).map(|_| chosen).map_err(|cause| refusal(&board, chosen, cause))
    }

    fn describe(&self, board: Board, chosen: Move) -> String {
        board.slide(chosen).map_or_else(|_| chosen.to_string(), |slide| slide.to_string())
    }

    fn hint(&self, game: &History<Board>, limits: Limits) -> anyhow::Result<String> {
        let search = match self.options.depth {
            Some(plies) => self.solver.search(limits).depth(plies),
            None => self.solver.search(limits.with_time(Solver::DEFAULT_TIME)),
        };
        let analysis = search.earlier(game.positions().iter().map(Board::position)).analyze(&game.position());
        let best = analysis.best.context("the game is over")?;
        Ok(format!("Hint: {} is {best} ({}).", best.as_move(), analysis.verdict))
    }

    fn summary(&self, game: &History<Board>, _: Limits) -> anyhow::Result<String> {
        Ok(format!("Moves: {}", move_list(game)))
    }

    fn command(&self, game: &History<Board>) -> String {
        let start = game.start();
        let words = [
            Some("solver crab play".to_owned()),
            (start != Board::start()).then(|| format!("--board {start} --turn {}", start.to_move())),
            (!game.moves().is_empty()).then(|| format!("--moves \"{}\"", move_list(game))),
            self.options.depth.map(|plies| format!("--depth {plies}")),
        ];
        let resources = resource_flags(self.options.threads, self.options.memory);
        words.into_iter().flatten().chain(resources).collect::<Vec<_>>().join(" ")
    }
}
