//! The Connect Four board, as its template wants it.

use std::iter::repeat_n;

use fourfold::Player;
use fourfold::connect4::sized::{Column, Mark, Moves, Numbering, Plan, Position, Rules, Size};
use serde::Serialize;

use super::hint::Hint;
use crate::pages::link::Link;
use crate::pages::sitting::Sitting;

#[derive(Debug, Serialize)]
pub(in crate::pages) struct Grid {
    columns: Vec<ColumnView>,
    rows: usize,
    /// The length of a winning line, as a word.
    line: &'static str,
    /// The class that fits a board of these proportions into the page.
    shape: &'static str,
    /// For the sentences that name rows.
    has_row_numbers: bool,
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
    marks: Vec<MarkView>,
    ranks: Vec<RankView>,
    /// The rows of the cells that a plan wins with.
    aimed_at: Vec<usize>,
}

/// An empty cell that a sentence speaks of.
#[derive(Debug, PartialEq, Serialize)]
struct MarkView {
    row: usize,
    side: Player,
    colour: &'static str,
    is_threat: bool,
}

/// An empty cell that a plan marks.
#[derive(Debug, Serialize)]
struct RankView {
    row: usize,
    name: &'static str,
}

impl Grid {
    pub(super) fn with_row_numbers(self) -> Self {
        Self { has_row_numbers: true, ..self }
    }

    /// With those of `marks` that are still empty, and the discs that make any of them a threat.
    pub(super) fn marked(mut self, marks: &[Mark], sitting: &Sitting<Position>) -> Self {
        for &mark in marks {
            let discs = mark.discs(sitting.history.position());
            for disc in &discs {
                self.columns[disc.column.index()].discs[disc.row].threatens = true;
            }
            let view = MarkView {
                row: mark.row,
                side: sitting.look(mark.player),
                colour: sitting.colour(mark.player),
                is_threat: !discs.is_empty(),
            };
            let column = &mut self.columns[mark.column.index()];
            if mark.row >= column.discs.len() && !column.marks.contains(&view) {
                column.marks.push(view);
            }
        }
        self.with_row_numbers()
    }

    /// With those marks of `plan` that are still empty.
    pub(super) fn ranked(mut self, plan: &Plan) -> Self {
        for mark in plan.marks() {
            let column = &mut self.columns[mark.column.index()];
            if mark.row >= column.discs.len() {
                column.ranks.push(RankView { row: mark.row, name: plan.rank_name(mark.rank) });
            }
        }
        self.with_row_numbers()
    }

    /// With the line that `plan` makes against the longest defence.
    pub(super) fn aiming(mut self, plan: &Plan) -> Self {
        for (column, row) in plan.end().winning_cells() {
            self.columns[column.index()].aimed_at.push(row);
        }
        self
    }
}

#[derive(Debug, Serialize)]
struct Disc {
    side: Player,
    colour: &'static str,
    /// The move that dropped it, from 1; 0 if it was part of the start or of a pasted board.
    ply: usize,
    last: bool,
    winning: bool,
    /// The parts of the lines through the winning discs that start here.
    strokes: Vec<Stroke>,
    /// It is one of those that make a marked threat.
    threatens: bool,
}

/// A line from the middle of a disc to the middle of the next.
#[derive(Debug, Serialize)]
struct Stroke {
    direction: &'static str,
    /// How many of that line's come before it.
    order: usize,
}

/// Those that start at `cell`, where the `winning` cells make lines of at least `connect`.
fn strokes(winning: &[(Column, usize)], cell: (usize, usize), connect: usize) -> Vec<Stroke> {
    let run = |right: isize, up: isize| {
        let at = |step| cell.0.checked_add_signed(step * right).zip(cell.1.checked_add_signed(step * up));
        let wins =
            |step: &isize| winning.iter().any(|&(column, row)| Some((column.index(), row)) == at(*step));
        (0..winning.len() as isize).take_while(wins).count()
    };
    let stroke = |(direction, right, up): (_, isize, isize)| {
        let (ahead, order) = (run(right, up), run(-right, -up).checked_sub(1)?);
        (ahead > 1 && ahead + order >= connect).then_some(Stroke { direction, order })
    };
    let directions = [("across", 1, 0), ("upward", 0, 1), ("rising", 1, 1), ("falling", 1, -1)];
    directions.into_iter().filter_map(stroke).collect()
}

/// The board as it stands.
pub(super) fn grid(
    sitting: &Sitting<Position>,
    hint: impl Fn(Column) -> Option<Hint>,
    link: impl Fn(Column) -> Option<Link>,
) -> Grid {
    let position = sitting.history.position();
    let winning = position.winning_cells();
    let size = position.size();
    let columns = size.columns().map(|column| {
        let plies = sitting.history.moves().iter().zip(1..).filter(|&(&played, _)| played == column);
        let plies = repeat_n(0, sitting.history.start().height(column)).chain(plies.map(|(_, ply)| ply));
        let discs = plies.enumerate().filter_map(|(row, ply)| {
            let owner = position.disc(column, row)?;
            let ply = if ply > sitting.set_up { ply } else { 0 };
            Some(Disc {
                side: sitting.look(owner),
                colour: sitting.colour(owner),
                ply,
                last: ply > 0 && ply == position.ply(),
                winning: winning.contains(&(column, row)),
                strokes: strokes(&winning, (column.index(), row), position.rules().connect()),
                threatens: false,
            })
        });
        let key = char::from_digit(column.number() as u32, 10).unwrap_or(column.letter());
        ColumnView {
            number: column,
            key,
            discs: discs.collect(),
            link: link(column),
            hint: hint(column),
            marks: Vec::new(),
            ranks: Vec::new(),
            aimed_at: Vec::new(),
        }
    });
    Grid {
        columns: columns.collect(),
        rows: size.height(),
        line: position.rules().connect_in_words(),
        shape: shape(size),
        has_row_numbers: false,
    }
}

/// A game for the help page that is won with a line as long as in `rules`.
pub(in crate::pages) fn example(rules: Rules) -> Grid {
    let text = match rules.connect() {
        3 => "3445535",
        4 => "23345445655",
        5 => "253534666665544",
        _ => "135464353265462646655",
    };
    let moves = Moves::parse_with_rules(text, rules.with_size(Size::STANDARD), Numbering::FromOne)
        .expect("the moves are legal");
    grid(&Sitting::of(moves.into()), |_| None, |_| None)
}

/// The class in `connect4.css` for a board of these proportions.
pub(super) fn shape(size: Size) -> &'static str {
    let rows_per_ten_columns = 10 * size.height() / size.width();
    match rows_per_ten_columns {
        _ if size.width() >= 9 => "wide",
        ..10 => "",
        10..13 => "tall",
        13..18 => "taller",
        18.. => "tallest",
    }
}

/// `position` as a grid of `r` and `y`, in the colours that are shown.
pub(super) fn in_letters(sitting: &Sitting<Position>, position: Position) -> String {
    write(position.size(), |column, row| position.disc(column, row).map(|owner| sitting.look(owner)))
}

/// A grid of `r` for the first of the two colours, and `y` for the second.
pub(super) fn write(size: Size, colour: impl Fn(Column, usize) -> Option<Player>) -> String {
    let row = |row| {
        size.columns()
            .map(|column| colour(column, row).map_or('.', |side| ['r', 'y'][side as usize]))
            .collect()
    };
    (0..size.height()).rev().map(row).collect::<Vec<String>>().join("/")
}
