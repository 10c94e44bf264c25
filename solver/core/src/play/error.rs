//! Why an engine has no move.

use thiserror::Error;

use crate::Limits;

/// Why an engine has no move.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The game has an [`Ending`](super::Ending).
    #[error("the game is over, so there is no move to play")]
    GameOver,
    /// The search was cancelled, or met a limit before a perfect move was proven.
    #[error("the search was stopped before it had a move")]
    Stopped,
    /// The search cannot go on: the book is damaged, for example.
    #[error(transparent)]
    Failed(Box<dyn std::error::Error + Send + Sync>),
}

/// For engines that play on time: other limits only shorten their search, but a cancelled one has no move.
pub(super) fn check_cancel(limits: &Limits) -> Result<(), EngineError> {
    if limits.is_cancelled() { Err(EngineError::Stopped) } else { Ok(()) }
}
