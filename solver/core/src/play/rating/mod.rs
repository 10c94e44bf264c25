//! An Elo rating, from games against a ladder of opponents that never change.

mod elo;
mod ladder;
mod report;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Mutex;

use self::elo::{Results, Scorecard};
use self::ladder::{RUNGS, RungPlayer};
pub use self::report::{Rating, RungSummary};
use super::{
    Arena, Contestant, Dice, Effort, Engine, EngineError, Fault, GameRecord, History, Opponent, SizedOracle,
};
use crate::connect4::rules::{Column, Position, Rules};
use crate::connect4::solver::{Search, Solver};
use crate::short_sort::ShortSort;
use crate::{Limits, sys};

/// Opponents are chosen for a round at a time, so that threads do not change the games. A round has half as
/// many pairs of games as have been played, within these limits.
const PAIRS_IN_A_ROUND: RangeInclusive<usize> = 4..=32;

/// Rates players of Connect Four. docs/reference/agents.md describes the ladder.
///
/// ```
/// use fourfold::Limits;
/// use fourfold::connect4::sized::{Rules, Solver};
/// use fourfold::play::{Effort, Engine, Rater};
///
/// let solver = Solver::builder().build()?;
/// let rater = Rater::new(Rules::STANDARD, &mut solver.search(Limits::none()))?;
/// let rating = rater.rate_engine(Engine::Random, Effort::default(), &solver, &Limits::none(), &|| ())?;
/// assert!(rating.interval[0] < 0 && 0 < rating.interval[1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rater {
    /// How many games, within [`GAMES`](Self::GAMES). They come in pairs, so an odd number gives one more.
    pub games: usize,
    /// Where all chance comes from. 0 by default.
    pub seed: u64,
    /// How many games run at once. 1 by default.
    pub threads: usize,
    rules: Rules,
    /// The rating of each rung.
    ladder: Vec<i32>,
}

/// A player to be rated, which may have its games on any thread.
type Player<'c> = Box<dyn Contestant<Position> + Send + 'c>;

impl Rater {
    /// How many games a rating may have.
    pub const GAMES: RangeInclusive<usize> = 1..=100_000;
    /// How many it has by default.
    pub const USUAL_GAMES: usize = 400;

    /// For a game with these `rules`. Unless they are the standard ones, it first plays the ladder's
    /// opponents against each other, which takes seconds.
    pub fn new(rules: Rules, search: &mut Search<'_>) -> Result<Self, EngineError> {
        let ladder = ladder::ratings(rules, search)?;
        Ok(Self { games: Self::USUAL_GAMES, seed: 0, threads: 1, rules, ladder })
    }

    /// How many games [`rate`](Self::rate) will play.
    pub fn games_to_play(&self) -> usize {
        self.games.clamp(*Self::GAMES.start(), *Self::GAMES.end()).next_multiple_of(2)
    }

    /// Rates a built-in engine, as [`rate`](Self::rate) does.
    pub fn rate_engine(
        &self,
        engine: Engine,
        effort: Effort,
        solver: &Solver,
        limits: &Limits,
        finished: &(dyn Fn() + Sync),
    ) -> Result<Rating, EngineError> {
        let oracle = SizedOracle::new(solver).with_memory(effort.memory).single_threaded();
        let opponent = || Opponent::new(engine, oracle.clone(), 0).with_effort(effort);
        self.rate(&|| Box::new(Limited(opponent(), limits)), solver, limits, finished)
    }

    /// Rates a player. It calls `new_player` once for each game that may run at a time, and `finished` after
    /// each game. If `limits` are reached first, it fails with [`EngineError::Stopped`].
    #[expect(clippy::missing_panics_doc, reason = "no more games run at once than there are players")]
    pub fn rate<'c>(
        &self,
        new_player: &dyn Fn() -> Player<'c>,
        solver: &Solver,
        limits: &Limits,
        finished: &(dyn Fn() + Sync),
    ) -> Result<Rating, EngineError> {
        let (arena, pairs) = (self.arena(), self.games_to_play() / 2);
        let threads = self.threads.clamp(1, 2 * PAIRS_IN_A_ROUND.end());
        let idle = Mutex::new((0..threads).map(|_| new_player()).collect::<Vec<_>>());
        let records = Mutex::new(Vec::new());
        let play = |index: usize, rung: usize| {
            let search = solver.search(limits.clone()).single_threaded();
            let mut opponent = RungPlayer { rung: RUNGS[rung], search, dice: Dice::new(0) };
            let mut player = sys::lock(&idle).pop().expect("there is a player for each thread");
            let record = arena.play(index, [&mut *player, &mut opponent], |_, _| Ok(None))?;
            sys::lock(&idle).push(player);
            // An engine that plays on time may have been hurried.
            if limits.reached() {
                return Err(EngineError::Stopped);
            }
            sys::lock(&records).push((rung, record));
            finished();
            Ok(())
        };

        let mut scorecard = Scorecard(self.ladder.iter().copied().map(Results::against).collect());
        let mut played = 0;
        while played < pairs {
            let rungs = scorecard.schedule(round_after(played, pairs));
            let play_in_round = |(): &mut (), game: usize| play(2 * played + game, rungs[game / 2]);
            sys::share_out((2 * rungs.len(), threads), || (), play_in_round, &mut |_| ())?;
            let round = &mut sys::lock(&records)[2 * played..];
            round.sort_few_by_key(|(_, record)| record.number);
            for [(rung, first), (_, second)] in round.as_chunks().0 {
                scorecard.0[*rung].add_pair(half_points(first) + half_points(second));
            }
            played += rungs.len();
        }
        Ok(Rating::new(self.rules, self.seed, &scorecard, &sys::lock(&records)))
    }

    /// It has the ladder's openings, in an order that the seed decides.
    fn arena(&self) -> Arena<Position> {
        let (start, mut openings) = (Position::start(self.rules), ladder::openings(self.rules));
        Dice::new(self.seed).shuffle(&mut openings);
        let mut arena = Arena::new(History::new(start));
        arena.openings = openings.into_iter().flat_map(|moves| History::replay(start, moves)).collect();
        arena.seed = self.seed;
        arena
    }
}

/// How many pairs of games the next round has, once so many of all the `pairs` are `played`.
fn round_after(played: usize, pairs: usize) -> usize {
    (played / 2).clamp(*PAIRS_IN_A_ROUND.start(), *PAIRS_IN_A_ROUND.end()).min(pairs - played)
}

fn half_points(record: &GameRecord<Position>) -> usize {
    (record.outcome().sign() + 1) as usize
}

/// An engine that keeps to the limits of the whole rating.
struct Limited<'a>(Opponent<SizedOracle<'a>>, &'a Limits);

impl Contestant<Position> for Limited<'_> {
    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn choose(&mut self, game: &History<Position>) -> Result<Column, Fault> {
        self.0.choose(game, self.1).map_err(Fault::Fatal)
    }

    fn guessed(&self) -> bool {
        self.0.guessed()
    }
}
