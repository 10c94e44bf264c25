//! A section that holds some of the positions of a ply, in about a byte each. docs/internals/book.md has the
//! format.

use std::borrow::Cow;
use std::ops::Range;

use super::slots::Slots;
use crate::connect4::rules::{Rules, Score};
use crate::frame::WORD;
use crate::storage::Fault;

/// The index finds the codes of so many slots, and a look-up reads through them.
const GROUP_SLOTS: usize = 1024;
/// What half a byte can count.
const NIBBLE: usize = 16;
/// A code's lower half is the score plus this, or zero.
const DRAW_CODE: i8 = 8;

/// Whether a code has room for `score`. Any other game ends so soon that it is quickly searched.
pub(super) fn can_hold(score: Score) -> bool {
    score.get().abs() < DRAW_CODE
}

/// The bytes before the codes: for each group, where its codes start, and then where the last ones end.
pub(super) fn index_len(slots: &Slots) -> u64 {
    (slots.count().div_ceil(GROUP_SLOTS as u64) + 1) * WORD as u64
}

/// The section for `entries`, which are in rising order of their slots and have scores that it [`can_hold`].
pub(super) fn encode(slots: &Slots, entries: impl Iterator<Item = (usize, Score)>) -> Vec<u8> {
    let mut entries = entries.peekable();
    let index_len = index_len(slots) as usize;
    let mut bytes = vec![0; index_len];
    for group in 0..index_len / WORD {
        let start = u32::try_from(bytes.len()).expect("a selection is limited to what the index can count");
        bytes[group * WORD..][..WORD].copy_from_slice(&start.to_le_bytes());
        let mut next = group * GROUP_SLOTS;
        while let Some((slot, score)) = entries.next_if(|(slot, _)| slot / GROUP_SLOTS == group) {
            while slot - next >= NIBBLE {
                let skips = ((slot - next) / NIBBLE).min(NIBBLE);
                bytes.push(((skips - 1) * NIBBLE) as u8);
                next += skips * NIBBLE;
            }
            bytes.push(((slot - next) * NIBBLE) as u8 | (score.get() + DRAW_CODE) as u8);
            next = slot + 1;
        }
    }
    bytes
}

/// Gives any range of a section's bytes.
pub(super) trait ReadRange<'a>: Fn(Range<usize>) -> Result<Cow<'a, [u8]>, Fault> {}
impl<'a, F: Fn(Range<usize>) -> Result<Cow<'a, [u8]>, Fault>> ReadRange<'a> for F {}

/// A section of `len` bytes.
pub(super) struct Sparse<R> {
    pub rules: Rules,
    pub len: usize,
    pub read: R,
}

impl<'a, R: ReadRange<'a>> Sparse<R> {
    pub(super) fn find(&self, slot: usize) -> Result<Option<Score>, Fault> {
        let codes = self.codes(slot / GROUP_SLOTS)?;
        let found = decode(slot / GROUP_SLOTS, &codes).find(|&(other, _)| other >= slot);
        found.filter(|&(other, _)| other == slot).map(|(_, score)| self.checked(score)).transpose()
    }

    /// All the entries among so many `slots`.
    pub(super) fn entries(&self, slots: usize) -> Result<Vec<(usize, Score)>, Fault> {
        let mut entries = Vec::new();
        for group in 0..slots.div_ceil(GROUP_SLOTS) {
            for (slot, score) in decode(group, &self.codes(group)?) {
                if slot / GROUP_SLOTS != group || slot >= slots {
                    return Err(Fault::damaged("it holds an impossible entry"));
                }
                entries.push((slot, self.checked(score)?));
            }
        }
        Ok(entries)
    }

    fn codes(&self, group: usize) -> Result<Cow<'a, [u8]>, Fault> {
        let index = (self.read)(group * WORD..(group + 2) * WORD)?;
        let [start, end] = [0, 1].map(|word| u32::from_le_bytes(index.as_chunks().0[word]) as usize);
        if start > end || end > self.len {
            return Err(Fault::damaged("its index makes no sense"));
        }
        (self.read)(start..end)
    }

    fn checked(&self, score: i8) -> Result<Score, Fault> {
        self.rules.score(score).ok_or_else(|| Fault::damaged("it holds an impossible score"))
    }
}

/// The slots and scores in the `codes` of a `group`.
fn decode(group: usize, codes: &[u8]) -> impl Iterator<Item = (usize, i8)> {
    let mut next = group * GROUP_SLOTS;
    codes.iter().filter_map(move |&code| {
        let (upper, lower) = (usize::from(code) / NIBBLE, usize::from(code) % NIBBLE);
        next += (upper + 1) * if lower == 0 { NIBBLE } else { 1 };
        (lower != 0).then(|| (next - 1, lower as i8 - DRAW_CODE))
    })
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn over(bytes: &[u8]) -> Sparse<impl ReadRange<'_>> {
        Sparse {
            rules: Rules::STANDARD,
            len: bytes.len(),
            read: |range: Range<usize>| Ok(bytes[range].into()),
        }
    }

    #[test]
    fn any_entries_are_read_back_and_no_others() {
        let (slots, mut random) = (Slots::new(Rules::STANDARD, 6), ChaCha8Rng::seed_from_u64(1));
        for share in [0.0, 0.001, 0.01, 0.05, 0.5, 1.0] {
            let score = |_| random.random_bool(share).then(|| Score(random.random_range(-7..=7)));
            let scores: Vec<_> = (0..slots.count()).map(score).collect();
            let entries = || scores.iter().enumerate().filter_map(|(slot, score)| Some((slot, (*score)?)));
            let bytes = encode(&slots, entries());
            assert_eq!(over(&bytes).entries(scores.len()).unwrap(), entries().collect::<Vec<_>>());
            for (slot, &score) in scores.iter().enumerate() {
                assert_eq!(over(&bytes).find(slot).unwrap(), score, "slot {slot} with a share of {share}");
            }
        }
    }

    #[test]
    fn an_index_or_a_code_that_points_outside_is_damage() {
        let slots = Slots::new(Rules::STANDARD, 2);
        let (count, whole) = (slots.count() as usize, encode(&slots, [(20, Score::DRAW)].into_iter()));
        for (at, byte) in [(0, 11), (WORD, 11), (2 * WORD, 0xf0)] {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            assert!(matches!(over(&bytes).entries(count), Err(Fault::Damaged(_))), "byte {at}");
        }
    }
}
