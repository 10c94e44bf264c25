//! Cutting an opening table with the coach's [lines](super::lines) from a full table.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use rustc_hash::{FxHashMap, FxHashSet};

use super::format::{self, MAX_FOLLOWED_PLIES};
use super::lines::Fate;
use super::opening::{LEAST_REACH, with_children};
use super::{Entry, Pages, Table, TableError};
use crate::crab::Position;
use crate::crab::search::{Cache, Prover, drawing_move};
use crate::storage::Fault;
use crate::{Limits, sys};

const CACHE_BYTES: u64 = 256 << 20;
const POSITIONS_PER_TASK: usize = 256;
/// A search this short costs less than looking up a position's children.
const GLANCE_MOVES: usize = 3;

/// What [`Table::cut_for_coach`] is about to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what the fields are")]
pub enum CutStep {
    /// It lists the positions near the start, and finds the losses among them.
    Near,
    /// It picks the coach's move in so many `positions`, which are `plies` from the start.
    Moves { plies: usize, positions: usize },
    /// It picks the answer to each defence in so many `positions`, which are lost in `plies`.
    Wins { plies: usize, positions: usize },
}

/// What the coach has in a position.
enum Answer {
    /// The search finds the end, or there is no move.
    NotNeeded,
    /// The `fastest` moves lead to these keys, which are lost in `plies`.
    Win {
        plies: usize,
        fastest: Vec<u64>,
    },
    Draw(u64),
}

struct Cutter<'a> {
    full: &'a Table,
    cache: Cache,
    lines: FxHashMap<u64, Fate>,
    /// By their plies: the losses in `lines` whose defences have no answers yet.
    unfinished: BTreeMap<usize, Vec<u64>>,
}

impl Table {
    /// The bytes of an opening table with a [reach](Self::reach) of ten plies, and with the coach's lines for
    /// so many [`followed_plies`](Self::followed_plies), which are brought to an even number up to 40. It
    /// works on all cores, and takes up to 5 GiB of memory. The same table gives the same bytes.
    pub fn cut_for_coach(
        &self,
        followed_plies: usize,
        mut on_step: impl FnMut(CutStep),
    ) -> Result<Vec<u8>, TableError> {
        self.cut_reporting(followed_plies.min(MAX_FOLLOWED_PLIES) / 2 * 2, &mut on_step)
    }

    /// Not generic, so that it is compiled with this crate's optimisation.
    fn cut_reporting(
        &self,
        followed_plies: usize,
        report: &mut dyn FnMut(CutStep),
    ) -> Result<Vec<u8>, TableError> {
        if self.reach().is_some() || !self.census().is_complete() {
            let cause = "the coach's lines can be cut only from the full table of a complete run";
            return Err(self.error(Fault::Io(std::io::Error::other(cause))));
        }
        report(CutStep::Near);
        let numbering = self.census().numbering;
        // The table announces the wins by a move to these. The losses a ply further only tell which moves
        // lose.
        let announced =
            (1..LEAST_REACH).fold(vec![self.key(self.start())], |near, _| with_children(numbering, &near));
        let losses = self.losses_among(&with_children(numbering, &announced))?;

        let (lines, unfinished) = (FxHashMap::default(), BTreeMap::new());
        let mut cutter = Cutter { full: self, cache: self.new_cache(CACHE_BYTES)?, lines, unfinished };
        for loss in losses.iter().filter(|loss| announced.binary_search(&loss.key).is_ok()) {
            cutter.keep_loss(loss.key, self.plies_of(loss.value));
        }
        drop(announced);
        cutter.follow_draws(followed_plies, report)?;
        cutter.finish_wins(report)?;

        let entry = |(key, fate): (u64, Fate)| Entry { key, value: fate.value(self.shallowest()) };
        let mut lines: Vec<_> = cutter.lines.into_iter().map(entry).collect();
        lines.sort_unstable_by_key(|entry| entry.key);
        let lines = Some((followed_plies, Pages::smallest(&lines)));
        let losses = vec![Pages::smallest(&losses)];
        Ok(format::assemble(self.census(), self.shallowest(), Some(LEAST_REACH), losses, lines).concat())
    }
}

