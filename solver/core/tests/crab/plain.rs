//! The rules and minimax written the obvious way, sharing nothing with the library, and random boards.

use fourfold::crab::{Board, Colour};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Grid {
    cells: [[u8; 6]; 6],
    mover: u8,
}

fn other(side: u8) -> u8 {
    if side == b'R' { b'B' } else { b'R' }
}

impl Grid {
    pub(crate) fn of(board: &Board) -> Self {
        let text = board.to_string();
        let cells =
            std::array::from_fn(|row| std::array::from_fn(|column| text.as_bytes()[7 * row + column]));
        Self { cells, mover: board.to_move().letter() as u8 }
    }

    pub(crate) fn board(&self) -> Option<Board> {
        let text = String::from_utf8(self.cells.join(&b'/')).unwrap();
        Board::parse(&text, Colour::from_char(self.mover.into()).unwrap()).ok()
    }

    /// Bits 0 to 2 of `symmetry` turn or mirror the board, and bit 3 swaps the colours.
    pub(crate) fn transformed(&self, symmetry: usize) -> Self {
        let flip = |index: usize, bit: usize| if symmetry & bit == 0 { index } else { 5 - index };
        let swap = |cell: u8| if symmetry & 8 == 0 || cell == b'.' { cell } else { other(cell) };
        let source = |row, column| if symmetry & 4 == 0 { (row, column) } else { (column, row) };
        let cell = |(row, column)| swap(self.cells[flip(row, 1)][flip(column, 2)]);
        let cells = std::array::from_fn(|row| std::array::from_fn(|column| cell(source(row, column))));
        Self { cells, mover: swap(self.mover) }
    }

    pub(crate) fn has_four(&self, side: u8) -> bool {
        for line in 0..6 {
            let (mut across, mut down) = (0, 0);
            for along in 0..6 {
                across = if self.cells[line][along] == side { across + 1 } else { 0 };
                down = if self.cells[along][line] == side { down + 1 } else { 0 };
                if across == 4 || down == 4 {
                    return true;
                }
            }
        }
        false
    }

    pub(crate) fn successors(&self) -> Vec<Self> {
        let mut all = Vec::new();
        for from in (0..36).map(|cell| (cell / 6, cell % 6)) {
            if self.cells[from.0][from.1] != self.mover {
                continue;
            }
            for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let mut to = from;
                loop {
                    let next = (to.0.wrapping_add_signed(down), to.1.wrapping_add_signed(right));
                    if next.0 > 5 || next.1 > 5 || self.cells[next.0][next.1] != b'.' {
                        break;
                    }
                    to = next;
                }
                if to != from {
                    let mut cells = self.cells;
                    (cells[from.0][from.1], cells[to.0][to.1]) = (b'.', self.mover);
                    all.push(Self { cells, mover: other(self.mover) });
                }
            }
        }
        all
    }

    /// For the side to move: `WIN - n` for a win in `n` plies, its negative for a loss, and 0 for neither.
    pub(crate) fn minimax(&self, plies: usize) -> i32 {
        if self.has_four(other(self.mover)) {
            return -WIN;
        }
        if plies == 0 {
            return 0;
        }
        self.successors().iter().map(|next| one_ply_earlier(next.minimax(plies - 1))).max().unwrap_or(0)
    }
}

pub(crate) const WIN: i32 = 1000;

pub(crate) fn one_ply_earlier(value: i32) -> i32 {
    value.signum() - value
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        max_global_rejects: 20 * cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Boards with the crabs anywhere, won boards included.
pub(crate) fn any_board() -> impl Strategy<Value = Board> {
    let cells = Just(format!("RRRRRRBBBBBB{}", ".".repeat(24)).chars().collect::<Vec<_>>()).prop_shuffle();
    (cells, any::<bool>()).prop_filter_map("two winners", |(cells, blue)| {
        Board::parse(&String::from_iter(cells), Colour::ALL[usize::from(blue)]).ok()
    })
}

/// Unfinished games: scattered crabs, or up to 40 random moves later, when they have gathered at the edges.
pub(crate) fn playing_board() -> impl Strategy<Value = Board> {
    let picks = prop::collection::vec(any::<prop::sample::Index>(), 0..40);
    (any_board(), picks).prop_filter_map("finished", |(mut board, picks)| {
        for pick in picks {
            let moves: Vec<_> = board.legal_moves().collect();
            let next = board.play(*moves.get(pick.index(moves.len().max(1)))?).unwrap();
            if next.legal_moves().next().is_some() {
                board = next;
            }
        }
        board.legal_moves().next().map(|_| board)
    })
}
