//! The routes, over real connections to a server on a free port of this machine.

mod api;
mod client;
mod coach;
mod connect4;
mod crab;
mod description;
mod learn;
mod limits;
mod pages;
mod rules;
mod sizes;

/// A draw with best play, whose columns score -4 0 -4 -4 0 -7 -12.
const MIDGAME: &str = "55466554422442623";
/// Red wins in five plies with 5R.
const CRAB_WIN: &str = "B..RBR/.....B/.....B/....BR/RB..../R.R...";
