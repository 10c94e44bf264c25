//! An outside program as a contestant: `cmd:PROGRAM`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::anyhow;
use fourfold::play::{Contestant, EngineError, Fault, Game, History};

use super::process::Process;
use super::protocol::Protocol;
use crate::note::printable;

/// How much of a wrong answer is quoted.
const QUOTED_CHARACTERS: usize = 40;

/// A program and its arguments, split as a shell would split them.
#[derive(Clone)]
pub(super) struct ProgramLine {
    text: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for ProgramLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = shlex::split(text).ok_or("a quote in the command is not closed")?.into_iter();
        let program = words.next().ok_or("name a program after cmd:, as in \"cmd:python3 agent.py\"")?;
        Ok(Self { text: printable(text), program, arguments: words.collect() })
    }
}

impl fmt::Display for ProgramLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// Started at its first move and kept from game to game. After a forfeit it is started afresh.
pub(super) struct Program<'a, P> {
    line: &'a ProgramLine,
    protocol: &'a P,
    move_time: Duration,
    startup_time: Duration,
    running: Option<Process>,
}

impl<'a, P> Program<'a, P> {
    pub(super) fn new(
        line: &'a ProgramLine,
        protocol: &'a P,
        move_time: Duration,
        startup_time: Duration,
    ) -> Self {
        Self { line, protocol, move_time, startup_time, running: None }
    }

    fn start(&self) -> Result<Process, Fault> {
        let ProgramLine { program, arguments, .. } = self.line;
        Process::start(program, arguments).map_err(|cause| {
            let advice = "give the path of an executable, such as cmd:./agent or \"cmd:python3 agent.py\"";
            Fault::Fatal(EngineError::Failed(anyhow!("cannot start {program:?}: {cause}; {advice}").into()))
        })
    }
}

impl<P: Protocol> Contestant<P::Game> for Program<'_, P> {
    fn choose(&mut self, game: &History<P::Game>) -> Result<<P::Game as Game>::Move, Fault> {
        let (mut process, time) = match self.running.take() {
            Some(process) => (process, self.move_time),
            None => (self.start()?, self.move_time.saturating_add(self.startup_time)),
        };
        let answer = process.ask(self.protocol.question(game), time).map_err(Fault::Forfeit)?;
        let chosen = self.protocol.read_move(game.position(), &answer).map_err(|why| {
            let quoted: String = answer.chars().take(QUOTED_CHARACTERS).collect();
            Fault::Forfeit(format!("answered {quoted:?}, which is not a legal move: {why}"))
        })?;
        self.running = Some(process);
        Ok(chosen)
    }
}
