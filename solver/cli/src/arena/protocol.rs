//! Positions and moves as the lines that an outside program reads and prints.

use anyhow::anyhow;
use fourfold::connect4::sized::{Column, Numbering, Position, Remedy, Rules};
use fourfold::crab::{Board, Colour, Move};
use fourfold::play::{Game, History};
use fourfold_terminal::advice;

pub(super) trait Protocol: Sync {
    type Game: Game;

    /// The line that asks for a move in `game`, without its newline.
    fn question(&self, game: &History<Self::Game>) -> String;

    /// The legal move that `answer` names, or why it names none.
    fn read_move(&self, position: Self::Game, answer: &str) -> Result<<Self::Game as Game>::Move, String>;

    /// The rules for the report, which says nothing of the standard ones.
    fn rules(&self) -> Rules {
        Rules::STANDARD
    }

    /// Moves as the other commands read them.
    fn move_list(&self, moves: &[<Self::Game as Game>::Move]) -> String;
}

/// Connect Four: the columns played in, and a column out.
pub(super) struct Connect4Protocol(pub Rules, pub Numbering);

impl Protocol for Connect4Protocol {
    type Game = Position;

    fn question(&self, game: &History<Position>) -> String {
        self.move_list(game.moves())
    }

    fn read_move(&self, position: Position, answer: &str) -> Result<Column, String> {
        let (size, numbering) = (self.0.size(), self.1);
        let column = size.column_named(answer, numbering).ok_or_else(|| {
            let cause = size.columns_in_words(numbering);
            match advice(Remedy::NumberFromZero) {
                Some(advice) if numbering == Numbering::FromOne => format!("{cause}; {advice}"),
                _ => cause,
            }
        })?;
        position.after(column).map(|_| column).ok_or_else(|| "that column is full".to_owned())
    }

    fn rules(&self) -> Rules {
        self.0
    }

    fn move_list(&self, moves: &[Column]) -> String {
        if moves.is_empty() { "-".to_owned() } else { self.0.size().write_columns(moves, self.1) }
    }
}

/// Connect Crab: a board and the side to move in, and a move out.
pub(super) struct CrabProtocol;

impl CrabProtocol {
    /// Reads a line as a program gets it, in which the side may be left out; or moves from the start.
    pub(super) fn start(text: &str) -> anyhow::Result<History<Board>> {
        if !text.contains('/') {
            return Ok(History::replay(Board::start(), Board::start().replay(text)?.moves)?);
        }
        let (rows, side) = text.trim().rsplit_once(' ').unwrap_or((text, "red"));
        let side: Colour = side.parse().map_err(|error| anyhow!("{error}, not {side:?}"))?;
        Ok(History::new(Board::parse(rows, side)?))
    }
}

impl Protocol for CrabProtocol {
    type Game = Board;

    fn question(&self, game: &History<Board>) -> String {
        format!("{} {}", game.position(), game.position().to_move())
    }

    fn read_move(&self, board: Board, answer: &str) -> Result<Move, String> {
        // The program saw no numbers, so its crabs count in reading order, as on any board that is given.
        let seen = board.renumbered();
        let named = answer.parse::<Move>().map_err(|error| error.to_string())?;
        let slide = seen.slide(named).map_err(|error| error.to_string())?;
        let (_, crab) = board.at(slide.from).expect("both boards have the same crabs");
        Ok(Move { crab, ..named })
    }

    fn move_list(&self, moves: &[Move]) -> String {
        Move::list(moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_crabs_count_in_reading_order() {
        // Red's crab 1 has slid below crabs 2 to 4, so it is the program's crab 4.
        let board = CrabProtocol::start("1D 3U").unwrap().position();
        assert_eq!(CrabProtocol.read_move(board, "4 up").unwrap().to_string(), "1U");
    }
}
