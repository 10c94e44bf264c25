//! Different positions, spread over the plies, for training and testing.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use thiserror::Error;

use super::SizedOracle;
use crate::connect4::rules::{Column, Moves, Position, Rules, Size};
use crate::connect4::solver::Solver;
use crate::play::opponent::quiet_moves;
use crate::play::{Dice, Effort, Engine, EngineError, Game, History, Opponent};
use crate::sys::Moment;
use crate::{Limits, Status};

/// A ply is given up after so many games in a row that bring it nothing new.
const MAX_RANDOM_MISSES: usize = 2000;
const MAX_ENGINE_MISSES: usize = 200;
/// Or once the moves that used up their time in those games have taken so long. Only a game that depends on
/// the clock already has such moves.
const MAX_WASTED_TIME: Duration = Duration::from_secs(20);
/// Once random games find nothing new at a ply, all its positions are listed, unless a ply on the way has
/// more than this many beyond those wanted.
const LISTABLE: usize = 200_000;

/// What to sample. The same terms give the same positions on every machine.
///
/// ```
/// use fourfold::Limits;
/// use fourfold::connect4::sized::{Size, Solver};
/// use fourfold::play::Sampler;
///
/// let mut sampler = Sampler::new(Size::STANDARD, 100);
/// sampler.plies = vec![1, 20];
/// let sample = sampler.run(&Solver::builder().build()?, &Limits::none())?;
/// assert_eq!(sample.games().filter(|game| game.position().ply() == 20).count(), 96);
/// assert_eq!(sample.shortages().collect::<Vec<_>>(), [(1, 4)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sampler {
    /// The board.
    pub size: Size,
    /// How many positions, up to [`MAX_COUNT`](Self::MAX_COUNT). A mirror image is the same position.
    pub count: usize,
    /// The numbers of discs. Each gets an even share, and what one lacks the others make up. All by default.
    pub plies: Vec<usize>,
    /// Who plays both sides. `random`, the default, plays a game for each position and never ends it. The
    /// games of the others give a position for each ply.
    pub engine: Engine,
    /// The engine's effort. By default `montecarlo` has 1,000 playouts a move.
    pub effort: Effort,
    /// Where all chance comes from. 0 by default.
    pub seed: u64,
    /// Whether to keep positions in which the side to move can win at once.
    pub keeps_trivial: bool,
    /// They hold but for their size, since `size` may have been set since.
    rules: Rules,
}

/// Why there is no [`Sample`].
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SampleError {
    /// The count is too high.
    #[error("a sample has at most {} positions", Sampler::MAX_COUNT)]
    TooMany,
    /// There are no plies, or one at which every game is over.
    #[error("an unfinished game on the {0} board has from 0 to {last} discs; give plies among those",
        last = .0.cells() - 1)]
    Plies(Size),
    /// The engine failed, or a limit was reached.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// As [`Plies`](Self::Plies), for a game that starts with discs on the board.
    #[error("an unfinished game of {0} has from 0 to {last} moves; give plies among those",
        last = .0.longest_game() - 1)]
    PliesAfterStart(Rules),
}

/// Positions in a random order.
#[derive(Clone, Debug)]
pub struct Sample {
    rules: Rules,
    wanted: usize,
    layers: Vec<Layer>,
    /// The index of a layer, and of a game in it.
    order: Vec<(u8, u32)>,
}

/// The games of one ply.
#[derive(Clone, Debug, Default)]
struct Layer {
    ply: usize,
    /// One game after another.
    columns: Vec<Column>,
    count: usize,
    seen: FxHashSet<u128>,
    wanted: usize,
    misses: usize,
    /// The time of those misses that counts towards [`MAX_WASTED_TIME`].
    wasted: Duration,
    is_exhausted: bool,
}

impl Layer {
    fn wants_more(&self) -> bool {
        self.count < self.wanted && !self.is_exhausted
    }

    /// Counts the `time` of the game that was last offered, if it brought nothing new.
    fn count_time(&mut self, time: Duration) {
        self.wasted = if self.misses == 0 { Duration::ZERO } else { self.wasted + time };
        self.is_exhausted |= self.wasted >= MAX_WASTED_TIME;
    }
}

impl Sampler {
    /// The most positions in a sample, which then takes about 600 MB while it is made.
    pub const MAX_COUNT: usize = 10_000_000;

    /// The default terms, for four in a row.
    pub fn new(size: Size, count: usize) -> Self {
        Self::with_rules(size.into(), count)
    }

