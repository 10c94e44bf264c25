//! `solver learn`, `review --by-position`, and the puzzles of one move.

use std::fs;

use serde_json::{Value, json};

use crate::{assert_fails, assert_in_order, json, output, run};

const MY_GAMES: &str = "date,red,yellow,result,moves\n\
    2026-03-01,rival,me,1-0,4455673\n2026-03-02,rival,me,1-0,4433215\n2026-03-03,me,rival,resigned,44\n";

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_lesson_is_shown_drilled_corrected_and_brought_back() {
    let folder = tempfile::tempdir().unwrap();
    let learn = format!("learn --seed 1 --progress '{}'", folder.path().join("progress").display());
    let parts =
        ["Lesson 1: a move", "Play column 4", "Column 3 only draws.", "will come back soon", "Lesson 2"];
    assert_in_order(&output(&learn, "\n3\n9\n4\nquit\n"), &parts);
    let study = json(&learn);
    assert_eq!((&study["known"], &study["due"]), (&json!([]), &json!([1])));

    assert_in_order(
        &output(&format!("{learn} --lesson 1"), "\n4\n"),
        &["Lesson 1 is passed", "You know 1 of"],
    );
    let today = output(&format!("{learn} --export"), "");
    let time = today.parse::<Value>().unwrap()["lessons"][0]["time"].as_u64().unwrap();
    fs::write(folder.path().join("progress"), today.replace(&time.to_string(), &(time - 86_400).to_string()))
        .unwrap();
    assert_in_order(
        &output(&learn, "4\n"),
        &["One lesson is due", "Lesson 1 again", "passed", "due in 3 days"],
    );
}

#[test]
fn progress_is_merged_and_never_lost_to_a_file_that_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let [own, other] = ["own", "other"].map(|name| folder.path().join(name).display().to_string());
    output(&format!("learn --progress '{own}'"), "\n4\n");
    output(&format!("learn --course second --progress '{other}'"), "\nhint\n");
    output(&format!("learn --progress '{own}' --import '{other}'"), "");
    assert_eq!(json(&format!("learn --progress '{own}'"))["known"], json!([1]));
    assert_eq!(json(&format!("learn --progress '{own}' --course second"))["due"], json!([1]));

    let good = fs::read_to_string(&own).unwrap();
    let newer = good.replace("\"version\":1", "\"version\":2");
    for (text, cause) in [(&good[..60], "is damaged"), (&newer, "later version"), ("notes", "not saved by")] {
        fs::write(&other, text).unwrap();
        assert_fails(&format!("learn --progress '{other}'"), 1, cause);
        assert_fails(&format!("learn --progress '{own}' --import '{other}'"), 1, cause);
        assert_eq!([&own, &other].map(|path| fs::read_to_string(path).unwrap()), [&*good, text]);
    }
    assert_fails("learn --progress no/folder/file", 1, "cannot keep your progress");
    assert_fails("learn --lesson 9999", 2, "the course has lessons 1 to");
}

#[test]
fn mirror_images_count_together_and_each_position_has_a_drill() {
    let leaks = lines(&output("review --file - --by-position --player me --json", MY_GAMES));
    let expected = json!({"moves": "445", "reached": 2, "misplayed": 2, "played": [5], "best": [3, 6]});
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!((leaks.len(), &leaks[0][name]), (1, value), "{name}");
    }
    let text = output("review --file - --by-position --player me", MY_GAMES);
    let drill = text.split("To drill it: solver ").nth(1).unwrap().trim();
    assert_in_order(&output(drill, "5\n3\n"), &["keep the win", "That does not keep the win", "Solved!"]);

    assert_in_order(
        &output("review --file - --player me", MY_GAMES),
        &["as second", "as second", "as first"],
    );
    for flags in ["--by-position", ""] {
        let ran = run(&format!("review --file - {flags} --player you"), MY_GAMES);
        assert!(ran.status == Some(1) && ran.err.contains(r#"the players are "me", "rival""#), "{}", ran.err);
    }
    let ran = run("review --file - --by-position", "4455673\n48\n");
    assert!(
        ran.status == Some(1) && ran.out.contains("In 1 game") && ran.err.contains("line 2"),
        "{}",
        ran.err
    );
}

#[test]
fn the_list_of_a_match_is_a_file_of_games() {
    // After openings of three moves, the engine that moves first is the second player.
    let arena = "arena perfect random --size 5x4 --games 12 --seed 1 --openings 3 --list";
    let [text, as_json] = ["", "--json"].map(|flag| output(&format!("{arena} {flag}"), ""));
    let summary: Value = as_json.parse().unwrap();
    let games: Vec<_> =
        summary["list"].as_array().unwrap().iter().map(|game| game["moves"].clone()).collect();
    for list in [text, as_json] {
        let reviews = lines(&output("review --file - --size 5x4 --player perfect --json", &list));
        assert!(reviews.iter().map(|review| &review["game"]).eq(&games));
        for review in reviews {
            let is_own =
                |graded: &&Value| graded["player"] == review["player"] && graded["ply"].as_u64() > Some(3);
            assert_eq!(review["moves"][0]["ply"], if list.starts_with('{') { 4 } else { 1 });
            assert!(
                review["moves"].as_array().unwrap().iter().filter(is_own).all(|it| it["grade"] == "best")
            );
        }
        assert_in_order(&run("review --file -", &list).err, &["use --size 5x4"]);
    }
    let long = output("arena random random --size 4x4 --games 1000 --list --json", "");
    assert_in_order(
        &output("review --file - --size 4x4 --by-position --player E2", &long),
        &["In 1000 games"],
    );
}

#[test]
fn a_puzzle_replays_ones_own_mistake() {
    let ran = run("puzzle --from-game 4455673 --player second", "hint\n3\n");
    assert_in_order(&ran.err, &["move 4 of that game"]);
    assert_in_order(&ran.out, &["O to move, and keep the win", "Hint", "Solved!"]);
    assert_fails("puzzle --position 4", 1, "every move loses");
    assert_in_order(&output("puzzle --position 4455", "3\n"), &["Solved!", "The idea is a double threat."]);
}
