//! Matches: who opens, how results are counted, and forfeits.

use fourfold::connect4::{Column, Position};
use fourfold::crab::{Board, Solver};
use fourfold::play::{
    Arena, Connect4Oracle, Contestant, CrabOracle, Dice, Engine, Fault, Finish, History, MatchReport,
    Opponent, Seat,
};
use fourfold::{Limits, Outcome};

use crate::engines::fixed_work;
use crate::reference::{game, quiet_game, solver};

fn play(arena: &Arena<Position>, names: [&str; 2], graded: bool) -> MatchReport<Position> {
    let solver = solver();
    let (oracle, skipped) = (Connect4Oracle::new(&solver), arena.start.moves().len());
    let engine = |seat| Opponent::new(names[seat as usize].parse().unwrap(), oracle.clone(), 0);
    let grade = |game: &_| graded.then(|| oracle.accuracy(game, skipped, &Limits::none())).transpose();
    arena.run(|seat| Box::new(engine(seat).with_effort(fixed_work(500))), grade, |_| ()).unwrap()
}

fn results(report: &MatchReport<Position>) -> [usize; 3] {
    [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|outcome| report.count(outcome))
}

#[test]
fn seat_one_opens_unless_the_seats_alternate() {
    // Whoever moves next wins at once; in the longer game that is the second player.
    for moves in ["121212", "1212123"] {
        let mut arena = Arena::new(game(moves));
        arena.games = 5;
        assert_eq!(results(&play(&arena, ["greedy", "greedy"], false)), [5, 0, 0]);
        arena.alternate = true;
        assert_eq!(results(&play(&arena, ["greedy", "greedy"], false)), [3, 0, 2]);
    }
}

#[test]
fn the_games_depend_on_the_seed_and_not_on_the_threads() {
    let games = |seed, threads| {
        let mut arena = Arena::new(game(""));
        (arena.games, arena.seed, arena.threads) = (12, seed, threads);
        play(&arena, ["montecarlo", "greedy"], false)
            .games
            .into_iter()
            .map(|game| game.moves)
            .collect::<Vec<_>>()
    };
    let alone = games(1, 1);
    assert_eq!(alone, games(1, 3));
    assert_ne!(alone, games(2, 1));
    assert_ne!(alone[0], alone[1]);
}

#[test]
fn montecarlo_beats_greedy_from_either_side() {
    let mut arena = Arena::new(game(""));
    arena.alternate = true;
    let report = play(&arena, ["montecarlo", "greedy"], false);
    assert!(report.count(Outcome::Win) >= 95, "{:?}", results(&report));
    assert!(report.performance(Seat::One).playouts > 0 && report.performance(Seat::Two).playouts == 0);
}

#[test]
fn accuracy_follows_the_seat() {
    let mut arena = Arena::new(quiet_game(23, &mut Dice::new(6)).into());
    (arena.games, arena.alternate, arena.threads) = (30, true, 2);
    let report = play(&arena, ["random", "perfect"], true);
    let [random, perfect] = Seat::BOTH.map(|seat| report.performance(seat));
    assert_eq!(perfect.accuracy.unwrap().moves(), perfect.moves);
    assert_eq!(perfect.accuracy.unwrap().best_share(), Some(1.0));
    assert!(random.accuracy.unwrap().best_share() < Some(0.8));
}

struct AlwaysLeft;

impl Contestant<Position> for AlwaysLeft {
    fn choose(&mut self, _: &History<Position>) -> Result<Column, Fault> {
        Ok(Column::ALL[0])
    }
}

#[test]
fn an_illegal_move_forfeits_the_game_and_the_match_goes_on() {
    let mut arena = Arena::new(game(""));
    (arena.games, arena.alternate) = (3, true);
    let report = arena.run(|_| Box::new(AlwaysLeft), |_| Ok(None), |_| ()).unwrap();
    assert_eq!(results(&report), [1, 0, 2]);
    let reason = "played 1, which is not legal".to_owned();
    assert_eq!(report.games[1].finish, Finish::Forfeit { by: Seat::Two, reason });
}

#[test]
fn a_game_that_goes_on_too_long_is_drawn() {
    let solver = Solver::builder().memory(1 << 20).build().unwrap();
    let mut arena = Arena::new(History::new(Board::start()));
    (arena.games, arena.max_plies) = (2, 3);
    let random = || Opponent::new(Engine::Random, CrabOracle::new(&solver), 0);
    let report = arena.run(|_| Box::new(random()), |_| Ok(None), |_| ()).unwrap();
    assert!(report.games.iter().all(|game| game.finish == Finish::TooLong && game.moves.len() == 3));
    assert_eq!(report.count(Outcome::Draw), 2);
}