    /// The default terms, for a game with any `rules`.
    pub fn with_rules(rules: Rules, count: usize) -> Self {
        let effort = Effort { playouts: Some(1000), ..Effort::default() };
        Self {
            size: rules.size(),
            count,
            plies: (0..rules.longest_game()).collect(),
            engine: Engine::Random,
            effort,
            seed: 0,
            keeps_trivial: false,
            rules,
        }
    }

    fn rules(&self) -> Rules {
        self.rules.with_size(self.size)
    }

    /// Finds the positions, or [as many as it can](Sample::shortfall). Only `perfect` engines use the solver.
    pub fn run(&self, solver: &Solver, limits: &Limits) -> Result<Sample, SampleError> {
        let mut plies = self.plies.clone();
        plies.sort_unstable();
        plies.dedup();
        if self.count > Self::MAX_COUNT {
            return Err(SampleError::TooMany);
        } else if plies.last().is_none_or(|&last| last >= self.rules().longest_game()) {
            let is_short = self.rules().longest_game() < self.size.cells();
            return Err(if is_short {
                SampleError::PliesAfterStart(self.rules())
            } else {
                SampleError::Plies(self.size)
            });
        }
        let mut layers: Vec<_> = plies.into_iter().map(|ply| Layer { ply, ..Layer::default() }).collect();
        let mut dice = Dice::new(self.seed);
        let oracle = SizedOracle::new(solver).with_memory(self.effort.memory);
        let move_time = match self.engine {
            Engine::MonteCarlo => self.effort.playouts.is_none().then_some(self.effort.time),
            Engine::Random | Engine::Blocker | Engine::Greedy => None,
            _ => oracle.move_time(self.rules(), self.effort),
        };
        let mut opponent = Opponent::new(self.engine, oracle, 0).with_effort(self.effort);
        while self.share_out(&mut layers) {
            while let Some(deepest) = layers.iter().rposition(Layer::wants_more) {
                check_limits(limits)?;
                if self.engine == Engine::Random {
                    self.fill_at_random(&mut layers[deepest], &mut dice, limits)?;
                } else {
                    opponent.new_game(dice.seed());
                    self.play_one(&mut layers[..=deepest], &mut opponent, move_time, limits)?;
                }
            }
        }
        let places = |(at, layer): (usize, &Layer)| (0..layer.count).map(move |game| (at as u8, game as u32));
        let mut order: Vec<_> = layers.iter().enumerate().flat_map(places).collect();
        dice.shuffle(&mut order);
        for layer in &mut layers {
            layer.seen = FxHashSet::default();
        }
        Ok(Sample { rules: self.rules(), wanted: self.count, layers, order })
    }

    /// Spreads what is missing over the plies that may have more. False if there is nothing left to try.
    fn share_out(&self, layers: &mut [Layer]) -> bool {
        let settled: usize = layers.iter().filter(|layer| layer.is_exhausted).map(|layer| layer.count).sum();
        let mut open: Vec<_> = layers.iter_mut().filter(|layer| !layer.is_exhausted).collect();
        let (count, plies) = (self.count - settled, open.len().max(1));
        for layer in &mut open {
            layer.wanted = layer.count.max(count / plies);
        }
        // The remainder goes to plies at even steps, among those that have no extra one yet.
        let remainder = count.saturating_sub(open.iter().map(|layer| layer.wanted).sum());
        open.retain(|layer| layer.wanted == count / plies);
        let takers = open.len();
        for (at, layer) in open.into_iter().enumerate() {
            layer.wanted += (at + 1) * remainder / takers - at * remainder / takers;
        }
        layers.iter().any(Layer::wants_more)
    }

    fn is_wanted(&self, position: Position) -> bool {
        position.status() == Status::Playing && (self.keeps_trivial || position.wins().next().is_none())
    }

    /// Takes the position of `game` at the layer's ply, if it has one that is new.
    fn offer(&self, layer: &mut Layer, game: &Moves, max_misses: usize) {
        let game = if game.position().ply() > layer.ply { &game.prefix(layer.ply) } else { game };
        let position = game.position();
        let is_new = position.ply() == layer.ply
            && self.is_wanted(position)
            && layer.seen.insert(position.canonical_key());
        if is_new {
            layer.columns.extend(game.columns());
            layer.count += 1;
        }
        layer.misses = if is_new { 0 } else { layer.misses + 1 };
        layer.is_exhausted = layer.misses >= max_misses;
    }

