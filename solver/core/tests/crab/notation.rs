//! Boards and moves as text.

use fourfold::crab::{Board, BoardError, Colour, Move};
use proptest::prelude::*;

use crate::plain::{any_board, seeded};

#[test]
fn a_board_is_read_however_its_rows_are_joined() {
    let text = Board::start().to_string();
    let spaced = text.chars().flat_map(|character| [character, ' ']).collect();
    let greek = text.replace('R', "Ψ").replace('B', "θ");
    let joined = ["\r\n", " ", ""].map(|joint| text.replace('/', joint));
    for text in joined.into_iter().chain([text.to_lowercase(), format!("{text}/\n"), spaced, greek]) {
        assert_eq!(Board::parse(&text, Colour::Red), Ok(Board::start()), "{text}");
    }
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    for (text, error) in [
        ("", BoardError::Rows(0)),
        ("B.RB.R/....../R....B/B....R/R.BR.B", BoardError::Rows(5)),
        ("B.RB.R/...../R....B/B....R/......./R.BR.B", BoardError::RowLength { row: 2, cells: 5 }),
        ("B.RB.R/....../R..x.B/B....R/....../R.BR.B", BoardError::Character { row: 3, found: 'x' }),
        ("B.RB.R/R...../R....B/B....R/....../R.BR..", BoardError::Crabs { red: 7, blue: 5 }),
        ("RRRR../BBBB../....../....../RR..../BB....", BoardError::TwoWinners),
    ] {
        assert_eq!(Board::parse(text, Colour::Red), Err(error), "{text}");
    }
}

#[test]
fn moves_are_read_in_any_case_and_spacing() {
    let expected = Board::start().replay("1D 4R 3U").unwrap();
    assert_eq!((expected.moves.len(), expected.earlier[0]), (3, Board::start().position()));
    for text in ["1d4r3u", " 1 down, 4 RIGHT; 3 Up ", "1↓ 4→ 3↑"] {
        assert_eq!(Board::start().replay(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn what_is_not_quite_a_move_is_refused() {
    for text in ["", "4", "L", "0L", "7L", "44L", "4LL", "4L4", "L4L", "4 lift", "-4L", "4.L"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn a_bad_list_names_the_move() {
    let error = |text| Board::start().replay(text).unwrap_err().to_string();
    assert!(error("1D 4L").starts_with("move 2 is 4L, but Θ4 is already at the left edge; the legal moves"));
    assert!(error("1D 4R 9U").starts_with("move 3 is \"9U\": the crabs are numbered 1 to 6"));
    assert!(error("D1 R4").starts_with("move 1 is \"D\""));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn boards_and_moves_read_back(board in any_board()) {
        prop_assert_eq!(Board::parse(&board.to_string(), board.to_move()), Ok(board));
        for legal in board.legal_moves() {
            prop_assert_eq!(legal.to_string().parse(), Ok(legal));
        }
    }

    #[test]
    fn a_list_that_is_accepted_loses_no_move(text in "[1-7UDLRx ,→é]{0,8}") {
        if let Ok(replay) = Board::start().replay(&text) {
            prop_assert_eq!(replay.moves.len(), text.chars().filter(char::is_ascii_digit).count());
        }
    }
}
