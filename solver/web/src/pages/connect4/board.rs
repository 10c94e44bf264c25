//! The Connect Four board, as its template wants it.

use fourfold::connect4::sized::{Analysis, Column, Moves, Position, Size};
use fourfold::{Outcome, Player};
use serde::Serialize;

use crate::pages::link::Link;
use crate::pages::sitting::Shown;

#[derive(Debug, Serialize)]
pub(super) struct Grid {
    columns: Vec<ColumnView>,
    rows: usize,
    /// The class that fits a board of these proportions into the page.
    shape: &'static str,
}

#[derive(Debug, Serialize)]
struct ColumnView {
    number: Column,
    /// What to press: its digit, or else its letter.
    key: char,
    /// From the bottom.
    discs: Vec<Disc>,
    link: Option<Link>,
    hint: Option<Hint>,
}

#[derive(Debug, Serialize)]
struct Disc {
    side: Player,
    colour: &'static str,
    /// The move that dropped it, from 1; 0 if it was part of a pasted board.
    ply: usize,
    last: bool,
    winning: bool,
}

#[derive(Debug, Serialize)]
struct Hint {
    words: String,
    /// The same words cut down to two lines as wide as a column.
    short: [String; 2],
    outcome: Option<Outcome>,
    best: bool,
}

/// The board after `moves`, whose first `set_up` are in a made-up order.
pub(super) fn grid(
    moves: &Moves,
    set_up: usize,
    analysis: Option<&Analysis>,
    link: impl Fn(Column) -> Option<Link>,
) -> Grid {
    let (position, winning) = (moves.position(), moves.position().winning_cells());
    let size = moves.size();
    let columns = size.columns().map(|column| {
        let plies = moves.columns().iter().zip(1..).filter(|&(&played, _)| played == column);
        let discs = plies.enumerate().filter_map(|(row, (_, ply))| {
            let owner = position.disc(column, row)?;
            let ply = if ply > set_up { ply } else { 0 };
            let (last, winning) = (ply == position.ply(), winning.contains(&(column, row)));
            Some(Disc { side: owner, colour: Position::SIDES[owner as usize], ply, last, winning })
        });
        let hint = analysis.and_then(|analysis| hint(analysis, column));
        let key = char::from_digit(column.number() as u32, 10).unwrap_or(column.letter());
        ColumnView { number: column, key, discs: discs.collect(), link: link(column), hint }
    });
    Grid { columns: columns.collect(), rows: size.height(), shape: shape(size) }
}

fn shape(size: Size) -> &'static str {
    match 10 * size.height() / size.width() {
        _ if size.width() >= 9 => "wide",
        ..10 => "",
        10..13 => "tall",
        13..18 => "taller",
        18.. => "tallest",
    }
}

fn hint(analysis: &Analysis, column: Column) -> Option<Hint> {
    let outcome = analysis.column_bounds[column.index()]?.outcome();
    let words = analysis.column_verdict(column);
    let short = words.replace("at most ", "≤").replace(" moves", "").replace(" move", "");
    let (first, second) = short.split_once(' ').unwrap_or((&short, ""));
    Some(Hint {
        short: [first, second].map(str::to_owned),
        words,
        outcome,
        best: analysis.best().contains(&column),
    })
}
