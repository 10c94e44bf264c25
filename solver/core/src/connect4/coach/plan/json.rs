//! Plans as JSON.

use serde::{Serialize, Serializer};

use super::Planning;
use super::proven::{Plan, PlanMark};
use super::ranks::{Goal, Ties};
use crate::Player;
use crate::connect4::coach::wording::Wording;
#[cfg(feature = "schema")]
use crate::connect4::rules::Column;
#[cfg(feature = "schema")]
use crate::connect4::solver::Analysis;

impl Planning {
    /// A view that serializes in `wording`.
    pub fn worded(&self, wording: Wording<'_>) -> impl Serialize + use<> {
        let later = self.first.as_ref().filter(|first| !first.after.is_empty());
        Json {
            analysis: self.analysis.numbered(wording.numbering),
            complete: self.is_complete(),
            text: self.text(wording),
            plan: self.plan().map(|plan| plan.json(wording)),
            later_plan: later.map(|later| later.plan.json(wording)),
            later_plan_moves: later.map(|later| later.game(&self.analysis.moves).to_text(wording.numbering)),
        }
    }
}

impl Serialize for Planning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.worded(Wording::default()).serialize(serializer)
    }
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json(Wording::default()).serialize(serializer)
    }
}

impl Plan {
    pub(crate) fn json(&self, wording: Wording<'_>) -> PlanJson {
        let (size, numbering) = (self.start().size(), wording.numbering);
        let row = |row| size.columns().map(|column| self.rank(column, row).map(|rank| rank as u8)).collect();
        let mark = |PlanMark { column, row, rank }| MarkJson {
            column: numbering.label(column),
            row: row + 1,
            rank: rank as u8,
        };
        PlanJson {
            side: self.side(),
            goal: self.goal(),
            ranks: (0..size.height()).rev().map(row).collect(),
            ties: self.ties(),
            text: self.text(wording),
            marks: self.marks().into_iter().map(mark).collect(),
            line: size.write_columns(self.line(), numbering),
            winning_cells: self.end().numbered_winning_cells(numbering),
        }
    }
}

crate::schema::same_as!(Planning, Json<Analysis>);

/// An analysis, with a plan that reaches the position's outcome.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Planning"))]
struct Json<A> {
    #[serde(flatten)]
    analysis: A,
    /// False if the time ran out.
    complete: bool,
    /// Who wins, and by which plan.
    text: Vec<String>,
    /// The plan of this position. Null if none was found.
    plan: Option<PlanJson>,
    /// If `plan` is null, the first plan that was found along best play.
    later_plan: Option<PlanJson>,
    /// The whole game up to the start of `later_plan`.
    later_plan_moves: Option<String>,
}

/// A rule that reaches `goal` against every defence. Win at once if you can, and otherwise block if you must.
/// Otherwise, of the playable cells that are not directly under a threat of the other side's, take the one of
/// the highest rank. Between equal ranks take the one nearest the centre, and then the one on the side of
/// `ties`.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Plan"))]
pub(crate) struct PlanJson {
    /// Who follows it: the side that wins, or in a draw the side to move.
    side: Player,
    goal: Goal,
    /// A list for each row, from the top: the rank of each empty cell, and null for a disc.
    ranks: Vec<Vec<Option<u8>>>,
    ties: Ties,
    text: Vec<String>,
    marks: Vec<MarkJson>,
    /// The game from the plan's start against a defence that holds out longest. Empty for a draw.
    line: String,
    /// The column and the row, from 1 at the bottom, of each disc that wins at the end of `line`.
    winning_cells: Vec<[usize; 2]>,
}

/// A cell whose rank is not the usual one of its row.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PlanMark"))]
struct MarkJson {
    #[cfg_attr(feature = "schema", schemars(with = "Column"))]
    column: usize,
    /// From 1 at the bottom.
    row: usize,
    rank: u8,
}
