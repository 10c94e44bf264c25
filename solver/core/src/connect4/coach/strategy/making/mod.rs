//! Making a strategy: first the tree with the fewest moves, and then the fewest plans for its leaves.
//! docs/internals/strategy.md has the method.

mod exploring;
mod finding;
mod sharing;
mod tree;
mod work;

use thiserror::Error;

use self::sharing::SharedPlan;
pub use self::work::{Stage, Work, WorkProgress};
use super::{Answer, Entry, Flaw, Strategy};
use crate::connect4::solver::{Search, SolveError, Solver};
use crate::{Limits, Outcome, Status, sys};

/// Why no strategy was made.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum MakingError {
    /// Nobody wins from the root.
    #[error("the position is a draw with best play, so neither side has a winning strategy")]
    Drawn,
    /// The game is over, a limit was reached, or a book is damaged.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// A book or the earlier work holds something false.
    #[error("the strategy that was made is wrong, so a book or the checkpoint is: {0}")]
    Flawed(#[from] Flaw),
}

impl Work {
    /// Makes the strategy on all the threads of `solver`, and verifies it. What is already found is not
    /// looked for again. The strategy depends on the root alone: not on the threads, the books or any
    /// interruption.
    ///
    /// ```
    /// use fourfold::connect4::sized::Solver;
    /// use fourfold::connect4::sized::strategy::Work;
    /// use fourfold::{Limits, Player};
    ///
    /// let work = Work::new("55466554422442623354".parse()?);
    /// let strategy = work.finish(&Solver::builder().build()?, &Limits::none())?;
    /// assert_eq!((strategy.side(), strategy.move_count(), strategy.plan_count()), (Player::First, 0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn finish(&self, solver: &Solver, limits: &Limits) -> Result<Strategy, MakingError> {
        let (root, maker) = (self.root().position(), Maker { work: self, solver, limits });
        let side = match solver.search(limits.clone()).outcome(root)? {
            _ if root.status() != Status::Playing => return Err(SolveError::GameOver.into()),
            Outcome::Win => root.to_move(),
            Outcome::Loss => !root.to_move(),
            Outcome::Draw => return Err(MakingError::Drawn),
        };
        let outline = maker.outline(side)?;
        let shared = maker.share_plans(&outline.leaves)?;

        let (mut entries, mut plans) = (outline.moves, Vec::new());
        for SharedPlan { ranks, starts } in shared {
            let number = plans.iter().position(|&earlier| earlier == ranks).unwrap_or(plans.len());
            plans.extend((number == plans.len()).then_some(ranks));
            entries.extend(starts.into_iter().map(|moves| Entry { moves, answer: Answer::Plan(number) }));
        }
        entries.sort_by(|one, other| {
            let [one, other] = [one, other].map(|entry| entry.moves.columns());
            (one.len(), one).cmp(&(other.len(), other))
        });
        let strategy = Strategy::new(*self.root(), side, plans, entries);
        strategy.verify()?;
        Ok(strategy)
    }
}

/// What both stages work with.
#[derive(Clone, Copy)]
struct Maker<'a> {
    work: &'a Work,
    solver: &'a Solver,
    limits: &'a Limits,
}

impl Maker<'_> {
    /// Does `job` for each of `items`, on all threads.
    fn for_each<T: Sync>(
        self,
        items: &[T],
        job: impl Fn(&mut Search<'_>, &T) -> Result<(), SolveError> + Sync,
    ) -> Result<(), SolveError> {
        let new_search = || self.solver.search(self.limits.clone()).single_threaded();
        let tasks = (items.len(), self.solver.threads());
        sys::share_out(tasks, new_search, |search, place| job(search, &items[place]), &mut |_| ())
    }
}
