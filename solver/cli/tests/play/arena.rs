//! `solver arena` with the built-in engines.

use serde_json::json;

use crate::{LATE, assert_fails, assert_in_order, json, output};

#[test]
fn results_count_for_the_first_engine() {
    let report = json("arena greedy perfect --from 121212 --games 5 --alternate");
    assert_eq!([&report["wins"], &report["draws"], &report["losses"]], [3, 0, 2]);
    assert_eq!(report["engines"][1]["accuracy"]["best"], 2);
    let text = output("arena 'random*' bruteforce --from 121212 --games 1 --seed 9 --list", "");
    assert_in_order(
        &text,
        &["loss", "121212", "blocker (E1) against perfect (E2): 1 game, E1 moving first, seed 9"],
    );
    assert_in_order(&text, &["won 0, drew 0 and lost 1", "0.0% to 79.3%", "Time per move", "Best moves"]);
}

#[test]
fn a_program_is_started_by_its_path_on_any_system() {
    let agent = format!("cmd:'{}' best 121212", env!("CARGO_BIN_EXE_solver"));
    let agent = shlex::try_quote(&agent).unwrap();
    assert_eq!(json(&format!("arena {agent} blocker --from 121212 --games 1 --move-time 1m"))["wins"], 1);
}

#[test]
fn perfect_against_itself_keeps_the_draw() {
    let report = json(&format!("arena perfect perfect --from {LATE} --games 4"));
    assert_eq!((&report["draws"], &report["engines"][0]["accuracy"]["best_share"]), (&json!(4), &json!(1.0)));
}

#[test]
fn the_seed_that_is_shown_repeats_the_match() {
    for rest in ["greedy --no-grade", "perfect --game crab --depth 3 --max-plies 30"] {
        let line = format!("arena montecarlo {rest} --playouts 30 --games 4 --list");
        let first = json(&format!("{line} --threads 1"));
        assert_eq!(first["list"], json(&format!("{line} --threads 3 --seed {}", first["seed"]))["list"]);
        assert_eq!(first["list"].as_array().unwrap().len(), 4);
    }
}

#[test]
fn a_game_that_is_repeated_does_not_narrow_the_interval() {
    let report = json("arena greedy greedy --from 121212 --games 200");
    assert_eq!([&report["wins"], &report["distinct_games"], &report["trials"]], [200, 1, 1]);
    assert_eq!(report["interval"], json("arena greedy greedy --from 121212 --games 1")["interval"]);
    assert_in_order(&output("arena greedy greedy --from 121212", ""), &["Different games: 1", "--openings"]);
}

#[test]
fn each_opening_is_played_from_both_sides() {
    for (game, width) in [("--no-grade", 4), ("--game crab --max-plies 6", 11)] {
        let report = json(&format!("arena greedy random --openings 4 --games 12 --seed 1 --list {game}"));
        let games = report["list"].as_array().unwrap();
        let mut starts: Vec<_> = games.iter().map(|game| &game["moves"].as_str().unwrap()[..width]).collect();
        assert!(games.iter().map(|game| &game["first"]).eq(["E1", "E2"].repeat(6).iter()));
        starts.dedup();
        assert_eq!((starts.len(), &report["openings"], &report["trials"]), (6, &json!(6), &json!(6)));
    }
    assert_fails("arena random random --openings 60", 2, "no random game lasts 60 plies");
}

#[test]
fn openings_may_come_from_a_file_and_are_not_graded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openings.csv");
    let line = format!("arena perfect greedy --openings '{}'", path.display());
    std::fs::write(&path, "id,moves\n1,121212\n2,11223356\n").unwrap();
    let report = json(&line);
    assert_eq!([&report["games"], &report["wins"], &report["engines"][0]["accuracy"]["moves"]], [4, 2, 2]);
    assert_fails(&format!("{line} --from 44"), 2, "leave --from out");
    std::fs::write(&path, "44\n1212121\n").unwrap();
    assert_fails(&line, 1, "line 2: that game is over");
}

#[test]
fn wrong_calls_and_bad_positions_are_refused() {
    assert_fails("arena random alphazero", 2, "or give cmd:PROGRAM");
    assert_fails("arena random cmd:", 2, "name a program");
    assert_fails("arena random random --games 0", 2, "--games");
    assert_fails("arena random random --depth 3", 2, "for --game crab");
    assert_fails("arena random random --game crab --zero-based", 2, "for Connect Four");
    assert_fails("arena random random --from 1212121", 1, "that game is over");
    assert_fails("arena random random --game crab --from 1U", 1, "bad --from");
    assert_fails("arena cmd:./no-such-agent random", 1, "cannot start \"./no-such-agent\"");
}
