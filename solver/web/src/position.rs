//! The positions of both games, read from a request's parameters.

use fourfold::connect4::{Moves, Notation, Numbering};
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

/// What stands in an error for the command line's `--zero-based` and `--notation u128`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Advice {
    pub zero_based: &'static str,
    pub u128: &'static str,
}

impl Advice {
    pub(crate) const PARAMETERS: Self = Self { zero_based: "zero_based=true", u128: "notation=u128" };
}

impl Given {
    /// Reads the parameter `name`, with `notation` and `zero_based`. Absent, it is the empty board.
    pub(crate) fn read(query: &Query, name: &str, advice: Advice) -> Result<Self, Problem> {
        let text = query.text(name).unwrap_or_default();
        let numbering = if query.flag("zero_based")? { Numbering::FromZero } else { Numbering::FromOne };
        let notation = query.parsed("notation")?.unwrap_or_else(|| Notation::detect(text));
        let moves = Moves::read(text, Some(notation), numbering).map_err(|error| {
            let cause = error.to_string().replace("--zero-based", advice.zero_based);
            let cause = cause.replace("--notation u128", advice.u128);
            Problem::bad("position", cause.replace("--notation ", "notation="))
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
    given.map_or_else(|| Board::parse(&Board::start().to_string(), turn).map_err(Problem::failed), Ok)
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
