//! A child process that answers a line with a line, and cannot hold up or outlive this one.

mod command_line;
#[cfg(unix)]
mod group;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

pub use self::command_line::CommandLine;

/// The longest answer, in bytes.
const MAX_ANSWER: usize = 1000;
/// How long a program has to end by itself once its input or output is closed.
const EXIT_TIME: Duration = Duration::from_millis(200);

/// Which lines of a program's output are its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    /// Each line in turn, even a blank one.
    EveryLine,
    /// The one line that follows each question. Blank lines do not count.
    OneLineEach,
}

/// What a program did instead of answering.
#[derive(Clone, Copy, Debug)]
pub enum NoAnswer {
    /// Its line did not end.
    TooLong,
    /// It printed more after its last answer, which would be taken for this one.
    Unasked,
    /// This much time passed.
    Late(Duration),
    /// It closed its output, and perhaps ended.
    Ended(Option<ExitStatus>),
}

impl NoAnswer {
    /// The rest of a sentence that starts with the program's name. `noun` is what it should have given, and
    /// `more_time` what to do if it was late.
    pub fn words(self, noun: &str, more_time: &str) -> String {
        match self {
            Self::TooLong => format!("printed a line of over {MAX_ANSWER} bytes"),
            Self::Unasked => format!("printed more than one line for a {noun}; print all else on stderr"),
            Self::Late(time) => {
                let time = humantime::format_duration(time);
                format!("gave no {noun} within {time}; flush each line, or {more_time}")
            }
            Self::Ended(Some(status)) => format!("ended without a {noun} ({status})"),
            Self::Ended(None) => format!("closed its output without a {noun}"),
        }
    }
}

type Reply = Result<String, NoAnswer>;

/// A running program. Dropping it ends the program, and on Unix all that it started.
#[derive(Debug)]
pub struct Process {
    child: Child,
    /// Dropping it closes the program's input.
    questions: Option<Sender<String>>,
    replies: Receiver<Reply>,
}

impl Process {
    /// Starts `line`, with no shell.
    pub fn start(line: &CommandLine, answers: Answers) -> io::Result<Self> {
        let mut command = Command::new(&line.program);
        command.args(&line.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        let mut child = group::spawn(&mut command)?;
        #[cfg(not(unix))]
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (questions, asked) = mpsc::channel();
        let (answered, replies) = mpsc::channel();
        let process = Self { child, questions: Some(questions), replies };
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        // Both reading and writing can block for ever, so neither happens on the thread that keeps the time.
        thread::Builder::new()
            .spawn(move || converse(input, BufReader::new(output), answers, &asked, &answered))?;
        Ok(process)
    }

    /// Sends `question` as a line, and returns the answer, trimmed.
    pub fn ask(&mut self, question: String, time: Duration) -> Reply {
        // If nobody takes the question, nobody replies either.
        let _ = self.questions.as_ref().map(|questions| questions.send(question + "\n"));
        self.replies.recv_timeout(time).map_err(|silence| match silence {
            RecvTimeoutError::Timeout => NoAnswer::Late(time),
            RecvTimeoutError::Disconnected => NoAnswer::Ended(self.await_exit()),
        })?
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < EXIT_TIME => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.questions = None;
        self.await_exit();
        #[cfg(unix)]
        group::end(&self.child);
        // Each of these fails only if there is nothing left to end.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Ends when there are no more questions, or the output does.
fn converse(
    mut input: impl Write,
    mut output: BufReader<impl Read>,
    answers: Answers,
    asked: &Receiver<String>,
    answered: &Sender<Reply>,
) {
    for question in asked {
        let reply = if answers == Answers::EveryLine || output.buffer().trim_ascii().is_empty() {
            // A program that has closed its input shows that by what it prints next.
            let _ = input.write_all(question.as_bytes());
            read_answer(&mut output, answers)
        } else {
            Some(Err(NoAnswer::Unasked))
        };
        if reply.is_none_or(|reply| answered.send(reply).is_err()) {
            return;
        }
    }
}

fn read_answer(output: &mut impl BufRead, answers: Answers) -> Option<Reply> {
    loop {
        let mut line = Vec::new();
        match output.take(MAX_ANSWER as u64 + 1).read_until(b'\n', &mut line).ok()? {
            0 => return None,
            length if length > MAX_ANSWER && !line.ends_with(b"\n") => return Some(Err(NoAnswer::TooLong)),
            _ if answers == Answers::OneLineEach && line.trim_ascii().is_empty() => {}
            _ => return Some(Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned())),
        }
    }
}
