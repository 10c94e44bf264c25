//! The boards of the help page's lesson on odd and even rows. A tap on one starts a game by its plan.

use fourfold::connect4::sized::{Mark, Moves, Rules};

use super::board::{self, Grid};
use super::plan::{Address, Mode};
use crate::pages::link::{Link, NamedRules};
use crate::pages::sitting::Sitting;

/// The help page has the words for each. A test plays them out.
const GAMES: [&str; 3] =
    ["42264464662244226611115", "4444414716666661155511525522", "45475445545541111117772"];

/// `usual` are the server's rules, which may not be the standard ones of the lesson.
pub(in crate::pages) fn rows_lesson(usual: Rules) -> [Grid; GAMES.len()] {
    GAMES.map(|game| {
        let moves: Moves = game.parse().expect("the moves are legal");
        let sitting = Sitting { rules: NamedRules::new(moves.rules(), usual), ..Sitting::of(moves.into()) };
        let back = Some(Link::to("/help#rows"));
        let address = Address { mode: Some(Mode::Follow), back, ..Address::of(&sitting) };
        let threats = Mark::threats(moves.position());
        board::grid(&sitting, |_| None, |column| address.link_trying(column)).marked(&threats, &sitting)
    })
}
