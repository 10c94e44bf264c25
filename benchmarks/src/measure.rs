//! Timing one set, in turns with a peer if there is one.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use fourfold::connect4::sized::{Bounds, SolveError, Solver};
use fourfold_terminal::flags::time_limits;
use fourfold_terminal::say;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::peer::{Answer, Peer};
use crate::sets::{Example, Set};

/// A turn is long enough for each side to warm its caches, and short enough that noise hits both alike.
const TURN: Duration = Duration::from_millis(50);
/// Failures beyond so many are only counted.
const FAILURES_SHOWN: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub all_columns: bool,
    /// For each position.
    pub time_limit: Option<Duration>,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub examples: usize,
    pub failed: usize,
    pub unfinished: usize,
    pub nodes: u64,
    pub total: Duration,
    times: Vec<Duration>,
}

impl Tally {
    /// The least time within which so many `thousandths` of the examples were answered.
    pub(crate) fn time_for(&self, thousandths: usize) -> Duration {
        let mut times = self.times.clone();
        times.sort_unstable();
        times.truncate((times.len() * thousandths).div_ceil(1000));
        times.pop().unwrap_or_default()
    }

    fn add(&mut self, who: &str, set: &Set, example: &Example, answer: &Answer) {
        self.examples += 1;
        self.nodes = self.nodes.saturating_add(answer.nodes);
        self.total = self.total.saturating_add(answer.time);
        self.times.push(answer.time);
        self.unfinished += usize::from(answer.scores.as_ref().is_some_and(|scores| scores.len() > 1));
        if !answer.scores.as_ref().is_some_and(|scores| scores.contains(&example.score.get())) {
            self.failed += 1;
            if self.failed <= FAILURES_SHOWN {
                let Example { line, moves, score } = example;
                let moves = moves.to_text(set.numbering);
                let given = match answer.scores.clone().map(RangeInclusive::into_inner) {
                    None => "no score".to_owned(),
                    Some((low, high)) if low == high => low.to_string(),
                    Some((low, high)) => format!("{low} to {high}"),
                };
                say(format_args!(
                    "{} line {line}: {who} gives {given} for \"{moves}\", and the set says {score}",
                    set.name
                ));
            }
        }
    }
}

/// Returns the solver's tally and the peer's.
pub(crate) fn set(
    set: &Set,
    solver: &Solver,
    task: Task,
    mut peer: Option<Peer>,
) -> anyhow::Result<(Tally, Option<Tally>)> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(set.examples.len() as u64).with_style(style).with_message(set.name.clone());
    let bar = bar.with_finish(ProgressFinish::AndClear);
    let (mut ours, mut theirs) = (Tally::default(), Tally::default());
    for example in &set.examples {
        // The peer runs ahead, so that its start-up never overlaps with our turn.
        if let Some(peer) = &mut peer
            && theirs.examples == ours.examples
        {
            let start = Instant::now();
            for ahead in &set.examples[theirs.examples..] {
                theirs.add("the peer", set, ahead, &peer.ask(&ahead.moves)?);
                if start.elapsed() >= TURN {
                    break;
                }
            }
        }
        ours.add("the solver", set, example, &solve(solver, task, example)?);
        bar.inc(1);
    }
    Ok((ours, peer.map(|_| theirs)))
}

fn solve(solver: &Solver, task: Task, example: &Example) -> anyhow::Result<Answer> {
    let position = example.moves.position();
    let start = Instant::now();
    let mut search = solver.search(time_limits(task.time_limit));
    let score = match position.final_score() {
        None if task.all_columns => {
            search.column_scores(position).map(|scores| scores.iter().copied().max().flatten())
        }
        _ => search.score(position).map(Some),
    };
    let time = start.elapsed();
    let bounds = match score {
        Err(SolveError::Stopped { bounds, .. }) => Some(bounds),
        score => score?.map(Bounds::from),
    };
    let scores = bounds.map(|Bounds { low, high }| low.get()..=high.get());
    Ok(Answer { scores, nodes: search.nodes(), time })
}
