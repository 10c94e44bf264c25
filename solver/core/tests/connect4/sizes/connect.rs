//! Lines of three, five and six, and the boxed five-in-a-row.

use std::collections::HashMap;

use fourfold::connect4::reader::{Entry, Reader};
use fourfold::connect4::sized::book::{Draft, Job, Part, Shard};
use fourfold::connect4::sized::{
    Book, Form, Kernel, Moves, Notation, NotationError, Numbering, Position, Remedy, Rules, Score, Solver,
    SolverBuilder, Source, Unreachable,
};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::books::write;
use super::plain::{Plain, quiet_game};
use super::{one_thread, size};

const BOXED: Rules = Rules::FIVE_IN_A_ROW;

fn rules(board: &str, connect: usize) -> Rules {
    Rules::new(size(board), connect).unwrap()
}

fn game(rules: Rules, moves: &str) -> Moves {
    Moves::parse_with_rules(moves, rules, Numbering::FromOne).unwrap()
}

fn column_scores(solver: &Solver, position: Position) -> Vec<Option<i8>> {
    solver.column_scores(position).unwrap().map(|score| score.map(Score::get)).to_vec()
}

/// A random game that is not over, and leaves so many cells `empty`.
fn endgame(rules: Rules, empty: usize, random: &mut ChaCha8Rng) -> Moves {
    if rules.connect() > 3 {
        return quiet_game(rules, empty, random);
    }
    let mut moves = Moves::start(rules);
    while moves.position().empty_cells() > empty {
        let going_on = moves.position().children().filter(|(_, next)| next.winner().is_none());
        match going_on.choose(random) {
            Some((column, _)) => moves.try_push(column).unwrap(),
            None => moves = Moves::start(rules),
        }
    }
    moves
}

/// Each length, with each parity of width and height, in one word and, where games can fill them, in two.
fn many_rules() -> impl Iterator<Item = Rules> {
    let three = ["4x4", "5x4", "4x5", "5x5"].map(|board| rules(board, 3));
    let boards = ["4x4", "6x6", "7x6", "8x5", "7x7", "10x6", "9x8", "8x9", "9x7"];
    let longer = [5, 6].into_iter().flat_map(move |connect| boards.map(|board| rules(board, connect)));
    three.into_iter().chain(longer).chain([BOXED])
}

fn solvers() -> impl Iterator<Item = Solver> {
    let kernels = Kernel::ALL.iter().filter(|kernel| kernel.is_supported());
    kernels.map(|&kernel| Solver::builder().threads(1).memory(4 << 20).kernel(kernel).build().unwrap())
}

#[test]
fn every_kernel_finds_the_scores_of_plain_alpha_beta() {
    for solver in solvers() {
        for line in include_str!("connect-n.txt").lines().filter(|line| !line.starts_with('#')) {
            let words: Vec<_> = line.split(' ').collect();
            let position = game(rules(words[0], words[1].parse().unwrap()), words[2]).position();
            let expected: Vec<_> = words[3..].iter().map(|score| score.parse().ok()).collect();
            assert_eq!(column_scores(&solver, position), expected, "{line} with {}", solver.kernel());
        }
    }
}

#[test]
fn endgames_agree_with_minimax() {
    let (solvers, mut random) = (solvers().collect::<Vec<_>>(), ChaCha8Rng::seed_from_u64(1));
    let mut decided = [0; 7];
    for rules in many_rules() {
        for empty in [3, 6, 7, 8, 9, 10, 11, 12].repeat(2) {
            let moves = endgame(rules, empty, &mut random);
            let expected = Plain::after(&moves).column_scores(&mut HashMap::new());
            for solver in &solvers {
                assert_eq!(column_scores(solver, moves.position()), expected, "{moves:?}");
            }
            decided[rules.connect()] += expected.iter().flatten().filter(|&&score| score != 0).count();
        }
    }
    assert!([3, 5, 6].iter().all(|&connect| decided[connect] > 20), "{decided:?}");
}

#[test]
fn rules_on_one_size_share_neither_the_table_nor_a_book() {
    for (board, moves, depth) in [("5x4", "-", 4), ("7x6", "12345672143657712345621436", 28)] {
        let lengths = if board == "5x4" { [4, 3, 5] } else { [5, 6, 5] };
        let roots = lengths.map(|connect| game(rules(board, connect), moves));
        let alone = roots.map(|root| column_scores(&one_thread(), root.position()));
        let solver = one_thread();
        let book = write(&roots[0], depth, |position| solver.score(position).unwrap());
        let builder = Solver::builder().threads(1).memory(SolverBuilder::MIN_MEMORY);
        let shared = builder.books(Book::from_bytes("first", book)).build().unwrap();
        for (root, expected) in roots.iter().zip(&alone).cycle().take(6) {
            assert_eq!(column_scores(&solver, root.position()), *expected, "{root:?}");
            assert_eq!(column_scores(&shared, root.position()), *expected, "{root:?}");
        }
        assert!(board != "5x4" || alone[0] != alone[1], "the rules make a difference");
    }
}

