//! `solver crab coach`: says what to play, while the player types the seagull's moves.

mod game;
mod request;
mod view;

use std::io::Write;
use std::process::ExitCode;

use clap::Args;
use fourfold::crab::{Board, BoardError, Colour, Count, SIZE, Search, Solver};
use fourfold::play::{Ending, History};
use indicatif::ProgressBar;

use self::game::CoachedGame;
use self::request::Request;
use super::caveats::Caveats;
use super::options::{GameOptions, SearchOptions};
use super::verdicts::list_verdicts;
use crate::options::with_flags;
use crate::prompt::{Common, Input, Prompt};
use crate::working::with_reminder;

#[derive(Args)]
#[command(after_help = view::HELP)]
pub(crate) struct Coach {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Coach {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let mut session = Session {
            game: CoachedGame::new(self.game.history()?),
            caveats: Caveats::default(),
            options: &self.search,
            solver: self.search.solver()?,
            prompt: Prompt::new()?,
            out: anstream::stdout(),
        };
        let talked = session.talk();
        // Even a failed read must not lose the game.
        let resume = session.resume_command();
        let farewell = writeln!(session.out, "To resume this game:\n  {resume}");
        talked?;
        farewell?;
        Ok(ExitCode::SUCCESS)
    }
}

/// What follows a request.
enum Next {
    Show,
    Ask,
    /// The request changes nothing, for this reason.
    Refuse(String),
    Leave,
}

struct Session<'a> {
    game: CoachedGame,
    caveats: Caveats,
    options: &'a SearchOptions,
    solver: Solver,
    prompt: Prompt,
    out: anstream::Stdout,
}

