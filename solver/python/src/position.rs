//! `Position`, and everything that will do for one.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use fourfold::connect4::sized::{
    Arrays, Column, Form, Given, IllegalMove, Moves, Notation, Numbering, Remedy, Rules, Side, Size,
};
use fourfold::{Player, Status};
use numpy::{
    PyArray1, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMapping, PyString, PyTuple};

use crate::errors::{advised, bad_position, parsed, value_error};
use crate::rules::{arguments, check_same, check_stated, rules, size_name};

/// A Connect Four position. It is immutable and hashable, and equal to any other with the same discs and
/// rules.
///
/// It is made from a move string with columns from 1, a list of actions from 0, a board as text or as an
/// array, or a Kaggle or PettingZoo observation. `turn` is the symbol of the side to move on a board.
/// `size` is columns by rows, or `"five-in-a-row"`. `connect` discs in a row win: 3 to 6, and 4 by default.
///
/// >>> position = Position("4453").play(2)
/// >>> position
/// Position('44533')
/// >>> position == Position([3, 2, 4, 3, 2])
/// True
#[pyclass(frozen, module = "fourfold")]
#[derive(Clone)]
pub(crate) struct Position {
    pub moves: Moves,
    /// The moves were really played, and are not just one way to reach a board.
    pub keeps_order: bool,
}

pub(crate) fn form(
    rules: Rules,
    turn: Option<&Bound<'_, PyAny>>,
    arrangement: Option<&str>,
) -> PyResult<Form> {
    let mut form = Form::default().with_rules(rules);
    form.turn = turn.map(|turn| parsed("turn", &turn.str()?.to_cow()?)).transpose()?;
    form.arrangement = arrangement.map(|name| parsed("arrangement", name)).transpose()?;
    Ok(form)
}

/// The column at `index`, from 0, if it can be played in `moves`.
pub(crate) fn legal_column(moves: &Moves, index: i64) -> Result<Column, String> {
    let size = moves.size();
    let column = usize::try_from(index).ok().and_then(|index| size.column(index));
    let column =
        column.ok_or_else(|| format!("{index} is not a column; they are 0 to {}", size.width() - 1))?;
    match moves.position().try_play(column) {
        Err(IllegalMove::ColumnFull(_)) => Err(format!("column {index} is full")),
        Err(over @ IllegalMove::GameOver) if moves.position().status() == Status::Won => {
            let (winner, rules) = (!moves.position().to_move(), moves.rules());
            let cause = format!("{over}, as the {winner} player has {} in a row", rules.connect_in_words());
            Err(advised(cause, Some(Remedy::LongerLine), rules))
        }
        played => played.map(|_| column).map_err(|illegal| illegal.to_string()),
    }
}

