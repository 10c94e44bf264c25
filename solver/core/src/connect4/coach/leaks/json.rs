//! A review by position as JSON.

use serde::{Serialize, Serializer};

use super::{Leak, PositionReview};
use crate::connect4::rules::{Column, Numbering, RulesFields};
use crate::{Outcome, Player};

impl Leak {
    /// A view that serializes with its columns in `numbering`.
    pub fn numbered(&self, numbering: Numbering) -> impl Serialize + use<> {
        self.json(numbering)
    }

    fn json(&self, numbering: Numbering) -> LeakJson {
        let labels = |columns: &[Column]| columns.iter().map(|&column| numbering.label(column)).collect();
        let (played, times): (Vec<_>, _) = self.played.iter().copied().unzip();
        LeakJson {
            rules: self.moves.rules().fields(),
            moves: self.moves.to_text(numbering),
            to_move: self.moves.position().to_move(),
            outcome: self.outcome,
            reached: self.reached,
            misplayed: self.misplayed(),
            played: labels(&played),
            times,
            best: labels(&self.best),
            right: labels(&self.right),
            text: self.text(numbering.into()),
        }
    }
}

impl PositionReview {
    /// A view that serializes with its columns in `numbering`.
    pub fn numbered(&self, numbering: Numbering) -> impl Serialize + use<> {
        let &Self { games, positions, unjudged, .. } = self;
        Json {
            games,
            positions,
            unjudged,
            leaks: self.leaks.iter().map(|leak| leak.json(numbering)).collect(),
        }
    }
}

impl Serialize for PositionReview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.numbered(Numbering::FromOne).serialize(serializer)
    }
}

crate::schema::same_as!(PositionReview, Json);

/// The positions in which a player goes wrong.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PositionReview"))]
struct Json {
    games: usize,
    /// In how many different positions the player was to move.
    positions: usize,
    /// How many of those have no verdict, because the time ran out.
    unjudged: usize,
    /// The worst first.
    leaks: Vec<LeakJson>,
}

/// A position, with its transpositions and its mirror image, in which a win or a draw was given away.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Leak"))]
struct LeakJson {
    #[serde(flatten)]
    rules: RulesFields,
    moves: String,
    to_move: Player,
    /// For the side to move, with best play.
    outcome: Outcome,
    reached: usize,
    misplayed: usize,
    /// The wrong columns that were played, the most frequent first.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Column>"))]
    played: Vec<usize>,
    /// How often each of those was played.
    times: Vec<usize>,
    /// The columns that score most.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Column>"))]
    best: Vec<usize>,
    /// All the columns that keep the outcome.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Column>"))]
    right: Vec<usize>,
    text: Vec<String>,
}
