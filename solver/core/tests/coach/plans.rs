//! Plans hold on a plain grid, and spoiled ones do not.

use std::time::Duration;

use fourfold::Limits;
use fourfold::connect4::sized::{Moves, Planning, Rules, Solver, SolverBuilder, Wording};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::follower::Follower;
use crate::grid::{Grid, Minimax};
use crate::plain::quiet_game;
use crate::{game, solver};

const RULES: [(&str, usize); 9] = [
    ("7x6", 4),
    ("6x5", 4),
    ("5x4", 4),
    ("8x7", 4),
    ("4x9", 4),
    ("10x4", 4),
    ("4x4", 3),
    ("7x6", 5),
    ("8x6", 6),
];

fn games(each: usize, empty_cells: std::ops::Range<usize>) -> Vec<Moves> {
    let mut random = StdRng::seed_from_u64(3);
    let mut game = |(size, connect): (&str, usize)| {
        let rules = Rules::new(size.parse().unwrap(), connect).unwrap();
        // With lines of three, no game stays quiet for long.
        let empty =
            if connect == 3 { random.random_range(11..16) } else { random.random_range(empty_cells.clone()) };
        quiet_game(rules, empty, &mut random)
    };
    RULES.repeat(each).into_iter().map(&mut game).collect()
}

fn plan(solver: &Solver, moves: &Moves) -> Planning {
    solver.search(Limits::none()).plan(moves).unwrap()
}

/// The JSON of the first plan, and the grid on which it starts.
fn first_plan(planning: &Planning) -> (Value, Grid) {
    let found = serde_json::to_value(planning).unwrap();
    let start = planning.first.as_ref().unwrap().game(&planning.analysis.moves);
    assert_eq!(found["plan"].is_null(), found["later_plan_moves"] == start.to_string());
    (found[if planning.plan().is_some() { "plan" } else { "later_plan" }].clone(), Grid::of(&start))
}

#[test]
fn every_plan_reaches_its_goal_and_needs_each_of_its_marks() {
    let (solver, mut kinds, mut spoiled) = (solver(), [[0; 2]; 2], 0);
    for moves in games(40, 10..19) {
        let planning = plan(&solver, &moves);
        let (found, start) = first_plan(&planning);
        let follower = Follower::of(&found);
        assert!(planning.is_complete() && follower.holds(&start), "{moves:?}: {found}");
        kinds[usize::from(follower.must_win)][usize::from(follower.side == start.mover)] += 1;
        for mark in found["marks"].as_array().unwrap() {
            let [column, row] = ["column", "row"].map(|name| mark[name].as_u64().unwrap() as usize);
            let (mut without, from_the_top) = (follower.clone(), start.height - row);
            without.ranks[from_the_top][column - 1] = Some(if from_the_top % 2 == 0 { 2 } else { 1 });
            assert!(!without.holds(&start), "{moves:?}: {mark} can be spared in {found}");
            spoiled += 1;
        }
    }
    let [[draws_out_of_turn, draws], wins] = kinds;
    assert!(draws_out_of_turn == 0 && draws > 30 && wins.iter().all(|&count| count > 30), "{kinds:?}");
    assert!(spoiled > 100, "{spoiled}");
}

#[test]
fn it_is_for_the_right_side_and_its_line_is_a_longest_defence() {
    let solver = solver();
    for moves in games(15, 8..12) {
        let (planning, asked) = (plan(&solver, &moves), Grid::of(&moves));
        let (found, mut grid) = first_plan(&planning);
        let (follower, value) = (Follower::of(&found), Minimax::default().value(&asked));
        assert_eq!((follower.must_win, follower.side == asked.mover), (value != 0, value >= 0), "{moves:?}");

        let plan = &planning.first.as_ref().unwrap().plan;
        assert_eq!(plan.line().len(), if value == 0 { 0 } else { follower.longest_game(&grid) }, "{moves:?}");
        let mut position = plan.start();
        for &column in plan.line() {
            let is_its_turn = grid.mover == follower.side;
            let is_chosen =
                follower.choose(&grid) == Some(column.index()) || grid.play(column.index()).is_won;
            assert!(!is_its_turn || is_chosen, "{moves:?}");
            assert_eq!(plan.reason(position, Wording::default()).is_some(), is_its_turn);
            (grid, position) = (grid.play(column.index()), position.try_play(column).unwrap());
        }
        assert_eq!(grid.is_won, follower.must_win);
    }
}

#[test]
fn the_same_plan_is_found_with_any_memory_and_threads() {
    let (usual, mut random) = (solver(), StdRng::seed_from_u64(4));
    let cramped = Solver::builder().threads(3).memory(SolverBuilder::MIN_MEMORY).build().unwrap();
    for _ in 0..25 {
        let moves = quiet_game(Rules::STANDARD, 24, &mut random);
        assert_eq!(plan(&cramped, &moves).first, plan(&usual, &moves).first, "{moves}");
    }
}

#[test]
fn each_move_says_which_part_of_the_plan_chose_it() {
    let moves = game("7x6", "55466554422442623354");
    let planning = plan(&solver(), &moves);
    let reason = |after: &str| {
        let position = game("7x6", &format!("{moves}{after}")).position();
        planning
            .plan()
            .unwrap()
            .reason(position, Wording { sides: ["X", "O"], ..Wording::default() })
            .unwrap()
    };
    assert_eq!(reason(""), "X plays column 2: its cell is marked to be taken first.");
    let tie = "and of the two nearest the centre it is on the left";
    assert_eq!(reason("26"), format!("X plays column 3: its cell is marked to count as even, {tie}."));
    assert_eq!(reason("263256"), "X plays column 6: its cell is in an even row.");
    assert_eq!(reason("26325661111113"), "X plays column 3: it makes four in a row.");
}

#[test]
fn there_is_none_after_the_game_or_without_time() {
    let over = plan(&solver(), &game("7x6", "1212121"));
    assert!(over.first.is_none() && over.is_complete());
    let hurried = solver().search(Limits::none().with_time(Duration::ZERO)).plan(&game("9x7", "55")).unwrap();
    let found = serde_json::to_value(&hurried).unwrap();
    assert_eq!(
        [&found["plan"], &found["later_plan"], &found["complete"]],
        [&json!(null), &json!(null), &json!(false)]
    );
    assert_eq!(found["text"][1], "The time ran out before a plan was found.");
}
