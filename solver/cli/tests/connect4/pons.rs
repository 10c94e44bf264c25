//! `solver pons`.

use crate::run::{Dialogue, LATE, LATE_COLUMNS, feed};

#[test]
fn each_valid_line_is_echoed_with_its_numbers() {
    assert_eq!(feed(&["pons"], "\n112233").ok(), " 1\n112233 18\n");
    assert_eq!(feed(&["pons", "-w"], "112233\n").ok(), "112233 1\n");
    assert_eq!(feed(&["pons", "-a"], LATE).ok(), format!("{LATE} {LATE_COLUMNS}\n"));
    let last = "21113141657234567765432765432234567765432";
    assert_eq!(feed(&["pons", "-a", "-w"], last).ok(), format!("{last} 1{}\n", " -1000".repeat(6)));
}

#[test]
fn an_invalid_line_is_reported_on_stderr_alone() {
    let ran = feed(&["pons"], "1212121\n4444444\n-\n44\r\n112233\n");
    let wanted = "Line 1: Invalid move 7 \"1212121\"\nLine 2: Invalid move 7 \"4444444\"\n\
                  Line 3: Invalid move 1 \"-\"\nLine 4: Invalid move 3 \"44\r\"\n";
    assert_eq!(ran.err, wanted);
    assert_eq!(ran.ok(), "112233 18\n");
}

#[test]
fn a_huge_line_counts_as_one() {
    let ran = feed(&["pons"], format!("{}\n8\n", "4".repeat(200_000)));
    assert!(ran.err.ends_with("4\"\nLine 2: Invalid move 1 \"8\"\n") && ran.err.len() < 70_000);
}

#[test]
fn stats_add_nodes_and_time_and_answer_every_line() {
    let mut pons = Dialogue::start(&["pons", "--stats"]);
    assert_eq!(pons.ask("8\n"), "\n");
    let answer = pons.ask(&format!("{LATE}\n"));
    let numbers: Vec<u64> = answer.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(
        answer.starts_with(&format!("{LATE} 0 ")) && matches!(numbers[..], [_, _, nodes, _] if nodes > 0),
        "{answer}"
    );
}

#[test]
fn a_foreign_book_is_noted_and_the_built_in_one_is_used() {
    for path in ["Cargo.toml", "no-such.book"] {
        let ran = feed(&["pons", "-b", path, "--stats"], "4\n");
        assert!(ran.err.contains(path) && ran.err.contains("built-in"), "{ran:?}");
        assert!(ran.ok().starts_with("4 -1 0 "));
    }
}

#[cfg(unix)]
#[test]
fn a_link_named_c4solver_speaks_the_protocol() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("c4solver");
    std::os::unix::fs::symlink(crate::run::SOLVER, &link).unwrap();
    assert_eq!(
        crate::run::feed_command(std::process::Command::new(link).arg("-w"), "112233\n").ok(),
        "112233 1\n"
    );
}

#[test]
fn arguments_are_read_as_c4solver_reads_them() {
    let columns = format!("{LATE} {LATE_COLUMNS}\n");
    let (signs, score) = (format!("{LATE} -1 0 -1 -1 0 -1 -1\n"), format!("{LATE} 0\n"));
    let cases: [(&[&str], &str, &str); 10] = [
        (&["-analyze"], &columns, ""),
        (&["-weak", "-all"], &signs, ""),
        (&["-wa", "--threads", "1"], &signs, ""),
        (&["-book", "7x6.book", "-a"], &columns, "book 7x6.book"),
        (&["-b7x6.book", "-a"], &columns, "book 7x6.book"),
        (&["-b", "-a"], &score, "book -a"),
        (&["-a", "-b"], &columns, "ignoring the argument -b"),
        (&["-x", "-a"], &columns, "ignoring the argument -x"),
        (&["--analyze", "--memory=1MiB"], &score, "ignoring the argument --analyze"),
        (&["more", "-", "--", ""], &score, "ignoring the argument more"),
    ];
    for (args, answer, remark) in cases {
        let ran = feed(&[&["pons"], args].concat(), LATE);
        assert!(ran.err.contains(remark) && ran.err.is_empty() == remark.is_empty(), "{args:?}: {ran:?}");
        assert_eq!(ran.ok(), answer, "{args:?}");
    }
}

/// `AlphaZero.jl` runs `./c4solver` with no arguments, and reads three numbers after the moves.
#[cfg(unix)]
#[test]
fn the_documented_wrapper_gives_four_fields_with_no_arguments() {
    use std::path::Path;

    let manual = include_str!("../../../../docs/reference/batch.md");
    let section = manual.split_once("### AlphaZero.jl").unwrap().1;
    let recipe = section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
    let folder = tempfile::tempdir().unwrap();
    let binaries = Path::new(crate::run::SOLVER).parent().unwrap().display();
    let script =
        format!("PATH='{binaries}':$PATH\n{recipe}cd games/connect-four/solver/connect4 && ./c4solver");
    let mut shell = std::process::Command::new("sh");
    let answer = crate::run::feed_command(shell.current_dir(&folder).args(["-ec", &script]), "4453\n").ok();
    assert!(matches!(answer.split(' ').collect::<Vec<_>>()[..], ["4453", "-2", "0", _]), "{answer}");
}
