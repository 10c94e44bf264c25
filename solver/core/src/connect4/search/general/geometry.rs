//! The masks, lines and weights of one set of rules.

use super::parameters::{Parameters, Weights};
use crate::connect4::rules::{Cells, LineLength, Rules, Shape, Size};

/// Only move ordering counts lines, so the few boards with more than fit here do without their highest.
pub(super) const LINE_WORDS: usize = 3;

/// A set of the lines that are not vertical.
pub(super) type Lines = [u64; LINE_WORDS];

/// What there is to know about a cell.
#[derive(Clone, Copy)]
pub(super) struct Place<const N: usize> {
    pub cell: Cells<N>,
    pub mirrored: Cells<N>,
    pub through: Lines,
    /// The lines through the cell above.
    pub above: Lines,
    /// The lines through any cell further up its column: in the [`Geometry::top_rows`], and in the others.
    pub later: [Lines; 2],
    /// For each role, its row's and its column's weight.
    pub weight: [u16; 4],
}

pub(crate) struct Geometry<const N: usize, L = u32> {
    pub(super) size: Size,
    pub(super) shape: Shape<N, L>,
    pub(super) highest_row: Cells<N>,
    /// See [`Size::top_rows`].
    pub(super) top_rows: Cells<N>,
    pub(super) line_words: usize,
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
        let (lines, line_words) = numbered_lines(rules);
        let meeting = |cells: u128| {
            let mut set = [0; LINE_WORDS];
            lines
                .iter()
                .filter(|(line, _)| line & cells != 0)
                .for_each(|(_, bit)| set[bit / 64] |= 1 << (bit % 64));
            set
        };
        let place = |bit: usize| {
            let (column, row, cell) =
                (size.column(bit / size.stride()), bit % size.stride(), 1 << bit & size.board());
            let higher = column.map_or(0, |column| size.column_cells(column)) & (u128::MAX << bit << 1);
            Place {
                cell: Cells::of(cell),
                mirrored: Cells::of(size.mirror(cell)),
                through: meeting(cell),
                above: meeting(cell << 1),
                later: [meeting(higher & top_rows), meeting(higher & !top_rows)],
                weight: parameters
                    .each_ref()
                    .map(|role| Weights::of_place(role, size, bit / size.stride(), row)),
            }
        };
        Self {
            size,
            shape: Shape::of(rules),
            highest_row: Cells::of(size.rows(highest..=highest)),
            top_rows: Cells::of(top_rows),
            line_words,
            places: Box::new(std::array::from_fn(place)),
            weights: Box::new(parameters.each_ref().map(Weights::new)),
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, bit: usize) -> &Place<N> {
        &self.places[bit % 128]
    }

    /// Calls `visit` with the index of each word of [`Lines`] that is in use.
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

/// The cells of each line with its bit in [`Lines`], and how many words those take. Lines that cross get
/// different bytes where they can, since move ordering counts lines by bytes.
fn numbered_lines(rules: Rules) -> (Vec<(u128, usize)>, usize) {
    let size = rules.size();
    let [_, slants @ ..] = size.steps();
    let mut lines: Vec<u128> = slants.into_iter().flat_map(|step| rules.lines_along(step)).collect();
    lines.sort_by_cached_key(|line| (0..size.height()).rfind(|&row| line & size.rows(row..=row) != 0));
    lines.truncate(64 * LINE_WORDS);

    let words = lines.len().div_ceil(64);
    let mut bytes = vec![Vec::<u128>::new(); 8 * words];
    for &line in &lines {
        let crossings = |byte: &&mut Vec<u128>| {
            (byte.iter().map(|other| (other & line).count_ones()).sum::<u32>(), byte.len())
        };
        let best = bytes.iter_mut().filter(|byte| byte.len() < 8).min_by_key(crossings);
        best.expect("there is a bit for every line").push(line);
    }
    let numbered = bytes.into_iter().enumerate().flat_map(|(byte, lines)| lines.into_iter().zip(8 * byte..));
    (numbered.collect(), words)
}
