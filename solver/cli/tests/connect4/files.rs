//! The files that `solver batch` reads and writes.

use std::fs::{self, File};
use std::process::Command;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::run::{Dialogue, Ran, SOLVER, feed, feed_command};

/// A folder that holds `in.txt`.
fn folder_with(input: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.txt"), input).unwrap();
    folder
}

fn batch_in(folder: &TempDir, args: &[&str], stdin: &str) -> Ran {
    feed_command(Command::new(SOLVER).current_dir(folder).arg("batch").args(args), stdin)
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn the_name_of_the_output_tells_its_format() {
    let folder = folder_with("112233\n");
    assert_eq!(batch_in(&folder, &["in.txt", "--output", "out.csv"], "").ok(), "");
    assert_eq!(read(&folder, "out.csv"), "moves,score,outcome,error\n112233,18,win,\n");
    batch_in(&folder, &["in.txt", "--output", "out.csv", "--format", "text"], "").ok();
    assert_eq!(read(&folder, "out.csv"), "112233 18\n");
    assert_eq!(batch_in(&folder, &["in.txt", "--output", "out.NDJSON"], "").err, "");
    assert!(read(&folder, "out.NDJSON").starts_with("{\"moves\":\"112233\""));
    assert!(batch_in(&folder, &["in.txt", "--output", "out.tsv"], "").err.contains("there is no tsv format"));
    assert_eq!(read(&folder, "out.tsv"), "112233 18\n");
}

#[test]
fn the_output_never_destroys_the_input() {
    let folder = folder_with("112233\n");
    let input = folder.path().join("in.txt");
    fs::hard_link(&input, folder.path().join("link.txt")).unwrap();
    for output in ["in.txt", "./in.txt", "link.txt"] {
        batch_in(&folder, &["in.txt", "--output", output], "").refused(2, &["same file"]);
    }
    let mut redirected = Command::new(SOLVER);
    redirected.args(["batch", "--output"]).arg(&input).stdin(File::open(&input).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(read(&folder, "in.txt"), "112233\n");

    batch_in(&folder, &["--output", "in.txt"], "112233\n").ok();
    assert_eq!([read(&folder, "in.txt~"), read(&folder, "in.txt")], ["112233\n", "112233 18\n"]);
}

#[test]
fn a_run_that_cannot_start_leaves_an_earlier_output_alone() {
    let folder = folder_with("id,moves\n1,44\n");
    fs::write(folder.path().join("out.txt"), "earlier").unwrap();
    batch_in(&folder, &["in.txt", "--column", "start", "-o", "out.txt"], "")
        .refused(1, &["in.txt", "\"start\""]);
    batch_in(&folder, &["gone.txt", "-o", "out.txt"], "").refused(1, &["gone.txt"]);
    batch_in(&folder, &[".", "-o", "out.txt"], "").refused(1, &["folder"]);
    assert_eq!(read(&folder, "out.txt"), "earlier");
    batch_in(&folder, &["in.txt", "-o", "gone/out.txt"], "").refused(1, &["gone/out.txt"]);
}

#[test]
fn a_run_that_is_killed_keeps_the_rows_it_has_finished() {
    let folder = folder_with("112233\n1212121\n-\n");
    let [input, output] = ["in.txt", "out.txt"].map(|name| folder.path().join(name).display().to_string());
    let batch = Dialogue::start(&["batch", &input, "--no-book", "--threads", "1", "--output", &output]);
    while !fs::read_to_string(&output).is_ok_and(|text| text.lines().count() >= 2) {
        thread::sleep(Duration::from_millis(5));
    }
    drop(batch);
    assert_eq!(read(&folder, "out.txt"), "112233 18\n1212121 -18\n");
}

#[test]
fn a_spreadsheet_export_gives_the_answers_of_a_clean_file() {
    let export = "\u{feff}My games\r\n\r\n\"Name\"\t\"Moves\"\r\nZoë\t 112233 \r\nAnn\t1212121";
    let utf16: Vec<_> = export.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(feed(&["batch"], utf16).ok(), "112233 18\n1212121 -18\n");
}
