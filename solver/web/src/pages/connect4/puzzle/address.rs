//! All that a puzzle's URL holds. That is the position and not the seed, so that a link shows the same puzzle
//! in every release.

use fourfold::Player;
use fourfold::connect4::sized::{Column, Moves, Position};
use fourfold::play::History;

use super::action::{Action, Task};
use crate::pages::link::Link;
use crate::pages::sitting::Sitting;
use crate::pages::way_back::WayBack;
use crate::problem::Problem;
use crate::query::Query;

pub(super) const PARAMETERS: [&str; 9] =
    ["win_in", "from_game", "one_move", "start", "try", "step", "hint", "solution", "back"];

/// A puzzle, as far as the visitor has played it.
pub(super) struct Address {
    pub task: Task,
    /// If the puzzle is from a game, its later moves are here as taken back.
    pub sitting: Sitting<Position>,
    /// The same before the visitor's first move.
    pub start: Sitting<Position>,
    /// The parameter `win_in`, kept for the next puzzle.
    pub lengths: Option<String>,
    pub action: Action,
    /// How many moves of the line that refutes a wrong try are on the board.
    pub step: usize,
    pub back: Option<WayBack>,
}

/// The puzzle on the board as it stands. With no `moves` at all, the link would ask for a new one.
pub(super) fn board_link(sitting: &Sitting<Position>) -> Link {
    sitting.board_link(Link::to("/puzzle"), "moves").with_if(sitting.length() == 0, "moves", "-")
}

/// The puzzle that asks for a right move after `plies` moves of the game.
pub(in crate::pages::connect4) fn one_move_link(game: &Sitting<Position>, plies: usize) -> Link {
    game.link_from(Link::to("/puzzle"), plies).with_if(game.length() == 0, "moves", "-").with("one_move", 1)
}

impl Address {
    pub(super) fn read(
        query: &Query,
        moves: &Moves,
        sitting: Sitting<Position>,
        lengths: Option<String>,
    ) -> Result<Self, Problem> {
        let task = if query.flag("one_move")? { Task::OneMove } else { Task::Win };
        let sitting = if task == Task::Win { sitting.so_far() } else { sitting };
        let plies = query.number("start", 0..=sitting.at())?.filter(|_| task == Task::Win);
        let history = History::from(moves.prefix(plies.unwrap_or(sitting.at())));
        let position = sitting.history.position();
        Ok(Self {
            task,
            start: Sitting { history, ..sitting.clone() },
            sitting,
            lengths,
            action: Action::read(query, position)?,
            step: query.number("step", 1..=position.empty_cells())?.unwrap_or(1),
            back: WayBack::read(query),
        })
    }

    /// The side that the visitor plays.
    pub(super) fn side(&self) -> Player {
        self.start.history.position().to_move()
    }

    /// The moves since the start.
    pub(super) fn played(&self) -> &[Column] {
        &self.sitting.history.moves()[self.start.at()..]
    }

    /// The visitor's first move, once they have played the win to its end.
    pub(super) fn winning_start(&self) -> Option<Column> {
        self.played()
            .first()
            .copied()
            .filter(|_| self.sitting.history.position().winner() == Some(self.side()))
    }

    /// This puzzle with the moves of `sitting`.
    pub(super) fn link(&self, sitting: &Sitting<Position>) -> Link {
        let start = self.start.at();
        let link = match self.task {
            Task::Win => board_link(sitting).with_if(start < sitting.at(), "start", start),
            Task::OneMove => one_move_link(&self.sitting, start),
        };
        let back = self.back.as_ref().map(|way| &way.link);
        link.with_some("win_in", self.lengths.as_ref()).leading_back_to_any(back)
    }

    pub(super) fn link_for(&self, action: Action) -> Link {
        let here = self.link(&self.sitting);
        match action {
            Action::Look => here,
            Action::Try(column) => here.with("try", column),
            Action::Hints(count) => here.with("hint", count),
            Action::Solution => here.with("solution", 1),
        }
    }

    /// What was asked for, with `step` moves of its line on the board.
    pub(super) fn link_at_step(&self, step: usize) -> Link {
        self.link_for(self.action).with_if(step > 1, "step", step)
    }
}
