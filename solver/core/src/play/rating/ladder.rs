//! The opponents of a rating, its openings, and the opponents' own ratings.
//!
//! Published ratings rest on all of this, so none of it may change. Another ladder needs another version.

use std::cmp::Reverse;

use super::elo::{Results, Scorecard};
use crate::connect4::rules::{Column, Position, Rules};
use crate::connect4::solver::{Search, SolveError};
use crate::play::connect4::keep_best_in_sight;
use crate::play::{Contestant, Dice, Fault, History};
use crate::{Player, Status};

pub(super) const VERSION: u32 = 1;

/// An opponent. Of the columns that are best as far as it sees, it draws a few and plays the most central.
/// That depends on the rules alone, so no change to the search or to the levels changes its moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rung {
    /// It sees every win and loss within so many plies.
    pub sight: usize,
    /// The percentage of moves on which it sees nothing.
    pub lapses: usize,
    /// How many columns it draws. Against opponents with sight and no sense of position, a player scores much
    /// the same on many rungs, which makes its interval wide.
    pub picks: usize,
}

const fn rung(sight: usize, lapses: usize, picks: usize) -> Rung {
    Rung { sight, lapses, picks }
}

/// From `random` to perfect play.
pub(super) const RUNGS: [Rung; 12] = [
    rung(0, 0, 1),
    rung(2, 60, 1),
    rung(2, 30, 2),
    rung(2, 0, 3),
    rung(4, 0, 4),
    rung(8, 0, 5),
    rung(14, 0, 6),
    rung(20, 0, 6),
    rung(26, 0, 6),
    rung(30, 0, 6),
    rung(34, 0, 6),
    rung(42, 0, 6),
];

/// What [`measure`] gives on the standard board, where it takes too long for every rating.
pub(super) const STANDARD_RATINGS: [i32; RUNGS.len()] =
    [0, 250, 476, 722, 921, 1084, 1226, 1357, 1551, 1804, 2012, 2198];

/// A board of up to so many cells is soon solved without a book.
const MOST_CELLS_FOR_PERFECT_RUNG: usize = 30;
/// On other boards but the standard one, the ladder ends with this rung.
const LAST_QUICK_RUNG: usize = 5;
/// A rung is rated by so many pairs of games against each of the two below it.
const PAIRS_TO_MEASURE: usize = 196;

impl Rung {
    fn choose(
        self,
        position: Position,
        search: &mut Search<'_>,
        dice: &mut Dice,
    ) -> Result<Column, SolveError> {
        let sight = if dice.below(100) < self.lapses { 0 } else { self.sight };
        let mut columns: Vec<_> = position.legal_columns().collect();
        keep_best_in_sight(search, position, sight, &mut columns)?;
        let off_centre = |column: &Column| (2 * column.index() + 1).abs_diff(position.size().width());
        let drawn = (0..self.picks).filter_map(|_| dice.pick(&columns));
        drawn.max_by_key(|column| Reverse(off_centre(column))).ok_or(SolveError::GameOver)
    }
}

/// A rung in a game.
pub(super) struct RungPlayer<'a> {
    pub rung: Rung,
    pub search: Search<'a>,
    pub dice: Dice,
}

impl Contestant<Position> for RungPlayer<'_> {
    fn new_game(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }

    fn choose(&mut self, game: &History<Position>) -> Result<Column, Fault> {
        let chosen = self.rung.choose(game.position(), &mut self.search, &mut self.dice);
        chosen.map_err(|error| Fault::Fatal(error.into()))
    }
}

/// Every first move with every reply.
pub(super) fn openings(rules: Rules) -> Vec<[Column; 2]> {
    let with_replies =
        |(first, next): (Column, Position)| next.legal_columns().map(move |reply| [first, reply]);
    Position::start(rules).children().flat_map(with_replies).collect()
}

/// The rating of each rung that a game with these `rules` has.
pub(super) fn ratings(rules: Rules, search: &mut Search<'_>) -> Result<Vec<i32>, SolveError> {
    if rules == Rules::STANDARD {
        return Ok(STANDARD_RATINGS.to_vec());
    }
    let cells = rules.size().cells();
    let first_perfect = RUNGS.iter().position(|rung| rung.sight >= cells);
    let last = first_perfect.filter(|_| cells <= MOST_CELLS_FOR_PERFECT_RUNG).unwrap_or(LAST_QUICK_RUNG);
    measure(rules, &RUNGS[..=last], search)
}

/// The first of `rungs` is rated 0, and each other by its games against the two before it.
pub(super) fn measure(rules: Rules, rungs: &[Rung], search: &mut Search<'_>) -> Result<Vec<i32>, SolveError> {
    let (start, openings) = (Position::start(rules), openings(rules));
    let (mut ratings, mut dice) = (vec![0], Dice::new(VERSION.into()));
    for (number, &rung) in rungs.iter().enumerate().skip(1) {
        let mut scorecard = Scorecard(Vec::new());
        for below in number.saturating_sub(2)..number {
            let mut results = Results::against(ratings[below]);
            for opening in openings.iter().cycle().take(PAIRS_TO_MEASURE) {
                let position =
                    opening.iter().fold(start, |position, &column| position.play_unchecked(column));
                let as_first = half_points(position, [rung, rungs[below]], search, &mut dice)?;
                let as_second = 2 - half_points(position, [rungs[below], rung], search, &mut dice)?;
                results.add_pair(as_first + as_second);
            }
            scorecard.0.push(results);
        }
        ratings.push(scorecard.rating());
    }
    Ok(ratings)
}

/// Plays a game on from `position`, and gives the first player's half points.
fn half_points(
    mut position: Position,
    players: [Rung; 2],
    search: &mut Search<'_>,
    dice: &mut Dice,
) -> Result<usize, SolveError> {
    search.stop_at_limits(position)?;
    while position.status() == Status::Playing {
        let column = players[position.to_move() as usize].choose(position, search, dice)?;
        position = position.play_unchecked(column);
    }
    Ok(match position.winner() {
        Some(Player::First) => 2,
        None => 1,
        Some(Player::Second) => 0,
    })
}
