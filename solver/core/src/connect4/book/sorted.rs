//! Sorted sections: one word per position, its key above its score, in rising order.

use std::cmp::Ordering;

use super::error::Fault;
use super::format::{Section, decode_score};
use super::storage::Storage;
use crate::connect4::{Position, Score};

pub(super) const ENTRY: usize = size_of::<u64>();

pub(super) fn encode(position: Position, score_byte: u8) -> u64 {
    position.canonical_key() << 8 | u64::from(score_byte)
}

fn decode(entry: u64) -> Option<(Position, Score)> {
    Some((Position::from_key(entry >> 8)?, decode_score(entry as u8).ok()??))
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word))
}

pub(super) fn find(storage: &Storage, section: &Section, position: Position) -> Result<Option<Score>, Fault> {
    let key = position.canonical_key();
    let (mut low, mut high) = (0, section.bytes.len() / ENTRY);
    while low < high {
        let middle = low.midpoint(high);
        let at = section.bytes.start + middle * ENTRY;
        let entry = words(storage.get(at..at + ENTRY)?).next().unwrap_or_default();
        match (entry >> 8).cmp(&key) {
            Ordering::Less => low = middle + 1,
            Ordering::Equal => return decode_score(entry as u8),
            Ordering::Greater => high = middle,
        }
    }
    Ok(None)
}

pub(super) fn entries(bytes: &[u8], ply: usize) -> Result<impl Iterator<Item = (Position, Score)>, Fault> {
    if !words(bytes).all(|entry| decode(entry).is_some_and(|(position, _)| position.ply() == ply)) {
        return Err(Fault::damaged("it holds an impossible entry"));
    }
    Ok(words(bytes).filter_map(decode))
}
