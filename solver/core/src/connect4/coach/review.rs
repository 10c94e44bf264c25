//! Every move of a game, graded against perfect play.

use std::collections::BTreeMap;

use super::assessment::{Assessment, ReviewedMove};
use super::explain::Account;
use super::oversight::Oversight;
use crate::Player;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Column, Moves, Numbering, Position, Score};
use crate::connect4::solver::{Growth, Part, Search, SolveError, is_guessed};
use crate::grade::{Accuracy, Grade};

/// The guesses for a whole game then take about a second.
const GROWTH_PER_MOVE: Growth = Growth { visits: 5000, tries_proofs: true };

/// A game with its moves graded. It serializes as the JSON that docs/reference/play.md describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The whole game.
    pub game: Moves,
    /// The moves under review, in order.
    pub moves: Vec<ReviewedMove>,
    /// Why each mistake and blunder is one, by its ply. Empty until [`Search::explain_mistakes`] fills it.
    pub lessons: BTreeMap<usize, Account>,
    /// The same for the oversights that left the outcome as it was.
    pub(in crate::connect4) oversight_lessons: BTreeMap<usize, Account>,
}

impl Search<'_> {
    /// Grades every move of `game`. If the limits are reached, the moves not graded by then are marked so.
    ///
    /// ```
    /// use fourfold::{Limits, Player};
    /// use fourfold::connect4::sized::{Book, Grade, Solver};
    ///
    /// let solver = Solver::builder().books([Book::from_static(fourfold_tables::CONNECT4)?]).build()?;
    /// let review = solver.search(Limits::none()).review(&"4455673".parse()?)?;
    /// assert_eq!(review.moves[0].grade(), Some(Grade::Best));
    /// assert_eq!(review.accuracy(Player::Second).moves(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&mut self, game: &Moves) -> Result<Review, BookError> {
        self.review_after(game, 0)
    }

    /// As [`review`](Self::review), leaving out the first `skipped` moves.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::{Grade, Solver};
    ///
    /// let solver = Solver::builder().build()?;
    /// let game = "554665544224426233".parse()?;
    /// let review = solver.search(Limits::none()).review_after(&game, 17)?;
    /// assert_eq!(review.moves[0].grade(), Some(Grade::Mistake));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review_after(&mut self, game: &Moves, skipped: usize) -> Result<Review, BookError> {
        let ungraded = |(index, &column): (usize, &Column)| {
            let position = game.prefix(index).position();
            let (player, oversight) = (position.to_move(), Oversight::of(position, column));
            ReviewedMove { ply: index + 1, player, column, assessment: None, oversight, guess: None }
        };
        let mut moves: Vec<_> = game.columns().iter().enumerate().skip(skipped).map(ungraded).collect();
        if is_guessed(game.rules()) {
            self.within_part(Part::OneIn(2), |search| search.assess_all(game, &mut moves))?;
            self.guess_at_the_rest(game, &mut moves)?;
        }
        self.assess_all(game, &mut moves)?;
        // Only now, so that a limit leaves as many grades as it can.
        for ReviewedMove { ply, assessment, .. } in moves.iter_mut().rev() {
            if let Some(found) = assessment.as_mut().filter(|found| !found.is_critical) {
                found.is_critical = match self.is_critical(game.prefix(*ply - 1).position(), found.best_score)
                {
                    Err(SolveError::Book(damage)) => return Err(damage),
                    known => known.unwrap_or_default(),
                };
            }
        }
        Ok(Review::new(*game, moves))
    }

    /// Assesses as many of the `moves` of `game` as the limits allow.
    fn assess_all(&mut self, game: &Moves, moves: &mut [ReviewedMove]) -> Result<(), BookError> {
        let mut score_after = None;
        // Backwards: late positions are the quickest, and each gives a floor for the one before it.
        for reviewed in moves.iter_mut().rev() {
            if reviewed.assessment.is_none() {
                match self.assess(game.prefix(reviewed.ply - 1).position(), reviewed.column, score_after) {
                    Ok(assessment) => (reviewed.assessment, reviewed.guess) = (Some(assessment), None),
                    Err(SolveError::Book(damage)) => return Err(damage),
                    Err(_) => {}
                }
            }
            score_after = reviewed.assessment.as_ref().map(|assessment| assessment.best_score);
        }
        Ok(())
    }

    /// Gives each of the `moves` of `game` that has no assessment a guess, unless there is no time at all.
    fn guess_at_the_rest(&mut self, game: &Moves, moves: &mut [ReviewedMove]) -> Result<(), BookError> {
        if self.limits().reached() {
            return Ok(());
        }
        let mut rest: Vec<_> = moves.iter_mut().filter(|reviewed| reviewed.assessment.is_none()).collect();
        while let Some(reviewed) = rest.pop() {
            let (position, part) =
                (game.prefix(reviewed.ply - 1).position(), Part::OneIn(rest.len() as u32 + 1));
            reviewed.guess = self.within_part(part, |search| search.guess(position, GROWTH_PER_MOVE))?;
        }
        Ok(())
    }

    /// Gives `review` the [lesson](Review::lesson) of each fault. That takes several times as long as the
    /// grades.
    pub fn explain_mistakes(&mut self, review: Review) -> Result<Review, BookError> {
        let (mut lessons, mut oversight_lessons) = (BTreeMap::new(), BTreeMap::new());
        // Late ones are the quickest.
        for fault in review.faults().rev() {
            let of_its_kind = if fault.is_mistake() { &mut lessons } else { &mut oversight_lessons };
            of_its_kind.extend(self.explain_reviewed(&review, fault.ply)?.map(|lesson| (fault.ply, lesson)));
        }
        Ok(Review { lessons, oversight_lessons, ..review })
    }

    /// Why the move with the number `ply` is right or wrong. `None` unless `review` has a grade for it.
    pub fn explain_reviewed(&mut self, review: &Review, ply: usize) -> Result<Option<Account>, BookError> {
        let reviewed = review.moves.iter().find(|reviewed| reviewed.ply == ply);
        let Some(ReviewedMove { column, assessment: Some(found), .. }) = reviewed else { return Ok(None) };
        let position = review.game.prefix(ply - 1).position();
        self.explain_move(position, (*column, found.score), (&found.best, found.best_score)).map(Some)
    }

    fn assess(
        &mut self,
        position: Position,
        played: Column,
        score_after: Option<Score>,
    ) -> Result<Assessment, SolveError> {
        let score = -score_after.map_or_else(|| self.score(position.play_unchecked(played)), Ok)?;
        let best_score = self.score_from(position, score)?;
        let mut best = Vec::new();
        for (column, next) in position.children() {
            let is_best =
                if column == played { score == best_score } else { self.move_reaches(next, best_score)? };
            if is_best {
                best.push(column);
            }
        }
        let grade = Grade::of(score, best_score);
        Ok(Assessment { score, best_score, best, grade, is_critical: !grade.keeps_outcome() })
    }

    /// The one move `played` in `position`, as an [`Accuracy`] to add to others; `None` if it is not legal.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::{Column, Solver};
    ///
    /// let (solver, position) = (Solver::builder().build()?, "55466554422442623".parse()?);
    /// let graded = solver.search(Limits::none()).grade(position, Column::ALL[1])?;
    /// assert_eq!(graded.map(|one| (one.best_share(), one.critical())), Some((Some(1.0), 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&mut self, position: Position, played: Column) -> Result<Option<Accuracy>, SolveError> {
        let Ok(next) = position.try_play(played) else { return Ok(None) };
        let (score, mut accuracy) = (-self.score(next)?, Accuracy::default());
        let best = self.score_from(position, score)?;
        let grade = Grade::of(score, best);
        accuracy.add_move(grade, !grade.keeps_outcome() || self.is_critical(position, best)?);
        Ok(Some(accuracy))
    }

    /// Whether a column of `position`, which is worth `best`, has a worse outcome.
    pub(crate) fn is_critical(&mut self, position: Position, best: Score) -> Result<bool, SolveError> {
        if best < Score::DRAW {
            return Ok(false);
        }
        // The edges are the likeliest to be wrong.
        for next in position.size().centre_first().rev().flat_map(|column| position.try_play(column)) {
            if !self.move_reaches(next, best.min(Score(1)))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Review {
    pub(in crate::connect4) fn new(game: Moves, moves: Vec<ReviewedMove>) -> Self {
        Self { game, moves, lessons: BTreeMap::new(), oversight_lessons: BTreeMap::new() }
    }

    /// Whether every move under review has its grade.
    pub fn is_exact(&self) -> bool {
        self.moves.iter().all(|reviewed| reviewed.assessment.is_some())
    }

    /// Whether it [is exact](Self::is_exact), and each fault has its whole [lesson](Self::lesson).
    pub fn is_explained(&self) -> bool {
        let is_taught = |fault: &ReviewedMove| self.lesson(fault.ply).is_some_and(Account::is_complete);
        self.is_exact() && self.faults().all(is_taught)
    }

    /// Why the move with the number `ply` is a fault, once [`Search::explain_mistakes`] has said so.
    pub fn lesson(&self, ply: usize) -> Option<&Account> {
        self.lessons.get(&ply).or_else(|| self.oversight_lessons.get(&ply))
    }

    /// The mistakes, the blunders and the oversights.
    pub fn faults(&self) -> impl DoubleEndedIterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|reviewed| reviewed.is_fault())
    }

    /// The moves that are graded as mistakes or blunders.
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|reviewed| reviewed.is_mistake())
    }

    /// The oversights that are not among the [mistakes](Self::mistakes).
    pub fn oversights(&self) -> impl DoubleEndedIterator<Item = &ReviewedMove> {
        self.faults().filter(|fault| !fault.is_mistake())
    }

    /// The move that makes the best puzzle for `player`, or for anyone: to find a move that keeps the win or
    /// the draw there. The player's own come first, and of those the mistakes. Among equals it is the one
    /// whose point shows soonest. `None` if no move was a mistake or kept a win that could be lost.
    pub fn puzzle_move(&self, player: Option<Player>) -> Option<&ReviewedMove> {
        let rank = |reviewed: &ReviewedMove| {
            let found = reviewed.assessment.as_ref()?;
            let position = self.game.prefix(reviewed.ply - 1).position();
            let wins = [found.best_score, found.score].into_iter().filter(|&score| score != Score::DRAW);
            let plies = wins.map(|score| position.plies_left(score)).min()?;
            let is_kept_win = found.is_critical && found.best_score > Score::DRAW && plies > 1;
            let is_others = player.is_some_and(|player| player != reviewed.player);
            (reviewed.is_mistake() || is_kept_win).then_some((is_others, !reviewed.is_mistake(), plies))
        };
        let ranked = self.moves.iter().filter_map(|reviewed| Some((rank(reviewed)?, reviewed)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, reviewed)| reviewed)
    }

    /// The grades of `player`'s moves, counted.
    pub fn accuracy(&self, player: Player) -> Accuracy {
        let mut accuracy = Accuracy::default();
        let own = self.moves.iter().filter(|reviewed| reviewed.player == player);
        own.filter_map(|reviewed| reviewed.assessment.as_ref())
            .for_each(|found| accuracy.add_move(found.grade, found.is_critical));
        accuracy
    }

    /// Sentences for a loser who has no turning point: the game was lost from the start, and this move, if
    /// any, gave up the most. They call that side `the first player` or `the second player`.
    pub fn lost_from_the_start(&self, numbering: Numbering) -> Option<(String, Option<&ReviewedMove>)> {
        let loser = !self.game.position().winner()?;
        let own = self.moves.iter().filter(|reviewed| reviewed.player == loser);
        let own: Vec<_> =
            own.filter_map(|reviewed| Some((reviewed, reviewed.assessment.as_ref()?))).collect();
        let cost = |found: &Assessment| found.best_score.get() - found.score.get();
        if !self.is_exact() || own.iter().any(|(_, found)| !found.grade.keeps_outcome()) {
            return None;
        }
        let &(worst, found) = own.iter().rev().max_by_key(|(_, found)| cost(found))?;
        let lost = format!("For the {loser} player the game was lost from the start.");
        if cost(found) == 0 {
            return Some((format!("{lost} No other move would have held out longer."), None));
        }
        let before = self.game.prefix(worst.ply - 1).position();
        let [played, best] =
            [(worst.column, found.score), (found.best[0], found.best_score)].map(|(column, score)| {
                format!("column {} {}", numbering.label(column), before.column_verdict(score))
            });
        Some((format!("{lost} Move {} gave up the most: {played}, and {best}.", worst.ply), Some(worst)))
    }
}
