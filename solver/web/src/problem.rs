//! Why a request has no answer. The API and the pages each show it in their own way.

use std::fmt::Display;

use axum::http::StatusCode;
use fourfold::connect4::sized::BookError;
use fourfold::crab::TableError;
use fourfold::play::EngineError;
use thiserror::Error;

use crate::body::MAX_BODY_BYTES;

/// How long a client should wait after a 503.
pub(crate) const RETRY_SECONDS: u32 = 2;

#[derive(Debug, Error)]
pub(crate) enum Problem {
    #[error("{0}")]
    BadInput(String),
    #[error("there is nothing at this address")]
    NotFound,
    #[error("this address does not take that method; most take only GET and HEAD")]
    WrongMethod,
    #[error("that is more than the {} MiB that can be sent at once; send it in parts", MAX_BODY_BYTES >> 20)]
    TooLarge,
    #[error("the server is busy with other searches; try again in a moment")]
    Busy,
    #[error(
        "the scores were not proven within the time limit; ask again, \
         or get the proven bounds from /api/connect4/analyze"
    )]
    Unproven,
    #[error("the time ran out before there was a puzzle; ask again, or for a shorter win")]
    NoPuzzle,
    #[error("the time ran out before all the games were played; ask for fewer games, or give more time")]
    NoRating,
    #[error("the server failed: {0}")]
    Failed(String),
}

impl Problem {
    /// `cause`, found in the parameter `name`.
    pub(crate) fn bad(name: &str, cause: impl Display) -> Self {
        Self::BadInput(format!("bad {name}: {cause}"))
    }

    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// The message without the name of a parameter, for a form that has its own names.
    pub(crate) fn cause(&self) -> String {
        let message = self.to_string();
        let named = message.strip_prefix("bad ").and_then(|rest| rest.split_once(": "));
        named.map_or(&*message, |(_, cause)| cause).to_owned()
    }

    pub(crate) fn status(&self) -> StatusCode {
        match self {
            Self::BadInput(_) => StatusCode::BAD_REQUEST,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Busy | Self::Unproven | Self::NoPuzzle | Self::NoRating => StatusCode::SERVICE_UNAVAILABLE,
            Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl From<BookError> for Problem {
    fn from(damage: BookError) -> Self {
        Self::failed(damage)
    }
}

impl From<TableError> for Problem {
    fn from(damage: TableError) -> Self {
        Self::failed(damage)
    }
}

impl From<EngineError> for Problem {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::GameOver => Self::BadInput(error.to_string()),
            _ => Self::failed(error),
        }
    }
}
