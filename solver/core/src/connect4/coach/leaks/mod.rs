//! The positions in which a player goes wrong, over many games.

mod games;
mod json;

use std::cmp::Reverse;

use self::games::Turn;
pub use self::games::{Games, GamesError};
use super::wording::{Wording, all_of, sentence};
use crate::Outcome;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Column, Moves, Position, Score};
use crate::connect4::solver::{Search, SolveError};
use crate::short_sort::ShortSort;

/// A position in which a player has given away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leak {
    /// The first game that reached it or its mirror image. The columns below are for this image.
    pub moves: Moves,
    /// How it ends for the player with best play.
    pub outcome: Outcome,
    /// How often the player was to move there.
    pub reached: usize,
    /// Each column that was played and makes the outcome worse, with how often, the most frequent first.
    pub played: Vec<(Column, usize)>,
    /// The columns that keep the outcome.
    pub right: Vec<Column>,
    /// Those of them that score most.
    pub best: Vec<Column>,
}

/// What [`Search::review_by_position`] finds. It serializes as the JSON that docs/reference/learn.md
/// describes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PositionReview {
    /// How many games there were.
    pub games: usize,
    /// In how many different positions the player was to move.
    pub positions: usize,
    /// How many of those a limit left without a verdict.
    pub unjudged: usize,
    /// The worst first: by how often they were misplayed, and then by what share of the times.
    pub leaks: Vec<Leak>,
}

impl Search<'_> {
    /// Finds the positions in which the moves of `games` made the outcome worse.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Games, Solver};
    /// use fourfold::{Limits, Player};
    ///
    /// let mut games = Games::default();
    /// games.add(&"554665544224426233".parse()?, &[Player::Second], 17)?;
    /// let review = Solver::builder().build()?.search(Limits::none()).review_by_position(&games)?;
    /// assert_eq!((review.leaks[0].reached, review.leaks[0].misplayed()), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review_by_position(&mut self, games: &Games) -> Result<PositionReview, BookError> {
        let mut turns: Vec<_> = games.turns.iter().map(|(&position, turn)| (position, turn)).collect();
        // Late positions are the quickest, so a limit leaves as many verdicts as it can.
        turns.sort_by_key(|&(position, turn)| (Reverse(position.ply()), turn.game));
        let judge = |search: &mut Search<'_>, &(position, turn): &(Position, &Turn)| match search
            .leak(games.moves(position, turn), turn)
        {
            Err(SolveError::Stopped { .. }) => Ok(None),
            judged => judged.map(Some),
        };
        let (mut judged, mut leaks) = (0, Vec::new());
        let ended = self.ask_each(&turns, judge, |verdict| {
            judged += usize::from(verdict.is_some());
            leaks.extend(verdict.flatten());
        });
        if let Err(SolveError::Book(damage)) = ended {
            return Err(damage);
        }
        leaks
            .sort_by_key(|leak: &Leak| (Reverse(leak.misplayed()), leak.reached, leak.moves.columns().len()));
        Ok(PositionReview {
            games: games.count(),
            positions: turns.len(),
            unjudged: turns.len() - judged,
            leaks,
        })
    }

    fn leak(&mut self, moves: Moves, turn: &Turn) -> Result<Option<Leak>, SolveError> {
        let position = moves.position();
        let (outcome, count) =
            (self.outcome(position)?, |column: Column| turn.counts[column.index()] as usize);
        let least = match outcome {
            Outcome::Win => Score(1),
            Outcome::Draw => Score::DRAW,
            Outcome::Loss => return Ok(None),
        };
        let mut played = Vec::new();
        for (column, next) in position.children().filter(|&(column, _)| count(column) > 0) {
            played.extend((!self.move_reaches(next, least)?).then_some((column, count(column))));
        }
        if played.is_empty() {
            return Ok(None);
        }
        played.sort_few_by_key(|&(_, times)| Reverse(times));
        let (score, mut right, mut best) = (self.score(position)?, Vec::new(), Vec::new());
        for (column, next) in position.children() {
            if self.move_reaches(next, least)? {
                right.push(column);
                best.extend(self.move_reaches(next, score)?.then_some(column));
            }
        }
        let reached = position.legal_columns().map(count).sum();
        Ok(Some(Leak { moves, outcome, reached, played, right, best }))
    }
}

impl Leak {
    /// How often the player made the outcome worse there.
    pub fn misplayed(&self) -> usize {
        self.played.iter().map(|&(_, times)| times).sum()
    }

    /// How often it was reached and misplayed, what was played, and what is right.
    pub fn text(&self, wording: Wording<'_>) -> Vec<String> {
        let played = self.played.iter().map(|&(column, count)| {
            let how_often = if self.played.len() > 1 { format!(" {}", times(count)) } else { String::new() };
            format!("{}{how_often}", wording.column(column))
        });
        let (mover, _) = wording.names(self.moves.position().to_move());
        let keeps = if self.outcome == Outcome::Win { "wins" } else { "holds the draw" };
        let soonest =
            (self.best != self.right).then(|| format!(", and {} soonest", wording.columns(&self.best)));
        let text = [
            format!("reached {}, and misplayed {}", times(self.reached), times(self.misplayed())),
            format!("{mover} gave away the {} with {}", self.outcome, all_of(played)),
            format!("{} {keeps}{}", wording.columns(&self.right), soonest.unwrap_or_default()),
        ];
        text.iter().map(|each| sentence(each)).collect()
    }
}

impl PositionReview {
    /// A sentence on how many games, positions and leaks there are.
    pub fn summary(&self) -> String {
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (games, positions) =
            (count(self.games, "game"), count(self.positions - self.unjudged, "position"));
        match self.leaks.len() {
            _ if self.games == 0 => "There is no game to review.".to_owned(),
            0 => format!("In {games}, no win or draw was given away in any of the {positions} judged."),
            leaks => format!("In {games}, a win or a draw was given away in {leaks} of {positions}."),
        }
    }
}

fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}
