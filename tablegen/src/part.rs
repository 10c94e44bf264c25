//! Checkpoints and parts as files, and their jobs as flags.

use std::fs;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use fourfold::connect4::sized::book::{Job, Part, PartError, Shard};
use fourfold_terminal::flags::rules_flags;

use crate::output::Contents;

pub(crate) fn read(path: &Path) -> anyhow::Result<Part> {
    let name = path.display();
    path.metadata().with_context(|| format!("cannot read {name}"))?;
    ensure!(Contents::at(path) == Some(Contents::Part), "{name} {}", PartError::NotAPart);
    let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    Part::from_bytes(&bytes).map_err(|flaw| anyhow!("{name} {flaw}"))
}

/// The flags that ask for `job`.
pub(crate) fn flags(Job { root, depth, shard }: Job) -> String {
    let from = (!root.columns().is_empty()).then(|| format!("--from {root}"));
    let shard = (shard != Shard::WHOLE).then(|| format!("--shard {shard}"));
    let flags = [Some(format!("--plies {depth}")), from, shard];
    rules_flags(root.rules()).chain(flags.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn parse_shard(text: &str) -> Result<Shard, String> {
    let shard = text
        .split_once('/')
        .and_then(|(number, count)| Shard::new(number.parse().ok()?, count.parse().ok()?));
    shard.ok_or_else(|| {
        format!("write I/N, such as 2/8, with I from 1 to N and N at most {}", Shard::MAX_COUNT)
    })
}
