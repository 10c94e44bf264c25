//! What the evaluator is told about a position. Each input belongs to a column. None names a row or a column
//! by its number, or tells left from right, so one set of weights fits every board.
//!
//! Most inputs describe an open line, which is one with discs of one side only. It is an input of each column
//! in which it has a gap.

use std::iter;

use crate::connect4::rules::{Cells, Position, Shape};

/// The kinds of [`Gap`].
const GAPS: usize = 10;

// Where each group of inputs starts. These describe a column.
const ROOM: usize = 0;
const HEIGHT: usize = ROOM + 10;
const FROM_EDGE: usize = HEIGHT + 4;
const LINE_LENGTH: usize = FROM_EDGE + 5;
const STAGE: usize = LINE_LENGTH + 4;
const SIDES: usize = STAGE + 8;

// These describe a side's open lines, and there is a set for each side.
const THREAT: usize = 0;
const STACKED_THREAT: usize = THREAT + GAPS;
const VERTICAL: usize = STACKED_THREAT + GAPS;
const TWO_GAPS: usize = VERTICAL + 2 * 3;
const THREE_GAPS: usize = TWO_GAPS + GAPS * GAPS;
const MORE_GAPS: usize = THREE_GAPS + GAPS * 9;
const PER_SIDE: usize = MORE_GAPS + GAPS;

/// Which rows a side can count on depends on the parity of the empty cells, so each parity has its own
/// inputs.
const PER_PARITY: usize = SIDES + 2 * PER_SIDE;
pub(super) const INPUTS: usize = 2 * PER_PARITY;

/// An empty cell, as one side sees it.
#[derive(Clone, Copy, Default)]
struct Gap {
    column: u8,
    /// The empty cells under it, up to three. It is four above a threat of the other side's.
    depth: u8,
    /// See [`Size::top_rows`](crate::connect4::Size::top_rows).
    is_in_top_rows: bool,
}

impl Gap {
    fn kind(self) -> usize {
        2 * usize::from(self.depth) + usize::from(self.is_in_top_rows)
    }
}

/// Calls `add` with the column and the number of each input that `position` has.
#[inline(always)]
pub fn each_input(position: Position, mut add: impl FnMut(usize, usize)) {
    let (size, empty) = (position.size(), position.empty_cells());
    let start = empty % 2 * PER_PARITY;
    for column in size.columns() {
        let (height, index) = (position.height(column), column.index());
        for input in [
            ROOM + (size.height() - height).min(9),
            HEIGHT + height.min(3),
            FROM_EDGE + index.min(size.width() - 1 - index).min(4),
            LINE_LENGTH + position.rules().connect() - 3,
            STAGE + (empty / 8).min(7),
        ] {
            add(index, start + input);
        }
    }
    let (shape, occupied) = (Shape::<2>::of(position.rules()), Cells::of(position.occupied()));
    let discs = [position.mover(), position.opponent()];
    let threats = discs.map(|discs| shape.threats(Cells::of(discs), occupied).bits());
    for side in 0..2 {
        let gaps = gaps(position, threats[1 - side]);
        each_of_side(
            position,
            discs[side],
            threats[side],
            &gaps,
            #[inline(always)]
            |gap, input| add(gap.column.into(), start + SIDES + side * PER_SIDE + input),
        );
    }
}

/// By bit.
#[inline(always)]
fn gaps(position: Position, other_threats: u128) -> [Gap; u128::BITS as usize] {
    let (size, mut gaps) = (position.size(), [Gap::default(); u128::BITS as usize]);
    for column in size.columns() {
        let (lowest, mut depth) = (column.index() * size.stride(), 0);
        for row in position.height(column)..size.height() {
            let is_in_top_rows = (size.height() - row) % 2 == 1;
            gaps[lowest + row] = Gap { column: column.index() as u8, depth, is_in_top_rows };
            depth = if other_threats >> (lowest + row) & 1 == 1 { 4 } else { depth + u8::from(depth < 3) };
        }
    }
    gaps
}

#[inline(always)]
fn each_of_side(
    position: Position,
    discs: u128,
    threats: u128,
    gaps: &[Gap; u128::BITS as usize],
    mut add: impl FnMut(Gap, usize),
) {
    for bit in bits(threats) {
        let group = if threats << 1 >> bit & 1 == 1 { STACKED_THREAT } else { THREAT };
        add(gaps[bit], group + gaps[bit].kind());
    }
    let rules = position.rules();
    let empty = rules.size().board() & !position.occupied();
    for step in rules.size().steps() {
        let first_line = rules.lines_from(1, step);
        for start in bits(rules.line_starts(discs | empty, step) & !rules.line_starts(empty, step)) {
            let lacking = first_line << start & empty;
            let mut cells = bits(lacking).map(|bit| gaps[bit]);
            let mut next = || cells.next().unwrap_or_default();
            match lacking.count_ones() as usize {
                // A cell is one threat, however many lines it completes.
                ..=1 => {}
                count if step == 1 => {
                    let lowest = next();
                    add(lowest, VERTICAL + 2 * (count - 2).min(2) + usize::from(lowest.is_in_top_rows));
                }
                2 => {
                    let (a, b) = (next(), next());
                    add(a, TWO_GAPS + a.kind() * GAPS + b.kind());
                    add(b, TWO_GAPS + b.kind() * GAPS + a.kind());
                }
                3 => {
                    let (a, b, c) = (next(), next(), next());
                    for (gap, others) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
                        let playable = others.iter().filter(|other| other.depth == 0).count();
                        let in_top_rows = others.iter().filter(|other| other.is_in_top_rows).count();
                        add(gap, THREE_GAPS + gap.kind() * 9 + playable * 3 + in_top_rows);
                    }
                }
                _ => cells.for_each(|gap| add(gap, MORE_GAPS + gap.kind())),
            }
        }
    }
}

#[inline(always)]
fn bits(mut cells: u128) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (cells != 0).then_some(cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        lowest
    })
}
