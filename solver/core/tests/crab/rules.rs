//! Moves, wins and draws.

use fourfold::Status;
use fourfold::crab::{Board, Colour, IllegalMove, Position};
use proptest::prelude::*;

use crate::plain::{Grid, any_board, seeded};

fn sequences(position: Position, length: usize) -> usize {
    let next = position.successors();
    if length == 1 { next.len() } else { next.map(|next| sequences(next, length - 1)).sum() }
}

#[test]
fn move_sequences_from_the_start_have_their_known_counts() {
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|length| sequences(Board::start().position(), length));
    assert_eq!(counts, [12, 140, 1_676, 19_236, 222_868, 2_491_128, 28_116_072]);
}

#[test]
fn the_start_has_its_twelve_slides() {
    let start = Board::start();
    assert_eq!(start.to_string(), "B.RB.R/....../R....B/B....R/....../R.BR.B");
    let slides: Vec<_> =
        start.slides().map(|slide| format!("{}{}", slide.as_move(), slide.distance())).collect();
    assert_eq!(slides.join(" "), "1D4 1L1 2D1 2L1 3U1 3R4 4D1 4L4 5U1 5R1 6U4 6R1");
}

#[test]
fn a_slide_has_words_and_a_path() {
    let slide = Board::start().slide("3R".parse().unwrap()).unwrap();
    assert_eq!(slide.to_string(), "Ψ3 right, 4 cells");
    let path: Vec<_> = slide.path().map(|cell| (cell.row(), cell.column())).collect();
    assert_eq!(path, [(2, 1), (2, 2), (2, 3), (2, 4)]);
}

#[test]
fn an_illegal_move_says_what_stops_it() {
    let board = Board::start().replay("1D").unwrap().board;
    let refusal = |text: &str| board.play(text.parse().unwrap()).unwrap_err().to_string();
    assert_eq!(refusal("4L"), "Θ4 is already at the left edge");
    assert_eq!(refusal("4U"), "Θ4 cannot move up: Ψ3 is in the way");
}

#[test]
fn a_diagonal_does_not_win_and_a_line_does_not_wrap() {
    for text in ["R...../.R..../..R.../...R../BB.BBR/B.B.R.", "....RR/RR..../....../....../BB.BBR/B.B.R."] {
        assert_eq!(Board::parse(text, Colour::Blue).unwrap().status(), Status::Playing, "{text}");
    }
}

#[test]
fn a_side_without_a_move_has_drawn() {
    let board = Board::parse("BBBR../BBR.../BR..../R...../....../....RR", Colour::Blue).unwrap();
    assert_eq!((board.status(), board.winner()), (Status::Drawn, None));
    assert_eq!(board.play("1R".parse().unwrap()), Err(IllegalMove::GameOver));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_bitboards_agree_with_the_plain_rules(board in any_board()) {
        let grid = Grid::of(&board);
        let winner = Colour::ALL.into_iter().find(|colour| grid.has_four(colour.letter() as u8));
        prop_assert_eq!(board.winner(), winner);

        let mut expected = if winner.is_some() { Vec::new() } else { grid.successors() };
        let boards: Vec<_> = board.legal_moves().map(|legal| board.play(legal).unwrap()).collect();
        let mut found: Vec<_> = boards.iter().map(Grid::of).collect();
        expected.sort();
        found.sort();
        prop_assert_eq!(found, expected);

        let position = board.position();
        prop_assert_eq!(position.successors().len(), boards.len());
        prop_assert!(position.successors().all(|next| boards.iter().any(|board| board.position() == next)));
        prop_assert_eq!(position.can_win_at_once(), boards.iter().any(|next| next.winner().is_some()));
    }

    #[test]
    fn crabs_keep_their_numbers(board in any_board()) {
        for slide in board.slides() {
            let next = board.play(slide.as_move()).unwrap();
            let mut crabs = board.crabs(slide.colour);
            crabs[slide.crab.number() - 1] = slide.to;
            prop_assert_eq!(next.crabs(slide.colour), crabs);
            prop_assert_eq!(next.crabs(!slide.colour), board.crabs(!slide.colour));
        }
    }
}
