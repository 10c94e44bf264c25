//! Every sentence and line of thousands of explanations is true.

use std::collections::BTreeMap;
use std::time::Duration;

use fourfold::Limits;
use fourfold::connect4::sized::{Account, Column, Mark, Moves, Reason, Rules, Topic, Wording};
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

use crate::follower::Follower;
use crate::grid::{Grid, Minimax};
use crate::plain::quiet_game;
use crate::reader::{KINDS, Reader};
use crate::{game, solver};

const SIZES: [&str; 8] = ["7x6", "7x6", "6x5", "5x4", "5x6", "4x7", "8x7", "9x4"];
/// Games on 4x7. A deciding threat is named only where no plan is at hand, and an endgame nearly
/// always has one.
const WITH_A_DECIDING_THREAT: [&str; 4] = ["33432112", "43312333", "333224233431", "114221434412"];

fn endgame(size: &str, random: &mut StdRng) -> Moves {
    let mut moves = quiet_game(size.parse().unwrap(), random.random_range(6..14), random);
    for _ in 0..random.random_range(0..3) {
        let goes_on = moves.position().children().filter(|(_, next)| next.final_score().is_none());
        goes_on.choose(random).into_iter().for_each(|(column, _)| moves.try_push(column).unwrap());
    }
    moves
}

fn sentences(account: &Account) -> Vec<String> {
    account.text(Wording { sides: ["X", "O"], ..Wording::default() })
}

/// Returns the kinds of its sentences.
fn check(moves: &Moves, account: &Account, minimax: &mut Minimax) -> Vec<&'static str> {
    let (start, text) = (Grid::of(moves), sentences(account));
    for moves_of_line in
        [Some(account.line()), account.move_line(), account.better_line()].into_iter().flatten()
    {
        let mut grid = start.clone();
        for (nth, column) in moves_of_line.iter().enumerate() {
            let may_be_worse = nth == 0 && Some(moves_of_line) != account.better_line();
            assert!(may_be_worse || minimax.best(&grid).contains(&column.index()), "{moves:?}: {account:?}");
            grid = grid.play(column.index());
        }
        assert!(grid.open().is_empty() && account.is_complete(), "{moves:?}: {account:?}");
    }
    let plan = account.plan().map(|ahead| {
        assert!(account.line().starts_with(&ahead.after), "{moves:?}: {account:?}");
        (Follower::of(&serde_json::to_value(&ahead.plan).unwrap()), Grid::of(&ahead.game(moves)))
    });
    let mut reader = Reader { minimax, asked: 0, now: start.clone(), start, plan };
    text.iter()
        .map(|one| reader.check(one).unwrap_or_else(|cause| panic!("{moves:?}: {text:?}: {one:?}: {cause}")))
        .collect()
}

#[test]
fn each_kind_of_sentence_is_true_wherever_it_is_said() {
    let (solver, mut random, mut counts) = (solver(), StdRng::seed_from_u64(1), BTreeMap::<_, usize>::new());
    let endgames = SIZES.iter().cycle().take(2400).map(|size| endgame(size, &mut random));
    for moves in endgames.chain(WITH_A_DECIDING_THREAT.map(|moves| game("4x7", moves))) {
        let (mut minimax, grid) = (Minimax::default(), Grid::of(&moves));
        for column in moves.position().legal_columns().map(Some).chain([None]) {
            let explanation =
                solver.search(Limits::none()).explain(&Topic::new(&moves, column).unwrap()).unwrap();
            let is_worse = column.is_some_and(|column| !minimax.best(&grid).contains(&column.index()));
            assert_eq!(explanation.account.move_line().map(|line| line[0]), column);
            assert_eq!(explanation.account.better_line().is_some(), is_worse);
            let others = explanation.alternatives.iter().filter(|_| column.is_none());
            for account in others.clone().flat_map(|each| &each.punishment).chain([&explanation.account]) {
                for kind in check(&moves, account, &mut minimax) {
                    *counts.entry(kind).or_default() += 1;
                }
            }
            for each in others {
                assert_eq!(
                    each.refutation().is_none(),
                    minimax.best(&grid).contains(&each.column.index()),
                    "{moves:?}"
                );
            }
            let cells =
                (0..grid.columns.len()).flat_map(|column| (0..grid.height).map(move |row| (column, row)));
            let threats = [true, false]
                .into_iter()
                .flat_map(|side| cells.clone().map(move |(column, row)| (side, column, row)));
            let listed = explanation
                .threats
                .iter()
                .map(|mark| (mark.player as u8 == 0, mark.column.index(), mark.row));
            assert!(
                threats.filter(|&(side, column, row)| grid.is_threat(side, column, row)).eq(listed),
                "{moves:?}"
            );
        }
    }
    for kind in KINDS.map(|(phrase, _)| phrase).into_iter().chain(["no room"]) {
        assert!(counts.get(kind) >= Some(&5), "{kind:?} is rare in {counts:?}");
    }
}

