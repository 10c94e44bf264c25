//! The book that ships.

use std::fs;

use serde_json::Value;

use crate::Folder;

fn with_shipped_book() -> Folder {
    let folder = Folder::new();
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/../tables/connect4-7x6.book"), folder.path("a.book"))
        .unwrap();
    folder
}

#[test]
fn its_counts_are_the_published_ones() {
    let info: Value = serde_json::from_str(&with_shipped_book().run(0, "info a.book --json")).unwrap();
    let mut census = include_str!("census.csv").lines().filter(|line| !line.starts_with('#'));
    let fields: Vec<_> = census.next().unwrap().split(',').collect();
    let row = |ply: &Value| fields.iter().map(|&field| ply[field].to_string()).collect::<Vec<_>>().join(",");
    let rows: Vec<_> = info["plies"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(rows, census.take(12 + 1).collect::<Vec<_>>());
}

#[test]
fn it_passes_verify() {
    with_shipped_book().run(0, "verify a.book --sample 4");
}
