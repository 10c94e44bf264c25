//! `tablegen cut`: an opening table with the coach's lines, from a full Crab table.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use bytesize::ByteSize;
use fourfold::crab::{CutStep, Table};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::say;
use indicatif::{HumanCount, HumanDuration};

use crate::output::{Contents, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The full table that `tablegen crab` wrote
    table: PathBuf,
    /// Write the opening table
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How far from the start the table knows the coach's move, whatever the opponent has replied
    #[arg(long, value_name = "N", default_value_t = 14, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=40))]
    plies: u8,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let start = Instant::now();
    let full = Table::map(&args.table)?;
    let replaces_full = same_file::is_same_file(&args.table, &args.out).unwrap_or(false);
    ensure!(!replaces_full, WrongCall("--out would replace the full table; give another file".into()));
    let output = Output::claim(&args.out, Contents::CrabTable)?;
    let bytes = full.cut_for_coach(args.plies.into(), |step| {
        let so_far = format!("After {} s:", start.elapsed().as_secs());
        let count = |positions| HumanCount(positions as u64);
        match step {
            CutStep::Moves { plies, positions } => {
                say(format_args!(
                    "{so_far} picking a move in {} positions of ply {plies}.",
                    count(positions)
                ));
            }
            CutStep::Wins { plies, positions } => {
                say(format_args!(
                    "{so_far} answering the defences of {} losses in {plies} plies.",
                    count(positions)
                ));
            }
            _ => say("Finding the losses near the start."),
        }
    })?;
    output.write(|file| file.write_all(&bytes))?;
    let (size, elapsed) = (ByteSize(bytes.len() as u64), HumanDuration(start.elapsed()));
    say(format_args!("Wrote {}, which has {size}, in {elapsed}.", args.out.display()));
    Ok(())
}
