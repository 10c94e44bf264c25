//! The search for a plan: propose ranks, let the checker beat them, learn from the first wrong move, and try
//! again. docs/internals/plans.md has the method and its limits.

use rustc_hash::FxHashMap;

use super::checker::{Checker, Failure, Task};
use super::proposer::{Choice, Proposer};
use super::ranks::{Goal, Ranks, each_cell};
use crate::connect4::rules::{Column, Position, Score};
use crate::connect4::solver::{Search, SolveError};

/// So many moves are remembered as right or wrong before all are forgotten. They fill a table of 132 KiB.
const MOST_JUDGED: usize = 3500;

/// How long a search goes on. These are counts, so that every machine finds the same plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    proposals: u32,
    /// The checker's.
    nodes: u64,
    /// The SAT solver's.
    conflicts: u32,
}

impl Budget {
    /// For the position that was asked about.
    pub(super) const THOROUGH: Self = Self { proposals: 1500, nodes: 1_200_000, conflicts: 12_000 };
    /// For each of those that follow it. What this finds, the thorough search finds too.
    pub(super) const QUICK: Self = Self { proposals: 150, nodes: 150_000, conflicts: 1500 };
    /// For fewer marks, once a plan holds.
    const SIMPLIFYING: Self = Self { proposals: 200, nodes: 600_000, conflicts: 4000 };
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

pub(super) struct Finder<'a, 's> {
    task: Task,
    search: &'a mut Search<'s>,
    checker: &'a mut Checker<'s>,
    proposer: Proposer,
    proposals_left: u32,
    /// By the key of the position after it: whether a move keeps the goal in reach.
    judged: FxHashMap<u128, bool>,
}

impl<'a, 's> Finder<'a, 's> {
    /// Ranks that `checker` has passed, with as few marks as were found. With best play, `task` reaches its
    /// goal.
    pub(super) fn find(
        task: Task,
        budget: Budget,
        search: &'a mut Search<'s>,
        checker: &'a mut Checker<'s>,
    ) -> Result<Option<Ranks>, SolveError> {
        let (proposer, judged) = (Proposer::new(task.start), FxHashMap::default());
        let mut finder = Self { task, search, checker, proposer, proposals_left: 0, judged };
        finder.allow(budget);
        let Some(mut ranks) = finder.next_that_holds()? else { return Ok(None) };
        finder.allow(Budget::SIMPLIFYING);
        loop {
            ranks = finder.without_needless_marks(ranks);
            let marks = ranks.marked().count_ones() as usize;
            if marks == 0 {
                return Ok(Some(ranks));
            }
            finder.proposer.limit_marks(marks);
            let Some(simpler) = finder.next_that_holds()? else { return Ok(Some(ranks)) };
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
                Err(Failure::Beaten(defence)) => self.learn_from(&ranks, &defence)?,
                Err(Failure::GivenUp) => break,
            }
        }
        Ok(None)
    }

    /// Taking one mark away can make another needless, so it goes on until none can be spared.
    fn without_needless_marks(&mut self, mut ranks: Ranks) -> Ranks {
        let usual = Ranks::usual(self.task.start.size());
        loop {
            let marked = ranks.marked();
            for cell in each_cell(marked) {
                let mut simpler = ranks;
                simpler.set(cell, usual.of(cell));
                if self.checker.check(simpler).is_ok() {
                    ranks = simpler;
                }
            }
            if ranks.marked() == marked {
                return ranks;
            }
        }
    }

    fn learn_from(&mut self, ranks: &Ranks, defence: &[Column]) -> Result<(), SolveError> {
        let Some(mut shortest) = self.refutation(ranks, defence)? else { return Ok(()) };
        // The fewer choices lead to the mistake, the more proposals it rules out.
        for left_out in (0..shortest.defence.len()).rev() {
            let mut shorter = shortest.defence.clone();
            if left_out < shorter.len() {
                shorter.remove(left_out);
                shortest = self.refutation(ranks, &shorter)?.unwrap_or(shortest);
            }
        }
        let (mut right, mut wrong) = (0, 0);
        for (column, next) in shortest.position.safe_moves() {
            let cells = if self.keeps_goal(next)? { &mut right } else { &mut wrong };
            *cells |= shortest.position.landing(column);
        }
        self.proposer.learn(&shortest.choices, right, wrong);
        Ok(())
    }

    /// Plays `ranks` against `defence`, as far as its moves are safe, and stops at the plan's first wrong move.
    fn refutation(&mut self, ranks: &Ranks, defence: &[Column]) -> Result<Option<Refutation>, SolveError> {
        let (mut position, mut defended, mut choices) = (self.task.start, 0, Vec::new());
        loop {
            let open = position.safe_cells();
            if position.to_move() != self.task.side {
                let is_safe = |column: &&Column| position.landing(**column) & open != 0;
                let Some(&column) = defence.get(defended).filter(is_safe) else { return Ok(None) };
                (position, defended) = (position.play_unchecked(column), defended + 1);
                continue;
            }
            let Some(column) = ranks.first_of(open) else { return Ok(None) };
            let (taken, next) = (position.landing(column), position.play_unchecked(column));
            if taken != open && !self.keeps_goal(next)? {
                return Ok(Some(Refutation { defence: defence[..defended].to_vec(), choices, position }));
            }
            choices.push(Choice { open, taken });
            position = next;
        }
    }

    /// Whether the exact solver can still reach the goal after the plan's move to `next`.
    fn keeps_goal(&mut self, next: Position) -> Result<bool, SolveError> {
        if let Some(&keeps) = self.judged.get(&next.key()) {
            return Ok(keeps);
        }
        let least = if self.task.goal == Goal::Win { Score(1) } else { Score::DRAW };
        let keeps = self.search.move_reaches(next, least)?;
        if self.judged.len() == MOST_JUDGED {
            self.judged.clear();
        }
        self.judged.insert(next.key(), keeps);
        Ok(keeps)
    }
}
