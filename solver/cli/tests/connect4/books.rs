//! `--book`.

use std::fs;
use std::path::Path;

use fourfold::connect4::Solver;
use fourfold::connect4::book::Draft;

use crate::run::{Dialogue, LATE, LATE_COLUMNS, analysis, run};

const OTHER: &str = "253127656671115311";

/// Writes the book of `root` and its moves, and returns its path.
fn book_of(root: &str, folder: &Path) -> String {
    let (draft, solver) =
        (Draft::new(root.parse().unwrap(), root.len() + 1), Solver::builder().build().unwrap());
    let (scores, path) =
        (solver.score_many(&draft.deepest().collect::<Vec<_>>()).unwrap(), folder.join(root));
    draft.write(scores, fs::File::create(&path).unwrap()).unwrap();
    path.display().to_string()
}

#[test]
fn books_are_layers_above_the_built_in_one() {
    let folder = tempfile::tempdir().unwrap();
    let [late, other] = [LATE, OTHER].map(|root| book_of(root, folder.path()));
    let sources = |flags: &[&str]| {
        [LATE, OTHER, "4453"]
            .map(|moves| analysis(&[&[moves, "--time-limit", "0s"], flags].concat())["source"].clone())
    };
    assert_eq!(sources(&[]), ["search", "search", "book"]);
    assert_eq!(sources(&["--book", &late]), ["book", "search", "book"]);
    assert_eq!(sources(&["--book", &late, "--book", &other]), ["book", "book", "book"]);
    assert_eq!(sources(&["--book", &late, "--book", &other, "--no-book"]), ["book", "book", "search"]);
    let resume = run(&["play", "--book", &late, "--book", &other]).ok();
    assert!(resume.contains(&late) && resume.contains(&other), "{resume}");
}

#[test]
fn a_book_that_is_overwritten_during_a_batch_changes_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let [late, other] = [LATE, OTHER].map(|root| book_of(root, folder.path()));
    let mut batch = Dialogue::start(&["batch", "--all", "--book", &late]);
    for bytes in [fs::read(other).unwrap(), Vec::new()] {
        assert_eq!(batch.ask(&format!("{LATE}\n")), format!("{LATE} {LATE_COLUMNS}\n"));
        fs::write(&late, bytes).unwrap();
    }
    assert_eq!(batch.ask(&format!("{LATE}\n")), format!("{LATE} {LATE_COLUMNS}\n"));
}

#[test]
fn the_output_never_replaces_any_of_the_books() {
    let folder = tempfile::tempdir().unwrap();
    let [late, other] = [LATE, OTHER].map(|root| book_of(root, folder.path()));
    run(&["batch", "--book", &late, "--book", &other, "-o", &other]).refused(2, &["same file as a book"]);
}
