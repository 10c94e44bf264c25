//! Undo, redo and the ends of a game.

use fourfold::Player;
use fourfold::connect4::Column;
use fourfold::crab::{Board, Colour};
use fourfold::play::{Ending, History, RefusedMove};

use crate::reference::game;

fn column(number: usize) -> Column {
    Column::from_number(number).unwrap()
}

#[test]
fn moves_taken_back_stay_until_another_is_played() {
    let mut history = game("4453");
    assert_eq!([history.undo(), history.undo(), history.undo()], [3, 5, 4].map(|n| Some(column(n))));
    assert_eq!(history.position(), game("4").position());
    assert_eq!(history.redo(), Some(column(4)));
    history.play(column(5)).unwrap();
    assert_eq!(history.undone(), [column(3)]);
    history.play(column(1)).unwrap();
    assert_eq!(history.redo(), None);
    assert_eq!(history.to_moves().unwrap().to_string(), "4451");
    assert_eq!(game("").undo(), None);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut history = game("4444441");
    history.undo();
    let before = history.clone();
    assert_eq!(history.play(column(4)), Err(RefusedMove::Illegal));
    assert_eq!(history, before);

    let mut won = game("1212121");
    assert_eq!(won.ending(), Some(Ending::Won(Player::First)));
    assert_eq!(won.play(column(3)), Err(RefusedMove::GameOver));
}

#[test]
fn the_third_occurrence_draws_and_undo_lifts_the_draw() {
    let mut history = History::new(Board::start());
    for text in ["3U", "3U", "3D", "3D"].repeat(2) {
        assert_eq!(history.ending(), None);
        history.play(text.parse().unwrap()).unwrap();
    }
    assert_eq!(history.ending(), Some(Ending::Repetition));
    assert_eq!(history.play("3U".parse().unwrap()), Err(RefusedMove::GameOver));
    history.undo();
    assert_eq!(history.ending(), None);
}

#[test]
fn a_given_board_may_be_won_by_the_side_to_move() {
    let board = Board::parse("RRRR../R.R.../....../B.B.B./.B.B.B/......", Colour::Red).unwrap();
    assert_eq!(History::new(board).ending(), Some(Ending::Won(Player::First)));
}
