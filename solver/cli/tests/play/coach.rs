//! `solver explain`, `solver plan` and `solver puzzle`.

use serde_json::json;

use crate::{LATE, assert_fails, assert_in_order, json, output};

#[test]
fn a_position_is_explained_with_its_cells_and_its_worse_columns() {
    let parts = [
        "| .  x  .  X  X  x  . |",
        "X wins in 2 moves.",
        "both column 2 and column 6",
        "Line: 326",
        "Column 1 loses in 16 moves. O answers in column 3.",
    ];
    assert_in_order(&output("explain 4455", ""), &parts);
    assert_in_order(
        &output("explain 334 --zero-based --move e", ""),
        &["Column 4 loses in 2", "both column 1 and column 5"],
    );
    assert_in_order(&output("explain ...xx../...oo.. --turn o", ""), &["O to move", "O wins in 2 moves."]);
}

#[test]
fn its_json_has_threats_alternatives_and_text() {
    let found = json("explain 11223");
    assert_eq!(found["threats"], json!([{ "player": "first", "column": 4, "row": 1 }]));
    assert_eq!(found["alternatives"][0]["refutation"], "4");
    assert_eq!(found["alternatives"][3]["refutation"], json!(null));
    assert_eq!(
        found["text"][1],
        "The second player has to block column 4, where the first player threatens to win at once."
    );
    let scores: Vec<_> = json(&format!("explain {LATE}"))["alternatives"]
        .as_array()
        .unwrap()
        .iter()
        .map(|each| each["score"].clone())
        .collect();
    assert_eq!(scores, [-4, 0, -4, -4, 0, -7, -12]);
}

#[test]
fn a_plan_is_drawn_with_its_marks_and_its_line() {
    let parts = [
        "X's plan after 54, with X to move",
        " 5 | . [!][.][X][X] .  . |",
        " 3 | .  O  +  X  O  X  . |",
        " !  Take this cell before any other cell.",
        "[ ] The four that it makes against the longest defence: ",
        "No plan was found for this position, but best play leads to one.",
    ];
    assert_in_order(&output("plan 554665544224426233", ""), &parts);
    let found = json("plan 44355443311331512243 --zero-based");
    assert_eq!(found["plan"]["marks"][0], json!({ "column": 1, "row": 5, "rank": 3 }));
    assert_eq!(
        (&found["plan"]["ranks"][1], &found["score"]),
        (&json!([1, 3, 1, null, null, 1, 1]), &json!(4))
    );
    assert_fails("plan 4444444", 1, "column 4 is full");
}

#[test]
fn a_worse_move_has_both_lines_and_an_oversight_has_a_reason() {
    let lines = ["Line after this move: 22", "Line after a better one: 1"];
    assert_in_order(&output("explain 444444655535367551333321 --move 2", ""), &lines);
    let parts =
        ["  15  X", "<- oversight", "Oversights", "Move 15: ", "It does not block the threat in column 7"];
    assert_in_order(&output("review 4444564255152667", ""), &parts);
    assert_eq!(json("review 4444564255152667")["moves"][14]["oversight"], true);
}

#[test]
fn what_cannot_be_explained_or_made_is_refused() {
    assert_fails("explain 444444 --move 4", 1, "column 4 is full");
    assert_fails("explain 44 --move 8", 1, "columns are 1 to 7");
    assert_fails("explain 1212121 --move 3", 1, "the game is over");
    assert_fails("puzzle --win-in 4..2", 2, "a range such as 2..4");
    assert_fails("puzzle --win-in 22", 1, "a win in 1 to 21 moves");
    assert_fails("puzzle --from-game 11 --win-in 2", 1, "exactly one winning move of that length");
    assert_fails("puzzle --from-game ...x...", 1, "does not tell the order");
    assert_fails("puzzle --time-limit 0s", 1, "give a longer --time-limit");
}

#[test]
fn a_puzzle_is_solved_at_the_prompt() {
    let puzzle = json("puzzle --seed 3 --win-in 2");
    let scores = json(&format!("analyze {}", puzzle["moves"].as_str().unwrap()));
    let wrong = scores["columns"]
        .as_array()
        .unwrap()
        .iter()
        .position(|score| score.as_i64().is_some_and(|score| score <= 0))
        .unwrap()
        + 1;
    let typed = format!("x\n{wrong}\nhint\nhint\nhint\n{}\n1\n2\n3\n4\n5\n6\n7\n", puzzle["solution"]);
    let play = format!("Hint: Play column {}.", puzzle["solution"]);
    let parts = [
        "win in 2 moves.",
        "not a column",
        "That does not win in 2 moves.",
        "Hint: ",
        &play,
        "Right.",
        "win in 1 move.",
        "Solved!",
    ];
    assert_in_order(&output("puzzle --seed 3 --win-in 2", &typed), &parts);
    assert_in_order(&output("puzzle --seed 3 --win-in 2", "solution\n"), &["wins in 2 moves.", "Line: "]);
}

#[test]
fn review_and_play_say_why() {
    assert_in_order(&output("review 4455", ""), &["Move 4:", "  X then threatens to win in both"]);
    assert_eq!(json("review 4455")["turning_points"][1]["why"]["reason"], "double_threat");
    assert!(output("review --file - --json --explain", "4455\n").contains("double_threat"));
    assert!(!output("review --file - --json", "4455\n").contains("double_threat"));
    assert_in_order(
        &output("play 4453 --engine level:3", "hint\nwhy\n"),
        &["is best", "sets O a trap", "O wins in 18 moves."],
    );
}
