use fourfold::connect4::sized::book::{Draft, Job, Part, Shard};
use fourfold::connect4::sized::{Book, BookError, Moves, Position, Score, Size, Solver, Source};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::plain::quiet_game;
use super::{game, one_thread, size};

fn write(root: &Moves, depth: usize, score: impl Fn(Position) -> Score) -> Vec<u8> {
    let (draft, mut bytes) = (Draft::new(*root, depth), Vec::new());
    let scores: Vec<_> = draft.deepest().map(score).collect();
    draft.write(scores, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_book_of_any_size_gives_the_answers_of_the_search() {
    let (search, mut random) = (one_thread(), ChaCha8Rng::seed_from_u64(5));
    let late = Size::all().map(|size| (quiet_game(size, 12, &mut random), 3));
    for (root, plies) in late.chain([(game("4x4", "-"), 16), (game("5x4", "-"), 6)]) {
        let depth = root.columns().len() + plies;
        let bytes = write(&root, depth, |position| search.score(position).unwrap());
        let book = Book::from_bytes("test", bytes).unwrap();
        assert_eq!((book.size(), book.root()), (root.size(), &root));
        let with_book = Solver::builder().threads(1).books([book]).build().unwrap();
        for moves in Draft::new(root, depth - 1).games() {
            let analysis = with_book.analyze(&moves).unwrap();
            assert_eq!(analysis.source, Source::Book, "{moves:?}");
            assert_eq!(
                analysis.columns(),
                Some(search.column_scores(moves.position()).unwrap()),
                "{moves:?}"
            );
        }
    }
}

#[test]
fn the_highest_scores_of_the_largest_boards_are_stored() {
    for size in ["4x31", "12x9", "8x15"].map(size) {
        let label = |position: Position| {
            let is_symmetric = position == position.mirrored();
            if is_symmetric { size.max_score() } else { -size.max_score() }
        };
        let book = Book::from_bytes("test", write(&Moves::new(size), 4, label)).unwrap();
        let deepest = Draft::new(Moves::new(size), 4);
        assert!(
            deepest
                .deepest()
                .all(|position| book.score(position.mirrored()).unwrap() == Some(label(position)))
        );
    }
}

#[test]
fn a_book_is_silent_about_other_sizes_and_refused_for_them_by_name() {
    let bytes = write(&game("6x5", "-"), 2, |_| Score::DRAW);
    let book = Book::from_bytes("mine.book", bytes.clone()).unwrap();
    assert_eq!(book.score(Position::new(size("6x6"))).unwrap(), None);
    let refusal = book.for_size(size("5x6")).unwrap_err();
    assert_eq!(refusal.to_string(), "book mine.book is for the 6x5 board, not 5x6");
    assert!(matches!(
        fourfold::connect4::Book::from_bytes("mine.book", bytes),
        Err(BookError::OtherSize { .. })
    ));
}

#[test]
fn a_part_keeps_its_size() {
    let job = Job { root: game("12x9", "lajk"), depth: 6, shard: Shard::new(2, 3).unwrap() };
    let part = Part::unsolved(job, 3);
    part.set(1, -job.root.size().max_score());
    let read = Part::from_bytes(&part.to_bytes()).unwrap();
    assert_eq!((read.job(), read.get(0), read.get(1)), (job, None, part.get(1)));
}

/// With sorted and with dense sections. Every later release must read them whole.
#[test]
fn stored_books_of_format_2_hold_what_the_search_finds() {
    let search = one_thread();
    for bytes in [&include_bytes!("format-2-sorted.book")[..], include_bytes!("format-2-dense.book")] {
        let book = Book::from_static(bytes).unwrap();
        assert!(book.format_version() == 2 && book.depth() >= 4);
        for position in Draft::new(*book.root(), book.depth()).games().map(|moves| moves.position()) {
            assert_eq!(book.score(position).unwrap(), search.score(position).ok());
        }
    }
}
