//! Collecting examples from searches of generated positions.

use std::ops::RangeInclusive;

use fourfold::connect4::sized::{Position, Size, Solver};
use fourfold::connect4::tuning::{self, Example};
use fourfold::{Limits, Status};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::Result;

const DISCS: RangeInclusive<usize> = 8..=20;
/// A position is left after so many nodes, those that measure moves included, so that a few hard ones do not
/// supply most examples.
const MOST_NODES: u64 = 3_000_000;

/// At least `count` examples, from a search that has the network of `weights`.
pub(crate) fn collect(weights: &[u8], count: usize, random: &mut impl Rng) -> Result<Vec<Example>> {
    let mut solver = Solver::builder().threads(1).memory(8 << 20).build()?;
    tuning::set_network(&mut solver, weights)?;
    let mut examples = tuning::take_examples(&mut solver);
    while examples.len() < count {
        // The score is not wanted, so being stopped is no loss.
        let _ = solver.search(Limits::none().with_nodes(MOST_NODES)).score(random_position(random));
        examples.extend(tuning::take_examples(&mut solver));
    }
    Ok(examples)
}

/// Random moves, none of which lets the opponent win at once. They favour the centre more in some games than
/// in others.
fn random_position(random: &mut impl Rng) -> Position {
    let start = Position::new(Size::STANDARD);
    let (discs, bias) = (random.random_range(DISCS), random.random_range(1.0..2.0_f64));
    let is_quiet = |next: &Position| next.children().all(|(_, end)| end.status() != Status::Won);
    let mut position = start;
    while position.ply() < discs {
        let quiet: Vec<_> = position.children().filter(|(_, next)| is_quiet(next)).collect();
        let chosen =
            quiet.choose_weighted(random, |(column, _)| bias.powi(-(column.index().abs_diff(3) as i32)));
        position = chosen.map_or(start, |&(_, next)| next);
    }
    position
}
