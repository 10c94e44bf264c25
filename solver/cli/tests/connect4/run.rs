//! Running `solver`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;

use serde_json::Value;

pub(crate) const SOLVER: &str = env!("CARGO_BIN_EXE_solver");

/// A drawn position that is quick to search, and its columns.
pub(crate) const LATE: &str = "55466554422442623";
pub(crate) const LATE_COLUMNS: &str = "-4 0 -4 -4 0 -7 -12";

#[derive(Debug)]
pub(crate) struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    /// Checks that it failed with `code`, printed no result, and said all of `words`.
    #[track_caller]
    pub(crate) fn refused(&self, code: i32, words: &[&str]) {
        assert_eq!((self.code, &*self.out), (Some(code), ""), "{self:?}");
        assert!(words.iter().all(|word| self.err.contains(word)), "{self:?}");
    }
}

pub(crate) fn spawn(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub(crate) fn feed_command(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = spawn(command);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The program may refuse before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub(crate) fn feed(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    feed_command(Command::new(SOLVER).args(args), input)
}

pub(crate) fn run(args: &[&str]) -> Ran {
    feed(args, "")
}

pub(crate) fn analysis(args: &[&str]) -> Value {
    serde_json::from_str(&run(&[&["analyze", "--json"], args].concat()).ok()).unwrap()
}

/// A run that is driven over pipes, and killed when it is dropped.
pub(crate) struct Dialogue {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Dialogue {
    pub(crate) fn start(args: &[&str]) -> Self {
        let mut child = spawn(Command::new(SOLVER).args(args));
        Self { answers: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends `text`, and keeps the input open.
    pub(crate) fn tell(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Sends `text`, and reads one line.
    pub(crate) fn ask(&mut self, text: &str) -> String {
        self.tell(text);
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        line
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
