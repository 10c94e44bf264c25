//! What each level promises.

use std::collections::HashSet;

use fourfold::play::{CrabOracle, Dice, Effort, Engine, Game, History, Level, Opponent, Oracle, SizedOracle};
use fourfold::{Limits, crab};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::grid::{Grid, Minimax};
use crate::plain::quiet_game;
use crate::{game, solver};

fn opponent<O: Oracle>(level: u8, oracle: O, seed: u64) -> Opponent<O> {
    let mut effort = Effort::default();
    effort.depth = Some(9);
    Opponent::new(Engine::Level(Level::new(level).unwrap()), oracle, seed).with_effort(effort)
}

/// How many wins and blocks in one `level` misses in random games from `start`, and how many it is offered.
fn misses<O: Oracle>(level: u8, oracle: O, start: &History<O::Game>) -> (usize, usize) {
    let (mut engine, mut dice, mut counts) = (opponent(level, oracle, 1), Dice::new(2), (0, 0));
    while counts.1 < 60 {
        let mut game = start.clone();
        while game.ending().is_none() {
            let position = game.position();
            let is_safe = |&block: &_| position.after(block).unwrap().wins().next().is_none();
            let wins: Vec<_> = position.wins().collect();
            let needed =
                if wins.is_empty() { position.blocks().into_iter().filter(is_safe).collect() } else { wins };
            if !needed.is_empty() {
                let is_missed = !needed.contains(&engine.choose(&game, &Limits::none()).unwrap());
                counts = (counts.0 + usize::from(is_missed), counts.1 + 1);
            }
            game.play(dice.pick(&position.successors().collect::<Vec<_>>()).unwrap().0).unwrap();
        }
    }
    counts
}

#[test]
fn from_level_3_no_win_or_block_in_one_is_missed() {
    let (solver, crabs) = (solver(), crab::Solver::builder().threads(1).memory(1 << 20).build().unwrap());
    for level in (1..=10).filter(|&level| level != 2) {
        let discs = misses(level, SizedOracle::new(&solver), &game("6x5", "3434").into());
        let slides = misses(level, CrabOracle::new(&crabs), &History::new(crab::Board::start()));
        assert_eq!([discs.0 > 0, slides.0 > 0], [level == 1; 2], "level {level}: {discs:?} {slides:?}");
    }
}

#[test]
fn level_10_keeps_the_outcome_and_varies_among_the_hardest_moves() {
    let (solver, mut random, mut traps, mut varied) = (solver(), StdRng::seed_from_u64(3), 0, 0);
    for _ in 0..900 {
        let moves = quiet_game("7x6".parse().unwrap(), 13, &mut random);
        let (grid, mut minimax) = (Grid::of(&moves), Minimax::default());
        let choose = |seed| {
            opponent(10, SizedOracle::new(&solver), seed).choose(&moves.into(), &Limits::none()).unwrap()
        };
        let (chosen, outcome) = ((0..8).map(choose).collect::<HashSet<_>>(), minimax.value(&grid).signum());
        assert!(
            chosen.iter().all(|column| minimax.of_column(&grid, column.index()).signum() == outcome),
            "{moves}"
        );
        let hardest = solver.search(Limits::none()).hardest_columns(moves.position()).unwrap();
        let Some(fewest) = hardest.first().map(|each| each.right) else { continue };
        assert!(chosen.iter().all(|&column| hardest.iter().any(|each| each.column == column)), "{moves}");
        (traps, varied) = (traps + 1, varied + usize::from(chosen.len() > 1));
        // A column that leaves two right replies fewer gives up the draw, loses within 8 plies, or sets no
        // trap.
        for next in grid.children() {
            let replies: Vec<_> = next.children().map(|reply| minimax.value(&reply)).collect();
            let (value, empty) = (-minimax.value(&next), grid.empty_cells() as i32);
            let has_trap =
                replies.iter().any(|&reply| reply.signum() > outcome && (reply == 0 || reply < empty - 4));
            let counts = value.signum() == outcome && (value == 0 || -value < empty - 7) && has_trap;
            assert!(
                !counts || replies.iter().filter(|reply| reply.signum() == outcome).count() + 1 >= fewest,
                "{moves}"
            );
        }
    }
    assert!(traps >= 30 && varied >= 10, "{traps} positions with a trap, {varied} with a choice");
}

