//! A plan that has been played against every defence.

use super::checker::{Checker, Failure, Task};
use super::ranks::{Goal, Rank, Ranks, Ties};
use crate::connect4::rules::{Column, Moves, Position};
use crate::{Player, Status};

/// A rule that reaches its goal against every defence.
///
/// To follow it, win at once if you can, and otherwise block if you must. Otherwise look at the playable
/// cells that are not directly under a threat of the other side's, and take the one of the highest
/// [rank](Self::rank). Between equal ranks take the one nearest the centre, and then as [`ties`](Self::ties)
/// says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(super) task: Task,
    pub(super) ranks: Ranks,
    line: Vec<Column>,
}

/// A cell whose rank is not the usual one of its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PlanMark {
    /// The cell's column.
    pub column: Column,
    /// Its row, counted from 0 at the bottom.
    pub row: usize,
    /// Its rank.
    pub rank: Rank,
}

/// A plan, and the way to it from the position that was asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlanAhead {
    /// The moves that lead to the plan's start. There are none if it starts in that position.
    pub after: Vec<Column>,
    /// The plan.
    pub plan: Plan,
}

impl PlanAhead {
    /// The game up to the plan's start, given the `game` that was asked about.
    pub fn game(&self, game: &Moves) -> Moves {
        let mut longer = *game;
        let _ = self.after.iter().try_for_each(|&column| longer.try_push(column));
        longer
    }
}

impl Plan {
    /// `checker` has passed `ranks`. `None` if its limits are reached before the longest defence is found.
    pub(super) fn new(task: Task, ranks: Ranks, checker: &mut Checker<'_>) -> Option<Self> {
        let mut plan = Self { task, ranks, line: Vec::new() };
        if task.goal == Goal::Draw {
            return Some(plan);
        }
        checker.nodes_left = u64::MAX;
        let mut defence = Vec::new();
        loop {
            plan.line = plan.played_against(&defence);
            match checker.check_by(ranks, task.start.ply() + plan.line.len()) {
                Ok(()) => return Some(plan),
                Err(Failure::Beaten(longer)) => defence = longer,
                Err(Failure::GivenUp) => return None,
            }
        }
    }

    /// The whole game. Once its moves are used up, `defence` goes on with safe ones, and then with a block.
    fn played_against(&self, defence: &[Column]) -> Vec<Column> {
        let (mut position, mut line, mut defence) = (self.start(), Vec::new(), defence.iter().copied());
        while position.status() == Status::Playing {
            let fallbacks =
                [position.safe_cells(), position.open_threats_of(self.side()), position.playable()];
            let any = fallbacks.into_iter().find_map(|cells| position.columns_of(cells).next());
            let next = if position.to_move() == self.side() { self.choose(position) } else { defence.next() };
            let Some(column) = next.or(any) else { break };
            line.push(column);
            position = position.play_unchecked(column);
        }
        line
    }

    /// The position that it is for.
    pub fn start(&self) -> Position {
        self.task.start
    }

    /// Who follows it: the side that wins, or in a draw the side to move.
    pub fn side(&self) -> Player {
        self.task.side
    }

    /// What it reaches.
    pub fn goal(&self) -> Goal {
        self.task.goal
    }

    /// Its side for ties.
    pub fn ties(&self) -> Ties {
        self.ranks.ties
    }

    /// The rank of the cell in `column` at `row`, counted from 0 at the bottom. `None` unless that cell is
    /// empty at the start.
    pub fn rank(&self, column: Column, row: usize) -> Option<Rank> {
        let size = self.start().size();
        let is_empty =
            column.index() < size.width() && (self.start().height(column)..size.height()).contains(&row);
        is_empty.then(|| self.ranks.of(size.cell(column, row)))
    }

    /// All that there is to remember of it, from the left and from the bottom.
    pub fn marks(&self) -> Vec<PlanMark> {
        let size = self.start().size();
        let mark = |(column, row)| PlanMark { column, row, rank: self.ranks.of(size.cell(column, row)) };
        size.places(self.ranks.marked()).map(mark).collect()
    }

    /// Its move in `position`. `None` if it is not its side's turn in a game with its rules, or if every move
    /// loses at once, which cannot happen where it has been followed from its start.
    pub fn choose(&self, position: Position) -> Option<Column> {
        let is_its_turn = position.rules() == self.start().rules()
            && position.to_move() == self.side()
            && position.status() == Status::Playing;
        is_its_turn.then(|| self.ranks.choose(position)).flatten()
    }

    /// The game from its start against a defence that holds out longest. Empty if its goal is a draw.
    pub fn line(&self) -> &[Column] {
        &self.line
    }

    /// The position at the end of the [line](Self::line). Its [winning cells](Position::winning_cells) show
    /// what the plan leads to.
    pub fn end(&self) -> Position {
        self.line.iter().copied().fold(self.start(), Position::play_unchecked)
    }
}
