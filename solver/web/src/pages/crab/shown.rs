//! How both pages show Connect Crab: its links and the names of its sides.

use fourfold::crab::{Board, Colour, Move};
use fourfold::play::History;

use crate::app::Attempt;
use crate::engines::{Choice, Mover};
use crate::pages::link::Link;
use crate::pages::sitting::Shown;
use crate::problem::Problem;

impl Shown for Board {
    const SIDES: [&str; 2] = ["Red", "Blue"];
    const HAS_COACH: bool = true;

    fn page(&self) -> Link {
        with_board(Link::to("/crab"), self)
    }

    fn choose(
        mover: Mover,
        game: &History<Self>,
        attempt: &Attempt,
    ) -> Result<Option<Choice<Move>>, Problem> {
        mover.crab(game, attempt)
    }
}

pub(super) fn with_board(page: Link, board: &Board) -> Link {
    let is_start = board.cells() == Board::start().cells();
    let turn = board.to_move();
    page.with_if(!is_start, "board", board).with_if(turn != Colour::Red, "turn", turn)
}
