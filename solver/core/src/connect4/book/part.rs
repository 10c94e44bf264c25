//! The scores that a job has found. docs/internals/book.md gives the file byte by byte.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::format::{CONNECT_FOUR, decode_rules, game_code};
use super::job::{Job, Shard};
use super::score_byte::{ABSENT, decode_score, encode_score};
use crate::connect4::rules::{Moves, Numbering, Rules, Score};
use crate::frame::{self, Flaw, Frame};

/// Its body is the code of the game (from version 3 on), the width and height (from version 2 on), a header
/// and the scores.
const FRAME: Frame = Frame { magic: *b"FOURPART", latest: 3 };

/// Why bytes are not a [`Part`]. The message is the rest of a sentence that starts with their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PartError {
    /// They are something else.
    #[error("is not a shard or a checkpoint, or its first bytes are damaged")]
    NotAPart,
    /// A later release wrote them.
    #[error("is from a later version of Fourfold")]
    LaterVersion,
    /// They are not what was written.
    #[error("is damaged or cut short")]
    Damaged,
}

/// The scores of a [`Job`]: a checkpoint while some are missing, a shard's output once all are there.
/// Threads may fill them in at the same time.
#[derive(Debug)]
pub struct Part {
    job: Job,
    scores: Vec<AtomicU8>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    root: String,
    depth: u8,
    /// Its number and their count.
    shard: (usize, usize),
    positions: u64,
}

impl Part {
    /// With no score yet for any of the job's `positions`.
    pub fn unsolved(job: Job, positions: usize) -> Self {
        Self { job, scores: (0..positions).map(|_| AtomicU8::new(ABSENT)).collect() }
    }

    /// Whose scores they are.
    pub fn job(&self) -> Job {
        self.job
    }

    /// How many positions the job has.
    pub fn positions(&self) -> usize {
        self.scores.len()
    }

    /// The score of the job's position at `index`, if it is solved.
    pub fn get(&self, index: usize) -> Option<Score> {
        decode_score(self.job.root.rules(), self.scores[index].load(Relaxed)).ok().flatten()
    }

    /// Records the score of the job's position at `index`.
    pub fn set(&self, index: usize, score: Score) {
        self.scores[index].store(encode_score(self.job.root.rules(), score), Relaxed);
    }

    /// The scores found so far, in order.
    pub fn scores(&self) -> impl Iterator<Item = Score> {
        (0..self.positions()).filter_map(|index| self.get(index))
    }

    /// How many positions have their score.
    pub fn solved(&self) -> usize {
        self.scores().count()
    }

    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Job { root, depth, shard } = self.job;
        let header = frame::encode_header(&Header {
            root: root.to_string(),
            depth: depth as u8,
            shard: (shard.number(), shard.count()),
            positions: self.positions() as u64,
        });
        let [width, height] = [root.size().width(), root.size().height()].map(|length| length as u8);
        let (version, rules_bytes) = match game_code(root.rules()) {
            _ if root.rules() == Rules::STANDARD => (1, Vec::new()),
            CONNECT_FOUR => (2, vec![width, height]),
            game => (3, vec![game, width, height]),
        };
        let scores = self.scores.iter().map(|score| score.load(Relaxed));
        FRAME.seal(version, rules_bytes.into_iter().chain(header).chain(scores))
    }

    /// Reads its file. The first eight bytes are enough to tell [`PartError::NotAPart`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PartError> {
        let (version, body) = FRAME.open(bytes, bytes.len()).map_err(|flaw| match flaw {
            _ if !bytes.starts_with(&FRAME.magic) => PartError::NotAPart,
            Flaw::Later { .. } => PartError::LaterVersion,
            _ => PartError::Damaged,
        })?;
        Self::decode(version, body).ok_or(PartError::Damaged)
    }

    fn decode(version: u32, body: &[u8]) -> Option<Self> {
        let (rules, body) = match (version, body) {
            (1, _) => (Rules::STANDARD, body),
            (2, [width, height, rest @ ..]) => (decode_rules(CONNECT_FOUR, *width, *height)?, rest),
            (3, [game, width, height, rest @ ..]) => (decode_rules(*game, *width, *height)?, rest),
            _ => return None,
        };
        let (Header { root, depth, shard: (number, count), positions }, scores) = frame::decode_header(body)?;
        let job = Job {
            root: Moves::parse_with_rules(&root, rules, Numbering::FromOne).ok()?,
            depth: depth.into(),
            shard: Shard::new(number, count)?,
        };
        let sensible = (job.root.columns().len()..=rules.longest_game()).contains(&job.depth)
            && scores.len() as u64 == positions;
        sensible.then(|| Self { job, scores: scores.iter().copied().map(AtomicU8::new).collect() })
    }
}
