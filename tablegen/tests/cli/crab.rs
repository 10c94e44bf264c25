//! `tablegen crab`, on four crabs a side, and the Crab table that ships.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::Folder;
use crate::released_7b2e735::{TABLE_CHECKSUM, checksum};

const OPENING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tables/crab/opening.table");

fn counts(census: &str, crabs: &str) -> Vec<u64> {
    let lines = census.lines().filter(|line| line.starts_with(crabs));
    lines.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

fn expected(crabs: &str) -> Vec<u64> {
    counts(include_str!("crab-census.txt"), crabs)
}

impl Folder {
    pub(crate) fn json(&self, arguments: &str) -> Value {
        let output = self.command(arguments).arg("--json").output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Kills the run as soon as it has reported `line`, and so in the middle of the next level.
    fn kill_after(&self, arguments: &str, line: &str) {
        let mut run = self.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(run.stderr.take().unwrap()).lines();
        assert!(said.any(|said| said.unwrap().starts_with(line)), "{arguments} never said {line}");
        run.kill().unwrap();
        assert!(!run.wait().unwrap().success());
    }

    /// The least that `--memory` may be on so many `threads`, as the refusal of less tells.
    fn least_memory(&self, threads: usize) -> String {
        let refusal = self.run(2, &format!("crab --crabs 4 --work none --threads {threads} --memory 1MiB"));
        refusal.split(' ').skip_while(|&word| word != "least").nth(1).unwrap().to_owned()
    }
}

#[test]
fn the_census_is_whole_and_the_table_the_same_however_the_run_went() {
    let folder = Folder::new();
    let found = folder.json("crab --crabs 4 --work plain --out plain.table --threads 2");
    assert_eq!([&found["complete"], &found["census"]], [&json!(true), &json!(expected("4"))]);
    assert_eq!(found["longest_win"]["plies"], 33);
    assert_eq!(checksum(&folder.read("plain.table")), TABLE_CHECKSUM, "the table is no longer the release's");
    assert!(folder.run(0, "verify plain.table --sample 3000").contains("Sample: ok"));
    assert!(folder.run(0, "info plain.table").contains("The run is complete"));

    folder.run(0, "cut plain.table --out coach.table --plies 11");
    assert!(folder.run(0, "verify coach.table --sample 20000").contains("Lines: ok"));
    let info = folder.json("info coach.table");
    assert_eq!([&info["format_version"], &info["reach"], &info["followed_plies"]], [2, 10, 10]);
    folder.fails("cut coach.table --out other.table", "only from the full table");
    assert!(folder.run(2, "cut plain.table --out ./plain.table").contains("would replace the full table"));

    let cramped = |threads, rest| {
        format!(
            "crab --crabs 4 --work rough --threads {threads} --memory {} {rest}",
            folder.least_memory(threads)
        )
    };
    folder.kill_after(&cramped(3, ""), "Ply 2:");
    folder.kill_after(&cramped(2, ""), "Ply 6:");
    assert!(folder.path("rough/decided.ring-02").exists() || folder.path("rough/decided.ring-06").exists());
    let unfinished = folder.json(&cramped(3, "--plies 15 --out 15.table --kernel portable"));
    assert_eq!(
        [&unfinished["complete"], &unfinished["census"]],
        [&json!(false), &json!(expected("4")[..=15])]
    );
    folder.run(0, &cramped(1, "--out rough.table"));
    assert!(folder.read("rough.table") == folder.read("plain.table"));

    // A folder that has gone further gives a horizon's table all the same.
    assert!(
        folder
            .run(0, "crab --crabs 4 --work plain --plies 15 --out again.table")
            .contains("true to 15 plies")
    );
    assert!(folder.read("again.table") == folder.read("15.table"));
    folder.run(0, "verify 15.table");
    folder.fails("cut 15.table --out other.table", "of a complete run");
    assert_eq!(folder.json("info 15.table")["horizon"], 15);
    folder.flip_a_byte("15.table");
    folder.fails("verify 15.table", "fail their checksum");
}

#[test]
fn a_folder_that_is_damaged_or_not_this_jobs_is_refused() {
    let (folder, again) = (Folder::new(), "crab --crabs 4 --work w --plies 1");
    folder.run(0, again);
    folder.fails("crab --crabs 5 --work w", "belongs to the job with 4 crabs a side, not 5");

    let name = "w/plies-000.ring-04";
    let good = folder.read(name);
    for at in [0, good.len() - 1, good.len() - 6] {
        let mut bytes = good.clone();
        bytes[at] ^= 1;
        fs::write(folder.path(name), bytes).unwrap();
        folder.fails(again, "damaged: w");
    }
    fs::write(folder.path(name), &good[1..]).unwrap();
    folder.fails(again, "plies-000.ring-04 is cut short");
    fs::copy(folder.path("w/plies-000.ring-05"), folder.path(name)).unwrap();
    folder.fails(again, "plies-000.ring-04 holds another part");
    fs::remove_file(folder.path(name)).unwrap();
    folder.fails(again, "plies-000.ring-04 is missing");
    fs::write(folder.path(name), good).unwrap();

    let lock = fs::File::create(folder.path("w/fourfold.lock")).unwrap();
    lock.lock().unwrap();
    folder.fails(again, "in use by another run");
    drop(lock);
    assert!(folder.run(0, again).contains("Resuming"));

    fs::write(folder.path("notes.txt"), "mine").unwrap();
    folder.fails("crab --crabs 4 --work .", "not a work folder");
    folder.fails(&format!("{again} --out notes.txt"), "notes.txt exists and is not a Crab table");
    assert_eq!(folder.read("notes.txt"), b"mine");
    folder.run(2, "crab --crabs 3 --work w");
}

#[test]
fn the_shipped_table_passes_verify_and_has_the_shipped_census() {
    let folder = Folder::new();
    fs::copy(OPENING, folder.path("a.table")).unwrap();
    assert!(folder.run(0, "verify a.table --sample 300").contains("Lines: ok"));
    let (info, census) =
        (folder.json("info a.table"), counts(include_str!("../../../tables/crab-census.txt"), "6"));
    assert_eq!(info["census"], json!(census));
    assert_eq!(census[..=21], expected("6"));
    folder.fails("export a.table", "is a Crab table, not a book");
}
