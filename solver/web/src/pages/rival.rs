//! Who the visitor plays against.

use std::fmt;
use std::str::FromStr;

use fourfold::play::{Engine, Level, ParseEngineError};
use serde::Serialize;

use super::link::Link;
use super::page::sentence;

/// A word for each level, from the first.
const LEVEL_WORDS: [&str; 10] =
    ["Beginner", "Novice", "Casual", "Steady", "Sharp", "Strong", "Expert", "Master", "Champion", "Ruthless"];
const NEWCOMERS_LEVEL: u8 = 4;

/// The engines that are not on the ladder, from the weakest, as docs/internals/performance.md measures them.
const OTHER_ENGINES: [(Engine, &str); 7] = [
    (Engine::Random, "Easiest"),
    (Engine::Blocker, "Very easy"),
    (Engine::Greedy, "Easy"),
    (Engine::PartlyPerfect(25), "Easy"),
    (Engine::PartlyPerfect(50), "Medium"),
    (Engine::PartlyPerfect(75), "Hard"),
    (Engine::MonteCarlo, "Very hard"),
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

/// Some [`Rival`]s that stand together in a list.
#[derive(Debug, Serialize)]
pub(super) struct RivalGroup {
    title: &'static str,
    options: Vec<RivalOption>,
}

#[derive(Debug, Serialize)]
struct RivalOption {
    value: String,
    title: String,
    /// How strong it is.
    word: Option<&'static str>,
    link: Option<Link>,
    selected: bool,
}

impl Rival {
    pub(super) fn for_newcomers() -> Self {
        Self::Engine(Level::new(NEWCOMERS_LEVEL).map_or(Engine::Perfect, Engine::Level))
    }

    /// The one above it on the ladder.
    pub(super) fn next_level(self) -> Option<Self> {
        let Self::Engine(Engine::Level(level)) = self else { return None };
        Some(Self::Engine(Level::new(level.get() + 1).map_or(Engine::Perfect, Engine::Level)))
    }

    pub(super) fn level_word(self) -> Option<&'static str> {
        let Self::Engine(Engine::Level(level)) = self else { return None };
        Some(LEVEL_WORDS[usize::from(level.get()) - 1])
    }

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
            Self::Engine(Engine::MonteCarlo) => "Simulator".to_owned(),
            Self::Engine(engine) => sentence(&engine.to_string()).replace('.', ""),
            Self::Human => "Two people".to_owned(),
            Self::Analysis => "Analysis".to_owned(),
            Self::Coach => "Coach".to_owned(),
        }
    }

    /// All that there are to choose from, with this one selected: the ladder, the ways to play with no
    /// computer against one, and the other engines.
    pub(super) fn groups(self, has_coach: bool, link: impl Fn(Self) -> Option<Link>) -> Vec<RivalGroup> {
        let ladder: Vec<_> =
            Level::all().map(Engine::Level).chain([Engine::Perfect]).map(Self::Engine).collect();
        let ways: Vec<_> =
            [Self::Human, Self::Analysis].into_iter().chain(has_coach.then_some(Self::Coach)).collect();
        let mut more = OTHER_ENGINES.map(|(engine, _)| Self::Engine(engine)).to_vec();
        if ![&ladder, &ways, &more].iter().any(|group| group.contains(&self)) {
            more.push(self);
        }
        let option = |rival: Self| RivalOption {
            value: rival.to_string(),
            title: rival.title(),
            word: rival.word(),
            link: link(rival),
            selected: rival == self,
        };
        let groups = [("The computer", ladder), ("Other ways to play", ways), ("More", more)];
        groups
            .map(|(title, rivals)| RivalGroup { title, options: rivals.into_iter().map(option).collect() })
            .into()
    }

    fn word(self) -> Option<&'static str> {
        let other = OTHER_ENGINES.iter().find(|(engine, _)| Self::Engine(*engine) == self);
        match self {
            Self::Engine(Engine::Perfect) => Some("Flawless"),
            Self::Human => Some("One screen"),
            Self::Analysis => Some("Both sides"),
            Self::Coach => Some("Beat the seagull"),
            Self::Engine(_) => self.level_word().or(other.map(|&(_, word)| word)),
        }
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
