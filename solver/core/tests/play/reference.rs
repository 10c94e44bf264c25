//! Late Connect Four positions, and their scores from a search that shares only the rules with the solver.

use std::collections::HashMap;

use fourfold::connect4::{Column, Moves, Position, Score, Solver};
use fourfold::play::{Dice, Game, History};

pub(crate) fn solver() -> Solver {
    Solver::builder().threads(1).memory(4 << 20).build().unwrap()
}

pub(crate) fn game(moves: &str) -> History<Position> {
    moves.parse::<Moves>().unwrap().into()
}

/// A game of `plies` moves in which nobody ever had a win in one.
pub(crate) fn quiet_game(plies: usize, dice: &mut Dice) -> Moves {
    let mut moves = Moves::new();
    while moves.columns().len() < plies {
        let quiet = moves.position().children().filter(|(_, next)| next.wins().next().is_none());
        match dice.pick(&quiet.collect::<Vec<_>>()) {
            Some((column, _)) => moves.try_push(column).unwrap(),
            None => moves = Moves::new(),
        }
    }
    moves
}

#[derive(Default)]
pub(crate) struct Minimax(HashMap<Position, Score>);

impl Minimax {
    pub(crate) fn score(&mut self, position: Position) -> Score {
        if let Some(score) = Score::of_finished(position).or_else(|| self.0.get(&position).copied()) {
            return score;
        }
        let score = position.children().map(|(_, next)| -self.score(next)).max().unwrap();
        self.0.insert(position, score);
        score
    }

    pub(crate) fn best(&mut self, position: Position) -> Vec<Column> {
        let score = self.score(position);
        position
            .children()
            .filter(|&(_, next)| -self.score(next) == score)
            .map(|(column, _)| column)
            .collect()
    }
}
