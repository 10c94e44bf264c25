//! Many positions at once. The package hands them over a slice at a time, so memory stays bounded.

use std::sync::OnceLock;
use std::time::Duration;

use fourfold::connect4::sized::{self, Arrays, Form, NotationError, Score, Search, SolveError};
use fourfold::play::EngineError;
use numpy::{Element, PyArray1, PyReadonlyArray2, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::errors::{bad_position, seconds, unsolved, value_error, with_remedy};
use crate::grades::judge;
use crate::interrupt;
use crate::mover::Mover;
use crate::position::{Position, are_actions, form};
use crate::solver::NativeSolver;

/// Stands for a column that cannot be played, and for the scores of a bad row.
pub(crate) const ILLEGAL: i8 = i8::MIN;

/// The reading of one call's positions, and the slice of them that is in hand.
#[pyclass(module = "fourfold._native")]
pub(crate) struct Batch {
    native: Py<NativeSolver>,
    form: Form,
    /// Settled by the first slice of an array.
    arrays: Option<Arrays>,
    marks_bad_rows: bool,
    time: Option<Duration>,
    /// `None` for a bad row.
    positions: Vec<Option<sized::Position>>,
    /// The index of the first of them.
    start: usize,
    has_read_any: bool,
    /// Why the first row that was marked is bad.
    first_fault: OnceLock<String>,
}

#[derive(FromPyObject)]
enum Slice<'py> {
    Bytes(PyReadonlyArrayDyn<'py, i8>),
    Floats(PyReadonlyArrayDyn<'py, f64>),
    Objects(Vec<Bound<'py, PyAny>>),
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        native: Py<NativeSolver>,
        turn: Option<&Bound<'_, PyAny>>,
        arrangement: Option<&str>,
        marks_bad_rows: bool,
        time_limit: Option<f64>,
    ) -> PyResult<Self> {
        let form = form(native.get().rules, turn, arrangement)?;
        let time = seconds("time_limit", time_limit)?;
        Ok(Self {
            native,
            form,
            arrays: None,
            marks_bad_rows,
            time,
            positions: Vec::new(),
            start: 0,
            has_read_any: false,
            first_fault: OnceLock::new(),
        })
    }

    /// Takes the next slice: a list, or a C-ordered array of `int8` or `float64`.
    fn load(&mut self, py: Python<'_>, rows: Slice<'_>) -> PyResult<()> {
        self.start += self.positions.len();
        self.positions.clear();
        match rows {
            Slice::Bytes(array) => self.load_array(py, &array, Arrays::position),
            Slice::Floats(array) => self.load_array(py, &array, position_of_floats),
            Slice::Objects(rows) => self.load_objects(rows),
        }?;
        self.has_read_any |= self.positions.iter().any(Option::is_some);
        Ok(())
    }

    /// The slice as `Position`s.
    fn positions(&self) -> PyResult<Vec<Position>> {
        let reached = |(row, position): (usize, &Option<sized::Position>)| {
            let moves = position.and_then(sized::Moves::reaching);
            let no_game = || value_error(format_args!("row {row}: no game that reaches it was found"));
            Ok(Position { moves: moves.ok_or_else(no_game)?, keeps_order: false })
        };
        (self.start..).zip(&self.positions).map(reached).collect()
    }

    /// Whether `object` is the cells of one board.
    fn is_board(&self, object: &Bound<'_, PyAny>) -> bool {
        Position::read(object, self.form).is_ok_and(|position| !position.keeps_order)
    }

    /// Why the first row was marked as bad, if all were.
    #[getter]
    fn cause_of_all_marks(&self) -> Option<&str> {
        self.first_fault.get().filter(|_| !self.has_read_any).map(String::as_str)
    }

    /// The column of `mover` in each row. A row's seed is `seed` plus its index.
    fn moves<'py>(&self, py: Python<'py>, mover: &Mover, seed: u64) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let (mut rows, mut turns) = (Vec::new(), Vec::new());
        for (row, &position) in self.positions.iter().enumerate() {
            let turn = match position {
                Some(position) if position.final_score().is_some() => {
                    self.bad_row(row, &EngineError::GameOver.to_string())?
                }
                _ => position.map(|position| (position, seed.wrapping_add((self.start + row) as u64))),
            };
            rows.extend(turn.map(|_| row));
            turns.extend(turn);
        }
        let mut columns = vec![ILLEGAL; self.positions.len()];
        for (row, column) in rows.into_iter().zip(mover.choose_each(py, &turns)?) {
            columns[row] = column.index() as i8;
        }
        Ok(PyArray1::from_vec(py, columns))
    }

    fn scores<'py>(
        &self,
        py: Python<'py>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let mut scores = Vec::with_capacity(self.positions.len());
        self.ask(
            py,
            progress.as_ref(),
            |search, position, _| search.score(position),
            |score| scores.push(score.map_or(ILLEGAL, Score::get)),
        )?;
        Ok(PyArray1::from_vec(py, scores))
    }

    /// One row after another.
    fn column_scores<'py>(
        &self,
        py: Python<'py>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let no_scores = sized::PerColumn::filled(self.form.size, None);
        let mut scores = Vec::new();
        self.ask(
            py,
            progress.as_ref(),
            |search, position, _| search.column_scores(position),
            |columns| {
                let columns = columns.unwrap_or(no_scores);
                scores.extend(columns.iter().map(|score| score.map_or(ILLEGAL, Score::get)));
            },
        )?;
        Ok(PyArray1::from_vec(py, scores))
    }

    /// The rows of [`judge`] one after another. `wanted` has a row of columns for each position.
    fn judge<'py>(
        &self,
        py: Python<'py>,
        wanted: PyReadonlyArray2<'_, bool>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let wanted: Vec<_> = wanted.as_slice()?.chunks(self.form.size.width()).collect();
        let mut rows = Vec::new();
        self.ask(
            py,
            progress.as_ref(),
            |search, position, row| judge(search, position, wanted[row]),
            |row| rows.extend(row.into_iter().flatten()),
        )?;
        Ok(PyArray1::from_vec(py, rows))
    }
}

