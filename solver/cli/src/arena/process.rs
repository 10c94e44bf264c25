//! A child process that answers a line with a line, and cannot hold up or outlive the match.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// The longest answer, in bytes.
const MAX_ANSWER: usize = 1000;
/// How long a program has to end by itself once its input or output is closed.
const EXIT_TIME: Duration = Duration::from_millis(200);

enum Reply {
    Line(String),
    TooLong,
    /// More was printed after the last answer, and would be taken for this one.
    Unasked,
}

pub(super) struct Process {
    child: Child,
    /// Dropping it closes the program's input.
    questions: Option<Sender<String>>,
    replies: Receiver<Reply>,
}

impl Process {
    pub(super) fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        let mut child = super::group::spawn(&mut command)?;
        #[cfg(not(unix))]
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((questions, asked), (answered, replies)) = (mpsc::channel(), mpsc::channel());
        let process = Self { child, questions: Some(questions), replies };
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        // Both reading and writing can block for ever, so neither happens on the thread that keeps the time.
        thread::Builder::new().spawn(move || converse(input, BufReader::new(output), &asked, &answered))?;
        Ok(process)
    }

    /// The answer, trimmed, or what the program did instead.
    pub(super) fn ask(&mut self, question: String, time: Duration) -> Result<String, String> {
        // If nobody takes the question, nobody replies either.
        let _ = self.questions.as_ref().map(|questions| questions.send(question + "\n"));
        match self.replies.recv_timeout(time) {
            Ok(Reply::Line(answer)) => Ok(answer),
            Ok(Reply::TooLong) => Err(format!("printed a line of over {MAX_ANSWER} bytes")),
            Ok(Reply::Unasked) => {
                Err("printed more than one line for a move; print all else on stderr".into())
            }
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "gave no move within {}; flush each line, or raise --move-time or --startup-time",
                humantime::format_duration(time)
            )),
            Err(RecvTimeoutError::Disconnected) => Err(match self.await_exit() {
                Some(status) => format!("ended without a move ({status})"),
                None => "closed its output without a move".into(),
            }),
        }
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
        super::group::end(&self.child);
        // Each of these fails only if there is nothing left to end.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Ends when there are no more questions, or the output does.
fn converse(
    mut input: impl Write,
    mut output: BufReader<impl Read>,
    asked: &Receiver<String>,
    answered: &Sender<Reply>,
) {
    for question in asked {
        let reply = if output.buffer().trim_ascii().is_empty() {
            // A program that has closed its input shows that by what it prints next.
            let _ = input.write_all(question.as_bytes());
            read_answer(&mut output)
        } else {
            Some(Reply::Unasked)
        };
        if reply.is_none_or(|reply| answered.send(reply).is_err()) {
            return;
        }
    }
}

/// The next line that is not blank.
fn read_answer(output: &mut impl BufRead) -> Option<Reply> {
    loop {
        let mut line = Vec::new();
        match output.take(MAX_ANSWER as u64 + 1).read_until(b'\n', &mut line).ok()? {
            0 => return None,
            length if length > MAX_ANSWER && !line.ends_with(b"\n") => return Some(Reply::TooLong),
            _ if line.trim_ascii().is_empty() => {}
            _ => return Some(Reply::Line(String::from_utf8_lossy(line.trim_ascii()).into_owned())),
        }
    }
}
