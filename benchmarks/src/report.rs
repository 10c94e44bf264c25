//! The results, as a table and as JSON.

use std::fmt;
use std::num::NonZero;

use bytesize::ByteSize;
use fourfold::connect4::sized::{Rules, Solver};
use fourfold_terminal::flags::has_lines_of_four;
use fourfold_terminal::serialize_rules;
use indicatif::HumanCount;
use serde::Serialize;

use crate::measure::Tally;
use crate::sets::Set;

#[derive(Clone, Serialize)]
pub(crate) struct Setup {
    #[serde(flatten, serialize_with = "serialize_rules")]
    rules: Rules,
    /// The first of `books`.
    book: Option<String>,
    books: Vec<String>,
    kernel: &'static str,
    threads: usize,
    memory_bytes: u64,
}

impl Setup {
    pub(crate) fn of(solver: &Solver, rules: Rules, memory_bytes: u64) -> Self {
        let books: Vec<_> = solver.books().iter().map(ToString::to_string).collect();
        Self {
            rules,
            book: books.first().cloned(),
            books,
            kernel: solver.kernel().name(),
            threads: solver.threads(),
            memory_bytes,
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { books, kernel, threads, memory_bytes, .. } = self;
        let book = if books.is_empty() { "none".to_owned() } else { books.join(" and ") };
        let memory = ByteSize(*memory_bytes);
        match self.rules {
            Rules::STANDARD => {}
            rules if has_lines_of_four(rules) => write!(f, "Board: {}. ", rules.size())?,
            rules => write!(f, "Game: {rules}. ")?,
        }
        write!(f, "Book: {book}. Kernel: {kernel}. Threads: {threads}. Table: {memory}.")
    }
}

#[derive(Serialize)]
struct Figures {
    examples: usize,
    failed: usize,
    /// Only if time ran out for any.
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished: Option<NonZero<usize>>,
    mean_seconds: f64,
    /// The 99.9th percentile.
    p999_seconds: f64,
    max_seconds: f64,
    mean_positions: f64,
    positions_per_second: f64,
    total_seconds: f64,
}

impl Figures {
    fn of(tally: &Tally) -> Self {
        let (examples, nodes) = (tally.examples as f64, tally.nodes as f64);
        let seconds = tally.total.as_secs_f64();
        Self {
            examples: tally.examples,
            failed: tally.failed,
            unfinished: NonZero::new(tally.unfinished),
            mean_seconds: seconds / examples,
            p999_seconds: tally.time_for(999).as_secs_f64(),
            max_seconds: tally.time_for(1000).as_secs_f64(),
            mean_positions: nodes / examples,
            positions_per_second: if seconds > 0.0 { nodes / seconds } else { 0.0 },
            total_seconds: seconds,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Row {
    set: String,
    #[serde(flatten)]
    ours: Figures,
    #[serde(flatten)]
    setup: Setup,
    #[serde(skip_serializing_if = "Option::is_none")]
    peer: Option<Figures>,
    /// The peer's time over ours.
    #[serde(skip_serializing_if = "Option::is_none")]
    ratio: Option<f64>,
}

impl Row {
    pub(crate) fn new(set: &Set, setup: &Setup, ours: &Tally, theirs: Option<&Tally>) -> Self {
        Self {
            set: set.name.clone(),
            ours: Figures::of(ours),
            setup: setup.clone(),
            peer: theirs.map(Figures::of),
            ratio: theirs.map(|theirs| theirs.total.div_duration_f64(ours.total)),
        }
    }

    pub(crate) fn is_clean(&self) -> bool {
        self.ours.failed == 0 && self.peer.as_ref().is_none_or(|peer| peer.failed == 0)
    }
}

pub(crate) fn mean_ratio(rows: &[Row]) -> Option<f64> {
    let log_sum: Option<f64> = rows.iter().map(|row| row.ratio.map(f64::ln)).sum();
    log_sum.map(|sum| (sum / rows.len() as f64).exp())
}

/// Lays out rows one at a time, so that each can be printed as soon as it is measured.
pub(crate) struct Table {
    name_width: usize,
    headings: Vec<&'static str>,
}

impl Table {
    pub(crate) fn new(sets: &[Set], has_peer: bool, has_time_limit: bool) -> Self {
        let name_width = sets.iter().map(|set| set.name.chars().count()).fold("set".len(), usize::max);
        // A column is as wide as its heading.
        let mut headings = vec![
            "examples",
            "failed",
            "mean time",
            "  slowest",
            "mean positions",
            "positions/s",
            "total time",
        ];
        if has_peer {
            headings.extend(["peer failed", "peer mean", " ratio"]);
        }
        headings.extend(has_time_limit.then_some("unfinished"));
        Self { name_width, headings }
    }

    pub(crate) fn heading(&self) -> String {
        format!("{:1$}  {2}", "set", self.name_width, self.headings.join("  "))
    }

    pub(crate) fn line(&self, row: &Row) -> String {
        let count = |number: f64| HumanCount(number.round() as u64).to_string();
        let mut cells = vec![
            row.ours.examples.to_string(),
            row.ours.failed.to_string(),
            time(row.ours.mean_seconds),
            time(row.ours.max_seconds),
            count(row.ours.mean_positions),
            count(row.ours.positions_per_second),
            time(row.ours.total_seconds),
        ];
        if let Some((peer, ratio)) = row.peer.as_ref().zip(row.ratio) {
            cells.extend([peer.failed.to_string(), time(peer.mean_seconds), format!("{ratio:.2}")]);
        }
        cells.push(row.ours.unfinished.map_or(0, NonZero::get).to_string());
        let cells: Vec<_> = cells
            .iter()
            .zip(&self.headings)
            .map(|(cell, heading)| format!("{cell:>0$}", heading.len()))
            .collect();
        format!("{:1$}  {2}", row.set, self.name_width, cells.join("  "))
    }
}

/// Three significant digits.
fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms")].into_iter().find(|&(size, _)| seconds >= size);
    let (size, unit) = units.unwrap_or((1e-6, "µs"));
    let value = seconds / size;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