impl Batch {
    fn load_objects(&mut self, rows: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        for row in rows {
            let position = match Position::read(&row, self.form) {
                Ok(position) => Some(position.moves.position()),
                // A number means that a whole column of moves was read wrongly, so it is never just marked.
                // NaN is only a missing row.
                Err(_) if row.len().is_err() && row.extract::<f64>().is_ok_and(f64::is_finite) => {
                    return Err(value_error(format_args!(
                        "row {}: {row} is a number, not a position; give moves as text, \
                         as pandas reads them with dtype=str",
                        self.start + self.positions.len()
                    )));
                }
                Err(error)
                    if error.is_instance_of::<PyValueError>(row.py())
                        || error.is_instance_of::<PyTypeError>(row.py()) =>
                {
                    self.bad_row(self.positions.len(), &error.value(row.py()).to_string())?
                }
                Err(other) => return Err(other),
            };
            self.positions.push(position);
        }
        Ok(())
    }

    fn load_array<N: Element + Copy + Into<f64> + Sync>(
        &mut self,
        py: Python<'_>,
        array: &PyReadonlyArrayDyn<'_, N>,
        read: fn(&Arrays, &[N]) -> Result<sized::Position, NotationError>,
    ) -> PyResult<()> {
        let (cells, shape) = (array.as_slice()?, array.shape().get(1..).unwrap_or_default());
        let length: usize = shape.iter().product();
        let first_row = &cells[..length.min(cells.len())];
        if length == 0 || (!cells.is_empty() && are_actions(shape, first_row, self.form.size)) {
            return self.load_objects(array.try_iter()?.collect::<PyResult<_>>()?);
        }
        let rules = self.form.rules();
        let arrays = match self.arrays.take() {
            Some(arrays) => arrays,
            None => Arrays::new(self.form, shape)
                .settled_by(cells)
                .map_err(|error| bad_position(&error, rules))?,
        };
        py.detach(|| {
            for cells in cells.chunks(length) {
                let position = read(&arrays, cells)
                    .map(Some)
                    .or_else(|error| self.bad_row(self.positions.len(), &with_remedy(&error, rules)))?;
                self.positions.push(position);
            }
            self.arrays = Some(arrays);
            Ok(())
        })
    }

    fn bad_row<T>(&self, row: usize, cause: &str) -> PyResult<Option<T>> {
        let fault = || format!("row {}: {cause}", self.start + row);
        if self.marks_bad_rows {
            self.first_fault.get_or_init(fault);
            Ok(None)
        } else {
            Err(value_error(fault()))
        }
    }

    /// Gives `answered` the answer of each row in order, or `None` for a row that is marked as bad.
    fn ask<A: Send>(
        &self,
        py: Python<'_>,
        progress: Option<&Py<PyAny>>,
        question: impl Fn(&mut Search<'_>, sized::Position, usize) -> Result<A, SolveError> + Sync,
        answered: impl FnMut(Option<A>) + Send,
    ) -> PyResult<()> {
        let rows: Vec<_> = (0..self.positions.len()).collect();
        let answer = |search: &mut Search<'_>, &row: &usize| {
            let Some(position) = self.positions[row] else { return Ok(None) };
            let answer = match self.time {
                Some(time) => search.within(time, |search| question(search, position, row)),
                None => question(search, position, row),
            };
            match answer {
                Err(SolveError::Stopped { .. }) if self.marks_bad_rows && self.time.is_some() => Ok(None),
                answer => answer.map(Some).map_err(|error| Failure(Some(self.start + row), error)),
            }
        };
        let solver = &self.native.get().solver;
        let ended =
            interrupt::search(py, solver, None, progress, |search| search.ask_each(&rows, answer, answered))?;
        ended.map_err(|Failure(row, error)| {
            let error = unsolved(error);
            let Some(row) = row else { return error };
            PyErr::from_type(error.get_type(py), format!("row {row}: {}", error.value(py)))
        })
    }
}

/// Reads cells of 0, 1, 2 and -1 as bytes, which is quicker. It has no branches, so that it vectorises.
#[expect(clippy::float_cmp, reason = "a cell is a whole number, or wrong")]
fn position_of_floats(arrays: &Arrays, cells: &[f64]) -> Result<sized::Position, NotationError> {
    let bytes: Vec<_> = cells
        .iter()
        .map(|&cell| i8::from(cell == 1.0) + 2 * i8::from(cell == 2.0) - i8::from(cell == -1.0))
        .collect();
    let is_exact =
        cells.iter().zip(&bytes).fold(true, |so_far, (&cell, &byte)| so_far & (cell == f64::from(byte)));
    if is_exact { arrays.position(&bytes) } else { arrays.read(cells).map(|given| given.moves.position()) }
}

/// An error, with the row that it is about.
struct Failure(Option<usize>, SolveError);

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Self(None, error)
    }
}
