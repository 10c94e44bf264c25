//! Positions whose answers come from an independent program.

use fourfold::Limits;
use fourfold::crab::{Board, Solver, Verdict};

#[test]
fn every_case_gets_its_verdict_and_its_moves() {
    let solver = Solver::builder().threads(2).build().unwrap();
    let cases: Vec<_> = include_str!("cases.txt").lines().filter(|line| !line.starts_with('#')).collect();
    assert!(cases.len() > 40);
    for case in cases {
        let [board, turn, outcome, plies, legal, right] = case.split(' ').collect::<Vec<_>>()[..] else {
            panic!("malformed case: {case}");
        };
        let board = Board::parse(board, turn.parse().unwrap()).unwrap();
        let plies = plies.parse().unwrap();
        let expected = match outcome {
            "win" => Verdict::Win { plies },
            "loss" => Verdict::Loss { plies },
            _ => Verdict::Undecided { depth: plies },
        };
        assert_eq!(board.legal_moves().map(|m| m.to_string()).collect::<Vec<_>>().join(","), legal, "{case}");

        let search = solver.search(Limits::none()).depth(11);
        let analysis = search.analyze(&board);
        assert_eq!((analysis.verdict, analysis.depth), (expected, plies), "{case}");
        assert!(right.contains(&analysis.best.unwrap().as_move().to_string()), "{case}");

        let verdicts = search.every_move().analyze(&board).verdicts.unwrap();
        let mut best: Vec<_> = verdicts.iter().filter(|m| m.1 == expected).map(|m| m.0.as_move()).collect();
        best.sort();
        assert_eq!(best.iter().map(ToString::to_string).collect::<Vec<_>>().join(","), right, "{case}");
    }
}
