//! Lesson after lesson at the prompt.

use std::io::Write;

use fourfold::Limits;
use fourfold::connect4::sized::{Moves, Numbering, Search, SolveError, Solver};
use fourfold::learn::{Course, Drill, Lesson, Response, StudyLog, Teaching};
use fourfold::play::Dice;

use super::file::ProgressFile;
use super::now;
use crate::board::{Board, LETTERS};
use crate::plan::Legend;
use crate::prompt::{Common, Input, Prompt};
use crate::style::BOLD;

pub(super) const HELP: &str = "\
At the prompt, type a column or one of these:
  hint       be told the move, which counts as a miss
  show       draw the board again
  quit       leave; your progress is kept after every lesson";

pub(super) struct Session<'a> {
    pub course: &'static Course,
    pub log: StudyLog,
    pub file: ProgressFile,
    pub solver: &'a Solver,
    pub dice: Dice,
    pub prompt: Prompt,
}

impl<'a> Session<'a> {
    pub(super) fn run(mut self, asked: Option<Lesson>) -> anyhow::Result<()> {
        let mut out = anstream::stdout();
        writeln!(out, "The {} player's course. Your progress is kept in {}.", self.course.side(), self.file)?;
        match self.lessons(asked) {
            // Only Ctrl-C stops a search here.
            Err(error) if matches!(error.downcast_ref(), Some(SolveError::Stopped { .. })) => Ok(()),
            ended => ended,
        }
    }

    fn lessons(&mut self, mut asked: Option<Lesson>) -> anyhow::Result<()> {
        let mut out = anstream::stdout();
        loop {
            let standing = self.log.standing(self.course, now());
            writeln!(out, "{}", standing.text().join(" "))?;
            let Some(lesson) = asked.or(standing.next) else {
                return Ok(writeln!(out, "There is nothing more to do today.")?);
            };
            let is_shown = asked.take().is_some() || !self.log.has_met(&lesson);
            if is_shown && !self.show(&lesson.teach(&mut self.search())?)? {
                return Ok(());
            }
            let varied = lesson.for_drill(is_shown, &mut self.dice);
            if !self.drill(Drill::new(varied, &mut self.search())?, is_shown)? {
                return Ok(());
            }
        }
    }

    fn search(&self) -> Search<'a> {
        self.solver.search(Limits::none().with_cancel(self.prompt.interrupt()))
    }

    /// The next line in small letters. `None` if the user leaves.
    fn read(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        Ok(match self.prompt.read(prompt)? {
            Input::Line(line) if Common::parse(&line) != Some(Ok(Common::Quit)) => Some(line.to_lowercase()),
            _ => None,
        })
    }

    /// Returns whether the user goes on.
    fn show(&mut self, teaching: &Teaching) -> anyhow::Result<bool> {
        let (Teaching { lesson, plan, .. }, mut out) = (teaching, anstream::stdout());
        let board = Board { plan: plan.as_ref(), ..board(lesson.moves()) };
        let kind = if plan.is_some() { "a plan" } else { "a move" };
        writeln!(out, "\n{BOLD}Lesson {}: {kind} for {}{BOLD:#}\n{board}", lesson.number(), self.side())?;
        plan.iter().try_for_each(|plan| writeln!(out, "{}", Legend { plan, numbering: board.numbering }))?;
        writeln!(out, "{}", teaching.text(board.wording()).join("\n"))?;
        Ok(self.read("Press Enter to try it> ")?.is_some())
    }

    fn side(&self) -> &'static str {
        LETTERS[self.course.side() as usize]
    }

    /// Returns whether the user goes on.
    fn drill(&mut self, mut drill: Drill, was_shown: bool) -> anyhow::Result<bool> {
        let (mut out, number, mut is_missed) = (anstream::stdout(), drill.lesson().number(), false);
        let task = if drill.teaching().plan.is_some() { "Follow the plan" } else { "Find the move" };
        let repeat = if was_shown { String::new() } else { format!("Lesson {number} again. ") };
        writeln!(out, "\n{BOLD}{repeat}{task}, as {}.{BOLD:#}\n{}", self.side(), board(drill.game()))?;
        while !drill.is_over() {
            let Some(line) = self.read("Your move> ")? else { return Ok(false) };
            match self.respond(&mut drill, &line)? {
                Ok(Response::Missed { lesson, text }) => {
                    is_missed |= lesson == *drill.lesson();
                    self.log.miss(&lesson, now());
                    self.file.save(&mut self.log)?;
                    writeln!(out, "{}", text.join(" "))?;
                }
                Ok(Response::AlsoGood(text)) => writeln!(out, "{}", text.join(" "))?,
                Ok(_) if drill.is_over() => writeln!(out, "\n{}", board(drill.game()))?,
                Ok(_) => {
                    let defence = drill.game().columns()[drill.game().columns().len() - 1];
                    writeln!(out, "Right. The defence is column {defence}.\n\n{}", board(drill.game()))?;
                }
                Err(other) => writeln!(out, "{other}")?,
            }
        }
        if !is_missed {
            self.log.pass(drill.lesson(), now());
            self.file.save(&mut self.log)?;
        }
        writeln!(
            out,
            "{BOLD}Lesson {number} {}.{BOLD:#}",
            if is_missed { "will come back soon" } else { "is passed" }
        )?;
        Ok(true)
    }

    /// What comes of a typed `line`, or what to say if it is no move.
    fn respond(&mut self, drill: &mut Drill, line: &str) -> Result<Result<Response, String>, SolveError> {
        let (board, mut search) = (board(drill.game()), self.search());
        let response = match (board.position.legal_column(line, board.numbering), line) {
            (Ok(column), _) => drill.play(column, board.wording(), &mut search, &mut self.dice)?,
            (_, "hint") => drill.give_up(board.wording()),
            (_, "" | "show" | "board") => return Ok(Err(board.to_string())),
            _ if Common::parse(line) == Some(Ok(Common::Help)) => return Ok(Err(HELP.to_owned())),
            (Err(cause), _) => {
                return Ok(Err(format!("That cannot be played: {cause}. Type help for the commands.")));
            }
        };
        response.map(Ok).ok_or(SolveError::GameOver)
    }
}

fn board(game: &Moves) -> Board<'static> {
    Board { has_row_numbers: true, ..Board::of(game, Numbering::FromOne) }
}
