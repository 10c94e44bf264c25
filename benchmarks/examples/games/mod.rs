//! Seeded games between levels, and the times of what is asked about them.

use std::time::Duration;

use anyhow::{Context, Result};
use fourfold::Limits;
use fourfold::connect4::sized::{Book, Moves, Position, Size, Solver};
use fourfold::play::{Engine, History, Level, Opponent, SizedOracle};

/// With one thread, and the books that the `solver` command has.
pub(crate) fn solver() -> Result<Solver> {
    let books = fourfold_tables::BOOKS.iter().map(|&bytes| Book::from_static(bytes));
    Ok(Solver::builder().threads(1).books(books.collect::<Result<Vec<_>, _>>()?).build()?)
}

/// A whole game on the standard board.
pub(crate) fn play(solver: &Solver, levels: [u8; 2], seed: u64) -> Result<Moves> {
    let player = |side: usize| {
        let engine = Engine::Level(Level::new(levels[side])?);
        Some(Opponent::new(engine, SizedOracle::new(solver), 2 * seed + side as u64))
    };
    let mut players = [player(0).context("no level")?, player(1).context("no level")?];
    let mut game = History::new(Position::new(Size::STANDARD));
    while game.ending().is_none() {
        game.play(players[game.moves().len() % 2].choose(&game, &Limits::none())?)?;
    }
    game.to_moves().context("the game began on the empty board")
}

/// The median, the 95th percentile and the longest of `times`, which are not empty.
pub(crate) fn spread(times: &[Duration]) -> String {
    let mut sorted = times.to_vec();
    sorted.sort_unstable();
    let [median, late, slowest] = [50, 95, 100].map(|percent| sorted[(sorted.len() - 1) * percent / 100]);
    format!("median {median:.1?}, 95th percentile {late:.1?}, slowest {slowest:.1?}")
}
