//! Sets of cells as 64-bit words.
//!
//! The board lies in the middle of an 8×8 square, so a wall of unused bits stops every slide and every line,
//! and the board's symmetries are those of the word.
//!
//! ```text
//!  .  .  .  .  .  .  .  .
//!  .  9 10 11 12 13 14  .
//!  . 17 18 19 20 21 22  .
//!  . 25 26 27 28 29 30  .
//!  . 33 34 35 36 37 38  .
//!  . 41 42 43 44 45 46  .
//!  . 49 50 51 52 53 54  .
//!  .  .  .  .  .  .  .  .
//! ```

use std::iter;

use super::{CRABS, Direction, SIZE};

pub(super) type Bits = u64;

pub(super) const BOARD: Bits = 0x007e_7e7e_7e7e_7e00;
pub(super) const MAX_MOVES: usize = 4 * CRABS;
const COLUMN: Bits = 0x0101_0101_0101_0101;

/// For rows and for columns: the step between the cells of a line, and the cells where a four can begin.
const LINES: [(u32, Bits); 2] = [(1, 0x000e_0e0e_0e0e_0e00), (8, 0x0000_0000_7e7e_7e00)];

/// Spells `$body` out for each direction, so that each is compiled with its own shifts.
macro_rules! each_direction {
    (|$direction:ident| $body:expr) => {
        each_direction!($direction, $body, Up, Down, Left, Right)
    };
    ($direction:ident, $body:expr, $($name:ident),*) => {{$({
        let $direction = $crate::crab::Direction::$name;
        $body;
    })*}};
}
#[cfg(any(unix, windows))]
pub(super) use each_direction;

/// Each cell of a set on its own, in reading order.
#[inline]
pub(super) fn each(mut cells: Bits) -> impl Iterator<Item = Bits> {
    iter::from_fn(move || {
        let first = lowest(cells);
        cells ^= first;
        (first != 0).then_some(first)
    })
}

#[inline]
pub(super) const fn lowest(cells: Bits) -> Bits {
    cells & cells.wrapping_neg()
}

#[inline]
pub(super) const fn shift(cells: Bits, direction: Direction) -> Bits {
    match direction {
        Direction::Up => cells >> 8,
        Direction::Down => cells << 8,
        Direction::Left => cells >> 1,
        Direction::Right => cells << 1,
    }
}

/// Where a crab at `from` stops: `from` itself if it cannot move.
#[inline]
pub(super) const fn slide(from: Bits, direction: Direction, empty: Bits) -> Bits {
    let blocked = !empty;
    match direction {
        Direction::Up => {
            let column = COLUMN << (from.trailing_zeros() % 8);
            0x100 << ((blocked & column & (from - 1)) | 1).ilog2()
        }
        Direction::Down => lowest(blocked & COLUMN.wrapping_mul(from << 8)) >> 8,
        Direction::Left => 2 << ((blocked & (from - 1)) | 1).ilog2(),
        Direction::Right => lowest(blocked & (from << 1).wrapping_neg()) >> 1,
    }
}

/// The crabs that can move in `direction`.
#[inline]
pub(super) const fn movers(crabs: Bits, direction: Direction, empty: Bits) -> Bits {
    crabs & shift(empty, direction.opposite())
}

/// How many moves `crabs` have: one for each border between a crab and an empty cell.
#[inline]
pub(super) const fn count_moves(crabs: Bits, empty: Bits) -> u32 {
    let sideways = (crabs & (empty >> 1)) | (empty & (crabs >> 1));
    let upright = (crabs & (empty >> 8)) | (empty & (crabs >> 8));
    sideways.count_ones() + upright.count_ones()
}

/// Whether `test` holds for the crabs as they stand after one of their moves.
#[inline]
pub(super) fn any_move(crabs: Bits, empty: Bits, mut test: impl FnMut(Bits) -> bool) -> bool {
    // Spelled out so that each direction is compiled with its own shifts.
    macro_rules! towards {
        ($direction:expr) => {
            each(movers(crabs, $direction, empty))
                .any(|from| test(crabs ^ from ^ slide(from, $direction, empty)))
        };
    }
    towards!(Direction::Right)
        || towards!(Direction::Down)
        || towards!(Direction::Left)
        || towards!(Direction::Up)
}

/// The crabs as they stand after each of their moves, and how many moves there are.
#[inline]
pub(super) fn list_moves(crabs: Bits, empty: Bits) -> ([Bits; MAX_MOVES], usize) {
    let (mut list, mut count) = ([0; MAX_MOVES], 0);
    any_move(crabs, empty, |moved| {
        list[count] = moved;
        count += 1;
        false
    });
    (list, count)
}

/// The empty cells from which one of `crabs` can have slid in `direction` to where it stands.
#[inline]
pub(super) const fn origins(crabs: Bits, direction: Direction, empty: Bits) -> Bits {
    let back = direction.opposite();
    let mut behind = shift(crabs & !shift(empty, back), back) & empty;
    let mut cells = 1;
    while cells < SIZE - 1 {
        behind |= shift(behind, back) & empty;
        cells += 1;
    }
    behind
}