impl Session<'_> {
    fn talk(&mut self) -> anyhow::Result<()> {
        writeln!(self.out, "{}", view::WELCOME)?;
        let mut next = Next::Show;
        loop {
            match next {
                Next::Show => self.show()?,
                Next::Ask => {}
                Next::Refuse(reason) => writeln!(self.out, "{reason}")?,
                Next::Leave => return Ok(()),
            }
            let prompt = if self.game.assumed().ending().is_some() { "> " } else { "Seagull's move> " };
            next = match self.prompt.read(prompt)? {
                Input::Line(line) => match Request::parse(&line) {
                    Ok(request) => self.answer(request)?,
                    Err(reason) => Next::Refuse(reason),
                },
                Input::Interrupted | Input::End => Next::Leave,
            };
        }
    }

    fn search(&self) -> Search<'_> {
        self.options.search(&self.solver, self.prompt.interrupt()).earlier(self.game.earlier())
    }

    fn show(&mut self) -> anyhow::Result<()> {
        if self.game.ending().is_none() && self.game.analysis().is_none() {
            let analyze = || self.search().try_analyze(&self.game.board());
            let analysis = with_reminder(self.options.reminder(), &ProgressBar::hidden(), analyze)?;
            // Advice that Ctrl-C cut short is not fit to be given, nor to be resumed with.
            if self.prompt.interrupt().is_cancelled() {
                return Ok(writeln!(self.out)?);
            }
            self.game.remember(analysis);
        }
        writeln!(self.out)?;
        view::show(&mut self.out, &self.game, &self.caveats)?;
        let hardest = match (self.game.analysis(), self.game.advice()) {
            (Some(analysis), Some(_)) => self.search().hardest_defences(analysis),
            _ => Vec::new(),
        };
        Ok(view::offer(&mut self.out, &hardest, self.game.advice())?)
    }

    fn answer(&mut self, request: Request) -> anyhow::Result<Next> {
        let board = self.game.board();
        Ok(match request {
            Request::Seagull(chosen) => match self.game.seagull_plays(chosen) {
                Ok(slide) => {
                    writeln!(self.out, "The seagull played {slide}.")?;
                    Next::Show
                }
                Err(reason) => Next::Refuse(reason),
            },
            Request::Own(chosen) => self.game.player_plays(chosen).map_or_else(Next::Refuse, |_| Next::Show),
            Request::Common(Common::Undo(count)) => {
                self.step(count, CoachedGame::undo, "undo", "Took back")?
            }
            Request::Common(Common::Redo(count)) => {
                self.step(count, CoachedGame::redo, "redo", "Put back")?
            }
            Request::Common(Common::Restart) => self.begin(Board::start())?,
            Request::Common(Common::Help) => {
                writeln!(self.out, "{}", view::HELP)?;
                Next::Ask
            }
            Request::Common(Common::Quit) => Next::Leave,
            Request::Board(rows, side) if rows.is_empty() => self.ask_for_board(side)?,
            Request::Board(rows, side) => self.begin_typed(&rows, side)?,
            Request::Turn(side) if side == board.to_move() => Next::Show,
            Request::Turn(side) => self.begin(board.with_turn(side))?,
            Request::Continue => match self.game.assumed() {
                game if game.ending() == Some(Ending::Repetition) => self.begin(game.position())?,
                _ => Next::Refuse("Only a game that is drawn by repetition can be continued.".to_owned()),
            },
            Request::Verdicts => self.list_moves()?,
            Request::Show => Next::Show,
        })
    }

    fn step(
        &mut self,
        count: usize,
        step: fn(&mut CoachedGame) -> bool,
        word: &str,
        done: &str,
    ) -> anyhow::Result<Next> {
        let taken = (0..count).take_while(|_| step(&mut self.game)).count();
        if taken == 0 {
            return Ok(Next::Refuse(format!("There is nothing to {word}.")));
        }
        writeln!(self.out, "{done} {}.", Count::Moves(taken))?;
        Ok(Next::Show)
    }

    fn begin_typed(&mut self, rows: &str, side: Colour) -> anyhow::Result<Next> {
        match Board::parse(rows, side) {
            Ok(start) => self.begin(start),
            Err(cause) => Ok(Next::Refuse(format!("That board cannot be used: {cause}."))),
        }
    }

    /// Leaves this game for one that starts on the given board.
    fn begin(&mut self, start: Board) -> anyhow::Result<Next> {
        if self.game.last_slide().is_some() {
            let resume = self.resume_command();
            writeln!(self.out, "To return to the game so far:\n  {resume}")?;
        }
        let turn = match start.to_move() {
            Colour::Red => "It is your move; if it is the seagull's, type turn blue.",
            Colour::Blue => "It is the seagull's move.",
        };
        writeln!(self.out, "The crabs are numbered afresh.\n{turn}")?;
        self.game = CoachedGame::new(History::new(start.renumbered()));
        self.caveats = Caveats::default();
        Ok(Next::Show)
    }

    fn ask_for_board(&mut self, side: Colour) -> anyhow::Result<Next> {
        writeln!(
            self.out,
            "Type each row from the top: R for your crabs, B for the seagull's and . for an\n\
             empty cell, such as B.RB.R. An empty line cancels."
        )?;
        let mut rows: Vec<String> = Vec::new();
        while rows.len() < SIZE {
            let line = match self.prompt.read(&format!("Row {}> ", rows.len() + 1))? {
                Input::Line(line) if Common::parse(&line) != Some(Ok(Common::Quit)) => line,
                _ => return Ok(Next::Leave),
            };
            if line.is_empty() {
                return Ok(Next::Refuse("The board is unchanged.".to_owned()));
            }
            if rows.is_empty() && line.contains('/') {
                return self.begin_typed(&line, side);
            }
            // Empty rows stand in for those to come, so that a slip is caught while it is one line to retype.
            let so_far = rows.iter().map(String::as_str).chain([line.as_str()]).chain(["......"; SIZE]);
            match Board::parse(&so_far.take(SIZE).collect::<Vec<_>>().join("/"), side) {
                Ok(_) | Err(BoardError::Crabs { .. } | BoardError::TwoWinners) => rows.push(line),
                Err(cause) => writeln!(self.out, "Try that row again: {cause}.")?,
            }
        }
        let rows = rows.join("/");
        Ok(match self.begin_typed(&rows, side)? {
            Next::Refuse(reason) => {
                Next::Refuse(format!("{reason}\nCorrect it in one line: board {rows} {side}"))
            }
            next => next,
        })
    }

    fn list_moves(&mut self) -> anyhow::Result<Next> {
        if self.game.ending().is_some() {
            return Ok(Next::Refuse("The game is over, so there are no moves.".to_owned()));
        }
        let analysis = self.search().every_move().try_analyze(&self.game.board())?;
        let heading = match analysis.board.to_move() {
            Colour::Red => "Your moves, best first:",
            Colour::Blue => "The seagull's moves, with the verdict for the seagull:",
        };
        writeln!(self.out, "{heading}")?;
        list_verdicts(&mut self.out, &analysis, self.game.advice(), "the advice")?;
        Ok(Next::Ask)
    }

    fn resume_command(&self) -> String {
        // With the advice, which a new search might not repeat.
        let flags = GameOptions::flags(&self.game.assumed()).chain(self.options.flags());
        with_flags("solver crab coach", flags)
    }
}
