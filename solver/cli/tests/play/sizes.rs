//! Games on boards other than 7x6.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{assert_fails, assert_in_order, json, output};

#[test]
fn a_game_takes_numbers_and_letters_and_resumes_on_its_board() {
    let text = output("play --size 11x4 --two-players", "11\nh\n12\nquit\n");
    assert_in_order(
        &text,
        &["from 1 to 11", "\"12\" is not a move", "solver play kh --size 11x4 --two-players"],
    );
}

#[test]
fn the_engine_says_when_it_guesses() {
    let text = output("play 919191 --size 9x7 --second --move-time 50ms", "");
    assert_in_order(&text, &["The engine plays column 9.", "the engine wins"]);
    assert_in_order(&output("play --size 9x7 --second --move-time 50ms", ""), &[", an unproven guess."]);
}

#[test]
fn a_review_grades_what_it_can_reach() {
    let whole = json("review 1122334 --size 5x4");
    assert_eq!((&whole["size"], &whole["exact"]), (&json!("5x4"), &json!(true)));
    assert_eq!(whole["moves"][5]["grade"], "mistake");
    let part = json("review 9191929 --size 9x7 --time-limit 200ms");
    assert_eq!(
        (&part["exact"], &part["moves"][6]["grade"], &part["moves"][0]["grade"]),
        (&json!(false), &json!("best"), &json!(null))
    );
}

#[test]
fn a_match_is_perfect_on_a_small_board_and_counts_guesses_on_a_large_one() {
    let small = json("arena perfect greedy --size 5x4 --games 20 --alternate --seed 1");
    assert_eq!((&small["size"], &small["losses"]), (&json!("5x4"), &json!(0)));
    assert_eq!(small["engines"][0]["accuracy"]["best_share"], 1.0);
    let large = json("arena perfect blocker --size 10x7 --games 2 --move-time 20ms --seed 1 --list");
    assert!(large["engines"][0]["guesses"].as_u64() > Some(0), "{large}");
    assert!(large["list"][0]["moves"].as_str().unwrap().bytes().all(|byte| byte.is_ascii_lowercase()));
    assert_fails("arena perfect greedy --game crab --size 6x6", 2, "--size");
}

#[test]
fn a_move_time_that_is_given_holds_on_any_board_without_a_book() {
    let guesses = |flags: &str| {
        let report = json(&format!("arena perfect random --games 1 --move-time 1ms --seed 1 {flags}"));
        report["engines"][0]["guesses"].as_u64()
    };
    assert!(guesses("--size 10x4") > Some(0));
    assert!(guesses("--no-book") > Some(0));
    assert_eq!(guesses(""), None);
    assert_in_order(&output("play --size 10x4 --second --move-time 1ms", ""), &[", an unproven guess."]);
    let sample = output("sample --size 10x4 --engine perfect --move-time 1ms --count 1 --plies 3", "");
    assert_eq!(sample.trim().len(), 3);
}

#[test]
fn a_puzzle_has_a_time_limit_on_a_board_without_a_book() {
    assert_fails(
        "puzzle --size 10x4 --win-in 20 --seed 1 --threads 1",
        1,
        "(10s, the default on this board)",
    );
}

#[test]
fn a_long_search_names_the_flag_that_would_limit_it() {
    let calls = [
        ("analyze a --size 10x4", "--time-limit"),
        ("batch --size 10x4 --all", "--time-limit"),
        ("crab analyze --depth 100", "--time-limit"),
        ("arena perfect random --size 10x4", "--move-time"),
    ];
    let started = calls.map(|(line, flag)| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
        command.args(line.split(' ')).args(["--threads", "1", "--memory", "1MiB"]);
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(if line.starts_with("batch") { b"a\n" } else { b"" }).unwrap();
        (child, line, flag)
    });
    let notes = started.map(|(mut child, line, flag)| {
        let note = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().unwrap();
        child.wait().unwrap();
        (note, line, flag)
    });
    for (note, line, flag) in notes {
        let note = note.unwrap().unwrap();
        assert!(note.starts_with("note: ") && note.contains(flag), "{line}: {note}");
    }
}
