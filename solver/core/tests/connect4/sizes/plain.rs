//! The rules and minimax on an array of cells, which share nothing with the library's bitboards.

use std::collections::HashMap;

use fourfold::connect4::sized::{Moves, Rules};
use rand::Rng;
use rand::seq::SliceRandom;

/// For each column, its discs from the bottom: true for the first player's.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Plain {
    pub columns: Vec<Vec<bool>>,
    height: usize,
    connect: usize,
    empty: usize,
}

impl Plain {
    pub(super) fn after(moves: &Moves) -> Self {
        let size = moves.size();
        let (columns, connect) = (vec![Vec::new(); size.width()], moves.rules().connect());
        let mut board = Self { columns, height: size.height(), connect, empty: size.cells() };
        if moves.rules() == Rules::FIVE_IN_A_ROW {
            for column in [0, 8, 8, 0].repeat(3) {
                board.play(column);
            }
        }
        for column in moves.columns() {
            board.play(column.index());
        }
        board
    }

    /// Returns whether the disc wins.
    pub(super) fn play(&mut self, column: usize) -> bool {
        let (row, side) =
            (self.columns[column].len(), (self.columns.len() * self.height - self.empty).is_multiple_of(2));
        self.columns[column].push(side);
        self.empty -= 1;
        let run = |right: isize, up: isize| {
            let at = |step: isize| {
                self.columns
                    .get(column.checked_add_signed(step * right)?)?
                    .get(row.checked_add_signed(step * up)?)
            };
            (1..6).take_while(|&step| at(step) == Some(&side)).count()
        };
        let length = |(right, up)| run(right, up) + 1 + run(-right, -up);
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|direction| length(direction) >= self.connect)
    }

    fn undo(&mut self, column: usize) {
        self.columns[column].pop();
        self.empty += 1;
    }

    pub(super) fn open(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|&column| self.columns[column].len() < self.height).collect()
    }

    fn wins(&mut self, column: usize) -> bool {
        let wins = self.play(column);
        self.undo(column);
        wins
    }

    /// What playing each column scores, by trying everything.
    pub(super) fn column_scores(&mut self, known: &mut HashMap<Self, i8>) -> Vec<Option<i8>> {
        let mut scores = vec![None; self.columns.len()];
        for column in self.open() {
            scores[column] =
                Some(if self.play(column) { 1 + (self.empty / 2) as i8 } else { -self.score(known) });
            self.undo(column);
        }
        scores
    }

    fn score(&mut self, known: &mut HashMap<Self, i8>) -> i8 {
        if let Some(&score) = known.get(self) {
            return score;
        }
        let score = self.column_scores(known).into_iter().flatten().max().unwrap_or(0);
        known.insert(self.clone(), score);
        score
    }
}

/// A random game that leaves so many cells `empty`, in which no move wins or lets the other side win at once.
pub(super) fn quiet_game(rules: Rules, empty: usize, random: &mut impl Rng) -> Moves {
    let mut moves = Moves::start(rules);
    let mut board = Plain::after(&moves);
    while board.empty > empty {
        let mut open = board.open();
        open.shuffle(random);
        // Until the last moves it fills evenly, and so meets its dead ends soon enough to back out of them.
        let lowest = open.iter().map(|&column| board.columns[column].len()).min().unwrap();
        open.retain(|&column| board.columns[column].len() < lowest + 3 || board.empty < empty + 16);
        let quiet = open.into_iter().find(|&column| {
            let is_quiet = !board.play(column) && !board.open().into_iter().any(|reply| board.wins(reply));
            if !is_quiet {
                board.undo(column);
            }
            is_quiet
        });
        if let Some(column) = quiet {
            moves.try_push(rules.size().column(column).unwrap()).unwrap();
        } else {
            let back = if random.random_ratio(1, 20) { 24 } else { random.random_range(1..5) };
            moves = moves.prefix(moves.columns().len().saturating_sub(back));
            board = Plain::after(&moves);
        }
    }
    moves
}
