//! Files written by the `tablegen` of commit 7b2e735. They must never be written again by a later one.
//!
//! Its Crab tables with losses, and its work folders past the first level, take megabytes. Of those only a
//! checksum is kept: while today's `tablegen` writes the same bytes, the tests that read its files read the
//! release's too. Before changing what it writes, store the real files here.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::Folder;

const JOB: &str = "--size 6x5 --from 33 --plies 5 --memory 8MiB";
/// Of the files of `crab --crabs 4 --plies 1 --threads 1`, in the order of their names.
const WORK_CHECKSUM: u32 = 0x46bf_648f;
/// Of the table of `crab --crabs 4`. The test that makes one is in `crab.rs`.
pub(crate) const TABLE_CHECKSUM: u32 = 0x88a6_acea;

/// Adler-32. A CRC would be blind to whatever is followed by its own CRC.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    let (low, high) = bytes.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    high << 16 | low
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for name in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()) {
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

fn with_released_files() -> Folder {
    let folder = Folder::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/7b2e735"), &folder.path(""));
    folder
}

fn entries(folder: &Folder, book: &str) -> HashSet<String> {
    folder.run(0, &format!("export {book}")).lines().map(str::to_owned).collect()
}

#[test]
fn its_dense_and_sorted_books_open_whole() {
    let folder = with_released_files();
    let wide = "--size 12x4 --from llllaaaakkkkbbbbiiiiddddhh --plies 29";
    for (book, job) in [("dense.book", "--size 5x4 --plies 6"), ("sorted.book", wide), ("whole.book", JOB)] {
        folder.run(0, &format!("verify {book} --sample 10"));
        folder.run(0, &format!("build {job} --out new.book"));
        assert_eq!(entries(&folder, book), entries(&folder, "new.book"), "{book}");
    }
}

#[test]
fn its_selection_opens_whole() {
    let folder = with_released_files();
    folder.run(0, "verify selection.book --sample 10");
    folder.run(0, "build --size 5x4 --plies 7 --out new.book");
    let selected = entries(&folder, "selection.book");
    assert_eq!(selected.len(), 300);
    assert!(selected.is_subset(&entries(&folder, "new.book")));
}

#[test]
fn its_checkpoint_resumes() {
    let folder = with_released_files();
    let resumed = folder.run(0, &format!("build {JOB} --out half.book"));
    assert!(resumed.contains("79 of 153"), "{resumed}");
    assert_eq!(entries(&folder, "half.book"), entries(&folder, "whole.book"));
}

#[test]
fn its_parts_merge_with_each_other_and_with_new_ones() {
    let folder = with_released_files();
    folder.run(0, &format!("build {JOB} --shard 2/2 --out new.part"));
    for parts in ["1.part 2.part", "1.part new.part"] {
        folder.run(0, &format!("merge --out merged.book {parts}"));
        assert_eq!(entries(&folder, "merged.book"), entries(&folder, "whole.book"));
    }
}

/// The folder has three of the first level's nine parts, as a run that is killed there leaves it.
#[test]
fn its_work_folder_resumes_to_its_table() {
    let folder = with_released_files();
    // With more threads the chunks of a list come in any order.
    folder.run(0, "crab --crabs 4 --work work --plies 1 --threads 1 --memory 128MiB");
    let mut files: Vec<_> =
        fs::read_dir(folder.path("work")).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    let contents: Vec<_> = files.iter().map(|file| fs::read(file).unwrap()).collect();
    assert_eq!(checksum(&contents.concat()), WORK_CHECKSUM, "the folder is no longer the release's");

    folder.run(0, "crab --crabs 4 --work work --plies 2 --out new.table");
    folder.run(0, "verify shallow.table --sample 10");
    let (stored, new) = (folder.json("info shallow.table"), folder.json("info new.table"));
    assert_eq!(stored["census"], serde_json::json!([1_293_660, 9_712_016, 5_972_288]));
    for field in ["crabs", "horizon", "complete", "census"] {
        assert_eq!(stored[field], new[field], "{field}");
    }
}
