//! How all the pages show Connect Four: its links, its sizes and the names of its sides.

use fourfold::Player;
use fourfold::connect4::sized::{Column, Numbering, Position, Size, Wording};
use fourfold::play::History;

use crate::app::Attempt;
use crate::engines::{Choice, Mover};
use crate::pages::link::Link;
use crate::pages::sitting::{Shown, Sitting};
use crate::problem::Problem;

/// The boards that a new game offers. A link or a pasted position can have any other.
const OFFERED_SIZES: [(usize, usize); 11] =
    [(5, 4), (6, 5), (6, 7), (7, 6), (7, 7), (8, 6), (8, 7), (8, 8), (9, 6), (9, 7), (10, 7)];

impl Shown for Position {
    const SIDES: [&str; 2] = ["Red", "Yellow"];

    fn page(&self) -> Link {
        Link::to("/")
    }

    fn write(&self, moves: &[Column]) -> String {
        self.size().write_columns(moves, Numbering::FromOne)
    }

    fn choose(
        mover: Mover,
        game: &History<Self>,
        attempt: &Attempt,
    ) -> Result<Option<Choice<Column>>, Problem> {
        mover.connect4(game, attempt)
    }
}

pub(super) fn sizes(current: Size) -> Vec<Size> {
    let offered = |size: &Size| *size == current || OFFERED_SIZES.contains(&(size.width(), size.height()));
    Size::all().filter(offered).collect()
}

/// The size, if links have to name it.
pub(super) fn named_size(size: Size, usual_size: Size) -> Option<Size> {
    ([size, usual_size] != [Size::STANDARD; 2]).then_some(size)
}

/// The library's words, with the sides called by their colours.
pub(super) fn in_colours(text: &str, sitting: &Sitting<Position>) -> String {
    let [first, second] = [Player::First, Player::Second].map(|player| sitting.colour(player));
    let text = text.replace("First player", first).replace("the first player", first);
    text.replace("Second player", second).replace("the second player", second)
}

pub(super) fn wording(sitting: &Sitting<Position>) -> Wording<'static> {
    Wording {
        sides: [Player::First, Player::Second].map(|player| sitting.colour(player)),
        ..Wording::default()
    }
}