#[test]
fn the_standard_book_and_types_are_for_lines_of_four_alone() {
    let book = Book::from_static(fourfold_tables::CONNECT4).unwrap();
    let three = game(rules("7x6", 3), "44");
    assert_eq!((book.score(three.position()).unwrap(), three.to_standard()), (None, None));
    let solver = Solver::builder().books([book.clone()]).build().unwrap();
    assert_eq!(solver.score(three.position()).unwrap(), one_thread().score(three.position()).unwrap());
    assert!(solver.has_opening_book(Rules::STANDARD) && !solver.has_opening_book(three.rules()));

    let error = book.for_rules(three.rules()).unwrap_err();
    assert!(error.to_string().ends_with("is for four in a row on 7x6, not three in a row on 7x6"), "{error}");
    assert_eq!(error.remedy(), Some(Remedy::OtherRules(Rules::STANDARD)));
}

#[test]
fn books_and_parts_keep_their_rules() {
    let (search, mut random) = (one_thread(), ChaCha8Rng::seed_from_u64(2));
    let late = many_rules().map(|rules| (endgame(rules, 11, &mut random), 3));
    for (root, plies) in late.chain([(game(rules("4x4", 3), "-"), 16), (game(rules("5x4", 5), "-"), 7)]) {
        let depth = root.columns().len() + plies;
        let book = Book::from_bytes("test", write(&root, depth, |position| search.score(position).unwrap()));
        let book = book.unwrap();
        assert_eq!((book.rules(), book.root(), book.format_version()), (root.rules(), &root, 4));
        assert!(book.clone().for_size(root.size()).is_err());
        assert!(
            book.entries(depth).unwrap().all(|(position, score)| search.score(position).unwrap() == score)
        );
        let with_book = Solver::builder().threads(1).books([book]).build().unwrap();
        for moves in Draft::new(root, depth - 1).games() {
            let analysis = with_book.analyze(&moves).unwrap();
            assert_eq!(analysis.source, Source::Book, "{moves:?}");
            assert_eq!(analysis.columns(), search.column_scores(moves.position()).ok(), "{moves:?}");
        }

        let part = Part::unsolved(Job { root, depth, shard: Shard::WHOLE }, 1);
        part.set(0, root.rules().max_score());
        let read = Part::from_bytes(&part.to_bytes()).unwrap();
        assert_eq!((read.job(), read.get(0)), (part.job(), part.get(0)));
    }
}

#[test]
fn every_notation_gives_back_the_position_and_a_mirror_image_has_its_score() {
    let (solver, mut random) = (one_thread(), ChaCha8Rng::seed_from_u64(3));
    for rules in many_rules() {
        let moves = endgame(rules, 10, &mut random);
        for moves in [moves.prefix(3), moves] {
            for notation in [Notation::Moves, Notation::Grid, Notation::Kaggle] {
                let mut form = Form::default().with_rules(rules);
                form.notation = Some(notation);
                let read = form.read(&moves.write(notation, Numbering::FromOne).unwrap()).unwrap().moves;
                assert_eq!(read.position(), moves.position(), "{moves:?} in {notation}");
                assert_eq!(game(rules, &read.to_string()), read);
            }
        }
        let image = moves.mirrored();
        assert_eq!(game(image.rules(), &image.to_string()), image);
        assert_eq!(solver.score(image.position()).unwrap(), solver.score(moves.position()).unwrap());
    }
}

#[test]
fn the_boxed_game_starts_with_its_sides_filled() {
    assert_eq!(["five-in-a-row", "5 in a row"].map(str::parse), [Ok(BOXED); 2]);
    let start = Moves::start(BOXED).write(Notation::Grid, Numbering::FromOne).unwrap();
    assert_eq!(start, "o.......x/x.......o/o.......x/x.......o/o.......x/x.......o");
    // Four discs and the one at the side.
    let soonest = game(BOXED, "2233445").position();
    assert_eq!((soonest.final_score(), soonest.winning_cells().len()), (Some(-BOXED.max_score()), 5));
    assert!(
        Moves::parse_with_rules("1", BOXED, Numbering::FromOne).is_err() && BOXED.with_connect(4).is_err()
    );

    let form = Form::default().with_rules(BOXED);
    for [first, second] in [["R", "Y"], ["Y", "R"]] {
        let grid = game(BOXED, "45").write(Notation::Grid, Numbering::FromOne).unwrap();
        let given = form.read(&grid.replace('x', first).replace('o', second)).unwrap();
        assert_eq!((given.moves, given.assumed_turn), (game(BOXED, "45"), None));
    }

    let bare = "........./........./........./........./........./....x....";
    let error = form.read(bare).unwrap_err();
    assert_eq!(error, NotationError::Unreachable(Unreachable::WrongStart));
}

