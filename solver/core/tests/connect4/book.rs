use std::fs;

use fourfold::Limits;
use fourfold::connect4::book::Draft;
use fourfold::connect4::{Book, BookError, Moves, Position, Score, SolveError, Solver, Source};

/// Written by the first release, with dense and sorted sections. Every later release must read them whole.
const FORMAT_1: [(&[u8], &str); 2] =
    [(include_bytes!("format-1-dense.book"), "-"), (include_bytes!("format-1-sorted.book"), LATE_ROOT)];
const LATE_ROOT: &str = "55466554422442623";

fn solver() -> Solver {
    Solver::builder().threads(1).memory(4 << 20).build().unwrap()
}

fn write(root: &str, depth: usize, score: impl Fn(Position) -> Score) -> Vec<u8> {
    let draft = Draft::new(root.parse().unwrap(), depth);
    let scores: Vec<_> = draft.deepest().map(score).collect();
    let mut bytes = Vec::new();
    draft.write(scores, &mut bytes).unwrap();
    bytes
}

fn embed(bytes: Vec<u8>) -> Result<Book, BookError> {
    Book::from_static(bytes.leak())
}

fn open(bytes: &[u8]) -> Result<Book, BookError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.book");
    fs::write(&path, bytes).unwrap();
    Book::open(path)
}

#[test]
fn a_book_gives_the_answers_of_the_search_without_searching() {
    let search = solver();
    let book = open(&write(LATE_ROOT, 20, |position| search.score(position).unwrap())).unwrap();
    let with_book = Solver::builder().book(book).build().unwrap();
    for moves in Draft::new(LATE_ROOT.parse().unwrap(), 19).games() {
        let analysis = with_book.analyze(&moves).unwrap();
        assert_eq!(analysis.source, Source::Book);
        assert_eq!(analysis.columns(), Some(search.column_scores(moves.position()).unwrap()));
        let mut asked = with_book.search(Limits::none());
        assert_eq!(
            asked.best_move(moves.position().mirrored()).ok(),
            search.best_move(moves.position().mirrored()).ok()
        );
        assert_eq!(asked.nodes(), 0);
    }
    let elsewhere: Position = "253127656671115311".parse().unwrap();
    assert_eq!(with_book.book().unwrap().score(elsewhere).unwrap(), None);
}

#[test]
fn every_position_of_a_dense_section_has_a_slot_of_its_own() {
    // Any score will do that a position shares with its mirror image.
    let label = |position: Position| {
        let digest = |position: Position| {
            format!("{position:?}").bytes().fold(0u32, |sum, byte| (sum * 31 + u32::from(byte)) % 1009)
        };
        Score::new(((digest(position) + digest(position.mirrored())) % 37) as i8 - 18).unwrap()
    };
    let book = embed(write("-", 7, label)).unwrap();
    let draft = Draft::new(Moves::new(), 7);
    assert!(book.size() < 2 * (0..=7).map(|ply| draft.count(ply)).sum::<usize>());
    assert_eq!(
        book.entries(7).unwrap().filter(|&(position, score)| score == label(position)).count(),
        draft.count(7)
    );
    for position in draft.deepest() {
        assert_eq!(book.score(position.mirrored()).unwrap(), Some(label(position)));
    }
}

#[test]
fn an_estimate_is_an_upper_bound() {
    for (root, depth) in
        [("-", 6), ("4453", 9), (LATE_ROOT, 23), ("2252576253462244111563365343671351441", 42)]
    {
        let moves = root.parse().unwrap();
        let estimate = Draft::estimate(&moves, depth);
        assert!(Draft::new(moves, depth).games().count() as u64 <= estimate.positions);
        assert!(write(root, depth, |_| Score::DRAW).len() as u64 <= estimate.bytes + 512);
    }
}

#[test]
fn books_of_format_1_open_whole() {
    let [dense, sorted] = FORMAT_1.map(|(bytes, root)| {
        let book = Book::from_static(bytes).unwrap();
        assert_eq!((book.format_version(), book.root()), (1, &root.parse().unwrap()));
        assert!(
            Draft::new(*book.root(), book.depth())
                .games()
                .all(|moves| book.score(moves.position()).unwrap().is_some())
        );
        Solver::builder().book(book).build().unwrap()
    });
    let columns = |solver: &Solver, moves: &str| {
        let analysis = solver.analyze(&moves.parse().unwrap()).unwrap();
        assert_eq!(analysis.source, Source::Book);
        analysis.columns().unwrap().map(|score| score.unwrap().get())
    };
    assert_eq!(columns(&dense, "-"), [-2, -1, 0, 1, 0, -1, -2]);
    assert_eq!(columns(&dense, "44"), [-3, -3, -2, 1, -2, -3, -3]);
    assert_eq!(columns(&sorted, LATE_ROOT), [-4, 0, -4, -4, 0, -7, -12]);
}

