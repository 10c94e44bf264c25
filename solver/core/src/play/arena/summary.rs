//! A match in figures, as one value for the terminal, JSON and Python.

use std::num::NonZero;

use serde::Serialize;

use super::{Arena, Finish, GameRecord, MatchReport, Seat};
use crate::Outcome;
use crate::grade::Accuracy;
use crate::play::Game;

/// A match in figures. It serializes as the JSON that docs/reference/engines.md describes, and has its
/// fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/reference/engines.md describes each field")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MatchSummary {
    pub games: usize,
    pub distinct_games: usize,
    pub trials: usize,
    pub openings: usize,
    pub seed: u64,
    pub alternate: bool,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub score: f64,
    pub interval: [f64; 2],
    pub cut_short: usize,
    pub engines: [EngineSummary; 2],
    pub forfeits: Vec<ForfeitSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<Vec<GameSummary>>,
}

/// How one contestant played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/reference/engines.md describes each field")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EngineSummary {
    pub name: String,
    pub moves: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guesses: Option<NonZero<u64>>,
    pub seconds_per_move: Option<f64>,
    pub max_seconds: f64,
    pub playouts_per_second: Option<f64>,
    pub accuracy: Option<Accuracy>,
}

/// A game that a contestant gave up.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/reference/engines.md describes each field")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ForfeitSummary {
    pub game: usize,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["E1", "E2"])))]
    pub engine: &'static str,
    pub moves: String,
    pub reason: String,
}

/// One game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/reference/engines.md describes each field")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GameSummary {
    pub game: usize,
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["E1", "E2"])))]
    pub first: &'static str,
    pub outcome: Outcome,
    pub ending: &'static str,
    pub moves: String,
    pub opening_plies: usize,
}

const fn seat_name(seat: Seat) -> &'static str {
    ["E1", "E2"][seat as usize]
}

impl<G: Game> GameRecord<G> {
    /// `write` gives the text of its moves.
    pub(in crate::play) fn forfeit(&self, write: impl Fn(&[G::Move]) -> String) -> Option<ForfeitSummary> {
        let Finish::Forfeit { by, reason } = &self.finish else { return None };
        let (engine, moves) = (seat_name(*by), write(&self.moves));
        Some(ForfeitSummary { game: self.number, engine, moves, reason: reason.clone() })
    }
}

impl<G: Game> MatchReport<G> {
    /// The figures of this match, which `arena` held between contestants of these `names`. `write` gives the
    /// text of a game's moves, and `list` asks for every game.
    pub fn summary(
        &self,
        arena: &Arena<G>,
        names: [String; 2],
        write: impl Fn(&[G::Move]) -> String,
        list: bool,
    ) -> MatchSummary {
        let engine = |seat, name| {
            let performance = self.performance(seat);
            EngineSummary {
                name,
                moves: performance.moves,
                guesses: NonZero::new(performance.guesses),
                seconds_per_move: performance.time_per_move().map(|time| time.as_secs_f64()),
                max_seconds: performance.slowest.as_secs_f64(),
                playouts_per_second: performance.playouts_per_second().map(f64::round),
                accuracy: performance.accuracy,
            }
        };
        let listed = |record: &GameRecord<G>| GameSummary {
            game: record.number,
            first: seat_name(record.opener),
            outcome: record.outcome(),
            ending: record.finish.name(),
            moves: write(&record.moves),
            opening_plies: arena.start_of(record.number - 1).moves().len(),
        };
        let [one, two] = names;
        MatchSummary {
            games: self.games.len(),
            distinct_games: self.distinct_games(),
            trials: self.trials(),
            openings: arena.openings.len().min(self.games.len().div_ceil(2)),
            seed: arena.seed,
            alternate: arena.alternate || self.is_paired,
            wins: self.count(Outcome::Win),
            draws: self.count(Outcome::Draw),
            losses: self.count(Outcome::Loss),
            score: self.score(),
            interval: self.interval(),
            cut_short: self.games.iter().filter(|record| record.finish == Finish::TooLong).count(),
            engines: [engine(Seat::One, one), engine(Seat::Two, two)],
            forfeits: self.games.iter().filter_map(|record| record.forfeit(&write)).collect(),
            list: list.then(|| self.games.iter().map(listed).collect()),
        }
    }
}
