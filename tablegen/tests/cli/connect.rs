use serde_json::{Value, json};

use crate::Folder;

const THREE: &str = "--size 4x4 --connect 3";
const BOXED_ROOT: &str = "25728556788866546734327386258456";

#[test]
fn a_book_of_other_rules_is_built_merged_verified_and_exported() {
    let folder = Folder::new();
    let boxed = (format!("--from {BOXED_ROOT} --plies 35"), format!("{BOXED_ROOT} 4\n"));
    let three = ("--from 142 --plies 6".to_owned(), "142 -4\n".to_owned());
    for (rules, (job, first_line)) in [(THREE, three), ("--size five-in-a-row", boxed)] {
        folder.run(0, &format!("build {rules} {job} --out whole.book"));
        let parts = [1, 2].map(|shard| format!("{}.{shard}", first_line.len()));
        for (shard, part) in (1..).zip(&parts) {
            folder.run(0, &format!("build {rules} {job} --shard {shard}/2 --out {part}"));
        }
        folder.run(0, &format!("merge {rules} --out merged.book {}", parts.join(" ")));
        assert_eq!(folder.read("merged.book"), folder.read("whole.book"));
        folder.run(0, &format!("verify merged.book {rules}"));
        assert!(folder.run(0, "export merged.book").contains(&first_line));
    }
    assert!(folder.run(0, "info merged.book").contains("five in a row on 9x6 with filled sides"));
    let info: Value = serde_json::from_str(&folder.run(0, "info merged.book --json")).unwrap();
    assert_eq!((&info["connect"], &info["variant"]), (&json!(5), &json!("five-in-a-row")));
    // Four columns are open, and no position has a mirror image.
    assert_eq!((&info["plies"][0]["total"], &info["plies"][1]["total"]), (&json!(1), &json!(4)));
}

#[test]
fn the_work_of_another_game_is_refused_by_name() {
    let folder = Folder::new();
    let other = "for three in a row on 4x4, not four in a row on 4x4";
    folder.run(0, &format!("build {THREE} --plies 3 --shard 1/1 --out x.book.checkpoint"));
    folder.fails("build --size 4x4 --plies 3 --out x.book", &format!("a run with `{THREE} --plies 3`"));
    folder.fails("merge --size 4x4 --out y.book x.book.checkpoint", other);
    folder.run(0, "build --size 4x4 --plies 3 --shard 1/1 --out four.part");
    folder.fails("merge --out y.book four.part x.book.checkpoint", &format!("`{THREE} --plies 3`"));
    assert!(
        folder.run(0, &format!("build {THREE} --plies 3 --out x.book")).contains("searching 0 positions")
    );
    for command in ["info", "verify", "export", "build --plies 4 --out y.book --book"] {
        folder.fails(&format!("{command} x.book --size 4x4"), &format!("x.book is {other}"));
    }
}

#[test]
fn a_job_that_the_rules_forbid_is_refused() {
    let refusal = |flags| Folder::new().run(2, &format!("build {flags} --out x.book"));
    assert!(refusal("--size five-in-a-row --plies 43").contains("lasts only 42 moves"));
    assert!(refusal("--from 12121212 --plies 9").contains("use --connect"));
}
