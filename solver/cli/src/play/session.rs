//! The conversation of a game: whose turn it is, and what each typed line does.

use std::io::Write;
use std::process::ExitCode;

use fourfold::play::{Effort, Ending, EngineError, Game, History, Opponent, Oracle};
use fourfold::{Limits, Player};

use super::GameView;
use super::options::PlayerOptions;
use crate::options::with_flags;
use crate::prompt::{Common, GAME_OVER, Input, Prompt};
use crate::style::BOLD;
use crate::working::with_spinner;

pub(crate) const HELP: &str = "\
At the prompt, type a move or one of these:
  hint         a best move, and what it leads to
  why          in Connect Four, the reason for it
  undo, redo   take back your last move, or put it back; also undo 3, undo all
  show         draw the board again
  restart      start again from the position given
  quit         leave, with a command that resumes the game";

/// Plays on from `start` until the user leaves.
pub(crate) fn play<T: GameView, O: Oracle<Game = T::Game>>(
    view: &T,
    start: &History<T::Game>,
    players: &PlayerOptions,
    oracle: O,
    effort: Effort,
) -> anyhow::Result<ExitCode> {
    let next = start.position().to_move();
    let seed = players.effort.seed();
    let mut session = Session {
        view,
        start,
        game: start.clone(),
        opponent: Opponent::new(players.engine, oracle, seed).with_effort(effort),
        engine_side: (!players.two_players).then_some(if players.second { next } else { !next }),
        prompt: Prompt::new()?,
        out: anstream::stdout(),
    };
    let talked = session.welcome(seed).and_then(|()| session.talk());
    // Even a failed read must not lose the game.
    let farewell = session.farewell(players);
    talked.and(farewell).map(|()| ExitCode::SUCCESS)
}

/// What follows a typed line.
enum Next {
    /// The game has changed: the engine replies if it is to move, and the board is drawn.
    Advance,
    Say(String),
    Leave,
}

struct Session<'a, T: GameView, O: Oracle> {
    view: &'a T,
    start: &'a History<T::Game>,
    game: History<T::Game>,
    opponent: Opponent<O>,
    /// `None` when two people play.
    engine_side: Option<Player>,
    prompt: Prompt,
    out: anstream::Stdout,
}

