//! A strategy: a whole win, as a move or a plan for each position that it can meet.

mod format;
mod making;
mod proof;

use rustc_hash::FxHashMap;

pub use self::format::StrategyError;
pub use self::making::{MakingError, Stage, Work, WorkProgress};
pub use self::proof::Flaw;
use super::plan::{Plan, Ranks};
use crate::Player;
use crate::connect4::rules::{Column, Moves, Position};
use crate::connect4::solver::{Search, SolveError};

/// A way to win against every defence. It has an [entry](Entry) for each position in which its side is to
/// move and cannot win at once, up to the positions from which a plan leads to the end.
///
/// ```
/// use fourfold::connect4::sized::strategy::{Answer, Strategy};
///
/// let strategy = Strategy::from_bytes(fourfold_tables::CONNECT4_STRATEGY)?;
/// let first = strategy.entry("".parse()?).ok_or("no entry")?;
/// assert!(matches!(first.answer, Answer::Move(column) if column.number() == 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strategy {
    root: Moves,
    side: Player,
    plans: Vec<Ranks>,
    entries: Vec<Entry>,
    /// The place of each entry, by the key that its position shares with its mirror image.
    places: FxHashMap<u128, usize>,
}

/// What a strategy does in a position, and mirrored in its mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// A game that reaches the position.
    pub moves: Moves,
    /// What to do there.
    pub answer: Answer,
}

/// A move, or a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Play this column. Each reply that does not lose at once has an entry of its own.
    Move(Column),
    /// Follow the plan of this number, counted from 0, to the end of the game.
    Plan(usize),
}

impl Strategy {
    fn new(root: Moves, side: Player, plans: Vec<Ranks>, entries: Vec<Entry>) -> Self {
        let keys = entries.iter().map(|entry| entry.moves.position().canonical_key());
        Self { root, side, plans, places: keys.zip(0..).collect(), entries }
    }

    /// The game up to the position from which it wins.
    pub fn root(&self) -> &Moves {
        &self.root
    }

    /// The side that follows it.
    pub fn side(&self) -> Player {
        self.side
    }

    /// All its entries.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry of `position` or of its mirror image.
    pub fn entry(&self, position: Position) -> Option<&Entry> {
        let place = self.places.get(&position.canonical_key());
        place.filter(|_| position.rules() == self.root.rules()).map(|&place| &self.entries[place])
    }

    /// How many of its entries are moves.
    pub fn move_count(&self) -> usize {
        self.entries.iter().filter(|entry| matches!(entry.answer, Answer::Move(_))).count()
    }

    /// How many different plans it has.
    pub fn plan_count(&self) -> usize {
        self.plans.len()
    }

    /// How many marks each of those plans has on the whole board.
    pub fn marks_per_plan(&self) -> impl Iterator<Item = usize> {
        self.plans.iter().map(|ranks| ranks.marked().count_ones() as usize)
    }
}

impl Search<'_> {
    /// The plan that `strategy` follows from `entry`, one of its own, with its longest defence. `None` if the
    /// answer is a move, or if the plan does not win.
    pub fn plan_of(&mut self, strategy: &Strategy, entry: &Entry) -> Result<Option<Plan>, SolveError> {
        let Answer::Plan(number) = entry.answer else { return Ok(None) };
        strategy.plans.get(number).map_or(Ok(None), |&ranks| self.prove_plan(entry.moves.position(), ranks))
    }
}

/// The games after `moves` in which `side` is next to move and cannot win at once. The side to move after
/// `moves` cannot win at once either, unless that is `side`.
fn next_turns(moves: Moves, side: Player) -> Vec<Moves> {
    let position = moves.position();
    if position.to_move() == side {
        return Vec::from_iter((!position.can_win_at_once()).then_some(moves));
    }
    position.safe_moves().map(|(column, _)| moves.with(column)).collect()
}
