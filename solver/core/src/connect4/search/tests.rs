//! The general search against the tuned one. Each has its own tests against minimax.

use super::minimax::positions;
use super::standard::{self, History, MoveOrdering};
use super::{Question, Reply, Store, Techniques, Workspace, general};
use crate::connect4::evaluation;
use crate::connect4::rules::{Position, Rules, Score};
use crate::sys::Portable;

/// The score of each of `positions`, by asking `search` about ever higher ones.
fn scores(positions: &[Position], mut search: impl FnMut(Question, Workspace) -> Reply) -> Vec<Score> {
    let [main, near] = [4 << 20, 256 << 10].map(|bytes| Store::new(bytes).unwrap());
    let evaluate = &|position| evaluation::TRAINED.evaluate(position, |_| {});
    let score = |&position: &Position| {
        let mut bounds = general::evident_bounds(position);
        while bounds.low < bounds.high {
            let (techniques, target) = (Techniques::default(), Score(bounds.low.get() + 1));
            let workspace = Workspace {
                techniques,
                evaluate,
                main: &main,
                near: &near,
                should_stop: &mut |_| false,
                busy: None,
            };
            let bound = search(Question { position, target }, workspace).bound.unwrap();
            *(if bound >= target { &mut bounds.low } else { &mut bounds.high }) = bound;
        }
        bounds.low
    };
    positions.iter().map(score).collect()
}

#[test]
fn on_the_standard_board_the_general_search_agrees_with_the_tuned_one() {
    let all: Vec<_> = (12..40).flat_map(|plies| positions(11, plies).take(20)).collect();
    let geometry = general::Geometry::<1>::new(Rules::STANDARD, &general::TUNED[0]);
    let (ordering, mut history) = (MoveOrdering::tuned(), History::default());
    let mut general_history = general::History::default();
    assert_eq!(
        scores(&all, |question, workspace| general::run(
            Portable,
            &geometry,
            question,
            workspace,
            &mut general_history
        )),
        scores(&all, |question, workspace| {
            let Workspace { techniques, evaluate, main, near, should_stop, busy } = workspace;
            let workspace = Workspace { techniques, evaluate, main, near, should_stop, busy };
            standard::run(Portable, question, workspace, &ordering, &mut history, ())
        })
    );
}
