//! `solver crab play`: Connect Crab in the terminal.

use std::process::ExitCode;

use anyhow::Context;
use clap::Args;
use fourfold::crab::{Board, Colour, Move, Solver};
use fourfold::play::{CrabOracle, History};
use fourfold::{Limits, Player};

use super::board::Drawing;
use super::caveats::Caveats;
use super::options::{CrabSolverOptions, GameOptions};
use super::unreadable_move;
use crate::options::with_flags;
use crate::play::options::{ENGINES, PlayerOptions, crab_depth};
use crate::play::{self, GameView, HELP};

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
    /// Give perfect, and hints, this many plies instead of a time and the tables
    #[arg(long, value_name = "PLIES", value_parser = crab_depth())]
    depth: Option<usize>,
    #[command(flatten)]
    solver: CrabSolverOptions,
}

impl Play {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let start = self.game.history()?;
        let shares = self.players.shares(self.solver.memory(), self.depth);
        let solver = self.solver.with_memory(shares.solver).solver(self.depth)?;
        let view = CrabView { solver: &solver, options: self, caveats: Caveats::default() };
        play::play(&view, &start, &self.players, CrabOracle::new(&solver), shares.effort)
    }
}

struct CrabView<'a> {
    solver: &'a Solver,
    options: &'a Play,
    caveats: Caveats,
}

impl GameView for CrabView<'_> {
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
        let without_symbol =
            line.strip_prefix(|first| Colour::from_char(first) == Some(board.to_move()) && !first.is_ascii());
        let chosen = without_symbol.unwrap_or(line).parse();
        let chosen = chosen.map_err(|error| unreadable_move(line, error, &self.instructions()))?;
        board.slide(chosen).map(|_| chosen).map_err(|cause| cause.explain(&board))
    }

    fn describe(&self, board: Board, chosen: Move) -> String {
        board.slide(chosen).map_or_else(|_| chosen.to_string(), |slide| slide.to_string())
    }

    fn hint(&self, game: &History<Board>, limits: Limits) -> anyhow::Result<String> {
        let search = match self.options.depth {
            Some(plies) => self.solver.search(limits).depth(plies),
            None => self.solver.search(limits.with_time(Solver::DEFAULT_TIME)),
        };
        let analysis =
            search.earlier(game.positions().iter().map(Board::position)).try_analyze(&game.position())?;
        let best = analysis.best.context("the game is over")?;
        let caveat = self.caveats.to_tell(&analysis).map(|caveat| format!("\n{caveat}")).unwrap_or_default();
        Ok(format!("Hint: {} is {best} ({}).{caveat}", best.as_move(), analysis.phrase(analysis.verdict)))
    }

    fn summary(&self, game: &History<Board>, _: Limits) -> anyhow::Result<String> {
        Ok(format!("Moves: {}", Move::list(game.moves())))
    }

    fn command(&self, game: &History<Board>) -> String {
        let depth = self.options.depth.map(|plies| format!("--depth {plies}"));
        let flags = GameOptions::flags(game).chain(depth).chain(self.options.solver.flags());
        with_flags("solver crab play", flags)
    }
}
