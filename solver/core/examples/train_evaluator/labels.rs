//! What the evaluator should say of a position: the exact answer if that is cheap, else what its tree finds.
//! Neither depends on how many nodes the exact search takes, so a change to that leaves the weights as they
//! are.

use fourfold::Outcome;
use fourfold::connect4::sized::{Bounds, PerColumn, Position, Score, Solver};
use fourfold::connect4::tuning::{self, Tally, points_of};

use crate::Result;

/// With so few cells empty, every column is solved.
const SOLVED_CELLS: usize = 24;
/// What is left of a move's merit for each point that its score falls short of the best, up to three.
const MERIT_PER_POINT: f32 = 0.3;
/// How steeply the merit of a move that is not solved falls with its share of the points.
const STEEPNESS: f32 = 6.0;

#[derive(Clone)]
pub(crate) struct Example {
    pub position: Position,
    /// For the side to move, from 0 to 1.
    pub points: f32,
    pub is_proven: bool,
    /// The chance that each column is the best; `None` for one that is full.
    pub choice: PerColumn<Option<f32>>,
}

impl Example {
    /// If the game is not solved from `position`, it gets a tree of so many `visits`.
    pub(crate) fn of(solver: &Solver, position: Position, visits: u32) -> Result<Self> {
        if position.empty_cells() <= SOLVED_CELLS {
            return Ok(Self::from_scores(position, solver.column_scores(position)?));
        }
        let (bounds, tallies) = tuning::explore(solver, position, visits)?;
        let outcomes = || bounds.iter().flatten().map(|bounds| bounds.outcome());
        if outcomes().any(|outcome| outcome == Some(Outcome::Win))
            || outcomes().all(|outcome| outcome.is_some())
        {
            // A win counts as late as it may be, and so does a loss.
            let latest = |Bounds { low, high }| if high < Score::DRAW { high } else { low };
            return Ok(Self::from_scores(position, bounds.map(|bounds| bounds.map(latest))));
        }
        Ok(Self::from_tree(position, bounds, tallies))
    }

    fn from_scores(position: Position, scores: PerColumn<Option<Score>>) -> Self {
        let best = *scores.iter().flatten().max().expect("there is a move");
        let merit = |score: Score| {
            let shortfall = (best.get() - score.get()).min(3);
            f32::from(score.outcome() == best.outcome()) * MERIT_PER_POINT.powi(shortfall.into())
        };
        let choice = normalized(scores.map(|score| score.map(merit)));
        Self { position, points: points_of(best.outcome()), is_proven: true, choice }
    }

    /// No column is proven to win, and some have no proven outcome.
    fn from_tree(position: Position, bounds: PerColumn<Option<Bounds>>, tallies: PerColumn<Tally>) -> Self {
        let is_undecided = |bounds: Bounds| bounds.outcome().is_none();
        let undecided =
            tallies.iter().zip(bounds.iter()).filter(|(_, bounds)| bounds.is_some_and(is_undecided));
        let (&favourite, _) = undecided.max_by_key(|(tally, _)| tally.visits).expect("a column is undecided");
        let merit =
            |Tally { visits, points }| visits as f32 * (STEEPNESS * (points - favourite.points)).exp();
        let (mut merits, mut points) = (bounds.map(|_| None), favourite.points);
        for (column, bounds) in bounds.iter().enumerate() {
            merits[column] = bounds.map(|bounds| match bounds.outcome() {
                None => merit(tallies[column]),
                Some(Outcome::Draw) => {
                    points = points.max(points_of(Outcome::Draw));
                    merit(Tally { points: points_of(Outcome::Draw), ..favourite })
                }
                Some(_) => 0.0,
            });
        }
        Self { position, points, is_proven: false, choice: normalized(merits) }
    }
}

fn normalized(merits: PerColumn<Option<f32>>) -> PerColumn<Option<f32>> {
    let total: f32 = merits.iter().flatten().sum();
    merits.map(|merit| Some(merit? / total))
}
