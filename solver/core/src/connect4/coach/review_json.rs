//! A review as JSON.

use serde::{Serialize, Serializer};

use super::assessment::ReviewedMove;
use super::explain::AccountJson;
use super::review::Review;
#[cfg(feature = "schema")]
use crate::connect4::rules::Column;
use crate::connect4::rules::{Numbering, RulesFields, Score};
use crate::grade::{Accuracy, Grade};
use crate::{Player, Status};

impl Review {
    /// A view that serializes with its columns in `numbering`.
    pub fn numbered(&self, numbering: Numbering) -> impl Serialize + use<> {
        let moves = self.moves.iter().map(|reviewed| {
            let assessment = reviewed.assessment.as_ref();
            MoveJson {
                ply: reviewed.ply,
                player: reviewed.player,
                column: numbering.label(reviewed.column),
                score: assessment.map(|a| a.score),
                best: assessment.map(|a| a.best.iter().map(|&column| numbering.label(column)).collect()),
                best_score: assessment.map(|a| a.best_score),
                grade: reviewed.grade(),
                oversight: reviewed.oversight.is_some(),
                estimate: reviewed.estimate(),
                best_guess: reviewed.guess.map(|guess| numbering.label(guess.column)),
                best_estimate: reviewed.guess.map(|guess| guess.estimate),
            }
        });
        let explained = |fault: &ReviewedMove| {
            let before = self.game.prefix(fault.ply - 1);
            let why = self.lesson(fault.ply).map(|lesson| lesson.json(&before, numbering.into()));
            Some(FaultJson { ply: fault.ply, text: fault.fault(numbering)?, why })
        };
        Json {
            rules: self.game.rules().fields(),
            game: self.game.to_text(numbering),
            status: self.game.position().status(),
            winner: self.game.position().winner(),
            exact: self.is_exact(),
            moves: moves.collect(),
            turning_points: self.mistakes().filter_map(explained).collect(),
            oversights: self.oversights().filter_map(explained).collect(),
            accuracy: AccuracyJson {
                first: self.accuracy(Player::First),
                second: self.accuracy(Player::Second),
            },
        }
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.numbered(Numbering::FromOne).serialize(serializer)
    }
}

crate::schema::same_as!(Review, Json);

/// A game with every move graded.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Review"))]
struct Json {
    #[serde(flatten)]
    rules: RulesFields,
    game: String,
    status: Status,
    winner: Option<Player>,
    /// Whether every move has its grade.
    exact: bool,
    moves: Vec<MoveJson>,
    turning_points: Vec<FaultJson>,
    /// The oversights that are not turning points.
    oversights: Vec<FaultJson>,
    accuracy: AccuracyJson,
}

/// `score`, `best`, `best_score` and `grade` are null if the time ran out first.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ReviewedMove"))]
struct MoveJson {
    ply: usize,
    player: Player,
    #[cfg_attr(feature = "schema", schemars(with = "Column"))]
    column: usize,
    score: Option<Score>,
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<Column>>"))]
    best: Option<Vec<usize>>,
    best_score: Option<Score>,
    grade: Option<Grade>,
    /// Whether it misses a win in one or two moves, or allows one that another column did not.
    oversight: bool,
    /// In place of a grade, the percent of the points that its side can expect after it. It is an opinion,
    /// and no proof. The standard game has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(max = 100)))]
    estimate: Option<u8>,
    /// With an `estimate`, the most promising column.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Column>"))]
    best_guess: Option<usize>,
    /// The estimate of that column.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(max = 100)))]
    best_estimate: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct FaultJson {
    ply: usize,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<AccountJson>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct AccuracyJson {
    first: Accuracy,
    second: Accuracy,
}
