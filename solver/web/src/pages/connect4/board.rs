//! The Connect Four board, as its template wants it.

use fourfold::connect4::{Analysis, Column, Moves, Position};
use fourfold::{Outcome, Player};
use serde::Serialize;

use crate::pages::link::Link;
use crate::pages::sitting::Shown;

#[derive(Debug, Serialize)]
pub(super) struct ColumnView {
    number: Column,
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
pub(super) fn columns(
    moves: &Moves,
    set_up: usize,
    analysis: Option<&Analysis>,
    link: impl Fn(Column) -> Option<Link>,
) -> [ColumnView; 7] {
    let (position, winning) = (moves.position(), moves.position().winning_cells());
    Column::ALL.map(|column| {
        let plies = moves.columns().iter().zip(1..).filter(|&(&played, _)| played == column);
        let discs = plies.enumerate().filter_map(|(row, (_, ply))| {
            let side = position.disc(column, row)?;
            let ply = if ply > set_up { ply } else { 0 };
            let (last, winning) = (ply == position.ply(), winning.contains(&(column, row)));
            Some(Disc { side, colour: Position::SIDES[side as usize], ply, last, winning })
        });
        let hint = analysis.and_then(|analysis| hint(analysis, column));
        ColumnView { number: column, discs: discs.collect(), link: link(column), hint }
    })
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
