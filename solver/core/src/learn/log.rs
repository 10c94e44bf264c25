//! What a player knows, when each lesson comes back, and the file that holds both.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use thiserror::Error;

use super::lesson::Lesson;
use crate::connect4::rules::Moves;

const HOUR: u64 = 3600;
pub(super) const DAY: u64 = 24 * HOUR;
/// After so many passes in a row, a lesson comes back after so many days. These are Leitner's boxes.
const DAYS_BY_PASSES: [u64; 7] = [0, 1, 3, 7, 16, 35, 90];
/// It is due this much sooner, for those who study at about the same time each day.
const LEEWAY: u64 = 6 * HOUR;

const FORMAT: &str = "fourfold-learn";

/// The lessons that a player has drilled, in both courses. Times are seconds since 1970 began in UTC.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StudyLog {
    /// By the key that a position shares with its mirror image. Some may be in no course of this release.
    cards: BTreeMap<u128, Card>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Card {
    moves: String,
    /// In a row, each when the lesson was due.
    pub passes: u8,
    /// When that count last changed.
    pub time: u64,
}

#[derive(Serialize, Deserialize)]
struct File<L> {
    format: String,
    version: u32,
    /// A later version may have none.
    lessons: Option<L>,
}

/// Why a text is not a [`StudyLog`]. The message is the rest of a sentence that starts with its name.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum LogError {
    /// It is something else.
    #[error("was not saved by the trainer")]
    Foreign,
    /// A later release wrote it.
    #[error("is from a later version of Fourfold")]
    LaterVersion,
    /// It is cut short or was changed.
    #[error("is damaged: {0}")]
    Damaged(String),
    /// It has more than [`StudyLog::MAX_BYTES`].
    #[error("is larger than the {} KiB that the trainer's progress may have", StudyLog::MAX_BYTES >> 10)]
    TooLarge,
}

impl Card {
    pub(super) fn due(&self) -> u64 {
        let days = DAYS_BY_PASSES[usize::from(self.passes).min(DAYS_BY_PASSES.len() - 1)];
        self.time.saturating_add((days * DAY).saturating_sub(LEEWAY))
    }
}

impl StudyLog {
    /// The version of the text that it writes.
    pub const FORMAT_VERSION: u32 = 1;
    /// The longest text that it reads. Both whole courses take under a tenth of that.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Notes that `lesson` was drilled with no miss. That counts only if it was new or due.
    pub fn pass(&mut self, lesson: &Lesson, now: u64) {
        match self.card(lesson) {
            None => self.note(lesson, 1, now),
            Some(card) if card.passes == 0 || card.due() <= now => {
                self.note(lesson, card.passes.saturating_add(1), now);
            }
            Some(_) => {}
        }
    }

    /// Notes that `lesson` was missed, which makes it due at once.
    pub fn miss(&mut self, lesson: &Lesson, now: u64) {
        self.note(lesson, 0, now);
    }

    /// Whether `lesson` has ever been drilled.
    pub fn has_met(&self, lesson: &Lesson) -> bool {
        self.card(lesson).is_some()
    }

    /// Adds what `other` holds. Where both have a lesson, the later result counts.
    pub fn merge(&mut self, other: Self) {
        for (key, card) in other.cards {
            self.add(key, card);
        }
    }

    fn add(&mut self, key: u128, card: Card) {
        if self.cards.get(&key).is_none_or(|own| own.time < card.time) {
            self.cards.insert(key, card);
        }
    }

    fn note(&mut self, lesson: &Lesson, passes: u8, now: u64) {
        // Later than all the rest even if the clock stands still or goes back, so that the order is known.
        let time = self.latest().map_or(now, |latest| now.max(latest.saturating_add(1).min(now + HOUR)));
        let card = Card { moves: lesson.moves().to_string(), passes, time };
        self.cards.insert(lesson.moves().position().canonical_key(), card);
    }

    pub(super) fn card(&self, lesson: &Lesson) -> Option<&Card> {
        self.cards.get(&lesson.moves().position().canonical_key())
    }

    pub(super) fn latest(&self) -> Option<u64> {
        self.cards.values().map(|card| card.time).max()
    }

    /// Its file, which is one line of JSON.
    #[expect(clippy::missing_panics_doc, reason = "it holds only strings and numbers")]
    pub fn to_text(&self) -> String {
        let lessons = Some(self.cards.values().collect::<Vec<_>>());
        let file = File { format: FORMAT.to_owned(), version: Self::FORMAT_VERSION, lessons };
        serde_json::to_string(&file).expect("it serializes") + "\n"
    }

    /// Reads its file, or several that follow each other, which it [merges](Self::merge). An empty text is an
    /// empty log.
    pub fn from_text(text: &str) -> Result<Self, LogError> {
        if text.len() > Self::MAX_BYTES {
            return Err(LogError::TooLarge);
        }
        let (text, mut log) = (text.trim_start_matches('\u{feff}'), Self::default());
        let damaged = |cause: serde_json::Error| LogError::Damaged(cause.to_string());
        // The lessons are read only once the version is known to be this one.
        for file in serde_json::Deserializer::from_str(text).into_iter() {
            let file: File<&RawValue> = match file {
                Ok(file @ File { .. }) if file.format == FORMAT => file,
                Err(cause) if text.contains(FORMAT) => return Err(damaged(cause)),
                _ => return Err(LogError::Foreign),
            };
            if file.version > Self::FORMAT_VERSION {
                return Err(LogError::LaterVersion);
            }
            for card in serde_json::from_str::<Vec<Card>>(file.lessons.map_or("null", RawValue::get))
                .map_err(damaged)?
            {
                let moves = card.moves.parse::<Moves>();
                let moves = moves.map_err(|cause| LogError::Damaged(format!("in a lesson, {cause}")))?;
                log.add(moves.position().canonical_key(), card);
            }
        }
        Ok(log)
    }
}
