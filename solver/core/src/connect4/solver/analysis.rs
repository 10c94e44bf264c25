//! Everything that is known about a position, as one value for the terminal, JSON and the web page.

use serde::{Serialize, Serializer};

use super::columns::ColumnBounds;
use super::guess::Guess;
use crate::connect4::rules::{
    Bounds, Column, Moves, Numbering, PerColumn, RulesFields, SIDES, Score, column_verdict, verdict,
};
use crate::{Outcome, Player, Status};

/// Where an answer came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Source {
    /// No search was needed: the book or the rules alone gave the answer.
    Book,
    /// A search was needed.
    Search,
}

/// The score of a position and of each of its columns; only bounds, where a limit ended the search.
/// It serializes as the JSON that docs/reference/cli.md describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The game so far.
    pub moves: Moves,
    /// What is proven about the position's score.
    pub bounds: Bounds,
    /// What is proven about the score of playing each column; `None` where it cannot be played.
    pub column_bounds: PerColumn<Option<Bounds>>,
    /// Whether a search was needed.
    pub source: Source,
    /// Best play to the end, if it was asked for and found within the limits.
    pub line: Option<Vec<Column>>,
    /// How the position looks, if the analysis is not exact. The standard game has none.
    pub guess: Option<Guess>,
}

impl Analysis {
    /// Whether every score is known exactly.
    pub fn is_exact(&self) -> bool {
        self.column_bounds.iter().flatten().all(|bounds| bounds.score().is_some())
    }

    /// The position's score, if the analysis [is exact](Self::is_exact).
    pub fn score(&self) -> Option<Score> {
        if self.is_exact() { self.bounds.score() } else { None }
    }

    /// Each column's score, if the analysis [is exact](Self::is_exact).
    pub fn columns(&self) -> Option<PerColumn<Option<Score>>> {
        self.is_exact().then(|| self.column_bounds.map(|bounds| bounds?.score()))
    }

    /// How many more discs are dropped under best play, if the analysis [is exact](Self::is_exact).
    pub fn plies_left(&self) -> Option<usize> {
        self.score().map(|score| self.moves.position().plies_left(score))
    }

    /// The columns proven to be as good as any, from left to right.
    ///
    /// ```
    /// use fourfold::connect4::sized::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// let best = solver.analyze(&"55466554422442623".parse()?)?.best();
    /// assert!(best.iter().map(|column| column.number()).eq([2, 5]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&self) -> Vec<Column> {
        let proven =
            |column: &Column| self.column_bounds[column.index()].is_some_and(|b| b.low >= self.bounds.high);
        self.moves.size().columns().filter(proven).collect()
    }

    /// The most promising column; in an exact analysis, the best move. `None` once the game is over.
    pub fn best_guess(&self) -> Option<Column> {
        most_promising(&self.column_bounds, self.guess)
    }

    /// The [estimate](Guess) of playing `column`, if it has one and its outcome is not proven.
    pub fn unproven_estimate(&self, column: Column) -> Option<u8> {
        let bounds = self.column_bounds.get(column.index()).copied().flatten()?;
        self.guess?.column_estimates[column.index()].filter(|_| bounds.outcome().is_none())
    }

    /// Whether any column has such an estimate.
    pub fn has_unproven_estimates(&self) -> bool {
        self.moves.size().columns().any(|column| self.unproven_estimate(column).is_some())
    }

    /// Who wins and how soon, as far as it is proven. See
    /// [`Position::verdict`](crate::connect4::sized::Position::verdict).
    pub fn verdict(&self) -> String {
        verdict(self.bounds, self.moves.position(), SIDES)
    }

    /// What playing `column` leads to, as far as it is proven. See
    /// [`Position::column_verdict`](crate::connect4::sized::Position::column_verdict).
    pub fn column_verdict(&self, column: Column) -> String {
        let position = self.moves.position();
        match self.column_bounds.get(column.index()).copied().flatten() {
            Some(bounds) => column_verdict(bounds, position),
            None if position.status() == Status::Playing => "full".to_owned(),
            None => "the game is over".to_owned(),
        }
    }

    /// A view that serializes with its columns in `numbering`.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Numbering, Solver};
    ///
    /// let solver = Solver::builder().build()?;
    /// let analysis = solver.analyze(&"55466554422442623".parse()?)?;
    /// let json = serde_json::to_value(analysis.numbered(Numbering::FromZero))?;
    /// assert_eq!(json["best"], serde_json::json!([1, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn numbered(&self, numbering: Numbering) -> impl Serialize + use<> {
        let position = self.moves.position();
        let exact = self.is_exact();
        let label = |column: &Column| numbering.label(*column);
        Json {
            rules: position.rules().fields(),
            moves: self.moves.to_text(numbering),
            to_move: position.to_move(),
            status: position.status(),
            winning_cells: position.numbered_winning_cells(numbering),
            exact,
            score: self.score(),
            outcome: self.bounds.outcome(),
            plies_left: self.plies_left(),
            columns: self.columns(),
            best: self.best().iter().map(label).collect(),
            source: self.source,
            line: self.line.as_ref().map(|line| position.size().write_columns(line, numbering)),
            bounds: (!exact).then_some(self.bounds),
            column_bounds: (!exact).then_some(self.column_bounds),
            best_guess: (!exact).then(|| self.best_guess()).flatten().as_ref().map(label),
            estimate: self.guess.map(|guess| guess.estimate),
            column_estimates: self.guess.map(|guess| guess.column_estimates),
        }
    }
}

/// The column of the `guess`. Without one, the column with the best bounds; ties go to the centre.
pub(super) fn most_promising(columns: &ColumnBounds, guess: Option<Guess>) -> Option<Column> {
    let open = columns.size().centre_first().filter_map(|column| Some((column, columns[column.index()]?)));
    let by_bounds = open.min_by_key(|(_, bounds)| -(bounds.low.get() + bounds.high.get()));
    guess.map(|guess| guess.column).or(by_bounds.map(|(column, _)| column))
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.numbered(Numbering::FromOne).serialize(serializer)
    }
}

crate::schema::same_as!(Analysis, Json);

/// The score of a position and of each column, for the side to move.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Analysis"))]
struct Json {
    #[serde(flatten)]
    rules: RulesFields,
    moves: String,
    to_move: Player,
    status: Status,
    /// The column and the row, from 1 at the bottom, of each disc in a winning line. Empty unless the game is
    /// won.
    winning_cells: Vec<[usize; 2]>,
    /// False if the time ran out; `score`, `plies_left` and `columns` are then null.
    exact: bool,
    score: Option<Score>,
    outcome: Option<Outcome>,
    plies_left: Option<usize>,
    /// What playing each column scores, from the left; null where it cannot be played.
    columns: Option<PerColumn<Option<Score>>>,
    /// Every column that is proven best.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Column>"))]
    best: Vec<usize>,
    source: Source,
    /// Best play to the end, if it was asked for and found in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
    /// If the time ran out, what is proven of the score.
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<Bounds>,
    /// If the time ran out, what is proven of each column; null where it cannot be played.
    #[serde(skip_serializing_if = "Option::is_none")]
    column_bounds: Option<PerColumn<Option<Bounds>>>,
    /// If the time ran out, the most promising column.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Column>"))]
    best_guess: Option<usize>,
    /// If the time ran out, the percent of the points that the side to move can expect. It is an opinion,
    /// and no proof. The standard game has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(max = 100)))]
    estimate: Option<u8>,
    /// The same for playing each column; null where it cannot be played.
    #[serde(skip_serializing_if = "Option::is_none")]
    column_estimates: Option<PerColumn<Option<u8>>>,
}
