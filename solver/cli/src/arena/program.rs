//! An outside program as a contestant: `cmd:PROGRAM`.

use std::time::Duration;

use anyhow::anyhow;
use fourfold::play::{Contestant, EngineError, Fault, Game, History};
use fourfold_terminal::printable;
use fourfold_terminal::process::{Answers, CommandLine, Process};

use super::protocol::Protocol;

/// How much of a wrong answer is quoted.
const QUOTED_CHARACTERS: usize = 40;

/// Started at its first move and kept from game to game. After a forfeit it is started afresh.
pub(super) struct Program<'a, P> {
    line: &'a CommandLine,
    protocol: &'a P,
    move_time: Duration,
    startup_time: Duration,
    running: Option<Process>,
}

impl<'a, P> Program<'a, P> {
    pub(super) fn new(
        line: &'a CommandLine,
        protocol: &'a P,
        move_time: Duration,
        startup_time: Duration,
    ) -> Self {
        Self { line, protocol, move_time, startup_time, running: None }
    }

    fn start(&self) -> Result<Process, Fault> {
        let program = printable(self.line.program());
        Process::start(self.line, Answers::OneLineEach).map_err(|cause| {
            let advice = "give the path of an executable, such as cmd:./agent or \"cmd:python3 agent.py\"";
            Fault::Fatal(EngineError::Failed(anyhow!("cannot start \"{program}\": {cause}; {advice}").into()))
        })
    }
}

impl<P: Protocol> Contestant<P::Game> for Program<'_, P> {
    fn choose(&mut self, game: &History<P::Game>) -> Result<<P::Game as Game>::Move, Fault> {
        let (mut process, time) = match self.running.take() {
            Some(process) => (process, self.move_time),
            None => (self.start()?, self.move_time.saturating_add(self.startup_time)),
        };
        let answer = process.ask(self.protocol.question(game), time).map_err(|silence| {
            Fault::Forfeit(silence.words("move", "raise --move-time or --startup-time"))
        })?;
        let chosen = self.protocol.read_move(game.position(), &answer).map_err(|why| {
            let quoted: String = answer.chars().take(QUOTED_CHARACTERS).collect();
            Fault::Forfeit(format!("answered {quoted:?}, which is not a legal move: {why}"))
        })?;
        self.running = Some(process);
        Ok(chosen)
    }
}
