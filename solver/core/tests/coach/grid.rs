//! The rules on an array, with the changes to them that explanations speak of. Columns and rows count from 0.

use std::collections::HashMap;

use fourfold::connect4::sized::Moves;

/// True for the first player.
pub(crate) type Side = bool;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    pub columns: Vec<Vec<Side>>,
    pub height: usize,
    pub connect: usize,
    pub mover: Side,
    /// No line of this side's through this cell counts.
    pub struck: Option<(Side, usize, usize)>,
    pub is_won: bool,
}

impl Grid {
    pub(crate) fn of(moves: &Moves) -> Self {
        let (columns, height) = (vec![Vec::new(); moves.size().width()], moves.size().height());
        let connect = moves.rules().connect();
        assert!(moves.rules().variant().is_none(), "it starts from an empty board");
        let empty = Self { columns, height, connect, mover: true, struck: None, is_won: false };
        moves.columns().iter().fold(empty, |grid, column| grid.play(column.index()))
    }

    pub(crate) fn empty_cells(&self) -> usize {
        self.columns.iter().map(|column| self.height - column.len()).sum()
    }

    pub(crate) fn open(&self) -> Vec<usize> {
        (0..self.columns.len())
            .filter(|&column| !self.is_won && self.columns[column].len() < self.height)
            .collect()
    }

    /// Whether the cell is in a line of the cells that `has`, itself counted as one.
    fn in_line(&self, column: usize, row: usize, has: impl Fn(usize, usize) -> bool) -> bool {
        let run = |right: isize, up: isize| {
            let at = |step| column.checked_add_signed(step * right).zip(row.checked_add_signed(step * up));
            let is_own = |(column, row)| column < self.columns.len() && row < self.height && has(column, row);
            (1..6).take_while(|&step| at(step).is_some_and(is_own)).count()
        };
        let length = |(right, up)| run(right, up) + 1 + run(-right, -up);
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|direction| length(direction) >= self.connect)
    }

    /// Whether the cell is empty, and would complete a line for `side`.
    pub(crate) fn is_threat(&self, side: Side, column: usize, row: usize) -> bool {
        let counts = |column, row| self.struck != Some((side, column, row));
        let has = |column: usize, row| self.columns[column].get(row) == Some(&side) && counts(column, row);
        (self.columns[column].len()..self.height).contains(&row)
            && counts(column, row)
            && self.in_line(column, row, has)
    }

    /// The columns where `side` would win, were it to move.
    pub(crate) fn wins(&self, side: Side) -> Vec<usize> {
        self.open()
            .into_iter()
            .filter(|&column| self.is_threat(side, column, self.columns[column].len()))
            .collect()
    }

    /// Whether `side` would have a line if it got every empty cell.
    pub(crate) fn has_room(&self, side: Side) -> bool {
        let has = |column: usize, row| self.columns[column].get(row) != Some(&!side);
        (0..self.columns.len())
            .any(|column| (0..self.height).any(|row| has(column, row) && self.in_line(column, row, has)))
    }

    pub(crate) fn play(&self, column: usize) -> Self {
        assert!(self.open().contains(&column), "column {column} cannot be played in {self:?}");
        let mut next = self.clone();
        next.is_won = self.is_threat(self.mover, column, self.columns[column].len());
        next.columns[column].push(self.mover);
        next.mover = !self.mover;
        next
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = Self> {
        self.open().into_iter().map(|column| self.play(column))
    }
}

#[derive(Default)]
pub(crate) struct Minimax(HashMap<Grid, i32>);

impl Minimax {
    /// For the side to move: 0 for a draw, and for a win 1 plus the cells that are empty at the end.
    pub(crate) fn value(&mut self, grid: &Grid) -> i32 {
        if grid.is_won {
            return -1 - grid.empty_cells() as i32;
        } else if !grid.wins(grid.mover).is_empty() {
            return grid.empty_cells() as i32;
        } else if let Some(&value) = self.0.get(grid) {
            return value;
        }
        let value = grid.children().map(|next| -self.value(&next)).max().unwrap_or(0);
        self.0.insert(grid.clone(), value);
        value
    }

    pub(crate) fn of_column(&mut self, grid: &Grid, column: usize) -> i32 {
        -self.value(&grid.play(column))
    }

    pub(crate) fn best(&mut self, grid: &Grid) -> Vec<usize> {
        let value = self.value(grid);
        grid.open().into_iter().filter(|&column| self.of_column(grid, column) == value).collect()
    }
}

/// How many moves the winner makes in a game from `grid` that has `value`.
pub(crate) fn winners_moves(grid: &Grid, value: i32) -> usize {
    (grid.empty_cells() + 1 - value.unsigned_abs() as usize).div_ceil(2)
}
