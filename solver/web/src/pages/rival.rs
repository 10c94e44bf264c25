//! Who the visitor plays against.

use std::fmt;
use std::str::FromStr;

use fourfold::play::{Engine, Level, ParseEngineError};
use serde::Serialize;

use super::page::sentence;

/// From the weakest, as docs/internals/performance.md measures them.
const OFFERED_ENGINES: [(Engine, &str); 8] = [
    (Engine::Random, "easiest"),
    (Engine::Blocker, "very easy"),
    (Engine::Greedy, "easy"),
    (Engine::PartlyPerfect(25), "easy"),
    (Engine::PartlyPerfect(50), "medium"),
    (Engine::PartlyPerfect(75), "hard"),
    (Engine::MonteCarlo, "very hard"),
    (Engine::Perfect, "hardest"),
];

/// The value of the parameter `opponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rival {
    Engine(Engine),
    /// Two people share the screen.
    Human,
    /// The visitor moves both sides, with hints.
    Analysis,
    /// The engine chooses red's moves as advice, and the visitor enters those of the video game's seagull.
    Coach,
}

/// A [`Rival`] in a form's list.
#[derive(Debug, Serialize)]
pub(super) struct RivalOption {
    value: String,
    title: String,
    difficulty: Option<&'static str>,
    selected: bool,
}

impl Rival {
    pub(super) fn engine(self) -> Option<Engine> {
        match self {
            Self::Engine(engine) => Some(engine),
            Self::Coach => Some(Engine::Level(Level::TOP)),
            Self::Human | Self::Analysis => None,
        }
    }

    /// Whether both sides are moved by hand.
    pub(super) fn is_by_hand(self) -> bool {
        self.engine().is_none()
    }

    pub(super) fn title(self) -> String {
        match self {
            Self::Engine(Engine::PartlyPerfect(percent)) => format!("{percent}% perfect"),
            Self::Engine(Engine::Level(level)) => format!("Level {}", level.get()),
            Self::Engine(Engine::MonteCarlo) => "Monte Carlo".to_owned(),
            Self::Engine(engine) => sentence(&engine.to_string()).replace('.', ""),
            Self::Human => "Two people".to_owned(),
            Self::Analysis => "Analysis: move both sides".to_owned(),
            Self::Coach => "Coach me against the seagull".to_owned(),
        }
    }

    /// The options of a form's list, with this one selected: `first`, the levels, the other engines, two
    /// people and analysis.
    pub(super) fn choices(self, first: Option<Self>) -> Vec<RivalOption> {
        let mut rivals = Vec::from_iter(first);
        rivals.extend(Level::all().map(|level| Self::Engine(Engine::Level(level))));
        rivals.extend(OFFERED_ENGINES.map(|(engine, _)| Self::Engine(engine)));
        rivals.extend([Self::Human, Self::Analysis]);
        if !rivals.contains(&self) {
            rivals.push(self);
        }
        let option = |rival: Self| RivalOption {
            value: rival.to_string(),
            title: rival.title(),
            difficulty: rival.difficulty(),
            selected: rival == self,
        };
        rivals.into_iter().map(option).collect()
    }

    fn difficulty(self) -> Option<&'static str> {
        let (_, difficulty) = OFFERED_ENGINES.iter().find(|(engine, _)| Self::Engine(*engine) == self)?;
        Some(difficulty)
    }
}

impl FromStr for Rival {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "human" => Ok(Self::Human),
            "analysis" => Ok(Self::Analysis),
            "coach" => Ok(Self::Coach),
            _ => text.parse().map(Self::Engine).map_err(|error| match error {
                ParseEngineError::Unknown(_) => format!("{error}; for two people, write human"),
                _ => error.to_string(),
            }),
        }
    }
}

impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(engine) => engine.fmt(f),
            Self::Human => f.write_str("human"),
            Self::Analysis => f.write_str("analysis"),
            Self::Coach => f.write_str("coach"),
        }
    }
}
