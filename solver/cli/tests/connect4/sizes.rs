//! Boards other than 7x6.

use serde_json::{Value, json};

use crate::run::{analysis, feed, run};

const OVERFLOWED: &str = "44444442222222655656666646552711111137735771";

#[test]
fn json_names_the_size_and_has_an_entry_for_each_column() {
    let found = analysis(&[OVERFLOWED, "--size", "7x8"]);
    assert_eq!((&found["size"], &found["score"]), (&json!("7x8"), &json!(6)));
    assert_eq!(analysis(&["--size", "4x4"])["columns"], json!([0, 0, 0, 0]));
    assert_eq!(analysis(&["4453", "--size", "7x6"]), analysis(&["ddec"]));
}

#[test]
fn a_wide_board_is_read_and_written_in_letters_and_a_column_is_a_number() {
    assert_eq!(run(&["best", "iijjkk", "--size", "12x4"]).ok(), "8\n");
    assert_eq!(run(&["best", "12", "1", "12", "1", "12", "2", "--size", "12x4"]).ok(), "12\n");
    assert_eq!(run(&["convert", "10,1", "--size", "10x6", "--to", "moves"]).ok(), "ja\n");
    assert_eq!(run(&["convert", "ja", "--size", "10x6", "--to", "moves", "--zero-based"]).ok(), "90\n");
    let drawn = run(&["analyze", "lalalal", "--size", "12x4"]).ok();
    assert!(drawn.contains("  9 10 11 12\n  a  b") && drawn.contains("First player has won"), "{drawn}");
}

#[test]
fn a_large_board_gives_bounds_and_a_guess() {
    let found = analysis(&["--size", "9x7", "--time-limit", "100ms"]);
    assert_eq!((&found["exact"], &found["score"], &found["best"]), (&json!(false), &Value::Null, &json!([])));
    assert!(found["bounds"][0].as_i64() > Some(-29) && found["best_guess"].is_u64(), "{found}");
    // With no limit given, it ends by itself.
    let ran = run(&["best", "--size", "9x7", "--threads", "1"]);
    assert!(ran.err.contains("guess") && ran.err.contains("10s, the default"), "{ran:?}");
    assert!((1..=9).contains(&ran.ok().trim().parse::<u8>().unwrap()));
}

#[test]
fn estimates_stand_apart_from_what_is_proven() {
    // Every column but 3 and 6 is proven to lose.
    let position = ["554", "--size", "9x7", "--time-limit", "300ms"];
    let found = analysis(&position);
    let column = found["best_guess"].as_u64().unwrap() as usize;
    assert_eq!(
        (&found["column_estimates"][0], &found["column_estimates"][column - 1]),
        (&json!(0), &found["estimate"])
    );
    let table = run(&[&["analyze"], &position[..]].concat()).ok();
    assert!(table.contains("Estimate  Result") && table.contains("may be wrong"), "{table}");
    assert_eq!(table.matches('%').count(), 2, "{table}");

    let game = ["review", "5549312", "--size", "9x7", "--time-limit", "500ms"];
    let review = run(&game).out;
    assert!(
        review.contains("not graded, estimate 0%; column") && review.contains("may be wrong"),
        "{review}"
    );
    let review: Value = serde_json::from_str(&run(&[&game[..], &["--json"]].concat()).out).unwrap();
    let (blunder, last) = (&review["moves"][3], &review["moves"][6]);
    assert!(blunder["estimate"] == 0 && blunder["best_estimate"].as_u64() > Some(0), "{review}");
    assert!(last["grade"] == "best" && last.get("estimate").is_none(), "{review}");
}

#[test]
fn batch_takes_a_size_and_gives_up_only_when_told_to() {
    assert_eq!(
        feed(&["batch", "--size", "12x4"], "lalala\n12,1,12,1,12,1 21\n").ok(),
        "lalala 21\n".repeat(2)
    );
    let spaced = feed(&["batch", "--size", "12x4", "--time-limit", "1s"], "12 1 12");
    assert!(spaced.out.contains("looks like spaced moves"), "{spaced:?}");
    let table = feed(&["batch", "--size", "4x4", "--all", "--format", "csv"], "-").ok();
    assert_eq!(table, "moves,score,outcome,score_1,score_2,score_3,score_4,error\n-,0,draw,0,0,0,0,\n");

    let ran = feed(&["batch", "--size", "9x7", "--time-limit", "100ms", "--format", "jsonl"], "5\n919191\n");
    let rows: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((ran.code, &rows[0]["score"], rows[0]["bounds"].is_array()), (Some(1), &Value::Null, true));
    assert_eq!(rows[1], json!({"size": "9x7", "moves": "919191", "score": 29, "outcome": "win"}));
    // Its own output is not misread as the standard board.
    let again = feed(&["batch"], &ran.out);
    assert!(again.code == Some(1) && again.err.contains("use --size 9x7"), "{again:?}");
}

#[test]
fn what_does_not_fit_the_board_names_the_cause_and_the_flag() {
    run(&["best", "--size", "13x4"]).refused(2, &["--size", "4 to 12 columns"]);
    run(&["best", "--size", "12x10"]).refused(2, &["--size", "4 to 9 rows"]);
    run(&["best", "48"]).refused(1, &["'8'", "--size"]);
    run(&["best", OVERFLOWED]).refused(1, &["column 4 is full", "--size"]);
    run(&["best", "af", "--size", "5x4"]).refused(1, &["'f'", "a to e", "--size"]);
    run(&["best", "...../...../...../..x.."]).refused(1, &["5 columns and 4 rows", "--size 5x4"]);
    run(&["best", "1011", "--size", "11x6"]).refused(1, &["letters"]);
    run(&["convert", "5", "--size", "9x9", "--to", "u128"]).refused(1, &["64 cells"]);
    assert!(feed(&["batch"], OVERFLOWED).err.contains("--size"));
}
