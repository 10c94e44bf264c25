//! From results against opponents of known ratings, to a rating and its interval.
//! docs/internals/ratings.md explains why it is done this way.

use std::f64::consts::LN_10;
use std::ops::RangeInclusive;

use crate::play::arena::Z_95;

/// A lead of so many points makes the odds ten to one.
const SCALE: f64 = 400.0;
/// A rating lies at most so far beyond those of the opponents. One game in a hundred goes against such a
/// lead.
const REACH: i32 = 800;

/// The results against one opponent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Results {
    /// The opponent's rating.
    pub elo: i32,
    /// How many pairs of games gave each number of half points, from 0 to 4.
    pairs: [u32; 5],
}

impl Results {
    pub(super) fn against(elo: i32) -> Self {
        Self { elo, pairs: [0; 5] }
    }

    pub(super) fn add_pair(&mut self, half_points: usize) {
        self.pairs[half_points] += 1;
    }

    fn pairs(self) -> f64 {
        self.pairs.iter().sum::<u32>().into()
    }

    /// The mean over the pairs, of which there must be some, of `measure` of their share of the points.
    fn mean(self, measure: impl Fn(f64) -> f64) -> f64 {
        let shares = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(self.pairs);
        shares.map(|(share, count)| measure(share) * f64::from(count)).sum::<f64>() / self.pairs()
    }

    /// The share of the points that Elo's formula gives to a player of that `rating`.
    fn expected(self, rating: i32) -> f64 {
        1.0 / (1.0 + (LN_10 * f64::from(self.elo - rating) / SCALE).exp())
    }

    /// How much more than that was scored.
    fn surplus(self, rating: i32) -> f64 {
        self.mean(|share| share) - self.expected(rating)
    }

    /// How much this opponent says about such a player. It is also the variance of a game with no draws.
    fn weight(self, rating: i32) -> f64 {
        let expected = self.expected(rating);
        expected * (1.0 - expected)
    }

    /// By how much the variance of one pair's share enters that of the weighted surplus.
    fn leverage(self, rating: i32) -> f64 {
        self.weight(rating).powi(2) / self.pairs()
    }
}

/// The results against each opponent of a ladder, which has at least one.
#[derive(Clone, Debug)]
pub(super) struct Scorecard(pub Vec<Results>);

impl Scorecard {
    fn played(&self) -> impl Iterator<Item = Results> + Clone {
        self.0.iter().copied().filter(|results| results.pairs() > 0.0)
    }

    fn range(&self) -> RangeInclusive<i32> {
        let ratings = self.0.iter().map(|results| results.elo);
        ratings.clone().min().unwrap_or(0) - REACH..=ratings.max().unwrap_or(0) + REACH
    }

    /// The weights depend on the rating alone, so the schedule does not change what is measured.
    fn weighted_surplus(&self, rating: i32) -> f64 {
        self.played().map(|results| results.weight(rating) * results.surplus(rating)).sum()
    }

    /// The rating at which the player scores as expected against the opponents near it.
    pub(super) fn rating(&self) -> i32 {
        let (lowest, highest) = self.range().into_inner();
        if self.played().next().is_none() {
            return lowest.midpoint(highest);
        }
        // A lucky pair against a distant opponent can balance the weighted sum there too. The plain sum has
        // one root, which tells where to look.
        let is_too_high = |&rating: &i32| {
            self.played().map(|results| results.pairs() * results.surplus(rating)).sum::<f64>() <= 0.0
        };
        let likeliest = self.range().find(is_too_high).unwrap_or(highest);
        if self.weighted_surplus(likeliest) > 0.0 {
            (likeliest..highest).find(|&rating| self.weighted_surplus(rating) <= 0.0).unwrap_or(highest)
        } else {
            (lowest..=likeliest).rev().find(|&rating| self.weighted_surplus(rating) >= 0.0).unwrap_or(lowest)
        }
    }

    /// The ratings round `estimate` that the results do not refute, at 95% confidence.
    pub(super) fn interval(&self, estimate: i32) -> [i32; 2] {
        let (lowest, highest) = self.range().into_inner();
        let dispersion = self.dispersion(estimate);
        let is_refuted = |&rating: &i32| {
            self.weighted_surplus(rating).abs() > Z_95 * (dispersion * self.plain_variance(rating)).sqrt()
        };
        [
            (lowest..estimate).rev().find(is_refuted).unwrap_or(lowest),
            (estimate + 1..highest).find(is_refuted).unwrap_or(highest),
        ]
    }

    /// The variance of the weighted surplus, if there were no draws and the games of a pair were independent.
    fn plain_variance(&self, rating: i32) -> f64 {
        self.played().map(|results| results.leverage(rating) * results.weight(rating) / 2.0).sum()
    }

    /// The variance that was seen, as a multiple of the plain one. Draws and one-sided openings lower it, and
    /// results that Elo's formula does not fit raise it.
    fn dispersion(&self, rating: i32) -> f64 {
        let squared_miss =
            |results: Results| results.mean(|share| (share - results.expected(rating)).powi(2));
        let seen: f64 = self.played().map(|results| results.leverage(rating) * squared_miss(results)).sum();
        // As if one more game had gone wholly against the formula, so that a few even results prove little.
        let pairs: f64 = self.played().map(Results::pairs).sum();
        let surprise = self.played().map(|results| results.leverage(rating)).sum::<f64>() / pairs / 4.0;
        (seen + surprise) / (self.plain_variance(rating) + surprise)
    }

    /// The opponents of the next `count` pairs, by their index. They narrow the interval most.
    pub(super) fn schedule(&self, count: usize) -> Vec<usize> {
        let rating = self.rating();
        let mut pairs: Vec<f64> = self.0.iter().map(|results| results.pairs()).collect();
        let next = |_| {
            // Neyman's allocation: in proportion to a result's weight times its standard deviation.
            let need = |index: usize| self.0[index].weight(rating).powi(3).sqrt() / (pairs[index] + 1.0);
            let neediest = (0..self.0.len()).max_by(|&a, &b| need(a).total_cmp(&need(b))).unwrap_or(0);
            pairs[neediest] += 1.0;
            neediest
        };
        (0..count).map(next).collect()
    }
}
