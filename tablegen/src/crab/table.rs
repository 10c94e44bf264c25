//! `tablegen info` and `tablegen verify` of a Crab table.

use std::io::{self, Write};

use fourfold::crab::Table;
use fourfold_terminal::print_json;
use indicatif::{HumanCount, ProgressBar, ProgressFinish};
use serde::Serialize;

use super::findings::{Findings, extent};

/// Without `--sample`.
const DEFAULT_SAMPLE: usize = 1000;

#[derive(Serialize)]
struct Info<'a> {
    format_version: u32,
    game: &'static str,
    bytes: u64,
    losses: u64,
    shallowest: usize,
    reach: Option<usize>,
    followed_plies: Option<usize>,
    line_positions: u64,
    #[serde(flatten)]
    findings: Findings<'a>,
}

pub(crate) fn info(table: &Table, json: bool) -> anyhow::Result<()> {
    let census = table.census();
    let info @ Info { format_version, bytes, losses, shallowest, reach, .. } = &Info {
        format_version: table.format_version(),
        game: "crab",
        bytes: table.bytes(),
        losses: table.losses(),
        shallowest: table.shallowest(),
        reach: table.reach(),
        followed_plies: table.followed_plies(),
        line_positions: table.line_positions(),
        findings: Findings::of(census),
    };
    if json {
        return print_json(info);
    }
    let mut out = io::stdout().lock();
    let (name, crabs) = (table.name(), census.crabs());
    writeln!(
        out,
        "{name}: Connect Crab, {crabs} crabs a side, format version {format_version}, {bytes} bytes"
    )?;
    let place = reach.map(|reach| format!(" within {reach} plies of the start")).unwrap_or_default();
    writeln!(
        out,
        "It holds the {} positions{place} that take {shallowest} plies or more to lose, images counted once.",
        HumanCount(*losses)
    )?;
    if let Some(plies) = table.followed_plies() {
        let positions = HumanCount(table.line_positions());
        writeln!(
            out,
            "The coach's lines have {positions} positions. They finish every win, and follow a draw for {plies} plies."
        )?;
    }
    Ok(writeln!(out, "{}\n\n{census}", extent(census))?)
}

pub(crate) fn verify(table: &Table, sample: Option<usize>) -> anyhow::Result<()> {
    let (sample, mut out) = (sample.unwrap_or(DEFAULT_SAMPLE), io::stdout().lock());
    table.verify_checksums()?;
    writeln!(out, "Checksums: ok")?;
    let bar = ProgressBar::new(sample as u64).with_finish(ProgressFinish::AndClear);
    table.verify(sample, |share| bar.set_position((share * sample as f64) as u64))?;
    drop(bar);
    writeln!(
        out,
        "Entries: ok, all {} can be read and are those that the header counts",
        HumanCount(table.losses())
    )?;
    let losses = HumanCount(table.losses().min(sample.div_ceil(10) as u64));
    if table.followed_plies().is_some() {
        let lines = HumanCount(table.line_positions().min(sample as u64));
        writeln!(out, "Lines: ok, the coach has an answer to every reply in {lines} of their positions")?;
    }
    Ok(writeln!(
        out,
        "Sample: ok, {} random positions follow from their children, \
         and {losses} losses agree with a fresh search",
        HumanCount(sample as u64)
    )?)
}
