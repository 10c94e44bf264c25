use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::{Folder, SMALL};

/// Long enough to be caught in the middle.
const LONGER: &str = "--from 435612345 --plies 12 --memory 8MiB";
/// Too long to finish.
const ENDLESS: &str = "--plies 5 --memory 8MiB";

/// Starts a build of `a.book`, and returns once its checkpoint satisfies `ready`.
fn start(folder: &Folder, job: &str, ready: impl Fn(&[u8]) -> bool) -> Child {
    let arguments = format!("build {job} --threads 1 --checkpoint-every 5ms --out a.book");
    let mut child = folder.command(&arguments).stderr(Stdio::null()).spawn().unwrap();
    while !fs::read(folder.path("a.book.checkpoint")).is_ok_and(|bytes| ready(&bytes)) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be interrupted");
        thread::sleep(Duration::from_millis(1));
    }
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn threads_shards_and_a_kill_all_give_the_same_bytes() {
    let folder = Folder::new();
    folder.run(0, &format!("build {LONGER} --threads 1 --out one.book"));
    folder.run(0, &format!("build {LONGER} --threads 2 --out two.book"));
    for shard in 1..=3 {
        folder.run(0, &format!("build {LONGER} --shard {shard}/3 --out {shard}.part"));
    }
    folder.run(0, "merge --out merged.book 3.part 1.part 2.part");

    let has_scores = |bytes: &[u8]| bytes[64..].iter().filter(|&&byte| byte != 0).count() > 20;
    kill(start(&folder, LONGER, has_scores));
    assert!(!folder.path("a.book").exists());
    assert!(folder.run(0, &format!("build {LONGER} --out a.book")).contains("Resuming after"));

    for name in ["two.book", "merged.book", "a.book"] {
        assert!(folder.read(name) == folder.read("one.book"), "{name} differs");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 7, "something was left behind");
}

#[test]
fn a_second_run_a_foreign_checkpoint_and_a_damaged_one_are_explained_and_the_old_book_stays() {
    let folder = Folder::new();
    folder.run(0, &format!("build {SMALL} --out a.book"));
    let earlier = folder.read("a.book");

    let running = start(&folder, ENDLESS, |_| true);
    let second = folder.command(&format!("build {SMALL} --out a.book")).output().unwrap();
    kill(running);
    assert!(String::from_utf8_lossy(&second.stderr).contains("another tablegen is already writing a.book"));

    folder.fails(&format!("build {SMALL} --out a.book"), "a.book.checkpoint is from a run with `--plies 5`");
    folder.fails("merge --out b.book a.book.checkpoint", "unfinished");
    folder.flip_a_byte("a.book.checkpoint");
    folder.fails(&format!("build {ENDLESS} --out a.book"), "a.book.checkpoint is damaged");
    assert_eq!(folder.read("a.book"), earlier);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_work_and_says_how_to_go_on() {
    let folder = Folder::new();
    let mut running = start(&folder, ENDLESS, |_| true);
    assert!(
        std::process::Command::new("kill")
            .args(["-INT", &running.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(running.wait().unwrap().code(), Some(1));
    folder.fails("merge --out b.book a.book.checkpoint", "run `tablegen build --plies 5` again");
    assert!(!folder.path("a.book.lock").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_earlier_book_whole() {
    let folder = Folder::new();
    folder.run(0, "build --from 55466554422442623 --plies 18 --out a.book");
    let earlier = folder.read("a.book");
    std::os::unix::fs::symlink("/dev/full", folder.path("a.book.tmp")).unwrap();
    folder.fails(&format!("build {SMALL} --out a.book"), "No space left on device");
    assert_eq!(folder.read("a.book"), earlier);
}

#[test]
fn a_book_that_a_reader_has_open_is_replaced_by_the_time_it_lets_go() {
    let folder = Folder::new();
    folder.run(0, "build --from 55466554422442623 --plies 18 --out a.book");
    let reader = fs::File::open(folder.path("a.book")).unwrap();
    let arguments = format!("build {SMALL} --out a.book");
    let mut running = folder.command(&arguments).stderr(Stdio::null()).spawn().unwrap();
    // Once the checkpoint is there, the temporary file is the new book.
    let is_waiting = || folder.path("a.book.checkpoint").exists() && folder.path("a.book.tmp").exists();
    while !is_waiting() && running.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(50));
    }
    drop(reader);
    assert!(running.wait().unwrap().success());
    folder.run(0, &format!("build {SMALL} --out b.book"));
    assert!(folder.read("a.book") == folder.read("b.book"));
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    let folder = Folder::new();
    folder.run(0, &format!("build {SMALL} --shard 1/1 --out a.part"));
    for (name, out) in [("notes.csv", "notes.csv"), ("Cargo.lock", "Cargo"), ("draft.tmp", "draft")] {
        fs::write(folder.path(name), "my notes").unwrap();
        // The endless jobs show that the refusal comes before any work.
        for command in
            [format!("build {ENDLESS}"), format!("build {ENDLESS} --shard 1/2"), "merge a.part".into()]
        {
            folder.fails(&format!("{command} --out {out}"), name);
            assert_eq!(folder.read(name), b"my notes");
        }
    }
}

#[test]
fn an_empty_file_or_a_damaged_book_is_replaced() {
    let folder = Folder::new();
    for earlier in ["", "FOURFOLD and then some"] {
        fs::write(folder.path("a.book"), earlier).unwrap();
        folder.run(0, &format!("build {SMALL} --out a.book"));
        folder.run(0, "info a.book");
    }
}

#[test]
fn what_cannot_be_done_is_refused_at_once() {
    let folder = Folder::new();
    folder.fails("build --plies 30 --out a.book", "too little free memory for up to");
    folder.fails(&format!("build {SMALL} --out no/folder/a.book"), "cannot write no/folder/a.book");
    folder.fails(&format!("build {SMALL} --out ."), "not a regular file");
    for wrong in [
        "--plies 43",
        "--plies 2 --from 4453",
        "--plies 9 --from 48",
        "--plies 2 --shard 0/2",
        "--plies 2 --memory 1",
        "--plies 2 --checkpoint-every 18446744073709551615s1000ms",
    ] {
        folder.run(2, &format!("build {wrong} --out a.book"));
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}
