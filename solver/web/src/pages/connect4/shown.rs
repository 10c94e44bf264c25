//! How all the pages show Connect Four: its links, its choice of rules and the names of its sides.

use std::iter::once;

use fourfold::Player;
use fourfold::connect4::sized::{Column, Moves, Numbering, Position, Rules, Size, Wording};
use fourfold::play::History;
use serde::Serialize;

use crate::app::Attempt;
use crate::engines::{Choice, Mover};
use crate::pages::link::{Link, NamedRules};
use crate::pages::page::sentence;
use crate::pages::sitting::{Shown, Sitting};
use crate::problem::Problem;

/// The boards that a new game offers. A link or a pasted position can have any other.
const OFFERED_SIZES: [(usize, usize); 11] =
    [(5, 4), (6, 5), (6, 7), (7, 6), (7, 7), (8, 6), (8, 7), (8, 8), (9, 6), (9, 7), (10, 7)];
const BOXED_TITLE: &str = "Five in a row, as sold";

impl Shown for Position {
    const SIDES: [&str; 2] = ["Red", "Yellow"];
    const HAS_COACH: bool = false;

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

/// A form's lists of boards and of lengths of line.
#[derive(Serialize)]
pub(super) struct RulesChoice {
    boards: Vec<RulesOption>,
    lengths: Vec<RulesOption>,
}

#[derive(Serialize)]
pub(super) struct RulesOption {
    value: String,
    title: String,
    selected: bool,
    /// The length of line that a board cannot be without.
    only_length: Option<usize>,
}

impl RulesChoice {
    pub(super) fn of(current: Rules) -> Self {
        let is_offered =
            |size: &Size| *size == current.size() || OFFERED_SIZES.contains(&(size.width(), size.height()));
        let option = |board: Rules| RulesOption {
            value: board.board_name(),
            title: board.variant().map_or_else(|| board.board_name(), |_| BOXED_TITLE.to_owned()),
            selected: board.board_name() == current.board_name(),
            only_length: board.variant().map(|_| board.connect()),
        };
        let boards = once(Rules::FIVE_IN_A_ROW).chain(Size::all().filter(is_offered).map(Rules::from));
        Self { boards: boards.map(option).collect(), lengths: lengths(current.connect()) }
    }
}

/// The lengths of line, as the options of a list.
pub(super) fn lengths(current: usize) -> Vec<RulesOption> {
    let option = |rules: Rules| RulesOption {
        value: rules.connect().to_string(),
        title: sentence(rules.connect_in_words()).replace('.', ""),
        selected: rules.connect() == current,
        only_length: None,
    };
    Rules::CONNECT.filter_map(|connect| Rules::STANDARD.with_connect(connect).ok()).map(option).collect()
}

/// A side as it is drawn and named, and the name of the other.
#[derive(Serialize)]
pub(super) struct SideView {
    look: Player,
    colour: &'static str,
    other: &'static str,
}

impl SideView {
    pub(super) fn of(side: Player, sitting: &Sitting<Position>) -> Self {
        Self { look: sitting.look(side), colour: sitting.colour(side), other: sitting.colour(!side) }
    }
}

/// The library's words, with the sides called by their colours.
pub(super) fn in_colours(text: &str, sitting: &Sitting<Position>) -> String {
    let [first, second] = [Player::First, Player::Second].map(|player| sitting.colour(player));
    let text = text.replace("First player", first).replace("the first player", first);
    text.replace("Second player", second).replace("the second player", second)
}

/// `game` under analysis, on a server that has the `usual` rules.
pub(super) fn sitting_of(game: &Moves, usual: Rules) -> Sitting<Position> {
    Sitting { rules: NamedRules::new(game.rules(), usual), ..Sitting::of((*game).into()) }
}

/// Who plays `column` on the board of `before`, and what that does.
pub(super) fn move_remark(before: &Sitting<Position>, column: Column) -> String {
    let position = before.history.position();
    let comment = wording(before).comment(position, column).map(|comment| comment.text);
    format!("{} plays column {column}. {}", before.colour(position.to_move()), comment.unwrap_or_default())
}

pub(super) fn wording(sitting: &Sitting<Position>) -> Wording<'static> {
    Wording {
        sides: [Player::First, Player::Second].map(|player| sitting.colour(player)),
        ..Wording::default()
    }
}
