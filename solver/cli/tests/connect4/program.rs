//! What holds for the program as a whole.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use fourfold::connect4::Kernel;

use crate::run::{SOLVER, run};

#[test]
fn no_arguments_give_help_with_examples() {
    assert!(run(&[]).ok().contains("Examples:\n  solver analyze 4453"));
}

#[test]
fn the_version_names_the_kernel_and_the_book() {
    let version = run(&["--version"]).ok();
    assert!(version.contains(&format!("kernel: {}\nbook: built-in (", Kernel::detect())), "{version}");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&["completions", shell]).ok().contains("zero-based"), "{shell}");
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    run(&["solve", "44"]).refused(2, &["solve"]);
    run(&["best", "--time-limit", "soon"]).refused(2, &["250ms"]);
    run(&["batch", "--threads", "0"]).refused(2, &["--threads"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [
        &[][..],
        &["analyze", "1212121"],
        &["best", "112233"],
        &["completions", "bash"],
        &["batch"],
        &["pons"],
    ] {
        let (input, mut typed) = io::pipe().unwrap();
        let (_, output) = io::pipe().unwrap();
        // The input stays open: the program must end without waiting for more.
        typed.write_all(b"112233\n").unwrap();
        let ended = Command::new(SOLVER)
            .args(args)
            .stdin(input)
            .stdout(output)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{args:?}: {ended:?}");
    }
}
