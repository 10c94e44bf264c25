//! The flags of every command in which an engine plays.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use fourfold::connect4::sized::{self, Rules};
use fourfold::crab::Solver;
use fourfold::parse_time;
use fourfold::play::{Effort, Engine};
use fourfold_terminal::flags::time_argument;
use fourfold_terminal::note;

use super::memory::Shares;
use crate::working::Reminder;

pub(crate) const ENGINES: &str = "\
Engines:
  level:N      1 to 10: sees further the higher it is; 10 is perfect, and sets traps when it cannot win
  perfect      the book, then search; a guess if --move-time runs out on a board of over 42 cells,
               or if you give it and the board has no opening book;
               in Connect Crab, a table, else the proof search for --move-time
  perfect:N    perfect on N% of its moves, else blocker
  montecarlo   Monte Carlo search for --move-time
  greedy       wins at once if it can, else blocker
  blocker      stops a win in one, else random
  random       any legal move";

#[derive(Args)]
pub(crate) struct EffortOptions {
    /// The time for a move, for the engines that use one [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    move_time: Option<Duration>,
    /// Give montecarlo this many playouts a move instead of a time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    playouts: Option<u64>,
    /// Repeat the same random choices [default: a new seed, which is shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl EffortOptions {
    pub(crate) fn effort(&self, depth: Option<usize>) -> Effort {
        let mut effort = Effort::default();
        effort.time = self.move_time.unwrap_or(effort.time);
        effort.is_time_strict = self.move_time.is_some();
        (effort.playouts, effort.depth) = (self.playouts, depth);
        effort
    }

    /// The effort, if a flag sets any of it.
    pub(crate) fn given(&self) -> Option<Effort> {
        (self.move_time.is_some() || self.playouts.is_some()).then(|| self.effort(None))
    }

    /// For a board on which a `--move-time` would shorten the search.
    pub(crate) fn reminder(&self, solver: &sized::Solver, rules: Rules) -> Option<Reminder> {
        (self.move_time.is_none() && !solver.has_opening_book(rules)).then_some(Reminder::MoveTime)
    }

    /// Without `--seed`, another at each call.
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(new_seed)
    }
}

/// Says how to repeat a run whose seed was not `given`.
pub(crate) fn note_new_seed(given: Option<u64>, seed: u64) {
    if given.is_none() {
        note(format_args!("--seed {seed} gives the same again"));
    }
}

/// Short enough to type.
pub(crate) fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// Who plays a game in the terminal.
#[derive(Args)]
pub(crate) struct PlayerOptions {
    /// Your opponent
    #[arg(long, value_name = "E", default_value = "perfect")]
    pub engine: Engine,
    /// Let the engine make the next move
    #[arg(long)]
    pub second: bool,
    /// Two people play, and no engine
    #[arg(long, conflicts_with_all = ["engine", "second"])]
    pub two_players: bool,
    #[command(flatten)]
    pub effort: EffortOptions,
}

impl PlayerOptions {
    /// `depth` is that of an [`Effort`].
    pub(crate) fn shares(&self, memory: Option<u64>, depth: Option<usize>) -> Shares {
        Shares::new(memory, &[self.engine], self.effort.effort(depth), 1)
    }

    /// The flags that give the same players again.
    pub(crate) fn flags(&self, engine_moves_next: bool) -> impl Iterator<Item = String> {
        let flags = [
            Some(if self.two_players { "--two-players".into() } else { format!("--engine {}", self.engine) }),
            engine_moves_next.then(|| "--second".to_owned()),
            self.effort.move_time.map(|time| format!("--move-time {}", time_argument(time))),
            self.effort.playouts.map(|playouts| format!("--playouts {playouts}")),
        ];
        flags.into_iter().flatten()
    }
}

pub(crate) fn crab_depth() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=Solver::MAX_DEPTH as u64)
}
