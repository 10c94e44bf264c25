//! The reserve rule: the defender keeps some columns for last, and so holds out long enough.
//! docs/internals/search.md has the proof.
//!
//! It looks for such a defence one open line of the attacker's at a time, and tries each way to stop that
//! line.

use std::array;

use super::line_set::{LineSet, MOST_LINES, NumberedLines};
use crate::connect4::rules::{Cells, LineLength, Rules, Shape};
use crate::sys::Cpu;

/// A defence that takes more claims to find is too rare to be worth the search.
const MOST_TRIES: u32 = 12;
/// The fewest cells in a block of the rows that are not [top rows](crate::connect4::Size::top_rows).
const LEAST_ODD_BLOCK: usize = 3;

/// What the rule needs to know of one set of rules.
pub(crate) struct Reserve<const N: usize, L> {
    shape: Shape<N, L>,
    top_rows: Cells<N>,
    highest_row: Cells<N>,
    all_lines: LineSet,
    /// By bit.
    cells: Box<[Cell<N>; 128]>,
    /// By number.
    lines: Box<[Line<N>; MOST_LINES.next_power_of_two()]>,
}

/// A cell, and what follows from claiming it. A claim extends to every second cell above it.
struct Cell<const N: usize> {
    itself: Cells<N>,
    /// The cells of its column from the one under it up.
    block: Cells<N>,
    /// The same if their number is odd, and otherwise none.
    odd_block: Cells<N>,
    claimed: Cells<N>,
    /// It, and the cells whose claims would extend to it.
    implying: Cells<N>,
    /// The cells of its column in rows of the other parity.
    other_rows: Cells<N>,
    /// The lines through it, through any of the claimed cells, and through any cell above it.
    through: LineSet,
    through_claimed: LineSet,
    above: LineSet,
}

struct Line<const N: usize> {
    cells: Cells<N>,
    /// All that lie under those.
    under: Cells<N>,
}

/// A position in which the attacker is to move, and cannot win at once. Its lines fit `WORDS` words.
pub(super) struct Attack<const N: usize, const WORDS: usize> {
    pub discs: Cells<N>,
    pub occupied: Cells<N>,
    pub is_empty_even: bool,
    /// The lines on which the attacker has a disc, and those on which it has two or more.
    pub started: LineSet<WORDS>,
    pub advanced: LineSet<WORDS>,
    /// The defender's threats, and the lines on which it has a disc.
    pub threats: Cells<N>,
    pub blocked: LineSet<WORDS>,
}

/// A defence, as far as it has been chosen.
#[derive(Clone, Copy)]
struct Defence<const N: usize, const WORDS: usize> {
    /// The attacker's lines that it does not stop yet.
    open: LineSet<WORDS>,
    /// The cells that it may still claim, and the playable ones that it may still pair with each other.
    claimable: Cells<N>,
    singles: Cells<N>,
    /// The cells of all its blocks, and of those that have an odd number of cells.
    blocks: Cells<N>,
    odd_blocks: Cells<N>,
}

impl<const N: usize, L: LineLength> Reserve<N, L> {
    /// `None` if the board has lines that are not among the numbered ones.
    pub(super) fn new(rules: Rules, numbered: &NumberedLines) -> Option<Self> {
        let (size, top_rows) = (rules.size(), rules.size().top_rows());
        let column_of =
            |bit: usize| size.column(bit / size.stride()).map_or(0, |column| size.column_cells(column));
        let cell = |bit: usize| {
            let (column, cell) = (column_of(bit), 1 << bit & size.board());
            let (upwards, rows) =
                (column & u128::MAX << bit, if cell & top_rows == 0 { !top_rows } else { top_rows });
            let block = (upwards | cell >> 1) & column;
            Cell {
                itself: Cells::of(cell),
                block: Cells::of(block),
                odd_block: Cells::of(if cell & top_rows == 0 { block } else { 0 }),
                claimed: Cells::of(upwards & rows),
                implying: Cells::of((column & !upwards | cell) & rows),
                other_rows: Cells::of(column & !rows),
                through: numbered.meeting(cell),
                through_claimed: numbered.meeting(upwards & rows),
                above: numbered.meeting(upwards & !cell),
            }
        };
        let line = |number: usize| {
            let cells = numbered.cells(number);
            let under = size
                .places(cells)
                .map(|(column, row)| size.column_cells(column) & (size.cell(column, row) - 1));
            Line { cells: Cells::of(cells), under: Cells::of(under.sum()) }
        };
        numbered.is_complete().then(|| Self {
            shape: Shape::of(rules),
            top_rows: Cells::of(top_rows),
            highest_row: Cells::of(size.rows(size.height() - 1..=size.height() - 1)),
            all_lines: numbered.meeting(size.board()),
            cells: Box::new(array::from_fn(cell)),
            lines: Box::new(array::from_fn(line)),
        })
    }

