//! Finds where a plan went wrong, with the exact solver.

use rustc_hash::FxHashMap;

use super::checker::Task;
use super::ranks::{Goal, Ranks};
use crate::connect4::rules::{Column, Position, Score};
use crate::connect4::solver::{Search, SolveError};

/// So many moves are remembered as right or wrong before all are forgotten. They fill a table of 132 KiB.
const MOST_JUDGED: usize = 3500;

/// One move of a plan: the cells that it could take, and the one that it took.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub open: u128,
    pub taken: u128,
}

/// Any plan that makes the `earlier` choices meets a position with these `right` and `wrong` cells.
pub(super) struct Mistake {
    pub earlier: Vec<Choice>,
    pub right: u128,
    pub wrong: u128,
}

/// A defence that leads the plan to a wrong move.
struct Refutation {
    /// The defender's moves.
    defence: Vec<Column>,
    /// The plan's right moves on the way.
    choices: Vec<Choice>,
    /// Where it goes wrong.
    position: Position,
}

/// All the tasks that it is given have the same goal.
#[derive(Default)]
pub(super) struct Critic {
    /// By the key of the position after it: whether a move keeps the goal in reach.
    judged: FxHashMap<u128, bool>,
}

impl Critic {
    /// The first wrong move of `ranks`, against as little of `defence` as leads to one.
    pub(super) fn mistake(
        &mut self,
        search: &mut Search<'_>,
        task: Task,
        ranks: &Ranks,
        defence: &[Column],
    ) -> Result<Option<Mistake>, SolveError> {
        let Some(mut shortest) = self.refutation(search, task, ranks, defence)? else { return Ok(None) };
        // The fewer choices lead to the mistake, the more proposals it rules out.
        for left_out in (0..shortest.defence.len()).rev() {
            let mut shorter = shortest.defence.clone();
            if left_out < shorter.len() {
                shorter.remove(left_out);
                shortest = self.refutation(search, task, ranks, &shorter)?.unwrap_or(shortest);
            }
        }
        let (mut right, mut wrong) = (0, 0);
        for (column, next) in shortest.position.safe_moves() {
            let cells = if self.keeps(search, task.goal, next)? { &mut right } else { &mut wrong };
            *cells |= shortest.position.landing(column);
        }
        Ok(Some(Mistake { earlier: shortest.choices, right, wrong }))
    }

    /// Plays `ranks` against `defence`, as far as its moves are safe, and stops at the plan's first wrong
    /// move.
    fn refutation(
        &mut self,
        search: &mut Search<'_>,
        task: Task,
        ranks: &Ranks,
        defence: &[Column],
    ) -> Result<Option<Refutation>, SolveError> {
        let (mut position, mut defended, mut choices) = (task.start, 0, Vec::new());
        loop {
            let open = position.safe_cells();
            if position.to_move() != task.side {
                let is_safe = |column: &&Column| position.landing(**column) & open != 0;
                let Some(&column) = defence.get(defended).filter(is_safe) else { return Ok(None) };
                (position, defended) = (position.play_unchecked(column), defended + 1);
                continue;
            }
            let Some(column) = ranks.first_of(open) else { return Ok(None) };
            let (taken, next) = (position.landing(column), position.play_unchecked(column));
            if taken != open && !self.keeps(search, task.goal, next)? {
                return Ok(Some(Refutation { defence: defence[..defended].to_vec(), choices, position }));
            }
            choices.push(Choice { open, taken });
            position = next;
        }
    }

    /// Whether the exact solver can still reach `goal` after the plan's move to `next`.
    fn keeps(&mut self, search: &mut Search<'_>, goal: Goal, next: Position) -> Result<bool, SolveError> {
        if let Some(&keeps) = self.judged.get(&next.key()) {
            return Ok(keeps);
        }
        let least = if goal == Goal::Win { Score(1) } else { Score::DRAW };
        let keeps = search.move_reaches(next, least)?;
        if self.judged.len() == MOST_JUDGED {
            self.judged.clear();
        }
        self.judged.insert(next.key(), keeps);
        Ok(keeps)
    }
}