#[test]
fn any_changed_byte_and_any_truncation_is_an_error_that_names_the_file() {
    for (bytes, _) in FORMAT_1 {
        for at in 0..bytes.len() {
            let mut changed = bytes.to_vec();
            changed[at] ^= 1 << (at % 8);
            assert!(open(&changed).unwrap_err().to_string().contains("test.book"), "byte {at}");
            assert!(matches!(open(&bytes[..at]), Err(BookError::Truncated { .. })), "{at} bytes");
        }
        assert!(matches!(open(&[bytes, &[0]].concat()), Err(BookError::Damaged { .. })));
    }
}

#[test]
fn damage_found_late_is_an_error_and_spares_the_other_blocks() {
    let mut bytes = write("-", 7, |_| Score::DRAW);
    *bytes.last_mut().unwrap() ^= 1;
    let solver = Solver::builder().book(embed(bytes).unwrap()).build().unwrap();
    let (mut right, mut refused) = (0, 0);
    for position in Draft::new(Moves::new(), 7).deepest() {
        match solver.score(position) {
            Ok(Score::DRAW) => right += 1,
            Err(SolveError::Book(BookError::Damaged { .. })) => refused += 1,
            other => panic!("{other:?}"),
        }
    }
    assert!(right > 0 && refused > 0);
}

#[test]
fn a_large_book_that_is_overwritten_gives_its_old_scores_or_an_error() {
    // Its one section is sorted, and holds the root at the place where a binary search starts.
    let large = |score_byte: u8| {
        let root: Position = LATE_ROOT.parse().unwrap();
        let small = write(LATE_ROOT, root.ply(), |_| Score::DRAW);
        let mut entry: [u8; 8] = *small.last_chunk().unwrap();
        entry[0] = score_byte;
        let data = entry.repeat(3 << 20);
        let mut bytes = small[..small.len() - 24].to_vec();
        bytes.extend((data.len() as u64).to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes.extend(data.chunks(1 << 14).flat_map(|block| crc32fast::hash(block).to_le_bytes()));
        [bytes, data].concat()
    };
    let folder = tempfile::tempdir().unwrap();
    let (path, root) = (folder.path().join("large.book"), LATE_ROOT.parse().unwrap());
    for replacement in [[large(20), vec![0]].concat(), Vec::new()] {
        fs::write(&path, large(19)).unwrap();
        let [used, unused] = [(); 2].map(|()| Book::open(&path).unwrap());
        assert_eq!(used.score(root).unwrap(), Some(Score::DRAW));
        fs::write(&path, replacement).unwrap();
        assert_eq!(used.score(root).unwrap(), Some(Score::DRAW));
        assert!(matches!(unused.score(root), Err(BookError::Overwritten { .. })));
    }
}

#[test]
fn owned_bytes_are_checked_as_a_file_is() {
    let mut bytes = FORMAT_1[1].0.to_vec();
    let book = Book::from_bytes("fetched", bytes.clone()).unwrap();
    assert_eq!(book.score(LATE_ROOT.parse().unwrap()).unwrap(), Some(Score::DRAW));
    *bytes.last_mut().unwrap() ^= 1;
    assert!(
        Book::from_bytes("fetched", bytes).unwrap_err().to_string().starts_with("book fetched is damaged")
    );
}

#[test]
fn missing_foreign_and_later_books_are_told_apart() {
    assert!(matches!(Book::open("no/such.book"), Err(BookError::Missing { .. })));
    assert!(matches!(Book::open("."), Err(BookError::Unreadable { .. })));
    assert!(matches!(open(b"4453 -2\n"), Err(BookError::NotABook { .. })));
    let mut later = FORMAT_1[0].0.to_vec();
    later[8] = 5;
    assert!(matches!(open(&later), Err(BookError::LaterVersion { version: 5, .. })));
}

/// Checkpoints and shards hold bare scores in this order.
#[test]
fn the_order_of_the_deepest_positions_never_changes() {
    let games: Vec<_> = Draft::new("1".parse().unwrap(), 5).games().map(|moves| moves.to_string()).collect();
    assert_eq!(games[..7], ["1", "14", "144", "1444", "14444", "14443", "14445"]);
    assert_eq!(crc32fast::hash(games.join(" ").as_bytes()), 585_845_957);
}