    /// Whether the attacker is sure to score less than `target`, which is above 0.
    #[inline(always)]
    pub(super) fn holds_off<const WORDS: usize>(
        &self,
        cpu: impl Cpu,
        attack: &Attack<N, WORDS>,
        target: i32,
    ) -> bool {
        debug_assert!(target > 0);
        let (shape, none) = (&self.shape, Cells::of(0));
        // From such a cell the attacker threatens a vertical line, so it has to be the lower of a pair.
        let playable = shape.playable(attack.occupied);
        let forcing = playable & shape.two_short_of_vertical(attack.discs);
        let forcible = (shape.columns_of(forcing & self.top_rows) & self.top_rows)
            | (shape.columns_of(forcing & !self.top_rows) & !self.top_rows);
        let defence = Defence {
            open: self.all_lines.first_words() & !attack.blocked,
            claimable: shape.out_of_reach(attack.occupied) & !forcible,
            singles: playable & !forcing,
            blocks: none,
            odd_blocks: none,
        };
        let mut planner =
            Planner { reserve: self, attack, most_empty: 2 * target as usize - 1, tries: MOST_TRIES };
        planner.complete(cpu, defence)
    }

    #[inline(always)]
    fn cell(&self, bit: usize) -> &Cell<N> {
        &self.cells[bit % 128]
    }
}

/// The search for a defence to one attack.
struct Planner<'a, const N: usize, const WORDS: usize, L> {
    reserve: &'a Reserve<N, L>,
    attack: &'a Attack<N, WORDS>,
    /// If the defender runs out of moves with no more cells empty than this, the attacker is too late.
    most_empty: usize,
    tries: u32,
}

impl<'a, const N: usize, const WORDS: usize, L: LineLength> Planner<'a, N, WORDS, L> {
    /// Whether `defence` can be extended to stop all the open lines.
    #[inline(always)]
    fn complete(&mut self, cpu: impl Cpu, mut defence: Defence<N, WORDS>) -> bool {
        let line = loop {
            let Some(line) = self.most_pressing(defence.open) else { return true };
            let singles = line.cells & defence.singles;
            if singles.without_first().is_empty() {
                break line;
            }
            defence
                .pair(self.reserve.cell(singles.first()), self.reserve.cell(singles.without_first().first()));
        };
        // A claim stops the line if it lies on it, or is a threat under it.
        let mut candidates = (line.cells | (line.under & self.attack.threats)) & defence.claimable;
        while !candidates.is_empty() && self.tries > 0 {
            self.tries -= 1;
            let cell = self.reserve.cell(candidates.first());
            let extended = self.with_claim(defence, cell);
            if self.most_left_empty(&extended) <= self.most_empty
                && cpu.run(
                    #[inline(always)]
                    || self.complete(cpu, extended),
                )
            {
                return true;
            }
            defence.claimable = defence.claimable & !cell.implying;
            candidates = candidates & defence.claimable;
        }
        false
    }

    /// The more discs a line has, the fewer ways there are to stop it, so the sooner it ends a vain search.
    #[inline(always)]
    fn most_pressing(&self, open: LineSet<WORDS>) -> Option<&'a Line<N>> {
        let number =
            (open & self.attack.advanced).or_else(open & self.attack.started).or_else(open).first()?;
        Some(&self.reserve.lines[number % self.reserve.lines.len()])
    }

    #[inline(always)]
    fn with_claim(&self, defence: Defence<N, WORDS>, cell: &Cell<N>) -> Defence<N, WORDS> {
        let mut open = defence.open & !cell.through_claimed.first_words();
        let threats = cell.claimed & self.attack.threats;
        if !threats.is_empty() {
            open = open & !self.reserve.cell(threats.first()).above.first_words();
        }
        Defence {
            open,
            claimable: defence.claimable & !cell.other_rows,
            singles: defence.singles & !cell.other_rows,
            blocks: defence.blocks | cell.block,
            odd_blocks: defence.odd_blocks | cell.odd_block,
        }
    }

    /// The most cells that can be empty when the defender has no move left but under a claim.
    #[inline(always)]
    fn most_left_empty(&self, defence: &Defence<N, WORDS>) -> usize {
        let all = defence.blocks.count();
        // Unless the defender would be the one to move with all its blocks left, an odd one must be gone.
        let gone = match (defence.odd_blocks & self.reserve.highest_row).count() {
            0 => all,
            1 => defence.odd_blocks.count(),
            _ => LEAST_ODD_BLOCK,
        };
        if (all % 2 == 1) == self.attack.is_empty_even { all } else { all - gone }
    }
}

impl<const N: usize, const WORDS: usize> Defence<N, WORDS> {
    /// If the attacker takes one of these playable cells, the defender takes the other.
    #[inline(always)]
    fn pair(&mut self, a: &Cell<N>, b: &Cell<N>) {
        self.open = self.open & !(a.through.first_words() & b.through.first_words());
        self.singles = self.singles & !(a.itself | b.itself);
        self.claimable = self.claimable & !(a.other_rows | b.other_rows);
    }
}
