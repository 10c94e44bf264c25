//! The rules of the game: from the arguments `size` and `connect`, and as an observation states them.

use std::fmt::{Display, Write};

use fourfold::connect4::sized::{Form, NotationError, Rules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::errors::{bad_position, other_rules_advice, parsed, value_error};

/// Rules are looked for this far down in an observation, which may well contain itself.
const DEEPEST_NESTING: usize = 2;

/// The argument `size`. A pair of numbers is refused, since it may be an array's shape, with the rows first.
pub(crate) fn size_name(size: &Bound<'_, PyAny>) -> PyResult<String> {
    size.extract().map_err(|_| {
        PyTypeError::new_err(format!("size={size}: give a string of columns by rows, such as \"7x6\""))
    })
}

/// The rules that the arguments give. What they leave open is as in `unstated`.
pub(crate) fn rules(size: Option<&str>, connect: Option<i64>, unstated: Rules) -> PyResult<Rules> {
    let board = size.map_or(Ok(unstated), |size| parsed("size", size))?;
    let Some(connect) = connect else {
        return Ok(board.with_connect(unstated.connect()).unwrap_or(board));
    };
    let bad = |cause: &dyn Display| value_error(format_args!("connect={connect}: {cause}"));
    let length = connect.try_into().map_err(|_| bad(&"the length of a line cannot be below 0"))?;
    board.with_connect(length).map_err(|cause| bad(&cause))
}

/// The arguments that give `rules`, each after a comma, without those that have their default.
pub(crate) fn arguments(rules: Rules) -> String {
    let size = rules.size().if_unusual().map(|_| format!(", size='{}'", rules.board_name()));
    let is_implied = rules.variant().is_some() || rules == rules.size().into();
    let connect = (!is_implied).then(|| format!(", connect={}", rules.connect()));
    [size, connect].into_iter().flatten().collect()
}

/// Refuses a `Position` whose rules are not those `wanted`.
pub(crate) fn check_same(found: Rules, wanted: Rules) -> PyResult<()> {
    let size = found.size();
    if found == wanted {
        Ok(())
    } else if wanted.variant().is_none() && wanted.with_size(size) == found {
        Err(value_error(format_args!(
            "the position is on a {size} board, and not on {}; use size=\"{size}\"",
            wanted.size()
        )))
    } else {
        let advice = other_rules_advice(found);
        Err(value_error(format_args!("it is a position of {found}, but the game is {wanted}; {advice}")))
    }
}

/// Refuses an observation that states other rules than those `wanted`.
pub(crate) fn check_stated(observation: &Bound<'_, PyMapping>, wanted: Rules) -> PyResult<()> {
    // The library knows which fields state rules, and checks them before it looks for an object's board.
    let mut object = "{ ".to_owned();
    write_fields(&mut object, observation, DEEPEST_NESTING)?;
    match Form::default().with_rules(wanted).read(&(object + "}")) {
        Err(error @ (NotationError::OtherRules { .. } | NotationError::UnknownRules(_))) => {
            Err(bad_position(&error, wanted))
        }
        _ => Ok(()),
    }
}

/// Leaves out lists and arrays, which state no rule and are slow to print.
fn write_fields(text: &mut String, fields: &Bound<'_, PyMapping>, depth: usize) -> PyResult<()> {
    for item in fields.items()? {
        let (name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        match value.cast::<PyMapping>() {
            Ok(inner) if depth > 0 => write_fields(text, inner, depth - 1)?,
            Err(_) if value.is_instance_of::<PyString>() || value.len().is_err() => {
                let _ = write!(text, "\"{name}\": {value}, ");
            }
            _ => {}
        }
    }
    Ok(())
}
