//! `solver crab analyze` and `solver crab coach`, run as a user runs them.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use fourfold::crab::{Board, Move};
use serde_json::{Value, json};

const WIN_IN_FIVE: &str = "B..RBR/.....B/.....B/....BR/RB..../R.R...";
const OPENING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tables/crab/opening.table");

fn crab(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
    command.arg("crab").args(arguments).env_remove("CLICOLOR_FORCE");
    command
}

fn analyze(arguments: &[&str]) -> Output {
    crab(&["analyze"]).args(arguments).output().unwrap()
}

fn analysis(arguments: &[&str]) -> Value {
    serde_json::from_slice(&analyze(&[arguments, &["--json"]].concat()).stdout).unwrap()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is missing from:\n{text}");
}

/// The coach over a pipe, a line at a time.
struct Coach {
    child: Child,
    output: BufReader<ChildStdout>,
    /// What it said before its last prompt.
    said: String,
}

impl Coach {
    fn start(arguments: &[&str]) -> Self {
        let mut command = crab(&["coach", "--depth", "9"]);
        let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut coach = Self { child, output, said: String::new() };
        coach.listen();
        coach
    }

    fn listen(&mut self) {
        let mut said = Vec::new();
        while !said.ends_with(b"> ") {
            assert!(self.output.read_until(b' ', &mut said).unwrap() > 0, "the coach left");
        }
        self.said = String::from_utf8(said).unwrap();
    }

    fn tell(&mut self, line: impl AsRef<[u8]>) -> &str {
        self.child.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
        self.listen();
        &self.said
    }

    /// From the top of the last board drawn.
    fn screen(&self) -> String {
        self.said[self.said.find('┌').unwrap()..].to_owned()
    }

    fn advice(&self) -> Move {
        let (_, words) = self.said.split_once("Play Ψ").unwrap();
        words.split_once(',').unwrap().0.parse().unwrap()
    }

    /// Waits for it to end well, and returns the command that resumes the game.
    fn farewell(mut self) -> String {
        let mut rest = String::new();
        self.output.read_to_string(&mut rest).unwrap();
        assert!(self.child.wait().unwrap().success());
        rest.lines().last().unwrap().trim().to_owned()
    }

    fn end_input(mut self) -> String {
        drop(self.child.stdin.take());
        self.farewell()
    }
}

#[test]
fn analyze_prints_the_documented_json() {
    let expected = json!({
        "board": WIN_IN_FIVE, "to_move": "red", "status": "playing", "outcome": "win", "plies_left": 5,
        "endless": false, "depth": 5, "best": "5R", "legal": ["1D", "1L", "3D", "4U", "5R", "6U", "6L", "6R"],
        "crabs": {
            "red": [[0, 3], [0, 5], [3, 5], [4, 0], [5, 0], [5, 2]],
            "blue": [[0, 0], [0, 4], [1, 5], [2, 5], [3, 4], [4, 1]],
        },
    });
    assert_eq!(analysis(&["--board", WIN_IN_FIVE, "--turn", "red", "--depth", "9"]), expected);
}

#[test]
fn analyze_calls_the_unproven_unknown_and_keeps_the_numbers() {
    let json = analysis(&["--moves", "1D 4R", "--depth", "7", "--all"]);
    assert_eq!(
        [&json["outcome"], &json["plies_left"], &json["depth"]],
        [&json!("unknown"), &json!(null), &json!(7)]
    );
    assert_eq!(json["crabs"]["red"][0], json!([4, 2]));
    assert_eq!(
        json["verdicts"][0],
        json!({"move": json["best"], "outcome": "unknown", "plies_left": null, "endless": false, "depth": 7})
    );
}

#[test]
fn the_opening_is_a_proven_draw_unless_the_table_is_left_out() {
    let verdict = |arguments: &[&str]| {
        let json = analysis(arguments);
        json!([json["outcome"], json["plies_left"], json["endless"]])
    };
    let (drawn, unknown) = (json!(["draw", null, true]), json!(["unknown", null, false]));
    assert_eq!(verdict(&["--time-limit", "1min"]), drawn);
    assert_eq!(verdict(&["--time-limit", "1min", "--no-book", "--crab-table", OPENING]), drawn);
    assert_eq!(verdict(&["--time-limit", "200ms", "--no-book"]), unknown);
    assert_eq!(verdict(&["--depth", "13", "--crab-table", OPENING]), unknown);

    let text = String::from_utf8(analyze(&["--time-limit", "1min", "--all"]).stdout).unwrap();
    assert_says(&text, "Proven: a draw with best play.\nBest move:");
    assert_says(&text, "1D  Ψ1 down, 4 cells   a draw with best play");
}

