//! `tablegen export`.

use std::io::Write;

use fourfold::connect4::sized::book::Draft;
use fourfold::connect4::sized::{Notation, Numbering};
use fourfold_terminal::RowWriter;

use crate::info::BookArgs;
use crate::{strategy, verify};

const BYTES_PER_WRITE: usize = 64 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    book: BookArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    if let Some(found) = args.book.open_strategy()? {
        return strategy::export(&found, &args.book.file);
    }
    let book = args.book.open()?;
    let (mut out, mut lines) = (RowWriter::to_stdout(), Vec::new());
    for moves in Draft::new(*book.root(), book.depth()).games() {
        if !verify::should_hold(&book, &moves) {
            continue;
        }
        let text = moves.write(Notation::Moves, Numbering::FromOne)?;
        writeln!(lines, "{text} {}", verify::score(&book, &moves)?)?;
        if lines.len() >= BYTES_PER_WRITE {
            out.write(&lines)?;
            lines.clear();
        }
    }
    Ok(out.write(&lines)?)
}
