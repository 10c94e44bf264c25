//! Perfect Connect Four, from as few searches as will do.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::level::{HABITS, columns_by_liking, keep_best_in_sight};
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Column, Position, Rules, Score};
use crate::connect4::solver::{Search, SolveError, Solver};
use crate::grade::{Accuracy, Grade};
use crate::play::error::check_cancel;
use crate::play::{Dice, Effort, EngineError, Game, History, Level, Oracle};
use crate::short_sort::ShortSort;
use crate::{Limits, Outcome, sys};

const MAX_REMEMBERED: usize = 200_000;
/// A hash map has up to 16/7 slots an entry, and half as many again while it grows.
const BYTES_PER_REMEMBERED: u64 = (size_of::<(Position, Score)>() as u64 + 1) * 24 / 7;

/// Perfect play from a [`Solver`]. It remembers the scores it finds, and clones share what it remembers.
///
/// On a [large](crate::connect4::Size::is_large) board it has the time of the [`Effort`], and then
/// [guesses](Oracle::guessed). So it does on any board without an opening book, if that time [is
/// strict](Effort::is_time_strict).
#[derive(Clone, Debug)]
pub struct SizedOracle<'a> {
    solver: &'a Solver,
    single_threaded: bool,
    guessed: bool,
    most_remembered: usize,
    /// By the lesser of two mirror images. The solver's table holds only bounds, and soon overwrites them.
    scores: Arc<Mutex<FxHashMap<Position, Score>>>,
}

impl<'a> SizedOracle<'a> {
    /// Searches on all the solver's threads.
    pub fn new(solver: &'a Solver) -> Self {
        Self {
            solver,
            single_threaded: false,
            guessed: false,
            most_remembered: MAX_REMEMBERED,
            scores: Arc::default(),
        }
    }

