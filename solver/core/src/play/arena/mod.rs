//! Matches between two contestants, a game on each thread.

mod report;
mod summary;

use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashSet;

pub(super) use self::report::Z_95;
pub use self::report::{Finish, GameRecord, MatchReport, Performance, Seat, share_interval};
pub use self::summary::{EngineSummary, ForfeitSummary, GameSummary, MatchSummary};
use super::opponent::quiet_moves;
use super::{Dice, EngineError, Game, History, Opponent, Oracle};
use crate::Limits;
use crate::grade::Accuracy;
use crate::sys::{self, Moment};

/// Why a [`Contestant`] gave no move.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault {
    /// It loses this game, for this reason, and the match goes on.
    Forfeit(String),
    /// The match cannot go on.
    Fatal(EngineError),
}

/// Anything that can play a match: an [`Opponent`], or an agent of your own.
pub trait Contestant<G: Game> {
    /// Called before each game, with a seed for that game and seat.
    fn new_game(&mut self, _seed: u64) {}

    /// Its move in `game`. An illegal one forfeits the game.
    fn choose(&mut self, game: &History<G>) -> Result<G::Move, Fault>;

    /// How many playouts it has run in this game.
    fn playouts(&self) -> u64 {
        0
    }

    /// Whether its last move was meant to be perfect, but could not be proven in time.
    fn guessed(&self) -> bool {
        false
    }
}

impl<O: Oracle> Contestant<O::Game> for Opponent<O> {
    fn new_game(&mut self, seed: u64) {
        Self::new_game(self, seed);
    }

    fn choose(&mut self, game: &History<O::Game>) -> Result<<O::Game as Game>::Move, Fault> {
        Self::choose(self, game, &Limits::none()).map_err(Fault::Fatal)
    }

    fn playouts(&self) -> u64 {
        Self::playouts(self)
    }

    fn guessed(&self) -> bool {
        Self::guessed(self)
    }
}

/// The terms of a match. Each game's seeds follow from its number, so the threads do not change the games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arena<G: Game> {
    /// The game so far, from which every game goes on.
    pub start: History<G>,
    /// If there are any, the games start from these in turn instead: each twice, with the seats changed.
    pub openings: Vec<History<G>>,
    /// How many games. 100 by default.
    pub games: usize,
    /// Where all chance comes from. 0 by default.
    pub seed: u64,
    /// Whether [`Seat::Two`] moves first in every second game. Otherwise [`Seat::One`] always does.
    pub alternate: bool,
    /// How many games run at once. 1 by default.
    pub threads: usize,
    /// A game is called a draw after this many plies from `start`. 300 by default.
    pub max_plies: usize,
}

impl<G: Game> Arena<G> {
    /// The default terms.
    pub fn new(start: History<G>) -> Self {
        Self {
            start,
            openings: Vec::new(),
            games: 100,
            seed: 0,
            alternate: false,
            threads: 1,
            max_plies: 300,
        }
    }

    /// Sets as many different [`openings`](Self::openings) as the games need, or as can be found: `plies`
    /// random moves from the start that the seed decides, after which nobody can win at once. Returns how
    /// many.
    pub fn open_at_random(&mut self, plies: usize) -> usize {
        /// So many tries in a row that find nothing new end the search.
        const MAX_MISSES: usize = 2000;
        let mut dice = Dice::new(self.seed);
        let (mut seen, mut misses) = (FxHashSet::default(), 0);
        self.openings.clear();
        while 2 * self.openings.len() < self.games && misses < MAX_MISSES {
            let mut game = self.start.clone();
            let reached = (0..plies).all(|_| {
                dice.pick(&quiet_moves(game.position())).is_some_and(|quiet| game.play(quiet).is_ok())
            });
            misses += 1;
            if reached && game.ending().is_none() && seen.insert(game.position().identity()) {
                self.openings.push(game);
                misses = 0;
            }
        }
        self.openings.len()
    }

