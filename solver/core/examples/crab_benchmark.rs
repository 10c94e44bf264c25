//! Times the Connect Crab proof search: `cargo run --release -p fourfold --example crab_benchmark`.
//!
//! Every row starts with an empty table. On one thread and at a fixed depth, the number of positions is a
//! signature: a change that is meant only to be faster must leave it as it was.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library is bound")]

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::thread;
use std::time::Instant;

use fourfold::Limits;
use fourfold::crab::{Board, Solver};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

fn main() -> Result<(), Box<dyn Error>> {
    let (start, later) = ([Board::start()], after_random_moves(20, 16));
    let tasks = [
        ("start, 17 plies", &start[..], Some(17)),
        ("start, 21 plies", &start[..], Some(21)),
        ("start, 1 s", &start[..], None),
        ("20 later boards, 17 plies", &later[..], Some(17)),
    ];
    let mut thread_counts = vec![1, thread::available_parallelism().map_or(1, NonZero::get)];
    thread_counts.dedup();

    let mut out = io::stdout().lock();
    writeln!(out, "{:26} threads  seconds    positions  depth  decided", "search")?;
    for (name, boards, depth) in tasks {
        for &threads in &thread_counts {
            let solver = Solver::builder().threads(threads).build()?;
            let analyze = |board| match depth {
                Some(plies) => solver.search(Limits::none()).depth(plies).analyze(board),
                None => solver.analyze(board),
            };
            let clock = Instant::now();
            let analyses: Vec<_> = boards.iter().map(analyze).collect();
            let seconds = clock.elapsed().as_secs_f64();
            let nodes: u64 = analyses.iter().map(|analysis| analysis.nodes).sum();
            let depth = analyses.iter().map(|analysis| analysis.depth).max().unwrap_or(0);
            let decided = analyses.iter().filter(|analysis| analysis.verdict.outcome().is_some()).count();
            writeln!(out, "{name:26} {threads:7} {seconds:8.3} {nodes:12} {depth:6} {decided:8}")?;
        }
    }
    Ok(())
}

/// The same `count` boards every time, each `plies` random moves into a game.
fn after_random_moves(count: usize, plies: usize) -> Vec<Board> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut step = |board: Board, _| board.play(board.legal_moves().choose(&mut random)?).ok();
    (0..usize::MAX).filter_map(|_| (0..plies).try_fold(Board::start(), &mut step)).take(count).collect()
}