    /// Stays on the calling thread, for callers that run a game on each core themselves.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { single_threaded: true, ..self }
    }

    /// Keeps the scores that it remembers within `bytes`. They never take more than 25 MiB.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { most_remembered: (bytes / BYTES_PER_REMEMBERED).min(MAX_REMEMBERED as u64) as usize, ..self }
    }

    /// How many threads it may use.
    pub(super) fn threads(&self) -> usize {
        if self.single_threaded { 1 } else { self.solver.threads() }
    }

    /// The time after which it guesses in a game with these `rules`, if there is one.
    pub(super) fn move_time(&self, rules: Rules, effort: Effort) -> Option<Duration> {
        let holds =
            rules.size().is_large() || (effort.is_time_strict && !self.solver.has_opening_book(rules));
        holds.then_some(effort.time)
    }

    /// How well the first and the second player chose in `game`, leaving out its first `skipped` moves.
    /// Quicker than a [review](Search::review), because it does not look for the better moves.
    ///
    /// On a large board, only the last moves are counted if `limits` end the search before the first.
    pub fn accuracy(
        &self,
        game: &History<Position>,
        skipped: usize,
        limits: &Limits,
    ) -> Result<[Accuracy; 2], EngineError> {
        self.accuracy_within(game, skipped, limits, game.position().size().is_large())
    }

    /// As [`accuracy`](Self::accuracy), but where the time of `effort` holds for a move, the whole game gets
    /// that time too, and only the last moves may be counted.
    pub fn accuracy_with_effort(
        &self,
        game: &History<Position>,
        skipped: usize,
        effort: Effort,
        limits: &Limits,
    ) -> Result<[Accuracy; 2], EngineError> {
        match self.move_time(game.position().rules(), effort) {
            Some(time) => self.accuracy_within(game, skipped, &limits.clone().with_time(time), true),
            None => self.accuracy(game, skipped, limits),
        }
    }

    fn accuracy_within(
        &self,
        game: &History<Position>,
        skipped: usize,
        limits: &Limits,
        may_be_partial: bool,
    ) -> Result<[Accuracy; 2], EngineError> {
        let (mut accuracy, mut graded) = ([Accuracy::default(); 2], Vec::new());
        let mut ended = self.grade(game, skipped, limits, &mut graded);
        // Only now, so that a limit leaves as many grades as it can.
        for (position, grade, best) in graded {
            let is_critical = if grade.keeps_outcome() {
                self.search(limits).is_critical(position, best)
            } else {
                Ok(true)
            };
            accuracy[position.to_move() as usize].add_move(grade, matches!(is_critical, Ok(true)));
            ended = ended.and(is_critical.map(drop));
        }
        match ended {
            Err(SolveError::Stopped { .. }) if may_be_partial && !limits.is_cancelled() => Ok(accuracy),
            graded => Ok(graded.map(|()| accuracy)?),
        }
    }

    /// Adds each position with the grade of its move, and its score.
    fn grade(
        &self,
        game: &History<Position>,
        skipped: usize,
        limits: &Limits,
        graded: &mut Vec<(Position, Grade, Score)>,
    ) -> Result<(), SolveError> {
        if game.moves().len() <= skipped {
            return Ok(());
        }
        let mut search = self.search(limits);
        let end = game.position();
        // Backwards, because a position is worth at least the move that was played in it.
        let mut played = -self.score(&mut search, end, -end.rules().max_score())?;
        for &position in game.positions().iter().skip(skipped).rev().skip(1) {
            let best = self.score(&mut search, position, played)?;
            graded.push((position, Grade::of(played, best), best));
            played = -best;
        }
        Ok(())
    }

    fn search(&self, limits: &Limits) -> Search<'a> {
        let search = self.solver.search(limits.clone());
        if self.single_threaded { search.single_threaded() } else { search }
    }

    fn scores(&self) -> MutexGuard<'_, FxHashMap<Position, Score>> {
        sys::lock(&self.scores)
    }

    fn recall(&self, position: Position) -> Option<Score> {
        self.scores().get(&canonical(position)).copied()
    }

    fn remember(&self, position: Position, score: Score) {
        let mut scores = self.scores();
        if scores.len() >= self.most_remembered {
            scores.clear();
        }
        scores.insert(canonical(position), score);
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

impl Oracle for SizedOracle<'_> {
    type Game = Position;

    fn best_move(
        &mut self,
        game: &History<Position>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<Column, EngineError> {
        self.guessed = false;
        let Some(time) = self.move_time(game.position().rules(), effort) else {
            return self.perfect_move(game, limits, dice);
        };
        let in_time = limits.clone().with_time(time);
        // One best move takes less search than all of them, and a stopped search for it has a guess.
        let chosen = match self.search(&in_time).best_move_or_any_guess(game.position(), dice) {
            Err(SolveError::Stopped { best_guess: Some(guess), .. }) => {
                self.guessed = true;
                guess
            }
            best => match (best?, self.perfect_move(game, &in_time, dice)) {
                (best, Err(EngineError::Stopped)) => best,
                (_, varied) => varied?,
            },
        };
        check_cancel(limits).map(|()| chosen)
    }

    fn level_move(
        &mut self,
        level: Level,
        game: &History<Position>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<Column, EngineError> {
        let position = game.position();
        let in_time = limits.within(self.move_time(position.rules(), effort));
        // Its own time only shortens its sight.
        let is_out_of_time =
            |error: &SolveError| matches!(error, SolveError::Stopped { .. }) && !limits.reached();
        self.guessed = false;
        if let Some(habits) = level.habits(&HABITS) {
            let mut search = self.search(&in_time);
            let mut columns = columns_by_liking(level, position, &mut search, dice)?;
            return match keep_best_in_sight(&mut search, position, habits.sight_now(dice), &mut columns) {
                Err(error) if !is_out_of_time(&error) => Err(error.into()),
                _ => habits.pick(&columns, dice),
            };
        }
        let best = self.best_move(game, effort, limits, dice)?;
        match self.search(&in_time).hardest_columns(position) {
            Err(error) if self.guessed || is_out_of_time(&error) => Ok(best),
            hardest => Ok(dice.pick(&hardest?).map_or(best, |hardest| hardest.column)),
        }
    }

    fn guessed(&self) -> bool {
        self.guessed
    }
}

fn canonical(position: Position) -> Position {
    std::cmp::min_by_key(position, position.mirrored(), |image| image.key())
}

impl SizedOracle<'_> {
    fn perfect_move(
        &self,
        game: &History<Position>,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<Column, EngineError> {
        let position = game.position();
        let mut moves: Vec<_> = position.children().collect();
        dice.shuffle(&mut moves);
        let is_safe = |next: &Position| next.wins().next().is_none();
        if moves.iter().any(|(_, next)| is_safe(next)) {
            moves.retain(|(_, next)| is_safe(next));
        } else {
            // Among equals the first is played, and a person would block.
            moves.sort_few_by_key(|(column, _)| !position.blocks().contains(column));
        }
        if let [(forced, _)] = moves[..] {
            return Ok(forced);
        }

        // The last move cannot have been worth more than the position it was played in.
        let before = game.positions().iter().rev().nth(1).and_then(|&before| self.recall(before));
        let mut search = self.search(limits);
        let score = self.score(&mut search, position, -before.unwrap_or(position.rules().max_score()))?;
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
    let (mut trickiest, mut most_wrong) = (moves[0].0, 0);
    for &(column, next) in moves {
        // An upper bound, until every reply has been looked at.
        let mut wrong_replies = next.legal_columns().count();
        for (_, reply) in next.children() {
            if wrong_replies > most_wrong && !search.at_least(reply, better_outcome)? {
                wrong_replies -= 1;
            }
        }
        if wrong_replies > most_wrong {
            (trickiest, most_wrong) = (column, wrong_replies);
        }
    }
    Ok(trickiest)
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
