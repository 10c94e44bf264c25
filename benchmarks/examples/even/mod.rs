//! Evenly played games: each move is a random one among those that keep the outcome.

use fourfold::Status;
use fourfold::connect4::sized::{Book, Moves, Size, Solver};
use rand::Rng;
use rand::seq::SliceRandom;

/// With the built-in books.
pub(crate) fn solver() -> anyhow::Result<Solver> {
    let books = fourfold_tables::BOOKS.iter().copied().map(Book::from_static);
    Ok(Solver::builder().books(books.collect::<Result<Vec<_>, _>>()?).build()?)
}

/// One that is still going after so many `plies`.
pub(crate) fn game(solver: &Solver, plies: usize, random: &mut impl Rng) -> anyhow::Result<Moves> {
    let mut moves = Moves::new(Size::STANDARD);
    while moves.columns().len() < plies {
        let outcome = solver.outcome(moves.position())?;
        let mut children: Vec<_> = moves.position().children().collect();
        children.shuffle(random);
        for (column, next) in children {
            if -solver.outcome(next)? == outcome {
                moves.try_push(column)?;
                break;
            }
        }
        if moves.position().status() != Status::Playing {
            moves = Moves::new(Size::STANDARD);
        }
    }
    Ok(moves)
}
