//! Finding one of many entries that are stored in order.

use std::ops::Range;

use super::{Fault, Storage};

/// The most bytes of an entry: a score, and a key of 128 bits.
const MAX_ENTRY: usize = 1 + size_of::<u128>();

/// The bytes of an entry, and zeros after them.
pub(crate) type Entry = [u8; MAX_ENTRY];

impl Storage {
    /// The last entry for which `holds` is true, and its place. The entries fill `range`, each with `stride`
    /// bytes, and those for which it is true come first.
    pub(crate) fn last_entry_where(
        &self,
        range: Range<usize>,
        stride: usize,
        holds: impl Fn(&Entry) -> bool,
    ) -> Result<Option<(usize, Entry)>, Fault> {
        let (count, start_of) = (range.len() / stride, |place| range.start + place * stride);
        let mut entry = [0; MAX_ENTRY];
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            self.fill_as_a_hint(start_of(middle), &mut entry[..stride])?;
            if holds(&entry) { low = middle + 1 } else { high = middle }
        }

        // Whatever led here, the entries on both sides prove that this is the place.
        let around = low.saturating_sub(1)..count.min(low + 1);
        let mut buffer = [0; 2 * MAX_ENTRY];
        let neighbours = &mut buffer[..around.len() * stride];
        self.fill(start_of(around.start), neighbours)?;
        let mut last = None;
        for (place, bytes) in around.zip(neighbours.chunks(stride)) {
            entry[..stride].copy_from_slice(bytes);
            match (place < low, holds(&entry)) {
                (true, true) => last = Some((place, entry)),
                (false, false) => {}
                // The search saw other bytes there.
                _ => return Err(Fault::Overwritten),
            }
        }
        Ok(last)
    }
}
