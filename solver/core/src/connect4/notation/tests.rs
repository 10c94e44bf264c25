use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::board::Board;
use super::coded;
use super::form::Form;
use crate::Player;
use crate::connect4::rules::{Column, Position, Size};

/// Whether some game reaches `target`, by trying every one.
fn some_game_reaches(target: Board, from: Position) -> bool {
    let board = Board::from(from);
    let fits = board.first & !target.first == 0 && board.second & !target.second == 0;
    fits && (board == target || from.children().any(|(_, child)| some_game_reaches(target, child)))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::with_cases(500) })]

    #[test]
    fn a_board_is_accepted_exactly_if_a_game_reaches_it(
        drops in prop::collection::vec(0..4usize, 0..13),
        colours in Just((0..12).collect::<Vec<usize>>()).prop_shuffle(),
    ) {
        let mut board = Board::empty(Size::STANDARD.into());
        for (&column, turn) in drops.iter().zip(colours.into_iter().filter(|&turn| turn < drops.len())) {
            let open = board.occupied() + Size::STANDARD.bottom();
            let player = [Player::First, Player::Second][turn % 2];
            board.put(open & Size::STANDARD.column_cells(Column::ALL[column]), Some(player));
        }
        let is_read = Form::default().read(&coded::write_grid(board)).is_ok();
        prop_assert_eq!(is_read, some_game_reaches(board, Position::new(Size::STANDARD)));
    }
}
