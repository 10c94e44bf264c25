//! Follows a plan on a [`Grid`], knowing only its JSON and the rule in the manual.

use std::collections::HashSet;

use serde_json::Value;

use crate::grid::{Grid, Side};

#[derive(Clone, Debug)]
pub(crate) struct Follower {
    pub side: Side,
    pub must_win: bool,
    /// By row from the top, and then by column.
    pub ranks: Vec<Vec<Option<u64>>>,
    pub ties_go_left: bool,
}

impl Follower {
    pub(crate) fn of(plan: &Value) -> Self {
        Self {
            side: plan["side"] == "first",
            must_win: plan["goal"] == "win",
            ranks: serde_json::from_value(plan["ranks"].clone()).unwrap(),
            ties_go_left: plan["ties"] == "left",
        }
    }

    /// `None` if every open cell is under a threat.
    pub(crate) fn choose(&self, grid: &Grid) -> Option<usize> {
        let forced = grid.wins(self.side).into_iter().chain(grid.wins(!self.side)).next();
        let is_safe = |&column: &usize| !grid.is_threat(!self.side, column, grid.columns[column].len() + 1);
        let merit = |&column: &usize| {
            let rank = self.ranks[grid.height - 1 - grid.columns[column].len()][column].unwrap();
            let rightwards = 2 * column as isize + 1 - grid.columns.len() as isize;
            (rank, -rightwards.abs(), if self.ties_go_left { -rightwards } else { rightwards })
        };
        forced.or_else(|| grid.open().into_iter().filter(is_safe).max_by_key(merit))
    }

    /// Whether it reaches its goal against every defence.
    pub(crate) fn holds(&self, start: &Grid) -> bool {
        self.holds_from(start, &mut HashSet::new())
    }

    fn holds_from(&self, grid: &Grid, seen: &mut HashSet<Grid>) -> bool {
        if grid.is_won {
            grid.mover != self.side
        } else if grid.empty_cells() == 0 {
            !self.must_win
        } else if grid.mover == self.side {
            self.choose(grid).is_some_and(|column| self.holds_from(&grid.play(column), seen))
        } else {
            !seen.insert(grid.clone()) || grid.children().all(|next| self.holds_from(&next, seen))
        }
    }

    /// The most moves that a game from `grid` takes against it, if it wins them all.
    pub(crate) fn longest_game(&self, grid: &Grid) -> usize {
        match grid {
            Grid { is_won: true, .. } => 0,
            _ if grid.mover == self.side => 1 + self.longest_game(&grid.play(self.choose(grid).unwrap())),
            _ => 1 + grid.children().map(|next| self.longest_game(&next)).max().unwrap(),
        }
    }
}
