//! `solver review`.

use serde_json::json;

use crate::{LATE, assert_fails, assert_in_order, json, output, run};

/// With neither book nor time, only the last two moves can be graded.
const HURRIED: &str = "12121232 --no-book --time-limit 0s";

#[test]
fn json_has_each_grade_or_null() {
    let review = json(&format!("review {HURRIED}"));
    let blunder = json!({
        "ply": 7, "player": "first", "column": 3, "score": -18, "best": [1], "best_score": 18,
        "grade": "blunder", "oversight": true
    });
    assert_eq!(review["moves"][6], blunder);
    assert_eq!((&review["moves"][0]["grade"], &review["exact"]), (&json!(null), &json!(false)));
    assert_eq!((&review["winner"], &review["accuracy"]["first"]["blunders"]), (&json!("second"), &json!(1)));
    assert_eq!(json("review 01010121 --zero-based --time-limit 0s")["moves"][6]["best"], json!([0]));
}

#[test]
fn text_has_the_better_move_the_turning_point_and_the_chart() {
    let run = run(&format!("review {HURRIED}"), "");
    let chart = "draw ┼??????──\n   6 │      ██\n  12 │      ██\nO 18 │      ██\nmove  1    6\n";
    assert_in_order(
        &run.out,
        &["not graded", "-18  blunder  1 (score 18)", "Move 7: the first player", chart],
    );
    assert_in_order(&run.err, &["the time ran out"]);
}

#[test]
fn a_game_is_needed() {
    assert_fails("review", 2, "<GAME>");
    assert_fails("review 12121212", 1, "ended at move 7");
    assert_fails("review ......./......./......./......./......./..ox...", 1, "order of the moves");
    assert_in_order(&output("review -", ""), &["no moves to review"]);
}

#[test]
fn each_game_of_a_file_gets_its_review_or_its_error() {
    let file = format!("id,moves\n7,{LATE}1177\n8,48\n9,..xo.../\n10,4455673\n");
    let ran = run("review --file - --json --explain", &file);
    let mut rows: Vec<serde_json::Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((ran.status, rows.len()), (Some(1), 4));
    assert!(
        rows[1]["error"].as_str().unwrap().starts_with("line 3: move 2")
            && rows[2]["error"].as_str().unwrap().contains("order of the moves")
    );
    let first = rows[0].as_object_mut().unwrap();
    assert!(first.remove("line").unwrap() == 2 && first.remove("input").unwrap()["id"] == "7");
    assert_eq!(rows[0], json(&format!("review {LATE}1177")));

    let text = output("review --file -", "4455673\n4455673\n");
    assert_in_order(
        &text,
        &[
            "4455673  first player has won; blunder at move 3, blunder at move 4",
            "Games: 2",
            "X first",
            " 2 ",
        ],
    );
    assert_fails("review 44 --file -", 2, "cannot be used");
}
