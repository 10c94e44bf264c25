//! The pages that hold a table's entries: a full table's in about eleven bits each. See
//! docs/internals/crab-tables.md.

use std::iter;

/// A look-up reads through one page.
pub(super) const PAGE: usize = 512;
/// A page begins with the number of its entries.
const COUNT_BITS: usize = 16;
/// The order of the code for values.
const VALUE_ORDER: u32 = 1;
/// No code is longer than two reads of this many bits.
const READ_BITS: u32 = 56;

/// A position, and a small number that says how it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::crab) struct Entry {
    pub key: u64,
    pub value: usize,
}

/// How the entries of one list are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Coding {
    /// The order of the code for the gaps between keys.
    pub gap_order: u32,
}

impl Coding {
    pub(super) const MAX_GAP_ORDER: u32 = 32;

    /// The entries of a `page` whose first has this key. Damage gives wrong ones, never a panic.
    pub(super) fn decode(self, first_key: u64, page: &[u8]) -> impl Iterator<Item = Entry> + use<> {
        let mut bytes = [0; PAGE + size_of::<u64>()];
        bytes[..PAGE].copy_from_slice(page);
        let count = u16::from_le_bytes([bytes[0], bytes[1]]);
        let (mut at, mut next_key) = (COUNT_BITS, first_key);
        let mut number = move |order: u32| {
            let bits = |at: usize| Some(u64::from_le_bytes(*bytes.get(at / 8..)?.first_chunk()?) >> (at % 8));
            let zeros = bits(at)?.trailing_zeros();
            let digits = Some(zeros + order).filter(|&digits| digits < READ_BITS)?;
            let value = bits(at + zeros as usize + 1)? & ((1 << digits) - 1);
            at += (zeros + 1 + digits) as usize;
            Some(value + (1 << digits) - (1 << order))
        };
        let next = move || {
            let key = next_key.checked_add(number(self.gap_order)?)?;
            next_key = key.checked_add(1)?;
            Some(Entry { key, value: u16::try_from(number(VALUE_ORDER)?).ok()?.into() })
        };
        iter::from_fn(next).take(count.into())
    }
}

/// Pages being written, from entries in rising order of their keys.
#[derive(Clone)]
pub(in crate::crab) struct Pages {
    pub(super) coding: Coding,
    /// The key of each page's first entry.
    pub(super) first_keys: Vec<u64>,
    pub(super) bytes: Vec<u8>,
    pub(super) entries: u64,
    /// The bits that are used of the last page.
    used: usize,
    next_key: u64,
}

/// A number in the exponential Golomb code of `order`: so many zeros, a one, and so many digits with their
/// value.
fn code(number: u64, order: u32) -> (usize, usize, u64) {
    let shifted = number + (1 << order);
    let digits = shifted.ilog2();
    ((digits - order) as usize, digits as usize, shifted - (1 << digits))
}

impl Pages {
    /// For entries whose keys are about `mean_gap` apart.
    pub(in crate::crab) fn new(mean_gap: u64) -> Self {
        // Entries come in clusters, so most gaps are well under the mean.
        let coding = Coding { gap_order: (mean_gap / 4).max(1).ilog2().min(Coding::MAX_GAP_ORDER) };
        Self { coding, first_keys: Vec::new(), bytes: Vec::new(), entries: 0, used: 8 * PAGE, next_key: 0 }
    }

    /// For entries whose gaps are far from even, as near the start: each likely code is tried.
    pub(super) fn smallest(entries: &[Entry]) -> Self {
        let coded = |order: u32| {
            let mut pages = Self::new(1 << order);
            pages.extend(entries.iter().copied());
            pages
        };
        (0..24).map(coded).min_by_key(|pages| pages.bytes.len()).expect("some codes were tried")
    }

    pub(in crate::crab) fn extend(&mut self, entries: impl Iterator<Item = Entry>) {
        for Entry { key, value } in entries {
            let coded_value = code(value as u64, VALUE_ORDER);
            let mut gap = code(key - self.next_key, self.coding.gap_order);
            if self.used + gap.0 + gap.1 + coded_value.0 + coded_value.1 + 2 > 8 * PAGE {
                self.first_keys.push(key);
                self.bytes.extend([0; PAGE]);
                (self.used, gap) = (COUNT_BITS, code(0, self.coding.gap_order));
            }
            let start = self.bytes.len() - PAGE;
            let page = &mut self.bytes[start..];
            for (zeros, digits, value) in [gap, coded_value] {
                let at = self.used + zeros;
                let bits = ((2 * value + 1) << (at % 8)).to_le_bytes();
                page[at / 8..].iter_mut().zip(bits).for_each(|(byte, bits)| *byte |= bits);
                self.used = at + 1 + digits;
            }
            let count = u16::from_le_bytes([page[0], page[1]]) + 1;
            page[..2].copy_from_slice(&count.to_le_bytes());
            (self.next_key, self.entries) = (key + 1, self.entries + 1);
        }
    }

    #[cfg(any(unix, windows))]
    pub(in crate::crab) fn shrink_to_fit(&mut self) {
        self.bytes.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn any_entries_are_read_back() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (mean_gap, most_bits) in [(1, 1), (1, 38), (90, 8), (1 << 20, 30), (u64::MAX, 38)] {
            let mut key = 0;
            let entry = |_| {
                let bits = random.random_range(0..=most_bits);
                key += random.random_range(1..=1u64 << bits);
                Entry { key, value: random.random_range(0..200) }
            };
            let entries: Vec<_> = (0..3000).map(entry).collect();
            let mut pages = Pages::new(mean_gap);
            pages.extend(entries.iter().copied());
            let each = pages.first_keys.iter().zip(pages.bytes.chunks(PAGE));
            let read: Vec<_> = each.flat_map(|(&first, page)| pages.coding.decode(first, page)).collect();
            assert_eq!(read, entries);
        }
    }

    #[test]
    fn any_bytes_are_read_to_an_end() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        for gap_order in (0..=Coding::MAX_GAP_ORDER).cycle().take(2000) {
            let sparseness = random.random_range(0..8);
            let page: Vec<u8> = (0..PAGE)
                .map(|_| (0..sparseness).fold(0xff, |bits, _| bits & random.random::<u8>()))
                .collect();
            let entries = Coding { gap_order }.decode(random.random(), &page);
            assert!(entries.count() <= 4 * PAGE);
        }
    }
}
