//! Perfect Connect Four, from as few searches as will do.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::connect4::{Accuracy, BookError, Column, Grade, Position, Score, Search, SolveError, Solver};
use crate::play::{Dice, Effort, EngineError, Game, History, Oracle};
use crate::{Limits, Outcome, sys};

/// About 9 MiB.
const MAX_REMEMBERED: usize = 400_000;

/// Perfect play from a [`Solver`]. It remembers the scores it finds, and clones share what it remembers.
#[derive(Clone, Debug)]
pub struct Connect4Oracle<'a> {
    solver: &'a Solver,
    single_threaded: bool,
    /// By canonical key. The solver's table holds only bounds, and soon overwrites them.
    scores: Arc<Mutex<FxHashMap<u64, Score>>>,
}

impl<'a> Connect4Oracle<'a> {
    /// Searches on all the solver's threads.
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, single_threaded: false, scores: Arc::default() }
    }

    /// Stays on the calling thread, for callers that run a game on each core themselves.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { single_threaded: true, ..self }
    }

    /// How well the first and the second player chose in `game`, leaving out its first `skipped` moves.
    /// Quicker than a [review](Search::review), because it does not look for the better moves.
    pub fn accuracy(
        &self,
        game: &History<Position>,
        skipped: usize,
        limits: &Limits,
    ) -> Result<[Accuracy; 2], EngineError> {
        let mut search = self.search(limits);
        let mut accuracy = [Accuracy::default(); 2];
        if game.moves().len() <= skipped {
            return Ok(accuracy);
        }
        // Backwards, because a position is worth at least the move that was played in it.
        let mut played = -self.score(&mut search, game.position(), Score::MIN)?;
        for &position in game.positions().iter().skip(skipped).rev().skip(1) {
            let best = self.score(&mut search, position, played)?;
            accuracy[position.to_move() as usize].add(Grade::of(played, best));
            played = -best;
        }
        Ok(accuracy)
    }

    fn search(&self, limits: &Limits) -> Search<'a> {
        let search = self.solver.search(limits.clone());
        if self.single_threaded { search.single_threaded() } else { search }
    }

    fn scores(&self) -> MutexGuard<'_, FxHashMap<u64, Score>> {
        sys::lock(&self.scores)
    }

    fn recall(&self, position: Position) -> Option<Score> {
        self.scores().get(&position.canonical_key()).copied()
    }

    fn remember(&self, position: Position, score: Score) {
        let mut scores = self.scores();
        if scores.len() >= MAX_REMEMBERED {
            scores.clear();
        }
        scores.insert(position.canonical_key(), score);
    }

    fn score(&self, search: &mut Search, position: Position, floor: Score) -> Result<Score, SolveError> {
        let score = self.recall(position).map_or_else(|| search.score_from(position, floor), Ok)?;
        self.remember(position, score);
        Ok(score)
    }

    /// Whether the move that led to `next` keeps `score`, which is the best there was.
    fn is_best(&self, search: &mut Search, next: Position, score: Score) -> Result<bool, SolveError> {
        let best = self.recall(next).map_or_else(|| search.move_reaches(next, score), |s| Ok(-s == score))?;
        if best {
            self.remember(next, -score);
        }
        Ok(best)
    }

    /// The first `wanted` of `moves` that keep `score`. At least one of them does.
    fn best_of(
        &self,
        search: &mut Search,
        moves: &[(Column, Position)],
        score: Score,
        wanted: usize,
    ) -> Result<Vec<(Column, Position)>, SolveError> {
        let mut best = Vec::new();
        for (index, &(column, next)) in moves.iter().enumerate() {
            if best.is_empty() && index + 1 == moves.len() {
                self.remember(next, -score);
            }
            if best.len() < wanted && self.is_best(search, next, score)? {
                best.push((column, next));
            }
        }
        Ok(best)
    }
}

impl Oracle for Connect4Oracle<'_> {
    type Game = Position;

    fn best_move(
        &mut self,
        game: &History<Position>,
        _: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<Column, EngineError> {
        let position = game.position();
        let mut moves: Vec<_> = position.children().collect();
        dice.shuffle(&mut moves);
        let is_safe = |next: &Position| next.wins().next().is_none();
        if moves.iter().any(|(_, next)| is_safe(next)) {
            moves.retain(|(_, next)| is_safe(next));
        }
        if let [(forced, _)] = moves[..] {
            return Ok(forced);
        }

        // The last move cannot have been worth more than the position it was played in.
        let before = game.positions().iter().rev().nth(1).and_then(|&before| self.recall(before));
        let mut search = self.search(limits);
        let score = self.score(&mut search, position, before.map_or(Score::MIN, |score| -score))?;
        let wanted = if score.outcome() == Outcome::Win { 1 } else { moves.len() };
        let best = self.best_of(&mut search, &moves, score, wanted)?;
        match best[..] {
            [] => Err(SolveError::Book(BookError::contradiction(self.solver.books())).into()),
            [(only, _)] => Ok(only),
            [(first, _), ..] => match trickiest(&mut search, &best, score) {
                // Out of time for subtlety, but every one of these moves is perfect.
                Err(SolveError::Stopped { .. }) => Ok(first),
                trickiest => Ok(trickiest?),
            },
        }
    }
}

/// The first of `moves` after which the most replies throw away the other side's win or draw.
fn trickiest(search: &mut Search, moves: &[(Column, Position)], score: Score) -> Result<Column, SolveError> {
    let better_outcome = Score(i8::from(score == Score::DRAW));
    let mut trickiest = (moves[0].0, 0);
    for &(column, next) in moves {
        // An upper bound, until every reply has been looked at.
        let mut wrong_replies = next.legal_columns().count();
        for (_, reply) in next.children() {
            if wrong_replies > trickiest.1 && !search.at_least(reply, better_outcome)? {
                wrong_replies -= 1;
            }
        }
        if wrong_replies > trickiest.1 {
            trickiest = (column, wrong_replies);
        }
    }
    Ok(trickiest.0)
}

impl From<SolveError> for EngineError {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::GameOver => Self::GameOver,
            SolveError::Stopped { .. } => Self::Stopped,
            SolveError::Book(damage) => Self::Failed(damage.into()),
        }
    }
}
