//! Explanations, plans, puzzles and levels, against plain minimax.

mod follower;
mod grid;
mod leaks;
mod levels;
mod memory;
mod oversights;
mod plans;
mod puzzles;
mod reader;
mod sentences;
mod strategies;
mod trainer;

use fourfold::connect4::sized::{Moves, Numbering, Solver};

fn solver() -> Solver {
    Solver::builder().threads(1).memory(4 << 20).build().unwrap()
}

fn game(size: &str, moves: &str) -> Moves {
    Moves::parse(moves, size.parse().unwrap(), Numbering::FromOne).unwrap()
}

#[path = "../connect4/sizes/plain.rs"]
#[allow(dead_code, reason = "only its games are wanted")]
mod plain;