impl<T: GameView, O: Oracle<Game = T::Game>> Session<'_, T, O> {
    fn welcome(&mut self, seed: u64) -> anyhow::Result<()> {
        if let Some(line) = self.view.unusual_line() {
            writeln!(self.out, "{line} wins.")?;
        }
        if let Some(side) = self.engine_side {
            let (yours, its) = (self.view.side(!side), self.view.side(side));
            let engine = self.opponent.engine();
            writeln!(self.out, "You are {yours}. The engine, {engine} with seed {seed}, is {its}.")?;
        }
        Ok(writeln!(self.out, "Type {}, or hint, undo, help or quit.", self.view.instructions())?)
    }

    fn talk(&mut self) -> anyhow::Result<()> {
        let mut next = Next::Advance;
        loop {
            match next {
                Next::Advance => self.advance()?,
                Next::Say(text) => writeln!(self.out, "{text}")?,
                Next::Leave => return Ok(()),
            }
            let prompt = match (self.game.ending(), self.engine_side) {
                (Some(_), _) => "> ".to_owned(),
                (None, Some(_)) => "Your move> ".to_owned(),
                (None, None) => format!("Move for {}> ", self.view.side(self.game.position().to_move())),
            };
            next = match self.prompt.read(&prompt)? {
                Input::Line(line) => self.answer(&line)?,
                Input::Interrupted | Input::End => Next::Leave,
            };
        }
    }

    fn farewell(&mut self, players: &PlayerOptions) -> anyhow::Result<()> {
        if self.game.ending().is_none() {
            let flags = players.flags(self.is_engines_turn(self.game.position()));
            let command = with_flags(&self.view.command(&self.game), flags);
            writeln!(self.out, "To resume this game:\n  {command}")?;
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        Limits::none().with_cancel(self.prompt.interrupt())
    }

    fn is_engines_turn(&self, position: T::Game) -> bool {
        self.engine_side == Some(position.to_move())
    }

    fn advance(&mut self) -> anyhow::Result<()> {
        let position = self.game.position();
        if self.game.ending().is_none() && self.is_engines_turn(position) {
            self.draw()?;
            let limits = self.limits();
            let choose = || self.opponent.choose(&self.game, &limits);
            let chosen = match with_spinner("Thinking. Ctrl-C stops.", self.view.reminder(), choose) {
                // Ctrl-C, which the prompt will report.
                Err(EngineError::Stopped) => return Ok(writeln!(self.out)?),
                chosen => chosen?,
            };
            self.game.play(chosen)?;
            let doubt = if self.opponent.guessed() { ", an unproven guess" } else { "" };
            writeln!(self.out, "The engine plays {}{doubt}.", self.view.describe(position, chosen))?;
        }
        self.draw()?;
        if let Some(ending) = self.game.ending() {
            writeln!(self.out, "{BOLD}{}{BOLD:#}", self.announcement(ending))?;
            let summary =
                with_spinner("Reviewing the game.", None, || self.view.summary(&self.game, self.limits()))?;
            writeln!(self.out, "{summary}\n{GAME_OVER}")?;
        }
        Ok(())
    }

    fn draw(&mut self) -> std::io::Result<()> {
        write!(self.out, "\n{}", self.view.draw(&self.game))
    }

    fn announcement(&self, ending: Ending) -> String {
        let line = self.view.unusual_line().unwrap_or_else(|| "Four in a row".to_owned());
        match (ending, self.engine_side) {
            (Ending::Won(winner), Some(engine)) if winner == engine => format!("{line}: the engine wins."),
            (Ending::Won(_), Some(_)) => format!("{line}: you win!"),
            (Ending::Won(winner), None) => format!("{line}: {} wins!", self.view.side(winner)),
            (Ending::NoMoves, _) => "There is no move left, so the game is a draw.".into(),
            (Ending::Repetition, _) => "This position has come up three times, so the game is a draw.".into(),
        }
    }

    fn answer(&mut self, line: &str) -> anyhow::Result<Next> {
        let chosen = self.view.read_move(self.game.position(), line);
        // On a wide board, h is a column and not a call for help.
        if chosen.is_err()
            && let Some(command) = Common::parse(line)
        {
            return command.map_or_else(|reason| Ok(Next::Say(reason)), |command| self.obey(command));
        }
        let searching = "Searching. Ctrl-C stops.";
        let (view, game) = (self.view, &self.game);
        Ok(Next::Say(match (line.to_lowercase().as_str(), chosen) {
            ("" | "show" | "board", _) => view.draw(game).trim_end().to_owned(),
            _ if game.ending().is_some() => GAME_OVER.to_owned(),
            ("hint", _) => with_spinner(searching, None, || view.hint(game, self.limits()))?,
            ("why" | "explain", _) => with_spinner(searching, None, || view.why(game, self.limits()))?,
            (_, Ok(chosen)) => return Ok(self.game.play(chosen).map(|()| Next::Advance)?),
            (_, Err(reason)) => reason,
        }))
    }

    fn obey(&mut self, command: Common) -> anyhow::Result<Next> {
        Ok(match command {
            Common::Undo(count) => self.repeat(count, Self::undo, "undo"),
            Common::Redo(count) => self.repeat(count, Self::redo, "redo"),
            Common::Help => Next::Say(format!("{HELP}\nTo move, type {}.", self.view.instructions())),
            Common::Quit => Next::Leave,
            Common::Restart => self.restart()?,
        })
    }

    fn restart(&mut self) -> anyhow::Result<Next> {
        if self.game.moves() != self.start.moves() {
            writeln!(self.out, "The game so far was: {}", self.view.command(&self.game))?;
        }
        self.game = self.start.clone();
        Ok(Next::Advance)
    }

    fn repeat(&mut self, count: usize, step: fn(&mut Self) -> bool, word: &str) -> Next {
        match (0..count).take_while(|_| step(self)).count() {
            0 => Next::Say(format!("There is nothing to {word}.")),
            _ => Next::Advance,
        }
    }

    /// Goes back to the last position in which a person moved. False if there is none.
    fn undo(&mut self) -> bool {
        let earlier = &self.game.positions()[self.view.set_up_moves()..self.game.moves().len()];
        let Some(plies) = earlier.iter().rev().position(|&position| !self.is_engines_turn(position)) else {
            return false;
        };
        (0..=plies).all(|_| self.game.undo().is_some())
    }

    /// Puts back a person's move, and the engine's reply to it.
    fn redo(&mut self) -> bool {
        let redone = self.game.redo().is_some();
        if redone && self.is_engines_turn(self.game.position()) {
            self.game.redo();
        }
        redone
    }
}
