use fourfold::Limits;
use fourfold::connect4::sized::book::{Draft, Job, Part, Shard};
use fourfold::connect4::sized::{
    Book, BookError, Download, Moves, Position, Score, Size, SolveError, Solver, Source,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::plain::quiet_game;
use super::{game, one_thread, size};

pub(super) fn write(root: &Moves, depth: usize, score: impl Fn(Position) -> Score) -> Vec<u8> {
    let (draft, mut bytes) = (Draft::new(*root, depth), Vec::new());
    let scores: Vec<_> = draft.deepest().map(score).collect();
    draft.write(scores, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_book_of_any_size_gives_the_answers_of_the_search() {
    let (search, mut random) = (one_thread(), ChaCha8Rng::seed_from_u64(5));
    let late = Size::all().map(|size| (quiet_game(size.into(), 12, &mut random), 3));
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
fn a_book_sets_a_true_floor_under_the_next_ply() {
    let search = one_thread();
    for (root, depth) in
        [(game("5x4", "-"), 6), (game("4x4", "-"), 9), (game("7x6", "55466554422442623"), 20)]
    {
        let book = Book::from_bytes("test", write(&root, depth, |position| search.score(position).unwrap()));
        let with_book = Solver::builder().threads(1).books(book).build().unwrap();
        let mut raised = 0;
        for position in Draft::new(root, depth + 1).deepest() {
            let floor = |solver: &Solver| match solver.search(Limits::none().with_nodes(0)).score(position) {
                Err(SolveError::Stopped { bounds, .. }) => bounds.low,
                score => score.unwrap(),
            };
            let score = search.score(position).unwrap();
            assert!(
                floor(&with_book) <= score && with_book.score(position).unwrap() == score,
                "{position:?}"
            );
            raised += usize::from(floor(&with_book) > floor(&search));
        }
        assert!(raised > 20, "{raised} after {root:?}");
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

#[test]
fn a_download_holds_what_has_arrived_whole_and_nothing_else() {
    let label = |position: Position| Score::new(position.legal_columns().count() as i8 % 3).unwrap();
    let bytes = write(&Moves::new(Size::STANDARD), 8, label);
    let whole = Book::from_bytes("whole", bytes.clone()).unwrap();
    let (pieces, entries) = (whole.pieces(5, 40_000), |ply| whole.entries(ply).unwrap());
    assert!(pieces.len() > 3 && pieces.windows(2).all(|pair| pair[0].end == pair[1].start));
    assert!(Download::begin("short", &bytes[..100], bytes.len()).is_err());
    assert!(Download::begin("longer", &bytes[pieces[0].clone()], bytes.len() + 1).is_err());

    let download = Download::begin("arriving", &bytes[pieces[0].clone()], bytes.len()).unwrap();
    let book = download.book();
    let missing = |plies: std::ops::RangeInclusive<usize>| {
        let found = plies.flat_map(entries).map(|(position, score)| (book.score(position).unwrap(), score));
        found.filter(|&(found, score)| found.inspect(|&found| assert_eq!(found, score)).is_none()).count()
    };
    assert_eq!(missing(0..=5), 0);
    for piece in pieces[1..].iter().rev() {
        let (before, good) = (missing(6..=8), &bytes[piece.clone()]);
        let mut altered = good.to_vec();
        altered[7] ^= 1;
        let wrong = [
            (piece.start, &*altered),
            (piece.start + 1, good),
            (piece.start, &good[..9]),
            (usize::MAX, good),
        ];
        for (at, bad) in wrong {
            assert!(matches!(download.add(at, bad), Err(BookError::Damaged { .. })));
        }
        assert!(missing(6..=8) == before && book.verify_checksums().is_err());
        download.add(piece.start, good).unwrap();
        assert!(missing(6..=8) < before);
    }
    assert_eq!(missing(0..=8), 0);
}
