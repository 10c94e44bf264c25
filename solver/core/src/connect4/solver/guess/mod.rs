//! What to play, and how the game stands, where the limits leave no room for a proof.
//! docs/internals/guesses.md explains how.

mod choice;
mod tree;

pub use self::choice::Guess;
#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub))]
pub use self::tree::Tally;
use self::tree::Tree;
#[cfg(feature = "tuning")]
pub use self::tree::points_of;
use super::SolveError;
use super::analysis::most_promising;
use super::asking::{Part, Search};
use super::columns::{ColumnBounds, best_of};
use crate::connect4::evaluation::Evaluation;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Bounds, PerColumn, Position, Rules};
use crate::dice::Dice;

/// These take a small part of a second, and keep a tree within 12 MiB.
const FULL_GROWTH: Growth = Growth { visits: 40_000, tries_proofs: true };
const VISITS_PER_CLOCK_READ: u32 = 16;

/// How far a tree may grow.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    pub visits: u32,
    /// Whether it calls the exact search, whose success depends on what earlier searches left in the table.
    pub tries_proofs: bool,
}

/// All that is known of a position so far.
pub(super) struct Knowledge {
    pub position: Position,
    pub columns: ColumnBounds,
    /// What is proven of the position apart from its columns.
    pub own_bounds: Bounds,
    /// What a tree has seen of each column, if one has grown.
    pub tallies: Option<PerColumn<Tally>>,
}

impl Knowledge {
    pub(super) fn bounds(&self) -> Bounds {
        self.own_bounds.and(best_of(self.position, &self.columns))
    }

    pub(super) fn guess(&self) -> Option<Guess> {
        Guess::new(self.bounds(), &self.columns, &self.tallies?)
    }

    /// The same as [`stopped`](Self::stopped), but `dice` choose among guesses that look about as good.
    pub(super) fn stopped_with_any_guess(&self, dice: &mut Dice) -> SolveError {
        let near = self.tallies.map(|tallies| choice::near_equals(self.bounds(), &self.columns, &tallies));
        match near.and_then(|near| dice.pick(&near)) {
            Some(guess) => SolveError::Stopped { bounds: self.bounds(), best_guess: Some(guess) },
            None => self.stopped(),
        }
    }

    /// The error for a question about the moves that the limits have stopped.
    pub(super) fn stopped(&self) -> SolveError {
        SolveError::Stopped { bounds: self.bounds(), best_guess: most_promising(&self.columns, self.guess()) }
    }
}

/// The standard board has a book, and where that is missing, its bounds soon tell the columns apart.
pub(crate) fn is_guessed(rules: Rules) -> bool {
    rules != Rules::STANDARD
}

impl Search<'_> {
    /// Lets `prove` add to what is `known` until it has its answer. If the limits stop it first, what is
    /// known includes a guess, in a game that has those.
    ///
    /// The proof gets half of the limits, so a position that is soon solved costs no more than that. Then the
    /// tree grows, and the proof goes on with whatever is left.
    pub(super) fn prove_or_guess<T>(
        &mut self,
        known: &mut Knowledge,
        prove: impl Fn(&mut Self, &mut Knowledge) -> Option<T>,
    ) -> Result<Option<T>, BookError> {
        if is_guessed(known.position.rules())
            && let Some(answer) = self.within_part(Part::OneIn(2), |search| prove(search, known))
        {
            return Ok(Some(answer));
        }
        self.explore_if_guessed(known)?;
        Ok(prove(self, known))
    }

    pub(super) fn explore_if_guessed(&mut self, known: &mut Knowledge) -> Result<(), BookError> {
        if is_guessed(known.position.rules()) { self.explore(known, FULL_GROWTH) } else { Ok(()) }
    }

    /// What the evaluator alone makes of a game that is not over.
    pub(crate) fn evaluate(&self, position: Position) -> Evaluation {
        self.solver.dispatcher.evaluate(position)
    }

    /// A guess from a tree alone. `None` once the game is over.
    pub(crate) fn guess(&mut self, position: Position, growth: Growth) -> Result<Option<Guess>, BookError> {
        let mut known = self.knowledge(position)?;
        self.explore(&mut known, growth)?;
        Ok(known.guess())
    }

    /// Grows a tree until the limits are reached, but visits each column in any case. What it sees and proves
    /// is added to what is `known`.
    pub(super) fn explore(&mut self, known: &mut Knowledge, growth: Growth) -> Result<(), BookError> {
        let mut tree = Tree::new(self, known.position, &known.columns, growth.tries_proofs);
        let mut is_spent = self.limits.reached();
        while !is_spent && tree.visits() < growth.visits && tree.grow(self)? {
            if tree.visits().is_multiple_of(VISITS_PER_CLOCK_READ) {
                self.count_nodes(VISITS_PER_CLOCK_READ.into());
                is_spent = self.limits.reached();
            }
        }
        tree.visit_unseen_moves(self)?;
        known.tallies = Some(tree.report(&mut known.columns));
        Ok(())
    }
}
