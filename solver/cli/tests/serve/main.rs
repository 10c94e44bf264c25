//! `solver serve`, as a user runs it.

mod serving;

use std::net::TcpListener;

use self::serving::{Serving, solver};

#[test]
fn the_api_answers_as_the_commands_do() {
    let server = Serving::start("");
    let pairs = [
        ("/api/connect4/analyze?moves=44", "analyze 44 --json"),
        ("/api/connect4/analyze?moves=55466554422442623&line=1", "analyze 55466554422442623 --line --json"),
        ("/api/connect4/review?moves=4144", "review 4144 --json"),
        ("/api/crab/analyze?moves=1D4R&depth=7&all=1", "crab analyze --moves 1D4R --depth 7 --all --json"),
    ];
    for (path, arguments) in pairs {
        let printed = solver(arguments).output().unwrap();
        assert_eq!(server.body(path), String::from_utf8(printed.stdout).unwrap());
    }
}

#[test]
fn its_rules_hold_for_a_request_that_names_none() {
    let cases =
        [("--size 4x4 --connect 3", "142"), ("--size five-in-a-row", "25728556788866546734327386258456")];
    for (flags, moves) in cases {
        let answer =
            Serving::start(&format!(" {flags}")).body(&format!("/api/connect4/analyze?moves={moves}"));
        let printed = solver(&format!("analyze {moves} {flags} --json")).output().unwrap();
        assert_eq!(answer, String::from_utf8(printed.stdout).unwrap());
    }
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let cases = [
        (
            format!("serve --port {port}"),
            1,
            "is in use; stop the program that has it, or choose another with --port",
        ),
        ("serve --port 0 --memory 100KiB".to_owned(), 2, "give at least 256.0 KiB"),
        ("serve --port 0 --book no-such.book".to_owned(), 1, "no-such.book"),
    ];
    for (arguments, status, cause) in cases {
        let output = solver(&arguments).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{error}");
        assert!(error.contains(cause) && output.stdout.is_empty(), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn signals_stop_it_cleanly_during_a_search() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let mut server = Serving::start("");
        let _searching = server.send("/api/crab/analyze?depth=100");
        assert!(server.body("/help").contains("How to play"));
        kill_process(Pid::from_child(&server.process), signal).unwrap();
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
    }
}
