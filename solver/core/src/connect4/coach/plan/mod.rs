//! Plans: rules that a person can follow, and that win or draw against every defence.

mod checker;
mod critic;
mod finder;
mod joint;
mod json;
mod proposer;
mod proven;
mod ranks;
mod words;

pub(super) use self::checker::{Checker, Task};
pub(super) use self::finder::{Budget, Finder};
pub(super) use self::joint::JointPlan;
pub(crate) use self::json::PlanJson;
pub use self::proven::{Plan, PlanAhead, PlanMark};
pub(crate) use self::ranks::Ranks;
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

impl<'s> Search<'s> {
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
            let best = self.proven_best_move(position)?;
            after.push(best);
            position = position.play_unchecked(best);
        }
        Ok(None)
    }

    fn plan_for(&mut self, task: Task, budget: Budget) -> Result<Option<Plan>, SolveError> {
        self.with_checker(task, |search, checker| {
            let ranks = Finder::new(search, checker).simplest(budget)?;
            Ok(ranks.and_then(|ranks| Plan::new(task, ranks, checker)))
        })
    }

    /// `ranks` as a plan, if they win from `start` for the side to move.
    pub(crate) fn prove_plan(&mut self, start: Position, ranks: Ranks) -> Result<Option<Plan>, SolveError> {
        let (task, ranks) = (Task::win(start), ranks.unmarked(start.occupied()));
        self.with_checker(task, |_, checker| {
            Ok(checker.check(ranks).ok().and_then(|()| Plan::new(task, ranks, checker)))
        })
    }

    /// A plan for the same position, with as few marks as are found from those of `plan`.
    pub fn simplify_plan(&mut self, plan: &Plan) -> Result<Plan, SolveError> {
        let simpler = self.with_checker(plan.task, |search, checker| {
            let ranks = Finder::new(search, checker).simplified(plan.ranks)?;
            Ok(Plan::new(plan.task, ranks, checker))
        })?;
        Ok(simpler.unwrap_or_else(|| plan.clone()))
    }

    /// Does `work` with a checker for `task`. It is an error if the limits are reached meanwhile.
    pub(super) fn with_checker<T>(
        &mut self,
        task: Task,
        work: impl FnOnce(&mut Self, &mut Checker<'s>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let Some(table) = self.memos().lend(self.limits()) else { return Err(self.stopped_at(task.start)) };
        let result = work(self, &mut Checker::new(task, table, self.limits().clone()))?;
        // A search that was cut short might have found another plan than it does elsewhere.
        self.stop_at_limits(task.start)?;
        Ok(result)
    }
}
