//! Games in the terminal.

use crate::{LATE, assert_fails, assert_in_order, output};

/// X wins in column 1 and O in column 2. As a grid it has no earlier moves to review.
const RACE: &str = "......./......./......./xo...../xo...../xo.....";

fn resume_command(out: &str) -> &str {
    out.lines().last().unwrap().trim().strip_prefix("solver ").unwrap()
}

#[test]
fn a_won_game_shows_its_line_its_moves_and_its_review() {
    let out = output(&format!("play {RACE}"), "hint\n1\n4\n");
    let hint = "Hint: column 1 is best, and wins now.";
    assert_in_order(&out, &["You are X", hint, "[X]", "you win!", "Moves: 1212121", "18  best", "Accuracy"]);
    assert_in_order(&out, &["> 4\nThe game is over"]);
    assert!(!out.contains("To resume") && !out.contains('\u{1b}'), "{out}");
}

#[test]
fn a_lost_game_names_the_blunder_and_can_be_taken_back() {
    let out = output(&format!("play {RACE} --engine greedy"), "7\nundo\nundo\n1\n");
    let turn = "turned a win into a loss with column 7; column 1 would have won";
    assert_in_order(&out, &["engine plays column 2", "the engine wins", turn, "nothing to undo", "you win!"]);
}

#[test]
fn with_second_the_engine_moves_first() {
    assert_in_order(&output(&format!("play {RACE} --second"), ""), &["You are O", "column 1", "engine wins"]);
}

#[test]
fn a_mistyped_move_changes_nothing() {
    let out = output("play 444444 --engine random", "4\n8\n0\n44\nfour\n-1\n\u{1b}[2J\nundo 0\nredo\n");
    assert_in_order(&out, &["Column 4 is full. There is room in 1, 2, 3, 5, 6, 7.", "\"8\" is not a move"]);
    assert_eq!(resume_command(&out), "play 444444 --engine random");
    assert!(!out.contains('\u{1b}'), "{out}");
}

#[test]
fn undo_and_redo_move_by_whole_turns() {
    let after = |input| resume_command(&output("play --engine random --second --seed 5", input)).to_owned();
    assert_eq!(after("1\n2\nundo\n"), after("1\n"));
    assert_eq!(after("1\n2\nundo all\n"), after(""));
    assert_eq!(after("1\n2\nundo 2\nredo all\n"), after("1\n2\n"));
    assert_ne!(after("1\n2\n"), after("1\n"));
}

#[test]
fn two_people_take_turns_and_resume() {
    let out = output("play --two-players --zero-based", "0\n6\n3\nundo\n");
    assert_in_order(&out, &["from 0 to 6", "Move for X> 0", "Move for O> 6", "Move for X> 3"]);
    let resumed = output(resume_command(&out), "5\nrestart\n1\n");
    assert_in_order(&resumed, &["The game so far was: solver play 065 --zero-based"]);
    assert_eq!(resume_command(&resumed), "play 061 --zero-based --two-players");
}

#[test]
fn resuming_keeps_the_search_flags() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("my own.book");
    std::fs::write(&book, fourfold_tables::CONNECT4).unwrap();
    let quote = if cfg!(windows) { '"' } else { '\'' };
    let commands = [
        "play 44 --no-book --kernel portable --threads 1 --memory 1000000 --two-players".to_owned(),
        format!("play 44 --book={quote}{}{quote} --memory 8MiB --two-players", book.display()),
        "crab play --depth 3 --threads 1 --memory 8MiB --two-players".to_owned(),
    ];
    for command in commands {
        assert_eq!(resume_command(&output(&command, "")), command);
    }
}

#[test]
fn perfect_holds_the_draw() {
    let out = output(&format!("play {LATE} --second"), "");
    assert!(["2", "5"].iter().any(|column| out.contains(&format!("plays column {column}."))), "{out}");
}

#[test]
fn wrong_calls_say_what_is_right() {
    assert_fails("play --engine best", 2, "the engines are perfect");
    assert_fails("play --engine perfect:101", 2, "0 to 100");
    assert_fails("play --two-players --second", 2, "cannot be used with");
    assert_fails("play 48", 1, "move 2");
}

#[test]
fn crab_is_played_to_a_win_with_hints() {
    let out = output(
        "crab play --board .BRBR./R.B.../RB..../....../.....R/RBB... --turn blue --depth 5",
        "1U\n9L\nhint\n3 left\nhint\n",
    );
    assert_in_order(
        &out,
        &["You are blue", "top edge", "numbered 1 to 6", "Hint: 3L", "win in 3 plies", "engine plays Ψ"],
    );
    let winning = &out.rsplit_once("Hint: ").unwrap().1[..2];
    assert_in_order(&output(resume_command(&out), winning), &["[Θ", "you win!", "Moves: 3L "]);
}

#[test]
fn crab_is_drawn_by_repetition() {
    let out = output("crab play --two-players --moves '3U 3U 3D 3D 3U 3U 3D'", "Θ3 down\nundo\n");
    assert_in_order(&out, &["three times", "Moves: 3U 3U 3D 3D 3U 3U 3D 3D\n", "Move for blue"]);
    assert_fails("crab play --moves '3U 3U 3D 3D 3U 3U 3D 3D 1D'", 1, "drawn by repetition at move 8");
}
