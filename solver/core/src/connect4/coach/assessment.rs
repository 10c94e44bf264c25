//! One move of a game, graded against perfect play.

use super::oversight::Oversight;
use crate::connect4::rules::{Column, Numbering, Score, either};
use crate::connect4::solver::Guess;
use crate::grade::Grade;
use crate::{Outcome, Player};

/// An estimate has to be so much higher than that of the move played for its column to be suggested.
const TELLING_LEAD: u8 = 10;

/// One move of a review.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number in the game, from 1.
    pub ply: usize,
    /// Who played it.
    pub player: Player,
    /// Where.
    pub column: Column,
    /// What it was worth; `None` if a limit ended the search first.
    pub assessment: Option<Assessment>,
    /// The win in one or two moves that it missed or allowed, whatever its grade.
    pub oversight: Option<Oversight>,
    /// How the position before it looks, if it has no assessment. The standard game has none.
    pub guess: Option<Guess>,
}

/// A move beside the best ones. Scores are exact, and for the side that played it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// The score of the column played.
    pub score: Score,
    /// The score of the best columns.
    pub best_score: Score,
    /// The best columns, from left to right.
    pub best: Vec<Column>,
    /// How the two scores compare.
    pub grade: Grade,
    /// Whether any column is proven to make the outcome worse. A limit may end that search too.
    pub is_critical: bool,
}

impl ReviewedMove {
    /// Its grade, if it has one.
    pub fn grade(&self) -> Option<Grade> {
        self.assessment.as_ref().map(|assessment| assessment.grade)
    }

    /// The score after it for the first player, whoever played it: what a chart of the game shows.
    pub fn score_for_first(&self) -> Option<Score> {
        let score = self.assessment.as_ref()?.score;
        Some(if self.player == Player::First { score } else { -score })
    }

    /// Its [estimate](Guess) for the side that played it, if it has one in place of a grade.
    pub fn estimate(&self) -> Option<u8> {
        self.guess?.column_estimates[self.column.index()]
    }

    /// The guess, if its column looks clearly better than the one played.
    pub fn better_guess(&self) -> Option<Guess> {
        let estimate = self.estimate()?;
        self.guess.filter(|guess| guess.column != self.column && guess.estimate >= estimate + TELLING_LEAD)
    }

    /// Whether there is something to learn from it: it changed the outcome, or is an oversight.
    pub fn is_fault(&self) -> bool {
        self.oversight.is_some() || self.is_mistake()
    }

    pub(super) fn is_mistake(&self) -> bool {
        self.grade().is_some_and(|grade| !grade.keeps_outcome())
    }

    /// The sentence on its [turning point](Self::turning_point), or else on its oversight.
    pub fn fault(&self, numbering: Numbering) -> Option<String> {
        self.turning_point(numbering).or_else(|| {
            let (verb, moves) = match self.oversight? {
                Oversight::Missed(moves) => ("missed", moves),
                Oversight::Allowed(moves) => ("allowed", moves),
            };
            let (ply, player, column) = (self.ply, self.player, numbering.label(self.column));
            let moves = if moves == 1 { "one move" } else { "two moves" };
            Some(format!(
                "Move {ply}: the {player} player {verb} a win in {moves} by playing column {column}."
            ))
        })
    }

    /// A sentence on how it changed the outcome, if it did.
    pub fn turning_point(&self, numbering: Numbering) -> Option<String> {
        let Assessment { score, best_score, best, .. } =
            self.assessment.as_ref().filter(|assessment| !assessment.grade.keeps_outcome())?;
        let (had, left) = (best_score.outcome(), score.outcome());
        let better = either(best, numbering);
        let would = if had == Outcome::Win { "won" } else { "held the draw" };
        let (ply, player, column) = (self.ply, self.player, numbering.label(self.column));
        Some(format!(
            "Move {ply}: the {player} player turned a {had} into a {left} with column {column}; \
             column {better} would have {would}."
        ))
    }
}