#[test]
fn the_coach_says_that_it_is_a_draw_and_resumes_with_its_table() {
    let mut command = crab(&["coach", "--time-limit", "1min", "--no-book", "--crab-table", OPENING]);
    let text = String::from_utf8(command.stdin(Stdio::null()).output().unwrap().stdout).unwrap();
    assert_says(&text, "Proven: a draw with best play.\nThis move keeps the draw");
    assert_says(text.lines().last().unwrap(), "opening.table");
    assert_says(text.lines().last().unwrap(), "--no-book");
}

#[test]
fn a_damaged_table_is_an_error_in_every_command() {
    let (file, mut bytes) = (tempfile::NamedTempFile::new().unwrap(), std::fs::read(OPENING).unwrap());
    bytes.iter_mut().skip(8192).step_by(4096).for_each(|byte| *byte ^= 1);
    std::fs::write(&file, bytes).unwrap();
    for call in [
        "crab analyze --time-limit 1min",
        "crab coach --time-limit 1min",
        "crab play --second --move-time 1min",
        "arena perfect greedy --game crab --move-time 1min",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
        let output = command
            .args(call.split(' '))
            .arg("--crab-table")
            .arg(file.path())
            .stdin(Stdio::null())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{call}");
        assert_says(&String::from_utf8(output.stderr).unwrap(), "fail their checksum");
    }
}

#[test]
fn analyze_draws_the_path_and_words_the_proof() {
    let text = String::from_utf8(analyze(&["--board", WIN_IN_FIVE, "--depth", "9"]).stdout).unwrap();
    assert_says(&text, "│(Ψ5)(→→) Ψ6 ");
    assert_says(
        &text,
        "Proven: red can force a win in 3 moves (5 plies).\nFastest win: Ψ5 right, 1 cell (5R).",
    );
}