/// Calls `visit` with the two ends of each slide that can have brought one of `crabs` to where it stands.
#[inline(always)]
#[allow(clippy::inline_always, reason = "solving backwards compiles it for each instruction set")]
pub(super) fn each_slide_back(crabs: Bits, empty: Bits, mut visit: impl FnMut(Bits, Bits)) {
    each_direction!(|direction| for from in each(origins(crabs, direction, empty)) {
        visit(from, shift(slide(from, direction, empty), direction));
    });
}

/// The first cell of each row of four, and of each column of four.
#[inline]
pub(super) fn fours(crabs: Bits) -> [Bits; 2] {
    LINES.map(|(step, _)| {
        let pairs = crabs & (crabs >> step);
        pairs & (pairs >> (2 * step))
    })
}

#[inline]
pub(super) fn has_four(crabs: Bits) -> bool {
    let [rows, columns] = fours(crabs);
    rows | columns != 0
}

/// The cells of the lines that begin at `starts`.
#[inline]
pub(super) const fn spread(starts: Bits, step: u32) -> Bits {
    let pairs = starts | (starts << step);
    pairs | (pairs << (2 * step))
}

/// The crabs that are part of a line of four.
pub(super) fn in_four(crabs: Bits) -> Bits {
    let [rows, columns] = fours(crabs);
    spread(rows, 1) | spread(columns, 8)
}

/// The first cells of the lines that hold at least two of `crabs`, and of those that hold at least three.
#[inline]
const fn filled(crabs: Bits, (step, starts): (u32, Bits)) -> (Bits, Bits) {
    let (both, either) = (crabs & (crabs >> step), crabs | (crabs >> step));
    let (far_both, far_either) = (both >> (2 * step), either >> (2 * step));
    let two = both | far_both | (either & far_either);
    let three = (both & far_either) | (either & far_both);
    (two & starts, three & starts)
}

/// The cells missing from lines that hold three of `crabs`, whether empty or not.
#[inline]
pub(super) const fn gaps_in_threes(crabs: Bits) -> Bits {
    (spread(filled(crabs, LINES[0]).1, 1) | spread(filled(crabs, LINES[1]).1, 8)) & !crabs
}

/// The cells missing from lines that hold two or more of `crabs`, whether empty or not.
#[inline]
pub(super) const fn gaps_in_twos(crabs: Bits) -> Bits {
    (spread(filled(crabs, LINES[0]).0, 1) | spread(filled(crabs, LINES[1]).0, 8)) & !crabs
}

/// Whether one slide onto a cell of `targets`, which are empty, passes `test`.
#[inline]
pub(super) fn any_move_to(
    targets: Bits,
    crabs: Bits,
    empty: Bits,
    mut test: impl FnMut(Bits) -> bool,
) -> bool {
    macro_rules! towards {
        ($direction:expr) => {{
            let back = $direction.opposite();
            each(targets & !shift(empty, back)).any(|to| {
                let from = shift(slide(to, back, empty), back) & crabs;
                from != 0 && test(crabs ^ from ^ to)
            })
        }};
    }
    towards!(Direction::Right)
        || towards!(Direction::Down)
        || towards!(Direction::Left)
        || towards!(Direction::Up)
}

/// Whether one slide makes four.
#[inline]
pub(super) fn wins_at_once(crabs: Bits, others: Bits) -> bool {
    let targets = gaps_in_threes(crabs) & !others;
    targets != 0 && any_move_to(targets, crabs, BOARD ^ crabs ^ others, has_four)
}

/// A rough measure of how near `crabs` are to a line, counting only lines that `others` are not in.
pub(super) fn promise(crabs: Bits, others: Bits) -> i32 {
    let along = |line @ (step, _): (u32, Bits)| {
        let pairs = others | (others >> step);
        let open = !(pairs | (pairs >> (2 * step)));
        let (two, three) = filled(crabs, line);
        (two & open).count_ones() + 3 * (three & open).count_ones()
    };
    (along(LINES[0]) + along(LINES[1])) as i32
}

/// Exchanges each bit of `mask` with the bit `distance` above it.
const fn exchange(cells: Bits, mask: Bits, distance: u32) -> Bits {
    let differing = (cells ^ (cells >> distance)) & mask;
    cells ^ differing ^ (differing << distance)
}

const fn transpose(cells: Bits) -> Bits {
    let cells = exchange(cells, 0x0000_0000_f0f0_f0f0, 28);
    let cells = exchange(cells, 0x0000_cccc_0000_cccc, 14);
    exchange(cells, 0x00aa_00aa_00aa_00aa, 7)
}

const fn mirror(cells: Bits) -> Bits {
    let cells = exchange(cells, 0x0f0f_0f0f_0f0f_0f0f, 4);
    let cells = exchange(cells, 0x3333_3333_3333_3333, 2);
    exchange(cells, 0x5555_5555_5555_5555, 1)
}

/// A set of cells under one of the eight symmetries, 0 being none.
#[inline]
pub(super) const fn image(cells: Bits, symmetry: usize) -> Bits {
    let cells = if symmetry & 4 == 0 { cells } else { transpose(cells) };
    let cells = if symmetry & 2 == 0 { cells } else { mirror(cells) };
    if symmetry & 1 == 0 { cells } else { cells.swap_bytes() }
}
