//! Games of the evaluator against itself, as examples to learn from.

use std::sync::Arc;

use fourfold::Status;
use fourfold::connect4::sized::{Column, Position, Rules, Size, Solver};
use fourfold::connect4::tuning;
use fourfold::connect4::tuning::evaluation::Evaluator;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::Result;
use crate::labels::Example;

/// The boards with the length of their lines, and how often each is played. 7x7 is left out, so that it can
/// show how well the evaluator does on a board that it has never seen.
const BOARDS: [(&str, usize, u32); 18] = [
    ("8x7", 4, 10),
    ("8x8", 4, 10),
    ("9x7", 4, 10),
    ("7x6", 4, 6),
    ("8x6", 4, 4),
    ("9x6", 4, 4),
    ("10x6", 4, 4),
    ("9x5", 4, 4),
    ("10x5", 4, 2),
    ("12x5", 4, 1),
    ("11x4", 4, 2),
    ("7x8", 4, 2),
    ("10x7", 4, 2),
    ("9x9", 4, 1),
    ("12x8", 4, 1),
    ("9x6", 5, 1),
    ("10x7", 5, 1),
    ("9x8", 5, 1),
];
/// A game starts with up to so many random moves.
const RANDOM_PLIES: usize = 10;
/// The chance of a random move after those.
const SLIP_CHANCE: f64 = 0.04;
/// How much the later course of a game counts in a position's points, against the tree's view of it.
const HINDSIGHT: f32 = 0.7;

/// The examples from so many `games`, in which a move that is not solved gets a tree of so many `visits`.
pub(crate) fn play(
    evaluator: &Arc<Evaluator>,
    games: usize,
    visits: u32,
    random: &mut impl Rng,
) -> Result<Vec<Example>> {
    let mut solver = Solver::builder().threads(1).memory(4 << 20).build()?;
    tuning::set_evaluator(&mut solver, Arc::clone(evaluator));
    let mut examples = Vec::new();
    for _ in 0..games {
        let &(size, connect, _) = BOARDS.choose_weighted(random, |board| board.2)?;
        let rules = Rules::new(size.parse::<Size>()?, connect)?;
        examples.extend(play_one(&solver, Position::start(rules), visits, random)?);
    }
    Ok(examples)
}

fn play_one(
    solver: &Solver,
    mut position: Position,
    visits: u32,
    random: &mut impl Rng,
) -> Result<Vec<Example>> {
    // Each example comes with how much the next one says about it.
    let mut game: Vec<(Example, f32)> = Vec::new();
    let random_plies = random.random_range(0..=RANDOM_PLIES);
    while position.status() == Status::Playing {
        let example = Example::of(solver, position, visits)?;
        let chance = |column: &Column| example.choice[column.index()].unwrap_or(0.0);
        let columns: Vec<_> = position.legal_columns().collect();
        let column = if position.ply() < random_plies || random.random_bool(SLIP_CHANCE) {
            columns.iter().choose(random).ok_or("there is no move")?
        } else {
            columns.choose_weighted(random, |column| chance(column).powi(3))?
        };
        // What follows a poor move says little about the position before it.
        let is_earnest = columns.iter().all(|other| chance(other) <= 2.0 * chance(column));
        position = position.try_play(*column)?;
        let hindsight = if is_earnest && !example.is_proven { HINDSIGHT } else { 0.0 };
        game.push((example, hindsight));
    }
    for index in (1..game.len()).rev() {
        let later = 1.0 - game[index].0.points;
        let (example, hindsight) = &mut game[index - 1];
        example.points += *hindsight * (later - example.points);
    }
    // The search never asks about a position in which there is a win or a move to block.
    let is_quiet = |example: &Example| tuning::has_choice(example.position);
    Ok(game.into_iter().map(|(example, _)| example).filter(is_quiet).collect())
}