#[test]
fn sentences_are_true_and_name_the_length_under_other_rules() {
    let (solver, mut random) = (solver(), StdRng::seed_from_u64(2));
    for (size, connect, word) in
        [("4x4", 3, "three"), ("7x6", 5, "five"), ("9x7", 5, "five"), ("8x6", 6, "six")]
    {
        let (rules, mut named) = (Rules::new(size.parse().unwrap(), connect).unwrap(), 0);
        for _ in 0..150 {
            // Not quiet ones, so that many have threats.
            let mut moves = Moves::start(rules);
            while moves.position().empty_cells() > 10 {
                let goes_on = moves.position().children().filter(|(_, next)| next.winner().is_none());
                match goes_on.choose(&mut random) {
                    Some((column, _)) => moves.try_push(column).unwrap(),
                    None => moves = Moves::start(rules),
                }
            }
            let mut minimax = Minimax::default();
            for column in moves.position().legal_columns().map(Some).chain([None]) {
                let topic = Topic::new(&moves, column).unwrap();
                let account = solver.search(Limits::none()).explain(&topic).unwrap().account;
                check(&moves, &account, &mut minimax);
                let text = sentences(&account).concat();
                assert!(!text.contains("four"), "{moves:?}: {text}");
                named += usize::from(text.contains(word));
            }
        }
        assert!(named > 20, "{named} under {rules}");
    }
}

#[test]
fn the_reader_catches_a_false_sentence() {
    let start = Grid::of(&game("4x4", "112244"));
    let mut reader =
        Reader { minimax: &mut Minimax::default(), asked: 0, now: start.clone(), start, plan: None };
    for false_one in [
        "O wins in 1 move.",
        "Column 1 loses in 9 moves.",
        "Neither side has room left for four in a row.",
        "X is nice.",
    ] {
        assert!(reader.check(false_one).is_err(), "{false_one}");
    }
}

#[test]
fn with_no_time_it_says_what_the_rules_show_and_no_more() {
    let explain = |moves, column: Option<usize>| {
        let topic = Topic::new(&game("9x7", moves), column.and_then(Column::from_number)).unwrap();
        solver().search(Limits::none().with_time(Duration::ZERO)).explain(&topic).unwrap()
    };
    let open = explain("55", None);
    assert_eq!(
        sentences(&open.account),
        ["The outcome is not proven.", "The time ran out before more was proven."]
    );
    assert!(!open.is_complete() && open.alternatives.iter().all(|each| each.refutation().is_none()));
    assert_eq!(explain("12121", None).account.reason(), Some(Reason::ForcedBlock));
    assert_eq!(
        sentences(&explain("12121", Some(5)).account)[1],
        "It does not block the threat in column 1, and X wins there."
    );
}

#[test]
fn a_block_comes_before_a_plan_and_the_marks_cover_both() {
    let topic = Topic::new(&game("5x4", "11223"), None).unwrap();
    let account = solver().search(Limits::none()).explain(&topic).unwrap().account;
    let places = |marks: &[Mark]| marks.iter().map(|mark| (mark.column, mark.row)).collect::<Vec<_>>();
    let threat = (Column::ALL[3], 0);
    let of_plan = account.plan().unwrap().plan.marks().into_iter().map(|mark| (mark.column, mark.row));
    assert_eq!(account.reason(), Some(Reason::ForcedBlock));
    assert_eq!(places(&account.marks_without_plan()), [threat]);
    assert!(account.marks().len() > 1);
    assert_eq!(places(&account.marks()), [threat].into_iter().chain(of_plan).collect::<Vec<_>>());
}

#[test]
fn a_finished_game_has_a_verdict_and_no_move() {
    let won = game("7x6", "1212121");
    let explanation = solver().search(Limits::none()).explain(&Topic::new(&won, None).unwrap()).unwrap();
    assert_eq!(sentences(&explanation.account), ["X has won."]);
    assert!(explanation.alternatives.is_empty() && Topic::new(&won, Column::from_number(3)).is_err());
}

#[test]
fn a_review_has_a_lesson_for_each_mistake() {
    let (solver, moves) = (solver(), game("5x4", "332244"));
    let mut search = solver.search(Limits::none());
    let review = search.review(&moves).and_then(|review| search.explain_mistakes(review)).unwrap();
    assert!(review.is_explained() && review.mistakes().count() > 0);
    assert!(review.lessons.keys().eq(review.mistakes().map(|mistake| &mistake.ply)));
}
