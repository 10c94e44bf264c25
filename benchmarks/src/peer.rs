//! Another solver, as a process that speaks Pascal Pons's older line protocol.

use std::time::Duration;

use anyhow::{Context, anyhow};
use fourfold::connect4::Moves;
use fourfold_terminal::process::{Answers, CommandLine, Process};

pub(crate) struct Answer {
    /// `None` if the position was refused.
    pub score: Option<i8>,
    pub nodes: u64,
    pub time: Duration,
}

pub(crate) struct Peer {
    process: Process,
    timeout: Duration,
}

impl Peer {
    pub(crate) fn start(command: &CommandLine, timeout: Duration) -> anyhow::Result<Self> {
        let process = Process::start(command, Answers::EveryLine);
        Ok(Self {
            process: process.with_context(|| format!("cannot start the peer {}", command.program()))?,
            timeout,
        })
    }

    pub(crate) fn ask(&mut self, moves: &Moves) -> anyhow::Result<Answer> {
        let line = self.process.ask(moves.to_string(), self.timeout).map_err(|silence| {
            anyhow!("asked about \"{moves}\", the peer {}", silence.words("score", "raise --peer-timeout"))
        })?;
        parse(&line, moves).with_context(|| {
            format!("the peer answered {line:?} to \"{moves}\", not MOVES SCORE NODES MICROSECONDS")
        })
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
