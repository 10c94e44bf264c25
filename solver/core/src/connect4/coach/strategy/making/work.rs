//! What the making of a strategy has found so far, and its checkpoint. docs/internals/strategy.md gives the
//! file byte by byte.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::Maker;
use super::finding::Finding;
use super::sharing::SharedPlan;
use super::tree::Leaf;
use crate::connect4::coach::strategy::StrategyError;
use crate::connect4::coach::strategy::format::{self, Reader, Writer};
use crate::connect4::rules::{Moves, Position};
use crate::connect4::solver::{Search, SolveError};
use crate::frame::Frame;
use crate::sys::lock;

const FRAME: Frame = Frame { magic: *b"FOURWORK", latest: 1 };

/// The making of a [`Strategy`](crate::connect4::sized::strategy::Strategy). Another thread may save it or
/// ask for its progress at any time.
#[derive(Debug)]
pub struct Work {
    root: Moves,
    /// By the position's key.
    findings: Mutex<BTreeMap<u128, (Moves, Finding)>>,
    /// By the key of the first start, from which the plan was grown.
    plans: Mutex<BTreeMap<u128, SharedPlan>>,
    progress: Mutex<(Stage, usize, usize)>,
}

/// A part of the [`Work`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Choosing the moves. Its steps are passes over the tree, of which the last ones take longest.
    Moves,
    /// Finding plans that many positions share. Its steps are those positions.
    Plans,
}

/// How far a [`Work`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkProgress {
    /// What it is doing.
    pub stage: Stage,
    /// The steps of that stage that are done.
    pub done: usize,
    /// All its steps.
    pub steps: usize,
    /// The positions in which a plan has been looked for.
    pub examined: usize,
}

impl Work {
    /// With nothing found yet, for the side that wins after `root`.
    pub fn new(root: Moves) -> Self {
        let progress = Mutex::new((Stage::Moves, 0, 1));
        Self { root, findings: Mutex::default(), plans: Mutex::default(), progress }
    }

    /// The game up to the position that the strategy is for.
    pub fn root(&self) -> &Moves {
        &self.root
    }

    /// How far it has come.
    pub fn progress(&self) -> WorkProgress {
        let (stage, done, steps) = *lock(&self.progress);
        WorkProgress { stage, done, steps, examined: lock(&self.findings).len() }
    }

    pub(super) fn report(&self, stage: Stage, done: usize, steps: usize) {
        *lock(&self.progress) = (stage, done, steps);
    }

    /// Its checkpoint.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Writer::starting_with(&self.root);
        body.list(&lock(&self.findings).values().collect::<Vec<_>>(), |body, (moves, finding)| {
            body.moves(moves);
            write_finding(body, finding);
        });
        body.list(&lock(&self.plans).values().collect::<Vec<_>>(), |body, plan| {
            body.ranks(&plan.ranks);
            body.list(&plan.starts, Writer::moves);
        });
        FRAME.seal(FRAME.latest, body.0)
    }

    /// Reads its checkpoint. The first eight bytes are enough to tell [`StrategyError::Foreign`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StrategyError> {
        Self::decode(format::open(FRAME, bytes)?).ok_or(StrategyError::Damaged)
    }

    fn decode(body: &[u8]) -> Option<Self> {
        let (mut body, root) = Reader::new(body)?;
        let findings = body.list(|body| {
            let moves = body.moves()?;
            Some((moves.position().key(), (moves, read_finding(body, moves.position())?)))
        })?;
        let plans = body.list(|body| {
            let plan = SharedPlan { ranks: body.ranks()?, starts: body.list(Reader::moves)? };
            Some((plan.starts.first()?.position().key(), plan))
        })?;
        let (findings, plans) = (BTreeMap::from_iter(findings).into(), BTreeMap::from_iter(plans).into());
        body.is_done().then(|| Self { findings, plans, ..Self::new(root) })
    }
}

fn write_finding(body: &mut Writer, finding: &Finding) {
    match finding {
        Finding::Plan(ranks) => {
            body.byte(0);
            body.ranks(ranks);
        }
        Finding::Moves(wins) => {
            body.byte(wins.len() as u8);
            for (column, score) in wins {
                body.byte(column.index() as u8);
                body.byte(score.get() as u8);
            }
        }
    }
}

fn read_finding(body: &mut Reader<'_>, position: Position) -> Option<Finding> {
    let count = body.byte()?;
    if count == 0 {
        return body.ranks().map(Finding::Plan);
    }
    let read_win = |_| {
        let (column, score) = (position.size().column(body.byte()?.into())?, body.byte()?);
        position.try_play(column).ok().and(position.rules().score(score as i8)).map(|score| (column, score))
    };
    (0..count).map(read_win).collect::<Option<_>>().map(Finding::Moves)
}

impl Maker<'_> {
    /// The finding for each of `games`, which is looked for unless the work has it.
    pub(super) fn findings(self, games: &[Moves]) -> Result<Vec<Finding>, SolveError> {
        let find = |search: &mut Search<'_>, game: &Moves| Ok((*game, Finding::of(game.position(), search)?));
        let found = self.remembered(&self.work.findings, games, |game| game.position().key(), find)?;
        Ok(found.into_iter().map(|(_, finding)| finding).collect())
    }

    /// The plan that each of `seeds` will `grow` into, unless the work has it.
    pub(super) fn shared_plans(
        self,
        seeds: &[Leaf],
        grow: impl Fn(&mut Search<'_>, &Leaf) -> Result<SharedPlan, SolveError> + Sync,
    ) -> Result<Vec<SharedPlan>, SolveError> {
        self.remembered(&self.work.plans, seeds, |seed| seed.moves.position().key(), grow)
    }

    fn remembered<T: Sync, R: Clone + Send>(
        self,
        results: &Mutex<BTreeMap<u128, R>>,
        items: &[T],
        key: impl Fn(&T) -> u128 + Sync,
        find: impl Fn(&mut Search<'_>, &T) -> Result<R, SolveError> + Sync,
    ) -> Result<Vec<R>, SolveError> {
        self.for_each(items, |search, item| {
            // The lock is not held during the search.
            let is_known = lock(results).contains_key(&key(item));
            if !is_known {
                let result = find(search, item)?;
                lock(results).insert(key(item), result);
            }
            Ok(())
        })?;
        let results = lock(results);
        Ok(items.iter().map(|item| results[&key(item)].clone()).collect())
    }
}
