//! The rule that a plan is: a rank for each cell, and a side for ties.

use serde::Serialize;

use crate::connect4::rules::{Column, Position, Size};

/// What following a plan is sure to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Goal {
    /// A win.
    Win,
    /// A draw or better.
    Draw,
}

/// How gladly a plan takes a cell. In JSON it is a number, from 0 for `Last` to 3 for `First`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rank {
    /// Only when nothing else is left.
    Last,
    /// The usual rank of the second row from the top and of every second one below it: on 7x6, the odd rows.
    Low,
    /// The usual rank of the top row and of every second one below it: on 7x6, the even rows.
    High,
    /// Before any other.
    First,
}

impl Rank {
    pub(crate) const ALL: [Self; 4] = [Self::Last, Self::Low, Self::High, Self::First];
}

/// Which of two cells a plan takes if they have the same rank and are equally near the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Ties {
    /// The one on the left.
    Left,
    /// The one on the right.
    Right,
}

impl Ties {
    /// The columns, in the order in which they win a tie.
    pub(super) fn order(self, size: Size) -> impl Iterator<Item = Column> {
        let last = size.width() as u8 - 1;
        size.centre_first()
            .map(move |column| if self == Self::Left { column } else { Column(last - column.0) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ranks {
    size: Size,
    /// By rank: the cells that have it.
    cells: [u128; Rank::ALL.len()],
    pub ties: Ties,
}

impl Ranks {
    /// The ranks of a plan with no marks, which answers on top of the other side.
    pub(crate) fn usual(size: Size) -> Self {
        let high = size.top_rows();
        Self { size, cells: [0, size.board() & !high, high, 0], ties: Ties::Left }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The highest rank among `cells`.
    pub(crate) fn of(&self, cells: u128) -> Rank {
        Rank::ALL.into_iter().rfind(|&rank| self.cells[rank as usize] & cells != 0).unwrap_or(Rank::Last)
    }

    pub(crate) fn set(&mut self, cell: u128, rank: Rank) {
        self.cells = self.cells.map(|cells| cells & !cell);
        self.cells[rank as usize] |= cell;
    }

    /// The ranks that play the mirror image of every move.
    #[cfg(feature = "learn")]
    pub(crate) fn mirrored(self) -> Self {
        let ties = if self.ties == Ties::Left { Ties::Right } else { Ties::Left };
        Self { cells: self.cells.map(|cells| self.size.mirror(cells)), ties, ..self }
    }

    /// The cells whose rank is not the usual one.
    pub(crate) fn marked(&self) -> u128 {
        let usual = Self::usual(self.size);
        self.cells.iter().zip(usual.cells).fold(0, |marked, (own, usual)| marked | (own ^ usual))
    }

    /// The same with the usual rank in all of `cells`.
    pub(crate) fn unmarked(mut self, cells: u128) -> Self {
        for (own, usual) in self.cells.iter_mut().zip(Self::usual(self.size).cells) {
            *own = *own & !cells | usual & cells;
        }
        self
    }

    /// Takes away each mark without which the plan still `holds`. That can make another needless, so it goes
    /// on until none can be spared.
    pub(crate) fn without_needless_marks(mut self, mut holds: impl FnMut(Self) -> bool) -> Self {
        loop {
            let marked = self.marked();
            for cell in each_cell(marked) {
                if holds(self.unmarked(cell)) {
                    self = self.unmarked(cell);
                }
            }
            if self.marked() == marked {
                return self;
            }
        }
    }

    /// Those of `cells` that have the highest rank.
    pub(super) fn highest(&self, cells: u128) -> u128 {
        cells & self.cells[self.of(cells) as usize]
    }

    /// The column of the cell that comes first among `cells`.
    pub(super) fn first_of(&self, cells: u128) -> Option<Column> {
        let highest = self.highest(cells);
        self.ties.order(self.size).find(|&column| highest & self.size.column_cells(column) != 0)
    }

    /// The plan's move in a game that is not over. `None` if every move lets the other side win at once.
    pub(crate) fn choose(&self, position: Position) -> Option<Column> {
        let wins = position.open_threats_of(position.to_move());
        self.first_of(if wins == 0 { position.safe_cells() } else { wins })
    }
}

/// Each of `cells` by itself.
pub(crate) fn each_cell(mut cells: u128) -> impl Iterator<Item = u128> + Clone {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
