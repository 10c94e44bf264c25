//! Another solver, as a process that speaks Pascal Pons's older line protocol.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, anyhow};
use fourfold::connect4::sized::{Moves, Numbering};
use fourfold_terminal::process::{Answers, CommandLine, Process};

pub(crate) struct Answer {
    /// The scores that are still possible: one, unless time ran out. `None` if the position was refused.
    pub scores: Option<RangeInclusive<i8>>,
    pub nodes: u64,
    pub time: Duration,
}

pub(crate) struct Peer {
    process: Process,
    timeout: Duration,
    numbering: Numbering,
}

impl Peer {
    pub(crate) fn start(
        command: &CommandLine,
        timeout: Duration,
        numbering: Numbering,
    ) -> anyhow::Result<Self> {
        let process = Process::start(command, Answers::EveryLine)
            .with_context(|| format!("cannot start the peer {}", command.program()))?;
        Ok(Self { process, timeout, numbering })
    }

    pub(crate) fn ask(&mut self, moves: &Moves) -> anyhow::Result<Answer> {
        let moves = moves.to_text(self.numbering);
        let line = self.process.ask(moves.clone(), self.timeout).map_err(|silence| {
            anyhow!("asked about \"{moves}\", the peer {}", silence.words("score", "raise --peer-timeout"))
        })?;
        parse(&line, &moves).with_context(|| {
            format!("the peer answered {line:?} to \"{moves}\", not MOVES SCORE NODES MICROSECONDS")
        })
    }
}

fn parse(line: &str, asked: &str) -> Option<Answer> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let (moves, [score, nodes, microseconds]) = match fields[..] {
        // The protocol's way to refuse a position.
        [] => return Some(Answer { scores: None, nodes: 0, time: Duration::ZERO }),
        [score, nodes, time] => ("", [score, nodes, time]),
        [moves, score, nodes, time] => (moves, [score, nodes, time]),
        _ => return None,
    };
    let time = Duration::try_from_secs_f64(microseconds.parse::<f64>().ok()? / 1e6).ok()?;
    let (score, nodes) = (score.parse().ok()?, nodes.parse().ok()?);
    (moves.trim_matches('-') == asked).then_some(Answer { scores: Some(score..=score), nodes, time })
}
