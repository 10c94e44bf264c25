//! `solver rate` and `solver move`.

use serde_json::json;

use crate::{assert_fails, assert_in_order, json, output, run};

#[test]
fn a_rating_depends_on_the_seed_and_not_on_the_threads() {
    let rating = json("rate level:3 --games 99 --seed 1 --threads 1");
    assert_eq!((&rating["ladder"], &rating["games"]), (&json!(1), &json!(100)));
    assert_eq!(rating, json("rate level:3 --games 99 --seed 1 --threads 3"));
    assert_ne!(rating["opponents"], json("rate level:3 --games 99 --seed 2")["opponents"]);
    let said = format!("level:3 is rated {} (95% confidence: {} to", rating["elo"], rating["interval"][0]);
    assert_in_order(
        &output("rate level:3 --games 99 --seed 1", ""),
        &[&said, "Ladder 1, 100 games, seed 1", "Rung"],
    );
}

#[test]
fn stronger_engines_are_rated_higher_on_any_board() {
    for rules in ["", "--size 4x4 --connect 3"] {
        let interval = |engine| json(&format!("rate {engine} --seed 1 {rules}"))["interval"].clone();
        let ends = ["random", "greedy", "level:5"]
            .map(interval)
            .map(|ends| [0, 1].map(|at| ends[at].as_i64().unwrap()));
        assert!(ends.as_flattened().is_sorted() && (ends[0][0]..ends[0][1]).contains(&0), "{ends:?}");
    }
}

#[test]
fn most_games_are_played_near_the_rating() {
    let rating = json("rate level:4 --seed 1");
    let is_near = |rung: &&serde_json::Value| {
        (rung["elo"].as_i64().unwrap() - rating["elo"].as_i64().unwrap()).abs() < 300
    };
    let near = rating["opponents"].as_array().unwrap().iter().filter(is_near);
    let games: u64 =
        near.flat_map(|rung| ["wins", "draws", "losses"].map(|name| rung[name].as_u64().unwrap())).sum();
    assert!(games > 280, "{rating}");
}

#[cfg(unix)]
#[test]
fn a_program_is_started_once_and_its_forfeits_are_losses() {
    let leftmost = r"echo started >&2; while read moves; do
        for column in 0 1 2 3 4 5 6; do case $moves in *$column*$column*$column*$column*$column*$column*) ;;
        *) echo $column; break;; esac; done; done";
    let program =
        shlex::try_quote(&format!("cmd:sh -c {}", shlex::try_quote(leftmost).unwrap())).unwrap().into_owned();
    let ran = run(&format!("rate {program} --games 40 --zero-based --threads 1 --move-time 1m"), "");
    assert_eq!((ran.status, ran.err.as_str(), ran.out.contains("Forfeits")), (Some(0), "started\n", false));
    let silent = output("rate cmd:false --games 8 --startup-time 1m", "");
    assert_in_order(&silent, &["rated -800", "Forfeits: 8", "it ended without a move", "the other 3"]);
}

#[test]
fn a_wrong_call_is_named() {
    assert_fails("rate level:11", 2, "is not a level");
    assert_fails("rate greedy --games 0", 2, "1..=100000");
    assert_fails(r"rate 'cmd:C:\agents\mine.exe'", 1, r"C:\agents\mine.exe");
    assert_fails("move 1212121", 1, "the game is over");
}

#[test]
fn an_engine_gives_its_column() {
    assert_eq!(output("move 112233 --engine level:3", ""), "4\n");
    assert_eq!(output("move 001122 --zero-based", ""), "3\n");
    assert_eq!(
        json("move 1122 --size 5x4 --connect 3 --engine greedy")["winning_cells"],
        json!([[1, 1], [2, 1], [3, 1]])
    );
    let column = |seed| output(&format!("move 44 --engine random --seed {seed}"), "");
    assert!(column(1) == column(1) && (2..9).any(|seed| column(seed) != column(1)));
    let guessed = run("move - --size 9x7 --move-time 10ms --json", "");
    assert_in_order(&(guessed.err + &guessed.out), &["unproven guess", r#""exact":false"#]);
}
