//! A score as books and parts store it: from 1 for the worst that the board has.

use crate::connect4::rules::{Score, Size};
use crate::storage::Fault;

/// The byte of a place that holds no score.
pub(super) const ABSENT: u8 = 0;

pub(super) fn encode_score(size: Size, score: Score) -> u8 {
    (score.get() + size.max_score().get() + 1) as u8
}

pub(super) fn decode_score(size: Size, byte: u8) -> Result<Option<Score>, Fault> {
    match size.score((byte as i8).wrapping_sub(size.max_score().get() + 1)) {
        None if byte != ABSENT => Err(Fault::damaged("it holds an impossible score")),
        score => Ok(score),
    }
}
