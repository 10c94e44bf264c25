//! The library's errors as Python's, with its remedies as arguments.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use fourfold::connect4::sized::{BookError, Bounds, NotationError, Remedy, Rules, SolveError};
use fourfold::crab::TableError;
use fourfold::play::{EngineError, PuzzleError};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(fourfold._errors, AskError);
pyo3::import_exception!(fourfold._errors, BadAnswer);
pyo3::import_exception!(fourfold._errors, GuessWarning);

pub(crate) fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Reads the argument `name`.
pub(crate) fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|cause| value_error(format_args!("{name}={text:?}: {cause}")))
}

pub(crate) fn seconds(name: &str, seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let time = seconds.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64);
    time.transpose().map_err(|_| value_error(format_args!("{name} must be a number of seconds, from 0")))
}

pub(crate) fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|cause| PyRuntimeError::new_err(cause.to_string()))
}

pub(crate) fn bad_position(error: &NotationError, rules: Rules) -> PyErr {
    value_error(with_remedy(error, rules))
}

/// The error's message, and what to pass if that would mend it. `rules` are those in force.
pub(crate) fn with_remedy(error: &NotationError, rules: Rules) -> String {
    advised(error, error.remedy(), rules)
}

/// The same for any `cause`.
pub(crate) fn advised(cause: impl Display, remedy: Option<Remedy>, rules: Rules) -> String {
    let advice = match remedy {
        Some(Remedy::NumberFromZero) => {
            "a string counts columns from 1, so for columns from 0 give a list of integers".to_owned()
        }
        Some(Remedy::OtherSize(Some(size))) => format!("for that board, use size=\"{size}\""),
        Some(Remedy::OtherSize(None)) => "for another board, use size=".to_owned(),
        Some(Remedy::OtherRules(found)) => other_rules_advice(found),
        Some(Remedy::LongerLine) if rules.with_connect(rules.connect() + 1).is_ok() => {
            "if it takes a longer line to win, use connect=".to_owned()
        }
        Some(Remedy::ReadAs(notation)) => format!("you may want Position(..., notation=\"{notation}\")"),
        Some(Remedy::SayTurn(side)) => format!("if it is {side}'s move, use turn=\"{}\"", side.symbol()),
        Some(Remedy::NameArrangement) => "say which with arrangement=".to_owned(),
        _ => return cause.to_string(),
    };
    format!("{cause}; {advice}")
}

pub(crate) fn other_rules_advice(rules: Rules) -> String {
    format!("for that game, use size=\"{}\", connect={}", rules.board_name(), rules.connect())
}

pub(crate) fn bad_book(error: BookError) -> PyErr {
    PyOSError::new_err(error.to_string())
}

pub(crate) fn bad_table(error: TableError) -> PyErr {
    PyOSError::new_err(error.to_string())
}

pub(crate) fn unsolved(error: SolveError) -> PyErr {
    match error {
        SolveError::Stopped { bounds: Bounds { low, high }, .. } => {
            PyTimeoutError::new_err(format!("the time ran out; the score is from {low} to {high}"))
        }
        SolveError::Book(damage) => bad_book(damage),
        other => value_error(other),
    }
}

pub(crate) fn no_move(error: EngineError) -> PyErr {
    match error {
        EngineError::Failed(cause) => PyOSError::new_err(cause.to_string()),
        other => value_error(other),
    }
}

pub(crate) fn no_puzzle(error: PuzzleError) -> PyErr {
    match error {
        PuzzleError::Stopped => PyTimeoutError::new_err("the time ran out before there was a puzzle"),
        PuzzleError::Book(damage) => bad_book(damage),
        other => value_error(other),
    }
}
