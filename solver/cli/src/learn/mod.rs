//! `solver learn`: the trainer.

mod file;
mod session;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::ensure;
use clap::Args;
use fourfold::connect4::sized::{Notation, Numbering, Rules, Search, Solver};
use fourfold::learn::{Course, Lesson, StudyLog};
use fourfold::play::Dice;
use fourfold::{Limits, Player};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::{RowWriter, note, print_json};

use self::file::ProgressFile;
use self::session::{HELP, Session};
use crate::options::{SolverOptions, side_parser};
use crate::play::options::new_seed;
use crate::prompt::Prompt;

#[derive(Args)]
#[command(after_help = format!("{HELP}\n
Examples:
  solver learn
  solver learn --course second
  solver learn --lesson 12
  solver learn --export > backup.json"))]
pub(crate) struct Learn {
    /// The side that you learn to play
    #[arg(long, value_name = "SIDE", default_value = "first", value_parser = side_parser())]
    course: Player,
    /// Start with this lesson, in the place of the next one
    #[arg(long, value_name = "N", conflicts_with_all = ["list", "export", "import"])]
    lesson: Option<usize>,
    /// The file that keeps your progress [default: .fourfold-progress.json in your home folder]
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// Print all the lessons of the course, one on each line
    #[arg(long, group = "errand")]
    list: bool,
    /// Print your progress, in the form that the web page and --import take
    #[arg(long, group = "errand", conflicts_with = "json")]
    export: bool,
    /// Add the progress in this file to yours
    #[arg(long, value_name = "FILE", group = "errand")]
    import: Option<PathBuf>,
    /// Print how far you have come and the next lesson as one JSON object, or with --list each lesson as one
    #[arg(long)]
    json: bool,
    /// Meet the same defences again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    search: SolverOptions,
}

impl Learn {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let course = Course::of(self.course);
        let no_lesson =
            || WrongCall(format!("bad --lesson: the course has lessons 1 to {}", course.lessons().len()));
        let asked = self.lesson.map(|number| course.lesson(number).ok_or_else(no_lesson)).transpose()?;
        let solver = self.search.solver(Rules::STANDARD)?;
        if self.list {
            return self.list(course, &solver);
        }
        let file = ProgressFile::at(self.progress.as_deref())?;
        let mut log = file.read()?;
        if let Some(path) = &self.import {
            let added = file::read(path)?;
            ensure!(added != StudyLog::default(), "{} holds no progress", path.display());
            log.merge(added);
            file.save(&mut log)?;
            note(format_args!("added {} to {file}", path.display()));
        }
        self.go_on(course, asked, (file, log), &solver)?;
        Ok(ExitCode::SUCCESS)
    }

    fn go_on(
        &self,
        course: &'static Course,
        asked: Option<Lesson>,
        (file, log): (ProgressFile, StudyLog),
        solver: &Solver,
    ) -> anyhow::Result<()> {
        if self.export {
            Ok(write!(io::stdout(), "{}", log.to_text())?)
        } else if self.json {
            print_json(&log.study(course, asked, now(), &mut solver.search(Limits::none()))?)
        } else if self.import.is_some() {
            Ok(writeln!(io::stdout(), "{}", log.standing(course, now()).text().join(" "))?)
        } else {
            file.check_writable()?;
            let (dice, prompt) = (Dice::new(self.seed.unwrap_or_else(new_seed)), Prompt::new()?);
            Session { course, log, file, solver, dice, prompt }.run(asked)
        }
    }

    fn list(&self, course: &'static Course, solver: &Solver) -> anyhow::Result<ExitCode> {
        let line = |search: &mut Search<'_>, lesson: &Lesson| {
            let teaching = lesson.teach(search)?;
            let answer = match (lesson.column(), teaching.plan.as_ref().map(|plan| plan.marks().len())) {
                _ if self.json => return anyhow::Ok(serde_json::to_string(&teaching)? + "\n"),
                (Some(column), _) => format!("column {column}"),
                (None, Some(1)) => "a plan with 1 mark".to_owned(),
                (None, marks) => format!("a plan with {} marks", marks.unwrap_or(0)),
            };
            let percent = 100.0 * lesson.chance();
            Ok(format!(
                "{:>4}  {percent:>6.2}%  {:<24}  {answer}\n",
                lesson.number(),
                lesson.moves().write(Notation::Moves, Numbering::FromOne)?
            ))
        };
        let (lessons, mut text) = (course.lessons().collect::<Vec<_>>(), String::new());
        solver.search(Limits::none()).ask_each(&lessons, line, |line| text += &line)?;
        RowWriter::to_stdout().write(text.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
