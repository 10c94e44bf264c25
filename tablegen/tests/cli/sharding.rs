use crate::{Folder, SMALL};

#[test]
fn merge_names_a_missing_repeated_foreign_or_damaged_part() {
    let folder = Folder::new();
    for (shard, name) in [("1/3", "a"), ("2/3", "b"), ("3/3", "c"), ("2/3", "again"), ("3/4", "other")] {
        folder.run(0, &format!("build {SMALL} --shard {shard} --out {name}"));
    }
    folder.fails("merge --out x.book a c", "missing shard 2/3; build each as in `tablegen build --plies 21");
    folder.fails(
        "merge --out x.book a b c again",
        "shard 2/3 is repeated: both b and again hold it; name only one",
    );
    folder.fails("merge --out x.book other a b", "other is foreign, from another split");
    folder.fails("merge --out x.book other a b", "leave it out, or build every shard with the same");
    folder.fails("merge --out x.book a b nowhere", "cannot read nowhere");
    folder.fails("merge --out a a b c", "a is a part");
    folder.fails(&format!("build {SMALL} --shard 2/3 --out a"), "a holds the work of");
    folder.fails("info a", "a is a shard");
    folder.flip_a_byte("c");
    folder.fails("merge --out x.book a b c", "c is damaged");
    assert!(!folder.path("x.book").exists());
}

#[test]
fn shards_may_outnumber_positions_and_a_finished_one_is_not_solved_again() {
    let folder = Folder::new();
    let job = "build --from 55466554422442623 --plies 17";
    folder.run(0, &format!("{job} --out whole.book"));
    folder.run(0, &format!("{job} --shard 1/2 --out a"));
    folder.run(0, &format!("{job} --shard 2/2 --out b"));
    folder.run(0, "merge --out merged.book a b");
    folder.fails(&format!("{job} --shard 1/2 --out whole.book"), "whole.book is a book");
    assert_eq!(folder.read("merged.book"), folder.read("whole.book"));
    assert!(folder.run(0, &format!("{job} --shard 1/2 --out a")).contains("searching 0 positions"));
}
