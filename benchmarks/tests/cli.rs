//! `benchmark` as a user runs it.

use std::fs;
use std::process::Command;

use fourfold::connect4::{Moves, Score};
use serde_json::Value;

/// Runs in a folder that holds `set` as a file of that name. Returns stdout and stderr.
#[track_caller]
fn run(status: i32, set: &str, arguments: &[&str]) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set"), set).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_benchmark"))
        .current_dir(folder.path())
        .args(arguments)
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{out}{err}");
    (out, err)
}

fn rows(json: &str) -> Vec<Value> {
    serde_json::from_str(json).unwrap()
}

#[test]
fn the_own_sets_run_from_any_folder() {
    let rows = rows(&run(0, "", &["--limit", "10", "--json"]).0);
    assert_eq!(
        rows.iter().map(|row| &row["set"]).collect::<Vec<_>>(),
        ["L3R1", "L2R1", "L2R2", "L1R1", "L1R2", "L1R3"]
    );
    assert!(rows.iter().all(|row| row["examples"] == 10 && row["failed"] == 0));
}

#[test]
fn the_own_sets_hold_a_thousand_positions_of_their_classes() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/sets")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text.lines().count(), 1000);
        for (moves, score) in text.lines().map(|line| line.split_once(' ').unwrap()) {
            let position = moves.parse::<Moves>().unwrap().position();
            let left = Score::new(score.parse().unwrap()).unwrap().plies_left(position);
            assert!(path.ends_with(format!("L{}R{}.txt", position.ply().div_ceil(14), left.div_ceil(14))));
        }
    }
}

#[test]
fn a_wrong_score_fails_and_is_named() {
    let (table, notes) = run(1, "112233 18\n55466554422442623 1", &["set", "--no-book"]);
    assert!(table.starts_with("Book: none. Kernel: "), "{table}");
    assert_eq!(
        table.lines().last().unwrap().split_whitespace().take(3).collect::<Vec<_>>(),
        ["set", "2", "1"]
    );
    assert!(notes.contains("set line 2: the solver gives 0"), "{notes}");
}

#[test]
fn sets_may_be_saved_by_a_spreadsheet() {
    let set = "\u{feff}My set\r\nmoves;score\r\n\"112233\";18\r\n\r\n55466554422442623; 0";
    assert_eq!(rows(&run(0, set, &[".", "--all", "--json"]).0)[0]["examples"], 2);
}

#[test]
fn a_score_may_be_a_float_and_an_id_is_no_score() {
    for (set, flags) in
        [("4453 -2.0", &[][..]), ("id,moves,value\n1,4453,-2", &[]), ("1\t4453\t-2", &["--column", "2"])]
    {
        let row = &rows(&run(0, set, &[&["set", "--json"], flags].concat()).0)[0];
        assert!(row["examples"] == 1 && row["failed"] == 0, "{set}");
    }
    assert!(run(1, "4453 -2.5", &["set"]).1.contains("not a score"));
}

#[test]
fn a_bad_set_is_an_error_with_its_place() {
    for (set, cause) in [
        ("112233 18\n112233", "line 2: it has no score"),
        ("112233 99", "\"99\" is not a score"),
        ("", "no positions"),
    ] {
        assert!(run(1, set, &["set"]).1.contains(cause), "{set}");
    }
    assert!(run(1, "", &["absent"]).1.contains("cannot read absent"));
    run(2, "", &["--threads", "0"]);
}

#[cfg(unix)]
#[test]
fn a_peer_is_timed_by_its_own_clock_and_checked() {
    let with_peer = |status, script: &str| {
        run(
            status,
            "112233 18",
            &["set", "--json", "--peer-timeout", "2s", "--peer", &format!("sh -c 'read moves; {script}'")],
        )
    };
    let row = &rows(&with_peer(0, "echo $moves 18 7 250000").0)[0];
    assert_eq!((&row["peer"]["mean_seconds"], &row["peer"]["mean_positions"]), (&0.25.into(), &7.0.into()));
    let ratio = 0.25 / row["mean_seconds"].as_f64().unwrap();
    assert!((row["ratio"].as_f64().unwrap() / ratio - 1.0).abs() < 1e-6);

    assert!(with_peer(1, "echo $moves 17 7 1").1.contains("the peer gives 17"));
    assert!(with_peer(1, "echo hello").1.contains("the peer answered \"hello\""));
    assert!(with_peer(1, "exit").1.contains("the peer ended"));
    assert!(with_peer(1, "read more").1.contains("gave no score within 2s"));
}

#[cfg(unix)]
#[test]
fn a_set_that_never_ends_is_refused() {
    for (line, cause) in
        [("112233 18", "more than a million positions"), ("", "1 MiB"), ("# no end", "1 MiB")]
    {
        let endless = format!("yes '{line}' | \"$0\" /dev/stdin");
        let ran =
            Command::new("sh").args(["-c", &endless, env!("CARGO_BIN_EXE_benchmark")]).output().unwrap();
        assert!(
            ran.status.code() == Some(1) && String::from_utf8_lossy(&ran.stderr).contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
fn another_board_needs_its_own_sets_and_may_be_given_a_time_limit() {
    let set = "909090 27\n5 0\n";
    let flags = ["set", "--size", "10x6", "--zero-based", "--time-limit", "50ms", "--json"];
    let row = &rows(&run(0, set, &flags).0)[0];
    assert!(row["size"] == "10x6" && row["failed"] == 0 && row["unfinished"] == 1, "{row}");
    // A score outside the proven bounds is wrong, finished or not.
    assert!(run(1, "5 26\n", &flags).1.contains("the set says 26"));
    assert!(run(1, "909090 27", &["set"]).1.contains("use --size"));
    assert!(run(2, "", &["--size", "8x7"]).1.contains("own sets are for 7x6"));
}

#[cfg(unix)]
#[test]
fn the_percentile_leaves_out_the_slowest_thousandth() {
    let peer = "sh -c 'n=0; while read moves; do n=$((n + 1)); echo $moves 18 0 ${n}000000; done'";
    let row = &rows(&run(0, &"112233 18\n".repeat(2000), &["set", "--json", "--peer", peer]).0)[0]["peer"];
    assert_eq!((&row["p999_seconds"], &row["max_seconds"]), (&1998.0.into(), &2000.0.into()));
}

#[test]
fn another_length_of_line_needs_its_own_sets() {
    // With lines of four, no score on this board is above 5.
    let (set, flags) = ("1212 6\n142 -4\n", ["set", "--size", "4x4", "--connect", "3"]);
    assert!(run(0, set, &flags).0.starts_with("Game: three in a row on 4x4. Book: none."));
    let row = &rows(&run(0, set, &[&flags[..], &["--json"]].concat()).0)[0];
    assert!(row["connect"] == 3 && row["examples"] == 2 && row["failed"] == 0, "{row}");
    let refusal = run(2, "", &["--connect", "5"]).1;
    assert!(refusal.contains("own sets are for four in a row on 7x6"), "{refusal}");
}
