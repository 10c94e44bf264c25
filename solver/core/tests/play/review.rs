//! Grades, against a plain search.

use std::time::Duration;

use fourfold::connect4::{Grade, Moves, Numbering, Score};
use fourfold::play::{Connect4Oracle, Dice};
use fourfold::{Limits, Outcome, Player};
use serde_json::json;

use crate::reference::{Minimax, quiet_game, solver};

const SKIPPED: usize = 30;

#[test]
fn every_grade_agrees_with_minimax_and_with_the_quick_accuracy() {
    let (solver, mut minimax, mut dice) = (solver(), Minimax::default(), Dice::new(5));
    let oracle = Connect4Oracle::new(&solver);
    let mut seen = Vec::new();
    for _ in 0..80 {
        let mut game = quiet_game(SKIPPED, &mut dice);
        for _ in 0..dice.below(14) {
            let open: Vec<_> = game.position().legal_columns().collect();
            dice.pick(&open).into_iter().for_each(|column| game.try_push(column).unwrap());
        }
        let review = solver.search(Limits::none()).review_after(&game, SKIPPED).unwrap();
        assert_eq!(review.moves.len(), game.columns().len() - SKIPPED);
        for reviewed in &review.moves {
            let (before, after) =
                (game.prefix(reviewed.ply - 1).position(), game.prefix(reviewed.ply).position());
            let (best, played) = (minimax.score(before), -minimax.score(after));
            let grade = match (best.outcome(), played.outcome()) {
                _ if best == played => Grade::Best,
                (Outcome::Win, Outcome::Loss) => Grade::Blunder,
                (had, left) if had == left => Grade::Good,
                _ => Grade::Mistake,
            };
            let found = reviewed.assessment.as_ref().unwrap();
            assert_eq!((found.score, found.best_score, found.grade), (played, best, grade), "{game}");
            assert_eq!(found.best, minimax.best(before), "{game}");
            assert_eq!(reviewed.turning_point(Numbering::FromOne).is_none(), grade.keeps_outcome());
            seen.push(grade);
        }
        let quick = oracle.accuracy(&game.into(), SKIPPED, &Limits::none()).unwrap();
        assert_eq!(quick, [Player::First, Player::Second].map(|player| review.accuracy(player)), "{game}");
    }
    assert!(
        [Grade::Best, Grade::Good, Grade::Mistake, Grade::Blunder].iter().all(|grade| seen.contains(grade))
    );
}

#[test]
fn a_stopped_review_leaves_moves_ungraded() {
    let game: Moves = "1212123".parse().unwrap();
    let review = solver().search(Limits::none().with_time(Duration::ZERO)).review(&game).unwrap();
    assert!(!review.is_exact());
    let (json, last) = (serde_json::to_value(&review).unwrap(), &review.moves[6]);
    assert_eq!(json["exact"], false);
    assert_eq!(
        json["moves"][0],
        json!({
            "ply": 1, "player": "first", "column": 1, "score": null, "best": null, "best_score": null,
            "grade": null, "oversight": false
        })
    );
    // The last move needs no search.
    assert_eq!((last.grade(), last.score_for_first()), (Some(Grade::Blunder), Some(Score::MIN)));
    assert_eq!(
        last.turning_point(Numbering::FromZero).unwrap(),
        "Move 7: the first player turned a win into a loss with column 2; column 0 would have won."
    );
}
