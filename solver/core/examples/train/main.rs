//! Trains the network that orders the standard board's moves, from nothing but a seed.
//!
//! ```text
//! cargo run --release -p fourfold --features tuning --example train -- FILE [SEED]
//! ```
//!
//! Each round searches generated positions with the last round's network, and fits a new one to what the
//! moves cost.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library is bound")]

mod examples;
mod model;
mod parallel;

use std::error::Error;
use std::{env, fs};

use fourfold::connect4::tuning::{ROWS, UNITS};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::model::Model;
use self::parallel::{PIECES, in_parallel};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// How many examples each round collects.
const ROUNDS: [usize; 3] = [1_000_000, 3_000_000, 6_000_000];
/// Each is one piece of the work.
const ROLES: usize = PIECES;

fn main() -> Result<()> {
    let file = env::args().nth(1).ok_or("name the file to write")?;
    let seed = env::args().nth(2).map_or(Ok(1), |seed| seed.parse())?;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut weights, mut examples) = (vec![0; ROLES * ROWS * UNITS], Vec::new());
    for count in ROUNDS {
        let shares = in_parallel(&mut random, |_, random| examples::collect(&weights, count / ROLES, random));
        for collected in shares {
            examples.extend(collected?);
        }
        eprintln!("Learning from {} examples.", examples.len());
        let learn = |role, random: &mut ChaCha8Rng| {
            let mut own: Vec<_> = examples.iter().filter(|example| example.role() == role).collect();
            Model::fitted(&mut own, random).in_bytes(&own)
        };
        weights = in_parallel(&mut random, learn).concat();
    }
    Ok(fs::write(file, weights)?)
}
