//! Files and boards in the forms of other people's programs. The scores are `BitBully`'s.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::run::{Dialogue, Ran, SOLVER, analysis, feed, run};

fn path(name: &str) -> String {
    format!("{}/tests/connect4/inputs/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn text(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn batch(name: &str, flags: &[&str]) -> Ran {
    run(&[&["batch", &path(name)], flags].concat())
}

/// The score of each row, and `!` for an error.
fn scores(ran: &Ran) -> String {
    let score = |line: &str| {
        if line.starts_with('!') { "!".to_owned() } else { line.split_once(' ').unwrap().1.to_owned() }
    };
    ran.out.lines().map(score).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_row_gets_its_score_or_its_error() {
    for (name, wanted) in [
        ("rating-column.csv", "-1 -2"),
        ("moves-is-count.csv", "2 4"),
        ("hash-bad-rows.csv", "18 ! ! 1"),
        ("excel-error.csv", "! 2"),
        ("wrapped-array.csv", "-2"),
        ("header-breaks.csv", "-2"),
        ("pettingzoo-obs.jsonl", "2"),
        ("cells-float.csv", "2 4 17"),
        ("nan.jsonl", "-2"),
        ("python-dict.txt", "-2"),
    ] {
        let ran = batch(name, &[]);
        assert_eq!(
            (&*scores(&ran), ran.code),
            (wanted, Some(wanted.contains('!').into())),
            "{name}: {ran:?}"
        );
    }
    assert_eq!(batch("pairs.csv", &[]).ok(), feed(&["batch"], "445321\n112233\n").ok());
    assert!(
        batch("header-breaks.csv", &["--format", "csv"])
            .ok()
            .starts_with("\"game\nid\",moves,\"my\nnote\",score,")
    );
}

#[test]
fn a_file_with_two_readings_is_refused_and_the_flag_that_it_names_works() {
    for (name, flags, wanted) in [
        ("index-tab.tsv", &["--column", "2"][..], "-2 18 11"),
        ("row-names.tsv", &["--column", "2"], "-2 18"),
        ("id-name-moves.csv", &["--column", "3"], "-2 18"),
        ("actions-mixed.jsonl", &["--zero-based"], "2 1 2"),
    ] {
        batch(name, &[]).refused(1, &flags[..1]);
        assert_eq!(scores(&batch(name, flags)), wanted, "{name}");
    }
    batch("match-history.csv", &[]).refused(1, &["no name in the header", "--column"]);
}

#[test]
fn boards_and_games_are_read_as_other_programs_print_them() {
    for name in ["numpy-float", "numpy-repr", "bitbully-print", "bitbully-array", "emoji", "link"] {
        let found = analysis(&[&text(&format!("{name}.txt"))]);
        assert_eq!(
            (&found["score"], &found["columns"]),
            (&json!(2), &json!([-4, -4, -2, 0, 2, -2, -2])),
            "{name}"
        );
    }
    for name in ["squares.txt", "numbered-plies.txt", "link.txt"] {
        assert_eq!(run(&["review", &text(name)]).ok(), run(&["review", "4453563"]).ok(), "{name}");
    }
    for board in ["…o…/..oxx..", "---o---/--oxx--", "0 0 0 -1 0 0 0/0 0 -1 1 1 0 0"] {
        assert_eq!(analysis(&[board])["score"], -2, "{board}");
    }
}

#[test]
fn the_colour_taken_to_be_on_move_is_named() {
    let board = text("yellow-first.txt");
    assert!(
        run(&["analyze", &board])
            .ok()
            .contains("Red is taken to be on move; if it is Yellow's move, use --turn y")
    );
    assert!(run(&["best", &board]).err.contains("Red is taken"));
    assert_eq!(analysis(&[&board])["assumed_turn"], "red");
    let told = analysis(&[&board, "--turn", "y"]);
    assert_eq!((&told["score"], &told["assumed_turn"]), (&json!(18), &Value::Null));
    let shown = run(&["analyze", &board, "--turn", "y"]).ok();
    assert!(
        shown.contains("| .  X  O  O  O  .  . |") && shown.contains("O to move (Yellow, first player)"),
        "{shown}"
    );

    let rows = batch("yellow-first.txt", &["--format", "jsonl"]);
    assert!(rows.err.contains("Red is taken") && rows.out.contains("\"assumed_turn\":\"red\""), "{rows:?}");
    assert_eq!(scores(&batch("yellow-first.txt", &["--turn", "yellow"])), "18");
    assert_eq!(feed(&["batch", "--turn", "-1"], "[[0,0,1,-1,0,0,0],[0,0,-1,-1,1,1,0]]").code, Some(0));
}

#[test]
fn a_position_in_a_pipe_is_not_passed_over_in_silence() {
    let piped = feed(&["best"], "4453\n");
    assert!(piped.out == "4\n" && piped.err.contains("`solver batch`"), "{piped:?}");
    assert_eq!(Dialogue::start(&["best"]).ask(""), "4\n");
    assert_eq!(feed(&["best", "4453"], "44\n").err, "");
    assert!(Command::new(SOLVER).arg("best").stdin(Stdio::null()).output().unwrap().stderr.is_empty());
}

#[test]
fn a_message_describes_what_was_typed() {
    run(&["best", "...o.../..oxo.."]).refused(1, &["x has 1 disc and o has 3", "missing"]);
    run(&["best", "...o.../..ox..."])
        .refused(1, &["x has 1 disc and o has 2", "o moved first", "missing", "--turn x"]);
    let rounded = run(&["best", "5546655442244260"]);
    assert!(rounded.err.contains("may have rounded") && !rounded.err.contains("zero-based"), "{rounded:?}");
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("x.npz");
    feed(&["batch", "-o", output.to_str().unwrap()], "4453\n").refused(2, &["cannot write .npz", ".csv"]);
    assert!(!output.exists());
}

#[test]
fn words_round_a_position_and_other_symbols_are_read() {
    let link = "https://connect4.gamesolver.org/?pos=4453563";
    for position in [
        text("titled-board.txt"),
        text("letter-empty.txt"),
        text("letter-empty.txt").replace('e', "*"),
        text("letter-empty.txt").replace('\n', ""),
        text("minus-one-empty.txt"),
        format!("**My game**\n{}Who wins?", text("letter-empty.txt")),
        "Connect 4\n⚪⚪🔴🟡🔴⚪⚪\n⚪⚪🟡🔴🔴🟡⚪\nIt's 🟡's turn!".to_owned(),
        format!("Look at this: {link}"),
        format!("See [my game]({link}). What now?"),
        format!("{link} is my game"),
        "[Column 4], [column 4], [column 5], [column 3], [column 5], [column 6], [column 3]".to_owned(),
    ] {
        assert_eq!(analysis(&[&position])["columns"], json!([-4, -4, -2, 0, 2, -2, -2]), "{position}");
    }
    assert_eq!(analysis(&[&text("worded-moves.txt"), "--zero-based"])["score"], 2);
    assert_eq!(batch("worded-moves.txt", &["--zero-based"]).ok().split_whitespace().last(), Some("2"));
    assert_eq!(analysis(&[&text("minus-one-empty.txt"), "--turn", "1"])["score"], 2);
}

#[test]
fn a_caption_may_say_whose_move_it_is() {
    let yellow_began = analysis(&["Yellow to move\n..RY..."]);
    assert_eq!((&yellow_began["moves"], &yellow_began["assumed_turn"]), (&json!("43"), &Value::Null));
    assert_eq!(analysis(&["Red to move\n..xo..."])["moves"], "34");
    run(&["analyze", "X to move\n...x..."]).refused(1, &["x to move"]);
}

#[test]
fn no_word_or_symbol_is_passed_over_where_it_may_matter() {
    let link = "https://example.org/?pos=44";
    for position in [
        "4 4 5 3 and then\n2 2".to_owned(),
        "...xo..\n..oxxo. is the bottom".to_owned(),
        "A board\n...o.../..oxq..".to_owned(),
        "...x...\n...o...\n..qxx.o".to_owned(),
        format!("Compare {link} with {link}5"),
        format!("Look at {link} 53"),
        "[col 3] [row 3]".to_owned(),
    ] {
        run(&["analyze", &position]).refused(1, &[]);
    }
}

#[test]
fn a_title_that_has_a_link_or_columns_is_no_row() {
    let title = "Source: https://example.org/?pos=44\n4453\n";
    assert_eq!(feed(&["batch"], title).out, "4453 -2\n");
    assert_eq!(feed(&["batch", "--column", "1"], "Column 1,Column 2\n4453,a\n").out, "4453 -2\n");
}
