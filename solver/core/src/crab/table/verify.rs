//! Checking a table against itself, its census and the search.

use std::sync::atomic::AtomicBool;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::{Table, TableError};
use crate::crab::bitboard::{BOARD, Bits, each, has_four, image};
use crate::crab::search::{Cache, Prover};
use crate::crab::{Board, Colour, Position, SYMMETRIES, SolverBuilder, index};
use crate::storage::Fault;
use crate::{Limits, sys};

/// A sampled loss is searched this many plies past the table's shallowest.
const OVERLAP: usize = 2;

impl Table {
    /// Checks that its losses can be read, and in a full table that they are those of its census. Returns up
    /// to `sample` of them, evenly spread.
    fn verify_losses(&self, sample: usize) -> Result<Vec<u64>, TableError> {
        let census = self.census();
        let stride = (self.losses() / sample.max(1) as u64).max(1);
        let (mut counts, mut sampled) = (vec![0; census.counts.len()], Vec::new());
        let (mut read, mut next_key) = (0, 0);
        let (mut ring, mut is_ring_symmetric) = (u64::MAX, false);
        self.each_loss(|loss| {
            if ring != index::ring_key_of(loss.key) {
                let (mover, other) = self.sides_of(loss.key)?;
                ring = index::ring_key_of(loss.key);
                is_ring_symmetric = index::standardisers(mover | other) != 1;
            }
            // Only with a symmetric ring can a position be its own image.
            let images =
                if is_ring_symmetric { different_images(self.sides_of(loss.key)?) } else { SYMMETRIES };
            if loss.key < next_key || loss.plies >= counts.len() {
                return Err(self.impossible_entry());
            }
            counts[loss.plies] += images as u64;
            if read % stride == 0 && sampled.len() < sample {
                sampled.push(loss.key);
            }
            (read, next_key) = (read + 1, loss.key + 1);
            Ok(())
        })?;
        let mut levels = (self.shallowest()..counts.len()).step_by(2);
        let is_whole = self.reach().is_some() || levels.all(|plies| counts[plies] == census.counts[plies]);
        if !is_whole || read != self.losses() {
            return Err(self.error(Fault::damaged("its losses are not those that its header counts")));
        }
        Ok(sampled)
    }

    /// The mover's crabs and the other side's in the position of one of its keys.
    fn sides_of(&self, key: u64) -> Result<(Bits, Bits), TableError> {
        self.census().numbering.position(key).ok_or_else(|| self.impossible_entry())
    }

    fn impossible_entry(&self) -> TableError {
        self.error(Fault::damaged("it holds an impossible entry"))
    }

    /// Checks all its entries' form and numbers. Then, on all cores, it checks `positions` random ones, the
    /// same each time, and as many as a tenth of that of its own losses: each must be worth what its children
    /// make it, and what the search alone finds. `on_progress` is told what share of those is done.
    pub fn verify(&self, positions: usize, mut on_progress: impl FnMut(f64)) -> Result<(), TableError> {
        self.verify_reporting(positions, &mut on_progress)
    }

    /// Not generic, so that it is compiled with this crate's optimisation.
    fn verify_reporting(&self, positions: usize, on_progress: &mut dyn FnMut(f64)) -> Result<(), TableError> {
        let losses = self.verify_losses(positions.div_ceil(10))?;
        let cache = Cache::new(SolverBuilder::DEFAULT_MEMORY);
        let cache = cache.ok_or_else(|| self.error(Fault::Io(std::io::ErrorKind::OutOfMemory.into())))?;
        let tasks = losses.len().saturating_add(positions);
        let never_finished = AtomicBool::new(false);
        let check = |prover: &mut Prover, task: usize| {
            let Some(&key) = losses.get(task) else {
                return self.check(prover, self.random_position((task - losses.len()) as u64), 0);
            };
            let (mover, other) = self.sides_of(key)?;
            self.check(prover, Position { mover, other, to_move: Colour::Red }, self.shallowest() + OVERLAP)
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
            return (0..plies).fold(Board::start().position(), |position, _| {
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
        if !self.covers(position) {
            return Ok(());
        }
        let children = position.successors().map(|child| self.plies_left(prover, child));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        let fastest_win = children.iter().flatten().filter(|plies| plies.is_multiple_of(2)).min().copied();
        let longest_defence = || children.iter().copied().collect::<Option<Vec<_>>>()?.into_iter().max();
        expect(fastest_win.or_else(longest_defence).map(|plies| plies + 1), horizon, "its children give")
    }

    /// In how many plies the mover loses, if that is even, or wins.
    fn plies_left(&self, prover: &mut Prover, position: Position) -> Result<Option<usize>, TableError> {
        match self.loss(position)?.or_else(|| prover.plies_left(position, self.shallowest() - 1)) {
            None => self.win(position),
            plies => Ok(plies),
        }
    }
}

fn different_images((mover, other): (Bits, Bits)) -> usize {
    let keeps = |&symmetry: &usize| (image(mover, symmetry), image(other, symmetry)) == (mover, other);
    SYMMETRIES / (0..SYMMETRIES).filter(keeps).count()
}
