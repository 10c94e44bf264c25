//! `tablegen info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, ensure};
use fourfold::connect4::sized::strategy::Strategy;
use fourfold::connect4::sized::{Book, BookError, Moves, RulesFields};
use fourfold::crab::Table;
use fourfold::{Outcome, Player, Status};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::{RulesFlags, has_lines_of_four};
use fourfold_terminal::print_json;
use serde::Serialize;

use crate::output::Contents;
use crate::{crab, strategy};

/// The file that a command reads.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
#[command(mut_arg("size", |size| size.help(
    "Refuse a book that is not for this board, or five-in-a-row [default: any, but 7x6 with --connect]"
)))]
#[command(mut_arg("connect", |connect| connect.help(
    "Refuse a book that is not for lines of this length [default: any, but 4 with --size]"
)))]
pub(crate) struct BookArgs {
    /// The book, the strategy or, for info and verify, a Crab table
    pub file: PathBuf,
    #[command(flatten)]
    rules: RulesFlags,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    book: BookArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info {
    format_version: u32,
    game: &'static str,
    #[serde(flatten)]
    rules: RulesFields,
    width: usize,
    height: usize,
    root: Moves,
    depth: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    selection: bool,
    bytes: usize,
    plies: Vec<PlyCounts>,
}

/// For the first player. A position and its mirror image count as two.
#[derive(Default, Serialize)]
struct PlyCounts {
    ply: usize,
    won: u64,
    drawn: u64,
    lost: u64,
    total: u64,
    finished: u64,
}

impl BookArgs {
    /// Opens the file, if it is a Crab table.
    pub(crate) fn open_crab(&self) -> anyhow::Result<Option<Table>> {
        if Contents::at(&self.file) != Some(Contents::CrabTable) {
            return Ok(None);
        }
        let advice = format!("{} is a Crab table; leave --size and --connect out", self.file.display());
        ensure!(!self.rules.is_given(), WrongCall(advice));
        Ok(Some(Table::map(&self.file)?))
    }

    /// Opens the file, if it is a strategy.
    pub(crate) fn open_strategy(&self) -> anyhow::Result<Option<Strategy>> {
        if Contents::at(&self.file) != Some(Contents::Strategy) {
            return Ok(None);
        }
        let strategy = strategy::read(&self.file)?;
        let found = strategy.root().rules();
        if let Some(wanted) = self.rules.given()? {
            ensure!(found == wanted, "strategy {} is for {found}, not {wanted}", self.file.display());
        }
        Ok(Some(strategy))
    }

    /// Opens the book, and says so if the file is of another kind.
    pub(crate) fn open(&self) -> anyhow::Result<Book> {
        let name = self.file.display();
        match Contents::at(&self.file) {
            Some(Contents::Part) => bail!(
                "{name} is a shard or a checkpoint, not a book; \
                 `tablegen merge` makes a book of all the shards"
            ),
            Some(Contents::StrategyCheckpoint) => {
                bail!("{name} is the checkpoint of a strategy; run `tablegen strategy` again to finish it")
            }
            Some(Contents::Book) | None => {}
            Some(other) => bail!("{name} is a {}, not a book", other.noun()),
        }
        let book = Book::map(&self.file)?;
        Ok(if let Some(rules) = self.rules.given()? { book.for_rules(rules)? } else { book })
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    if let Some(table) = args.book.open_crab()? {
        return crab::table::info(&table, args.json);
    }
    if let Some(found) = args.book.open_strategy()? {
        return strategy::info(&found, &args.book.file, args.json);
    }
    let book = args.book.open()?;
    let (root, depth, rules, size) = (*book.root(), book.depth(), book.rules(), book.size());
    let shallowest = if book.is_selection() { depth } else { root.columns().len() };
    let plies = (shallowest..=depth).map(|ply| count_ply(&book, ply)).collect::<Result<_, _>>()?;
    let format_version = book.format_version();
    let info = Info {
        format_version,
        game: "connect4",
        rules: rules.fields(),
        width: size.width(),
        height: size.height(),
        root,
        depth,
        selection: book.is_selection(),
        bytes: book.bytes(),
        plies,
    };

    if args.json {
        return print_json(&info);
    }
    let mut out = io::stdout().lock();
    // The book's own words name any other game.
    let game = if has_lines_of_four(rules) { format!("Connect Four {size}, ") } else { String::new() };
    writeln!(out, "{book}: {game}format version {format_version}, {} bytes", info.bytes)?;
    writeln!(out, "Outcomes are the first player's. Mirror images count separately.\n")?;
    writeln!(out, "ply         won       drawn        lost       total    finished")?;
    for PlyCounts { ply, won, drawn, lost, total, finished } in info.plies {
        writeln!(out, "{ply:3}{won:12}{drawn:12}{lost:12}{total:12}{finished:12}")?;
    }
    Ok(())
}

fn count_ply(book: &Book, ply: usize) -> Result<PlyCounts, BookError> {
    let mut counts = PlyCounts { ply, ..PlyCounts::default() };
    for (position, score) in book.entries(ply)? {
        // With filled sides, the mirror image is not a position of the same game.
        let image = position.mirrored();
        let images = if image == position || image.rules() != position.rules() { 1 } else { 2 };
        let for_first = if position.to_move() == Player::First { score } else { -score };
        match for_first.outcome() {
            Outcome::Win => counts.won += images,
            Outcome::Draw => counts.drawn += images,
            Outcome::Loss => counts.lost += images,
        }
        counts.total += images;
        counts.finished += if position.status() == Status::Playing { 0 } else { images };
    }
    Ok(counts)
}
