//! Lines of three, five and six, and the boxed five-in-a-row. The columns' scores are from plain minimax.

use std::fs::File;

use fourfold::connect4::sized::book::Draft;
use fourfold::connect4::sized::{Moves, Numbering, Rules, Solver};
use serde_json::{Value, json};

use crate::run::{Ran, analysis, feed};

const BOXED: &str = "25728556788866546734327386258456";
const FIVE: &str = "agddcgbeeccggfbfbbcgeedfed";

fn call(line: &str, input: &str) -> Ran {
    feed(&line.split(' ').collect::<Vec<_>>(), input)
}

fn object(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn an_analysis_has_the_scores_of_its_rules_and_names_them() {
    let three = analysis(&["adb", "--size", "4x4", "--connect", "3"]);
    assert_eq!((&three["connect"], &three["columns"]), (&json!(3), &json!([-6, -6, -4, -6])));
    let five = analysis(&[FIVE, "--connect", "5"]);
    assert_eq!((five.get("size"), &five["columns"]), (None, &json!([0, 2, 2, 2, 2, 2, 2])));
    assert_eq!(analysis(&["4453", "--connect", "4"]), analysis(&["4453"]));
    assert_eq!(call("best fdeahbdfhaabehfegbcegfcedecfgchhb --size 8x6 --connect 6", "").ok(), "6\n");
}

#[test]
fn the_boxed_game_is_in_the_help_and_starts_with_full_sides() {
    assert!(call("--help", "").ok().contains("--size five-in-a-row"));
    let found = analysis(&[BOXED, "--size", "five-in-a-row"]);
    assert_eq!(found["columns"], json!([null, -5, -5, 4, null, null, -5, null, null]));
    assert_eq!(
        json!([found["size"], found["connect"], found["variant"]]),
        json!(["9x6", 5, "five-in-a-row"])
    );
    let text = call(&format!("analyze {BOXED} --size five-in-a-row"), "").ok();
    assert!(text.contains("22 minus the winner's moves"), "{text}");
    call("best 1 --size five-in-a-row", "").refused(1, &["column 1 is full"]);
}

#[test]
fn a_length_that_cannot_be_is_a_wrong_call() {
    for length in ["2", "7", "-1", "five"] {
        call(&format!("best --connect {length}"), "").refused(2, &["--connect", "3 to 6 discs"]);
    }
    for command in ["best", "batch", "play", "pons", "puzzle", "sample --count 1", "serve --port 0"] {
        call(&format!("{command} --size five-in-a-row --connect 4"), "")
            .refused(2, &["lines of 5 discs, not 4", "leave --connect out"]);
    }
}

#[test]
fn play_that_goes_on_after_a_line_is_named_as_that() {
    for (position, cause) in [
        ("12121212", "the game ended at move 7"),
        ("......./......./......./......./ooo..../xxxx..o", "play went on after"),
    ] {
        let ran = call(&format!("best {position}"), "");
        ran.refused(1, &[cause, "use --connect"]);
        assert!(!ran.err.contains("--turn"), "{ran:?}");
    }
    assert_eq!(call("best 12121212 --connect 5", "").ok(), "1\n");
}

#[test]
fn a_row_is_scored_by_the_rules_that_it_states_or_refused() {
    let (inarow, sized) =
        (include_str!("inputs/row-with-inarow.jsonl"), include_str!("inputs/row-with-size.jsonl"));
    let nested = r#"{"moves": "142", "configuration": {"rows": 4, "columns": 4, "inarow": 3}}"#;
    for (row, advice) in [(inarow, "--connect 5"), (sized, "--size 6x7"), (nested, "--size 4x4 --connect 3")]
    {
        let ran = call("batch", row);
        assert!(ran.code == Some(1) && ran.out.starts_with('!') && ran.err.contains(advice), "{ran:?}");
    }
    assert_eq!(call("batch --size 4x4 --connect 3", nested).ok(), "142 -4\n");
    assert!(call("batch --size 6x7", sized).ok().ends_with(" 18\n"));
    // With lines of four it would be won at once. With five it takes a long search.
    let five = object(&call("batch --connect 5 --time-limit 20ms --format jsonl", inarow).out);
    assert_eq!(five["connect"], 5);
    assert!(five["bounds"][1].as_i64().is_some_and(|high| high < 18), "{five}");
}

#[test]
fn what_batch_writes_reads_back_only_under_its_own_rules() {
    let cases = [
        ("--size 4x4 --connect 3", "142", -4, "connect,size\n142,-4,loss,,3,4x4\n"),
        ("--size 7x6 --connect 5", "17443725533776262237554654", 2, ",2,win,,5\n"),
        ("--size five-in-a-row --connect 5", BOXED, 4, ",4,win,,5,9x6,five-in-a-row\n"),
    ];
    for (flags, moves, score, table_end) in cases {
        for format in ["csv", "jsonl"] {
            let written = call(&format!("batch {flags} --format {format}"), moves).ok();
            assert!(format == "jsonl" || written.ends_with(table_end), "{written}");
            assert_eq!(call(&format!("batch {flags}"), &written).ok(), format!("{moves} {score}\n"));
            let misread = call("batch", &written);
            assert!(misread.code == Some(1) && misread.err.contains(flags), "{misread:?}");
        }
    }
}

#[test]
fn pons_takes_the_rules_too() {
    let ran = call("pons -a --size 4x4 --connect 3", "142\n12121\n");
    assert_eq!((&*ran.out, &*ran.err), ("142 -6 -6 -4 -6\n", "Line 2: Invalid move 5 \"12121\"\n"));
    assert_eq!(call("pons --size five-in-a-row", BOXED).ok(), format!("{BOXED} 4\n"));
}

#[test]
fn a_book_is_used_for_its_own_rules_and_refused_for_others() {
    let rules = "4x4".parse::<Rules>().unwrap().with_connect(3).unwrap();
    let draft = Draft::new(Moves::parse_with_rules("ad", rules, Numbering::FromOne).unwrap(), 4);
    let scores = Solver::builder().build().unwrap().score_many(&draft.deepest().collect::<Vec<_>>()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("three.book").display().to_string();
    draft.write(scores, File::create(&path).unwrap()).unwrap();

    let found = analysis(&["adb", "--size", "4x4", "--connect", "3", "--book", &path]);
    assert_eq!((&found["source"], &found["columns"]), (&json!("book"), &json!([-6, -6, -4, -6])));
    feed(&["best", "adb", "--size", "4x4", "--book", &path], "").refused(
        1,
        &["three.book is for three in a row on 4x4, not four in a row on 4x4", "--size 4x4 --connect 3"],
    );
}
