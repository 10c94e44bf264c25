//! Boards of every size, through the public API.

mod books;
mod connect;
mod forms;
mod guesses;
mod notations;
mod plain;
mod search;
mod selections;

use fourfold::connect4::sized::{Moves, Numbering, Size, Solver};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn game(board: &str, moves: &str) -> Moves {
    Moves::parse(moves, size(board), Numbering::FromOne).unwrap()
}

fn one_thread() -> Solver {
    Solver::builder().threads(1).memory(4 << 20).build().unwrap()
}
