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

/// In `script`, `$0` is the program.
#[cfg(unix)]
fn shell_in(folder: &TempDir, script: &str) -> Ran {
    feed_command(Command::new("sh").current_dir(folder).args(["-c", script, SOLVER]), "")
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

#[cfg(unix)]
#[test]
fn an_input_behind_a_symbolic_link_survives() {
    let folder = folder_with("112233\n");
    std::os::unix::fs::symlink("in.txt", folder.path().join("link")).unwrap();
    batch_in(&folder, &["in.txt", "-o", "link"], "").refused(2, &["same file"]);
    shell_in(&folder, "cat link | \"$0\" batch -o link").ok();
    assert_eq!(
        ["in.txt", "link~", "link"].map(|name| read(&folder, name)),
        ["112233\n", "112233\n", "112233 18\n"]
    );
}

#[test]
fn a_second_run_on_one_output_is_refused() {
    let folder = folder_with("1212121\n");
    let output = folder.path().join("out.txt");
    let mut first = Dialogue::start(&["batch", "--output", output.to_str().unwrap()]);
    let mut answer = |row: &str, all: &str| {
        first.tell(row);
        while fs::read_to_string(&output).ok().as_deref() != Some(all) {
            thread::sleep(Duration::from_millis(5));
        }
    };
    answer("112233\n", "112233 18\n");
    batch_in(&folder, &["in.txt", "-o", "out.txt"], "").refused(1, &["another run", "out.txt"]);
    batch_in(&folder, &["-o", "./out.txt"], "44\n").refused(1, &["another run"]);
    answer("-\n", "112233 18\n- 1\n");
    drop(first);
    batch_in(&folder, &["in.txt", "-o", "out.txt"], "").ok();
    assert_eq!(read(&folder, "out.txt"), "1212121 -18\n");
}

/// A limit on the size of files fails a write midway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_rows() {
    let cases = [
        ("", "112233\n", "batch in.txt -o out", "", "112233 18\n"),
        ("", "112233\n", "batch in.txt >out", "", "112233 18\n"),
        ("", "112233\n", "pons <in.txt >out", "", "112233 18\n"),
        (
            "name,moves\n",
            "\"a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\",112233\n",
            "batch in.txt --format csv -o out",
            "name,moves,score,outcome,error\n",
            "\"a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\",112233,18,win,\n",
        ),
    ];
    for (header, row, command, answers_header, answer) in cases {
        let folder = folder_with(&format!("{header}{}", row.repeat(1000)));
        shell_in(&folder, &format!("ulimit -f 2; \"$0\" {command}")).refused(1, &["too large"]);
        let written = read(&folder, "out");
        let rows = (written.len() - answers_header.len()) / answer.len();
        assert!(
            rows > 10 && written == format!("{answers_header}{}", answer.repeat(rows)),
            "{command}: {written}"
        );
    }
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
    batch_in(&folder, &["in.txt", "--column", "start", "-o", "new.txt"], "").refused(1, &["--column"]);
    assert!(!folder.path().join("new.txt").exists());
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
