//! The positions of both games, read from a request's parameters.

use std::fmt::Display;

use fourfold::connect4::sized::{Form, Given, Moves, Notation, NotationError, Numbering, Remedy, Rules};
use fourfold::crab::{Board, Colour, Replay};

use crate::problem::Problem;
use crate::query::Query;

/// A game of Connect Crab can go on for ever, but its URL cannot.
const MAX_CRAB_MOVES: usize = 500;

/// The parameters that say how a Connect Four position is written.
pub(crate) const FORM: [&str; 6] = ["size", "connect", "notation", "zero_based", "turn", "arrangement"];

/// How a user changes the way that a position is read.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Advice {
    /// In the parameters of a URL.
    Parameters,
    /// In the form under the board.
    Form,
}

impl Advice {
    /// `cause`, and what to change if there is a `remedy`. `rules` are those in force.
    pub(crate) fn on(self, cause: impl Display, remedy: Option<Remedy>, rules: Rules) -> String {
        match remedy.and_then(|remedy| self.words(remedy, rules)) {
            Some(advice) => format!("{cause}; {advice}"),
            None => cause.to_string(),
        }
    }

    /// What to change, as the last clause of a message.
    fn words(self, remedy: Remedy, rules: Rules) -> Option<String> {
        let last = rules.size().width() - 1;
        Some(match (remedy, self) {
            (Remedy::NumberFromZero, Self::Parameters) => {
                format!("for columns 0 to {last}, use zero_based=true")
            }
            (Remedy::NumberFromZero, Self::Form) => {
                format!("if yours start at 0, use the box “Columns are 0 to {last}”")
            }
            (Remedy::ReadAs(notation), Self::Parameters) => format!("you may want notation={notation}"),
            (Remedy::ReadAs(notation), Self::Form) => {
                format!("you may want to choose “{}” under “Written as”", notation_title(notation))
            }
            (Remedy::OtherSize(Some(size)), Self::Parameters) => format!("for that board, use size={size}"),
            (Remedy::OtherSize(None), Self::Parameters) => {
                "for another board, use size=COLUMNSxROWS".to_owned()
            }
            (Remedy::OtherSize(Some(size)), Self::Form) => format!("for that board, set the size to {size}"),
            (Remedy::OtherSize(None), Self::Form) => "for another board, set the size".to_owned(),
            (Remedy::OtherRules(other), Self::Parameters) => {
                format!("for that game, use size={} and connect={}", other.board_name(), other.connect())
            }
            (Remedy::OtherRules(other), Self::Form) => format!(
                "for that game, set the size to {} and the discs in a row to {}",
                other.board_name(),
                other.connect_in_words()
            ),
            (Remedy::LongerLine, _) if rules.with_connect(rules.connect() + 1).is_err() => return None,
            (Remedy::LongerLine, Self::Parameters) => {
                "if it takes a longer line to win, use connect=".to_owned()
            }
            (Remedy::LongerLine, Self::Form) => {
                "if it takes a longer line to win, choose that under “Discs in a row to win”".to_owned()
            }
            (Remedy::SayTurn(mover), Self::Parameters) => {
                format!("if it is {mover}'s move, use turn={}", mover.symbol())
            }
            (Remedy::SayTurn(mover), Self::Form) => {
                format!("if it is {mover}'s move, choose that under “Whose move”")
            }
            (Remedy::NameArrangement, Self::Parameters) => "say which with arrangement=".to_owned(),
            (Remedy::NameArrangement, Self::Form) => "choose one under “Order of the cells”".to_owned(),
            (Remedy::NameColumn | Remedy::NameKey, Self::Parameters) => {
                "name the column of the moves with column=".to_owned()
            }
            (Remedy::NameColumn | Remedy::NameKey, Self::Form) => {
                "give the heading of the moves under “Another board, or another layout”".to_owned()
            }
            _ => return None,
        })
    }
}

/// Reads `size` and `connect`. Each that is absent is as in the `usual` rules.
pub(crate) fn rules(query: &Query, usual: Rules) -> Result<Rules, Problem> {
    let board = board(query, "size", usual)?;
    let connect = query.number("connect", Rules::CONNECT)?.unwrap_or(board.connect());
    board.with_connect(connect).map_err(|cause| Problem::bad("connect", cause))
}

