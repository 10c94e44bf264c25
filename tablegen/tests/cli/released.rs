//! Files written by the `tablegen` of commit 768b548. They must never be written again by a later one.

use std::fs;
use std::path::Path;

use crate::Folder;

const JOB: &str = "--from 435612345 --plies 12 --memory 8MiB";

fn with_released_files() -> Folder {
    let folder = Folder::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/768b548")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path("").join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn its_book_opens_whole() {
    let verified = with_released_files().run(0, "verify whole.book --sample 1000");
    assert!(verified.contains("all 295 are there") && verified.contains("238 of the deepest"), "{verified}");
}

#[test]
fn its_checkpoint_resumes() {
    let folder = with_released_files();
    let resumed = folder.run(0, &format!("build {JOB} --out half.book"));
    assert!(resumed.contains("Resuming after 113 of 238"), "{resumed}");
    assert_eq!(folder.run(0, "export half.book"), folder.run(0, "export whole.book"));
}

#[test]
fn its_parts_merge_with_each_other_and_with_new_ones() {
    let folder = with_released_files();
    folder.run(0, &format!("build {JOB} --shard 2/2 --out new.part"));
    for parts in ["1.part 2.part", "1.part new.part"] {
        folder.run(0, &format!("merge --out merged.book {parts}"));
        assert_eq!(folder.run(0, "export merged.book"), folder.run(0, "export whole.book"));
    }
}
