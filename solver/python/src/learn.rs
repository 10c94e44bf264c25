//! The trainer, and the review of many games by position.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use fourfold::Player;
use fourfold::connect4::reader::{ReadError, Reader};
use fourfold::connect4::sized::{Form, Games, GamesError, Moves, Numbering, Remedy, Rules};
use fourfold::learn::{Course, Lesson, StudyLog};
use pyo3::prelude::*;

use crate::errors::{advised, bad_book, json, parsed, seconds, unsolved, value_error};
use crate::interrupt;
use crate::solver::NativeSolver;

/// A file of games, or its text.
#[derive(FromPyObject)]
pub(crate) enum GamesSource {
    Text(String),
    File(PathBuf),
}

/// The JSON of the study. `results` are the moves of a lesson that was passed, and of one that was missed.
#[pyfunction]
pub(crate) fn learn(
    py: Python<'_>,
    solver: &NativeSolver,
    progress: &str,
    course: &str,
    lesson: Option<i64>,
    results: (Option<String>, Option<String>),
    now: u64,
) -> PyResult<String> {
    if solver.rules != Rules::STANDARD {
        return Err(value_error(format_args!("the courses are for {}", Rules::STANDARD)));
    }
    let side = [Player::First, Player::Second].into_iter().find(|side| side.to_string() == course);
    let course = Course::of(side.ok_or_else(|| value_error(r#"course must be "first" or "second""#))?);
    let mut log =
        StudyLog::from_text(progress).map_err(|flaw| value_error(format_args!("progress {flaw}")))?;
    if let Some(moves) = results.0 {
        log.pass(&lesson_at("passed", &moves)?, now);
    }
    if let Some(moves) = results.1 {
        log.miss(&lesson_at("missed", &moves)?, now);
    }
    let no_lesson = || value_error(format_args!("lesson must be from 1 to {}", course.lessons().len()));
    let asked =
        lesson.map(|number| course.lesson(number.max(0) as usize).ok_or_else(no_lesson)).transpose()?;
    let study =
        interrupt::search(py, &solver.solver, None, None, |search| log.study(course, asked, now, search))?;
    json(&study.map_err(unsolved)?)
}

fn lesson_at(name: &str, moves: &str) -> PyResult<Lesson> {
    let game: Moves = parsed(name, moves)?;
    Lesson::at(&game)
        .ok_or_else(|| value_error(format_args!("{name}={moves:?}: no lesson is on that position")))
}

/// The JSON of the review, and a message for each row that holds no game.
#[pyfunction]
pub(crate) fn review_by_position(
    py: Python<'_>,
    solver: &NativeSolver,
    games: GamesSource,
    player: Option<&str>,
    column: Option<&str>,
    zero_based: bool,
    time_limit: Option<f64>,
) -> PyResult<(String, Vec<String>)> {
    let input: Box<dyn Read> = match games {
        GamesSource::Text(text) => Box::new(io::Cursor::new(text)),
        GamesSource::File(path) => Box::new(File::open(path)?),
    };
    let mut form = Form::default().with_rules(solver.rules);
    if zero_based {
        form.numbering = Numbering::FromZero;
    }
    let advice = |cause: &dyn Display, remedy| match remedy {
        Some(Remedy::NumberFromZero) => format!("{cause}; for columns from 0, use zero_based=True"),
        Some(Remedy::NameColumn | Remedy::NameKey) => {
            format!("{cause}; name the column of the moves with column=")
        }
        remedy => advised(cause, remedy, solver.rules),
    };
    let mut games = Games::default();
    games.read(Reader::new(input).form(form).column(column).games(), player).map_err(
        |error| match error {
            GamesError::Read(ReadError::Io(cause)) => cause.into(),
            GamesError::Read(cause) => value_error(advice(&cause, cause.remedy())),
            cause => value_error(cause),
        },
    )?;
    let time = seconds("time_limit", time_limit)?;
    let review =
        interrupt::search(py, &solver.solver, time, None, |search| search.review_by_position(&games))?;
    let bad_rows = games
        .bad_rows()
        .iter()
        .map(|(line, cause)| format!("line {line}: {}", advice(cause, cause.remedy())));
    Ok((json(&review.map_err(bad_book)?)?, bad_rows.collect()))
}