impl Position {
    /// Reads anything that will do for a position.
    pub(crate) fn read(object: &Bound<'_, PyAny>, form: Form) -> PyResult<Self> {
        let (py, rules) = (object.py(), form.rules());
        if let Ok(text) = object.cast::<PyString>() {
            return Self::given(py, form.read(&text.to_cow()?).map_err(|error| bad_position(&error, rules))?);
        }
        if object.is_instance_of::<PyBytes>() {
            return Self::read(&object.call_method0("decode")?, form);
        }
        if let Ok(position) = object.cast::<Self>() {
            check_same(position.get().moves.rules(), rules)?;
            return Ok(position.get().clone());
        }
        let is_list = object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>();
        if is_list && let Ok(numbers) = object.extract::<Vec<i32>>() {
            return Self::of_numbers(py, &[numbers.len()], &numbers, form);
        }
        if let Ok(observation) = object.cast::<PyMapping>() {
            let board = observation.get_item("board").or_else(|_| observation.get_item("observation")).ok();
            let board = board.filter(|board| board.cast::<PyMapping>().is_err());
            let board =
                board.ok_or_else(|| value_error("the observation has no `board` or `observation`"))?;
            check_stated(observation, rules)?;
            return Self::read(&board, form);
        }
        if !is_list && !object.hasattr("__array__")? && !object.hasattr("__len__")? {
            let kind = object.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "a position is a Position, a string, a list of actions or an array, not {kind}"
            )));
        }
        Self::of_array(object, form)
    }

    /// Reads anything that NumPy makes an array of.
    fn of_array(object: &Bound<'_, PyAny>, form: Form) -> PyResult<Self> {
        let py = object.py();
        let numpy = py.import("numpy")?;
        let as_array =
            |object| Ok::<_, PyErr>(numpy.call_method1("asarray", (object,))?.cast_into::<PyUntypedArray>()?);
        let mut array = as_array(object.clone())?;
        // The letters are NumPy's. A nullable or Arrow column of pandas has its numbers as objects.
        if array.dtype().kind() == b'O' {
            array = as_array(array.call_method0("tolist")?)?;
        }
        if array.dtype().kind() == b'S' {
            array = as_array(array.call_method1("astype", ("U",))?)?;
        }
        if !b"biuf".contains(&array.dtype().kind()) {
            // Cells such as 'x' and None are read as they print.
            return Self::read(array.call_method0("tolist")?.repr()?.as_any(), form);
        }
        let cells: PyReadonlyArrayDyn<'_, f64> =
            numpy.call_method1("require", (&array, "float64", "CA"))?.extract()?;
        Self::of_numbers(py, array.shape(), cells.as_slice()?, form)
    }

    fn of_numbers<N: Copy + Into<f64>>(
        py: Python<'_>,
        shape: &[usize],
        numbers: &[N],
        form: Form,
    ) -> PyResult<Self> {
        if !are_actions(shape, numbers, form.size) {
            let given = Arrays::new(form, shape).read(numbers);
            return Self::given(py, given.map_err(|error| bad_position(&error, form.rules()))?);
        }
        let mut moves = Moves::start(form.rules());
        for (at, action) in numbers.iter().map(|&number| number.into()).enumerate() {
            let bad = |cause| value_error(format_args!("the action at index {at}: {cause}"));
            if action.fract() != 0.0 {
                return Err(bad(format!("{action} is not a whole number")));
            }
            moves.try_push(legal_column(&moves, action as i64).map_err(bad)?).map_err(value_error)?;
        }
        Ok(Self { moves, keeps_order: true })
    }

    fn given(py: Python<'_>, given: Given) -> PyResult<Self> {
        if let Some((side, [_, other])) = given.assumed_turn.zip(given.sides) {
            let text = format!(
                "both colours have as many discs, so {side} is taken to be on move; \
                 turn=\"{}\" says otherwise",
                Side::symbol(other)
            );
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &std::ffi::CString::new(text)?, 1)?;
        }
        Ok(Self { moves: given.moves, keeps_order: given.notation.keeps_order() })
    }

    fn grid(&self) -> PyResult<String> {
        self.moves.write(Notation::Grid, Numbering::FromOne).map_err(value_error)
    }
}

