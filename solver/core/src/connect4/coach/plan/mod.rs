//! Plans: rules that a person can follow, and that win or draw against every defence.

mod checker;
mod finder;
mod json;
mod proposer;
mod proven;
mod ranks;
mod words;

use self::checker::{Checker, Task};
use self::finder::{Budget, Finder};
pub(super) use self::json::PlanJson;
pub use self::proven::{Plan, PlanAhead, PlanMark};
pub use self::ranks::{Goal, Rank, Ties};
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Moves, Position};
use crate::connect4::solver::{Analysis, Search, SolveError};
use crate::{Outcome, Status};

/// A position with its plan. It serializes as the JSON that docs/reference/plans.md describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Planning {
    /// The position's scores.
    pub analysis: Analysis,
    /// The position's plan, or else the first that was found along best play. `None` if the game is over, or
    /// if a limit ended the search.
    pub first: Option<PlanAhead>,
}

impl Planning {
    /// The plan of the position itself.
    pub fn plan(&self) -> Option<&Plan> {
        self.first.as_ref().filter(|first| first.after.is_empty()).map(|first| &first.plan)
    }

    /// Whether no limit cut any of it short.
    pub fn is_complete(&self) -> bool {
        let is_over = self.analysis.moves.position().status() != Status::Playing;
        self.analysis.is_exact() && (self.first.is_some() || is_over)
    }
}

impl Search<'_> {
    /// Finds a plan for the side that wins after `moves`, or in a draw for the side to move. Where it finds
    /// none, it looks along best play. Unless the limits are reached, every machine finds the same.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Goal, Moves, Solver};
    /// use fourfold::{Limits, Player};
    ///
    /// let (solver, game) = (Solver::builder().build()?, "55466554422442623354".parse::<Moves>()?);
    /// let planning = solver.search(Limits::none()).plan(&game)?;
    /// let plan = planning.plan().ok_or("no plan")?;
    /// assert_eq!((plan.side(), plan.goal()), (Player::First, Goal::Win));
    /// assert_eq!(plan.choose(game.position()), Some(plan.line()[0]));
    /// assert_eq!(plan.end().winner(), Some(Player::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plan(&mut self, moves: &Moves) -> Result<Planning, BookError> {
        let analysis = self.analyze_leaving_time(moves)?;
        match self.first_plan(moves.position()) {
            Err(SolveError::Book(damage)) => Err(damage),
            first => Ok(Planning { analysis, first: first.ok().flatten() }),
        }
    }

    /// The plan of `position`, or else the first along best play. `None` if the game is over.
    pub(super) fn first_plan(&mut self, mut position: Position) -> Result<Option<PlanAhead>, SolveError> {
        let (side, goal) = match self.outcome(position)? {
            Outcome::Win => (position.to_move(), Goal::Win),
            Outcome::Draw => (position.to_move(), Goal::Draw),
            Outcome::Loss => (!position.to_move(), Goal::Win),
        };
        let mut after = Vec::new();
        while position.status() == Status::Playing {
            // With the defender to move, a plan has to meet every move and not only the best. So further on,
            // that is not tried.
            let is_worth_trying = position.to_move() == side || (after.len() < 2 && goal == Goal::Win);
            let budget = if after.is_empty() { Budget::THOROUGH } else { Budget::QUICK };
            if is_worth_trying
                && let Some(plan) = self.plan_for(Task { start: position, side, goal }, budget)?
            {
                return Ok(Some(PlanAhead { after, plan }));
            }
            let best = self.best_move(position)?;
            after.push(best);
            position = position.play_unchecked(best);
        }
        Ok(None)
    }

    fn plan_for(&mut self, task: Task, budget: Budget) -> Result<Option<Plan>, SolveError> {
        let mut plan = None;
        if let Some(table) = self.memos().lend(self.limits()) {
            let mut checker = Checker::new(task, table, self.limits().clone());
            let ranks = Finder::find(task, budget, self, &mut checker)?;
            plan = ranks.and_then(|ranks| Plan::new(task, ranks, &mut checker));
        }
        // A search that was cut short might have found another plan than it does elsewhere.
        self.stop_at_limits(task.start)?;
        Ok(plan)
    }
}
