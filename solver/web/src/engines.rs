//! An engine's move, or its rating, within a request's limits.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use fourfold::connect4::sized::{Column, Position, Rules, SolveError};
use fourfold::crab::{Board, Move};
use fourfold::play::{
    CrabOracle, Effort, Engine, EngineError, History, Opponent, Rater, Rating, SizedOracle,
};

use crate::app::{ALL_TENTHS, Attempt};
use crate::problem::Problem;
use crate::query::Query;

/// A new seed is below this, to keep the links that hold it short.
const NEW_SEEDS: u64 = 1_000_000_000;

/// The tenths of an attempt's time that an engine gets for a Connect Four move.
const ENGINE_TENTHS: u32 = 8;
/// The tenths for each of the two ways to move if that was not enough.
const FALLBACK_TENTHS: u32 = 1;

/// An engine, ready to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub engine: Engine,
    /// The same in every attempt at one move. With new dice each time, `perfect:N` would get several
    /// chances to play a quick careless move.
    pub seed: u64,
    /// The time that the request asks for, in place of the server's.
    pub move_time: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<M> {
    pub chosen: M,
    /// It was to be a perfect move, but the time ran out.
    pub unproven: bool,
}

/// The parameter `seed`, or else a new one.
pub(crate) fn seed(query: &Query) -> Result<u64, Problem> {
    // The time is mixed in because under WebAssembly the hasher starts alike every time.
    let new_seed = || RandomState::new().hash_one(web_time::SystemTime::now()) % NEW_SEEDS;
    Ok(query.number("seed", 0..=u64::MAX)?.unwrap_or_else(new_seed))
}

impl Mover {
    /// `None` if it needs a longer attempt.
    pub(crate) fn connect4(
        self,
        game: &History<Position>,
        attempt: &Attempt,
    ) -> Result<Option<Choice<Column>>, Problem> {
        let choose = |engine, tenths| {
            let oracle = SizedOracle::new(&attempt.app.connect4);
            let oracle = if attempt.all_threads { oracle } else { oracle.single_threaded() };
            let mut opponent = Opponent::new(engine, oracle, self.seed).with_effort(self.effort(attempt));
            let chosen = opponent.choose(game, &attempt.share(tenths))?;
            Ok(Choice { chosen, unproven: opponent.guessed() })
        };
        if self.engine == Engine::MonteCarlo {
            return Ok(attempt.is_last.then(|| choose(self.engine, ALL_TENTHS)).transpose()?);
        }
        match choose(self.engine, ENGINE_TENTHS) {
            Err(EngineError::Stopped) if attempt.is_last => {}
            Err(EngineError::Stopped) => return Ok(None),
            choice => return Ok(Some(choice?).filter(|choice| attempt.is_last || !choice.unproven)),
        }
        // The engine looks for all the best moves. With what it has learned, one may yet be proven.
        Ok(Some(match attempt.connect4_within(attempt.share(FALLBACK_TENTHS)).best_move(game.position()) {
            Err(SolveError::Stopped { .. }) => {
                Choice { unproven: true, ..choose(Engine::MonteCarlo, FALLBACK_TENTHS)? }
            }
            best => as_intended(best.map_err(EngineError::from)?),
        }))
    }

    /// `None` if it needs a longer attempt.
    pub(crate) fn crab(
        self,
        game: &History<Board>,
        attempt: &Attempt,
    ) -> Result<Option<Choice<Move>>, Problem> {
        if !attempt.is_last && !matches!(self.engine, Engine::Random | Engine::Blocker | Engine::Greedy) {
            return Ok(None);
        }
        let opponent = Opponent::new(self.engine, CrabOracle::new(&attempt.app.crab), self.seed);
        Ok(Some(as_intended(opponent.with_effort(self.effort(attempt)).choose(game, &attempt.limits())?)))
    }

    /// Its rating from so many `games`. `None` if it needs a longer attempt.
    pub(crate) fn rate(
        self,
        rules: Rules,
        games: usize,
        attempt: &Attempt,
    ) -> Result<Option<Rating>, Problem> {
        let limits = attempt.limits();
        let rated = Rater::new(rules, &mut attempt.connect4_within(limits.clone())).and_then(|mut rater| {
            (rater.games, rater.seed) = (games, self.seed);
            rater.rate_engine(self.engine, self.effort(attempt), &attempt.app.connect4, &limits, &|| ())
        });
        match rated {
            Err(EngineError::Stopped) => Ok(None),
            rated => Ok(Some(rated?)),
        }
    }

    fn effort(self, attempt: &Attempt) -> Effort {
        let settings = &attempt.app.settings;
        let mut effort = Effort::default();
        effort.time = self.move_time.unwrap_or(settings.move_time);
        effort.is_time_strict = self.move_time.is_some() || settings.is_move_time_strict;
        effort.memory = settings.monte_carlo_memory / settings.searches.get() as u64;
        effort
    }
}

fn as_intended<M>(chosen: M) -> Choice<M> {
    Choice { chosen, unproven: false }
}
