//! Checking a table against itself, its census and the search.

use std::sync::atomic::AtomicBool;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::opening::images;
use super::{Coverage, Entry, Fate, List, Table, TableError, impossible_entry};
use crate::crab::bitboard::{BOARD, Bits, each, has_four};
use crate::crab::search::Prover;
use crate::crab::{Colour, Position, SYMMETRIES, SolverBuilder, index};
use crate::storage::Fault;
use crate::{Limits, sys};

/// A sampled loss is searched this many plies past the table's shallowest.
const OVERLAP: usize = 2;

impl Table {
    /// Checks that the entries of `list` are in order and as many as its header says, and that each passes
    /// `check`. Returns the keys of up to `sample` of them, evenly spread.
    fn verify_list(
        &self,
        list: List,
        sample: usize,
        mut check: impl FnMut(Entry) -> Result<(), Fault>,
    ) -> Result<Vec<u64>, TableError> {
        let stride = (list.entries / sample.max(1) as u64).max(1);
        let (mut read, mut next_key, mut sampled) = (0, 0, Vec::new());
        self.each_entry(list, |entry| {
            if entry.key < next_key {
                return Err(impossible_entry());
            }
            check(entry)?;
            if read % stride == 0 && sampled.len() < sample {
                sampled.push(entry.key);
            }
            (read, next_key) = (read + 1, entry.key + 1);
            Ok(())
        })?;
        if read == list.entries { Ok(sampled) } else { Err(self.miscounted()) }
    }

    /// The same for its losses, which in a full table must be those of its census.
    fn verify_losses(&self, sample: usize) -> Result<Vec<u64>, TableError> {
        let census = self.census();
        let mut counts = vec![0; census.counts.len()];
        let (mut ring, mut is_ring_symmetric) = (u64::MAX, false);
        let sampled = self.verify_list(self.0.header.losses, sample, |loss| {
            if ring != index::ring_key_of(loss.key) {
                let [mover, other] = self.position(loss.key)?.sides();
                ring = index::ring_key_of(loss.key);
                is_ring_symmetric = index::standardisers(mover | other) != 1;
            }
            // Only with a symmetric ring can a position be its own image.
            let count = if is_ring_symmetric { images(self.position(loss.key)?).len() } else { SYMMETRIES };
            *counts.get_mut(self.plies_of(loss.value)).ok_or_else(impossible_entry)? += count as u64;
            Ok(())
        })?;
        let mut levels = (self.shallowest()..counts.len()).step_by(2);
        let is_whole = self.reach().is_some() || levels.all(|plies| counts[plies] == census.counts[plies]);
        if is_whole { Ok(sampled) } else { Err(self.miscounted()) }
    }

    fn miscounted(&self) -> TableError {
        self.error(Fault::damaged("its entries are not those that its header counts"))
    }

    /// Checks all its entries' form and numbers. Then, on all cores, it checks `positions` random ones, the
    /// same each time, and as many as a tenth of that of its own losses: each must be worth what its children
    /// make it, and what the search alone finds. It checks as many positions of the coach's lines,
    /// each of which must have an answer to every reply. `on_progress` is told what share of those is done.
    pub fn verify(&self, positions: usize, mut on_progress: impl FnMut(f64)) -> Result<(), TableError> {
        self.verify_reporting(positions, &mut on_progress)
    }

    /// Not generic, so that it is compiled with this crate's optimisation.
    fn verify_reporting(&self, positions: usize, on_progress: &mut dyn FnMut(f64)) -> Result<(), TableError> {
        let losses = self.verify_losses(positions.div_ceil(10))?;
        let lines = match self.0.header.lines {
            Some(lines) => self.verify_list(lines.list, positions, |_| Ok(()))?,
            None => Vec::new(),
        };
        let cache = self.new_cache(SolverBuilder::DEFAULT_MEMORY)?;
        let tasks = (losses.len() + lines.len()).saturating_add(positions);
        let never_finished = AtomicBool::new(false);
        let position = |key| self.position(key).map_err(|fault| self.error(fault));
        let check = |prover: &mut Prover, task: usize| {
            if let Some(&key) = losses.get(task) {
                self.check(prover, position(key)?, self.shallowest() + OVERLAP)
            } else if let Some(&key) = lines.get(task - losses.len()) {
                self.check_line(prover, position(key)?)
            } else {
                let position = self.random_position((task - losses.len() - lines.len()) as u64);
                self.check(prover, position, 0).and_then(|()| self.check_finished(position))
            }
        };
        let prover = || Prover::new(&cache, Limits::none(), &never_finished, 0);
        sys::share_out((tasks, sys::cores()), prover, check, &mut |task| {
            on_progress(task as f64 / tasks as f64);
        })
    }

