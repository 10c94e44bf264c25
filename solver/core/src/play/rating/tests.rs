use super::elo::{Results, Scorecard};
use super::ladder::{RUNGS, STANDARD_RATINGS, measure, ratings};
use super::round_after;
use crate::Limits;
use crate::connect4::opening_book::Book;
use crate::connect4::rules::Rules;
use crate::connect4::solver::Solver;
use crate::play::Dice;

/// The interval of a simulated player. `half_points` plays a game against an opponent of some rating.
fn simulate(pairs: usize, mut half_points: impl FnMut(i32) -> usize) -> [i32; 2] {
    let (mut scorecard, mut played) = (Scorecard(STANDARD_RATINGS.map(Results::against).into()), 0);
    while played < pairs {
        for rung in scorecard.schedule(round_after(played, pairs)) {
            let opponent = STANDARD_RATINGS[rung];
            scorecard.0[rung].add_pair(half_points(opponent) + half_points(opponent));
            played += 1;
        }
    }
    scorecard.interval(scorecard.rating())
}

/// A game by Elo's formula, in which `draws` is the share of even games that is drawn.
fn game(lead: i32, draws: f64, dice: &mut Dice) -> usize {
    let expected = 1.0 / (1.0 + 10f64.powf(f64::from(-lead) / 400.0));
    let half_of_draws = 2.0 * draws * expected * (1.0 - expected);
    let roll = dice.below(1_000_000) as f64 / 1e6;
    usize::from(roll < expected - half_of_draws) + usize::from(roll < expected + half_of_draws)
}

#[test]
fn about_95_intervals_in_100_hold_the_truth() {
    const PLAYERS: usize = 600;
    let (mut dice, top) = (Dice::new(1), STANDARD_RATINGS[RUNGS.len() - 1]);
    for (pairs, draws) in [(20, 0.0), (200, 0.0), (200, 0.4)] {
        let holds = |_: &usize| {
            let truth = dice.below(top as usize + 200) as i32 - 100;
            let [low, high] = simulate(pairs, |opponent| game(truth - opponent, draws, &mut dice));
            (low..=high).contains(&truth)
        };
        let share = (0..PLAYERS).filter(holds).count() as f64 / PLAYERS as f64;
        println!("{} games, {draws} drawn: {share:.3}", 2 * pairs);
        assert!((0.92..0.98).contains(&share), "{pairs} pairs, {draws} drawn: {share}");
    }
}

#[test]
fn a_player_that_always_wins_or_loses_is_at_the_end_of_the_scale() {
    let top = STANDARD_RATINGS[RUNGS.len() - 1];
    let ([floor, highest], [lowest, ceiling]) = (simulate(20, |_| 0), simulate(20, |_| 2));
    assert_eq!([floor, ceiling], [-800, top + 800]);
    assert!(floor < highest && highest < 0 && top < lowest && lowest < ceiling, "{highest} and {lowest}");
}

/// These numbers follow from thousands of games, so they change if any rung's moves do. They must not.
#[test]
fn the_ladder_has_not_changed() {
    let book = Book::from_static(fourfold_tables::CONNECT4).unwrap();
    let solver = Solver::builder().threads(1).books([book]).build().unwrap();
    let search = &mut solver.search(Limits::none());
    assert_eq!(ratings("5x4".parse().unwrap(), search).unwrap(), [0, 115, 254, 368, 407, 490, 655, 807]);
    assert_eq!(ratings("8x7".parse().unwrap(), search).unwrap(), [0, 244, 484, 765, 1007, 1206]);
    assert_eq!(measure(Rules::STANDARD, &RUNGS, search).unwrap(), STANDARD_RATINGS);
}
