//! The search for a plan: propose ranks, let the checker beat them, learn from the first wrong move, and try
//! again. docs/internals/plans.md has the method and its limits.

use super::checker::{Checker, Failure, Task};
use super::critic::Critic;
use super::proposer::Proposer;
use super::ranks::Ranks;
use crate::connect4::solver::{Search, SolveError};

/// How long a search goes on. These are counts, so that every machine finds the same plan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub proposals: u32,
    /// The checker's.
    pub nodes: u64,
    /// The SAT solver's.
    pub conflicts: u32,
}

impl Budget {
    /// For the position that was asked about.
    pub(super) const THOROUGH: Self = Self { proposals: 1500, nodes: 1_200_000, conflicts: 12_000 };
    /// For each of those that follow it. What this finds, the thorough search finds too.
    pub(super) const QUICK: Self = Self { proposals: 150, nodes: 150_000, conflicts: 1500 };
    /// For fewer marks, once a plan holds.
    const SIMPLIFYING: Self = Self { proposals: 200, nodes: 600_000, conflicts: 4000 };
}

pub(crate) struct Finder<'a, 's> {
    task: Task,
    search: &'a mut Search<'s>,
    checker: &'a mut Checker<'s>,
    proposer: Proposer,
    proposals_left: u32,
    critic: Critic,
}

impl<'a, 's> Finder<'a, 's> {
    /// With best play, the task of `checker` reaches its goal.
    pub(crate) fn new(search: &'a mut Search<'s>, checker: &'a mut Checker<'s>) -> Self {
        let task = checker.task();
        let (proposer, critic) = (Proposer::new(task.start), Critic::default());
        Self { task, search, checker, proposer, proposals_left: 0, critic }
    }

    /// The first ranks that the checker passes.
    pub(crate) fn any(&mut self, budget: Budget) -> Result<Option<Ranks>, SolveError> {
        self.allow(budget);
        self.next_that_holds()
    }

    /// Ranks that the checker has passed, with as few marks as were found.
    pub(super) fn simplest(&mut self, budget: Budget) -> Result<Option<Ranks>, SolveError> {
        self.any(budget)?.map(|ranks| self.simplified(ranks)).transpose()
    }

    /// The same, starting from `ranks` that the checker passes.
    pub(super) fn simplified(&mut self, mut ranks: Ranks) -> Result<Ranks, SolveError> {
        self.allow(Budget::SIMPLIFYING);
        loop {
            ranks = ranks.without_needless_marks(|simpler| self.checker.check(simpler).is_ok());
            let marks = ranks.marked().count_ones() as usize;
            if marks == 0 {
                return Ok(ranks);
            }
            self.proposer.limit_marks(marks);
            let Some(simpler) = self.next_that_holds()? else { return Ok(ranks) };
            ranks = simpler;
        }
    }

    fn allow(&mut self, budget: Budget) {
        self.proposals_left = budget.proposals;
        self.checker.nodes_left = budget.nodes;
        self.proposer.allow(budget.conflicts);
    }

    fn next_that_holds(&mut self) -> Result<Option<Ranks>, SolveError> {
        while self.proposals_left > 0
            && let Some(ranks) = self.proposer.propose()
        {
            self.proposals_left -= 1;
            match self.checker.check(ranks) {
                Ok(()) => return Ok(Some(ranks)),
                Err(Failure::Beaten(defence)) => {
                    if let Some(mistake) = self.critic.mistake(self.search, self.task, &ranks, &defence)? {
                        self.proposer.learn(&mistake);
                    }
                }
                Err(Failure::GivenUp) => break,
            }
        }
        Ok(None)
    }
}
