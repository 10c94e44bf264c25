//! From what is proven and what a tree has seen, to a move and its estimates.

use super::tree::{Tally, within};
use crate::connect4::rules::{Bounds, Column, PerColumn, Score};
use crate::connect4::solver::columns::ColumnBounds;

/// A column looks about as good as the guess if its mean points are at most so much lower,
const NEAR_POINTS: f32 = 0.02;
/// and it has had a visit for every so many of the guess's, so that its mean is no accident.
const VISITS_PER_NEAR_VISIT: u32 = 32;

/// How a position looks where its score is not proven. It is an opinion, and may be wrong.
///
/// An **estimate** is the share of the points that the side to move can expect between strong players, in
/// percent. It is 100 for a proven win, 50 for a proven draw and 0 for a proven loss, and otherwise from 1 to
/// 99.
///
/// ```
/// use fourfold::Limits;
/// use fourfold::connect4::sized::{Moves, Numbering, Solver};
///
/// let moves = Moves::parse("55", "9x7".parse()?, Numbering::FromOne)?;
/// let analysis = Solver::builder().build()?.search(Limits::none().with_nodes(2000)).analyze(&moves)?;
/// let guess = analysis.guess.unwrap();
/// assert_eq!(guess.column_estimates[guess.column.index()], Some(guess.estimate));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// The most promising column. No other is proven to be better.
    pub column: Column,
    /// The estimate of the position.
    pub estimate: u8,
    /// The estimate of playing each column; `None` where it cannot be played.
    pub column_estimates: PerColumn<Option<u8>>,
}

/// A column that may be best.
#[derive(Clone, Copy)]
struct Contender {
    column: Column,
    bounds: Bounds,
    tally: Tally,
}

impl Guess {
    /// For a position with these `bounds`, which may say more than its `columns` do. `None` if there is no
    /// move.
    pub(in crate::connect4::solver) fn new(
        bounds: Bounds,
        columns: &ColumnBounds,
        tallies: &PerColumn<Tally>,
    ) -> Option<Self> {
        let chosen = choose(bounds, columns, tallies)?;
        let points = within(chosen.bounds, chosen.tally.points);
        let mut column_estimates = columns.map(|_| None);
        for (index, bounds) in columns.iter().enumerate() {
            // A column that was seldom visited may have been lucky, and is not to look better than the
            // choice.
            column_estimates[index] = bounds.map(|bounds| percent(bounds, tallies[index].points.min(points)));
        }
        Some(Self { column: chosen.column, estimate: percent(bounds, points), column_estimates })
    }
}

/// The columns that no other is proven to beat. The last of equals is taken, so the centre comes last.
fn contenders(
    position: Bounds,
    columns: &ColumnBounds,
    tallies: &PerColumn<Tally>,
) -> impl Iterator<Item = Contender> + Clone {
    let assured = columns.iter().flatten().map(|bounds| bounds.low).max().unwrap_or(position.low);
    columns.size().centre_first().rev().filter_map(move |column| {
        let bounds = columns[column.index()]?;
        let is_needless = bounds.high <= assured && bounds.low < assured;
        let contender = Contender { column, bounds, tally: tallies[column.index()] };
        (bounds.high >= position.low && !is_needless).then_some(contender)
    })
}

/// The column of the guess, and the others that look about as good. An engine that always played the first
/// could be beaten by the same game every time.
pub(super) fn near_equals(
    position: Bounds,
    columns: &ColumnBounds,
    tallies: &PerColumn<Tally>,
) -> Vec<Column> {
    let Some(chosen) = choose(position, columns, tallies) else { return Vec::new() };
    let outcomes = |each: &Contender| [each.bounds.low, each.bounds.high].map(Score::outcome);
    let is_near = |each: &Contender| {
        chosen.bounds.outcome().is_none()
            && outcomes(each) == outcomes(&chosen)
            && each.tally.points >= chosen.tally.points - NEAR_POINTS
            && each.tally.visits >= chosen.tally.visits / VISITS_PER_NEAR_VISIT
    };
    let near =
        contenders(position, columns, tallies).filter(|each| each.column == chosen.column || is_near(each));
    near.map(|each| each.column).collect()
}

/// The column with the surest proof, unless the tree's favourite among the undecided ones looks better.
fn choose(position: Bounds, columns: &ColumnBounds, tallies: &PerColumn<Tally>) -> Option<Contender> {
    let contenders = contenders(position, columns, tallies);
    let sure =
        contenders.clone().filter(|each| each.bounds.outcome().is_some() || each.bounds.low == Score::DRAW);
    let surest = sure.max_by_key(|&Contender { bounds: Bounds { low, high }, tally, .. }| {
        let is_proven_best = low >= position.high;
        // The floor of a loss shows only how deep its column has been searched. Its ceiling says more.
        let floor = low.max(Score(-1));
        (is_proven_best, floor, high, tally.visits)
    });
    // The number of visits is steadier than their mean.
    let favourite = contenders
        .filter(|each| each.bounds.outcome().is_none())
        .max_by(|a, b| a.tally.visits.cmp(&b.tally.visits).then(a.tally.points.total_cmp(&b.tally.points)));
    [favourite, surest].into_iter().flatten().max_by_key(|each| percent(each.bounds, each.tally.points))
}

/// The estimate of a score with these `bounds`, where the tree has seen so many `points`.
fn percent(bounds: Bounds, points: f32) -> u8 {
    let percent = (100.0 * within(bounds, points) + 0.5) as u8;
    if bounds.outcome().is_some() { percent } else { percent.clamp(1, 99) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_favourite_is_passed_over_if_the_position_is_proven_to_be_worth_more() {
        let (size, bounds) =
            ("4x4".parse().unwrap(), |low, high| Bounds { low: Score(low), high: Score(high) });
        let mut columns = PerColumn::filled(size, Some(bounds(-3, 0)));
        columns[3] = Some(bounds(-3, 1));
        let mut tallies = PerColumn::filled(size, Tally { visits: 1, points: 0.1 });
        tallies[1] = Tally { visits: 100, points: 0.5 };
        let guess = |position| {
            Guess::new(position, &columns, &tallies).map(|guess| (guess.column.index(), guess.estimate))
        };
        assert_eq!(guess(bounds(-3, 1)), Some((1, 50)));
        assert_eq!(guess(bounds(1, 1)), Some((3, 100)));
    }

    #[test]
    fn a_near_equal_is_well_visited_and_has_no_worse_proof() {
        let (size, open) = ("5x4".parse().unwrap(), Bounds { low: Score(-3), high: Score(3) });
        let mut columns = PerColumn::filled(size, Some(open));
        let mut tallies = PerColumn::filled(size, Tally { visits: 500, points: 0.39 });
        tallies[2] = Tally { visits: 1000, points: 0.4 };
        (tallies[0].visits, tallies[1].points) = (5, 0.3);
        columns[3] = Some(Bounds { high: Score::DRAW, ..open });
        let near = near_equals(open, &columns, &tallies);
        assert_eq!(near.iter().map(|column| column.index()).collect::<Vec<_>>(), [4, 2]);
    }
}