#[test]
fn play_after_a_line_is_named_as_that() {
    for text in
        ["12121212", "......./......./o....../ooo..../xxxx...", "......./o....../oo...../oox..../xxxx..."]
    {
        let text = if text.contains('/') { format!("......./{text}") } else { text.to_owned() };
        let error = Form::default().read(&text).unwrap_err();
        assert_eq!(error.remedy(), Some(Remedy::LongerLine), "{error}");
        assert!(["went on after", "ended at move 7"].iter().any(|cause| error.to_string().contains(cause)));
    }
}

/// The remedy for the only row of `file`, or its rules if it needs none.
fn read_row(file: &str, rules: Rules) -> Result<Rules, Option<Remedy>> {
    let mut entries = Reader::new(file.as_bytes()).form(Form::default().with_rules(rules));
    let row = entries.find_map(|entry| if let Entry::Row(row) = entry.unwrap() { Some(row) } else { None });
    let row = row.unwrap();
    row.parse_sized().moves.map(|moves| moves.rules()).map_err(|error| error.remedy())
}

#[test]
fn rules_that_a_row_states_are_honoured_or_refused() {
    let (five, upright) = (rules("7x6", 5), rules("6x7", 4));
    for (file, stated) in [
        (r#"{"moves": "44", "rows": 6, "columns": 7, "inarow": 5}"#, five),
        (r#"{"moves": "44", "configuration": {"timeout": 2, "inarow": 5}}"#, five),
        ("{'moves': '44', 'config': {'rows': 7, 'columns': 6}}", upright),
        (r#"{"moves": "44", "connect": 5, "columns": [0, 0, 0, 0, 0, 0, 0]}"#, five),
        (r#"{"size": "9x6", "connect": 5, "variant": "five-in-a-row", "moves": "44"}"#, BOXED),
        ("moves,InARow\n4453,5.0\n", five),
        ("moves,x_in_row\n4453,3\n", rules("7x6", 3)),
        ("moves,configuration.rows,configuration.columns\n4453,7,6\n", upright),
        ("moves,configuration\n4453,\"{'inarow': 5, 'rows': 6, 'columns': 7}\"\n", five),
        ("moves\nhttp://localhost/?moves=44&connect=5\n", five),
        ("moves\nhttp://localhost/?moves=44&size=five-in-a-row\n", BOXED),
    ] {
        let remedy =
            if stated == upright { Remedy::OtherSize(Some(size("6x7"))) } else { Remedy::OtherRules(stated) };
        assert_eq!(read_row(file, Rules::STANDARD), Err(Some(remedy)), "{file}");
        assert_eq!(read_row(file, stated), Ok(stated), "{file}");
    }
    let four = r#"{"moves": "44", "inarow": 4}"#;
    assert_eq!(read_row(four, five), Err(Some(Remedy::OtherRules(Rules::STANDARD))));
    assert_eq!(read_row(r#"{"moves": "44", "inarow": 7}"#, five), Err(None));
    assert_eq!(read_row("moves,rows,connect\n4453,1000,yes\n", five), Ok(five));
}

#[test]
fn so_are_those_of_an_object_and_of_a_link() {
    let object = format!("{{'board': {:?}, 'configuration': {{'inarow': 5}}}}", [0; 42]);
    let five = rules("7x6", 5);
    assert_eq!(Form::default().read(&object).unwrap_err().remedy(), Some(Remedy::OtherRules(five)));
    assert_eq!(Form::default().with_rules(five).read(&object).unwrap().moves, Moves::start(five));

    let link = "https://connect4.gamesolver.org/?pos=44";
    let remedy = |rules| Form::default().with_rules(rules).read(link).unwrap_err().remedy();
    assert_eq!(remedy(rules("6x5", 4)), Some(Remedy::OtherSize(Some(size("7x6")))));
    assert_eq!(remedy(five), Some(Remedy::OtherRules(Rules::STANDARD)));
}
