//! A puzzle at the prompt.

use std::io::Write;
use std::time::Duration;

use fourfold::connect4::sized::{Account, Column, Moves, Numbering, Search, SolveError, Solver, Trial};
use fourfold::crab::Count;
use fourfold::{Limits, Outcome};

use crate::board::{Board, winning_line};
use crate::explain::AccountView;
use crate::prompt::{Common, Input, Prompt};
use crate::style::BOLD;

/// The longest wait for why a move is wrong, which only a large board can use up.
const ANSWER_TIME_LIMIT: Duration = Duration::from_secs(3);

pub(super) const HELP: &str = "\
At the prompt, type a column or one of these:
  hint       a little help, and more each time
  solution   give up, and see why the answer wins
  show       draw the board again
  restart    start the puzzle again
  quit       leave";

/// What a puzzle asks for.
#[derive(Clone, Copy)]
pub(super) enum Task {
    /// A win in so many moves.
    WinIn(usize),
    /// One move that keeps this outcome.
    Keep(Outcome),
}

/// Sets the `task` in the position after `start`, and talks until it is done or given up.
pub(super) fn set(start: Moves, task: Task, solver: &Solver, numbering: Numbering) -> anyhow::Result<()> {
    Attempt { start, task, game: start, hints: 0, solver, numbering, prompt: Prompt::new()? }.talk()
}

struct Attempt<'a> {
    start: Moves,
    task: Task,
    /// With the right moves so far, and the defences to them.
    game: Moves,
    /// How many were given for this move.
    hints: usize,
    solver: &'a Solver,
    numbering: Numbering,
    prompt: Prompt,
}

impl<'a> Attempt<'a> {
    fn talk(&mut self) -> anyhow::Result<()> {
        let mut out = anstream::stdout();
        writeln!(out, "{}\nType a column, or hint, solution or quit.", self.task())?;
        while let Input::Line(line) = self.prompt.read("Your move> ")? {
            match self.answer(&line.to_lowercase()) {
                Ok(Next::Ask(text)) => writeln!(out, "{text}")?,
                Ok(Next::End(text)) => return Ok(write!(out, "{text}")?),
                Err(SolveError::Stopped { .. }) => writeln!(out, "The search was cut short.")?,
                Err(failure) => return Err(failure.into()),
            }
        }
        Ok(())
    }

    fn board(&self) -> Board<'static> {
        Board::of(&self.game, self.numbering)
    }

    fn search(&self) -> Search<'a> {
        self.solver.search(Limits::none().with_cancel(self.prompt.interrupt()).with_time(ANSWER_TIME_LIMIT))
    }

    fn played(&self) -> &[Column] {
        &self.game.columns()[self.start.columns().len()..]
    }

    /// What is left to do, as in `win in 3 moves`.
    fn goal(&self) -> String {
        match self.task {
            Task::WinIn(moves) => format!("win in {}", Count::Moves(moves - self.played().len() / 2)),
            Task::Keep(Outcome::Win) => "keep the win".to_owned(),
            Task::Keep(_) => "hold the draw".to_owned(),
        }
    }

    fn task(&self) -> String {
        let side = self.board().wording().sides[self.start.position().to_move() as usize];
        format!("\n{}\n{BOLD}{side} to move, and {}.{BOLD:#}", self.board(), self.goal())
    }

    fn answer(&mut self, line: &str) -> Result<Next, SolveError> {
        let (position, mut search) = (self.game.position(), self.search());
        let column = match (position.legal_column(line, self.numbering), Common::parse(line), line) {
            (Ok(column), ..) => column,
            (_, Some(Ok(Common::Quit)), _) => return Ok(Next::End(String::new())),
            (_, Some(Ok(Common::Help)), _) => return Ok(Next::Ask(HELP.to_owned())),
            (_, Some(Ok(Common::Restart)), _) => {
                (self.game, self.hints) = (self.start, 0);
                return Ok(Next::Ask(self.task()));
            }
            (.., "" | "show" | "board") => return Ok(Next::Ask(self.task())),
            (.., "hint") => {
                let hints = search.hints(position, self.board().wording())?;
                let hint = &hints[self.hints.min(hints.len() - 1)];
                self.hints += 1;
                let board = (!hint.marks.is_empty())
                    .then(|| format!("\n{}\n", Board { marks: &hint.marks, ..self.board() }));
                return Ok(Next::Ask(format!("{}Hint: {}", board.unwrap_or_default(), hint.text)));
            }
            (.., "solution") => {
                let account = &search.solution(position)?;
                return Ok(Next::End(format!("\n{}", AccountView { board: self.board(), account })));
            }
            (Err(cause), ..) => {
                return Ok(Next::Ask(format!("That cannot be played: {cause}. Type help for the commands.")));
            }
        };
        let trial = match self.task {
            Task::WinIn(_) => search.try_move(position, column)?,
            Task::Keep(_) => search.try_to_keep(position, column)?,
        };
        Ok(match trial.ok_or(SolveError::GameOver)? {
            Trial::Wrong(account) => Next::Ask(format!(
                "\n{}{BOLD}That does not {}. Try again.{BOLD:#}",
                AccountView { board: self.board(), account: &account },
                self.goal()
            )),
            Trial::Right(reply) => {
                self.play(&[column, reply]);
                let reply = self.numbering.label(reply);
                Next::Ask(format!("Right. The defence is column {reply}.\n{}", self.task()))
            }
            Trial::Solved => {
                self.play(&[column]);
                let account = search.account_of(self.start.position(), self.played()[0]).ok();
                let idea =
                    account.as_ref().and_then(Account::idea).map(|idea| idea + "\n").unwrap_or_default();
                let line = self.game.position().winner().map(|_| winning_line(position.rules()) + ". ");
                let line = line.unwrap_or_default();
                Next::End(format!("\n{}\n{BOLD}{line}Solved!{BOLD:#}\n{idea}", self.board()))
            }
        })
    }

    fn play(&mut self, columns: &[Column]) {
        self.hints = 0;
        for &column in columns {
            self.game.try_push(column).expect("the move was tried");
        }
    }
}

/// What to say to a typed line, and whether another follows.
enum Next {
    Ask(String),
    End(String),
}
