//! Games in which a line of another length wins.

use serde_json::{Value, json};

use crate::{assert_fails, assert_in_order, json, output};

#[test]
fn a_game_keeps_its_rules_through_hints_undo_restart_and_resuming() {
    let typed = "hint\n1\nundo\nrestart\nquit\n";
    let text = output("play 1212 --size 4x4 --connect 3 --two-players", typed);
    assert_in_order(
        &text,
        &[
            "Three in a row wins.",
            "Hint: column 1 is best",
            "Three in a row: X wins!",
            "To resume this game:\n  solver play 1212 --size 4x4 --connect 3 --two-players",
        ],
    );
}

#[test]
fn the_boxed_game_is_played_between_its_full_sides() {
    let text = output("play --size five-in-a-row --two-players", "1\n2\nundo all\n3\nquit\n");
    assert_in_order(
        &text,
        &[
            "Five in a row wins.\nType a column from 2 to 8",
            "| X  .  .  .  .  .  .  .  O |\n+",
            "Column 1 is full. There is room in 2, 3, 4, 5, 6, 7, 8.",
            "solver play 3 --size five-in-a-row --two-players",
        ],
    );
    let ended = output("play 25728556788866546734327386258456 --size five-in-a-row", "hint\n");
    assert_in_order(&ended, &["Hint: column 4 is best"]);
}

#[test]
fn reviews_and_explanations_say_three() {
    let flags = "--size 4x4 --connect 3";
    let review = json(&format!("review 12121 {flags}"));
    assert_eq!((&review["connect"], &review["winner"]), (&json!(3), &json!("first")));
    assert_in_order(
        &output(&format!("review --file - {flags}"), "12121\n"),
        &["12121  first player has won"],
    );
    let text = output(&format!("explain 1212 {flags}"), "");
    assert!(text.contains("three") && !text.contains("four"), "{text}");
}

#[test]
fn puzzles_and_samples_are_of_the_game_asked_for() {
    let flags = "--size 5x4 --connect 3";
    let puzzle = json(&format!("puzzle {flags} --win-in 2 --seed 1"));
    let found = json(&format!("analyze {} {flags}", puzzle["moves"].as_str().unwrap()));
    assert_eq!((&puzzle["connect"], &found["plies_left"]), (&json!(3), &json!(3)));
    assert_eq!(found["best"], json!([puzzle["solution"]]));
    let typed = format!("{}\n1\n2\n3\n4\n5\n", puzzle["solution"]);
    let text = output(&format!("puzzle {flags} --win-in 2 --seed 1"), &typed);
    assert_in_order(&text, &["Three in a row. Solved!"]);

    let sample = output("sample --size five-in-a-row --count 7 --plies 1 --seed 1 --json", "");
    let mut rows: Vec<Value> = sample.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    rows.sort_by_key(|row| row["moves"].to_string());
    let row = |moves| json!({"size":"9x6", "connect":5, "variant":"five-in-a-row", "moves":moves, "ply":1});
    assert_eq!(rows, ["2", "3", "4", "5", "6", "7", "8"].map(row));
}

#[test]
fn a_match_is_played_and_reported_by_its_rules() {
    let line = "arena perfect blocker --size 4x4 --connect 3 --games 4 --seed 1 --list";
    let report = json(line);
    assert_eq!((&report["connect"], &report["wins"]), (&json!(3), &json!(4)));
    assert_in_order(&output(line, ""), &["win     three", "4 games of three in a row on 4x4"]);

    let boxed = json("arena greedy random --size five-in-a-row --openings 2 --games 4 --no-grade --list");
    assert_eq!(boxed["variant"], "five-in-a-row");
    for game in boxed["list"].as_array().unwrap() {
        let end = json(&format!("analyze {} --size five-in-a-row", game["moves"].as_str().unwrap()));
        assert_eq!(end["status"], if game["outcome"] == "draw" { "drawn" } else { "won" });
    }
    assert_fails("arena perfect greedy --game crab --connect 4", 2, "--connect");
}

#[cfg(unix)]
#[test]
fn a_program_plays_on_past_four() {
    let agent = "\"cmd:sh -c 'while read moves; do [ $moves = 12121212 ] && echo 1; done'\"";
    let report = json(&format!("arena {agent} random --connect 5 --from 12121212 --games 1 --move-time 1m"));
    assert_eq!((&report["wins"], &report["forfeits"]), (&json!(1), &json!([])));
}
