//! `solver play`, `crab play`, `review` and `arena`, run as a user runs them.

mod arena;
mod coach;
mod connect;
mod games;
mod learn;
#[cfg(unix)]
mod programs;
mod rate;
mod review;
mod sample;
mod sizes;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

/// 17 discs and a draw, which only columns 2 and 5 hold.
const LATE: &str = "55466554422442623";

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

/// Runs `solver` with `line`, split as a shell would split it.
fn run(line: &str, input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
    command.args(shlex::split(line).unwrap()).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), out, err }
}

#[track_caller]
fn output(line: &str, input: &str) -> String {
    let Run { status, out, err } = run(line, input);
    assert_eq!(status, Some(0), "{line}: {err}");
    out
}

#[track_caller]
fn json(line: &str) -> Value {
    serde_json::from_str(&output(&format!("{line} --json"), "")).unwrap()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")).1
    });
}

#[track_caller]
fn assert_fails(line: &str, status: i32, message: &str) {
    let run = run(line, "");
    assert_eq!((run.status, run.out.as_str()), (Some(status), ""), "{line}: {}", run.err);
    assert_in_order(&run.err, &[message]);
}
