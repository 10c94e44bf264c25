//! An explanation is the same with any memory, threads and load.

use std::thread;

use fourfold::Limits;
use fourfold::connect4::sized::{Reason, Solver, SolverBuilder, Topic};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::plain::quiet_game;

#[test]
#[expect(clippy::disallowed_methods, reason = "only the library is bound")]
fn threads_that_wait_for_the_only_table_give_the_same_reasons() {
    let mut random = StdRng::seed_from_u64(1);
    let games: Vec<_> = (0..16).map(|_| quiet_game("7x6".parse().unwrap(), 24, &mut random)).collect();
    let explain_all = |solver: &Solver| -> Vec<_> {
        let explain = |game| solver.search(Limits::none()).explain(&Topic::new(game, None).unwrap());
        games.iter().map(|game| explain(game).unwrap().account).collect()
    };
    let expected = explain_all(&Solver::builder().threads(1).build().unwrap());
    let needs_a_table = |reason| matches!(reason, Some(Reason::Plan | Reason::DecidingThreat));
    assert!(expected.iter().any(|account| needs_a_table(account.reason())));

    let cramped = Solver::builder().threads(4).memory(SolverBuilder::MIN_MEMORY).build().unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(explain_all(&cramped), expected));
        }
    });
}