    /// Plays the match.
    ///
    /// Each thread calls `contestant` once for each seat. `grade` may give the accuracy of the first and
    /// the second player in a finished game; with openings, use [`run_graded`](Self::run_graded). `finished`
    /// hears of each game as it ends, in any order.
    ///
    /// ```
    /// use fourfold::Outcome;
    /// use fourfold::connect4::sized::{Position, Size, Solver};
    /// use fourfold::play::{Arena, Engine, History, Opponent, SizedOracle};
    ///
    /// let solver = Solver::builder().build()?;
    /// let engines = [Engine::Greedy, Engine::Random];
    /// let report = Arena::new(History::new(Position::new(Size::STANDARD))).run(
    ///     |seat| Box::new(Opponent::new(engines[seat as usize], SizedOracle::new(&solver), 0)),
    ///     |_| Ok(None),
    ///     |_| {},
    /// )?;
    /// assert!(report.count(Outcome::Win) > report.count(Outcome::Loss));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run<'c>(
        &self,
        contestant: impl Fn(Seat) -> Box<dyn Contestant<G> + 'c> + Sync,
        grade: impl Fn(&History<G>) -> Result<Option<[Accuracy; 2]>, EngineError> + Sync,
        finished: impl Fn(&GameRecord<G>) + Sync,
    ) -> Result<MatchReport<G>, EngineError> {
        self.run_graded(contestant, |game, _| grade(game), finished)
    }

    /// As [`run`](Self::run), but `grade` is also told how many moves came before the contestants'.
    pub fn run_graded<'c>(
        &self,
        contestant: impl Fn(Seat) -> Box<dyn Contestant<G> + 'c> + Sync,
        grade: impl Fn(&History<G>, usize) -> Result<Option<[Accuracy; 2]>, EngineError> + Sync,
        finished: impl Fn(&GameRecord<G>) + Sync,
    ) -> Result<MatchReport<G>, EngineError> {
        if self.openings.iter().chain([&self.start]).any(|start| start.ending().is_some()) {
            return Err(EngineError::GameOver);
        }
        let next = AtomicUsize::new(0);
        let work = || {
            let [mut one, mut two] = Seat::BOTH.map(&contestant);
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let records = indices.take_while(|&index| index < self.games).map(|index| {
                let record = self.play(index, [&mut *one, &mut *two], &grade);
                record.inspect(&finished).inspect_err(|_| next.store(self.games, Ordering::Relaxed))
            });
            records.collect::<Result<Vec<_>, _>>()
        };
        let (own, others) = sys::with_helpers(1..self.threads.min(self.games), |_| work(), |_| work());
        let mut games = Vec::new();
        for share in others.into_iter().chain([own]) {
            games.extend(share?);
        }
        games.sort_by_key(|record| record.number);
        Ok(MatchReport { games, is_paired: !self.openings.is_empty() })
    }

    /// Where the game of that `index`, from 0, starts.
    fn start_of(&self, index: usize) -> &History<G> {
        (index / 2).checked_rem(self.openings.len()).map_or(&self.start, |at| &self.openings[at])
    }

    /// Plays the game of that `index`, from 0.
    pub(super) fn play(
        &self,
        index: usize,
        mut pair: [&mut dyn Contestant<G>; 2],
        grade: impl Fn(&History<G>, usize) -> Result<Option<[Accuracy; 2]>, EngineError>,
    ) -> Result<GameRecord<G>, EngineError> {
        let takes_turns = self.alternate || !self.openings.is_empty();
        let opener = if takes_turns && index % 2 == 1 { Seat::Two } else { Seat::One };
        let start = self.start_of(index);
        let opening_side = start.position().to_move();
        let seat_of = |side| if side == opening_side { opener } else { !opener };
        for (stream, contestant) in (2 * index as u64..).zip(pair.iter_mut()) {
            contestant.new_game(Dice::derive_seed(self.seed, stream));
        }

        let (mut game, skipped) = (start.clone(), start.moves().len());
        let mut performances = [Performance::default(); 2];
        let (finish, winner) = loop {
            if let Some(ending) = game.ending() {
                break (Finish::Rules(ending), ending.winner().map(seat_of));
            }
            if game.moves().len() - skipped >= self.max_plies {
                break (Finish::TooLong, None);
            }
            let seat = seat_of(game.position().to_move());
            let clock = Moment::now();
            let reason = match pair[seat as usize].choose(&game) {
                Ok(chosen) if game.play(chosen).is_ok() => {
                    performances[seat as usize].add_move(clock.elapsed(), pair[seat as usize].guessed());
                    continue;
                }
                Ok(illegal) => format!("played {illegal}, which is not legal"),
                Err(Fault::Forfeit(reason)) => reason,
                Err(Fault::Fatal(error)) => return Err(error),
            };
            break (Finish::Forfeit { by: seat, reason }, Some(!seat));
        };

        let accuracy = grade(&game, skipped)?;
        for side in [opening_side, !opening_side] {
            let seat = seat_of(side) as usize;
            performances[seat].playouts = pair[seat].playouts();
            performances[seat].accuracy = accuracy.map(|accuracy| accuracy[side as usize]);
        }
        let moves = game.moves().to_vec();
        Ok(GameRecord { number: index + 1, opener, moves, finish, winner, performances })
    }
}
