//! Writes the project's six sets, the same every time:
//! `cargo run --release --example generate_sets -- benchmarks/sets`.
//!
//! The classes are Pascal Pons's. L1, L2 and L3 have up to 14, up to 28 and more discs; R1, R2 and R3 have
//! up to 14, up to 28 and more plies left under best play. As in his sets, the mover cannot win at once.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::Context;
use fourfold::connect4::sized::{Book, Moves, Position, Size, Solver};
use fourfold::{Limits, Status};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

const SEED: u64 = 4453;
const SET_SIZE: usize = 1000;
const CLASS_PLIES: usize = 14;
/// The games that are solved together, on all cores. The sets depend on it.
const BATCH: usize = 256;
/// The discs of L1, L2 and L3, and how many of R1, R2 and R3 each can have.
const LEVELS: [(RangeInclusive<usize>, usize); 3] = [(1..=14, 3), (15..=28, 2), (29..=41, 1)];

fn main() -> anyhow::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).context("name the folder to write the sets to")?);
    let solver = Solver::builder().books([Book::from_static(fourfold_tables::CONNECT4)?]).build()?;
    for (level, (plies, classes)) in (1..).zip(LEVELS) {
        let mut random = ChaCha8Rng::seed_from_u64(SEED + level);
        let mut seen = HashSet::new();
        let mut sets = vec![Vec::new(); classes];
        while sets.iter().any(|set| set.len() < SET_SIZE) {
            let games =
                (0..BATCH).filter_map(|_| random_game(random.random_range(plies.clone()), &mut random));
            let fresh =
                |moves: &Moves| !seen.contains(&moves.position().mirrored()) && seen.insert(moves.position());
            let games: Vec<_> = games.filter(fresh).collect();
            let solve =
                |moves: &Moves| solver.search(Limits::none()).single_threaded().score(moves.position());
            let scores = games.par_iter().map(solve).collect::<Result<Vec<_>, _>>()?;
            for (moves, score) in games.iter().zip(scores) {
                let class = (moves.position().plies_left(score) - 1) / CLASS_PLIES;
                sets[class].push(format!("{moves} {score}\n"));
            }
        }
        for (class, lines) in (1..).zip(sets) {
            fs::write(folder.join(format!("L{level}R{class}.txt")), lines[..SET_SIZE].concat())?;
        }
    }
    Ok(())
}

/// Random moves, none of which wins or lets the opponent win at once. `None` if they run out.
fn random_game(plies: usize, random: &mut impl Rng) -> Option<Moves> {
    let mut moves = Moves::new(Size::STANDARD);
    for _ in 0..plies {
        let is_quiet = |next: &Position| next.children().all(|(_, end)| end.status() != Status::Won);
        let quiet = moves.position().children().filter(|(_, next)| is_quiet(next));
        moves.try_push(quiet.choose(random)?.0).ok()?;
    }
    Some(moves)
}
