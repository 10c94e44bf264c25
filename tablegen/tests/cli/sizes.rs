use crate::Folder;

#[test]
fn shards_of_another_size_merge_into_the_book_of_one_run() {
    let folder = Folder::new();
    for job in ["--size 5x4 --plies 4", "--size 12x4 --from llllaaaakkkkbbbbiiiiddddhh --plies 29"] {
        folder.run(0, &format!("build {job} --out whole.book"));
        let size = job.split(' ').nth(1).unwrap();
        for shard in 1..=2 {
            folder.run(0, &format!("build {job} --shard {shard}/2 --out {size}.{shard}"));
        }
        folder.run(0, &format!("merge --out merged.book {size}.1 {size}.2"));
        assert_eq!(folder.read("merged.book"), folder.read("whole.book"));
        folder.run(0, &format!("verify merged.book --size {size}"));
        assert!(folder.run(0, "info merged.book --json").contains(&format!("\"size\":\"{size}\"")));
    }
    folder.fails("merge --out x.book 5x4.1 12x4.2", "built with `--size 12x4 --plies 29");
    folder.fails("merge --out x.book 5x4.1 5x4.2 --size 4x5", "for the 5x4 board, not 4x5");
    folder.fails("export merged.book --size 7x6", "merged.book is for the 12x4 board, not 7x6");
}

#[test]
fn a_checkpoint_resumes_only_on_its_own_size() {
    let folder = Folder::new();
    // A whole shard is a checkpoint with nothing left to solve.
    folder.run(0, "build --size 4x5 --plies 3 --shard 1/1 --out x.book.checkpoint");
    folder.fails("build --size 5x4 --plies 3 --out x.book", "from a run with `--size 4x5 --plies 3`");
    assert!(folder.run(0, "build --size 4x5 --plies 3 --out x.book").contains("searching 0 positions"));
}

#[test]
fn a_job_that_does_not_fit_is_refused() {
    let folder = Folder::new();
    assert!(folder.run(2, "build --size 4x4 --plies 17 --out x.book").contains("only 16 cells"));
    assert!(folder.run(2, "build --from 48 --plies 4 --out x.book").contains("use --size"));
    folder.fails("build --size 12x9 --plies 100 --out x.book", "too little free memory");
}
