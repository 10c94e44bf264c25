//! A score as books and parts store it.

use super::error::Fault;
use crate::connect4::Score;

/// The byte of a place that holds no score. Scores are stored above it.
pub(super) const ABSENT: u8 = 0;
const OFFSET: i8 = 1 + Score::MAX.get();

pub(super) fn encode_score(score: Score) -> u8 {
    (score.get() + OFFSET) as u8
}

pub(super) fn decode_score(byte: u8) -> Result<Option<Score>, Fault> {
    match Score::new((byte as i8).wrapping_sub(OFFSET)) {
        None if byte != ABSENT => Err(Fault::damaged("it holds an impossible score")),
        score => Ok(score),
    }
}
