//! A score as books and parts store it: from 1 for the worst that the rules allow.

use crate::connect4::rules::{Rules, Score};
use crate::storage::Fault;

/// The byte of a place that holds no score.
pub(super) const ABSENT: u8 = 0;

pub(super) fn encode_score(rules: Rules, score: Score) -> u8 {
    (score.get() + rules.max_score().get() + 1) as u8
}

pub(super) fn decode_score(rules: Rules, byte: u8) -> Result<Option<Score>, Fault> {
    match rules.score((byte as i8).wrapping_sub(rules.max_score().get() + 1)) {
        None if byte != ABSENT => Err(Fault::damaged("it holds an impossible score")),
        score => Ok(score),
    }
}
