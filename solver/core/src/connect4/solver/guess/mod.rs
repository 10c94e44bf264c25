//! What to play, and how the game stands, where the limits leave no room for a proof.

mod tree;

#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub))]
pub use self::tree::Tally;
use self::tree::{Tree, within};
use super::asking::{Part, Search};
use super::columns::{ColumnBounds, best_of};
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Bounds, Column, PerColumn, Position, Rules, Score};

/// These take a small part of a second, and keep a tree within 12 MiB.
const MOST_VISITS: u32 = 40_000;
const VISITS_PER_CLOCK_READ: u32 = 16;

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
/// let (solver, moves) = (Solver::builder().build()?, Moves::parse("55", "9x7".parse()?, Numbering::FromOne)?);
/// let guess = solver.search(Limits::none().with_nodes(2000)).analyze(&moves)?.guess.unwrap();
/// assert_eq!(guess.column_estimates[guess.column.index()], Some(guess.estimate));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// The most promising column. No other is proven to be better.
    pub column: Column,
    /// The estimate of the position, which is that of this column.
    pub estimate: u8,
    /// The estimate of playing each column; `None` where it cannot be played.
    pub column_estimates: PerColumn<Option<u8>>,
}

impl Guess {
    /// From what is proven of the `columns`, and what a tree has seen of them. `None` if there is no move.
    fn new(position: Position, columns: &ColumnBounds, tallies: &PerColumn<Tally>) -> Option<Self> {
        let column = choose(position, columns, tallies)?;
        let chosen = within(columns[column.index()]?, tallies[column.index()].points);
        let mut column_estimates = columns.map(|_| None);
        for (index, bounds) in columns.iter().enumerate() {
            // A column that was seldom visited may have been lucky, and is not to look better than the choice.
            column_estimates[index] = bounds.map(|bounds| percent(bounds, tallies[index].points.min(chosen)));
        }
        Some(Self { column, estimate: column_estimates[column.index()]?, column_estimates })
    }
}

/// The column with the surest proof, unless the tree's favourite among the undecided ones looks better.
fn choose(position: Position, columns: &ColumnBounds, tallies: &PerColumn<Tally>) -> Option<Column> {
    let best = best_of(position, columns);
    // The last of equals is taken, so ties go to the centre.
    let contenders = position.size().centre_first().rev().filter_map(|column| {
        let bounds = columns[column.index()]?;
        (bounds.high > best.low || bounds.low == best.low).then_some((
            column,
            bounds,
            tallies[column.index()],
        ))
    });
    let assured =
        contenders.clone().filter(|(_, bounds, _)| bounds.outcome().is_some() || bounds.low == Score::DRAW);
    let surest = assured.max_by_key(|&(_, Bounds { low, high }, tally)| {
        (low >= best.high, low.max(Score(-1)), high, tally.visits)
    });
    // The number of visits is steadier than their mean, so it chooses among the undecided columns.
    let undecided = contenders.filter(|(_, bounds, _)| bounds.outcome().is_none());
    let favourite =
        undecided.max_by(|(.., a), (.., b)| a.visits.cmp(&b.visits).then(a.points.total_cmp(&b.points)));
    let estimate = |&(_, bounds, tally): &(Column, Bounds, Tally)| percent(bounds, tally.points);
    [favourite, surest].into_iter().flatten().max_by_key(estimate).map(|(column, ..)| column)
}

/// The estimate of a column with these `bounds`, whose visits have seen so many `points`.
fn percent(bounds: Bounds, points: f32) -> u8 {
    let percent = (100.0 * within(bounds, points) + 0.5) as u8;
    if bounds.outcome().is_some() { percent } else { percent.clamp(1, 99) }
}

/// The standard board has a book, and where that is missing, its bounds soon tell the columns apart.
pub(crate) fn is_guessed(rules: Rules) -> bool {
    rules != Rules::STANDARD
}

impl Search<'_> {
    /// Lets `prove` narrow the `columns` until it has its answer. If the limits stop it first, the error is a
    /// guess, on a board that has those.
    ///
    /// The proof gets half of the limits, so a position that is soon solved costs no more than that. Then the
    /// guess is made, and the proof goes on with whatever is left.
    pub(super) fn prove_or_guess<T>(
        &mut self,
        position: Position,
        columns: &mut ColumnBounds,
        mut prove: impl FnMut(&mut Self, &mut ColumnBounds) -> Option<T>,
    ) -> Result<Result<T, Option<Guess>>, BookError> {
        if !is_guessed(position.rules()) {
            return Ok(prove(self, columns).ok_or(None));
        }
        if let Some(answer) = self.within_part(Part::OneIn(2), |search| prove(search, columns)) {
            return Ok(Ok(answer));
        }
        let tallies = self.explore(position, columns, MOST_VISITS)?;
        Ok(prove(self, columns).ok_or_else(|| Guess::new(position, columns, &tallies)))
    }

    /// A guess from at most so many `visits`, and no other search. `None` once the game is over.
    pub(crate) fn guess(&mut self, position: Position, visits: u32) -> Result<Option<Guess>, BookError> {
        let mut columns = self.known_columns(position)?;
        let tallies = self.explore(position, &mut columns, visits)?;
        Ok(Guess::new(position, &columns, &tallies))
    }

    /// Grows a tree until the limits are reached or it has had so many `visits`, but visits each column in any
    /// case. What it proves on the way narrows the `columns`.
    pub(super) fn explore(
        &mut self,
        position: Position,
        columns: &mut ColumnBounds,
        visits: u32,
    ) -> Result<PerColumn<Tally>, BookError> {
        let mut tree = Tree::new(self, position, columns);
        let mut is_spent = self.limits.reached();
        while (!is_spent && tree.visits() < visits || !tree.has_seen_every_move()) && tree.grow(self)? {
            if tree.visits().is_multiple_of(VISITS_PER_CLOCK_READ) {
                self.count_nodes(VISITS_PER_CLOCK_READ.into());
                is_spent = self.limits.reached();
            }
        }
        Ok(tree.report(columns))
    }
}