    fn play_one(
        &self,
        layers: &mut [Layer],
        opponent: &mut Opponent<SizedOracle<'_>>,
        move_time: Option<Duration>,
        limits: &Limits,
    ) -> Result<(), EngineError> {
        let mut game = History::new(Position::start(self.rules()));
        let plies = layers.last().map_or(0, |layer| layer.ply);
        let mut timed_out = Duration::ZERO;
        while game.moves().len() < plies && game.ending().is_none() {
            let start = Moment::now();
            game.play(opponent.choose(&game, limits)?).expect("an engine's move is legal");
            if let Some(time) = move_time.filter(|&time| start.elapsed() >= time) {
                timed_out += time;
            }
            check_limits(limits)?;
        }
        let game = Moves::from_parts(game.moves(), game.position());
        for layer in layers.iter_mut().filter(|layer| layer.wants_more()) {
            self.offer(layer, &game, MAX_ENGINE_MISSES);
            layer.count_time(timed_out);
        }
        Ok(())
    }

    fn fill_at_random(&self, layer: &mut Layer, dice: &mut Dice, limits: &Limits) -> Result<(), EngineError> {
        while layer.wants_more() {
            check_limits(limits)?;
            let mut game = Moves::start(self.rules());
            while game.position().ply() < layer.ply
                && let Some(column) = dice.pick(&self.steps(game.position()))
            {
                game.try_push(column).expect("the column is legal");
            }
            self.offer(layer, &game, MAX_RANDOM_MISSES);
        }
        if layer.is_exhausted
            && let Some(mut all) = self.list(layer.ply, layer.wanted + LISTABLE, limits)?
        {
            dice.shuffle(&mut all);
            for position in all {
                if layer.count < layer.wanted
                    && let Some(game) = Moves::reaching(position)
                {
                    self.offer(layer, &game, usize::MAX);
                }
            }
            layer.is_exhausted = layer.count < layer.wanted;
        }
        Ok(())
    }

    /// The moves that random play chooses from. An open win would make most late positions trivial.
    fn steps(&self, position: Position) -> Vec<Column> {
        let goes_on =
            |(column, next): (Column, Position)| (next.status() == Status::Playing).then_some(column);
        if self.keeps_trivial {
            position.children().filter_map(goes_on).collect()
        } else {
            quiet_moves(position)
        }
    }

    /// Every wanted position with `ply` discs, unless a ply up to it has over `most`.
    fn list(&self, ply: usize, most: usize, limits: &Limits) -> Result<Option<Vec<Position>>, EngineError> {
        let mut all = vec![Position::start(self.rules())];
        for _ in 0..ply {
            let mut next = FxHashMap::default();
            for position in &all {
                check_limits(limits)?;
                next.extend(position.children().map(|(_, child)| (child.canonical_key(), child)));
                if next.len() > most {
                    return Ok(None);
                }
            }
            all = next.into_values().collect();
            // The order of a hash map may differ between machines.
            all.sort_unstable_by_key(|position| position.key());
        }
        all.retain(|&position| self.is_wanted(position));
        Ok(Some(all))
    }
}

fn check_limits(limits: &Limits) -> Result<(), EngineError> {
    if limits.reached() { Err(EngineError::Stopped) } else { Ok(()) }
}

impl Sample {
    /// The game that led to each position.
    pub fn games(&self) -> impl ExactSizeIterator<Item = Moves> {
        self.order.iter().map(|&(layer, game)| {
            let Layer { ply, columns, .. } = &self.layers[usize::from(layer)];
            let columns = &columns[game as usize * ply..][..*ply];
            let position =
                columns.iter().copied().fold(Position::start(self.rules), Position::play_unchecked);
            Moves::from_parts(columns, position)
        })
    }

    /// The plies that gave less than their share, each with the number that it gave.
    pub fn shortages(&self) -> impl Iterator<Item = (usize, usize)> {
        self.layers.iter().filter(|layer| layer.is_exhausted).map(|layer| (layer.ply, layer.count))
    }

    /// A sentence that says so, if all the plies together gave fewer positions than were asked for.
    pub fn shortfall(&self) -> Option<String> {
        let (found, wanted) = (self.order.len(), self.wanted);
        (found < wanted)
            .then(|| format!("only {found} of {wanted} different positions could be found at those plies"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ply_is_given_up_after_slow_games_in_a_row_that_bring_nothing_new() {
        let (sampler, game) = (Sampler::new(Size::STANDARD, 2), Moves::new(Size::STANDARD));
        let mut layer = Layer { wanted: 2, ..Layer::default() };
        let lacks_after_each_game = [(); 3].map(|()| {
            sampler.offer(&mut layer, &game, MAX_ENGINE_MISSES);
            layer.count_time(MAX_WASTED_TIME / 2);
            layer.wants_more()
        });
        assert_eq!(lacks_after_each_game, [true, true, false]);
    }
}