    /// Any placing in which nobody has won; for an opening table, one that it covers.
    fn random_position(&self, seed: u64) -> Position {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |count: usize| random.next_u32() as usize % count.max(1);
        if let Some(reach) = self.reach() {
            let plies = reach.saturating_sub(2 + below(3));
            return (0..plies).fold(self.start(), |position, _| {
                let next = position.successors().nth(below(position.successors().len()));
                next.filter(|next| next.winner().is_none()).unwrap_or(position)
            });
        }
        loop {
            let mut place = |empty: Bits| {
                let one = |crabs: Bits, _| {
                    crabs | each(empty ^ crabs).nth(below((empty ^ crabs).count_ones() as usize)).unwrap_or(0)
                };
                (0..self.census().crabs()).fold(0, one)
            };
            let mover = place(BOARD);
            let other = place(BOARD ^ mover);
            if !has_four(mover) && !has_four(other) {
                return Position { mover, other, to_move: Colour::Red };
            }
        }
    }

    /// Compares `position` with a search of `depth` plies and, if the table covers it, with its children.
    fn check(&self, prover: &mut Prover, position: Position, depth: usize) -> Result<(), TableError> {
        let (horizon, plies) = (self.census().horizon(), self.plies_left(prover, position)?);
        let expect = |expected: Option<usize>, within: usize, witness: &str| {
            let [found, expected] =
                [plies, expected].map(|plies| plies.filter(|&plies| plies <= within.min(horizon)));
            let words =
                |plies: Option<usize>| plies.map_or("no end".to_owned(), |plies| format!("{plies} plies"));
            let [said, wanted] = [found, expected].map(words);
            let cause = format!("it gives {}, red to move, {said}, but {witness} {wanted}", position.rows());
            if found == expected { Ok(()) } else { Err(self.error(Fault::Damaged(cause))) }
        };
        expect(prover.plies_left(position, depth), depth, "a search finds")?;
        if self.coverage(position)? != Some(Coverage::EveryMove) {
            return Ok(());
        }
        let children = position.successors().map(|child| self.plies_left(prover, child));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        let fastest_win = children.iter().flatten().filter(|plies| plies.is_multiple_of(2)).min().copied();
        let longest_defence = || children.iter().copied().collect::<Option<Vec<_>>>()?.into_iter().max();
        expect(fastest_win.or_else(longest_defence).map(|plies| plies + 1), horizon, "its children give")
    }

    /// A `position` of the coach's lines must follow from its children, and the coach must have a move in
    /// each.
    fn check_line(&self, prover: &mut Prover, position: Position) -> Result<(), TableError> {
        self.check(prover, position, 0)?;
        let fate = self.fate(position)?;
        if !matches!(fate, Some(Fate::Loss(_))) && self.plies_left(prover, position)?.is_some() {
            return Err(self.flaw(position, "calls drawn, though it is not,"));
        }
        for reply in position.successors().filter(|_| fate.is_some_and(Fate::is_followed)) {
            let fates = reply.successors().map(|after| self.fate(after)).collect::<Result<Vec<_>, _>>()?;
            let has_answer = if let Some(plies) = self.plies_left(prover, reply)? {
                plies < self.shallowest() || fates.contains(&Some(Fate::Loss(plies - 1)))
            } else {
                let due = self.moves_left_after(reply)?.unwrap_or(0);
                let lasts = |&fate| matches!(fate, Some(Fate::Draw { moves_left }) if moves_left >= due);
                fates.is_empty() || fates.iter().any(lasts)
            };
            if !has_answer {
                return Err(self.flaw(reply, "has no move for"));
            }
        }
        Ok(())
    }

    /// With the coach's lines, every deep loss that a move of `position` leads to must be in them.
    fn check_finished(&self, position: Position) -> Result<(), TableError> {
        for child in position.successors().filter(|_| self.followed_plies().is_some()) {
            if let Some(plies) = self.loss(child)?
                && self.fate(child)? != Some(Fate::Loss(plies))
            {
                return Err(self.flaw(position, "cannot finish a win in"));
            }
        }
        Ok(())
    }

    fn flaw(&self, position: Position, words: &str) -> TableError {
        self.error(Fault::Damaged(format!("it {words} {}, red to move", position.rows())))
    }

    /// In how many plies the mover loses, if that is even, or wins.
    fn plies_left(&self, prover: &mut Prover, position: Position) -> Result<Option<usize>, TableError> {
        match self.loss(position)?.or_else(|| prover.plies_left(position, self.shallowest() - 1)) {
            None => self.win(position),
            plies => Ok(plies),
        }
    }
}
