//! Who may play a match: an engine, or an outside program.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use fourfold::parse_time;
use fourfold::play::Engine;
use fourfold_terminal::process::CommandLine;

/// It goes on from the list of engines in a command's help.
pub(super) const PROGRAM: &str =
    "  cmd:PROGRAM  a program of yours, with any arguments. It reads a position on each line
               (4453, or - for the empty board) and prints a column on a line of its own.";

#[derive(Clone)]
pub(super) enum Entrant {
    Engine(Engine),
    Program(CommandLine),
}

impl Entrant {
    pub(super) fn engine(&self) -> Option<Engine> {
        match self {
            Self::Engine(engine) => Some(*engine),
            Self::Program(_) => None,
        }
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_prefix("cmd:") {
            Some(line) => line
                .parse()
                .map(Self::Program)
                .map_err(|cause| format!("{cause}, as in \"cmd:python3 agent.py\"")),
            None => text.parse().map(Self::Engine).map_err(|error| format!("{error}; or give cmd:PROGRAM")),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(engine) => engine.fmt(f),
            Self::Program(line) => write!(f, "cmd:{line}"),
        }
    }
}

#[derive(Args)]
pub(super) struct StartupTime {
    /// The extra time that a program gets for its first move after it is started
    #[arg(long = "startup-time", id = "startup_time", value_name = "TIME", default_value = "1s")]
    #[arg(value_parser = parse_time)]
    pub time: Duration,
}