impl Cutter<'_> {
    /// Gives the coach a move wherever its earlier moves and any replies lead, up to `followed_plies`.
    fn follow_draws(
        &mut self,
        followed_plies: usize,
        report: &mut dyn FnMut(CutStep),
    ) -> Result<(), TableError> {
        let full = self.full;
        let mut positions = vec![full.key(full.start())];
        let mut seen: FxHashSet<u64> = positions.iter().copied().collect();
        for plies in (0..=followed_plies).step_by(2) {
            report(CutStep::Moves { plies, positions: positions.len() });
            let is_known = |after| self.lines.contains_key(&full.key(after));
            let answers = self.answer_all(&positions, |prover, position| {
                if prover.wins_within(position, full.shallowest() / 2) {
                    return Ok(Answer::NotNeeded);
                }
                Ok(match full.fastest_wins(position)? {
                    Answer::NotNeeded => drawing_move(prover, full, position, plies, is_known)?
                        .map_or(Answer::NotNeeded, |after| Answer::Draw(full.key(after))),
                    win => win,
                })
            })?;
            let fate = Fate::Draw { moves_left: (followed_plies - plies) / 2 };
            let mut drawn = BTreeSet::new();
            for answer in answers {
                match answer {
                    Answer::NotNeeded => {}
                    Answer::Win { plies, fastest } => self.keep_one(plies, &fastest),
                    Answer::Draw(key) if self.lines.contains_key(&key) => {}
                    Answer::Draw(key) => _ = drawn.insert(key),
                }
            }
            self.lines.extend(drawn.iter().map(|&key| (key, fate)));
            if fate.is_followed() {
                positions = self.children(drawn)?;
                positions.retain(|&key| seen.insert(key));
            }
        }
        Ok(())
    }

    /// Keeps a fastest answer to every defence that the search does not see through. The longest wins go
    /// first, so that each level is whole when its turn comes.
    fn finish_wins(&mut self, report: &mut dyn FnMut(CutStep)) -> Result<(), TableError> {
        let full = self.full;
        while let Some((lost_in, losses)) = self.unfinished.pop_last()
            && lost_in > full.shallowest()
        {
            report(CutStep::Wins { plies: lost_in, positions: losses.len() });
            let answers = self.answer_all(&self.children(losses)?, |prover, position| {
                if prover.wins_within(position, GLANCE_MOVES) {
                    return Ok(Answer::NotNeeded);
                }
                let win = full.fastest_wins(position)?;
                // No defence lasts as long as the loss, so a slower win in the table means a short one beside
                // it.
                let may_be_fastest = matches!(win, Answer::Win { plies, .. } if plies < lost_in);
                let is_needed = may_be_fastest && !prover.wins_within(position, full.shallowest() / 2);
                Ok(if is_needed { win } else { Answer::NotNeeded })
            })?;
            let mut wins = Vec::new();
            for answer in answers {
                if let Answer::Win { plies, fastest } = answer {
                    wins.push((plies, fastest));
                }
            }
            // Those with no choice go first, since the others may then share their positions.
            wins.sort_by_key(|(_, fastest)| fastest.len());
            for (plies, fastest) in wins {
                self.keep_one(plies, &fastest);
            }
        }
        Ok(())
    }

    /// Sees to it that one of the keys, which are lost in `plies`, is in the lines.
    fn keep_one(&mut self, plies: usize, keys: &[u64]) {
        if !keys.iter().any(|key| self.lines.contains_key(key)) {
            self.keep_loss(keys[0], plies);
        }
    }

    fn keep_loss(&mut self, key: u64, plies: usize) {
        self.lines.insert(key, Fate::Loss(plies));
        self.unfinished.entry(plies).or_default().push(key);
    }

    /// The keys of their children, in rising order.
    fn children(&self, keys: impl IntoIterator<Item = u64>) -> Result<Vec<u64>, TableError> {
        let mut children = Vec::new();
        for key in keys {
            let position = self.full.position(key).map_err(|fault| self.full.error(fault))?;
            children.extend(position.successors().map(|child| self.full.key(child)));
        }
        children.sort_unstable();
        children.dedup();
        Ok(children)
    }

    /// The answers that are needed, in the order of the `keys`, which are of positions that nobody has won.
    fn answer_all(
        &self,
        keys: &[u64],
        answer: impl Fn(&mut Prover, Position) -> Result<Answer, TableError> + Sync,
    ) -> Result<Vec<Answer>, TableError> {
        let tasks: Vec<_> =
            keys.chunks(POSITIONS_PER_TASK).map(|keys| (keys, Mutex::new(Vec::new()))).collect();
        let never_finished = AtomicBool::new(false);
        let prover = || Prover::new(&self.cache, Limits::none(), &never_finished, 0);
        let work = |prover: &mut Prover, task: usize| {
            let (keys, answers) = &tasks[task];
            for &key in *keys {
                match answer(prover, self.full.position(key).map_err(|fault| self.full.error(fault))?)? {
                    Answer::NotNeeded => {}
                    needed => sys::lock(answers).push(needed),
                }
            }
            Ok(())
        };
        sys::share_out((tasks.len(), sys::cores()), prover, work, &mut |_| ())?;
        Ok(tasks.iter().flat_map(|(_, answers)| std::mem::take(&mut *sys::lock(answers))).collect())
    }
}

impl Table {
    /// The fastest of the wins by a move to a loss that it holds.
    fn fastest_wins(&self, position: Position) -> Result<Answer, TableError> {
        let mut losses = Vec::new();
        for child in position.successors() {
            losses.extend(self.loss(child)?.map(|plies| (plies, self.key(child))));
        }
        losses.sort_unstable();
        let Some(&(plies, _)) = losses.first() else { return Ok(Answer::NotNeeded) };
        let fastest = losses.iter().take_while(|loss| loss.0 == plies).map(|&(_, key)| key).collect();
        Ok(Answer::Win { plies, fastest })
    }
}
