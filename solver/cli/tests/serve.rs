//! `solver serve`, as a user runs it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

fn solver(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
    command.args(arguments.split(' '));
    command
}

struct Serving {
    process: Child,
    address: String,
}

impl Serving {
    fn start() -> Self {
        let mut command = solver("serve --port 0 --time-limit 1h");
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let serving =
            Self { process, address: url.trim_start_matches("http://").trim_end_matches('/').to_owned() };
        assert!(serving.address.starts_with("127.0.0.1:"), "{url}");
        serving
    }

    fn send(&self, path: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
        stream
    }

    fn body(&self, path: &str) -> String {
        let mut reply = String::new();
        self.send(path).read_to_string(&mut reply).unwrap();
        reply.split_once("\r\n\r\n").unwrap().1.to_owned()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn the_api_answers_as_the_commands_do() {
    let server = Serving::start();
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
        let mut server = Serving::start();
        let _searching = server.send("/api/crab/analyze?depth=100");
        assert!(server.body("/help").contains("How to play"));
        kill_process(Pid::from_child(&server.process), signal).unwrap();
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
    }
}
