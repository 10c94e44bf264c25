//! A book in the making: all its positions, waiting for the scores of the deepest.

use std::io::{self, Write};
use std::{fmt, iter};

use super::format;
use super::layer::Layer;
use super::section::Kind;
use super::slots::{Slots, colourings, count_shapes};
use super::walk::Walk;
use crate::connect4::rules::{Moves, Position, Score};

/// A key of 16 bytes, and a quarter more for its repeats.
const SCRATCH_PER_KEY: u64 = 20;

/// Every position that follows a root up to a depth, one of each mirror pair, finished games included.
/// It takes about as much memory as the book that it becomes.
pub struct Draft {
    root: Moves,
    /// One for each ply from the root's on.
    layers: Vec<Layer>,
}

/// Upper bounds on the size of a [`Draft`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// Its positions, over all plies.
    pub positions: u64,
    /// The size of its book.
    pub bytes: u64,
    /// The further memory that listing its positions takes for a while.
    pub scratch_bytes: u64,
}

impl Draft {
    /// Says at once how large [`new`](Self::new) could turn out. Ask first: deep books outgrow any memory.
    pub fn estimate(root: &Moves, depth: usize) -> Estimate {
        let (size, position) = (root.size(), root.position());
        let space = size.columns().map(|column| size.height() - position.height(column));
        let shapes = count_shapes(space, position.empty_cells());
        let mut estimate = Estimate { positions: 0, bytes: 0, scratch_bytes: 0 };
        for (added, ply) in (position.ply()..=depth.min(root.rules().longest_game())).enumerate() {
            let dense = Slots::new(root.rules(), ply).count();
            let positions = shapes[added].saturating_mul(colourings(added)).min(dense);
            let sorted = positions.saturating_mul(Kind::Sorted.stride(size) as u64);
            estimate.positions = estimate.positions.saturating_add(positions);
            estimate.bytes = estimate.bytes.saturating_add(sorted.min(dense));
            if sorted <= dense {
                estimate.scratch_bytes =
                    estimate.scratch_bytes.max(positions.saturating_mul(SCRATCH_PER_KEY));
            }
        }
        estimate
    }

    /// Lists the positions with up to `depth` discs. The depth is raised to the root's, and capped at the
    /// cells.
    pub fn new(root: Moves, depth: usize) -> Self {
        let mut layers = vec![Layer::of_root(root.position())];
        for _ in root.columns().len()..depth.min(root.rules().longest_game()) {
            layers.push(layers[layers.len() - 1].next());
        }
        Self { root, layers }
    }

    /// The number of discs in its deepest positions.
    pub fn depth(&self) -> usize {
        self.root.columns().len() + self.layers.len() - 1
    }

    pub(super) fn root(&self) -> &Moves {
        &self.root
    }

    pub(super) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// How many positions have `ply` discs.
    pub fn count(&self, ply: usize) -> usize {
        let layer = ply.checked_sub(self.root.columns().len()).and_then(|level| self.layers.get(level));
        layer.map_or(0, Layer::count)
    }

    /// Moves that reach each position, depth first from the root.
    pub fn games(&self) -> impl Iterator<Item = Moves> + Send {
        let mut walk = Walk::new(self.root, &self.layers);
        iter::from_fn(move || walk.next(&self.layers).map(|(moves, _)| moves))
    }

    /// The positions that need a score, in an order that is the same in every release.
    /// Neighbours in it share much of their search.
    pub fn deepest(&self) -> impl Iterator<Item = Position> + Send {
        self.games().map(|moves| moves.position()).filter(|position| position.ply() == self.depth())
    }

    /// Writes the book, given the score of each of the [deepest](Self::deepest) positions in their order.
    /// Every other score follows from those. The same scores always give the same bytes.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Book, Solver};
    /// use fourfold::connect4::sized::book::Draft;
    ///
    /// let solver = Solver::builder().build()?;
    /// let draft = Draft::new("55466554422442623".parse()?, 19);
    /// let scores = solver.score_many(&draft.deepest().collect::<Vec<_>>())?;
    /// let mut bytes = Vec::new();
    /// draft.write(scores, &mut bytes)?;
    /// assert_eq!(Book::from_bytes("mine", bytes)?.depth(), 19);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(mut self, scores: impl IntoIterator<Item = Score>, mut out: impl Write) -> io::Result<()> {
        let miscounted =
            || io::Error::new(io::ErrorKind::InvalidInput, "there must be one score per deepest position");
        let depth = self.depth();
        let last = self.layers.len() - 1;
        let mut scores = scores.into_iter();
        let mut walk = Walk::new(self.root, &self.layers);
        while let Some((moves, place)) = walk.next(&self.layers) {
            if moves.columns().len() == depth {
                self.layers[last].set_score(place, scores.next().ok_or_else(miscounted)?);
            }
        }
        if scores.next().is_some() {
            return Err(miscounted());
        }
        for level in (0..last).rev() {
            let (shallower, deeper) = self.layers.split_at_mut(level + 1);
            shallower[level].score_from(&deeper[0]);
        }
        format::write(&mut out, &self.root, &self.layers.iter().map(Layer::section).collect::<Vec<_>>())
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draft")
            .field("root", &self.root)
            .field("depth", &self.depth())
            .finish_non_exhaustive()
    }
}
