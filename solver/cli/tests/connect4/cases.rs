//! Faults that users have reported against other Connect Four programs.
//! The scores are those of the `bitbully` package and of Pons's solver.

use std::fs;

use serde_json::{Value, json};

use crate::run::{LATE, analysis, feed, run};

#[track_caller]
fn assert_scores(moves: &str, score: i8, columns: &Value) {
    let found = analysis(&[moves]);
    assert_eq!((&found["score"], &found["columns"]), (&json!(score), columns), "{found}");
}

#[test]
fn the_book_keeps_the_value_of_the_game() {
    assert_scores("-", 1, &json!([-2, -1, 0, 1, 0, -1, -2]));
    assert_eq!(analysis(&[]), analysis(&[""]));
}

#[test]
fn scores_are_right_where_book_meets_search() {
    assert_scores("226744515337", 7, &json!([-1, 0, -1, 7, 6, -2, 0]));
}

#[test]
fn column_scores_are_for_the_side_to_move() {
    assert_scores(LATE, 0, &json!([-4, 0, -4, -4, 0, -7, -12]));
}

#[test]
fn a_win_in_one_is_taken() {
    assert_eq!(run(&["best", "112233"]).ok(), "4\n");
    assert_eq!(feed(&["batch"], "112233").ok(), "112233 18\n");
}

#[test]
fn a_full_column_leaves_its_neighbours_playable() {
    assert_scores("444444", 1, &json!([-1, 0, 1, null, 1, 0, -1]));
}

#[test]
fn a_seventh_disc_in_a_column_is_refused() {
    run(&["analyze", "4444444"]).refused(1, &["move 7", "column 4 is full"]);
}

#[test]
fn the_last_disc_can_win() {
    let moves = "21113141657234567765432765432234567765432";
    let before = analysis(&[moves]);
    assert_eq!((&before["score"], &before["best"]), (&json!(1), &json!([1])));
    assert_eq!(run(&["best", moves]).ok(), "1\n");
    assert_eq!(analysis(&[&format!("{moves}1")])["status"], "won");
}

#[test]
fn a_won_game_has_the_score_of_the_loss() {
    let found = analysis(&["1212121"]);
    assert_eq!((&found["status"], &found["score"]), (&json!("won"), &json!(-18)));
    run(&["best", "1212121"]).refused(1, &["game is over", "move 7"]);
}

#[test]
fn play_does_not_go_on_after_a_win() {
    run(&["analyze", "12121212"]).refused(1, &["the game ended at move 7"]);
}

#[test]
fn a_bad_character_is_named_with_its_place() {
    run(&["analyze", "44x3"]).refused(1, &["move 3", "'x'"]);
    run(&["analyze", "48"]).refused(1, &["move 2", "'8'"]);
    run(&["analyze", "40"]).refused(1, &["move 2", "'0'", "--zero-based"]);
}

#[test]
fn a_rejected_line_keeps_its_place() {
    let ran = feed(&["batch"], "4453\n4444444\n112233\n");
    let wanted = "4453 -2\n! line 2: move 7: column 4 is full; for another board, use --size\n112233 18\n";
    assert_eq!((ran.code, &*ran.out), (Some(1), wanted));
}

#[test]
fn a_book_that_is_missing_cut_short_or_altered_is_an_error_that_says_which() {
    let folder = tempfile::tempdir().unwrap();
    let whole = fourfold_tables::CONNECT4;
    // A large book is checked only where it is read, so alter every part after the header.
    let mut altered = whole.to_vec();
    altered.iter_mut().skip(whole.len().min(1024) / 2).step_by(64).for_each(|byte| *byte ^= 1);
    for (bytes, cause) in
        [(None, "missing"), (Some(&whole[..whole.len() - 1]), "truncated"), (Some(&altered), "damaged")]
    {
        let path = folder.path().join("my.book");
        if let Some(bytes) = bytes {
            fs::write(&path, bytes).unwrap();
        }
        for command in [&["best", "445"][..], &["analyze", "445"], &["batch"], &["pons"]] {
            let args = [command, &["--book", path.to_str().unwrap()]].concat();
            feed(&args, "4453\n").refused(1, &["my.book", cause]);
        }
    }
}
