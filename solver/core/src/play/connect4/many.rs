//! An engine's moves in many games at once.

use std::sync::OnceLock;

use super::oracle::SizedOracle;
use crate::connect4::rules::{Column, Position};
use crate::play::error::check_cancel;
use crate::play::{Effort, Engine, EngineError, History, Opponent};
use crate::{Limits, sys};

/// An engine's moves in many positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// A column for each position.
    pub columns: Vec<Column>,
    /// How many of them are [guesses](Opponent::guessed).
    pub guesses: usize,
}

impl SizedOracle<'_> {
    /// The move of `engine` in each position of `turns`, on all its threads. Each is what a new [`Opponent`]
    /// with the seed beside that position would play.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::Solver;
    /// use fourfold::play::{Effort, Engine, SizedOracle};
    ///
    /// let solver = Solver::builder().build()?;
    /// let turns = [("112233".parse()?, 1), ("12121".parse()?, 2)];
    /// let oracle = SizedOracle::new(&solver);
    /// let choices = oracle.choose_each(Engine::Greedy, Effort::default(), &turns, &Limits::none())?;
    /// assert_eq!(choices.columns.iter().map(|column| column.number()).collect::<Vec<_>>(), [4, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose_each(
        &self,
        engine: Engine,
        effort: Effort,
        turns: &[(Position, u64)],
        limits: &Limits,
    ) -> Result<Choices, EngineError> {
        // A lone position leaves the other cores to its searches.
        let oracle = if turns.len() == 1 { self.clone() } else { self.clone().single_threaded() };
        let chosen = vec![OnceLock::new(); turns.len()];
        let new_opponent = || Opponent::new(engine, oracle.clone(), 0).with_effort(effort);
        let choose = |opponent: &mut Opponent<Self>, index: usize| {
            check_cancel(limits)?;
            let (position, seed) = turns[index];
            opponent.new_game(seed);
            let column = opponent.choose(&History::new(position), limits)?;
            chosen[index].get_or_init(|| (column, opponent.guessed()));
            Ok::<(), EngineError>(())
        };
        sys::share_out((turns.len(), self.threads()), new_opponent, choose, &mut |_| ())?;
        let chosen = chosen.iter().filter_map(OnceLock::get);
        let guesses = chosen.clone().filter(|&&(_, is_guess)| is_guess).count();
        Ok(Choices { columns: chosen.map(|&(column, _)| column).collect(), guesses })
    }
}
