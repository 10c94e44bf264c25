//! What happened in a match.

use std::ops::Not;
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::Outcome;
use crate::grade::Accuracy;
use crate::play::{Ending, Game};

/// How many standard deviations hold 95% of a normal distribution.
pub(in crate::play) const Z_95: f64 = 1.959_964;

/// One of the two contestants, whichever side it plays. `!seat` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The contestant for which results are counted.
    One,
    /// Its opponent.
    Two,
}

impl Seat {
    /// One, then two.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What ended a game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// The rules did.
    Rules(Ending),
    /// It reached [`Arena::max_plies`](super::Arena::max_plies), and is a draw.
    TooLong,
    /// A contestant gave no legal move, and loses.
    Forfeit {
        /// Which.
        by: Seat,
        /// What it did, as the rest of a sentence that starts with its name.
        reason: String,
    },
}

impl Finish {
    /// Its name in reports: `four`, `no_moves`, `repetition`, `max_plies` or `forfeit`. A line of any length
    /// is called `four`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Rules(Ending::Won(_)) => "four",
            Self::Rules(Ending::NoMoves) => "no_moves",
            Self::Rules(Ending::Repetition) => "repetition",
            Self::TooLong => "max_plies",
            Self::Forfeit { .. } => "forfeit",
        }
    }
}

/// How a contestant played, in one game or in many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Performance {
    /// How many moves it made.
    pub moves: u64,
    /// How many of them were [guesses](super::Contestant::guessed).
    pub guesses: u64,
    /// The time of all of them.
    pub time: Duration,
    /// The time of the slowest.
    pub slowest: Duration,
    /// How many playouts it ran.
    pub playouts: u64,
    /// The grades of its moves, if they were graded.
    pub accuracy: Option<Accuracy>,
}

impl Performance {
    /// The mean time of a move, if it made any.
    pub fn time_per_move(&self) -> Option<Duration> {
        (self.moves > 0).then(|| self.time.div_f64(self.moves as f64))
    }

    /// Playouts for each second spent on moves, if it ran any.
    pub fn playouts_per_second(&self) -> Option<f64> {
        (self.playouts > 0 && !self.time.is_zero()).then(|| self.playouts as f64 / self.time.as_secs_f64())
    }

    pub(super) fn add_move(&mut self, time: Duration, guessed: bool) {
        *self = self.plus(Self { moves: 1, guesses: guessed.into(), time, slowest: time, ..Self::default() });
    }

    fn plus(self, other: Self) -> Self {
        let mut accuracy = self.accuracy;
        if let Some(more) = other.accuracy {
            *accuracy.get_or_insert_default() += more;
        }
        Self {
            moves: self.moves + other.moves,
            guesses: self.guesses + other.guesses,
            time: self.time + other.time,
            slowest: self.slowest.max(other.slowest),
            playouts: self.playouts + other.playouts,
            accuracy,
        }
    }
}

/// One game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameRecord<G: Game> {
    /// Its number, from 1.
    pub number: usize,
    /// Who made the first move after the match's start position.
    pub opener: Seat,
    /// All its moves, with those that led to the start position.
    pub moves: Vec<G::Move>,
    /// What ended it.
    pub finish: Finish,
    /// Who won, unless it is a draw.
    pub winner: Option<Seat>,
    /// How [`Seat::One`] and [`Seat::Two`] played.
    pub performances: [Performance; 2],
}

impl<G: Game> GameRecord<G> {
    /// The result for [`Seat::One`].
    pub fn outcome(&self) -> Outcome {
        match self.winner {
            Some(Seat::One) => Outcome::Win,
            Some(Seat::Two) => Outcome::Loss,
            None => Outcome::Draw,
        }
    }
}

/// A finished match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchReport<G: Game> {
    /// Its games, in order.
    pub games: Vec<GameRecord<G>>,
    /// Each opening was played twice in a row.
    pub(super) is_paired: bool,
}

impl<G: Game> MatchReport<G> {
    /// How many games had `outcome` for [`Seat::One`].
    pub fn count(&self, outcome: Outcome) -> usize {
        self.games.iter().filter(|game| game.outcome() == outcome).count()
    }

    /// The share of the points that [`Seat::One`] took, from 0 to 1. A draw is half a point.
    pub fn score(&self) -> f64 {
        (2 * self.count(Outcome::Win) + self.count(Outcome::Draw)) as f64
            / (2 * self.games.len().max(1)) as f64
    }

    /// How many of the games differ in their moves.
    pub fn distinct_games(&self) -> usize {
        self.games.iter().map(|game| &game.moves).collect::<FxHashSet<_>>().len()
    }

    /// How many results count as independent. A game that is played again tells nothing new, and the two
    /// games of an opening hang together, so they count as one.
    pub fn trials(&self) -> usize {
        let trials = self.games.chunks(if self.is_paired { 2 } else { 1 });
        let moves = trials.map(|games| (&games[0].moves, games.get(1).map(|second| &second.moves)));
        moves.collect::<FxHashSet<_>>().len()
    }

    /// Wilson's 95% confidence interval for the [score](Self::score), after so many [trials](Self::trials).
    /// It holds near 0 and 1, where the usual one has no width; with many draws it is wider than it need be.
    pub fn interval(&self) -> [f64; 2] {
        share_interval(self.score(), self.trials())
    }

    /// How `seat` played over the whole match.
    pub fn performance(&self, seat: Seat) -> Performance {
        let each_game = self.games.iter().map(|game| game.performances[seat as usize]);
        each_game.fold(Performance::default(), Performance::plus)
    }
}

/// Wilson's 95% confidence interval for a `share`, from 0 to 1, that was seen in so many `trials`.
///
/// ```
/// let [low, high] = fourfold::play::share_interval(0.5, 100);
/// assert_eq!([low, high].map(|end| (100.0 * end).round()), [40.0, 60.0]);
/// ```
pub fn share_interval(share: f64, trials: usize) -> [f64; 2] {
    let (share, trials) = (share.clamp(0.0, 1.0), trials as f64);
    let z2 = Z_95 * Z_95;
    let centre = (share * trials + z2 / 2.0) / (trials + z2);
    let radius = Z_95 * (share * (1.0 - share) * trials + z2 / 4.0).sqrt() / (trials + z2);
    // Rounding must not push the share itself out of its interval.
    [(centre - radius).max(0.0).min(share), (centre + radius).min(1.0).max(share)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_ends_where_the_share_is_just_believable() {
        for (share, trials) in [(0.5, 100.0), (0.9, 10.0), (0.025, 200.0)] {
            for end in share_interval(share, trials as usize) {
                let deviations = (share - end).abs() / (end * (1.0 - end) / trials).sqrt();
                assert!((deviations - 1.96).abs() < 1e-3, "{share} of {trials}: {end}");
            }
        }
        let [low, high] = share_interval(1.0, 200);
        assert!((low - 0.9812).abs() < 1e-4 && high >= 1.0, "{low} to {high}");
    }
}