/// The same from a form's two lists. Both always send a value, so the boxed game keeps its own length.
pub(crate) fn chosen_rules(
    query: &Query,
    [size, connect]: [&str; 2],
    usual: Rules,
) -> Result<Rules, Problem> {
    let board = board(query, size, usual)?;
    let length = query.number(connect, Rules::CONNECT)?.unwrap_or(board.connect());
    Ok(board.with_connect(length).unwrap_or(board))
}

/// The board in the parameter `name`, with the `usual` length of line unless it has its own.
fn board(query: &Query, name: &str, usual: Rules) -> Result<Rules, Problem> {
    let named = query.parsed::<Rules>(name)?;
    Ok(named.map_or(usual, |named| named.with_connect(usual.connect()).unwrap_or(named)))
}

/// Reads the parameters in [`FORM`].
pub(crate) fn form(query: &Query, usual: Rules) -> Result<Form, Problem> {
    form_with_rules(query, rules(query, usual)?)
}

/// The same, where the `rules` have been read already.
pub(crate) fn form_with_rules(query: &Query, rules: Rules) -> Result<Form, Problem> {
    let mut form = Form::default().with_rules(rules);
    form.numbering = if query.flag("zero_based")? { Numbering::FromZero } else { Numbering::FromOne };
    form.notation = query.parsed("notation")?;
    form.turn = query.parsed("turn")?;
    form.arrangement = query.parsed("arrangement")?;
    Ok(form)
}

/// Reads the parameter `name`, with those of its [`FORM`]. Absent, it is the empty board.
pub(crate) fn connect4(query: &Query, name: &str, usual: Rules, advice: Advice) -> Result<Given, Problem> {
    let form = form(query, usual)?;
    let given = form.read(query.text(name).unwrap_or_default());
    given.map_err(|error| {
        let cause = if matches!(advice, Advice::Form) { in_plain_words(&error) } else { error.to_string() };
        Problem::bad("position", advice.on(cause, error.remedy(), form.rules()))
    })
}

/// The message of `error` without the names of the notations, which players do not know.
pub(crate) fn in_plain_words(error: &NotationError) -> String {
    match error {
        NotationError::Malformed { notation, cause, .. } => {
            format!("read as {}, {cause}", notation_title(*notation).to_lowercase())
        }
        NotationError::LooksLikeU128(cause) => format!("{cause}; but the number may stand for a board"),
        _ => error.to_string(),
    }
}

/// What a form calls it.
pub(crate) fn notation_title(notation: Notation) -> &'static str {
    match notation {
        Notation::Moves => "A list of moves",
        Notation::Grid => "Rows of discs",
        Notation::U128 => "One long number",
        Notation::Kaggle => "Cells by rows",
        _ => "Cells by columns",
    }
}

/// The moves, if they are the ones that were really played.
pub(crate) fn played(given: &Given) -> Result<Moves, Problem> {
    given.notation.keeps_order().then_some(given.moves).ok_or_else(|| {
        let cause = "a board does not tell the order of the moves; give the columns played, such as 4455673";
        Problem::BadInput(cause.to_owned())
    })
}

/// Reads `board` and `turn`.
pub(crate) fn crab_board(query: &Query) -> Result<Board, Problem> {
    let turn = query.parsed("turn")?.unwrap_or(Colour::Red);
    let given = query.with("board", |text| Board::parse(text, turn))?;
    Ok(given.unwrap_or_else(|| Board::start().with_turn(turn)))
}

/// Plays `moves` on `start`.
pub(crate) fn crab_moves(query: &Query, start: &Board) -> Result<Replay, Problem> {
    let replay = start.replay(query.text("moves").unwrap_or_default());
    let replay = replay.map_err(|cause| Problem::bad("moves", cause))?;
    if replay.moves.len() > MAX_CRAB_MOVES {
        let (board, turn) = (replay.board, replay.board.to_move());
        let cause = format!("a game has at most {MAX_CRAB_MOVES}; go on from board={board}&turn={turn}");
        return Err(Problem::bad("moves", cause));
    }
    Ok(replay)
}
