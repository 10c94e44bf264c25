//! An engine at work: given a game, it chooses a move.

use super::game::Sealed;
use super::montecarlo::MonteCarlo;
use super::{Dice, Effort, Engine, EngineError, Game, History, Level};
use crate::{Limits, Status};

/// A game's own search, which `perfect` and the levels ask for their moves.
pub trait Oracle {
    /// The game it knows.
    type Game: Game;

    /// The best move in `game`, which is not over. `dice` chooses among equals.
    fn best_move(
        &mut self,
        game: &History<Self::Game>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<<Self::Game as Game>::Move, EngineError>;

    /// The move of `level` in `game`, which is not over. By default that is the best move with a chance of
    /// one tenth for each level, and else the move of `greedy`.
    fn level_move(
        &mut self,
        level: Level,
        game: &History<Self::Game>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<<Self::Game as Game>::Move, EngineError> {
        if dice.below(Level::TOP.get().into()) < level.get().into() {
            self.best_move(game, effort, limits, dice)
        } else {
            greedy(game.position(), dice).ok_or(EngineError::GameOver)
        }
    }

    /// Whether its last move was meant to be perfect, but could not be proven in time.
    fn guessed(&self) -> bool {
        false
    }
}

/// An [`Engine`] with its dice and its memory.
#[derive(Debug)]
pub struct Opponent<O: Oracle> {
    engine: Engine,
    oracle: O,
    effort: Effort,
    dice: Dice,
    /// Whether the dice have not been rolled yet.
    is_new: bool,
    monte_carlo: MonteCarlo<O::Game>,
    guessed: bool,
}

impl<O: Oracle> Opponent<O> {
    /// `engine` with the default [`Effort`]. Only `perfect`, `perfect:N` and the levels use the oracle.
    ///
    /// Its chance follows from `seed` and from the first position that it is asked about. So it is as strong
    /// if you make a new one with the same seed for every move.
    pub fn new(engine: Engine, oracle: O, seed: u64) -> Self {
        Self {
            engine,
            oracle,
            effort: Effort::default(),
            dice: Dice::new(seed),
            is_new: true,
            monte_carlo: MonteCarlo::new(),
            guessed: false,
        }
    }

    /// Spends `effort` on each move.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// The engine it runs.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// How many playouts it has run in this game.
    pub fn playouts(&self) -> u64 {
        self.monte_carlo.playouts()
    }

    /// Whether its last move was its oracle's [guess](Oracle::guessed).
    pub fn guessed(&self) -> bool {
        self.guessed
    }

    /// From here on, plays as a new opponent made with `seed` would.
    pub fn new_game(&mut self, seed: u64) {
        (self.dice, self.is_new) = (Dice::new(seed), true);
        self.monte_carlo = MonteCarlo::new();
    }

    /// Its move for the side to move in `game`.
    ///
    /// A deadline in `limits` shortens the time of an engine that plays on time. `perfect` in Connect Four
    /// guesses only where [its time holds](Effort::is_time_strict); elsewhere it fails with
    /// [`EngineError::Stopped`].
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::{Moves, Solver};
    /// use fourfold::play::{Engine, History, Opponent, SizedOracle};
    ///
    /// let solver = Solver::builder().build()?;
    /// let mut blocker = Opponent::new(Engine::Blocker, SizedOracle::new(&solver), 1);
    /// let game = History::from("11223".parse::<Moves>()?);
    /// assert_eq!(blocker.choose(&game, &Limits::none())?.number(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose(
        &mut self,
        game: &History<O::Game>,
        limits: &Limits,
    ) -> Result<<O::Game as Game>::Move, EngineError> {
        if game.ending().is_some() {
            return Err(EngineError::GameOver);
        }
        let Self { engine, oracle, effort, dice, is_new, monte_carlo, guessed } = self;
        *guessed = false;
        let position = game.position();
        if std::mem::take(is_new) {
            dice.set_stream(position.fingerprint());
        }
        let chosen = match *engine {
            Engine::Random => random(position, dice),
            Engine::Greedy => greedy(position, dice),
            Engine::Blocker => block(position, dice),
            Engine::PartlyPerfect(percent) if dice.below(100) >= percent.into() => block(position, dice),
            Engine::Perfect | Engine::PartlyPerfect(_) => {
                let best = oracle.best_move(game, *effort, limits, dice)?;
                *guessed = oracle.guessed();
                Some(best)
            }
            Engine::Level(level) => {
                let chosen = oracle.level_move(level, game, *effort, limits, dice)?;
                *guessed = oracle.guessed();
                Some(chosen)
            }
            Engine::MonteCarlo => Some(monte_carlo.choose(game, *effort, limits, dice)?),
        };
        chosen.ok_or(EngineError::GameOver)
    }
}

fn random<G: Game>(position: G, dice: &mut Dice) -> Option<G::Move> {
    dice.pick(&position.successors().map(|(legal, _)| legal).collect::<Vec<_>>())
}

fn block<G: Game>(position: G, dice: &mut Dice) -> Option<G::Move> {
    dice.pick(&position.blocks()).or_else(|| random(position, dice))
}

fn greedy<G: Game>(position: G, dice: &mut Dice) -> Option<G::Move> {
    dice.pick(&position.wins().collect::<Vec<_>>()).or_else(|| block(position, dice))
}

/// The moves after which the game goes on, and the other side cannot win at once.
pub(super) fn quiet_moves<G: Game>(position: G) -> Vec<G::Move> {
    let is_quiet = |(_, next): &(_, G)| next.status() == Status::Playing && next.wins().next().is_none();
    position.successors().filter(is_quiet).map(|(quiet, _)| quiet).collect()
}
