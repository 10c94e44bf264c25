//! Why a position stands as it does, and why a move is right or wrong. docs/reference/coach.md says how each
//! kind of reason is proven.

mod account;
mod comment;
mod json;
mod one_move;
mod point;
mod tactics;
mod trial;
mod what_if;
mod why;
mod words;
mod writer;

pub use self::account::Account;
pub(super) use self::json::AccountJson;
use self::one_move::ComparedWith;
pub use self::point::Reason;
pub use self::trial::{Hint, Trial};
use self::writer::{AccountWriter, Best};
use super::mark::Mark;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Bounds, Column, IllegalMove, Moves, Position, Score};
use crate::connect4::solver::{Analysis, Search};

/// A position, or one move in it, explained. It serializes as the JSON that docs/reference/coach.md
/// describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The scores that it rests on.
    pub analysis: Analysis,
    /// The move that it is about, if it is not about the position.
    pub column: Option<Column>,
    /// The sentences, the cells and the line.
    pub account: Account,
    /// Every empty cell that would complete a line, whether it matters or not.
    pub threats: Vec<Mark>,
    /// Every column that can be played, from the left.
    pub alternatives: Vec<Alternative>,
}

/// One column of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alternative {
    /// The column.
    pub column: Column,
    /// What is proven about its score.
    pub bounds: Bounds,
    /// How it is punished, if it is proven worse than the best.
    pub punishment: Option<Account>,
}

impl Alternative {
    /// Best play after it, from the other side's reply, if it is proven worse than the best.
    pub fn refutation(&self) -> Option<&[Column]> {
        self.punishment.as_ref()?.line().get(1..).filter(|rest| !rest.is_empty())
    }
}

impl Explanation {
    /// Whether no limit cut any of it short.
    pub fn is_complete(&self) -> bool {
        let mut accounts = self.alternatives.iter().flat_map(|each| &each.punishment).chain([&self.account]);
        self.analysis.is_exact() && accounts.all(Account::is_complete)
    }
}

/// What to explain: a position, or a legal move in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    moves: Moves,
    column: Option<Column>,
}

impl Topic {
    /// The position after `moves`, or with a `column` that move in it.
    pub fn new(moves: &Moves, column: Option<Column>) -> Result<Self, IllegalMove> {
        column.map(|column| moves.position().try_play(column)).transpose()?;
        Ok(Self { moves: *moves, column })
    }

    /// The move, if it is about one.
    pub fn column(&self) -> Option<Column> {
        self.column
    }
}

impl Search<'_> {
    /// Says why. If the limits are reached, it says what is proven by then.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::{Reason, Solver, Topic, Wording};
    ///
    /// let (solver, game) = (Solver::builder().build()?, "554665544224426233".parse()?);
    /// let explanation = solver.search(Limits::none()).explain(&Topic::new(&game, None)?)?;
    /// assert_eq!(explanation.account.text(Wording::default())[0], "The first player wins in 9 moves.");
    /// assert!(explanation.account.reason() > Some(Reason::WinInOne));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, &Topic { moves, column }: &Topic) -> Result<Explanation, BookError> {
        let analysis = self.analyze_leaving_time(&moves)?;
        let position = moves.position();
        let columns = centre_first(position, &analysis.best());
        let best = Best { columns: &columns, bounds: analysis.bounds };
        let legal: Vec<_> = analysis
            .column_bounds
            .by_column()
            .filter_map(|(column, bounds)| Some((column, bounds?)))
            .collect();
        let account = AccountWriter::write(self, position, |writer| {
            match legal.iter().find(|each| Some(each.0) == column) {
                Some(&(column, bounds)) => writer.column(column, bounds, ComparedWith::Best(best)),
                None => writer.position(best),
            }
        })?;
        let mut alternatives = Vec::new();
        for (column, bounds) in legal {
            let is_worse = bounds.high < best.bounds.low;
            let punishment = is_worse.then(|| {
                AccountWriter::write(self, position, |writer| {
                    writer.column(column, bounds, ComparedWith::Others)
                })
            });
            alternatives.push(Alternative { column, bounds, punishment: punishment.transpose()? });
        }
        Ok(Explanation { analysis, column, account, threats: Mark::threats(position), alternatives })
    }

    /// Why `played`, which is worth `score`, is right or wrong beside the `best` columns, which are worth
    /// `best_score`.
    pub(super) fn explain_move(
        &mut self,
        position: Position,
        (played, score): (Column, Score),
        (best, best_score): (&[Column], Score),
    ) -> Result<Account, BookError> {
        let columns = centre_first(position, best);
        let best = Best { columns: &columns, bounds: best_score.into() };
        AccountWriter::write(self, position, |writer| {
            writer.column(played, score.into(), ComparedWith::Best(best))
        })
    }
}

fn centre_first(position: Position, columns: &[Column]) -> Vec<Column> {
    position.size().centre_first().filter(|column| columns.contains(column)).collect()
}