#[test]
fn analyze_refuses_bad_data_and_wrong_calls() {
    for (arguments, status, cause) in [
        (["--board", "B.RB.R/......"], 1, "this has 2"),
        (["--board", "B.RB.R/R...../R....B/B....R/....../R.BR.B"], 1, "7 red and 6 blue"),
        (["--board", "RRRR../BBBB../....../....../RR..../BB...."], 1, "both sides have four"),
        (["--moves", "1D 4L"], 1, "move 2 is 4L, but Θ4 is already at the left edge"),
        (["--crab-table", "missing.table"], 1, "missing.table cannot be read"),
        (["--crab-table", "Cargo.toml"], 1, "Cargo.toml is not a Crab table"),
        (["--turn", "green"], 2, "red, blue"),
        (["--depth", "0"], 2, "1..=100"),
        (["--memory", "1"], 2, "too small"),
    ] {
        let output = analyze(&arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{arguments:?}");
        assert_says(&String::from_utf8(output.stderr).unwrap(), cause);
    }
}

#[test]
fn a_whole_game_with_a_typo_an_undo_and_a_move_off_the_advice() {
    let mut coach = Coach::start(&[]);
    assert_ne!(coach.advice().to_string(), "3R");
    assert_says(coach.tell("I played 3 Right"), "Last move: Ψ3 right, 4 cells.");
    assert_says(coach.tell("4 k"), "\"4 k\" is not a move");
    assert_says(
        coach.tell("4 L"),
        "Θ4 is already at the left edge. Θ4 can move up (4U), down (4D) or right (4R).",
    );
    assert_says(coach.tell("4u"), "The seagull played Θ4 up, 2 cells.");
    assert_says(coach.tell("undo"), "Last move: Ψ3 right, 4 cells.");
    coach.tell("4d");

    let mut moves = vec!["3R".to_owned(), "4D".to_owned()];
    let board = |moves: &[String]| Board::start().replay(&moves.join(" ")).unwrap().board;
    loop {
        assert!(moves.len() < 100, "no win in {moves:?}");
        moves.push(coach.advice().to_string());
        let board = board(&moves);
        let blocks = |reply: &Move| !board.play(*reply).unwrap().position().can_win_at_once();
        let Some(reply) = board.legal_moves().find(blocks).or(board.legal_moves().next()) else { break };
        moves.push(reply.to_string());
        coach.tell(reply.to_string());
    }
    assert_eq!(board(&moves).winner(), Some(fourfold::crab::Colour::Red));
    assert_says(&coach.said, "You win!");
    assert_says(coach.tell("1d"), "The game is over.");
    assert_eq!(coach.end_input(), format!("solver crab coach --moves \"{}\" --depth 9", moves.join(" ")));
}

#[test]
fn undo_and_redo_step_through_what_was_typed() {
    let mut coach = Coach::start(&[]);
    let mut screens = vec![coach.screen()];
    for line in ["1d", "me 6u", "6u"] {
        coach.tell(line);
        screens.push(coach.screen());
    }
    for (line, screen) in
        [("undo", 2), ("undo 2", 0), ("redo", 1), ("redo", 2), ("undo all", 0), ("redo 9", 3)]
    {
        coach.tell(line);
        assert_eq!(coach.screen(), screens[screen], "{line}");
    }
    assert_says(coach.tell("redo"), "There is nothing to redo.");
    coach.tell("restart");
    assert_says(&coach.said, "To return to the game so far:");
    assert_eq!(coach.screen(), screens[0]);
    coach.end_input();
}

#[test]
fn a_game_is_joined_row_by_row_and_resumed() {
    let mut coach = Coach::start(&[]);
    assert_says(coach.tell("board RRRRRR/......"), "a board has 6 rows, but this has 2");
    coach.tell("board");
    assert_says(coach.tell("b..rb"), "row 1 has 5");
    for row in WIN_IN_FIVE.split('/') {
        coach.tell(row.to_lowercase());
    }
    assert_says(&coach.said, "Play Ψ5 right, 1 cell.\nProven: you can force a win in 3 moves (5 plies)");
    assert_says(coach.tell("moves"), "5R  Ψ5 right, 1 cell   win in 5 plies  <- the advice");
    assert_eq!(
        coach.end_input(),
        format!("solver crab coach --board {WIN_IN_FIVE} --turn red --moves \"5R\" --depth 9")
    );

    let mut resumed = Coach::start(&["--board", WIN_IN_FIVE, "--turn", "red", "--moves", "5R"]);
    assert_says(&resumed.said, "Last move: Ψ5 right, 1 cell.\nProven: you can force a win in 2 moves");
    assert_says(resumed.tell("undo"), "Play Ψ5 right");
    resumed.end_input();
}

#[test]
fn losses_and_draws_are_announced() {
    let mut coach = Coach::start(&["--board", "BBB..B/.....R/R...../....../...RRR/...BBR", "--turn", "blue"]);
    assert_says(coach.tell("me 1d"), "It is the seagull's move.");
    assert_says(coach.tell("4 left"), "You lose.");
    assert_says(coach.tell("board RRRB../RRB.../RB..../B...../....../....BB"), "You have no move");
    coach.end_input();

    let mut coach = Coach::start(&["--moves", "1L 5L 1R 5R 1L 5L 1R"]);
    assert_says(coach.tell("5r"), "three times: a draw");
    assert_says(coach.tell("continue"), "Play Ψ");
    coach.end_input();
}

#[test]
fn stray_input_changes_nothing_and_reaches_no_terminal() {
    let mut coach = Coach::start(&[]);
    let screen = coach.screen();
    assert_says(coach.tell("1d".repeat(100_000)), "over 1000 bytes");
    assert_says(coach.tell(b"\xff\x07\x1b[2J"), "\"\u{fffd}\u{fffd}\u{fffd}[2J\" is not a move");
    coach.tell("\r");
    assert_eq!(coach.screen(), screen);
    coach.end_input();
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_with_the_command_that_resumes() {
    let mut coach = Coach::start(&[]);
    coach.tell("me 3r");
    let interrupt = Command::new("sh").arg("-c").arg(format!("kill -INT {}", coach.child.id())).status();
    assert!(interrupt.unwrap().success());
    assert_eq!(coach.farewell(), "solver crab coach --moves \"3R\" --depth 9");
}

#[test]
fn the_coach_says_once_that_its_table_has_ended() {
    let quiet = ["--moves", "1D 3L 6R 4R 4D 2L 1U 3D", "--time-limit", "0s"];
    let mut coach =
        crab(&["coach"]).args(quiet).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    coach.stdin.take().unwrap().write_all(b"me 6U\n5U\nme 3R\n1D\n").unwrap();
    let said = String::from_utf8(coach.wait_with_output().unwrap().stdout).unwrap();
    let counts =
        ["Proven: a draw", "Undecided", "past the coach's table"].map(|words| said.matches(words).count());
    assert_eq!(counts, [1, 4, 1], "{said}");
}
