//! The masks, lines and weights of one set of rules.

use super::history::record_of;
use super::parameters::{Parameters, Weights};
use crate::connect4::rules::{Cells, LineLength, Rules, Shape};
use crate::connect4::search::line_set::{LineSet, NumberedLines};
use crate::connect4::search::reserve::Reserve;

/// What there is to know about a cell.
#[derive(Clone, Copy)]
pub(super) struct Place<const N: usize> {
    pub cell: Cells<N>,
    pub mirrored: Cells<N>,
    pub through: LineSet,
    /// The lines through the cell above.
    pub above: LineSet,
    /// The lines through any cell further up its column: in the [`Geometry::top_rows`], and in the others.
    pub later: [LineSet; 2],
    /// For each role, its row's and its column's weight.
    pub weight: [u16; 4],
    pub column: u8,
    /// Where the history has it.
    pub record: u8,
}

pub(crate) struct Geometry<const N: usize, L = u32> {
    pub(super) rules: Rules,
    pub(super) shape: Shape<N, L>,
    pub(super) highest_row: Cells<N>,
    /// See [`Size::top_rows`](crate::connect4::Size::top_rows).
    pub(super) top_rows: Cells<N>,
    pub(super) line_words: usize,
    pub(super) reserve: Option<Reserve<N, L>>,
    /// By bit.
    pub(super) places: Box<[Place<N>; 128]>,
    /// One for each role.
    pub(super) weights: Box<[Weights; 4]>,
}

impl<const N: usize, L: LineLength> Geometry<N, L> {
    pub(crate) fn new(rules: Rules, parameters: &Parameters) -> Self {
        let size = rules.size();
        let highest = size.height() - 1;
        let top_rows = size.top_rows();
        let lines = NumberedLines::of(rules);
        let place = |bit: usize| {
            let (column, row, cell) =
                (size.column(bit / size.stride()), bit % size.stride(), 1 << bit & size.board());
            let higher = column.map_or(0, |column| size.column_cells(column)) & (u128::MAX << bit << 1);
            Place {
                cell: Cells::of(cell),
                mirrored: Cells::of(size.mirror(cell)),
                through: lines.meeting(cell),
                above: lines.meeting(cell << 1),
                later: [lines.meeting(higher & top_rows), lines.meeting(higher & !top_rows)],
                weight: parameters
                    .each_ref()
                    .map(|role| Weights::of_place(role, size, bit / size.stride(), row)),
                column: (bit / size.stride()) as u8,
                record: record_of(bit / size.stride(), row),
            }
        };
        Self {
            rules,
            shape: Shape::of(rules),
            highest_row: Cells::of(size.rows(highest..=highest)),
            top_rows: Cells::of(top_rows),
            line_words: lines.words(),
            reserve: Reserve::new(rules, &lines),
            places: Box::new(std::array::from_fn(place)),
            weights: Box::new(parameters.each_ref().map(Weights::new)),
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, bit: usize) -> &Place<N> {
        &self.places[bit % 128]
    }

    /// Calls `visit` with the index of each word of a [`LineSet`] that is in use.
    #[inline(always)]
    pub(super) fn each_line_word(&self, mut visit: impl FnMut(usize)) {
        visit(0);
        if self.line_words > 1 {
            visit(1);
        }
        if N > 1 && self.line_words > 2 {
            visit(2);
        }
    }
}
