//! The positions of both games, read from a request's parameters.

use fourfold::connect4::{Moves, Notation, Numbering, Remedy};
use fourfold::crab::{Board, Colour, Replay};

use crate::problem::Problem;
use crate::query::Query;

/// A game of Connect Crab can go on for ever, but its URL cannot.
const MAX_CRAB_MOVES: usize = 500;

/// A Connect Four position, and how it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Given {
    pub moves: Moves,
    pub notation: Notation,
    pub numbering: Numbering,
}

/// How a user changes the way that a position is read.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Advice {
    /// In the parameters of a URL.
    Parameters,
    /// In the form under the board.
    Form,
}

impl Advice {
    /// What to change, as the last clause of a message.
    fn words(self, remedy: Remedy) -> Option<String> {
        Some(match (remedy, self) {
            (Remedy::NumberFromZero, Self::Parameters) => {
                "for columns 0 to 6, use zero_based=true".to_owned()
            }
            (Remedy::NumberFromZero, Self::Form) => {
                "if yours start at 0, use the box “Columns are 0 to 6”".to_owned()
            }
            (Remedy::ReadAs(notation), Self::Parameters) => format!("you may want notation={notation}"),
            (Remedy::ReadAs(notation), Self::Form) => {
                format!("you may want to choose the notation {notation}")
            }
            _ => return None,
        })
    }
}

impl Given {
    /// Reads the parameter `name`, with `notation` and `zero_based`. Absent, it is the empty board.
    pub(crate) fn read(query: &Query, name: &str, advice: Advice) -> Result<Self, Problem> {
        let text = query.text(name).unwrap_or_default();
        let numbering = if query.flag("zero_based")? { Numbering::FromZero } else { Numbering::FromOne };
        let notation = query.parsed("notation")?.unwrap_or_else(|| Notation::detect(text));
        let moves = Moves::read(text, Some(notation), numbering).map_err(|error| {
            let clause = error.remedy().and_then(|remedy| advice.words(remedy));
            Problem::bad(
                "position",
                clause.map_or_else(|| error.to_string(), |clause| format!("{error}; {clause}")),
            )
        })?;
        Ok(Self { moves, notation, numbering })
    }

    /// The moves, if they are the ones that were really played.
    pub(crate) fn game(&self) -> Result<Moves, Problem> {
        self.notation.keeps_order().then_some(self.moves).ok_or_else(|| {
            Problem::BadInput(format!(
                "the {} notation does not tell the order of the moves; give the columns played, such as 4455673",
                self.notation
            ))
        })
    }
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
