//! What `solver batch` answers, and in which order.

use fourfold::connect4::{Moves, Solver};

use crate::run::{Dialogue, LATE, LATE_COLUMNS, feed};

#[test]
fn text_has_a_line_for_each_line() {
    let input = format!("# comment\nmoves score\n{LATE} 99\n\n1212121\n-");
    let ran = feed(&["batch"], &input);
    assert!(ran.err.contains("line 2: skipped"), "{ran:?}");
    assert_eq!(ran.ok(), format!("{LATE} 0\n\n1212121 -18\n- 1\n"));
}

#[test]
fn flags_choose_the_numbers() {
    let answer =
        |flags: &[&str], moves: &str| feed(&[&["batch"], flags].concat(), moves).ok().replace(moves, "");
    assert_eq!(answer(&["--all"], LATE), format!(" {LATE_COLUMNS}\n"));
    assert_eq!(answer(&["--all", "--weak"], LATE), " -1 0 -1 -1 0 -1 -1\n");
    assert_eq!(answer(&["--all", "--first-player"], LATE), " 4 0 4 4 0 7 12\n");
    assert_eq!(answer(&["--all"], "1212121"), format!("{}\n", " -1000".repeat(7)));
    assert_eq!(answer(&["--weak"], "112233"), " 1\n");
    assert_eq!(answer(&["--first-player"], "112233"), " 18\n");
    assert_eq!(answer(&["--first-player"], "1212121"), " 18\n");
}

#[test]
fn csv_keeps_the_other_columns_as_text() {
    let input = "id;Moves;score;note\n1;1 1 2 2 3 3;-5;=1+1\n2;4.45E+17;-x;\"a,\"\"b\"\"\"\n";
    let ran = feed(&["batch", "--format", "csv"], input);
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!(lines[..2], ["id,moves,input_score,note,score,outcome,error", "1,112233,-5,'=1+1,18,win,"]);
    assert!(lines[2].starts_with("2,4.45E+17,'-x,\"a,\"\"b\"\"\",,,\"line 3: a spreadsheet"), "{ran:?}");
    assert_eq!((lines.len(), ran.code), (3, Some(1)));
}

#[test]
fn csv_names_a_score_for_each_column() {
    let out =
        feed(&["batch", "--format", "csv", "--all", "--column", "start"], format!("start\n{LATE}")).ok();
    let header = "start,moves,score,outcome,score_1,score_2,score_3,score_4,score_5,score_6,score_7,error";
    assert_eq!(out, format!("{header}\n{LATE},{LATE},0,draw,{},\n", LATE_COLUMNS.replace(' ', ",")));
}

#[test]
fn json_lines_keep_the_other_keys_as_they_are() {
    let input = "{\"id\":12345678901234567890123,\"moves\":112233,\"score\":[1.50]}\n\n{\"moves\":\"48\"}\n";
    let wanted = concat!(
        r#"{"id":12345678901234567890123,"input_score":[1.50],"moves":"112233","score":18,"outcome":"win"}"#,
        "\n",
        r#"{"moves":"48","score":null,"outcome":null,"error":"line 3: move 2: '8' is not a column; "#,
        r#"columns are 1 to 7; for another board, use --size"}"#,
        "\n",
    );
    assert_eq!(feed(&["batch", "--format", "jsonl"], input).out, wanted);
}

#[test]
fn json_keys_become_columns_in_any_order() {
    let ran = feed(
        &["batch", "--format", "csv"],
        "{\"id\":1,\"moves\":112233}\n{\"x\":0,\"moves\":1212121,\"id\":2}",
    );
    assert!(ran.err.contains("left out"), "{ran:?}");
    assert_eq!(ran.ok(), "id,moves,score,outcome,error\n1,112233,18,win,\n2,1212121,-18,loss,\n");
}

#[test]
fn answers_keep_their_order_on_any_number_of_threads() {
    let solver = Solver::builder().threads(1).build().unwrap();
    let answered = |moves: String| match moves.parse::<Moves>() {
        Ok(game) => Some(format!("{moves} {}\n", solver.score(game.position()).unwrap())),
        Err(_) => None,
    };
    // Searches of some length, between more quick rows than the program holds at once.
    let searches = (11..78).filter_map(|more| answered(format!("{}{more}", &LATE[..14])));
    let wanted: String = searches.flat_map(|line| [line, "112233 18\n1212121 -18\n".repeat(800)]).collect();
    for threads in ["1", "2", "9"] {
        assert!(feed(&["batch", "--threads", threads], &wanted).ok() == wanted, "on {threads} threads");
    }
}

#[test]
fn it_can_be_driven_over_a_pipe() {
    let mut batch = Dialogue::start(&["batch"]);
    assert_eq!(batch.ask("\n"), "\n");
    assert_eq!(batch.ask("112233\n# a comment\n11"), "112233 18\n");
    assert_eq!(batch.ask("223344\n").get(..8), Some("! line 4"));
    assert_eq!(batch.ask(&format!("{LATE}\r\n")), format!("{LATE} 0\n"));
}

#[test]
fn a_slow_row_does_not_hold_back_the_rows_above_it() {
    let mut batch = Dialogue::start(&["batch", "--no-book", "--threads", "1"]);
    assert_eq!(batch.ask("112233\n-\n-\n"), "112233 18\n");
}

#[test]
fn a_slow_row_that_is_solved_within_its_time_is_no_failure() {
    let ran = feed(&["batch", "--size", "7x5", "--time-limit", "1h", "--threads", "2"], "-\n");
    assert_eq!(ran.ok(), "- 0\n");
}
