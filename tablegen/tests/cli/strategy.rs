//! `tablegen strategy`, and what `info`, `verify` and `export` make of its file.

use std::collections::HashSet;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;

use crate::Folder;

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tables/connect4-7x6.strategy");
/// Long enough to be caught in the middle.
const JOB: &str = "strategy --from 44444432 --memory 16MiB";

#[test]
fn the_shipped_one_is_a_proof_and_its_export_agrees_with_its_info() {
    let folder = Folder::new();
    fs::copy(SHIPPED, folder.path("a")).unwrap();
    assert!(folder.run(0, "verify a").contains("the first player wins four in a row on 7x6 from the start"));

    let info: Value = serde_json::from_str(&folder.run(0, "info a --json")).unwrap();
    let lines: Vec<Value> = folder.run(0, "export a").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines[0], serde_json::json!({"moves": "", "move": 4}));
    let plans: HashSet<_> = lines.iter().filter_map(|line| line["plan"]["id"].as_u64()).collect();
    let moves = lines.iter().filter(|line| line["move"].is_u64()).count();
    assert!(info["positions"] == lines.len() && info["moves"] == moves && info["plans"] == plans.len());

    folder.flip_a_byte("a");
    for command in ["verify", "info", "export"] {
        folder.fails(&format!("{command} a"), "strategy a is damaged");
    }
}

#[test]
fn threads_and_a_kill_give_the_same_bytes() {
    let folder = Folder::new();
    folder.run(0, &format!("{JOB} --threads 2 --out two"));
    let arguments = format!("{JOB} --threads 1 --checkpoint-every 5ms --out a");
    let mut child = folder.command(&arguments).stderr(Stdio::null()).spawn().unwrap();
    while !fs::read(folder.path("a.checkpoint")).is_ok_and(|bytes| bytes.len() > 100) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be interrupted");
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    folder.fails("strategy --from 4455 --out a", "a.checkpoint is from a run with `--from 44444432`");
    assert!(folder.run(0, &format!("{JOB} --threads 1 --out a")).contains("Resuming after"));
    assert!(folder.read("a") == folder.read("two"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2, "something was left behind");
}

#[test]
fn what_cannot_be_done_is_refused_and_nothing_is_replaced() {
    let folder = Folder::new();
    folder.fails("strategy --size 5x4 --out a", "a draw with best play");
    folder.run(2, "strategy --from 1212121 --out a");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
    fs::write(folder.path("notes"), "my notes").unwrap();
    folder.fails("strategy --out notes", "notes");
    assert_eq!(folder.read("notes"), b"my notes");
}
