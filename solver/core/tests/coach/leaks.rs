//! The review by position against plain minimax, the files that it reads, and the puzzle of a game.

use std::collections::HashMap;

use fourfold::connect4::reader::{Entry, PlayerFinder, Reader};
use fourfold::connect4::sized::{Form, Games, Moves, Trial, Wording};
use fourfold::play::Dice;
use fourfold::{Limits, Player};

use crate::grid::{Grid, Minimax};
use crate::{game, solver};

fn random_game(dice: &mut Dice) -> Moves {
    let mut moves = game("4x4", "-");
    while let Some(column) = dice.pick(&moves.position().legal_columns().collect::<Vec<_>>()) {
        moves.try_push(column).unwrap();
    }
    moves
}

/// The same for a position and its mirror image.
fn image(moves: &Moves) -> Vec<Vec<bool>> {
    Grid::of(moves).columns.min(Grid::of(&moves.mirrored()).columns)
}

#[test]
fn the_counts_and_the_right_moves_are_those_of_minimax() {
    let (mut dice, mut minimax, mut games) = (Dice::new(1), Minimax::default(), Games::default());
    let mut expected = HashMap::<_, (usize, usize)>::new();
    for _ in 0..300 {
        let (moves, side) = (random_game(&mut dice), dice.pick(&[Player::First, Player::Second]).unwrap());
        games.add(&moves, &[side], 1).unwrap();
        for plies in (1..moves.columns().len()).filter(|plies| plies % 2 == side as usize) {
            let grid = Grid::of(&moves.prefix(plies));
            let played = minimax.of_column(&grid, moves.columns()[plies].index());
            let (reached, misplayed) = expected.entry(image(&moves.prefix(plies))).or_default();
            *reached += 1;
            *misplayed += usize::from(played.signum() < minimax.value(&grid).signum());
        }
    }
    let review = solver().search(Limits::none()).review_by_position(&games).unwrap();
    assert_eq!((review.games, review.positions, review.unjudged), (300, expected.len(), 0));
    expected.retain(|_, &mut (_, misplayed)| misplayed > 0);
    let found = review.leaks.iter().map(|leak| (image(&leak.moves), (leak.reached, leak.misplayed())));
    assert_eq!(found.collect::<HashMap<_, _>>(), expected);
    assert!(
        review.leaks.is_sorted_by(|a, b| a.misplayed() >= b.misplayed()) && review.leaks[0].misplayed() > 1
    );
    for leak in &review.leaks {
        let grid = Grid::of(&leak.moves);
        assert!(leak.best.iter().map(|column| column.index()).eq(minimax.best(&grid)));
        for column in leak.moves.position().legal_columns() {
            let is_right = minimax.of_column(&grid, column.index()).signum() == minimax.value(&grid).signum();
            assert_eq!(leak.right.contains(&column), is_right);
            assert!(!is_right || leak.played.iter().all(|&(played, _)| played != column));
        }
    }
    let hurried = solver().search(Limits::none().with_nodes(0)).review_by_position(&games).unwrap();
    assert!(hurried.unjudged > 0 && hurried.leaks.iter().all(|leak| review.leaks.contains(leak)));
}

#[test]
fn the_puzzle_of_a_game_is_the_players_own_mistake_and_any_move_that_keeps_the_outcome_solves_it() {
    let (solver, mut dice, mut minimax, mut draws) = (solver(), Dice::new(2), Minimax::default(), 0);
    let mut search = solver.search(Limits::none());
    for _ in 0..60 {
        let review = search.review(&random_game(&mut dice)).unwrap();
        let Some(own) = review.mistakes().next().map(|mistake| mistake.player) else { continue };
        let chosen = review.puzzle_move(Some(own)).unwrap();
        assert!(chosen.player == own && review.mistakes().any(|mistake| mistake == chosen));
        let before = review.game.prefix(chosen.ply - 1);
        let (grid, position) = (Grid::of(&before), before.position());
        let [.., last] = search.hints(position, Wording::default()).unwrap();
        for column in position.legal_columns() {
            let is_right = minimax.of_column(&grid, column.index()).signum() == minimax.value(&grid).signum();
            assert_eq!(search.try_to_keep(position, column).unwrap() == Some(Trial::Solved), is_right);
            assert!(is_right || last.marks[0].column != column);
        }
        draws += usize::from(minimax.value(&grid) == 0);
    }
    assert!(draws > 5);
}

#[test]
fn of_equally_long_defences_a_puzzle_takes_the_block() {
    let (solver, moves) = (solver(), game("7x6", "4455"));
    let trial =
        solver.search(Limits::none()).try_move(moves.position(), "3".parse::<Moves>().unwrap().columns()[0]);
    assert!(matches!(trial, Ok(Some(Trial::Right(defence))) if [2, 6].contains(&defence.number())));
}