/// A game as long as a board has cells uses every column, and no board has a 3 in it.
pub(crate) fn are_actions<N: Copy + Into<f64>>(shape: &[usize], numbers: &[N], size: Size) -> bool {
    let has_column = |column: usize| numbers.iter().any(|&number| number.into() as usize == column);
    shape.len() == 1
        && (numbers.len() < size.cells()
            || numbers.len() == size.cells() && (0..size.width()).all(has_column))
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (
        position = None, size = None, *, turn = None, notation = None, arrangement = None, connect = None
    ))]
    fn new(
        position: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
        turn: Option<&Bound<'_, PyAny>>,
        notation: Option<&str>,
        arrangement: Option<&str>,
        connect: Option<i64>,
    ) -> PyResult<Self> {
        let own = position.and_then(|position| Some(position.cast::<Self>().ok()?.get().moves.rules()));
        let rules = rules(size.map(size_name).transpose()?.as_deref(), connect, own.unwrap_or_default())?;
        let mut form = form(rules, turn, arrangement)?;
        form.notation = notation.map(|name| parsed("notation", name)).transpose()?;
        let Some(position) = position else {
            return Ok(Self { moves: Moves::start(rules), keeps_order: true });
        };
        Self::read(position, form)
    }

    /// The move string, with columns from 1. For a board, it is one of the games that reach it.
    #[getter]
    fn moves(&self) -> String {
        self.moves.to_string()
    }

    /// The same moves as a list of columns from 0.
    #[getter]
    fn actions(&self) -> Vec<usize> {
        self.moves.columns().iter().map(|column| column.index()).collect()
    }

    /// Columns by rows, such as `"7x6"`.
    #[getter]
    fn size(&self) -> String {
        self.moves.size().to_string()
    }

    /// The discs in a winning line.
    #[getter]
    fn connect(&self) -> usize {
        self.moves.rules().connect()
    }

    /// `"five-in-a-row"` for the boxed edition, whose outer columns are full at the start. Otherwise None.
    #[getter]
    fn variant(&self) -> Option<&'static str> {
        self.moves.rules().variant()
    }

    /// The number of discs that have been dropped.
    #[getter]
    fn ply(&self) -> usize {
        self.moves.position().ply()
    }

    /// `"first"` or `"second"`.
    #[getter]
    fn to_move(&self) -> String {
        self.moves.position().to_move().to_string()
    }

    /// Whether the game is won or drawn.
    #[getter]
    fn is_over(&self) -> bool {
        self.moves.position().status() != Status::Playing
    }

    /// `"first"` or `"second"`, if that side has a winning line.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.moves.position().winner().map(|winner| winner.to_string())
    }

    /// The position after a disc in `column`, from 0.
    ///
    /// >>> Position().play(3).moves
    /// '4'
    fn play(&self, column: i64) -> PyResult<Self> {
        let mut next = self.clone();
        next.moves.try_push(legal_column(&self.moves, column).map_err(value_error)?).map_err(value_error)?;
        Ok(next)
    }

    /// The columns that can be played, from 0. None once the game is over.
    ///
    /// >>> Position("444444").legal_moves()
    /// [0, 1, 2, 4, 5, 6]
    fn legal_moves(&self) -> Vec<usize> {
        self.moves.position().legal_columns().map(Column::index).collect()
    }

    /// The position with left and right swapped, which has the same score.
    ///
    /// In `five-in-a-row` the filled sides change places, so the image has `size="9x6", connect=5`.
    ///
    /// >>> Position("4453").mirror()
    /// Position('4435')
    fn mirror(&self) -> Self {
        Self { moves: self.moves.mirrored(), ..*self }
    }

    /// The board as `int8[rows, columns]`, top row first, with 1 for the side to move and -1 for the other.
    ///
    /// >>> Position("445").to_array()[-1].tolist()
    /// [0, 0, 0, -1, -1, 0, 0]
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let size = self.moves.size();
        PyArray1::from_iter(py, self.moves.position().signs()).reshape([size.height(), size.width()])
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.moves.position() == other.moves.position()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.moves.position().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let state = (self.moves(), self.moves.rules().board_name(), self.keeps_order, self.connect());
        Ok((py.get_type::<Self>().getattr("_restore")?, state.into_pyobject(py)?))
    }

    /// Older pickles have no `connect`.
    #[staticmethod]
    #[pyo3(signature = (moves, size, keeps_order, connect = None))]
    fn _restore(moves: &str, size: &str, keeps_order: bool, connect: Option<i64>) -> PyResult<Self> {
        let rules = rules(Some(size), connect, Rules::STANDARD)?;
        let moves = Moves::parse_with_rules(moves, rules, Numbering::FromOne).map_err(value_error)?;
        Ok(Self { moves, keeps_order })
    }

    fn __repr__(&self) -> String {
        format!("Position('{}'{})", self.moves, arguments(self.moves.rules()))
    }

    fn __str__(&self) -> PyResult<String> {
        let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
        Ok(self.grid()?.split('/').map(spaced).collect::<Vec<_>>().join("\n"))
    }

    /// How a notebook draws it. The second player's discs have a ring, for those who cannot tell the colours.
    fn _repr_svg_(&self) -> String {
        const CELL: usize = 32;
        const LABEL_HEIGHT: usize = 18;
        let (position, size) = (self.moves.position(), self.moves.size());
        let (width, height) = (CELL * size.width(), CELL * size.height());
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{}\" role=\"img\" \
             font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\"><title>{}</title>\
             <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"#2458c5\"/>",
            height + LABEL_HEIGHT,
            self.__repr__()
        );
        for column in size.columns() {
            let x = CELL * column.index() + CELL / 2;
            for row in 0..size.height() {
                let paint = match position.disc(column, row) {
                    Some(Player::First) => r##"r="13" fill="#e5392f""##,
                    Some(Player::Second) => r##"r="11" fill="#ffc933" stroke="#b98500" stroke-width="4""##,
                    None => r##"r="13" fill="#fff""##,
                };
                let _ = write!(svg, r#"<circle cx="{x}" cy="{}" {paint}/>"#, height - CELL * row - CELL / 2);
            }
            let _ =
                write!(svg, r##"<text x="{x}" y="{}" fill="#888">{}</text>"##, height + 14, column.index());
        }
        svg + "</svg>"
    }
}
