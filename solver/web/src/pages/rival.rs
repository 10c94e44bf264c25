//! Who the visitor plays against.

use std::fmt;
use std::str::FromStr;

use fourfold::play::{Engine, ParseEngineError};
use minijinja::{Value, context};

const OFFERED_ENGINES: [Engine; 8] = [
    Engine::Perfect,
    Engine::PartlyPerfect(75),
    Engine::PartlyPerfect(50),
    Engine::PartlyPerfect(25),
    Engine::MonteCarlo,
    Engine::Greedy,
    Engine::Blocker,
    Engine::Random,
];

/// The value of the parameter `opponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rival {
    Engine(Engine),
    /// Two people share the screen.
    Human,
    /// The engine chooses red's moves as advice, and the visitor enters those of the video game's seagull.
    Coach,
}

impl Rival {
    pub(super) fn engine(self) -> Option<Engine> {
        match self {
            Self::Engine(engine) => Some(engine),
            Self::Coach => Some(Engine::Perfect),
            Self::Human => None,
        }
    }

    pub(super) fn title(self) -> String {
        match self {
            Self::Engine(Engine::PartlyPerfect(percent)) => format!("{percent}% perfect"),
            Self::Engine(Engine::MonteCarlo) => "Monte Carlo".to_owned(),
            Self::Engine(engine) => super::sentence(&engine.to_string()).replace('.', ""),
            Self::Human => "Two people".to_owned(),
            Self::Coach => "Coach me against the seagull".to_owned(),
        }
    }

    /// The options of a form's list: `first`, the engines and two people, with this one selected.
    pub(super) fn choices(self, first: Option<Self>) -> Vec<Value> {
        let mut rivals: Vec<_> =
            first.into_iter().chain(OFFERED_ENGINES.map(Self::Engine)).chain([Self::Human]).collect();
        if !rivals.contains(&self) {
            rivals.push(self);
        }
        let option = |rival: Self| context! { value => rival.to_string(), title => rival.title(), selected => rival == self };
        rivals.into_iter().map(option).collect()
    }
}

impl FromStr for Rival {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "human" => Ok(Self::Human),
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
            Self::Coach => f.write_str("coach"),
        }
    }
}
