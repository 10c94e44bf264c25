//! Sets of the lines that are not vertical, a bit for each.

use std::array;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Not};

use crate::connect4::rules::Rules;

/// The few boards with more lines than fit here do without their highest.
pub(super) const LINE_WORDS: usize = 3;
pub(super) const MOST_LINES: usize = 64 * LINE_WORDS;

#[derive(Clone, Copy)]
pub(super) struct LineSet<const WORDS: usize = LINE_WORDS>(pub [u64; WORDS]);

impl<const WORDS: usize> LineSet<WORDS> {
    pub(super) const NONE: Self = Self([0; WORDS]);

    /// For a board that has no lines in the other words.
    #[inline(always)]
    pub(super) fn first_words<const FEWER: usize>(self) -> LineSet<FEWER> {
        let mut words = [0; FEWER];
        words.copy_from_slice(&self.0[..FEWER]);
        LineSet(words)
    }

    /// The lowest number in it.
    #[inline(always)]
    pub(super) fn first(self) -> Option<usize> {
        let mut first = 0;
        for word in (0..WORDS).rev() {
            first = select_unpredictable(
                self.0[word] == 0,
                first,
                64 * word + self.0[word].trailing_zeros() as usize,
            );
        }
        (!self.is_empty()).then_some(first)
    }

    /// It, or `other` if it is empty.
    #[inline(always)]
    pub(super) fn or_else(self, other: Self) -> Self {
        self.zip(other, |own, other| select_unpredictable(self.is_empty(), other, own))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let mut any = 0;
        for word in 0..WORDS {
            any |= self.0[word];
        }
        any == 0
    }

    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const WORDS: usize> BitAnd for LineSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for LineSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl<const WORDS: usize> Not for LineSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |word, _| !word)
    }
}

/// The cells of each line of a board, by its number in a [`LineSet`].
pub(super) struct NumberedLines {
    /// None for a number that is not in use.
    cells: Vec<u128>,
    is_complete: bool,
}

impl NumberedLines {
    /// Lines that cross get different bytes where they can, since move ordering counts lines by bytes.
    pub(super) fn of(rules: Rules) -> Self {
        let size = rules.size();
        let [_, slants @ ..] = size.steps();
        let mut lines: Vec<u128> = slants.into_iter().flat_map(|step| rules.lines_along(step)).collect();
        let is_complete = lines.len() <= MOST_LINES;
        lines.sort_by_cached_key(|line| (0..size.height()).rfind(|&row| line & size.rows(row..=row) != 0));
        lines.truncate(MOST_LINES);

        let mut bytes = vec![Vec::<u128>::new(); 8 * lines.len().div_ceil(64)];
        for &line in &lines {
            let crossings = |byte: &&mut Vec<u128>| {
                (byte.iter().map(|other| (other & line).count_ones()).sum::<u32>(), byte.len())
            };
            let best = bytes.iter_mut().filter(|byte| byte.len() < 8).min_by_key(crossings);
            best.expect("there is a bit for every line").push(line);
        }
        let padded = |byte: &Vec<u128>| array::from_fn::<_, 8, _>(|bit| byte.get(bit).copied().unwrap_or(0));
        Self { cells: bytes.iter().flat_map(padded).collect(), is_complete }
    }

    /// All the lines of a board, in an order of the caller's.
    pub(super) fn in_order(cells: impl Iterator<Item = u128>) -> Self {
        Self { cells: cells.collect(), is_complete: true }
    }

    /// Whether every line of the board has a number.
    pub(super) fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How many words of a set are in use.
    pub(super) fn words(&self) -> usize {
        self.cells.len().div_ceil(64)
    }

    pub(super) fn cells(&self, number: usize) -> u128 {
        self.cells.get(number).copied().unwrap_or(0)
    }

    /// The lines through any of `cells`.
    pub(super) fn meeting(&self, cells: u128) -> LineSet {
        let mut set = LineSet::NONE;
        for (number, line) in self.cells.iter().enumerate() {
            set.0[number / 64] |= u64::from(line & cells != 0) << (number % 64);
        }
        set
    }
}
