//! What the search finds out about one position.

use crate::connect4::coach::plan::{Budget, Finder, Ranks, Task};
use crate::connect4::rules::{Column, Position, Score};
use crate::connect4::solver::{Search, SolveError};

/// One plan near the root replaces many moves, so this is larger than the budget of a user who waits.
const BUDGET: Budget = Budget { proposals: 4000, nodes: 6_000_000, conflicts: 40_000 };

/// How the side to move wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Plan(Ranks),
    /// No plan was found. These are all the moves that win, with their scores.
    Moves(Vec<(Column, Score)>),
}

impl Finding {
    /// The side to move wins `position`, but not at once.
    pub(super) fn of(position: Position, search: &mut Search<'_>) -> Result<Self, SolveError> {
        let find_plan = |search: &mut _, checker: &mut _| Finder::new(search, checker).any(BUDGET);
        let plan = search.with_checker(Task::win(position), find_plan)?;
        if let Some(ranks) = plan {
            return Ok(Self::Plan(ranks));
        }
        let mut wins = Vec::new();
        for (column, next) in position.safe_moves() {
            if search.move_reaches(next, Score(1))? {
                wins.push((column, -search.score(next)?));
            }
        }
        Ok(Self::Moves(wins))
    }
}
