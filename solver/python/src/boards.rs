//! Many positions at once. The package hands them over a slice at a time, so memory stays bounded.

use std::time::Duration;

use fourfold::connect4::sized::{self, Accuracy, Arrays, Form, NotationError, Score, Search, SolveError};
use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::errors::{bad_position, json, seconds, unsolved, value_error, with_remedy};
use crate::interrupt;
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
        Ok(Self { native, form, arrays: None, marks_bad_rows, time, positions: Vec::new(), start: 0 })
    }

    /// Takes the next slice: a list, or a C-ordered array of `int8` or `float64`.
    fn load(&mut self, py: Python<'_>, rows: Slice<'_>) -> PyResult<()> {
        self.start += self.positions.len();
        self.positions.clear();
        match rows {
            Slice::Bytes(array) => self.load_array(py, &array, Arrays::position),
            Slice::Floats(array) => self.load_array(py, &array, position_of_floats),
            Slice::Objects(rows) => self.load_objects(rows),
        }
    }

    /// The slice as `Position`s.
    fn positions(&self) -> Vec<Option<Position>> {
        let reached =
            |position| Some(Position { moves: sized::Moves::reaching(position)?, keeps_order: false });
        self.positions.iter().map(|&position| reached(position?)).collect()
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

    /// Grades a move in each position. For each ply that has any, the JSON has it, the accuracy, and the
    /// moves that are not legal.
    fn grade(
        &self,
        py: Python<'_>,
        moves: PyReadonlyArray1<'_, i64>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        let (moves, size) = (moves.as_array().to_vec(), self.form.size);
        let mut by_ply: Vec<_> = (0..=size.cells()).map(|ply| (ply, Accuracy::default(), 0u64)).collect();
        let grade = |search: &mut Search<'_>, position: sized::Position, row: usize| {
            if position.final_score().is_some() {
                return Err(SolveError::GameOver);
            }
            let column = moves.get(row).and_then(|&index| size.column(index.try_into().ok()?));
            Ok((position.ply(), column.map(|column| search.grade(position, column)).transpose()?.flatten()))
        };
        self.ask(py, progress.as_ref(), grade, |graded| match graded {
            Some((ply, Some(accuracy))) => by_ply[ply].1 += accuracy,
            Some((ply, None)) => by_ply[ply].2 += 1,
            None => {}
        })?;
        by_ply.retain(|(_, accuracy, illegal)| accuracy.moves() + illegal > 0);
        json(&by_ply)
    }
}

impl Batch {
    fn load_objects(&mut self, rows: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        for row in rows {
            let position = match Position::read(&row, self.form) {
                Ok(position) => Some(position.moves.position()),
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
        if self.marks_bad_rows {
            Ok(None)
        } else {
            Err(value_error(format_args!("row {}: {cause}", self.start + row)))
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
