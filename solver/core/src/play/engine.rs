//! The engines' names, and how much work they may do.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use thiserror::Error;

use super::Level;

/// A way of choosing moves. It parses from and prints as its name. An [`Opponent`](super::Opponent) runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// `random`: any legal move.
    Random,
    /// `blocker` or `random*`: stops the other side's win in one, else plays at random.
    Blocker,
    /// `greedy`: wins at once if it can, else plays as `blocker`.
    Greedy,
    /// `montecarlo`: Monte Carlo search, with neither the book nor the exact search.
    MonteCarlo,
    /// `perfect` or `bruteforce`: the move that its [`Oracle`](super::Oracle) gives.
    Perfect,
    /// `perfect:N` or `bruteforce:N`: `perfect` on this percentage of moves, else `blocker`.
    PartlyPerfect(u8),
    /// `level:N`: sees a limited way ahead, and further the higher its level.
    Level(Level),
}

/// Why a text names no [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParseEngineError {
    /// No engine has this name.
    #[error(
        "{0:?} is not an engine; \
         the engines are perfect, perfect:N, level:N, montecarlo, greedy, blocker and random"
    )]
    Unknown(String),
    /// What follows `perfect:` is not from 0 to 100.
    #[error("{0:?} is not a percentage; write a whole number from 0 to 100, as in perfect:75")]
    Percentage(String),
    /// What follows `level:` is not from 1 to 10.
    #[error("{0:?} is not a level; write a whole number from 1 to 10, as in level:5")]
    Level(String),
}

impl FromStr for Engine {
    type Err = ParseEngineError;

    fn from_str(text: &str) -> Result<Self, ParseEngineError> {
        let name = text.trim().to_ascii_lowercase();
        if let Some(("perfect" | "bruteforce", share)) = name.split_once(':') {
            return match share.strip_suffix('%').unwrap_or(share).parse() {
                Ok(percent @ ..=100) => Ok(Self::PartlyPerfect(percent)),
                _ => Err(ParseEngineError::Percentage(share.into())),
            };
        }
        if let Some(number) = name.strip_prefix("level:") {
            let level = number.parse().ok().and_then(Level::new);
            return level.map(Self::Level).ok_or_else(|| ParseEngineError::Level(number.into()));
        }
        match name.as_str() {
            "random" => Ok(Self::Random),
            "blocker" | "random*" => Ok(Self::Blocker),
            "greedy" => Ok(Self::Greedy),
            "montecarlo" => Ok(Self::MonteCarlo),
            "perfect" | "bruteforce" => Ok(Self::Perfect),
            _ => Err(ParseEngineError::Unknown(text.into())),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.pad("random"),
            Self::Blocker => f.pad("blocker"),
            Self::Greedy => f.pad("greedy"),
            Self::MonteCarlo => f.pad("montecarlo"),
            Self::Perfect => f.pad("perfect"),
            Self::PartlyPerfect(percent) => f.pad(&format!("perfect:{percent}")),
            Self::Level(level) => f.pad(&format!("level:{}", level.get())),
        }
    }
}

/// How much an engine spends on a move. A fixed amount of work replaces the time, and makes play
/// reproducible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The time for `montecarlo`, and for `perfect` in Connect Crab and on a large board. 2 s by default.
    pub time: Duration,
    /// Whether `time` also holds for `perfect` and the levels on every Connect Four board that lacks an
    /// [opening book](crate::connect4::sized::Solver::has_opening_book). Set it when a user has asked for the
    /// time: by default they search a board that is not large for as long as it takes.
    pub is_time_strict: bool,
    /// For `montecarlo`: this many playouts, however long they take.
    pub playouts: Option<u64>,
    /// For `perfect` in Connect Crab: this many plies, however long they take.
    pub depth: Option<usize>,
    /// The most bytes that `montecarlo` keeps in its graph, and a [`Sampler`](super::Sampler) of the scores
    /// that it has found. 64 MiB by default.
    pub memory: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            is_time_strict: false,
            playouts: None,
            depth: None,
            memory: 64 << 20,
        }
    }
}
