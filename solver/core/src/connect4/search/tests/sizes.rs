//! The general search against the standard board's. tests/connect4/sizes/ has it against minimax.

use super::{one_thread, positions};
use crate::connect4::sized::Solver;

#[test]
fn on_the_standard_board_the_general_search_agrees_with_the_tuned_one() {
    let (tuned, mut general) = (one_thread(), Solver::from(one_thread()));
    general.engine.settings.only_general = true;
    let (mut ours, mut theirs) = (general.search(crate::Limits::none()), tuned.search(crate::Limits::none()));
    for position in (12..40).flat_map(|plies| positions(11, plies).take(20)) {
        assert_eq!(ours.score(position.into()).unwrap(), theirs.score(position).unwrap(), "{position:?}");
    }
    assert_ne!(ours.nodes(), theirs.nodes(), "two different searches ran");
}