/// Each game of `file` with the sides of `player`, or its error, from both ways of reading.
fn read(file: &str, column: Option<&str>, player: &str) -> Vec<String> {
    let describe = |entries: Vec<_>| {
        let mut finder = PlayerFinder::new(player);
        let describe = |entry| match entry {
            Ok(Entry::Row(row)) => Some(match row.parse_sized().game() {
                Ok(game) => format!("{game} {:?}", finder.sides(&row.parse_sized())),
                Err(cause) => format!("line {}: {cause}", row.line()),
            }),
            Ok(_) => None,
            Err(cause) => Some(format!("{cause}")),
        };
        entries.into_iter().filter_map(describe).collect::<Vec<_>>()
    };
    let streamed = describe(Reader::new(file.as_bytes()).column(column).games().collect());
    assert_eq!(
        describe(Reader::new(std::io::empty()).column(column).games().read_text(file).collect()),
        streamed
    );
    streamed
}

#[test]
fn marks_colours_dashes_and_results_are_passed_over() {
    let records = [
        "1) D1 d2 2) E1? c1 1-0",
        "1. d1! d2?! 2. e1 c1 1/2-1/2",
        "1.4 4 2.5? 3 3. resigns",
        "d1 d2 e1 c1 (0-1)",
        "4-4-5-3",
        "4 > 4 > 5 > 3",
        "R4 Y4 R5 Y3",
        "1. x4 o4 2. x5 o3 Yellow resigns",
    ];
    for record in records {
        assert_eq!(Form::default().read(record).map(|given| given.moves.to_string()), Ok("4453".to_owned()));
        assert_eq!(read(&format!("moves\n\"{record}\"\n"), None, "first"), ["4453 [First]"]);
        if !record.contains('>') {
            assert_eq!(
                read(&format!("{record}\n44\n"), None, "first"),
                ["4453 [First]", "44 [First]"],
                "{record}"
            );
        }
    }
    for wrong in ["R4 Y4 Y5 R3", "44?3", "4-4", "1-0", "d1 d3? 1-0"] {
        assert!(Form::default().read(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn a_row_for_each_move_makes_games() {
    let tables = [
        "game,ply,player,move\n1,1,me,4\n1,2,you,4\n1,3,me,5\n2,1,you,3\n2,2,me,2\n",
        "My games\r\n\r\nGame ID;Move;Column;Player\r\nb;2;4;you\r\na;1;3;you\r\nb;1;4;me\r\nb;3;5;me\r\na;2;2;me",
        "step,action,player\n0,4.0,me\n1,4.0,you\n2,5.0,me\n0,3.0,you\n1,2.0,me\n",
        "match\tturn\tcol\tplayer\n7\t1\td\tme\n7\t1\td\tyou\n7\t2\te\tme\n8\t1\tc\tyou\n8\t1\tb\tme\n",
        r#"{"game":1,"move":4,"player":"me"}
           {"game":1,"move":4,"player":"you"}
           {"game":2,"move":3,"player":"you"}
           {"game":1,"move":5,"player":"me"}
           {"game":2,"move":2,"player":"me"}"#,
    ];
    for table in tables {
        assert_eq!(read(table, None, "ME"), ["445 [First]", "32 [Second]"], "{table}");
    }
    assert_eq!(read(tables[0], Some("move"), "me"), ["445 [First]", "32 [Second]"]);
    let gap = read(&tables[0].replace("1,2,you,4\n", ""), None, "me");
    assert!(gap[0].starts_with("line 2: line 3 should have move 2") && gap[1] == "32 [Second]", "{gap:?}");
    assert!(read("game,ply,move\n1,1,3\n1,2,0\n", None, "me")[0].contains("count its columns from 0"));
    let sides_as_turns = "game,turn,column\n1,1,4\n1,2,4\n1,1,5\n1,2,3\n1,1,3\n```\n";
    assert_eq!(read(sides_as_turns, None, "first"), ["44533 [First]"]);
    assert_eq!(read("game,move,position\n1,1,4\n1,2,4\n1,3,7\n", None, "first"), ["447 [First]"]);
    let counted = read("game,move,x\n1,1,4\n1,2,4\n1,3,7\n", None, "first");
    assert!(counted.len() == 1 && !counted[0].contains("[First]"), "{counted:?}");
    // Here `game` is the game, and `move` a label.
    assert_eq!(
        read("game,move\n4453563,5\n4455673,1\n", None, "red"),
        ["4453563 [First]", "4455673 [First]"]
    );
}

#[test]
fn a_player_is_found_by_the_names_in_a_row() {
    let file =
        "date,red,yellow,starter,moves\n1,me,rival,,44\n2,rival,Me,red,45\n3,me,rival,yellow,46\n4,a,b,,47\n";
    assert_eq!(read(file, None, "me"), ["44 [First]", "45 [Second]", "46 [Second]", "47 []"]);
    assert_eq!(read(file, None, "yellow"), ["44 [Second]", "45 [Second]", "46 [First]", "47 [Second]"]);
    assert_eq!(read("player1,player2,first_player,moves\nme,rival,2,44\n", None, "me"), ["44 [Second]"]);
    assert_eq!(read("Y4 R4 Y5\n", None, "red"), ["445 [Second]"]);
    assert!(read("moves\n4 4 5 5 6 time\n", None, "red")[0].contains("spaced moves"));
    let error = Games::default().read(Reader::new(file.as_bytes()).games(), Some("mee")).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"no game has a player named "mee"; the players are "Me", "a", "b", "me", "rival""#
    );
}
