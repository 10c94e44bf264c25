//! Another solver, as a process that speaks Pascal Pons's older line protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use fourfold::connect4::Moves;

use crate::measure::Answer;

const LONGEST_LINE: u64 = 1024;

/// A program and its arguments, split as a shell would.
#[derive(Clone)]
pub(crate) struct PeerCommand {
    program: String,
    arguments: Vec<String>,
}

impl FromStr for PeerCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = shlex::split(text).ok_or("a quote is not closed")?.into_iter();
        Ok(Self { program: words.next().ok_or("name a program")?, arguments: words.collect() })
    }
}

pub(crate) struct Peer {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    timeout: Duration,
}

impl Peer {
    pub(crate) fn start(command: &PeerCommand, timeout: Duration) -> anyhow::Result<Self> {
        let process = Command::new(&command.program)
            .args(&command.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut process = process.with_context(|| format!("cannot start the peer {}", command.program))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("the peer has no pipes")?;
        // A thread reads, so that waiting for a line can time out.
        let (sender, lines) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
                && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { process, input, lines, timeout })
    }

    pub(crate) fn ask(&mut self, moves: &Moves) -> anyhow::Result<Answer> {
        let ended = || anyhow!("the peer ended without answering \"{moves}\"");
        self.input.write_all(format!("{moves}\n").as_bytes()).map_err(|_| ended())?;
        let line = match self.lines.recv_timeout(self.timeout) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => return Err(ended()),
            Err(RecvTimeoutError::Timeout) => bail!(
                "the peer did not answer \"{moves}\" in {}; it must flush each line, or be given a longer --peer-timeout",
                humantime::format_duration(self.timeout)
            ),
        };
        parse(&line, moves).with_context(|| {
            format!("the peer answered {:?} to \"{moves}\", not MOVES SCORE NODES MICROSECONDS", line.trim())
        })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn parse(line: &str, asked: &Moves) -> Option<Answer> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let (moves, [score, nodes, microseconds]) = match fields[..] {
        // The protocol's way to refuse a position.
        [] => return Some(Answer { score: None, nodes: 0, time: Duration::ZERO }),
        [score, nodes, time] => ("", [score, nodes, time]),
        [moves, score, nodes, time] => (moves, [score, nodes, time]),
        _ => return None,
    };
    let time = Duration::try_from_secs_f64(microseconds.parse::<f64>().ok()? / 1e6).ok()?;
    (moves.parse() == Ok(*asked)).then_some(Answer {
        score: Some(score.parse().ok()?),
        nodes: nodes.parse().ok()?,
        time,
    })
}
