//! What some rows of a file show about all of them.

use super::error::ReadError;
use super::layout::Layout;
use super::lines::Line;
use super::row::parse_line;
use crate::connect4::notation::{Arrangement, Form, Notation, NotationError, Remedy};
use crate::connect4::rules::Numbering;

/// The notation of the first board in `sample`, and the one arrangement of the boards that have it.
pub(super) fn arrangement(
    sample: &[&Line],
    layout: &Layout,
) -> Result<Option<(Notation, Arrangement)>, NotationError> {
    if layout.form.arrangement.is_some() {
        return Ok(None);
    }
    let notation = |line: &&Line| Notation::detect_on(&parse_line(line, layout).text, layout.form.size);
    let Some(first) = sample.iter().map(notation).find(|each| !each.keeps_order()) else { return Ok(None) };
    let boards: Vec<_> = sample.iter().copied().filter(|line| notation(line) == first).collect();
    let read = |form| {
        let layout = Layout { form, ..layout.clone() };
        boards.iter().map(|line| parse_line(line, &layout).moves.ok()).collect()
    };
    Ok(layout.form.arrangement_of_all(read)?.map(|found| (first, found)))
}

/// Whether `rows` prove that the columns count from 1. It is an error if some rows need them to count from 0,
/// and those are at least as many.
pub(super) fn counts_from_one<'a>(
    rows: impl Iterator<Item = &'a Line>,
    layout: &Layout,
    is_late: bool,
) -> Result<bool, ReadError> {
    let from_zero = Layout { form: Form { numbering: Numbering::FromZero, ..layout.form }, ..layout.clone() };
    let last_column = layout.form.size.width().to_string();
    let mut one_based_rows = 0;
    let mut zero_based_rows = Vec::new();
    for row in rows.filter(|row| row.trimmed().contains('0') || row.trimmed().contains(&last_column)) {
        match (parse_line(row, layout).moves, parse_line(row, &from_zero).moves.ok()) {
            (Err(error), Some(_)) if error.remedy() == Some(Remedy::NumberFromZero) => {
                zero_based_rows.push((row.number, error));
            }
            // Boards and letters are the same in both.
            (Ok(moves), other) => {
                one_based_rows += usize::from(other.unwrap_or(moves) == moves && moves.position().ply() > 0);
            }
            _ => {}
        }
    }
    match zero_based_rows.first() {
        Some((line, error)) if zero_based_rows.len() >= one_based_rows => {
            Err(ReadError::ZeroBased { line: *line, cause: error.to_string(), is_late })
        }
        _ => Ok(one_based_rows > 0),
    }
}
