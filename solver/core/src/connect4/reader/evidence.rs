//! What some rows of a file show about all of them.

use super::error::ReadError;
use super::layout::Layout;
use super::lines::Line;
use crate::connect4::notation::{Arrangement, Form, Notation, NotationError, Remedy};
use crate::connect4::rules::Numbering;

/// The notation of the first board in `sample`, and the one arrangement of the boards that have it.
pub(super) fn arrangement(
    sample: &[&Line],
    layout: &Layout,
) -> Result<Option<(Notation, Arrangement)>, NotationError> {
    let notation = |line: &&Line| Notation::detect_on(&layout.parse(line).text, layout.form.size);
    let first = sample.iter().map(notation).find(|each| !each.keeps_order());
    let Some(first) = first.filter(|_| layout.form.arrangement.is_none()) else { return Ok(None) };
    let boards: Vec<_> = sample.iter().copied().filter(|line| notation(line) == first).collect();
    let read = |form| {
        let layout = Layout { form, ..layout.clone() };
        boards.iter().map(|line| layout.parse(line).moves.ok()).collect()
    };
    Ok(layout.form.arrangement_of_all(read)?.map(|found| (first, found)))
}

/// Whether `rows` prove that the columns count from 1. If not, one that needs them to count from 0 speaks for all.
pub(super) fn counts_from_one<'a>(
    rows: impl Iterator<Item = &'a Line>,
    layout: &Layout,
    is_late: bool,
) -> Result<bool, ReadError> {
    let from_zero = Layout { form: Form { numbering: Numbering::FromZero, ..layout.form }, ..layout.clone() };
    let (last_column, mut proofs, mut doubts) = (layout.form.size.width().to_string(), 0, Vec::new());
    for row in rows.filter(|row| row.trimmed().contains('0') || row.trimmed().contains(&last_column)) {
        match (layout.parse(row).moves, from_zero.parse(row).moves.ok()) {
            (Err(error), Some(_)) if error.remedy() == Some(Remedy::NumberFromZero) => {
                doubts.push((row.number, error));
            }
            // Boards and letters are the same in both.
            (Ok(moves), other) => {
                proofs += usize::from(other.unwrap_or(moves) == moves && moves.position().ply() > 0);
            }
            _ => {}
        }
    }
    match doubts.first().filter(|_| doubts.len() >= proofs) {
        Some((line, error)) => Err(ReadError::ZeroBased { line: *line, cause: error.to_string(), is_late }),
        None => Ok(proofs > 0),
    }
}