#[test]
fn a_lost_crab_game_is_defended_with_the_fewest_winning_replies() {
    let solver = crab::Solver::builder().threads(1).memory(1 << 20).build().unwrap();
    let (search, mut dice, mut board, mut found) =
        (solver.search(Limits::none()).depth(8), Dice::new(4), crab::Board::start(), 0);
    while found < 10 {
        let analysis = search.analyze(&board);
        let winning_replies = |slide: &crab::Slide| {
            let plies = analysis.verdict.plies_left().unwrap();
            let replies =
                board.play(slide.as_move()).unwrap().successors().map(|(_, reply)| reply).collect::<Vec<_>>();
            replies
                .iter()
                .filter(|reply| {
                    matches!(search.clone().depth(plies).analyze(reply).verdict, crab::Verdict::Loss { .. })
                })
                .count()
        };
        let counts: HashSet<_> = search.hardest_defences(&analysis).iter().map(winning_replies).collect();
        assert!(counts.len() <= 1 && !counts.contains(&0), "{board}: {counts:?}");
        found += counts.len();
        board = dice
            .pick(&board.successors().collect::<Vec<_>>())
            .map_or_else(crab::Board::start, |(_, next)| next);
    }
}

#[test]
fn levels_have_names() {
    assert_eq!(Level::all().map(|level| Engine::Level(level).to_string()).last().unwrap(), "level:10");
    assert_eq!(" Level:3".parse(), Ok(Engine::Level(Level::new(3).unwrap())));
    for wrong in ["level", "level:", "level:0", "level:11", "level:2.5"] {
        assert!(wrong.parse::<Engine>().is_err(), "{wrong}");
    }
}

/// The share of the points that level 1 takes from level 3, if it is made anew for each move with one `seed`.
fn share_with_one_seed<O: Oracle + Clone>(oracle: &O, start: &History<O::Game>, seed: u64) -> f64 {
    const GAMES: u32 = 200;
    let points = |number: u32| {
        let (mut game, mut stronger) = (start.clone(), opponent(3, oracle.clone(), number.into()));
        let mut dice = Dice::new(number.into());
        while game.ending().is_none() && game.moves().len() < 100 {
            let chosen = match game.moves().len() {
                ..4 => dice.pick(&game.position().successors().collect::<Vec<_>>()).unwrap().0,
                ply if ply % 2 == 0 => {
                    opponent(1, oracle.clone(), seed).choose(&game, &Limits::none()).unwrap()
                }
                _ => stronger.choose(&game, &Limits::none()).unwrap(),
            };
            game.play(chosen).unwrap();
        }
        let winner = game.position().winner();
        winner.map_or(0.5, |winner| f64::from(winner == start.position().to_move()))
    };
    (0..GAMES).map(points).sum::<f64>() / f64::from(GAMES)
}

#[test]
fn one_seed_for_every_move_leaves_a_level_as_strong() {
    let (solver, crabs) = (solver(), crab::Solver::builder().threads(1).memory(1 << 20).build().unwrap());
    for seed in [1, 2, 3, 42] {
        let discs = share_with_one_seed(&SizedOracle::new(&solver), &game("7x6", "").into(), seed);
        let slides = share_with_one_seed(&CrabOracle::new(&crabs), &History::new(crab::Board::start()), seed);
        assert!((0.07..0.27).contains(&discs) && slides < 0.15, "seed {seed}: {discs} and {slides}");
    }
}

#[test]
fn a_strong_level_slips_but_not_to_the_edge() {
    let solver = solver();
    for level in 7..=9 {
        let mut engine = opponent(level, SizedOracle::new(&solver), level.into());
        let mut counts = [0; 7];
        for _ in 0..300 {
            counts[engine.choose(&game("7x6", "").into(), &Limits::none()).unwrap().index()] += 1;
        }
        assert!(counts[0] + counts[6] <= 2 && (150..295).contains(&counts[3]), "level {level}: {counts:?}");
    }
}
