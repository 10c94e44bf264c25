//! Explanations as JSON.

use serde::{Serialize, Serializer};

use super::Explanation;
use super::account::Account;
use super::point::Reason;
use crate::Player;
use crate::connect4::coach::mark::Mark;
use crate::connect4::coach::plan::PlanJson;
use crate::connect4::coach::wording::Wording;
use crate::connect4::rules::{Bounds, Column, Moves, Numbering, Score};
#[cfg(feature = "schema")]
use crate::connect4::solver::Analysis;

impl Explanation {
    /// A view that serializes in `wording`.
    pub fn worded(&self, wording: Wording<'_>) -> impl Serialize + use<> {
        let (numbering, size) = (wording.numbering, self.analysis.moves.size());
        let alternatives = self.alternatives.iter().map(|each| AlternativeJson {
            column: numbering.label(each.column),
            score: each.bounds.score(),
            bounds: Some(each.bounds).filter(|bounds| bounds.score().is_none()),
            refutation: each.refutation().map(|line| size.write_columns(line, numbering)),
            text: each.punishment.as_ref().map(|account| account.text(wording)).unwrap_or_default(),
        });
        Json {
            analysis: self.analysis.numbered(numbering),
            r#move: self.column.map(|column| numbering.label(column)),
            complete: self.is_complete(),
            account: self.account.json(&self.analysis.moves, wording),
            threats: cells(&self.threats, numbering),
            alternatives: alternatives.collect(),
        }
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.worded(Wording::default()).serialize(serializer)
    }
}

impl Account {
    /// `game` leads to its position.
    pub(crate) fn json(&self, game: &Moves, wording: Wording<'_>) -> AccountJson {
        let written = |line: &[Column]| game.size().write_columns(line, wording.numbering);
        AccountJson {
            reason: self.reason(),
            text: self.text(wording),
            marks: cells(&self.marks(), wording.numbering),
            line: written(self.line()),
            move_line: self.move_line().map(written),
            better_line: self.better_line().map(written),
            plan: self.plan().map(|ahead| ahead.plan.json(wording)),
            plan_moves: self.plan().map(|ahead| ahead.game(game).to_text(wording.numbering)),
        }
    }
}

fn cells(marks: &[Mark], numbering: Numbering) -> Vec<MarkJson> {
    let cell =
        |&Mark { player, column, row }| MarkJson { player, column: numbering.label(column), row: row + 1 };
    marks.iter().map(cell).collect()
}

crate::schema::same_as!(Explanation, Json<Analysis>);

/// Why a position stands as it does, or why a move is right or wrong: an analysis, an account and more.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Explanation"))]
struct Json<A> {
    #[serde(flatten)]
    analysis: A,
    /// The column that is explained. Null if it is the position.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Column>"))]
    r#move: Option<usize>,
    /// False if the time ran out.
    complete: bool,
    #[serde(flatten)]
    account: AccountJson,
    threats: Vec<MarkJson>,
    alternatives: Vec<AlternativeJson>,
}

/// A reason, in sentences, cells and moves.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Account"))]
pub(crate) struct AccountJson {
    /// Its kind, such as `double_threat`. Null if there is only a line.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    reason: Option<Reason>,
    text: Vec<String>,
    marks: Vec<MarkJson>,
    /// The moves that show it, from the position.
    line: String,
    /// For a move: that move, and best play from there.
    move_line: Option<String>,
    /// For a move that is not best: a better one, and best play from there.
    better_line: Option<String>,
    /// The plan that the sentences give, where no short tactic says it all.
    plan: Option<PlanJson>,
    /// The whole game up to the start of `plan`.
    plan_moves: Option<String>,
}

/// A cell that matters to `player`.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Mark"))]
struct MarkJson {
    player: Player,
    #[cfg_attr(feature = "schema", schemars(with = "Column"))]
    column: usize,
    /// From 1 at the bottom.
    row: usize,
}

/// What one column leads to.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Alternative"))]
struct AlternativeJson {
    #[cfg_attr(feature = "schema", schemars(with = "Column"))]
    column: usize,
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<Bounds>,
    /// Best play from the reply on. Null for a best column.
    refutation: Option<String>,
    text: Vec<String>,
}
