//! What holds for the program as a whole.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use fourfold::connect4::Kernel;

use crate::run::{SOLVER, feed, run};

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

#[cfg(unix)]
#[test]
fn completions_are_for_the_name_that_was_typed() {
    use std::os::unix::process::CommandExt;

    for name in ["solver", "fourfold"] {
        let script =
            crate::run::feed_command(Command::new(SOLVER).arg0(name).args(["completions", "zsh"]), "");
        assert!(script.ok().starts_with(&format!("#compdef {name}\n")), "{name}");
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    run(&["solve", "44"]).refused(2, &["solve"]);
    run(&["best", "--time-limit", "soon"]).refused(2, &["250ms"]);
    run(&["best", "--time-limit", "18446744073709551615s 1000ms"]).refused(2, &["250ms"]);
    for threads in ["0", "-1", "1025", "all"] {
        run(&["batch", "--threads", threads]).refused(2, &["from 1 to 1024", "leave --threads out"]);
    }
}

#[test]
fn a_remedy_is_given_as_a_flag_or_a_command() {
    run(&["best", "415577473864565633581056"]).refused(1, &["you may want --notation u128"]);
    run(&["best", "[4,4,5,3]"]).refused(1, &["you may want --notation moves"]);
    run(&["best", "--book", "no.book"]).refused(1, &["`tablegen build`"]);
    run(&["arena", "random", "random", "--from", "40"]).refused(1, &["use --zero-based"]);
    for (rows, remedy) in [
        ("40\n", "use --zero-based"),
        ("1,4453\n", "with --column NAME or --column NUMBER"),
        ("{\"game\":\"44\"}\n", "name the key of the position with --column"),
        ("My title\n", "with --column NAME"),
        ("name,game\nAnn,4453\n", "took column \"game\" for the positions; name the column"),
    ] {
        let ran = feed(&["batch"], rows);
        assert!(ran.err.contains(remedy), "{ran:?}");
    }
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
