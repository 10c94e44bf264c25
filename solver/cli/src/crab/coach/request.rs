//! What a line typed to the coach asks for.

use fourfold::crab::{Colour, Move, MoveError};

use crate::crab::unreadable_move;
use crate::prompt::Common;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Request {
    Common(Common),
    /// The seagull's move.
    Seagull(Move),
    /// The player's own move, in place of the advice.
    Own(Move),
    /// A board as it stands, and who is to move. With no rows, they are asked for one at a time.
    Board(String, Colour),
    /// The present board as a new game, with this side to move.
    Turn(Colour),
    /// The present board as a new game, after a draw by repetition.
    Continue,
    Verdicts,
    Show,
}

/// Longer words come before those that they begin with.
const OWN: [&str; 9] = ["iplayed", "imoved", "played", "mine", "me", "you", "red", "ψ", "i"];
const SEAGULL: [&str; 3] = ["seagull", "blue", "θ"];

impl Request {
    /// The error is a sentence for the user.
    pub(super) fn parse(line: &str) -> Result<Self, String> {
        if let Some(common) = Common::parse(line) {
            return common.map(Self::Common);
        }
        let text = line.split_whitespace().collect::<String>().to_lowercase();
        if let Some(rest) = text.strip_prefix("board").or(text.contains('/').then_some(&text)) {
            let rest = rest.strip_suffix("tomove").unwrap_or(rest);
            let named =
                Colour::ALL.into_iter().find_map(|side| Some((rest.strip_suffix(&side.to_string())?, side)));
            let (rows, side) = named.unwrap_or((rest, Colour::Red));
            return Ok(Self::Board(rows.to_owned(), side));
        }
        if let Some(side) = text.strip_prefix("turn") {
            let hint = "Write turn red if it is your move, or turn blue if it is the seagull's.";
            return side.parse().map(Self::Turn).map_err(|_| hint.to_owned());
        }
        match text.as_str() {
            "" | "show" | "hint" => Ok(Self::Show),
            "moves" | "all" | "verdicts" => Ok(Self::Verdicts),
            "continue" => Ok(Self::Continue),
            _ => Self::parse_move(&text).map_err(|error| unreadable_move(line, error, "a move like 4 L")),
        }
    }

    fn parse_move(text: &str) -> Result<Self, MoveError> {
        let after = |words: &[&str]| words.iter().find_map(|word| text.strip_prefix(word));
        match after(&OWN) {
            Some(own) => own.trim_start_matches('ψ').parse().map(Self::Own),
            None => after(&SEAGULL).unwrap_or(text).trim_start_matches('θ').parse().map(Self::Seagull),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_the_seagulls_unless_it_is_claimed() {
        let left = "4L".parse().unwrap();
        for line in ["4L", "4 l", " 4  LEFT", "left 4", "Θ4 left", "seagull 4l"] {
            assert_eq!(Request::parse(line), Ok(Request::Seagull(left)), "{line}");
        }
        for line in ["me 4L", "ME4l", "I played 4 left", "Ψ4 L", "i played Ψ4 left", "red 4l"] {
            assert_eq!(Request::parse(line), Ok(Request::Own(left)), "{line}");
        }
    }

    #[test]
    fn a_board_may_name_the_side_to_move() {
        let board = |rows: &str, side| Ok(Request::Board(rows.to_owned(), side));
        assert_eq!(Request::parse("board R.B/..R Blue"), board("r.b/..r", Colour::Blue));
        assert_eq!(Request::parse("R.B/..R"), board("r.b/..r", Colour::Red));
        assert_eq!(Request::parse("board blue"), board("", Colour::Blue));
    }
}
