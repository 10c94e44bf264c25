//! The search for one plan that wins from several positions.

use super::checker::{Checker, Failure, Task};
use super::critic::Critic;
use super::finder::Budget;
use super::proposer::Proposer;
use super::ranks::Ranks;
use crate::connect4::rules::Position;
use crate::connect4::solver::{Search, SolveError};

/// Ranks that win from each of their starts for the side to move, which is the same in all.
pub(crate) struct JointPlan<'a, 's> {
    search: &'a mut Search<'s>,
    checker: &'a mut Checker<'s>,
    proposer: Proposer,
    critic: Critic,
    /// The one at which a proposal failed last comes first, since the next is likely to fail there too.
    starts: Vec<Position>,
    ranks: Ranks,
}

impl<'a, 's> JointPlan<'a, 's> {
    /// `ranks` win from `start`.
    pub(crate) fn new(
        search: &'a mut Search<'s>,
        checker: &'a mut Checker<'s>,
        start: Position,
        ranks: Ranks,
    ) -> Self {
        let proposer = Proposer::new(Position::start(start.rules()));
        Self { search, checker, proposer, critic: Critic::default(), starts: vec![start], ranks }
    }

    /// Looks for ranks that win from `newcomer` too, and takes them if it finds any. With best play, the side
    /// to move wins there.
    pub(crate) fn admit(&mut self, newcomer: Position, budget: Budget) -> Result<bool, SolveError> {
        self.checker.nodes_left = budget.nodes;
        self.proposer.allow(budget.conflicts);
        let found = self.ranks_with(newcomer, budget.proposals)?;
        self.proposer.end_trial(found.is_some());
        if let Some(ranks) = found {
            self.ranks = ranks;
            self.starts.push(newcomer);
        }
        Ok(found.is_some())
    }

    fn ranks_with(&mut self, newcomer: Position, proposals: u32) -> Result<Option<Ranks>, SolveError> {
        let mut ranks = self.ranks;
        for _ in 0..proposals {
            let (start, defence) = match self.check(newcomer, ranks) {
                Ok(()) => return Ok(Some(ranks)),
                Err((_, Failure::GivenUp)) => break,
                Err((start, Failure::Beaten(defence))) => (start, defence),
            };
            match self.critic.mistake(self.search, Task::win(start), &ranks, &defence)? {
                Some(mistake) if start == newcomer => self.proposer.learn_on_trial(&mistake),
                Some(mistake) => self.proposer.learn(&mistake),
                None => {}
            }
            let Some(next) = self.proposer.propose() else { break };
            ranks = next;
        }
        Ok(None)
    }

    fn check(&mut self, newcomer: Position, ranks: Ranks) -> Result<(), (Position, Failure)> {
        self.checker.turn_to(Task::win(newcomer)).check(ranks).map_err(|failure| (newcomer, failure))?;
        self.check_starts(ranks)
    }

    fn check_starts(&mut self, ranks: Ranks) -> Result<(), (Position, Failure)> {
        for (place, &start) in self.starts.iter().enumerate() {
            let is_as_passed = ranks.unmarked(start.occupied()) == self.ranks.unmarked(start.occupied());
            if !is_as_passed && let Err(failure) = self.checker.turn_to(Task::win(start)).check(ranks) {
                self.starts[..=place].rotate_right(1);
                return Err((start, failure));
            }
        }
        Ok(())
    }

    /// Its ranks, with no mark that all of its starts can spare.
    pub(crate) fn finish(mut self) -> Ranks {
        self.checker.nodes_left = u64::MAX;
        self.ranks.without_needless_marks(|simpler| {
            let holds = self.check_starts(simpler).is_ok();
            if holds {
                self.ranks = simpler;
            }
            holds
        })
    }
}
