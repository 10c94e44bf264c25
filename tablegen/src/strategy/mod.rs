//! Strategies as files: what `info`, `verify` and `export` do with one.

pub(crate) mod make;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, anyhow};
use fourfold::connect4::sized::strategy::{Answer, Entry, Strategy};
use fourfold::connect4::sized::{Column, Moves, Plan, RulesFields, Search, Solver};
use fourfold::{Limits, Player};
use fourfold_terminal::{RowWriter, print_json};
use serde::Serialize;

pub(crate) fn read(path: &Path) -> anyhow::Result<Strategy> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let one_too_many = Strategy::MAX_BYTES as u64 + 1;
    let read = File::open(path).and_then(|file| file.take(one_too_many).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    Strategy::from_bytes(&bytes).map_err(|flaw| anyhow!("strategy {name} {flaw}"))
}

#[derive(Serialize)]
struct Info {
    format_version: u32,
    game: &'static str,
    kind: &'static str,
    #[serde(flatten)]
    rules: RulesFields,
    root: Moves,
    side: Player,
    bytes: usize,
    positions: usize,
    moves: usize,
    plans: usize,
    /// On the whole board.
    marks_per_plan: Option<Spread>,
}

#[derive(Serialize)]
struct Spread {
    least: usize,
    median: usize,
    most: usize,
}

impl Spread {
    fn of(counts: impl Iterator<Item = usize>) -> Option<Self> {
        let mut counts: Vec<_> = counts.collect();
        counts.sort_unstable();
        Some(Self { least: *counts.first()?, median: counts[counts.len() / 2], most: *counts.last()? })
    }
}

pub(crate) fn info(strategy: &Strategy, path: &Path, as_json: bool) -> anyhow::Result<()> {
    let info = Info {
        format_version: Strategy::FORMAT_VERSION,
        game: "connect4",
        kind: "strategy",
        rules: strategy.root().rules().fields(),
        root: *strategy.root(),
        side: strategy.side(),
        bytes: strategy.to_bytes().len(),
        positions: strategy.entries().len(),
        moves: strategy.move_count(),
        plans: strategy.plan_count(),
        marks_per_plan: Spread::of(strategy.marks_per_plan()),
    };
    if as_json {
        return print_json(&info);
    }
    let Info { format_version, bytes, positions, moves, plans, .. } = info;
    let mut out = io::stdout().lock();
    writeln!(out, "{}: a strategy, format version {format_version}, {bytes} bytes", path.display())?;
    writeln!(out, "It claims that {}.\n", claim(strategy))?;
    writeln!(
        out,
        "Positions        {positions:>6}\nMoves            {moves:>6}\nDifferent plans  {plans:>6}"
    )?;
    if let Some(Spread { least, median, most }) = info.marks_per_plan {
        writeln!(out, "\nA plan has {least} to {most} marks, and the median is {median}.")?;
    }
    Ok(())
}

fn claim(strategy: &Strategy) -> String {
    let (root, side) = (strategy.root(), strategy.side());
    let start = if root.columns().is_empty() { "from the start".to_owned() } else { format!("after {root}") };
    format!("the {side} player wins {} {start}", root.rules())
}

pub(crate) fn verify(strategy: &Strategy, path: &Path) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Checksum: ok")?;
    strategy.verify().with_context(|| no_proof(path))?;
    let positions = strategy.entries().len();
    writeln!(out, "Proof: ok, the answers to all {positions} positions win against every defence")?;
    Ok(writeln!(out, "By the rules alone, {}.", claim(strategy))?)
}

fn no_proof(path: &Path) -> String {
    format!("strategy {} is no proof of a win", path.display())
}

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    rules: RulesFields,
    moves: Moves,
    #[serde(flatten)]
    answer: LineAnswer,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum LineAnswer {
    Move(Column),
    Plan {
        id: usize,
        #[serde(flatten)]
        plan: Box<Plan>,
    },
}

pub(crate) fn export(strategy: &Strategy, path: &Path) -> anyhow::Result<()> {
    strategy.verify().with_context(|| no_proof(path))?;
    let line = |search: &mut Search<'_>, entry: &Entry| {
        let answer = match entry.answer {
            Answer::Move(column) => LineAnswer::Move(column),
            Answer::Plan(id) => LineAnswer::Plan {
                id,
                plan: search.plan_of(strategy, entry)?.with_context(|| no_proof(path))?.into(),
            },
        };
        let line = Line { rules: entry.moves.rules().fields(), moves: entry.moves, answer };
        anyhow::Ok(serde_json::to_string(&line)? + "\n")
    };
    let (solver, mut text) = (Solver::builder().build()?, String::new());
    solver.search(Limits::none()).ask_each(strategy.entries(), line, |line| text += &line)?;
    Ok(RowWriter::to_stdout().write(text.as_bytes())?)
}
