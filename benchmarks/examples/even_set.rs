//! Prints a set for `benchmark` of the stretch just past the book, one position from each even game:
//! `cargo run --release --example even_set -- COUNT SEED`.

mod even;

use std::env;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::Context;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const DISCS: RangeInclusive<usize> = 12..=20;

fn main() -> anyhow::Result<()> {
    let argument = |index| env::args().nth(index).context("give the number of positions and a seed");
    let count = argument(1)?.parse()?;
    let mut random = ChaCha8Rng::seed_from_u64(argument(2)?.parse()?);
    let solver = even::solver()?;
    for discs in DISCS.cycle().take(count) {
        let moves = even::game(&solver, discs, &mut random)?;
        writeln!(io::stdout(), "{moves} {}", solver.score(moves.position())?)?;
    }
    Ok(())
}
