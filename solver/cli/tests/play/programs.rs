//! `solver arena` with outside programs.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::{assert_in_order, json, run};

/// The engine that runs a shell script.
fn script(text: &str) -> String {
    shlex::try_quote(&format!("cmd:sh -c {}", shlex::try_quote(text).unwrap())).unwrap().into_owned()
}

fn against_blocker(text: &str, flags: &str) -> Value {
    json(&format!("arena {} blocker --games 2 --threads 1 --no-grade --seed 1 {flags}", script(text)))
}

#[test]
fn a_program_gets_a_position_a_line_and_lives_through_the_match() {
    let agent =
        script("echo started >&2; while read moves; do echo \"got $moves\" >&2; printf ' 0\\r\\n'; done");
    let run = run(
        &format!("arena {agent} random --from 010101 --zero-based --games 2 --threads 1 --move-time 1m"),
        "",
    );
    assert_eq!(run.err, "started\ngot 010101\ngot 010101\n");
    assert_in_order(&run.out, &["E1 won 2", "Best moves", "100.0%"]);
}

#[test]
fn a_crab_program_gets_the_board_and_the_side() {
    let position = "..RB../.....B/BB..../.....R/B...../RB.RRR red";
    let agent = format!("while read line; do [ \"$line\" = '{position}' ] && echo 1D; done");
    assert_eq!(
        against_blocker(&agent, &format!("--game crab --from '{position}' --move-time 1m"))["wins"],
        2
    );
}

#[test]
fn each_fault_forfeits_its_game_with_the_reason() {
    let faults = [
        ("exit 3", "", "ended without a move"),
        ("read moves; echo 4; exit", "", "ended without a move"),
        ("while read moves; do echo 8; done", "", "columns are 1 to 7"),
        ("while read moves; do echo 4; done", "--from 444444", "that column is full"),
        ("printf '\\033[2J\\377\\n'", "", "\\u{1b}[2J"),
        ("while read moves; do printf '4\\n4\\n'; done", "", "more than one line"),
        ("while :; do printf 4444444444; done", "", "over 1000 bytes"),
        ("echo 1U", "--game crab", "top edge"),
    ];
    for (agent, flags, reason) in faults {
        let report = against_blocker(agent, &format!("{flags} --move-time 1m"));
        assert_eq!(report["losses"], 2, "{agent}");
        assert_eq!(report["forfeits"][1]["engine"], "E1", "{agent}");
        assert_in_order(report["forfeits"][1]["reason"].as_str().unwrap(), &[reason]);
    }
}

#[test]
fn a_stalled_program_is_ended_with_all_that_it_started() {
    // A `sleep` left behind would hold stderr open, and this call would not return.
    let report = against_blocker("sleep 1000; echo 4", "--move-time 20ms --startup-time 30ms");
    assert_eq!(report["losses"], 2);
    assert_in_order(report["forfeits"][0]["reason"].as_str().unwrap(), &["no move within 50ms"]);
}

#[test]
fn a_signal_ends_the_programs_with_the_arena() {
    for signal in [Signal::INT, Signal::TERM] {
        let agent = "cmd:sh -c 'echo started >&2; sleep 60; echo survived >&2'";
        let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
        command.args(["arena", agent, "random", "--games", "1", "--move-time", "1h"]);
        let mut arena = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut remarks = BufReader::new(arena.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert_eq!(remarks.next().as_deref(), Some("started"));
        kill_process(Pid::from_child(&arena), signal).unwrap();
        assert_eq!(arena.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(remarks.next(), None);
    }
}
