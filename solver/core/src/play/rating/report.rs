//! A rating in figures, as one value for the terminal, JSON and Python.

use std::num::NonZero;

use serde::Serialize;

use super::elo::Scorecard;
use super::ladder::VERSION;
use crate::Outcome;
use crate::connect4::rules::{Numbering, Position, Rules, RulesFields};
use crate::play::{ForfeitSummary, GameRecord, Seat};

/// A player's strength. It can be compared with others that have the same ladder and the same rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rating {
    /// On Elo's scale, where a player of random moves has 0.
    pub elo: i32,
    /// The lowest and the highest rating that the games allow, at 95% confidence.
    pub interval: [i32; 2],
    /// The version of the opponents and the openings.
    pub ladder: u32,
    /// How many games were played.
    pub games: usize,
    /// It gives the same games again.
    pub seed: u64,
    #[serde(flatten)]
    rules: RulesFields,
    /// The results against each opponent that was met, from the weakest.
    pub opponents: Vec<RungSummary>,
    /// How many moves were meant to be perfect, but could not be proven in time. Absent if there were none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guesses: Option<NonZero<u64>>,
    /// The games that the player lost by giving no legal move.
    pub forfeits: Vec<ForfeitSummary>,
}

/// A player's results against one opponent of the ladder.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RungSummary {
    /// The opponent's place on the ladder, from 0.
    pub rung: usize,
    /// The opponent's rating.
    pub elo: i32,
    /// The games that the player won.
    pub wins: usize,
    /// The games that were drawn.
    pub draws: usize,
    /// The games that the player lost.
    pub losses: usize,
    /// The player's share of the points, from 0 to 1.
    pub score: f64,
}

impl Rating {
    /// `records` has each game with the rung that it was played against.
    pub(super) fn new(
        rules: Rules,
        seed: u64,
        scorecard: &Scorecard,
        records: &[(usize, GameRecord<Position>)],
    ) -> Self {
        let summary = |rung: usize| {
            let [wins, draws, losses] = [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|outcome| {
                records.iter().filter(|(met, record)| *met == rung && record.outcome() == outcome).count()
            });
            let games = wins + draws + losses;
            (games > 0).then(|| RungSummary {
                rung,
                elo: scorecard.0[rung].elo,
                wins,
                draws,
                losses,
                score: (2 * wins + draws) as f64 / (2 * games) as f64,
            })
        };
        let games = records.iter().map(|(_, record)| record);
        let write = |moves: &[_]| rules.size().write_columns(moves, Numbering::FromOne);
        let elo = scorecard.rating();
        Self {
            elo,
            interval: scorecard.interval(elo),
            ladder: VERSION,
            games: records.len(),
            seed,
            rules: rules.fields(),
            opponents: (0..scorecard.0.len()).filter_map(summary).collect(),
            guesses: NonZero::new(
                games.clone().map(|game| game.performances[Seat::One as usize].guesses).sum(),
            ),
            forfeits: games.filter_map(|game| game.forfeit(write)).collect(),
        }
    }
}
